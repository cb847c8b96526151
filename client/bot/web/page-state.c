#include "client/bot/web/page-state.h"

#include <glib/gi18n-lib.h>
#include <json-glib/json-glib.h>

#include "client/bot/web/parsing.h"

static const char *const looks[] = {
    [LOOK_CLOSED] = "closed", [LOOK_NUMBER] = "number", [LOOK_FLAG] = "flag",
    [LOOK_MISSED] = "missed", [LOOK_HOLE] = "hole",     [LOOK_DISC] = "disc",
    [LOOK_PEG] = "peg",       [LOOK_MARKS] = "marks",   [LOOK_NOTHING] = "nothing",
};

static int side_of(const Board *board, Player player)
{
    return player == board_first_player(board) ? 0 : 1;
}

static void set_side(JsonObject *object, const char *name, const Board *board, Player player)
{
    if (player != PLAYER_NONE)
        json_object_set_int_member(object, name, side_of(board, player));
}

static void set_flag(JsonObject *object, const char *name, gboolean is_set)
{
    if (is_set)
        json_object_set_boolean_member(object, name, TRUE);
}

/* Takes `text` over, which may be NULL. */
static void take_text(JsonObject *object, const char *name, char *text)
{
    json_object_set_string_member(object, name, text ? text : "");
    g_free(text);
}

static void set_peg_paint(JsonObject *object, guint digit)
{
    PegPaint paint = board_peg_paint(digit);
    take_text(object, "colour", g_strdup_printf("#%06x", paint.colour));
    take_text(object, "ink", g_strdup_printf("#%06x", paint.ink));
}

static JsonObject *write_keypad(Keypad keypad)
{
    JsonArray *keys = json_array_new();
    for (guint digit = 1; digit <= keypad.keys; digit++) {
        JsonObject *key = json_object_new();
        json_object_set_string_member(key, "look", looks[LOOK_PEG]);
        json_object_set_int_member(key, "value", digit);
        set_peg_paint(key, digit);
        json_array_add_object_element(keys, key);
    }
    JsonObject *object = json_object_new();
    json_object_set_array_member(object, "keys", keys);
    json_object_set_int_member(object, "presses", keypad.presses);
    return object;
}

static JsonObject *write_cell(const Board *board, const BoardCell *cell)
{
    JsonObject *object = json_object_new();
    json_object_set_string_member(object, "look", looks[cell->look]);
    json_object_set_string_member(object, "name", cell->name);
    if (cell->look == LOOK_PEG)
        set_peg_paint(object, cell->value);
    if (cell->look == LOOK_MARKS)
        json_object_set_int_member(object, "grey", cell->grey);
    if (cell->value || cell->look == LOOK_MARKS)
        json_object_set_int_member(object, "value", cell->value);
    if (cell->move != NO_MOVE)
        json_object_set_int_member(object, "move", cell->move);
    set_side(object, "side", board, cell->owner);
    set_flag(object, "marked", cell->is_marked);
    set_flag(object, "winning", cell->is_winning);
    return object;
}

static JsonArray *write_labels(Labels labels, guint count)
{
    JsonArray *array = json_array_new();
    for (guint i = 0; i < count; i++) {
        g_autofree char *label = board_label(labels, i);
        json_array_add_string_element(array, label);
    }
    return array;
}

static JsonObject *write_board(const Board *board)
{
    JsonObject *object = json_object_new();
    JsonArray *cells = json_array_new();
    for (guint i = 0; i < board->columns * board->rows; i++)
        json_array_add_object_element(cells, write_cell(board, &board->cells[i]));
    json_object_set_array_member(object, "columns",
                                 write_labels(board->column_labels, board->columns));
    json_object_set_array_member(object, "rows", write_labels(board->row_labels, board->rows));
    json_object_set_array_member(object, "cells", cells);
    json_object_set_string_member(object, "piece", looks[board->piece]);
    set_flag(object, "split", board->is_split);
    if (board->keypad.keys)
        json_object_set_object_member(object, "keypad", write_keypad(board->keypad));
    return object;
}

static JsonArray *write_players(const Board *board)
{
    JsonArray *array = json_array_new();
    Player first = board_first_player(board);
    for (int side = 0; side < 2; side++) {
        Player player = side == 0 ? first : player_other(first);
        JsonObject *object = json_object_new();
        json_object_set_string_member(
            object, "name", player == board->reader ? C_("score", "You") : board->names[player]);
        if (board->has_points)
            json_object_set_int_member(object, "score", board->score[player]);
        json_array_add_object_element(array, object);
    }
    return array;
}

static JsonArray *write_verbs(const PageVisit *visit)
{
    JsonArray *array = json_array_new();
    for (PageVerb verb = 0; verb < PAGE_VERBS; verb++) {
        if (page_visit_allows(visit, verb))
            json_array_add_string_element(array, page_verb_names[verb]);
    }
    return array;
}

static char *describe_terms(const GameTerms *terms, const Series *series, const Board *board)
{
    g_autofree char *text = game_terms_describe(terms);
    gboolean only_names_game = terms->rules->variant_count == 1 && !terms->clock;
    if (terms->best_of <= 1)
        return only_names_game ? NULL : g_steal_pointer(&text);
    Player first = board_first_player(board);
    return g_strdup_printf("%s (%u–%u)", text, series->wins[first],
                           series->wins[player_other(first)]);
}

/* What a match and a watched duel both tell of themselves. */
typedef struct {
    const char *id;
    guint moves;
    const GameTerms *terms;
    const Series *series;
    const Position *position;
    gboolean has_begun;
    gint64 clock_ends_at;
} Game;

static void write_game(JsonObject *state, const Game *game, const Board *board)
{
    json_object_set_string_member(state, "game", game->id);
    json_object_set_int_member(state, "moves", game->moves);
    json_object_set_string_member(state, "title", rules_title(game->terms->rules));
    take_text(state, "terms", describe_terms(game->terms, game->series, board));
    take_text(state, "rules", game->terms->rules->explain(game->position));
    if (game->has_begun)
        set_side(state, "ahead", board, board->ahead);
    if (game->clock_ends_at)
        json_object_set_int_member(state, "clockEndsAt", game->clock_ends_at);
}

static void write_match(JsonObject *state, const Seat *seat, const Board *board)
{
    const MatchView *view = match_view(seat->match);
    write_game(state,
               &(Game){view->id, duel_state(seat->duel)->count, &view->terms, &view->series,
                       &view->position, view->phase == MATCH_PLAYING || view->phase == MATCH_OVER,
                       view->clock_ends_at},
               board);
    set_flag(state, "seriesGoesOn", view->series_goes_on);
    set_flag(state, "drawOffered",
             duel_offer_stands(seat->duel, player_other(seat_player(seat)), PROPOSAL_DRAW));
    if (view->pending_move != NO_MOVE && board->ahead == board->reader)
        json_object_set_int_member(state, "pendingMove", view->pending_move);
}

static void write_watch(JsonObject *state, Watch *watch, const Board *board)
{
    const WatchView *view = watch_view(watch);
    write_game(state,
               &(Game){watch_id(watch), view->position.moves, &view->terms, &view->series,
                       &view->position, view->ready, view->clock_ends_at},
               board);
}

char *page_state_write(const PageVisit *visit)
{
    g_autoptr(Board) board = page_visit_board(visit);
    g_autoptr(JsonObject) state = json_object_new();
    if (visit->seat)
        write_match(state, page_seat_base(visit->seat), board);
    else
        write_watch(state, watch_link_watch(visit->watched), board);
    json_object_set_object_member(state, "board", write_board(board));
    json_object_set_array_member(state, "players", write_players(board));
    json_object_set_array_member(state, "allowed", write_verbs(visit));
    json_object_set_string_member(state, "status", board->status);
    take_text(state, "news", g_strdup(board->news));
    take_text(state, "notice", page_visit_notice(visit));
    set_flag(state, "over", board->is_over);
    set_flag(state, "watching", visit->access == PAGE_WATCHING);

    g_autoptr(JsonNode) root = json_node_init_object(json_node_alloc(), state);
    return json_to_string(root, FALSE);
}
