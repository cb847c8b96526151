#include "protocol/onlooker.h"

#include <string.h>

#include "protocol/game/outcome.h"

typedef struct {
    char *name;
    PublicKey key;
    Link commitment;
    Progress progress;
    guint late_clicks;
    guint64 adjourn_offer; /* its click count, and one; or 0 */
    gboolean is_excused;
    gboolean withdrew;
} Contestant;

struct Onlooker {
    GameId id;
    GameTerms terms;
    Series series;
    Contestant players[2];
    Ending declared[2];
    Playthrough game;
};

static gboolean read_contestant(const XmlNode *snapshot, gboolean is_a, Contestant *player)
{
    player->name = player_name_clean(xml_get(snapshot, is_a ? "a-name" : "b-name"));
    gboolean is_whole = attribute_get_bytes(snapshot, is_a ? "a-key" : "b-key", player->key.bytes,
                                            sizeof player->key) &&
                        attribute_get_bytes(snapshot, is_a ? "a-commit" : "b-commit",
                                            player->commitment.bytes, sizeof player->commitment);
    player->progress.link = player->commitment;
    return is_whole;
}

Onlooker *onlooker_new(const Message *snapshot)
{
    g_autoptr(Onlooker) onlooker = g_new0(Onlooker, 1);
    onlooker->id = snapshot->id;
    GameTerms *terms = &onlooker->terms;
    if (!game_terms_read(terms, snapshot->element) ||
        !series_read(&onlooker->series, terms->best_of, snapshot->element))
        return NULL;
    playthrough_init(&onlooker->game, &onlooker->id, terms->rules, terms->variant);
    if (!read_contestant(snapshot->element, TRUE, &onlooker->players[PLAYER_A]) ||
        !read_contestant(snapshot->element, FALSE, &onlooker->players[PLAYER_B]) ||
        !onlooker_receive(onlooker, snapshot))
        return NULL;
    for (Player player = PLAYER_A; player <= PLAYER_B; player++)
        onlooker->game.links[player][0] = onlooker->players[player].commitment;
    return g_steal_pointer(&onlooker);
}

void onlooker_free(Onlooker *onlooker)
{
    g_free(onlooker->players[PLAYER_A].name);
    g_free(onlooker->players[PLAYER_B].name);
    g_free(onlooker);
}

static void note_ending(Onlooker *onlooker, Player player, const char *name)
{
    if (onlooker->declared[player] == ENDING_NONE && !onlooker->players[player].withdrew)
        onlooker->declared[player] = ending_from_name(name);
}

static void note_adjournment(Onlooker *onlooker, const Message *offer)
{
    Contestant *players = onlooker->players;
    guint64 clicks = 0;
    if (!attribute_get_number(offer->element, "clicks", MAX_MOVES, &clicks))
        return;
    players[offer->by].adjourn_offer = clicks + 1;
    if (players[PLAYER_A].adjourn_offer == players[PLAYER_B].adjourn_offer)
        players[PLAYER_A].is_excused = players[PLAYER_B].is_excused = TRUE;
}

/* One move at a time, since only the position can tell whether it is legal. */
static void add_agreed_move(Onlooker *onlooker)
{
    Playthrough *game = &onlooker->game;
    const Progress *a = &onlooker->players[PLAYER_A].progress;
    const Progress *b = &onlooker->players[PLAYER_B].progress;
    guint next = game->position.moves;
    if (game->count == next && next < MIN(a->count, b->count) && a->moves[next] == b->moves[next] &&
        position_allows(&game->position, a->moves[next]))
        playthrough_add(game, a->moves[next]);
}

static void take_progress(Onlooker *onlooker, const Message *message)
{
    Contestant *player = &onlooker->players[message->by];
    Progress said = message_progress(message, onlooker->terms.rules);
    GameTerms meant;
    if (game_terms_read(&meant, message->element) && meant.rules == onlooker->terms.rules &&
        meant.variant == onlooker->terms.variant && said.count > player->progress.count &&
        progress_agrees(&said, player->progress.moves, player->progress.count) &&
        progress_is_proven(&said, &onlooker->id, message->by, &player->commitment)) {
        player->progress = said;
        playthrough_set_link(&onlooker->game, message->by, said.count, &said.link);
        add_agreed_move(onlooker);
    }
    if (said.count == player->progress.count)
        player->late_clicks = message->late_clicks;
}

static gboolean take_signed(Onlooker *onlooker, const Message *message)
{
    if (message->by == PLAYER_NONE || !SAME_BYTES(&message->id, &onlooker->id))
        return FALSE;
    Contestant *player = &onlooker->players[message->by];
    if (!signature_is_good(message->element, &player->key))
        return FALSE;
    if (message->has_progress)
        take_progress(onlooker, message);
    if (message->kind == MESSAGE_OFFER && xml_is(message->element, "of", "adjourn"))
        note_adjournment(onlooker, message);
    if (attribute_flag(message->element, "withdrawn") &&
        onlooker->declared[player_other(message->by)] == ENDING_CLAIM) {
        player->withdrew = TRUE;
        onlooker->declared[message->by] = ENDING_NONE;
    }
    if (message->kind == MESSAGE_END)
        note_ending(onlooker, message->by, xml_get(message->element, "how"));
    return TRUE;
}

gboolean onlooker_receive(Onlooker *onlooker, const Message *message)
{
    if (!take_signed(onlooker, message))
        return FALSE;
    if (message->kind != MESSAGE_SNAPSHOT)
        return TRUE;
    const XmlNode *quoted = xml_child(message->element, NULL, NULL);
    Message proof;
    if (quoted && message_read(quoted, &proof))
        take_signed(onlooker, &proof);
    /* A game that goes on ends with the players' own notices; these are for a late arrival. */
    if (xml_get(message->element, message->by == PLAYER_A ? "a-end" : "b-end") ||
        onlooker->game.position.moves == 0) {
        note_ending(onlooker, PLAYER_A, xml_get(message->element, "a-end"));
        note_ending(onlooker, PLAYER_B, xml_get(message->element, "b-end"));
    }
    return TRUE;
}

void onlooker_step(Onlooker *onlooker, const void *prepared)
{
    onlooker->players[onlooker->game.position.standing.turn].is_excused = FALSE;
    playthrough_step(&onlooker->game, prepared);
    add_agreed_move(onlooker);
}

const char *onlooker_name(const Onlooker *onlooker, Player player)
{
    return onlooker->players[player].name;
}

const GameTerms *onlooker_terms(const Onlooker *onlooker)
{
    return &onlooker->terms;
}

Series onlooker_series(const Onlooker *onlooker)
{
    return onlooker->series;
}

guint onlooker_late_clicks(const Onlooker *onlooker, Player player)
{
    return onlooker->players[player].late_clicks;
}

gboolean onlooker_is_adjourned(const Onlooker *onlooker)
{
    return onlooker->players[onlooker->game.position.standing.turn].is_excused;
}

const Playthrough *onlooker_game(const Onlooker *onlooker)
{
    return &onlooker->game;
}

Outcome onlooker_outcome(const Onlooker *onlooker)
{
    return outcome_resolve(&onlooker->game, onlooker->declared);
}

Record *onlooker_to_record(const Onlooker *onlooker)
{
    Record *record = record_of_playthrough(&onlooker->game);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++)
        record->names[player] = g_strdup(onlooker->players[player].name);
    record->outcome = onlooker_outcome(onlooker);
    return record;
}
