/* Keeps one account's stanzas under the servers' rate limits, so that a game never slows the
 * chat that shares its connection. */
#pragma once

#include <glib.h>

/* ejabberd's default, the strictest in common use, is 3,000 bytes a second after 20,000. */
#define PACER_BYTES_PER_SECOND 2800
#define PACER_BURST_BYTES 18000

typedef struct Pacer Pacer;

typedef struct {
    void (*send)(const char *stanza, void *data);
    /* A question below was answered no, and is worth asking again. */
    void (*ready)(void *data);
} PacerOutlet;

Pacer *pacer_new(const PacerOutlet *outlet, void *data);
void pacer_free(Pacer *pacer);

/* Whether a stanza would leave at once. */
gboolean pacer_is_clear(Pacer *pacer);
/* Whether there is room for what others ask of us, without delaying a move. */
gboolean pacer_has_spare(Pacer *pacer);
/* Takes `stanza` over. */
void pacer_send(Pacer *pacer, char *stanza);
gboolean pacer_is_empty(const Pacer *pacer);
void pacer_discard(Pacer *pacer);

/* What is said to guests goes in turns: first come, first served, and behind everything above. */

typedef void (*PacerTurn)(void *data);

/* TRUE if one message may go now. Otherwise `data` joins the queue, unless it is in it, and `take`
 * is called in its turn, when asking again gives TRUE. `forget`, if any, frees it after that. */
gboolean pacer_take_turn(Pacer *pacer, PacerTurn take, void *data, GDestroyNotify forget);
void pacer_leave_queue(Pacer *pacer, const void *data);
gboolean pacer_has_waiters(const Pacer *pacer);
/* Counts what the host sends for us. Less than 0 gives back what was counted ahead. */
void pacer_charge(Pacer *pacer, gssize bytes);
