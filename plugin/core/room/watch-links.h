/* A link for each duel that can be watched in one room, for a bot that has pages. The bot is an
 * onlooker of a duel only while somebody has its page open. */
#pragma once

#include "plugin/core/pairing/match-list.h"
#include "plugin/core/room/room-duels.h"

/* At once, in one room. */
#define WATCH_LINKS_MOST_FOLLOWED 16

typedef struct WatchLinks WatchLinks;
typedef struct WatchLink WatchLink;

/* The policy must have a PageHost. `changed` is called when a duel has begun or ended. */
WatchLinks *watch_links_new(MatchList *matches, const char *room, void (*changed)(void *data),
                            void *data);
void watch_links_free(WatchLinks *links);
/* A sentence and a link for each game under way, the bot's own tables included; or NULL. */
char *watch_links_describe(const WatchLinks *links);

/* For page-visit.c: of any of the account's rooms, or NULL. It lasts until the main loop runs. */
WatchLink *watch_link_visit(Account *account, const char *page_id);
const char *watch_link_page_id(const WatchLink *link);
Watch *watch_link_watch(const WatchLink *link);
