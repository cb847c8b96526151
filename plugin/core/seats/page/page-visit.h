/* What a browser that shows a link may see and do. */
#pragma once

#include "plugin/core/pairing/match-list.h"
#include "plugin/core/room/watch-links.h"
#include "plugin/core/seats/page/page-seat.h"

/* It lasts until the main loop runs, or a choice is made. */
typedef struct {
    PageSeat *seat;     /* or NULL, and then: */
    WatchLink *watched; /* a duel that others deal, in one of the bot's rooms */
    PageAccess access;
    const char *key;
} PageVisit;

typedef enum {
    PAGE_PLAY,
    PAGE_MOVE,
    PAGE_DRAW,
    PAGE_RESIGN,
    PAGE_CLAIM,
    PAGE_REMATCH,
    PAGE_VERBS,
} PageVerb;

typedef struct {
    PageVerb verb;
    /* What the page showed. */
    GameId game;
    guint moves;
    guint move;
} PageChoice;

/* Finds the link's game, and wakes it. `key` is the browser's own token, or NULL. */
gboolean page_visit_begin(PageVisit *visit, MatchList *matches, const char *token, const char *key);
/* What PageHost.changed names it by. */
const char *page_visit_id(const PageVisit *visit);
/* The browser has asked. */
void page_visit_note(const PageVisit *visit);
/* FALSE while the game is being dealt again. The host is told when that is done. */
gboolean page_visit_is_ready(const PageVisit *visit);
gboolean page_visit_allows(const PageVisit *visit, PageVerb verb);
/* Does nothing if it is not allowed, or was made on a board that is out of date. */
void page_visit_choose(const PageVisit *visit, const PageChoice *choice);

/* In the language of the moment. */
Board *page_visit_board(const PageVisit *visit);
/* A sentence about an offer, or about who is missing; or NULL. */
char *page_visit_notice(const PageVisit *visit);
/* The visitor's role, or PLAYER_NONE for somebody who watches. */
Player page_visit_reader(const PageVisit *visit);
