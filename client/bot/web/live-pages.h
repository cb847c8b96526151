/* The pages that are open: it answers their questions and takes their choices. A page asks for its
 * state and says which it has seen, and the answer waits until there is another. */
#pragma once

#include "client/bot/web/http-server.h"
#include "plugin/core/core.h"

/* Each is for a link's player, and again for all who watch them. */
#define LIVE_REQUESTS_PER_TEN_SECONDS 600
#define LIVE_MOST_PLAYERS_TABS 16
#define LIVE_MOST_WATCHERS 100
/* In all. */
#define LIVE_MOST_PAGES 2000
#define LIVE_MOST_WATCHERS_IN_ALL 500

typedef struct LivePages LivePages;

LivePages *live_pages_new(Core *core, const char *account);
void live_pages_free(LivePages *pages);
void live_pages_ask(LivePages *pages, HttpRequest *request, guint language);
void live_pages_choose(LivePages *pages, HttpRequest *request, guint language);
/* As PageHost.changed. */
void live_pages_note_change(const char *page_id, void *pages);
