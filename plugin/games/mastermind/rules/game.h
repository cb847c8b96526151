/* The rules of Mastermind. A game is a plain value: copy it freely. */
#pragma once

#include "base/solo/daily.h"
#include "plugin/games/mastermind/rules/code.h"

#define MASTERMIND_MAX_GUESSES 15
#define MASTERMIND_NO_PEG (-1)
#define MASTERMIND_SALTS 2048

typedef enum {
    MASTERMIND_BEGINNER,
    MASTERMIND_AMATEUR,
    MASTERMIND_PROFESSIONAL,
    MASTERMIND_EXPERT,
} MastermindLevel;
#define MASTERMIND_LEVELS (MASTERMIND_EXPERT + 1)
/* The levels in files and settings; ends with NULL. */
extern const char *const mastermind_level_ids[];

typedef enum {
    MASTERMIND_PLAYING,
    MASTERMIND_WON,
    MASTERMIND_LOST,
} MastermindState;

/* What two friends share to play the same game. */
typedef struct {
    Code secret;
    MastermindLevel level;
    int salt; /* below MASTERMIND_SALTS; disguises the secret when it is written down */
} MastermindSetup;

typedef struct {
    MastermindSetup setup;
    Code guesses[MASTERMIND_MAX_GUESSES];
    int guess_count;
    int draft[CODE_PEGS];     /* the current column: colours, or MASTERMIND_NO_PEG */
    gboolean held[CODE_PEGS]; /* these pegs of the draft stay for the next guess */
    gboolean helped;
    gboolean given_up;
    char day[DAILY_DATE_SIZE]; /* the date, if it is a game of the day */
} Mastermind;

MastermindSetup mastermind_random_setup(MastermindLevel level, GRand *random);
Mastermind mastermind_start(MastermindSetup setup);
/* Everyone must get the same, so this never changes. `seed` is that date's. */
Mastermind mastermind_start_daily(const char *date, guint32 seed);
/* Whether they are at the same point of the same game. */
gboolean mastermind_equal(const Mastermind *a, const Mastermind *b);

/* How many guesses a level allows. */
int mastermind_columns(MastermindLevel level);
MastermindState mastermind_state(const Mastermind *game);
/* Whether starting again would throw away something that the player did. */
gboolean mastermind_is_under_way(const Mastermind *game);
CodeScore mastermind_answer(const Mastermind *game, int column);

/* The moves. Each returns FALSE, and changes nothing, if the rules do not allow it now. */
gboolean mastermind_set_peg(Mastermind *game, int place, int colour);
gboolean mastermind_set_draft(Mastermind *game, Code code);
gboolean mastermind_toggle_hold(Mastermind *game, int place);
gboolean mastermind_evaluate(Mastermind *game);
gboolean mastermind_give_up(Mastermind *game);

/* How many pegs of the current column are set. */
int mastermind_pegs_set(const Mastermind *game);

/* What follows from the answers. These tell nothing else about the secret. */

/* The first column whose answer rules `code` out as the secret, or -1. */
int mastermind_contradiction(const Mastermind *game, Code code);
/* An ascending array of every Code that fits all the answers. */
GArray *mastermind_fitting_codes(const Mastermind *game);
