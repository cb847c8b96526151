/* --challenge: calls the rival whenever they are there and no game is under way. */
#pragma once

#include "client/bot/bot-games.h"
#include "client/bot/bot-session.h"

typedef struct Challenger Challenger;

/* `failed` is called when a challenge cannot be made, is declined or is not answered. */
Challenger *challenger_new(BotSession *bot_session, BotGames *games, void (*failed)(void *data),
                           void *data);
void challenger_free(Challenger *challenger);
/* After anything that bears on whether to call. `changed` is a match, or NULL. */
void challenger_review(Challenger *challenger, Match *changed);
