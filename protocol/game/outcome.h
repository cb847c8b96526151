/* How a game ended, and who won. */
#pragma once

#include "protocol/game/playthrough.h"

typedef enum {
    ENDING_NONE,
    ENDING_FIELD, /* played to the end */
    ENDING_LIMIT, /* a deal was past the work limit; the score stands */
    ENDING_DRAW,  /* agreed */
    ENDING_RESIGN,
    ENDING_CLAIM,   /* the winner was kept waiting */
    ENDING_FAULT,   /* the loser broke the rules */
    ENDING_DISPUTE, /* the other side ended it on grounds that our records do not bear out */
    ENDING_LAPSE,   /* a local duel was abandoned: it is no win and no draw */
} Ending;
#define ENDINGS (ENDING_LAPSE + 1)

typedef struct {
    Ending ending;
    Player winner; /* PLAYER_NONE for a draw or a lapse */
    gboolean disputed;
} Outcome;

/* "field", "limit", "draw", "resign", "claim", "fault", "dispute": in files and on the wire.
 * "lapse" is only in files. */
extern const char *const ending_names[ENDINGS];
const char *ending_name(Ending ending);
/* ENDING_NONE for NULL or a name that the wire does not have. */
Ending ending_from_name(const char *name);

/* The one result that follows from a game and from each side's end notice, or ENDING_NONE. A
 * dispute has no winner here: each player then counts it for themselves. */
Outcome outcome_resolve(const Playthrough *game, const Ending declared[2]);
/* A result as a new sentence. `reader` is "you", unless it is PLAYER_NONE. */
char *outcome_describe(const Outcome *outcome, const Position *position, const char *const names[2],
                       Player reader);
