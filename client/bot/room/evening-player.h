/* The bot as a player in one of its rooms: open challenges, tournaments and their tables. */
#pragma once

#include "client/bot/bot-games.h"
#include "client/bot/bot-session.h"
#include "client/bot/ladder/scorer.h"

typedef struct EveningPlayer EveningPlayer;

EveningPlayer *evening_player_new(BotSession *bot_session, BotGames *games, Scorer *scorer,
                                  const RoomOption *room);
void evening_player_free(EveningPlayer *player);
/* After anything that bears on what to do next. */
void evening_player_review(EveningPlayer *player);
/* Whether it is in a tournament, and so must not leave yet. */
gboolean evening_player_is_engaged(const EveningPlayer *player);
