/* A guest who plays on a page in their browser, which a link opens. It takes either place, alone or
 * beside the same guest's chat seat. The policy must have a PageHost for a link to be made.
 *
 * "Play" accepts the challenge that waits for that place, if one does. "Rematch" calls
 * match_rematch() from a seat that has the own place alone, and otherwise makes the match emit
 * "guest-wants-rematch". Whoever then makes the next match calls page_seat_follow(). */
#pragma once

#include "plugin/core/match/seat.h"

#define PAGE_SEAT "page"
/* A page that is being looked at asks again within this time. */
#define PAGE_OPEN_TIME (30 * DUEL_SECOND)
/* And within this time of a move or the end, since that answers its question. */
#define PAGE_FOLLOW_TIME (5 * DUEL_SECOND)

typedef struct PageSeat PageSeat;

typedef enum {
    LINK_PLAYS,
    LINK_WATCHES,
} LinkKind;

typedef enum {
    PAGE_PRIVATE,   /* only the guest gets the link, so every copy of it plays */
    PAGE_HANDED_ON, /* the first browser to press Play has the seat, and other copies watch */
} PageDelivery;

PageSeat *page_seat_take(Match *match, SeatPlace place, PageDelivery delivery);
/* Beside the seat that is there. Its link is private. */
PageSeat *page_seat_add(Match *match, SeatPlace place);
/* Alone or beside, as `last` was. Its links and open pages lead to this match from now on, and back
 * if this one never begins. */
PageSeat *page_seat_follow(Match *match, SeatPlace place, PageSeat *last);
/* For a match that was loaded, after any other seat of that place. It does nothing unless the file
 * has a page seat there. */
void page_seat_resume(Match *match, SeatPlace place);
/* NULL unless that place has one. */
PageSeat *page_seat_find(const Match *match, SeatPlace place);
const Seat *page_seat_base(const PageSeat *seat);

/* The whole address, which is the same each time. Never log or store it. */
char *page_seat_link(PageSeat *seat, LinkKind kind, GError **error);
/* Whether its player has the page open. */
gboolean page_seat_is_open(const PageSeat *seat);
/* Whether the guest plays there rather than in the chat: at first, and whenever they open it. */
gboolean page_seat_is_in_use(const PageSeat *seat);
/* The guest has typed. That counts once the page is not open, unless it has asked again. */
void page_seat_set_aside(PageSeat *seat);
/* Whether its player's page has asked again since the game ended. */
gboolean page_seat_has_shown_ending(const PageSeat *seat);
gboolean page_seat_wants_rematch(const PageSeat *seat);
/* For a rematch that cannot be had. */
void page_seat_refuse_rematch(PageSeat *seat);

/* For page-visit.c. */

typedef enum {
    PAGE_WATCHING,
    PAGE_OFFERED, /* the seat is still to be had */
    PAGE_PLAYING,
} PageAccess;

/* What PageHost.changed names it by; NULL before its first link. */
const char *page_seat_id(const PageSeat *seat);
/* For the holder of the link that plays. `key` is their browser's own token, or NULL. */
PageAccess page_seat_access(const PageSeat *seat, const char *key);
void page_seat_note_visit(PageSeat *seat, PageAccess access);
void page_seat_press_play(PageSeat *seat, const char *key);
void page_seat_ask_rematch(PageSeat *seat);
gboolean page_seat_rematch_was_refused(const PageSeat *seat);
