/* Shared by the files of the state machine, and by nothing else. */
#pragma once

#include <string.h>

#include "protocol/duel/duel.h"

#define GAME_VERSION "1"
/* The first version ignores what it does not know, but declines this one. */
#define GAME_VERSION_WITH_TERMS "2"
#define GAME_VERSION_LENT "3"

/* Messages are made from the state when they leave, so a repeat is never out of date and any
 * number of reasons to send one cost one stanza. They leave in this order. */
typedef enum {
    DUE_CHALLENGE = 1 << 0,
    DUE_RINGING = 1 << 1,
    DUE_DECLINE = 1 << 2,
    DUE_ACCEPT = 1 << 3,
    DUE_CONFIRM = 1 << 4,
    DUE_CANCEL = 1 << 5,
    DUE_ACK_CONFIRM = 1 << 6,
    DUE_PLAY = 1 << 7,
    DUE_ACK_HERE = 1 << 8,
    DUE_ACK_DRAW = 1 << 9,
    DUE_ACK_ADJOURN = 1 << 10,
    DUE_ACK_END = 1 << 11,
    DUE_OFFER_DRAW = 1 << 12,
    DUE_OFFER_ADJOURN = 1 << 13,
    DUE_END = 1 << 14,
    DUE_HERE = 1 << 15,
} Due;

struct Duel {
    DuelState state;
    Signer *signer;
    Playthrough game; /* our links are all there, and the peer's up to `resolved` */
    gint64 turn_at;   /* when the field was ready for the next click */
    guint replayed;   /* clicks that had been played when it was loaded */
    GQueue inbox;     /* of XmlNode: the peer's messages that wait for a deal */

    gboolean dirty;
    guint64 counter_limit; /* stored in the counter's place, so that a restart never reuses one */
    guint due;
    gint64 repeat_at;
    gint64 repeat_after;
    gboolean offer_acked[PROPOSALS];
    gboolean online;
    gint64 online_at;
    gboolean peer_around;
    gboolean heard;
    gboolean greeted;
};

static inline Player duel_peer(const Duel *duel)
{
    return player_other(duel->state.me);
}

static inline gboolean duel_awaits_answer(const Duel *duel)
{
    return duel->state.resolved < duel->state.count;
}

static inline gint64 duel_clock_time(const Duel *duel)
{
    return duel->state.terms.game.clock * DUEL_SECOND;
}

/* Whose that click was or is, counting from 0 up to the first that is not dealt. */
static inline Player duel_mover(const Duel *duel, guint click)
{
    return click < duel->game.position.moves ? duel->game.movers[click] : duel_turn(duel);
}

/* Each of the files below calls only those before it. */

/* state.c */
extern const char *const proposal_names[PROPOSALS];
extern const char *const fault_names[FAULTS];
Duel *duel_alloc(const GameId *id, const Terms *terms);
void duel_derive_secrets(Duel *duel);
void duel_derive_peer_links(Duel *duel);
/* Our last move now has the peer's link too. */
void duel_resolve(Duel *duel, const Link *peer_link);
gboolean duel_is_authentic(const Duel *duel, const Message *message);
/* Started, not over, and with every resolved move in the position. */
gboolean duel_is_at_rest(const Duel *duel);
gboolean duel_holds_secret(const Duel *duel, Player player);
/* Our accept binds us until the challenger withdraws: it may have started the game and crashed. */
gboolean duel_accept_stands(const Duel *duel);

/* outbox.c */
Receipt duel_note_counter(Duel *duel, const Message *message, gint64 now);
guint outbox_owed(const Duel *duel);
/* Sends these, and starts the repeats afresh. */
void outbox_post(Duel *duel, guint due, gint64 now);

/* Sends again what is still unanswered, if the time has come. */
void outbox_repeat(Duel *duel, gint64 now);
gint64 outbox_repeat_time(const Duel *duel);

/* timing.c */
/* We have bound ourselves to the game or to a click. */
void timing_note_step(Duel *duel, gint64 now);
/* So has the peer. */
void timing_note_answer(Duel *duel, gint64 now);
/* We may have been away for any time, so the peer may have waited for long enough. */
void timing_note_unknown_absence(Duel *duel, gint64 now);
/* Whether we may have kept the peer waiting for too long after that many clicks. */
gboolean timing_bears_out(const Duel *duel, guint clicks, gint64 now);

/* ending.c */
void ending_declare(Duel *duel, Ending ending, gint64 now);
void ending_accuse(Duel *duel, Fault fault, gint64 now);
void ending_receive_offer(Duel *duel, const Message *message, gint64 now);
void ending_receive_ack(Duel *duel, const Message *message);
void ending_receive_notice(Duel *duel, const Message *message, gint64 now);

/* play.c */
/* Takes the peer's link from its list if that is in order; FALSE if the list was a fault. */
gboolean play_absorb(Duel *duel, const Message *message, gint64 now);
void play_judge(Duel *duel, const Message *message, gint64 now);

/* opening.c */
void opening_start(Duel *duel, gint64 now);
Receipt opening_receive(Duel *duel, const Message *message, gint64 now);
