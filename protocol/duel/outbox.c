/* What we send, and when we repeat it. */
#include "protocol/duel/internal.h"

#define FIRST_REPEAT (2 * DUEL_SECOND)
/* Well inside the time after which a click may be claimed as unanswered. */
#define SLOWEST_REPEAT (30 * DUEL_SECOND)
#define SLOWEST_REPEAT_ON_CLOCK (4 * DUEL_SECOND)
#define SLOWEST_GREETING (5 * DUEL_MINUTE)

/* These give nothing of the game away, so they may go to an address that is in doubt. */
#define DUE_TO_ANYONE                                                                              \
    (DUE_CHALLENGE | DUE_RINGING | DUE_DECLINE | DUE_ACCEPT | DUE_CONFIRM | DUE_CANCEL | DUE_HERE)

static guint owed_in_play(const Duel *duel)
{
    const DuelState *state = &duel->state;
    if (duel_is_over(duel))
        return duel_is_settled(duel) ? 0 : DUE_END | (duel->heard ? 0 : DUE_HERE);
    guint owed = duel->greeted ? 0 : DUE_HERE;
    if (duel_awaits_answer(duel))
        owed |= DUE_PLAY;
    if (duel_offer_stands(duel, state->me, PROPOSAL_DRAW) && !duel->offer_acked[PROPOSAL_DRAW])
        owed |= DUE_OFFER_DRAW;
    if (duel_offer_stands(duel, state->me, PROPOSAL_ADJOURN) &&
        !duel->offer_acked[PROPOSAL_ADJOURN])
        owed |= DUE_OFFER_ADJOURN;
    return owed;
}

/* The messages that still await their answer. */
guint outbox_owed(const Duel *duel)
{
    const DuelState *state = &duel->state;
    if (duel_is_local(duel))
        return 0;
    switch (state->stage) {
    case STAGE_CALLING:
        /* A lender that holds the seat is asked again only when one of us comes back. */
        if (terms_ask_for_seat(&state->terms) && duel->greeted)
            return 0;
        /* A room sends no declines, so a repeat would ask again those who said no. */
        return state->terms.open ? 0 : DUE_CHALLENGE;
    case STAGE_JOINING:
        return DUE_ACCEPT;
    case STAGE_STARTED:
        return owed_in_play(duel) | (state->confirmation_acked ? 0 : DUE_CONFIRM);
    default:
        return 0;
    }
}

void outbox_post(Duel *duel, guint due, gint64 now)
{
    duel->due |= due;
    duel->repeat_after = FIRST_REPEAT;
    duel->repeat_at = now + FIRST_REPEAT;
}

gint64 outbox_repeat_time(const Duel *duel)
{
    gboolean repeats = duel->online && (duel->peer_around || duel->heard) && outbox_owed(duel);
    return repeats ? duel->repeat_at : DUEL_NEVER;
}

void outbox_repeat(Duel *duel, gint64 now)
{
    if (now < outbox_repeat_time(duel))
        return;
    gboolean is_lost = duel->state.stage == STAGE_STARTED && !duel->heard;
    duel->due |= outbox_owed(duel);
    gboolean is_on_clock = duel->state.terms.game.clock > 0 && duel->state.stage == STAGE_STARTED &&
                           !duel_is_over(duel) && now < duel->state.progress_at + DUEL_ANSWER_TIME;
    gint64 slowest = is_lost ? SLOWEST_GREETING : SLOWEST_REPEAT;
    duel->repeat_after =
        MIN(2 * duel->repeat_after, is_on_clock ? SLOWEST_REPEAT_ON_CLOCK : slowest);
    duel->repeat_at = now + duel->repeat_after;
}

/* What is due, less what events have overtaken and what must wait. */
static guint sendable(const Duel *duel)
{
    const DuelState *state = &duel->state;
    guint allowed = outbox_owed(duel);
    if (state->stage == STAGE_CALLING && !(state->terms.open && state->terms.is_quiet))
        allowed |= DUE_CHALLENGE;
    if (!state->calling && !state->terms.open)
        allowed |= state->stage == STAGE_INVITED ? DUE_RINGING : DUE_DECLINE;
    if (duel_accept_stands(duel))
        allowed |= DUE_ACCEPT;
    if (state->calling && state->stage != STAGE_CALLING)
        allowed |= DUE_CANCEL;
    if (state->stage == STAGE_STARTED)
        allowed |= DUE_CONFIRM | DUE_ACK_CONFIRM | DUE_PLAY | DUE_ACK_HERE | DUE_ACK_DRAW |
                   DUE_ACK_ADJOURN | DUE_ACK_END;
    if (state->declared[state->me] != ENDING_NONE)
        allowed |= DUE_END;
    if (!duel->heard)
        allowed &= DUE_TO_ANYONE;
    return duel->online && !duel_is_local(duel) ? duel->due & allowed : 0;
}

gboolean duel_has_message(const Duel *duel)
{
    return sendable(duel) != 0;
}

static void set_identity(XmlNode *element, const Side *side)
{
    attribute_set_bytes(element, "commit", side->commitment.bytes, sizeof side->commitment);
    attribute_set_bytes(element, "key", side->key.bytes, sizeof side->key);
}

static XmlNode *new_introduction(const DuelState *state, MessageKind kind)
{
    XmlNode *element = message_new(kind, &state->id);
    xml_set(element, "name", state->sides[state->me].name);
    set_identity(element, &state->sides[state->me]);
    attribute_set_flag(element, "watchable", state->terms.watchable);
    game_terms_write(&state->terms.game, element);
    return element;
}

static const char *version_for(const Terms *terms)
{
    if (terms->is_lent)
        return GAME_VERSION_LENT;
    return game_terms_are_classic(&terms->game) ? GAME_VERSION : GAME_VERSION_WITH_TERMS;
}

static XmlNode *new_ringing(const DuelState *state)
{
    XmlNode *element = message_new(MESSAGE_RINGING, &state->id);
    const PublicKey *key = &state->sides[state->me].key;
    if (state->is_kept)
        attribute_set_bytes(element, "key", key->bytes, sizeof *key);
    return element;
}

static XmlNode *new_challenge(const DuelState *state, const char *to, gint64 now)
{
    XmlNode *element = new_introduction(state, MESSAGE_CHALLENGE);
    xml_set(element, "game", state->terms.game.rules->id);
    xml_set(element, "version", version_for(&state->terms));
    series_write(state->terms.series, element);
    gint64 left = state->terms.open ? DUEL_INVITATION_TIME : state->expires_at - now;
    attribute_set_number(element, "seconds", CLAMP(left, 0, DUEL_INVITATION_TIME) / DUEL_SECOND);
    attribute_set_flag(element, "standing", state->terms.open);
    attribute_set_flag(element, "open", state->terms.open);
    attribute_set_flag(element, "public", state->terms.is_public);
    xml_set(element, "to", to);
    if (state->terms.is_rematch)
        attribute_set_id(element, "rematch", &state->terms.rematch_of);
    return element;
}

/* A confirm and a cancel both name the peer whom we took, if we took one. */
static XmlNode *new_verdict(const Duel *duel, MessageKind kind)
{
    const DuelState *state = &duel->state;
    XmlNode *element = message_new(kind, &state->id);
    gboolean started = state->stage == STAGE_STARTED;
    if (started)
        set_identity(element, &state->sides[duel_peer(duel)]);
    CloseReason reason = started ? CLOSE_TAKEN : state->close_reason;
    if (kind == MESSAGE_CONFIRM) {
        attribute_set_flag(element, "watchable", state->terms.watchable);
        game_terms_write(&state->terms.game, element);
    } else if (started || reason == CLOSE_EXPIRED || reason == CLOSE_CHANGED) {
        xml_set(element, "reason", close_reason_name(reason));
    }
    return element;
}

static XmlNode *with_clicks(const Duel *duel, XmlNode *element, guint count)
{
    const GameTerms *terms = &duel->state.terms.game;
    message_set_progress(element, terms->rules, duel->game.moves, count,
                         &duel->game.links[duel->state.me][count]);
    if (duel->state.sides[duel->state.me].late_clicks > 0)
        attribute_set_number(element, "late", duel->state.sides[duel->state.me].late_clicks);
    /* So that an onlooker has both players' word for the game that the moves are in. */
    game_terms_write(&(GameTerms){.rules = terms->rules, .variant = terms->variant, .best_of = 1},
                     element);
    return element;
}

static XmlNode *new_about(const Duel *duel, MessageKind kind, const char *subject)
{
    XmlNode *element = message_new(kind, &duel->state.id);
    xml_set(element, "of", subject);
    return element;
}

static XmlNode *new_about_offer(const Duel *duel, MessageKind kind, Proposal proposal)
{
    XmlNode *element = new_about(duel, kind, proposal_names[proposal]);
    Player offerer = kind == MESSAGE_OFFER ? duel->state.me : duel_peer(duel);
    attribute_set_number(element, "clicks", duel->state.sides[offerer].offered_at[proposal]);
    return element;
}

static XmlNode *new_end(const Duel *duel, gint64 now)
{
    const DuelState *state = &duel->state;
    XmlNode *element = message_new(MESSAGE_END, &state->id);
    xml_set(element, "how", ending_name(state->declared[state->me]));
    if (state->fault != FAULT_NONE)
        xml_set(element, "fault", fault_names[state->fault]);
    if (state->declared[state->me] == ENDING_CLAIM && state->declared_at != 0) {
        attribute_set_number(element, "after", state->declared_after);
        attribute_set_number(element, "ago", MAX(now - state->declared_at, 0) / DUEL_SECOND);
    }
    return with_clicks(duel, element, state->resolved);
}

static XmlNode *new_end_ack(const Duel *duel)
{
    XmlNode *element = new_about(duel, MESSAGE_ACK, "end");
    attribute_set_flag(element, "withdrawn", duel->state.sides[duel->state.me].withdrew);
    return with_clicks(duel, element, duel->state.resolved);
}

static XmlNode *compose(const Duel *duel, Due due, const char *to, gint64 now)
{
    const DuelState *state = &duel->state;
    switch (due) {
    case DUE_CHALLENGE:
        return new_challenge(state, to, now);
    case DUE_RINGING:
        return new_ringing(state);
    case DUE_DECLINE:
        return duel_refusal(&state->id, state->close_reason);
    case DUE_ACCEPT:
        return new_introduction(state, MESSAGE_ACCEPT);
    case DUE_CONFIRM:
        return new_verdict(duel, MESSAGE_CONFIRM);
    case DUE_CANCEL:
        return new_verdict(duel, MESSAGE_CANCEL);
    case DUE_PLAY:
        return with_clicks(duel, message_new(MESSAGE_PLAY, &state->id), state->count);
    case DUE_ACK_CONFIRM:
        return new_about(duel, MESSAGE_ACK, "confirm");
    case DUE_ACK_HERE:
        return new_about(duel, MESSAGE_ACK, "here");
    case DUE_ACK_DRAW:
        return new_about_offer(duel, MESSAGE_ACK, PROPOSAL_DRAW);
    case DUE_ACK_ADJOURN:
        return new_about_offer(duel, MESSAGE_ACK, PROPOSAL_ADJOURN);
    case DUE_ACK_END:
        return new_end_ack(duel);
    case DUE_OFFER_DRAW:
        return new_about_offer(duel, MESSAGE_OFFER, PROPOSAL_DRAW);
    case DUE_OFFER_ADJOURN:
        return new_about_offer(duel, MESSAGE_OFFER, PROPOSAL_ADJOURN);
    case DUE_END:
        return new_end(duel, now);
    case DUE_HERE:
        return message_new(MESSAGE_HERE, &state->id);
    }
    g_return_val_if_reached(NULL);
}

static void seal(Duel *duel, XmlNode *element)
{
    Side *mine = &duel->state.sides[duel->state.me];
    message_seal(element, duel->state.me, ++mine->counter, duel->signer);
    duel->dirty |= mine->counter >= duel->counter_limit;
}

XmlNode *duel_next_message(Duel *duel, const char *nick, const char *to, gint64 now)
{
    if (duel->dirty || !duel->online)
        return NULL;
    duel->due = sendable(duel);
    if (!duel->due)
        return NULL;
    Due first = 1U << g_bit_nth_lsf(duel->due, -1);
    duel->due &= ~first;
    XmlNode *element = compose(duel, first, to, now);
    if (first != DUE_RINGING && first != DUE_DECLINE) {
        xml_set(element, "nick", nick);
        seal(duel, element);
    }
    return element;
}

XmlNode *duel_sign_challenge(Duel *duel, const char *nick)
{
    if (duel->dirty || duel->state.stage != STAGE_CALLING || !duel->state.terms.open)
        return NULL;
    XmlNode *element = new_challenge(&duel->state, NULL, 0);
    xml_set(element, "nick", nick);
    seal(duel, element);
    return element;
}

XmlNode *duel_snapshot(Duel *duel, const char *nick, gint64 now)
{
    const DuelState *state = &duel->state;
    if (duel->dirty || state->stage != STAGE_STARTED || !state->terms.watchable)
        return NULL;
    XmlNode *element = with_clicks(duel, message_new(MESSAGE_SNAPSHOT, &state->id), state->count);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        const Side *side = &state->sides[player];
        gboolean is_a = player == PLAYER_A;
        xml_set(element, is_a ? "a-name" : "b-name", side->name);
        attribute_set_bytes(element, is_a ? "a-key" : "b-key", side->key.bytes, sizeof side->key);
        attribute_set_bytes(element, is_a ? "a-commit" : "b-commit", side->commitment.bytes,
                            sizeof side->commitment);
        if (state->declared[player] != ENDING_NONE)
            xml_set(element, is_a ? "a-end" : "b-end", ending_name(state->declared[player]));
    }
    if (duel_clock_end(duel) != DUEL_NEVER)
        attribute_set_number(element, "left", MAX(duel_clock_end(duel) - now, 0) / DUEL_SECOND);
    message_show_terms(element, &state->terms.game, state->terms.series);
    xml_set(element, "nick", nick);
    seal(duel, element);
    if (state->proof)
        xml_add(element, xml_copy(state->proof));
    return element;
}

Receipt duel_note_counter(Duel *duel, const Message *message, gint64 now)
{
    Side *peer = &duel->state.sides[message->by];
    if (message->counter <= peer->counter)
        return RECEIPT_STALE;
    peer->counter = message->counter;
    if (!duel->heard) {
        duel->heard = TRUE;
        outbox_post(duel, outbox_owed(duel) & ~DUE_HERE, now);
    }
    return RECEIPT_FRESH;
}

void duel_lose_peer(Duel *duel)
{
    duel->heard = FALSE;
    duel->greeted = FALSE;
}

void duel_nudge(Duel *duel, gint64 now)
{
    duel->greeted = FALSE;
    outbox_post(duel, outbox_owed(duel), now);
}

void duel_set_online(Duel *duel, gboolean online, gint64 now)
{
    if (online == duel->online)
        return;
    duel->online = online;
    duel->online_at = now;
    if (online)
        duel_nudge(duel, now);
    else
        duel_lose_peer(duel);
}

void duel_set_peer_around(Duel *duel, gboolean around)
{
    duel->peer_around = around;
}

XmlNode *duel_refusal(const GameId *id, CloseReason close_reason)
{
    XmlNode *decline = message_new(MESSAGE_DECLINE, id);
    xml_set(decline, "reason", close_reason_name(close_reason));
    return decline;
}
