#include "client/bot/ladder/scorer.h"

#include "client/bot/report.h"
#include "plugin/core/clock.h"
#include "plugin/core/match/seat.h"
#include "plugin/core/room/lobby.h"

#define KEY_PERSON "person"
/* A game that is given up before this was not played. */
#define FEWEST_MOVES 2
#define MOST_KEYS 10000

struct Scorer {
    Core *core;
    const BotRooms *rooms;
    Ladder *ladder;
    GObject *anchor;    /* with which the handlers on matches and lobbies end */
    GHashTable *people; /* by room and key */
};

static void count(Scorer *scorer, const LadderGame *game)
{
    g_autoptr(GError) error = NULL;
    ladder_count(scorer->ladder, game, clock_now() / DUEL_SECOND, &error);
    if (error)
        report("%s", error->message);
}

static char *read_key(const Seat *seat, const char *key)
{
    return g_key_file_get_string(match_file_keys(seat->file), seat->group, key, NULL);
}

/* At the start, since by the end a nick may be somebody else's. */
static void on_milestone(Match *match, GObject *anchor)
{
    const Scorer *scorer = g_object_get_data(anchor, "scorer");
    const MatchView *view = match_view(match);
    if (view->is_ours || view->phase != MATCH_PLAYING || view->position.moves > 0)
        return;
    for (SeatPlace place = SEAT_OWN; place <= SEAT_PEER; place++) {
        const Seat *seat = match_get_seat(match, place);
        g_autofree char *known = read_key(seat, KEY_PERSON);
        g_autofree char *guest = read_key(seat, SEAT_KEY_GUEST);
        const char *person = guest && !known ? bot_rooms_person(scorer->rooms, guest) : NULL;
        if (!person)
            continue;
        g_key_file_set_string(match_file_keys(seat->file), seat->group, KEY_PERSON, person);
        match_file_touch(seat->file);
    }
}

static void on_ended(Match *match, GObject *anchor)
{
    const MatchView *view = match_view(match);
    g_autofree char *own = read_key(match_get_seat(match, SEAT_OWN), KEY_PERSON);
    g_autofree char *peer = read_key(match_get_seat(match, SEAT_PEER), KEY_PERSON);
    if (!own || !peer || view->position.moves < FEWEST_MOVES)
        return;
    LadderGame game = {.id = view->id, .rules = view->terms.rules, .winner = view->outcome.winner};
    game.people[view->me] = own;
    game.people[player_other(view->me)] = peer;
    count(g_object_get_data(anchor, "scorer"), &game);
}

static void on_match(Scorer *scorer, Match *match)
{
    g_object_connect(match, "object-signal::milestone", on_milestone, scorer->anchor,
                     "object-signal::ended", on_ended, scorer->anchor, NULL);
}

static char *name_key(const char *room, const PublicKey *key)
{
    g_autofree char *text = g_base64_encode(key->bytes, sizeof key->bytes);
    return g_strjoin(" ", room, text, NULL);
}

/* A key stays with whom it was first heard from: the next holder of a nick could replay it. */
void scorer_note_player(Scorer *scorer, const char *room, const PublicKey *key, const char *person)
{
    g_autofree char *name = name_key(room, key);
    if (g_hash_table_contains(scorer->people, name))
        return;
    if (g_hash_table_size(scorer->people) >= MOST_KEYS)
        g_hash_table_remove_all(scorer->people);
    g_hash_table_insert(scorer->people, g_steal_pointer(&name), g_strdup(person));
}

static void note_company(Scorer *scorer, Lobby *lobby)
{
    const GPtrArray *company = evening_company(lobby_evening(lobby));
    for (guint i = 0; i < company->len; i++) {
        const Companion *companion = company->pdata[i];
        g_autofree char *occupant = g_strjoin("/", lobby_room(lobby), companion->nick, NULL);
        const char *person = bot_rooms_person(scorer->rooms, occupant);
        if (person)
            scorer_note_player(scorer, lobby_room(lobby), &companion->key, person);
    }
}

static void count_result(Scorer *scorer, Lobby *lobby, const Result *result)
{
    g_autofree char *a = name_key(lobby_room(lobby), &result->players[PLAYER_A]);
    g_autofree char *b = name_key(lobby_room(lobby), &result->players[PLAYER_B]);
    g_autofree char *duel = game_id_to_text(&result->duel);
    /* Anybody can sign something about a duel's id, which must not use that id up. */
    g_autofree char *id = g_strjoin(" ", duel, a, b, NULL);
    LadderGame game = {
        .id = id,
        .rules = result->rules,
        .people = {g_hash_table_lookup(scorer->people, a), g_hash_table_lookup(scorer->people, b)},
        .winner = result->outcome.winner};
    if (game.rules && game.people[PLAYER_A] && game.people[PLAYER_B])
        count(scorer, &game);
}

static void on_lobby_changed(Lobby *lobby, GObject *anchor)
{
    Scorer *scorer = g_object_get_data(anchor, "scorer");
    note_company(scorer, lobby);
    const GArray *results = evening_overview(lobby_evening(lobby))->results;
    for (guint i = 0; i < results->len; i++) {
        if (g_array_index(results, Result, i).state == RESULT_AGREED)
            count_result(scorer, lobby, &g_array_index(results, Result, i));
    }
}

static void on_lobby(Scorer *scorer, Lobby *lobby)
{
    g_signal_handlers_disconnect_by_data(lobby, scorer->anchor);
    g_signal_connect_object(lobby, "changed", G_CALLBACK(on_lobby_changed), scorer->anchor, 0);
}

Scorer *scorer_new(Core *core, const BotRooms *rooms, Ladder *ladder)
{
    Scorer *scorer = g_new(Scorer, 1);
    *scorer = (Scorer){.core = core, .rooms = rooms, .ladder = ladder};
    scorer->anchor = g_object_new(G_TYPE_OBJECT, NULL);
    g_object_set_data(scorer->anchor, "scorer", scorer);
    scorer->people = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_object_connect(core, "swapped-signal::match-added", on_match, scorer,
                     "swapped-signal::present-lobby", on_lobby, scorer, NULL);
    return scorer;
}

void scorer_free(Scorer *scorer)
{
    g_signal_handlers_disconnect_by_data(scorer->core, scorer);
    g_object_unref(scorer->anchor);
    g_hash_table_unref(scorer->people);
    g_free(scorer);
}
