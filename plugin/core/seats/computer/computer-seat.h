/* The computer: it sees no more than a person would, and thinks on a thread. */
#pragma once

#include "plugin/core/match/seat.h"

/* Nobody can claim against a player who left by agreement, so after this it gives the game up. */
#define COMPUTER_IDLE_DAYS 7

void computer_seat_take(Match *match, SeatPlace place, const ComputerManner *manner);
/* How long to take over the next move. `clock` is the seconds for each, or 0. */
guint computer_pause_ms(const Position *position, guint pace_ms, guint clock, GRand *rand);
