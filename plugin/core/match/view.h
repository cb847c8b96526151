/* A match as its window or a bot sees it. */
#pragma once

#include "plugin/core/match/match-file.h"

typedef enum {
    MATCH_CALLING, /* our challenge is out */
    MATCH_INVITED, /* theirs awaits our answer */
    MATCH_JOINING, /* we accepted, and await the confirmation */
    MATCH_PLAYING,
    MATCH_OVER,   /* it was played, and has an outcome */
    MATCH_CLOSED, /* it never began; `status` says why */
} MatchPhase;

typedef enum {
    OFFER_NONE,
    OFFER_MINE,
    OFFER_THEIRS,
    OFFER_AGREED,
} OfferState;

typedef enum {
    REACH_ONLINE,
    REACH_OFFLINE,
    REACH_OUT_OF_ROOM,
} Reach;

/* All text is plain, cleaned of control characters, and never NULL unless stated. */
typedef struct {
    MatchPhase phase;
    Player me;
    const char *names[2];
    const char *account;
    const char *peer; /* a bare address or room/nick; the room while a challenge is open */
    const char *room; /* NULL outside rooms */
    gboolean open_challenge;
    gboolean watchable;
    guint onlookers;
    gboolean must_be_public; /* the room forbids private messages */
    const char *rematch_of;  /* the id of the duel that this one follows, or NULL */
    const char *id;
    GameTerms terms;
    Series series;      /* with this game, once it is over */
    gboolean asked_for; /* the player asked to see it, so its window may take the keyboard */

    /* A translated sentence: whose turn it is, how it ended, who is offline. */
    const char *status;
    /* What keeps the duel from going on, such as a full disk, or NULL. */
    const char *trouble;

    gboolean no_parlour;   /* calling, and no device rings: offer match_tell_about_parlour() */
    gboolean offers_chat;  /* calling, and match_play_by_chat() would reach the peer */
    gboolean by_chat;      /* the peer is a guest: one machine tosses the coin, and nobody claims */
    gboolean offers_link;  /* calling, and match_list_lenders() has somebody */
    gboolean by_link;      /* one side is a guest, in a seat that a bot lends */
    gboolean has_claims;   /* whoever takes too long can lose by it */
    gboolean ask_public;   /* only a public duel is possible: offer match_go_public() */
    gboolean is_ours;      /* the account itself plays, and does not only deal */
    gboolean is_quiet;     /* it has not begun, and is not to be shown before it does */
    gboolean superseded;   /* closed, and another invitation takes its place: show nothing */
    gboolean kept;         /* calling a contact who is offline: match_release() keeps it */
    Reach reach;           /* of our own side */
    gboolean peer_present; /* both sides are online */

    Position position;
    int pending_move; /* ours, while it awaits its answer; or NO_MOVE */
    gboolean can_move;
    gboolean can_offer; /* a draw or an adjournment */
    gboolean can_claim;
    OfferState draw;
    OfferState adjournment;
    Outcome outcome;
    guint late_clicks[2];    /* in a row; the third resigns */
    gboolean series_goes_on; /* over: match_rematch() is the series' next game */
    struct {
        guint won;
        guint drawn;
        guint lost;
    } head_to_head; /* in a rematch outside a series; with this game, once it is over */

    /* Times on clock_now(), or 0. */
    gint64 clock_ends_at; /* for the player on turn */
    gint64 claim_at;      /* from when we may claim the win */
    gint64 claimable_at;  /* from when the peer may */
    gint64 next_game_at;
} MatchView;

/* Sets one of the view's strings to a copy of `text`, which may be NULL. */
void view_set_text(const char **member, const char *text);
void view_clear(MatchView *view);
MatchPhase view_phase_of(const Duel *duel);
/* Fills in all that the duel and its file tell. `view` is all zero but for `reach`. */
void view_describe(MatchView *view, const Duel *duel, const MatchFile *file, const char *label);
