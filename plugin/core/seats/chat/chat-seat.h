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
Match *chat_seat_match(const ChatSeat *seat);

/* Takes over the guest's habits from their last game. */
void chat_seat_follow(ChatSeat *seat, const ChatSeat *last);
/* An occupant takes the empty seat, and the game begins. */
void chat_seat_fill(ChatSeat *seat, const char *occupant);
Recognition chat_seat_recognise(ChatSeat *seat, const GuestInput *input);
/* `id` tells a message from its copies, and may be NULL. */
void chat_seat_hear(ChatSeat *seat, const GuestInput *input, const char *id);
gboolean chat_seat_has_heard(const ChatSeat *seat, const char *id);
