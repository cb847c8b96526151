/* What each move of a played game was worth, by the solver. */
#pragma once

#include "plugin/games/four/engine/solver.h"
#include "protocol/game/record.h"

/* Moves are counted from 1. */
typedef struct {
    guint moves;
    Value values[FOUR_CELLS + 1]; /* after so many moves, for the player then on turn */
    int better[FOUR_CELLS + 1];   /* for a mistake, a column that kept the value; else NO_MOVE */
    Player loser;                 /* PLAYER_NONE unless the one who lost also stood lost */
    guint losing_move;            /* the loser's last mistake, or 0 */
} Judgement;

/* `positions` are as from record_replay(). It works back from the end, and gives up on an opening
 * that takes more than some seconds: those values are VALUE_UNKNOWN. */
Judgement judge_game(const GArray *positions, const Outcome *outcome, GCancellable *cancellable);
/* Which move lost the game and which held it, or why none did, as a new string. `reader` is "you",
 * or PLAYER_NONE. */
char *judgement_describe(const Judgement *judgement, const GArray *positions,
                         const char *const names[2], Player reader);
/* What that move changed, as a new string; NULL if it is not known. */
char *judgement_describe_move(const Judgement *judgement, guint move, const char *const names[2],
                              Player reader);
/* As GameTable's `record_text`. */
char *four_record_text(const Record *record, gboolean review, GError **error);
