/* What a click stands to score and to give away, exactly, before its result is known. */
#pragma once

#include "plugin/games/minefield/rules/field.h"

typedef struct {
    double mine;       /* the chance of a mine */
    double empty_area; /* of a zero */
    double gift;       /* of any other number that makes a mine sure */
    double gift_mines; /* how many mines those numbers make sure, on average over all results */
    double reply;      /* the odds of the likeliest cell, on average over those numbers */
} Stakes;

/* For a closed cell of a field with no sure mine, within the state limit. */
Stakes stakes_of(const Field *field, guint cell);
