/* What became of the last things said to a guest, and when to try again after a failure. It lives
 * in the seat's group of the match's file, since a bounce may come days later. */
#pragma once

#include "plugin/core/match/seat.h"

typedef enum {
    TROUBLE_NONE,
    TROUBLE_PASSING, /* a server asked us to wait, or the host gave no answer */
    TROUBLE_HELD,    /* the host will not send it */
    TROUBLE_REFUSED,
} Trouble;

Trouble delivery_log_trouble_of(const Fate *fate);
void delivery_log_note_ticket(Seat *seat, const char *ticket);
gboolean delivery_log_has_ticket(const Seat *seat, const char *ticket);

/* Each failure in a row makes the next wait longer. TRUE if the player has yet to hear of it. */
gboolean delivery_log_note_failure(Seat *seat, Trouble trouble);
/* The way may be open now, as when the guest has written. */
void delivery_log_retry_now(Seat *seat);
/* A remark has left. It may still bounce, so the failures count on. */
void delivery_log_note_departure(Seat *seat);
/* The guest has answered. */
void delivery_log_note_success(Seat *seat);
/* 0 if nothing is held up; DUEL_NEVER once trying has been given up. */
gint64 delivery_log_retry_at(const Seat *seat);
/* What the player should know of, until a remark leaves again. */
Trouble delivery_log_trouble(const Seat *seat);
/* A new sentence on that for the account's owner, or NULL. */
char *delivery_log_describe_trouble(const Seat *seat);
/* Notes that in their conversation with the guest. */
void delivery_log_tell_owner(const Seat *seat);
