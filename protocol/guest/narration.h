/* The sentences that a guest reads, all new strings. A guest alone is "you"; in a room both are
 * named. None of them reads as a move or a word, so two programs never answer each other. */
#pragma once

#include "protocol/duel/duel.h"
#include "protocol/guest/board.h"
#include "protocol/guest/input.h"

char *guest_narration_invitation(const Duel *duel);
/* For a guest who asked to play, and so had no invitation. */
char *guest_narration_welcome(const Duel *duel);
char *guest_narration_request_refused(void);
char *guest_narration_how_to_move(const Duel *duel);
char *guest_narration_help(const Duel *duel);

/* `since` is the count of clicks that the guest has heard of. */
GuestBoard *guest_narration_board(const Duel *duel, guint since);
char *guest_narration_turn_over(const Duel *duel, guint since);
char *guest_narration_result(const Duel *duel);
char *guest_narration_draw_offer(const Duel *duel, Player by);

char *guest_narration_out_of_turn(const Duel *duel);
char *guest_narration_off_field(const Duel *duel, TypedCell cell);
char *guest_narration_already_open(TypedCell cell);
