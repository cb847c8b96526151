#include "protocol/onlooker.h"

#include <string.h>

#include "protocol/outcome.h"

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
    Field field;
    Layout last_layout;
    gboolean limit_reached;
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

Onlooker *onlooker_new(const Message *snapshot, FieldShape classic)
{
    g_autoptr(Onlooker) onlooker = g_new0(Onlooker, 1);
    onlooker->id = snapshot->id;
    GameTerms *terms = &onlooker->terms;
    if (!game_terms_read(terms, snapshot->element) ||
        !series_read(&onlooker->series, terms->best_of, snapshot->element))
        return NULL;
    field_init(&onlooker->field,
               field_shape_equal(terms->shape, FIELD_CLASSIC) ? classic : terms->shape);
    if (!read_contestant(snapshot->element, TRUE, &onlooker->players[PLAYER_A]) ||
        !read_contestant(snapshot->element, FALSE, &onlooker->players[PLAYER_B]) ||
        !onlooker_receive(onlooker, snapshot))
        return NULL;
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
    if (!attribute_get_number(offer->element, "clicks", FIELD_MAX_CELLS, &clicks))
        return;
    players[offer->by].adjourn_offer = clicks + 1;
    if (players[PLAYER_A].adjourn_offer == players[PLAYER_B].adjourn_offer)
        players[PLAYER_A].is_excused = players[PLAYER_B].is_excused = TRUE;
}

static gboolean take_signed(Onlooker *onlooker, const Message *message)
{
    if (message->by == PLAYER_NONE || !SAME_BYTES(&message->id, &onlooker->id))
        return FALSE;
    Contestant *player = &onlooker->players[message->by];
    if (!signature_is_good(message->element, &player->key))
        return FALSE;
    const Progress *said = &message->progress;
    GameTerms meant;
    if (message->has_progress && game_terms_read(&meant, message->element) &&
        field_shape_equal(meant.shape, onlooker->terms.shape) &&
        said->count > player->progress.count &&
        progress_agrees(said, player->progress.cells, player->progress.count) &&
        progress_is_proven(said, &onlooker->id, message->by, &player->commitment))
        player->progress = *said;
    if (message->has_progress && said->count == player->progress.count)
        player->late_clicks = message->late_clicks;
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
        onlooker->field.clicks == 0) {
        note_ending(onlooker, PLAYER_A, xml_get(message->element, "a-end"));
        note_ending(onlooker, PLAYER_B, xml_get(message->element, "b-end"));
    }
    return TRUE;
}

static Link link_at(const Onlooker *onlooker, Player player, guint click)
{
    const Progress *progress = &onlooker->players[player].progress;
    return chain_descend(&onlooker->id, player, &progress->link, progress->count - click);
}

gboolean onlooker_wants_deal(const Onlooker *onlooker, Seed *seed)
{
    const Progress *a = &onlooker->players[PLAYER_A].progress;
    const Progress *b = &onlooker->players[PLAYER_B].progress;
    guint next = onlooker->field.clicks;
    if (onlooker->limit_reached || next >= MIN(a->count, b->count) ||
        a->cells[next] != b->cells[next] || !field_can_open(&onlooker->field, a->cells[next]))
        return FALSE;
    if (seed) {
        Link a_link = link_at(onlooker, PLAYER_A, next + 1);
        Link b_link = link_at(onlooker, PLAYER_B, next + 1);
        *seed = chain_seed(&onlooker->id, &a_link, &b_link);
    }
    return TRUE;
}

void onlooker_dealt(Onlooker *onlooker, const Layout *layout)
{
    g_return_if_fail(onlooker_wants_deal(onlooker, NULL));
    if (!layout) {
        onlooker->limit_reached = TRUE;
        return;
    }
    onlooker->last_layout = *layout;
    onlooker->players[onlooker->field.turn].is_excused = FALSE;
    field_open(&onlooker->field, onlooker->players[PLAYER_A].progress.cells[onlooker->field.clicks],
               layout);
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
    return onlooker->players[onlooker->field.turn].is_excused;
}

const Field *onlooker_field(const Onlooker *onlooker)
{
    return &onlooker->field;
}

const Layout *onlooker_last_layout(const Onlooker *onlooker)
{
    return onlooker->field.clicks > 0 ? &onlooker->last_layout : NULL;
}

Outcome onlooker_outcome(const Onlooker *onlooker)
{
    return outcome_resolve(&onlooker->field, onlooker->limit_reached, onlooker->declared);
}

Record *onlooker_to_record(const Onlooker *onlooker)
{
    Record *record = record_new();
    record->shape = onlooker->field.shape;
    record->id = onlooker->id;
    record->clicks = onlooker->field.clicks;
    memcpy(record->cells, onlooker->players[PLAYER_A].progress.cells, record->clicks);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        g_free(record->names[player]);
        record->names[player] = g_strdup(onlooker->players[player].name);
        record->links[player] = link_at(onlooker, player, record->clicks);
    }
    record->outcome = onlooker_outcome(onlooker);
    return record;
}
