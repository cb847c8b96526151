/* Whoever sits on one side of a match: a window, the wire, a chat, a page or the computer. A seat
 * is told that the game changed, and hands moves and offers to the duel. Each kind is a folder in
 * seats/, and begins its own struct with a Seat. */
#pragma once

#include "plugin/core/match/match.h"

typedef enum {
    SEAT_OWN, /* of the duel's `me` */
    SEAT_PEER,
} SeatPlace;

typedef enum {
    ATTENTION_NEAR,
    ATTENTION_PRESENT, /* at the board */
    ATTENTION_AWAY,    /* has put the game away, so the clock does not move for them */
} Attention;

/* A seat changes only what differs from nothing and never. */
typedef struct {
    Reach reach;
    Attention attention;
    Activity activity;
    gboolean keeps_awake; /* the match stays in memory */
    gboolean is_pending;  /* as in an IndexEntry */
    gboolean owes_ending; /* its player has not been told how the game ended */
    gint64 deadline;      /* when it wants to act again, while awake */
    gint64 due_at;        /* the same, even if the match has to be woken */
} SeatStatus;

typedef struct Seat Seat;

/* Every hook but `report` and `free` may be NULL. In each round they come in this order. */
typedef struct {
    const char *name; /* as it is stored */
    /* Sends what cannot wait for a deal. It comes again at the end of the round. */
    void (*send)(Seat *seat);
    /* The position is as far as it can be. After a move, call match_deal(). */
    void (*act)(Seat *seat);
    /* These two have no effects. The second gives a new status sentence, or NULL for the usual. */
    void (*describe)(Seat *seat, MatchView *view);
    char *(*explain)(Seat *seat, const MatchView *view);
    /* match_view() is up to date. */
    void (*show)(Seat *seat);
    void (*report)(const Seat *seat, SeatStatus *status);

    void (*notice)(Seat *seat, const PeerEvent *event);
    /* No hook but `free` comes after this, and nothing may be sent. */
    void (*stop)(Seat *seat);
    void (*free)(Seat *seat);
} SeatKind;

/* match_seat() fills this in. */
struct Seat {
    const SeatKind *kind;
    SeatPlace place;
    Match *match;
    Duel *duel;
    MatchFile *file;
    Account *account; /* or NULL */
    const Policy *policy;
    const char *group; /* its own, in the file */
};

/* The match takes `seat` over, and frees the one that was there. */
void match_seat(Match *match, SeatPlace place, const SeatKind *kind, Seat *seat);
/* A second way in for the player at that place. Both seats get every hook but `explain`. */
void match_seat_beside(Match *match, SeatPlace place, const SeatKind *kind, Seat *seat);
Seat *match_get_seat(const Match *match, SeatPlace place);
/* Whether the account's owner plays in it, and does not just deal. */
gboolean match_has_owner(const Match *match);
/* NULL unless that place has a seat of this kind. */
void *match_find_seat(const Match *match, SeatPlace place, const SeatKind *kind);

static inline Player seat_player(const Seat *seat)
{
    Player me = duel_state(seat->duel)->me;
    return seat->place == SEAT_OWN ? me : player_other(me);
}

/* Before a choice: whether the match is attached and in that phase. */
gboolean match_is_ready_in(Match *match, MatchPhase phase);
/* Whether moves can leave our side. */
Reach match_reach(const Match *match);
/* After a choice: it is stored before it shows, even if it cannot be sent yet. */
void match_carry_out(Match *match);
/* Applies the moves that can be, without waiting. */
void match_deal(Match *match);
/* Keeps the match awake for a moment, to hear the answers to what it sent. */
void match_linger(Match *match);
/* With a fresh secret and key. The name is borrowed. */
Entrant match_new_entrant(const Match *match);
/* Our challenge is withdrawn, and the match goes on with `next`, which it takes over. */
void match_replace_duel(Match *match, CloseReason close_reason, Duel *next);
