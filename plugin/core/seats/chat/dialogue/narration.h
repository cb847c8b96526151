/* The sentences that a guest reads, all new strings. None of them reads as a move or a word, so two
 * programs never answer each other. The player sees them too, so they name both sides. `reader` is
 * who is addressed, or PLAYER_NONE for a whole room. */
#pragma once

#include "plugin/core/seats/chat/input.h"
#include "protocol/duel/duel.h"
#include "protocol/game/board.h"

/* The results against this guest, as the account's owner counts them. */
typedef struct {
    guint won;
    guint drawn;
    guint lost;
} GamesSoFar;

char *guest_narration_invitation(const Duel *duel, Player reader, gboolean only_deals);
char *guest_narration_invitation_stands(const Duel *duel);
/* For a guest who asked to play, and so had no invitation. */
char *guest_narration_welcome(const Duel *duel, gboolean only_deals);
/* To the guest who has had another invited. */
char *guest_narration_invited(const Duel *duel);
char *guest_narration_not_taken_up(const Duel *duel);
char *guest_narration_request_refused(void);
char *guest_narration_how_to_move(const Duel *duel, Player reader);
char *guest_narration_help(const Duel *duel);

/* `since` is the count of moves that the guest has heard of. */
Board *guest_narration_board(const Duel *duel, Player reader, guint since);
/* `report` tells of the guest's last move, and may be NULL. */
char *guest_narration_turn_over(const Duel *duel, const char *report);
char *guest_narration_result(const Duel *duel, const GamesSoFar *so_far);
char *guest_narration_draw_offer(const Duel *duel, Player reader, Player by);
char *guest_narration_out_of_turn(const Duel *duel);
char *guest_narration_suggestion(const char *moves);
char *guest_narration_edit_too_late(void);
char *guest_narration_send_again(void);
char *guest_narration_reminder(const Duel *duel);
char *guest_narration_cannot_save(void);
