/* What the latest turns left on the field, for a player who looked away. */
#pragma once

#include "plugin/games/minefield/rules/field.h"

typedef enum {
    TRAIL_NONE,
    TRAIL_CLICKED, /* in the marked turn */
    TRAIL_SPREAD,  /* opened by the cascade of such a click */
    TRAIL_OTHER,   /* the other player's last click */
} TrailMark;

typedef struct {
    guint8 marks[FIELD_MAX_CELLS];
    Player marked; /* the opponent of `me`, or for an onlooker whoever clicked last */
    guint run;     /* the mines that the latest clicks found in a row */
} Trail;

/* `clicks` are those that led to the field, or the last few of them. */
Trail trail_trace(const Field *field, const guint8 *clicks, guint count, Player me);
