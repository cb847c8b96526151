/* Shared by guest-router.c, router-hints.c and router-starts.c. */
#pragma once

#include "plugin/core/seats/chat/chat-seat.h"
#include "plugin/core/seats/chat/guest-router.h"

#define HOUR (60 * DUEL_MINUTE)

typedef struct {
    guint games;
    guint hints;
    guint answers;
    guint guesses;
} Tally;

struct GuestRouter {
    Account *account;
    const Policy *policy;
    MatchList *matches;
    GHashTable *tallies; /* sender -> Tally, since `tallies_since` */
    gint64 tallies_since;
};

typedef struct {
    const ChatLine *line;
    const char *speaker; /* a contact or an occupant */
    gboolean in_public;
    GuestInput input;
    gboolean names_us;   /* in a room */
    const char *invitee; /* whom they name after `play`, or NULL */
    const char *level;   /* the name of the one that they ask of the computer, or NULL */
} Visit;

/* NULL if there are too many senders to keep count of. */
Tally *router_tally(GuestRouter *router, const char *sender);
/* Talk gets few, because the sender may be a program that answers every message. */
void router_hint(GuestRouter *router, const Visit *visit, const char *text);
void router_explain(GuestRouter *router, const Visit *visit);

/* `last` is the speaker's seat in the game of these two that it follows, or NULL. */
void router_invite(GuestRouter *router, const Visit *visit, const char *invitee,
                   const ChatSeat *last);
void router_start_match(GuestRouter *router, const Visit *visit, const ChatSeat *last);
