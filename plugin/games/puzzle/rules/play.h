/* An album being played. It reads no clock and loads no picture: both are handed in.
 *
 * A click changes `board` at once, so none is lost. `shown` follows it move by move. */
#pragma once

#include "plugin/games/puzzle/rules/album.h"
#include "plugin/games/puzzle/rules/cycle.h"
#include "plugin/games/puzzle/rules/likeness.h"

/* The origin of a game of the day is this and the date. */
#define PUZZLE_DAY_PREFIX "day:"

typedef struct {
    gint64 moves;
    gint64 ms;
} PuzzleScore;

/* How far one puzzle has got. */
typedef struct {
    int step;
    PuzzleBoard start;
    GArray *moves; /* of PuzzleMove */
    gint64 ms;
    gboolean helped, repeated;
} PuzzlePosition;

/* Must not call back into the play, except to read it. */
typedef void (*PuzzleEntered)(PuzzleState state, gpointer data);

/* Others may read every field, and set the last six. */
typedef struct {
    PuzzleAlbum *written; /* as in its file */
    PuzzleAlbum *album;   /* with the properties that solving has set */
    int step;             /* this puzzle's place in the order of play, from 0 */
    int count;            /* of the puzzles in that order, or 0 if it has no end */
    gboolean has_closing; /* a picture is shown after them */
    GString *done;        /* '1' at each step that has been solved, and else '0' or nothing */
    GArray *skipped;      /* of PuzzlePosition: the others that were begun and left */
    int index;            /* the puzzle that shows; all others are in `end` */
    PuzzleCycle cycle;
    PuzzleLikeness *likeness; /* NULL until puzzle_play_set_up(); time stands still till then */
    GRand *random;

    gboolean dealt;
    PuzzleBoard start, board, shown;
    GArray *moves;   /* of PuzzleMove, from `start` to `board` */
    GArray *undone;  /* of PuzzleMove, the next to redo last */
    GArray *pending; /* of PuzzleMove, from `shown` to `board` */
    int move_spent;
    int hurry; /* moves are shown this many times as fast, to catch up */
    int marked;

    gboolean clicked;
    gboolean complete; /* `board` is solved */
    gboolean solved;   /* and `check` has seen it */
    gint64 ms;
    PuzzleScore earlier; /* of the puzzles solved before this one */
    gboolean earlier_helped;
    gint64 now;

    gboolean repeated; /* the player has had this shuffle before */
    gboolean helped;   /* by a hint or by cell numbers */
    char *origin;      /* the album's file or folder, or its day; "" for none, NULL if unknown */
    gboolean attended; /* the clock runs only while the player is there */
    PuzzleEntered entered;
    gpointer data;
} PuzzlePlay;

/* Starts after `step` solved puzzles, or at the first if the album is not that long. */
PuzzlePlay *puzzle_play_new(const PuzzleAlbum *album, int step, guint32 seed);
void puzzle_play_free(PuzzlePlay *play);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PuzzlePlay, puzzle_play_free)

/* Borrows the moves. */
PuzzlePosition puzzle_play_position(const PuzzlePlay *play);
/* Before puzzle_play_set_up(), goes on from a saved position. FALSE if that is not a legal one. */
gboolean puzzle_play_restore(PuzzlePlay *play, const PuzzlePosition *position);
/* Keeps a copy for when its step comes. */
void puzzle_play_shelve(PuzzlePlay *play, const PuzzlePosition *position);
/* Restores the current step's, if there is one. */
void puzzle_play_unshelve(PuzzlePlay *play);
/* Takes over the looks of the current puzzle's picture, shuffles and starts its time. */
gboolean puzzle_play_set_up(PuzzlePlay *play, PuzzleLikeness *likeness, gint64 now, GError **error);
/* Takes new settings in mid-game. FALSE, with nothing changed, if they need a new shuffle. */
gboolean puzzle_play_adopt(PuzzlePlay *play, const PuzzleAlbum *album);
/* The same game in an album that has changed, with each puzzle found again by its name or picture.
 * `whole` tells whether the current one goes on as it stood. */
PuzzlePlay *puzzle_play_carry(const PuzzlePlay *play, const PuzzleAlbum *album, gboolean *whole);

/* Whether it is a game of this very album. A day's game is one of that day's origin alone. */
gboolean puzzle_play_is_of(const PuzzlePlay *play, const PuzzleAlbum *album, const char *origin);
/* The date if it is a game of the day, or else NULL. */
const char *puzzle_play_day(const PuzzlePlay *play);

gboolean puzzle_play_has_step(const PuzzlePlay *play, int step);
gboolean puzzle_play_is_done(const PuzzlePlay *play, int step);
void puzzle_play_set_done(PuzzlePlay *play, int step);
int puzzle_play_count_done(const PuzzlePlay *play);
/* What follows once this one is solved: the next unsolved, or else a skipped one; or -1. */
int puzzle_play_next_step(const PuzzlePlay *play);
/* Skips forwards or back, keeping this puzzle as it stands. The other waits for its picture. */
void puzzle_play_go(PuzzlePlay *play, int step);
/* Starts the current puzzle, which has been dealt, again. */
void puzzle_play_restart(PuzzlePlay *play, gboolean same_shuffle);

/* Call before each input too, so that it happens at the right time. */
void puzzle_play_advance(PuzzlePlay *play, gint64 now);
/* The time until something looks different: 0 in mid-movement, or PUZZLE_FOREVER. */
int puzzle_play_rest(const PuzzlePlay *play);

/* Returns whether it made a move. While the picture is first shown, a click starts the mix. */
gboolean puzzle_play_click(PuzzlePlay *play, int cell);
/* Swaps the two, if the rules allow that. */
gboolean puzzle_play_drag(PuzzlePlay *play, int from, int to);
void puzzle_play_unmark(PuzzlePlay *play);
gboolean puzzle_play_can_undo(const PuzzlePlay *play);
void puzzle_play_undo(PuzzlePlay *play);
gboolean puzzle_play_can_redo(const PuzzlePlay *play);
void puzzle_play_redo(PuzzlePlay *play);
void puzzle_play_hint(PuzzlePlay *play);

gboolean puzzle_play_takes_moves(const PuzzlePlay *play);
gboolean puzzle_play_clock_runs(const PuzzlePlay *play);
/* Whether there is progress that starting afresh would lose. */
gboolean puzzle_play_is_under_way(const PuzzlePlay *play);
/* Whether the last puzzle has ended. */
gboolean puzzle_play_is_over(const PuzzlePlay *play);
PuzzleScore puzzle_play_score(const PuzzlePlay *play);
PuzzleScore puzzle_play_total(const PuzzlePlay *play);
/* The move being shown, and how far it has got, from 0 to 1; or NULL. */
const PuzzleMove *puzzle_play_moving(const PuzzlePlay *play, double *progress);
/* Brings `count` up to date, after the album has changed. */
void puzzle_play_count_steps(PuzzlePlay *play);
