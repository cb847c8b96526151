/* A game against the computer. Dealing and thinking happen in worker threads, and every click is
 * saved. It draws nothing. */
#pragma once

#include "plugin/games/minefield/practice/practice-store.h"

typedef struct Practice Practice;

typedef struct {
    PracticeGame game;
    Field field;
    int pending_cell; /* either side's click while it is dealt, or FIELD_NO_CELL */
    Layout last;      /* the last layout drawn */
    Outcome outcome;
} PracticeView;

typedef struct {
    void (*changed)(void *data);
    /* A sentence for the player. The game goes on. */
    void (*problem)(const char *text, void *data);
    void *data;
    guint pause_ms; /* before each of the computer's clicks, so that the eye can follow */
} PracticeHooks;

/* There is no game until one of the next two calls. */
Practice *practice_new(const PracticeHooks *hooks);
/* Takes up the saved game, or else starts one at this level. */
void practice_resume(Practice *practice, OpponentLevel level);
/* A game under way is counted as lost. The two sides take turns to start. */
void practice_start(Practice *practice, OpponentLevel level);
void practice_free(Practice *practice);

const PracticeView *practice_view(const Practice *practice);
gboolean practice_can_click(const Practice *practice);
/* Whether the player has clicked, and the game is not over. */
gboolean practice_is_under_way(const Practice *practice);

void practice_click(Practice *practice, guint cell);
void practice_resign(Practice *practice);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Practice, practice_free)
