/* The ladder and one's own figures, as pages of the bot's web site. */
#pragma once

#include "client/bot/ladder/ladder.h"
#include "client/bot/web/web-site.h"

void ladder_pages_add(WebSite *site, Ladder *ladder);
