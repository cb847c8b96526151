/* A game against the computer. Dealing and thinking happen in worker threads, and every click is
 * saved. It draws nothing. */
#pragma once

#include "base/save-slot.h"
#include "plugin/games/minefield/practice/practice-store.h"

#define PRACTICE_PAUSE_MS 550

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
    /* Once for each game that was counted, before `changed`. May be NULL. */
    void (*ended)(void *data);
} PracticeHooks;

/* The level and field of the games to come, which are settings. */
PracticeTerms practice_chosen_terms(void);
void practice_choose_level(OpponentLevel level);
void practice_choose_field(FieldShape shape);

/* There is no game until one of the next two calls. */
Practice *practice_new(const PracticeHooks *hooks);
/* Takes the slot and the game in it, or else starts one on these terms. */
void practice_resume(Practice *practice, SaveSlot *slot, PracticeTerms terms);
/* Plays on from this field for the side on turn, with new tosses. Nothing is saved or counted, and
 * the game has no record. */
void practice_play_on(Practice *practice, const Field *field, OpponentLevel level);
/* A game under way is counted as lost. The two sides take turns to start. */
void practice_start(Practice *practice, PracticeTerms terms);
void practice_free(Practice *practice);

const PracticeView *practice_view(const Practice *practice);
/* Where its games are saved, or NULL. */
const char *practice_get_path(const Practice *practice);
gboolean practice_can_click(const Practice *practice);
/* Whether the player has clicked, and the game is not over. */
gboolean practice_is_under_way(const Practice *practice);

void practice_click(Practice *practice, guint cell);
void practice_resign(Practice *practice);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Practice, practice_free)
