/* A game by chat in which nobody moves: one reminder, and in the end its lapse. */
#pragma once

#include "plugin/core/match/seat.h"

#define GUEST_REMINDER_TIME (24 * 60 * DUEL_MINUTE)

/* When stall_act() has something to do, or DUEL_NEVER. */
gint64 stall_due_at(const Seat *seat);
/* `can_remind` says whether the guest can be written to now. FALSE if the game has just lapsed and
 * they are not to hear of it. */
gboolean stall_act(Seat *seat, const char *guest, gboolean in_public, gboolean can_remind);
