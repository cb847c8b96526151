/* Games against the computer, one after another, under any rules. Each is a match with no account,
 * between a window's seat and the computer's. This saves and counts them, and draws nothing. */
#pragma once

#include "base/save-slot.h"
#include "plugin/core/practice/practice-store.h"

#define PRACTICE_PAUSE_MS 550

typedef struct Practice Practice;

typedef struct {
    PracticeTerms terms;
    Player me;
    Position position;
    int pending_move; /* the player's while it is dealt, or NO_MOVE */
    Outcome outcome;
} PracticeView;

typedef struct {
    void (*changed)(void *data);
    /* A sentence for the player. The game goes on. */
    void (*problem)(const char *text, void *data);
    void *data;
    guint pause_ms; /* the usual one before the computer moves, so that the eye can follow */
    /* Once for each game that was counted, before `changed`. May be NULL. */
    void (*ended)(void *data);
} PracticeHooks;

/* The level and field of the games to come, which are settings. */
PracticeTerms practice_chosen_terms(const Rules *rules);
void practice_choose_level(const Rules *rules, OpponentLevel level);
void practice_choose_variant(const Rules *rules, guint variant);

/* A saved game, with no change to its file. FALSE if there is none. */
gboolean practice_peek(const char *path, const Rules *rules, PracticeView *view);

/* There is no game until one of the next two calls. */
Practice *practice_new(const PracticeHooks *hooks);
/* Takes the slot and the game in it, or else starts one on these terms. */
void practice_resume(Practice *practice, SaveSlot *slot, PracticeTerms terms);
/* Plays on from there for the side on turn, with new tosses. It is for a practice with no slot:
 * nothing is saved or counted, and the game has no record. */
void practice_play_on(Practice *practice, const Position *position, OpponentLevel level);
/* A game under way is counted as lost. The two sides take turns to start. */
void practice_start(Practice *practice, PracticeTerms terms);
void practice_free(Practice *practice);

const PracticeView *practice_view(const Practice *practice);
/* Whose turn it is, or how it ended. It lasts until the next change. */
const char *practice_status(const Practice *practice);
/* What the rules' `describe` takes. */
const Playthrough *practice_game(const Practice *practice);
/* The game so far. It names its players "Player" and "Computer". */
Record *practice_to_record(const Practice *practice);
/* Where its games are saved, or NULL. */
const char *practice_get_path(const Practice *practice);
gboolean practice_can_move(const Practice *practice);
/* Whether the player has moved, and the game is not over. */
gboolean practice_is_under_way(const Practice *practice);

void practice_move(Practice *practice, guint move);
void practice_resign(Practice *practice);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Practice, practice_free)
