/* One room's stand-ins: whom each plays for, and when it comes and goes. One that has something
 * unfinished comes back by itself whenever its member is in the room. */
#pragma once

#include "client/bot/bot-session.h"
#include "client/bot/ladder/scorer.h"

typedef struct StandInList StandInList;

/* The bot must have been online. All three must outlive it. */
StandInList *stand_in_list_new(BotSession *bot_session, const RoomOption *room, Scorer *scorer);
void stand_in_list_free(StandInList *list);
/* Has that occupant's stand-in join what is open. FALSE if the bot has no connection to spare. */
gboolean stand_in_list_seat(StandInList *list, const char *guest);
/* Whether any is still about to. */
gboolean stand_in_list_is_seating(const StandInList *list);
