/* From a challenge to a confirmed start, or to the reason why there is none. */
#include "protocol/duel/internal.h"

/* So that the challenger's own notice of expiry normally comes first. */
#define EXPIRY_GRACE (2 * DUEL_SECOND)

static void enter(Duel *duel, const Entrant *entrant)
{
    DuelState *state = &duel->state;
    state->secret = entrant->secret;
    state->private_key = entrant->key;
    g_free(state->sides[state->me].name);
    state->sides[state->me].name = player_name_clean(entrant->name);
    duel_derive_secrets(duel);
    duel->dirty = TRUE;
}

/* A challenge and an accept introduce their sender, and are signed with the key that they bring. */
static gboolean read_introduction(const Message *message, Side *side)
{
    return attribute_get_bytes(message->element, "key", side->key.bytes, sizeof side->key) &&
           attribute_get_bytes(message->element, "commit", side->commitment.bytes, sizeof(Link)) &&
           signature_is_good(message->element, &side->key);
}

static void admit_peer(Duel *duel, const Message *message, const Side *introduced)
{
    Side *peer = &duel->state.sides[message->by];
    if (!(duel->state.terms.is_lent && peer->name && *peer->name)) {
        g_free(peer->name);
        peer->name = player_name_clean(xml_get(message->element, "name"));
    }
    peer->key = introduced->key;
    peer->commitment = introduced->commitment;
    duel->state.peer_link = peer->commitment;
    duel->game.links[message->by][0] = peer->commitment;
}

void opening_start(Duel *duel, gint64 now)
{
    duel->state.stage = STAGE_STARTED;
    duel->state.close_reason = CLOSE_NONE;
    duel->state.is_kept = FALSE;
    /* It may begin while either is away from the board, so a clock waits for their first move. */
    if (duel->state.terms.is_lent && duel_clock_time(duel))
        duel->state.adjourned_at = 0;
    timing_note_answer(duel, now);
    duel->turn_at = now;
    duel->greeted = TRUE;
    duel->dirty = TRUE;
}

Duel *duel_new_challenge(const GameId *id, Player me, const Terms *terms, const Entrant *entrant,
                         gint64 now)
{
    Duel *duel = duel_alloc(id, terms);
    DuelState *state = &duel->state;
    state->me = me;
    state->calling = TRUE;
    state->stage = STAGE_CALLING;
    state->expires_at = now + DUEL_INVITATION_TIME;
    state->sides[duel_peer(duel)].name = g_strdup("");
    enter(duel, entrant);
    outbox_post(duel, DUE_CHALLENGE, now);
    return duel;
}

static void read_audience(Duel *duel, const XmlNode *challenge)
{
    Terms *terms = &duel->state.terms;
    if (terms->is_lent)
        return;
    terms->open = attribute_flag(challenge, "open");
    terms->watchable = attribute_flag(challenge, "watchable");
    terms->is_public = attribute_flag(challenge, "public");
}

static gboolean read_game(const XmlNode *challenge, GameTerms *game)
{
    *game = (GameTerms){.rules = rules_find(xml_get(challenge, "game")), .best_of = 1};
    gboolean has_terms = xml_is(challenge, "version", GAME_VERSION_WITH_TERMS) ||
                         xml_is(challenge, "version", GAME_VERSION_LENT);
    return game->rules && (xml_is(challenge, "version", GAME_VERSION) ||
                           (has_terms && game_terms_read(game, challenge)));
}

/* An accept and a confirm repeat the terms, so that both sides have signed the same. */
static gboolean repeats_terms(const Duel *duel, const Message *message)
{
    GameTerms said;
    return game_terms_read_in(&said, duel->state.terms.game.rules, message->element) &&
           game_terms_equal(&said, &duel->state.terms.game);
}

Duel *duel_new_invitation(const Message *challenge, gint64 now, CloseReason *refusal)
{
    const XmlNode *element = challenge->element;
    const char *name = xml_get(element, "name");
    Side caller = {0};
    guint64 seconds = 0;
    Terms terms = {0};
    if (!read_game(element, &terms.game)) {
        *refusal = CLOSE_UNSUPPORTED;
        return NULL;
    }
    /* Servers turn a line break in a name into a space, which breaks the signature. */
    if (!read_introduction(challenge, &caller) || !name ||
        g_utf8_strlen(name, -1) > PLAYER_NAME_MAX_CHARACTERS ||
        !attribute_get_number(element, "seconds", G_MAXUINT32, &seconds) ||
        !series_read(&terms.series, terms.game.best_of, element)) {
        *refusal = CLOSE_INVALID;
        return NULL;
    }

    terms.is_rematch = attribute_get_id(element, "rematch", &terms.rematch_of);
    terms.is_lent = xml_is(element, "version", GAME_VERSION_LENT);
    Duel *duel = duel_alloc(&challenge->id, &terms);
    DuelState *state = &duel->state;
    state->me = player_other(challenge->by);
    state->stage = STAGE_INVITED;
    state->expires_at =
        now + MIN((gint64)seconds * DUEL_SECOND, DUEL_INVITATION_TIME) + EXPIRY_GRACE;
    state->sides[state->me].name = g_strdup("");
    read_audience(duel, element);
    admit_peer(duel, challenge, &caller);
    duel_note_counter(duel, challenge, now);
    duel->due |= DUE_RINGING;
    return duel;
}

gboolean duel_came_from(const Duel *duel, const Message *challenge)
{
    return !duel->state.calling && duel_is_authentic(duel, challenge);
}

void duel_set_quiet(Duel *duel)
{
    duel->state.terms.is_quiet = TRUE;
}

void duel_set_audience(Duel *duel, gboolean watchable, gboolean is_public, gint64 now)
{
    if (duel->state.stage != STAGE_CALLING || duel->state.terms.is_lent)
        return;
    duel->state.terms.watchable = watchable;
    duel->state.terms.is_public = is_public;
    duel->dirty = TRUE;
    outbox_post(duel, DUE_CHALLENGE, now);
}

void duel_set_kept(Duel *duel, gboolean is_kept, gint64 now)
{
    if (duel->state.stage != STAGE_CALLING || is_kept == duel->state.is_kept)
        return;
    duel->state.is_kept = is_kept;
    duel->state.expires_at = now + (is_kept ? DUEL_KEPT_TIME : DUEL_INVITATION_TIME);
    duel->dirty = TRUE;
}

void duel_hold_seat(Duel *duel, const Entrant *entrant, gint64 now)
{
    duel->state.is_kept = TRUE;
    duel->state.expires_at = now + DUEL_KEPT_TIME;
    enter(duel, entrant);
}

/* In a room the lender's nick may be another's by the time that the guest comes. */
gboolean duel_note_seat(Duel *duel, const Message *ringing, gint64 now)
{
    PublicKey *held_by = &duel->state.sides[duel_peer(duel)].key;
    PublicKey key;
    if (duel->state.stage != STAGE_CALLING ||
        !attribute_get_bytes(ringing->element, "key", key.bytes, sizeof key) ||
        (duel->state.is_kept && !SAME_BYTES(&key, held_by)))
        return FALSE;
    *held_by = key;
    duel->greeted = TRUE;
    duel_set_kept(duel, TRUE, now);
    return TRUE;
}

void duel_name_guest(Duel *duel, const char *name)
{
    Side *guest = &duel->state.sides[duel_peer(duel)];
    g_free(guest->name);
    guest->name = player_name_clean(name);
}

void duel_accept(Duel *duel, const Entrant *entrant, gboolean watchable, gint64 now)
{
    DuelState *state = &duel->state;
    if (state->stage != STAGE_INVITED)
        return;
    state->stage = STAGE_JOINING;
    state->terms.watchable = state->terms.watchable && watchable;
    state->expires_at = now + (state->is_kept ? DUEL_KEPT_TIME : DUEL_INVITATION_TIME);
    duel->dirty = TRUE;
    if (!duel_has_secrets(duel))
        enter(duel, entrant);
    timing_note_step(duel, now);
    if (duel_is_local(duel))
        opening_start(duel, now);
    else
        outbox_post(duel, DUE_ACCEPT, now);
}

void duel_close(Duel *duel, CloseReason close_reason)
{
    DuelState *state = &duel->state;
    if (state->stage == STAGE_STARTED || state->stage == STAGE_CLOSED)
        return;
    state->stage = STAGE_CLOSED;
    state->close_reason = close_reason;
    duel->dirty = duel_has_secrets(duel);
    if (state->calling)
        duel->due = DUE_CANCEL;
    else
        duel->due = close_reason_is_refusal(close_reason) ? DUE_DECLINE : 0;
}

static Receipt receive_accept(Duel *duel, const Message *message, gint64 now)
{
    DuelState *state = &duel->state;
    Side newcomer = {0};
    if (message->by != duel_peer(duel) || !repeats_terms(duel, message) ||
        !read_introduction(message, &newcomer))
        return RECEIPT_IGNORED;
    if (terms_ask_for_seat(&state->terms) &&
        !SAME_BYTES(&newcomer.key, &state->sides[message->by].key))
        return RECEIPT_IGNORED;
    if (state->stage == STAGE_CALLING) {
        admit_peer(duel, message, &newcomer);
        state->terms.watchable &= attribute_flag(message->element, "watchable");
        timing_note_step(duel, now);
        opening_start(duel, now);
        duel->due |= DUE_CANCEL;
    } else if (state->stage != STAGE_STARTED ||
               !SAME_BYTES(&newcomer.key, &state->sides[message->by].key)) {
        duel->due |= DUE_CANCEL;
        return RECEIPT_IGNORED;
    }
    duel->due |= DUE_CONFIRM;
    return duel_note_counter(duel, message, now);
}

static gboolean names_us(const Duel *duel, const Message *message)
{
    const Side *mine = &duel->state.sides[duel->state.me];
    Side named = {0};
    return duel->signer &&
           attribute_get_bytes(message->element, "key", named.key.bytes, sizeof named.key) &&
           attribute_get_bytes(message->element, "commit", named.commitment.bytes, sizeof(Link)) &&
           SAME_BYTES(&named.key, &mine->key) && SAME_BYTES(&named.commitment, &mine->commitment);
}

static void receive_confirm(Duel *duel, const Message *message, gint64 now)
{
    DuelState *state = &duel->state;
    if (!names_us(duel, message)) {
        duel_close(duel, CLOSE_TAKEN);
        return;
    }
    if (duel_accept_stands(duel) && repeats_terms(duel, message)) {
        state->terms.watchable &= attribute_flag(message->element, "watchable");
        state->confirmation_acked = TRUE;
        opening_start(duel, now);
    }
    if (state->stage == STAGE_STARTED)
        duel->due |= DUE_ACK_CONFIRM;
}

static void receive_cancel(Duel *duel, const Message *message)
{
    if (names_us(duel, message))
        return;
    CloseReason close_reason = close_reason_from_name(xml_get(message->element, "reason"));
    gboolean is_telling = close_reason == CLOSE_TAKEN || close_reason == CLOSE_EXPIRED ||
                          close_reason == CLOSE_CHANGED;
    duel_close(duel, is_telling ? close_reason : CLOSE_CANCELLED);
}

static void receive_challenge_again(Duel *duel, const Message *message, Receipt receipt)
{
    if (duel->state.stage == STAGE_INVITED) {
        if (receipt == RECEIPT_FRESH)
            read_audience(duel, message->element);
        duel->due |= DUE_RINGING;
    } else if (duel_accept_stands(duel)) {
        duel->due |= DUE_ACCEPT;
    } else if (close_reason_is_refusal(duel->state.close_reason)) {
        duel->due |= DUE_DECLINE;
    }
}

Receipt opening_receive(Duel *duel, const Message *message, gint64 now)
{
    if (duel->state.calling)
        return message->kind == MESSAGE_ACCEPT ? receive_accept(duel, message, now)
                                               : RECEIPT_IGNORED;
    gboolean is_expected = message->kind == MESSAGE_CHALLENGE || message->kind == MESSAGE_CONFIRM ||
                           message->kind == MESSAGE_CANCEL;
    if (!is_expected || !duel_is_authentic(duel, message))
        return RECEIPT_IGNORED;
    Receipt receipt = duel_note_counter(duel, message, now);
    if (message->kind == MESSAGE_CONFIRM)
        receive_confirm(duel, message, now);
    else if (message->kind == MESSAGE_CANCEL)
        receive_cancel(duel, message);
    else
        receive_challenge_again(duel, message, receipt);
    return receipt;
}
