/* All that the table shows at one moment, whoever supplies it. */
#pragma once

#include "protocol/dealing/record.h"

/* A plain value. Its strings belong to whoever filled it in. */
typedef struct {
    Field field;
    const char *names[2];
    const char *captions[2]; /* a line under each name, or NULL */
    Player me;               /* PLAYER_NONE for an onlooker */
    gboolean can_click;
    int pending_cell; /* a click whose result is not known yet, or FIELD_NO_CELL */
    Outcome outcome;
    Layout unfound; /* all clear while the game runs */

    /* In review only. */
    gboolean has_odds;
    double odds[FIELD_MAX_CELLS];
    int next_cell; /* the click that follows, or FIELD_NO_CELL */
} Scene;

/* As an onlooker sees the field. `unfound` may be NULL. */
static inline Scene scene_of(const Field *field, const char *const names[2], const Layout *unfound)
{
    return (Scene){
        .field = *field,
        .names = {names[PLAYER_A], names[PLAYER_B]},
        .me = PLAYER_NONE,
        .pending_cell = FIELD_NO_CELL,
        .unfound = unfound ? *unfound : (Layout){{0}},
        .next_cell = FIELD_NO_CELL,
    };
}

static inline gboolean scene_is_over(const Scene *scene)
{
    return scene->outcome.ending != ENDING_NONE;
}

/* PLAYER_NONE while the game runs, and after a draw. */
static inline Player scene_winner(const Scene *scene)
{
    return scene_is_over(scene) ? scene->outcome.winner : PLAYER_NONE;
}
