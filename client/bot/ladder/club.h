/* The ladder with all that feeds it and shows it. */
#pragma once

#include "client/bot/bot-session.h"
#include "client/bot/ladder/scorer.h"
#include "client/bot/web/web-site.h"

typedef struct Club Club;

/* `site` may be NULL. It gives NULL, with the cause reported, if the ladder's file must be left
 * alone. */
Club *club_open(BotSession *bot_session, WebSite *site);
void club_close(Club *club);
Scorer *club_scorer(const Club *club);
