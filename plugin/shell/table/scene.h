/* All that the table shows at one moment, whoever supplies it. */
#pragma once

#include "protocol/game/record.h"

/* A plain value. Its strings belong to whoever filled it in. */
typedef struct {
    Position position;
    const char *names[2];
    const char *captions[2]; /* a line under each name, or NULL */
    const char *account;     /* ours, where people play and so have faces; or NULL */
    const char *peers[2];    /* whose avatars those are, or NULL for initials */
    Player me;               /* PLAYER_NONE for an onlooker */
    gboolean can_move;
    int pending_move; /* one whose result is not known yet, or NO_MOVE */
    Outcome outcome;

    const char *tally;         /* the series or the head-to-head in a few words, or NULL */
    const char *series_result; /* once this game has decided a series, or NULL */
    guint clock;               /* seconds for each click, or 0 */
    gint64 deadline; /* when the mover's run out, on the monotonic clock; 0 while stopped */

    /* The table works these out. */
    const Move *history; /* the moves that led here, or the last few of them */
    guint history_length;
    guint run; /* as the game's `count_run` */
    guint seconds_left;

} Scene;

/* As an onlooker sees it. */
static inline Scene scene_of(const Position *position, const char *const names[2],
                             const Outcome *outcome)
{
    return (Scene){
        .position = *position,
        .names = {names[PLAYER_A], names[PLAYER_B]},
        .me = PLAYER_NONE,
        .pending_move = NO_MOVE,
        .outcome = *outcome,
    };
}

/* NULL in a game without points. */
static inline const guint8 *scene_points(const Scene *scene)
{
    return scene->position.rules->has_points ? scene->position.standing.score : NULL;
}

static inline gboolean scene_is_over(const Scene *scene)
{
    return scene->outcome.ending != ENDING_NONE;
}

static inline gboolean scene_is_my_turn(const Scene *scene)
{
    return !scene_is_over(scene) && scene->position.standing.turn == scene->me;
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
