#include "plugin/games/mastermind/race/wording.h"

#include <glib/gi18n-lib.h>

#include "plugin/games/mastermind/race/race.h"

#define LANE_COLUMNS (CODE_PEGS + 1)

char *race_name_board(const char *player, gboolean is_own)
{
    return is_own ? g_strdup(_("Your board")) : g_strdup_printf(_("%s’s board"), player);
}

char *race_describe_goal(const Position *position)
{
    return g_strdup(_("Break your code in fewer guesses."));
}

static char *describe_answer(CodeScore answer)
{
    g_autofree char *black = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%d black", "%d black", answer.black), answer.black);
    g_autofree char *grey = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%d grey", "%d grey", answer.grey), answer.grey);
    return g_strjoin(", ", black, grey, NULL);
}

static const char *name_of(const char *const names[2], Player player, Player reader)
{
    return player == reader ? C_("score", "You") : names[player];
}

char *race_describe_guess(const Position *position, Player player, const char *const names[2],
                          Player reader)
{
    const Lane *lane = race_lane(position, player);
    const char *name = name_of(names, player, reader);
    if (!lane_is_solved(lane)) {
        g_autofree char *answer = describe_answer(lane_answer(lane, lane->count - 1u));
        return g_strdup_printf("%s: %s.", name, answer);
    }
    /* Translators: %s is a player's name, or "You". */
    g_autofree char *solved = g_strdup_printf(_("%s: solved!"), name);
    if (position->standing.is_over)
        return g_steal_pointer(&solved);
    return g_strjoin(" ", solved, _("One guess is left to draw."), NULL);
}

/* A player who did not break the code wants to know it more than the last answers. */
static char *describe_unbroken(const Position *position, const Board *board)
{
    Player player = board->reader;
    if (player == PLAYER_NONE)
        player = lane_is_solved(race_lane(position, PLAYER_A)) ? PLAYER_B : PLAYER_A;
    const Lane *lane = race_lane(position, player);
    if (!board->is_over || lane->count == 0 || lane_is_solved(lane))
        return NULL;
    char digits[CODE_PEGS + 1];
    code_to_digits(lane->drawn, digits);
    if (board->reader == PLAYER_NONE)
        /* Translators: five digits, and a player's name. */
        return g_strdup_printf(_("%s would have fitted %s’s answers."), digits,
                               board->names[player]);
    /* Translators: %s is five digits. */
    return g_strdup_printf(_("%s would have fitted your answers."), digits);
}

static char *describe_news(const Position *position, guint since, const Board *board)
{
    const char *const names[] = {board->names[PLAYER_A], board->names[PLAYER_B]};
    if (position->moves == 0)
        return race_describe_goal(position);
    g_autofree char *last = race_describe_guess(position, position->last_by, names, board->reader);
    if (since + 2 > position->moves)
        return g_steal_pointer(&last);
    g_autofree char *before =
        race_describe_guess(position, player_other(position->last_by), names, board->reader);
    return g_strjoin(" ", before, last, NULL);
}

static void describe_round(const Lane *lane, guint round, const char *name, BoardCell *cells)
{
    gboolean is_made = round < lane->count;
    for (int place = 0; place < LANE_COLUMNS; place++) {
        BoardCell *cell = &cells[place];
        g_autofree char *content = NULL;
        if (!is_made) {
            cell->look = place < CODE_PEGS ? LOOK_HOLE : LOOK_NOTHING;
            content = g_strdup(C_("a guess", "not made yet"));
        } else if (place < CODE_PEGS) {
            cell->look = LOOK_PEG;
            cell->value = (guint8)(code_peg(lane->guesses[round], place) + 1);
            content = g_strdup_printf("%u", cell->value);
        } else {
            CodeScore answer = lane_answer(lane, round);
            cell->look = LOOK_MARKS;
            cell->value = (guint8)answer.black;
            cell->grey = (guint8)answer.grey;
            cell->is_marked = round + 1 == lane->count;
            cell->is_winning = answer.black == CODE_PEGS;
            content = describe_answer(answer);
        }
        /* Translators: "Bob, guess 3: 1 black, 2 grey". */
        cell->name = g_strdup_printf(_("%1$s, guess %2$u: %3$s"), name, round + 1, content);
    }
}

void race_describe(const Playthrough *game, guint since, Board *board)
{
    const char *const names[] = {board->names[PLAYER_A], board->names[PLAYER_B]};
    board_set_size(board, 2 * LANE_COLUMNS, RACE_ROUNDS);
    board->row_labels = LABELS_NUMBERS;
    board->piece = LOOK_DISC;
    board->is_split = TRUE;
    board->keypad = (Keypad){.keys = CODE_COLOURS, .presses = CODE_PEGS};
    BoardCell *cells = board->cells;
    for (guint round = 0; round < RACE_ROUNDS; round++) {
        Player player = board_first_player(board);
        for (int half = 0; half < 2; half++, player = player_other(player), cells += LANE_COLUMNS)
            describe_round(race_lane(&game->position, player), round,
                           name_of(names, player, board->reader), cells);
    }
    char *unbroken = describe_unbroken(&game->position, board);
    board->news = unbroken ? unbroken : describe_news(&game->position, since, board);
}
