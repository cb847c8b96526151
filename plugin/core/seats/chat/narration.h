/* The sentences that a guest reads, all new strings. None of them reads as a move or a word, so two
 * programs never answer each other. `reader` is "you"; before a whole room it is PLAYER_NONE, and
 * both players are named. */
#pragma once

#include "plugin/core/seats/chat/input.h"
#include "protocol/duel/duel.h"
#include "protocol/game/board.h"

char *guest_narration_invitation(const Duel *duel, Player reader);
/* For a guest who asked to play, and so had no invitation. */
char *guest_narration_welcome(const Duel *duel, Player reader);
char *guest_narration_request_refused(void);
char *guest_narration_how_to_move(const Duel *duel, Player reader);
char *guest_narration_help(const Duel *duel);

/* `since` is the count of moves that the guest has heard of. */
Board *guest_narration_board(const Duel *duel, Player reader, guint since);
char *guest_narration_turn_over(const Duel *duel, Player reader, guint since);
char *guest_narration_result(const Duel *duel, Player reader);
char *guest_narration_draw_offer(const Duel *duel, Player reader, Player by);
char *guest_narration_out_of_turn(const Duel *duel);
