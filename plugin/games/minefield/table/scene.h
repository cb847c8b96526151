/* All that the table shows at one moment, whoever supplies it. */
#pragma once

#include "plugin/games/minefield/rules/position.h"
#include "plugin/games/minefield/table/trail.h"
#include "protocol/game/record.h"

/* A plain value. Its strings belong to whoever filled it in. */
typedef struct {
    Field field;
    const char *names[2];
    const char *captions[2]; /* a line under each name, or NULL */
    Player me;               /* PLAYER_NONE for an onlooker */
    gboolean can_click;
    int pending_cell; /* a click whose result is not known yet, or FIELD_NO_CELL */
    Outcome outcome;
    Layout unfound;    /* all clear while the game runs */
    const char *tally; /* the series or the head-to-head in a few words, or NULL */
    guint clock;       /* seconds for each click, or 0 */
    gint64 deadline;   /* when the mover's run out, on the monotonic clock; 0 while stopped */

    /* The table works these out. */
    Trail trail;
    guint seconds_left;

    /* In review only. */
    gboolean has_odds;
    double odds[FIELD_MAX_CELLS];
    double base_rate; /* a cell with these odds is drawn plain */
    int next_cell;    /* the click that follows, or FIELD_NO_CELL */
    int better_cell;  /* the expert's in place of the last click, or FIELD_NO_CELL */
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
        .better_cell = FIELD_NO_CELL,
    };
}

/* The mines that nobody found show once the game is over. */
static inline Scene scene_of_position(const Position *position, const char *const names[2],
                                      const Outcome *outcome)
{
    const MinefieldState *state = minefield_state(position);
    return scene_of(&state->field, names,
                    outcome->ending == ENDING_NONE ? NULL : &state->last_layout);
}

static inline gboolean scene_is_over(const Scene *scene)
{
    return scene->outcome.ending != ENDING_NONE;
}

static inline gboolean scene_is_my_turn(const Scene *scene)
{
    return !scene_is_over(scene) && scene->field.turn == scene->me;
}

/* The last third of the clock, or its last ten seconds. */
static inline gboolean scene_time_is_short(const Scene *scene)
{
    return scene->deadline && scene->seconds_left <= MIN(10, scene->clock / 3);
}

/* PLAYER_NONE while the game runs, and after a draw. */
static inline Player scene_winner(const Scene *scene)
{
    return scene_is_over(scene) ? scene->outcome.winner : PLAYER_NONE;
}
