/* Each click of a game, judged against the expert's. See docs/developers/opponent.md. */
#pragma once

#include "plugin/games/minefield/engine/stakes.h"
#include "plugin/games/minefield/rules/position.h"

#include <gio/gio.h>

typedef enum {
    GRADE_BEST,
    GRADE_GOOD,
    GRADE_INACCURACY,
    GRADE_MISTAKE,
    GRADE_BLUNDER,
} Grade;

#define GRADES 5

/* What there is to learn from a click. Those with `mines` tell what happened. */
typedef enum {
    REASON_NONE,
    REASON_LEFT_MINES,   /* `mines` sure ones went to the opponent with the turn */
    REASON_RISKED_MINES, /* they would have, had it missed */
    REASON_OPENED_AREA,  /* a zero, which made `mines` sure */
    REASON_GAVE_MINES,   /* any other number that did */
    REASON_LONG_ODDS,
    REASON_RISKED_AREA,
    REASON_RISKED_GIFT,
    REASON_EASY_REPLY,
    REASON_DEEPER,   /* it shows only some clicks later */
    REASON_BAD_LUCK, /* no click was much better, but this one made `mines` sure */
} Reason;

/* A plain value. Chances are those of the player who clicked. */
typedef struct {
    Player player;
    guint cell;
    guint better; /* the expert's click, or `cell` where that is as good */
    double best_chance;
    double chance; /* with `cell`, before its result was known */
    Grade grade;
    Reason reason;
    guint mines;
    Stakes stakes; /* of `cell`, if there is a reason */
    Stakes better_stakes;
} Verdict;

/* A chance in whole points, as it is shown and graded: 0 and 100 only when it is certain. */
int verdict_points(double chance);

typedef struct {
    guint clicks;
    Verdict *verdicts; /* one for each click */
    double *winning;   /* A's chance on each field, so one more */
} Verdicts;

/* `fields` is an array of Field, one click apart, as minefield_replay() gives. A click on a field
 * always gets the same verdict. Any thread may call it. NULL if it was cancelled. */
Verdicts *verdicts_new(const GArray *fields, GCancellable *cancellable);
void verdicts_free(Verdicts *verdicts);
/* How many of the first `clicks` are the player's, and have this grade. */
guint verdicts_count(const Verdicts *verdicts, guint clicks, Player player, Grade grade);

/* The same in a worker thread. `fields` must not change meanwhile. */
void verdicts_new_async(GArray *fields, GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer data);
Verdicts *verdicts_new_finish(GAsyncResult *result);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Verdicts, verdicts_free)
