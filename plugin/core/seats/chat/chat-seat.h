/* A guest, who plays in their ordinary chat. */
#pragma once

#include "plugin/core/seats/chat/identity.h"

#define CHAT_SEAT "chat"

typedef struct ChatSeat ChatSeat;

/* `guest` is a contact or an occupant. One who plays `in_public` does so before the whole room; the
 * room's own address then stands for a seat that is still empty. */
ChatSeat *chat_seat_take(Match *match, SeatPlace place, const char *guest, gboolean in_public);
/* For a match that was loaded. */
void chat_seat_resume(Match *match, SeatPlace place);
/* NULL unless that guest has a seat there. */
ChatSeat *chat_seat_find(const Match *match, const char *guest, gboolean in_public);
/* NULL if another kind of seat is there. */
ChatSeat *chat_seat_at(const Match *match, SeatPlace place);
Match *chat_seat_match(const ChatSeat *seat);

/* Takes over the guest's habits from their last game. */
void chat_seat_follow(ChatSeat *seat, const ChatSeat *last);
/* Gives the guest a page too, where there are pages. `last` may be NULL. */
void chat_seat_add_page(ChatSeat *seat, const ChatSeat *last);
/* An occupant takes the empty seat, and the game begins. Unless it stays `in_public`, each of the
 * two plays in private from here on. */
void chat_seat_fill(ChatSeat *seat, const char *occupant, gboolean in_public);
/* A contact or an occupant. */
const char *chat_seat_guest(const ChatSeat *seat);
Recognition chat_seat_recognise(ChatSeat *seat, const GuestInput *input);
/* A line of the guest's, or of the owner's to them. A copy of an earlier one does nothing. */
void chat_seat_hear(ChatSeat *seat, const GuestInput *input, const ChatLine *line);
/* For a line that the caller acts on: FALSE if it has come before. */
gboolean chat_seat_note_line(ChatSeat *seat, const ChatLine *line);
/* It may be of anybody's line. */
void chat_seat_note_bounce(ChatSeat *seat, const Fate *fate);
/* Does nothing once the game has begun. */
void chat_seat_decline(ChatSeat *seat);
/* While the guest follows the game elsewhere, the chat gets only answers and the result. It is not
 * stored. */
void chat_seat_set_quiet(ChatSeat *seat, gboolean is_quiet);
