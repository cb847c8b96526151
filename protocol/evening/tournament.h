/* A round robin, as it follows from a ledger. Once it has started, it needs no organiser. */
#pragma once

#include "protocol/evening/results.h"

#define TOURNAMENT_PAIRINGS (TOURNAMENT_MOST * (TOURNAMENT_MOST - 1) / 2)
#define TOURNAMENT_NOBODY (-1)

typedef enum {
    TOURNAMENT_GATHERING,
    TOURNAMENT_RUNNING,
    TOURNAMENT_FINISHED,
    TOURNAMENT_CALLED_OFF, /* before the start, or with no game played */
} TournamentStage;

typedef enum {
    PAIRING_OPEN,
    PAIRING_PLAYED,
    PAIRING_WALKOVER,
    PAIRING_VOID, /* both are out */
} PairingState;

/* What put a player ahead of the next one with the same points. */
typedef enum {
    TIE_BREAK_NONE,
    TIE_BREAK_DIRECT,   /* points against the others who are level */
    TIE_BREAK_STRENGTH, /* Sonneborn-Berger */
    TIE_BREAK_MARGIN,
    TIE_BREAK_ENTRY,
} TieBreak;

typedef struct {
    PublicKey key;
    EntryState entry;
    gint64 entry_date;
    guint noticed_by; /* a bit for each player who has signed that this one is absent */
} Contender;

typedef struct {
    guint players[2]; /* A starts the first game */
    guint round;
    PairingState state;
    guint games;
    guint game_halves[2];
    guint halves[2]; /* for the table: a series counts as one game */
} Pairing;

/* A plain value. */
typedef struct {
    TournamentStage stage;
    FactRef call;
    FactRef start; /* zeros while it gathers */
    PublicKey organiser;
    gint64 date;
    GameTerms terms;
    guint places;
    gboolean bars_bots; /* known only while it gathers */

    guint count;
    Contender players[TOURNAMENT_MOST]; /* in the order of their entries */
    guint pairing_count;
    Pairing pairings[TOURNAMENT_PAIRINGS]; /* by round */
    Standing table[TOURNAMENT_MOST];       /* by rank */
    TieBreak tie_break;                    /* between the first two */
} Tournament;

/* Who could play now, and whom each has agreed to play, or TOURNAMENT_NOBODY. */
typedef struct {
    gboolean is_free[TOURNAMENT_MOST];
    int ready_for[TOURNAMENT_MOST];
} Readiness;

/* `origin` is a start, or a call that has none. */
void tournament_derive(Tournament *tournament, const Fact *origin, const Ledger *ledger,
                       const GArray *results);
/* The player's index, or TOURNAMENT_NOBODY. */
int tournament_find(const Tournament *tournament, const PublicKey *key);
gboolean tournament_is_out(const Tournament *tournament, guint player);
const Pairing *tournament_pairing(const Tournament *tournament, guint one, guint other);
/* The pairing that `player` is to play now, or NULL. Everyone who knows the same gets pairings that
 * fit together. */
const Pairing *tournament_offer(const Tournament *tournament, const Readiness *readiness,
                                guint player);

guint pairing_opponent(const Pairing *pairing, guint player);
/* Who starts its next game. */
guint pairing_starter(const Pairing *pairing);
