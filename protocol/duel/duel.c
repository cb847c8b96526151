/* The way of a message from the network to its handler, and what time and each move bring. */
#include "protocol/duel/internal.h"

/* Anything dropped past this is repeated by the peer. */
#define INBOX_LIMIT 16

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
        /* The copy of an old answer does not show that the peer has found us again. */
        duel->greeted |= duel->heard && xml_is(message->element, "of", "here");
        ending_receive_ack(duel, message);
    }
}

/* FALSE if the message must wait: it can only be judged on a field that is up to date, and it
 * may itself bring the link for the deal that is missing. */
static gboolean handle(Duel *duel, const Message *message, gint64 now)
{
    if (message->has_progress && !play_absorb(duel, message, now))
        return TRUE;
    if (duel_is_behind(duel))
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
    if (!SAME_BYTES(&message->id, &duel->state.id) || duel_is_local(duel))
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

void duel_step(Duel *duel, const void *prepared, gint64 now)
{
    Playthrough *game = &duel->game;
    playthrough_step(game, prepared);
    if (game->position.moves > duel->replayed)
        duel->turn_at = now;
    if (game->position.standing.is_over || game->is_stuck)
        ending_declare(duel, game->is_stuck ? ENDING_LIMIT : ENDING_FIELD, now);
    drain_inbox(duel, now);
}

static gint64 expiry_time(const Duel *duel)
{
    if (duel->state.stage == STAGE_CALLING && duel->state.terms.open)
        return DUEL_NEVER;
    return duel->state.stage <= STAGE_JOINING ? duel->state.expires_at : DUEL_NEVER;
}

gint64 duel_deadline(const Duel *duel)
{
    return MIN(outbox_repeat_time(duel), expiry_time(duel));
}

void duel_tick(Duel *duel, gint64 now)
{
    if (now >= expiry_time(duel))
        duel_close(duel, duel->state.stage == STAGE_JOINING ? CLOSE_UNCONFIRMED : CLOSE_EXPIRED);
    outbox_repeat(duel, now);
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
        .is_lent = state->terms.is_lent,
    };
}

Record *duel_to_record(const Duel *duel)
{
    Record *record = record_of_playthrough(&duel->game);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++)
        record->names[player] = g_strdup(duel->state.sides[player].name);
    record->outcome = duel_outcome(duel);
    record->date = duel->state.progress_at / DUEL_SECOND;
    record->own = duel->state.me;
    return record;
}
