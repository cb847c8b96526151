/* DuelState as the [Duel] group of a key file. One table serves both directions. */
#include "protocol/duel/internal.h"

#define GROUP "Duel"
/* How many messages may leave before the counter has to be stored again. */
#define COUNTER_RESERVE 64
#define LATEST_TIME ((gint64)1 << 53)

/* Numbers of enumerations are part of the format: add new ones at the end. */
typedef enum {
    SLOT_BYTES,
    SLOT_INTEGER,
    SLOT_TEXT,
} SlotType;

typedef struct {
    const char *key;
    SlotType type;
    gsize offset;
    gsize size;
    gint64 least;
    gint64 most;
    gboolean is_vital; /* any other may be missing, and then stays as duel_alloc() set it */
} Slot;

#define SLOT(name, member, ...)                                                                    \
    {                                                                                              \
        .key = (name), .offset = offsetof(DuelState, member),                                      \
        .size = sizeof(((DuelState *)NULL)->member), __VA_ARGS__                                   \
    }
#define BYTES(name, member) SLOT(name, member, .type = SLOT_BYTES)
#define VITAL_BYTES(name, member) SLOT(name, member, .type = SLOT_BYTES, .is_vital = TRUE)
#define VITAL_INTEGER(name, member, high)                                                          \
    SLOT(name, member, .type = SLOT_INTEGER, .most = (high), .is_vital = TRUE)
#define INTEGER(name, member, low, high)                                                           \
    SLOT(name, member, .type = SLOT_INTEGER, .least = (low), .most = (high))
#define FLAG(name, member) INTEGER(name, member, FALSE, TRUE)
#define CLICK_COUNT(name, member) INTEGER(name, member, DUEL_NOT_OFFERED, MAX_MOVES)
#define SIDE(prefix, player)                                                                       \
    SLOT(prefix "name", sides[player].name, .type = SLOT_TEXT, .is_vital = TRUE),                  \
        VITAL_BYTES(prefix "key", sides[player].key),                                              \
        VITAL_BYTES(prefix "commit", sides[player].commitment),                                    \
        VITAL_INTEGER(prefix "counter", sides[player].counter, MESSAGE_MAX_COUNTER),               \
        CLICK_COUNT(prefix "draw-offer", sides[player].offered_at[PROPOSAL_DRAW]),                 \
        CLICK_COUNT(prefix "adjourn-offer", sides[player].offered_at[PROPOSAL_ADJOURN]),           \
        INTEGER(prefix "late-clicks", sides[player].late_clicks, 0, DUEL_LATE_CLICKS),             \
        FLAG(prefix "withdrew", sides[player].withdrew),                                           \
        INTEGER(prefix "declared", declared[player], ENDING_NONE, ENDING_LAPSE)

static const Slot slots[] = {
    VITAL_BYTES("id", id),
    INTEGER("clock", terms.game.clock, 0, 60),
    INTEGER("best-of", terms.game.best_of, 0, 5),
    INTEGER("played", terms.series.played, 0, 5),
    INTEGER("a-wins", terms.series.wins[PLAYER_A], 0, 5),
    INTEGER("b-wins", terms.series.wins[PLAYER_B], 0, 5),
    FLAG("open", terms.open),
    FLAG("watchable", terms.watchable),
    FLAG("public", terms.is_public),
    FLAG("rematch", terms.is_rematch),
    BYTES("rematch-of", terms.rematch_of),
    FLAG("lent", terms.is_lent),
    VITAL_INTEGER("me", me, PLAYER_B),
    FLAG("calling", calling),
    VITAL_INTEGER("stage", stage, STAGE_CLOSED),
    INTEGER("close-reason", close_reason, CLOSE_NONE, CLOSE_REASONS - 1),
    INTEGER("expires-at", expires_at, 0, LATEST_TIME),
    FLAG("kept", is_kept),
    SIDE("a-", PLAYER_A),
    SIDE("b-", PLAYER_B),
    VITAL_BYTES("secret", secret),
    VITAL_BYTES("private-key", private_key),
    FLAG("confirmation-acked", confirmation_acked),
    FLAG("local", is_local),
    BYTES("peer-secret", peer_secret),
    VITAL_INTEGER("count", count, MAX_MOVES),
    VITAL_INTEGER("resolved", resolved, MAX_MOVES),
    VITAL_BYTES("peer-link", peer_link),
    INTEGER("progress-at", progress_at, 0, LATEST_TIME),
    INTEGER("returned-at", returned_at, 0, LATEST_TIME),
    INTEGER("waits-from", waits_from[0], 0, LATEST_TIME),
    INTEGER("waits-from-1", waits_from[1], 0, LATEST_TIME),
    INTEGER("waits-from-2", waits_from[2], 0, LATEST_TIME),
    CLICK_COUNT("adjourned-at", adjourned_at),
    FLAG("adjournment-unacked", adjournment_unacked),
    INTEGER("declared-at", declared_at, 0, LATEST_TIME),
    INTEGER("declared-after", declared_after, 0, MAX_MOVES),
    INTEGER("fault", fault, FAULT_NONE, FAULTS - 1),
    FLAG("end-acked", end_acked),
};

static gint64 get_integer(const void *member, gsize size)
{
    if (size == sizeof(guint8))
        return *(const guint8 *)member;
    return size == sizeof(int) ? *(const int *)member : *(const gint64 *)member;
}

static void set_integer(void *member, gsize size, gint64 value)
{
    if (size == sizeof(guint8))
        *(guint8 *)member = (guint8)value;
    else if (size == sizeof(int))
        *(int *)member = (int)value;
    else
        *(gint64 *)member = value;
}

static void save_slot(const Slot *slot, const DuelState *state, GKeyFile *file)
{
    const void *member = (const char *)state + slot->offset;
    if (slot->type == SLOT_INTEGER) {
        g_key_file_set_int64(file, GROUP, slot->key, get_integer(member, slot->size));
    } else if (slot->type == SLOT_TEXT) {
        g_key_file_set_string(file, GROUP, slot->key, *(char *const *)member);
    } else {
        g_autofree char *text = g_base64_encode(member, slot->size);
        g_key_file_set_value(file, GROUP, slot->key, text);
    }
}

static gboolean load_slot(const Slot *slot, DuelState *state, GKeyFile *file)
{
    void *member = (char *)state + slot->offset;
    g_autofree char *text = g_key_file_get_string(file, GROUP, slot->key, NULL);
    if (!text)
        return !slot->is_vital;
    if (slot->type == SLOT_TEXT) {
        *(char **)member = player_name_clean(text);
        return TRUE;
    }
    if (slot->type == SLOT_INTEGER) {
        gint64 value = 0;
        if (!g_ascii_string_to_signed(text, 10, slot->least, slot->most, &value, NULL))
            return FALSE;
        set_integer(member, slot->size, value);
        return TRUE;
    }
    gsize size = 0;
    g_autofree guint8 *bytes = g_base64_decode(text, &size);
    if (size == slot->size)
        memcpy(member, bytes, size);
    return size == slot->size;
}

gboolean duel_needs_storing(const Duel *duel)
{
    return duel->dirty;
}

void duel_save(Duel *duel, GKeyFile *file)
{
    DuelState state = duel->state;
    duel->counter_limit = state.sides[state.me].counter + COUNTER_RESERVE;
    state.sides[state.me].counter = duel->counter_limit;
    for (gsize i = 0; i < G_N_ELEMENTS(slots); i++)
        save_slot(&slots[i], &state, file);
    const GameTerms *terms = &state.terms.game;
    guint8 cells[MAX_MOVES * sizeof(Move)];
    moves_pack(terms->rules, duel->game.moves, state.count, cells);
    g_autofree char *packed = g_base64_encode(cells, (gsize)state.count * terms->rules->move_size);
    g_key_file_set_value(file, GROUP, "cells", packed);
    g_key_file_set_string(file, GROUP, "game", terms->rules->id);
    g_key_file_set_string(file, GROUP, "field", game_terms_get(terms, TERM_FIELD));
    if (state.proof) {
        g_autofree char *proof = xml_to_text(state.proof);
        g_key_file_set_string(file, GROUP, "proof", proof);
    }
}

void duel_stored(Duel *duel)
{
    duel->dirty = FALSE;
}

static gboolean load_game(GKeyFile *file, GameTerms *terms)
{
    g_autofree char *game = g_key_file_get_string(file, GROUP, "game", NULL);
    g_autofree char *field = g_key_file_get_string(file, GROUP, "field", NULL);
    *terms = (GameTerms){.rules = game ? rules_find(game) : rules_nth(0), .best_of = 1};
    return terms->rules && (!field || game_terms_set(terms, TERM_FIELD, field, NULL));
}

static gboolean load_moves(Duel *duel, GKeyFile *file)
{
    const Rules *rules = duel->state.terms.game.rules;
    g_autofree char *packed = g_key_file_get_string(file, GROUP, "cells", NULL);
    gsize size = 0;
    g_autofree guint8 *cells = packed ? g_base64_decode(packed, &size) : NULL;
    if (!packed || size < (gsize)duel->state.count * rules->move_size)
        return FALSE;
    moves_unpack(rules, cells, duel->state.count, duel->game.moves);
    duel->game.count = duel->state.resolved;
    return TRUE;
}

Duel *duel_load(GKeyFile *file)
{
    Terms terms = {0};
    if (!load_game(file, &terms.game))
        return NULL;
    g_autoptr(Duel) duel = duel_alloc(&(GameId){{0}}, &terms);
    DuelState *state = &duel->state;
    for (gsize i = 0; i < G_N_ELEMENTS(slots); i++) {
        if (!load_slot(&slots[i], state, file))
            return NULL;
    }
    if ((state->stage == STAGE_INVITED && !state->is_kept) || state->resolved > state->count ||
        state->resolved + 1 < state->count || !load_moves(duel, file))
        return NULL;

    Player peer = duel_peer(duel);
    duel->game.id = state->id;
    playthrough_set_link(&duel->game, peer, state->resolved, &state->peer_link);
    if (duel_is_local(duel))
        duel_derive_peer_links(duel);
    if (!SAME_BYTES(&duel->game.links[peer][0], &state->sides[peer].commitment))
        return NULL;
    duel_derive_secrets(duel);
    for (guint i = 0; i < DUEL_WAITS; i++) {
        if (state->waits_from[i] == 0)
            state->waits_from[i] = state->progress_at;
    }
    duel->turn_at = state->progress_at;
    duel->replayed = state->resolved;
    g_autofree char *proof = g_key_file_get_string(file, GROUP, "proof", NULL);
    state->proof = proof ? xml_parse(proof, -1, NULL) : NULL;
    /* The next counters must be reserved before any is used. */
    duel->dirty = !duel_is_local(duel);
    return g_steal_pointer(&duel);
}
