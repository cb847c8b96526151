/* A duel's lifetime, and the way of a message from the network to its handler. */
#include "protocol/duel/internal.h"

#include <openssl/crypto.h>

/* Anything dropped past this is repeated by the peer. */
#define INBOX_LIMIT 16

Duel *duel_alloc(FieldShape shape)
{
    Duel *duel = g_new0(Duel, 1);
    duel->state.terms.game = (GameTerms){.shape = shape, .best_of = 1};
    duel->state.adjourned_at = DUEL_NOT_OFFERED;
    for (Proposal proposal = 0; proposal < PROPOSALS; proposal++) {
        duel->state.sides[PLAYER_A].offered_at[proposal] = DUEL_NOT_OFFERED;
        duel->state.sides[PLAYER_B].offered_at[proposal] = DUEL_NOT_OFFERED;
    }
    field_init(&duel->field, shape);
    duel->peer_around = TRUE;
    return duel;
}

void duel_derive_secrets(Duel *duel)
{
    DuelState *state = &duel->state;
    duel->signer = signer_new(&state->private_key);
    chain_expand(&state->id, state->me, &state->secret, CHAIN_LENGTH, duel->links[state->me]);
    state->sides[state->me].key = signer_public_key(duel->signer);
    state->sides[state->me].commitment = duel->links[state->me][0];
}

void duel_free(Duel *duel)
{
    g_clear_pointer(&duel->signer, signer_free);
    g_queue_clear_full(&duel->inbox, (GDestroyNotify)xml_free);
    xml_free(duel->state.proof);
    g_free(duel->state.sides[PLAYER_A].name);
    g_free(duel->state.sides[PLAYER_B].name);
    OPENSSL_cleanse(duel, sizeof *duel);
    g_free(duel);
}

void duel_replace(Duel *duel, Duel *other)
{
    Duel *old = g_memdup2(duel, sizeof *duel);
    *duel = *other;
    duel_free(old);
    OPENSSL_cleanse(other, sizeof *other);
    g_free(other);
}

const DuelState *duel_state(const Duel *duel)
{
    return &duel->state;
}

const Field *duel_field(const Duel *duel)
{
    return &duel->field;
}

gboolean duel_has_secrets(const Duel *duel)
{
    return duel->signer != NULL;
}

gboolean duel_is_by_chat(const Duel *duel)
{
    return duel->state.guests != GUESTS_NONE;
}

gboolean duel_is_guest(const Duel *duel, Player player)
{
    return duel->state.guests == GUESTS_BOTH ||
           (duel->state.guests == GUESTS_PEER && player == duel_peer(duel));
}

void duel_derive_guest_links(Duel *duel)
{
    Player peer = duel_peer(duel);
    chain_expand(&duel->state.id, peer, &duel->state.guest_secret, CHAIN_LENGTH, duel->links[peer]);
}

gboolean duel_is_online(const Duel *duel)
{
    return duel->online;
}

gboolean duel_peer_is_heard(const Duel *duel)
{
    return duel->heard || duel_is_by_chat(duel);
}

gboolean duel_is_at_rest(const Duel *duel)
{
    return duel->state.stage == STAGE_STARTED && !duel_is_over(duel) &&
           !duel_wants_deal(duel, NULL);
}

gboolean duel_is_authentic(const Duel *duel, const Message *message)
{
    return message->by == duel_peer(duel) &&
           signature_is_good(message->element, &duel->state.sides[message->by].key);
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

static void receive_greeting(Duel *duel, gint64 now)
{
    guint owed = outbox_owed(duel) & ~DUE_HERE;
    /* An end that the peer has not acknowledged is the answer in itself. */
    outbox_post(duel, owed & DUE_END ? owed : owed | DUE_ACK_HERE, now);
}

static void dispatch(Duel *duel, const Message *message, gint64 now)
{
    switch (message->kind) {
    case MESSAGE_HERE:
        receive_greeting(duel, now);
        break;
    case MESSAGE_PLAY:
        play_judge(duel, message, now);
        break;
    case MESSAGE_OFFER:
        ending_receive_offer(duel, message, now);
        break;
    case MESSAGE_END:
        ending_receive_notice(duel, message, now);
        break;
    default:
        duel->greeted |= xml_is(message->element, "of", "here");
        ending_receive_ack(duel, message);
    }
}

/* FALSE if the message must wait: it can only be judged on a field that is up to date, and it
 * may itself bring the link for the deal that is missing. */
static gboolean handle(Duel *duel, const Message *message, gint64 now)
{
    if (message->has_progress && !play_absorb(duel, message, now))
        return TRUE;
    if (duel_wants_deal(duel, NULL))
        return FALSE;
    dispatch(duel, message, now);
    return TRUE;
}

static void drain_inbox(Duel *duel, gint64 now)
{
    Message message;
    while (duel->inbox.head && message_read(duel->inbox.head->data, &message) &&
           handle(duel, &message, now))
        xml_free(g_queue_pop_head(&duel->inbox));
}

static gboolean belongs_to_play(MessageKind kind)
{
    return kind == MESSAGE_HERE || kind == MESSAGE_PLAY || kind == MESSAGE_OFFER ||
           kind == MESSAGE_END || kind == MESSAGE_ACK;
}

Receipt duel_receive(Duel *duel, const Message *message, gint64 now)
{
    if (!SAME_BYTES(&message->id, &duel->state.id) || duel_is_by_chat(duel))
        return RECEIPT_IGNORED;
    if (!belongs_to_play(message->kind))
        return opening_receive(duel, message, now);
    if (duel->state.stage != STAGE_STARTED || !duel_is_authentic(duel, message))
        return RECEIPT_IGNORED;

    duel->dirty |= !duel->state.confirmation_acked;
    duel->state.confirmation_acked = TRUE;
    Receipt receipt = duel_note_counter(duel, message, now);
    gboolean done = duel->inbox.length == 0 && handle(duel, message, now);
    if (!done && duel->inbox.length < INBOX_LIMIT)
        g_queue_push_tail(&duel->inbox, xml_copy(message->element));
    return receipt;
}

gboolean duel_wants_deal(const Duel *duel, Seed *seed)
{
    guint click = duel->field.clicks + 1;
    if (click > duel->state.resolved || duel->limit_reached)
        return FALSE;
    if (seed)
        *seed = chain_seed(&duel->state.id, &duel->links[PLAYER_A][click],
                           &duel->links[PLAYER_B][click]);
    return TRUE;
}

void duel_dealt(Duel *duel, const Layout *layout, gint64 now)
{
    g_return_if_fail(duel_wants_deal(duel, NULL));
    Field *field = &duel->field;
    guint cell = duel->state.cells[field->clicks];
    if (layout && field_can_open(field, cell)) {
        duel->clicked_by[field->clicks] = field->turn;
        duel->last_layout = *layout;
        field_open(field, cell, layout);
    } else {
        duel->limit_reached = TRUE;
    }
    if (field->clicks > duel->replayed)
        duel->turn_at = now;
    if (field_is_finished(field) || duel->limit_reached)
        ending_declare(duel, duel->limit_reached ? ENDING_LIMIT : ENDING_FIELD, now);
    drain_inbox(duel, now);
}

const Layout *duel_last_layout(const Duel *duel)
{
    return duel->field.clicks > 0 ? &duel->last_layout : NULL;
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

void duel_lose_peer(Duel *duel)
{
    duel->heard = FALSE;
    duel->greeted = FALSE;
}

void duel_set_peer_around(Duel *duel, gboolean around)
{
    duel->peer_around = around;
}

void duel_nudge(Duel *duel, gint64 now)
{
    duel->greeted = FALSE;
    outbox_post(duel, outbox_owed(duel), now);
}

static Series series_so_far(const Duel *duel)
{
    Outcome outcome = duel_outcome(duel);
    return series_after(duel->state.terms.series, &outcome);
}

gboolean duel_series_goes_on(const Duel *duel)
{
    /* After a dispute the two sides no longer have one score. */
    return duel_is_finished(duel) && !duel_outcome(duel).disputed &&
           !series_is_decided(series_so_far(duel), duel->state.terms.game.best_of);
}

Terms duel_next_terms(const Duel *duel)
{
    const DuelState *state = &duel->state;
    return (Terms){
        .game = state->terms.game,
        .series = duel_series_goes_on(duel) ? series_swap_roles(series_so_far(duel)) : (Series){0},
        .watchable = state->terms.watchable,
        .is_rematch = TRUE,
        .rematch_of = state->id,
    };
}

Record *duel_to_record(const Duel *duel)
{
    Record *record = record_new();
    record->shape = duel->field.shape;
    record->id = duel->state.id;
    record->clicks = duel->field.clicks;
    memcpy(record->cells, duel->state.cells, record->clicks);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        g_free(record->names[player]);
        record->names[player] = g_strdup(duel->state.sides[player].name);
        record->links[player] = duel->links[player][record->clicks];
    }
    record->outcome = duel_outcome(duel);
    record->date = duel->state.progress_at / DUEL_SECOND;
    record->own = duel_is_guest(duel, duel->state.me) ? PLAYER_NONE : duel->state.me;
    record->by_chat = duel_is_by_chat(duel);
    return record;
}
