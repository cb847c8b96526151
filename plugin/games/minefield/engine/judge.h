/* The expert's click on a field, and each click's chance of winning if two experts play on.
 * A draw counts as half a win. See docs/developers/opponent.md. */
#pragma once

#include "plugin/games/minefield/rules/field.h"

typedef struct Judge Judge;

/* For an unfinished field within the state limit; `odds` are its own. It supposes that the sure
 * mines are taken first, so it also serves the fields on which some of them have been. */
Judge *judge_new(const Field *field, const double *odds);
void judge_free(Judge *judge);

/* The expert's click. */
guint judge_best(const Judge *judge, const Field *field, const double *odds);
/* The chance of the player on turn with that click. */
double judge_chance(const Judge *judge);
/* Their chance with this one, before its result is known. */
double judge_click(const Judge *judge, const Field *field, const double *odds, guint cell);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Judge, judge_free)
