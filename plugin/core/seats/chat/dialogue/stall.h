/* A game by chat in which nobody moves: one reminder, and in the end its lapse. */
#pragma once

#include "plugin/core/match/seat.h"
#include "plugin/core/seats/chat/dialogue/dialogue.h"

#define GUEST_REMINDER_TIME (24 * 60 * DUEL_MINUTE)

/* When stall_act() has something to do, or DUEL_NEVER. */
gint64 stall_due_at(const Seat *seat);
/* The dialogue is not in the middle of a delivery. */
void stall_act(Seat *seat, Dialogue *dialogue, const char *guest, gboolean can_remind);
/* Whether the reminder for this position has been given. */
gboolean stall_has_reminded(const Seat *seat);
/* It may have been the reminder, which is then due again. */
void stall_note_bounce(Seat *seat);
