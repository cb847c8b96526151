/* An album being played. It reads no clock and loads no picture: both are handed in.
 *
 * A click changes `board` at once, so none is lost. `shown` follows it move by move. */
#pragma once

#include "plugin/games/puzzle/rules/album.h"
#include "plugin/games/puzzle/rules/cycle.h"
#include "plugin/games/puzzle/rules/likeness.h"

typedef struct {
    gint64 moves;
    gint64 ms;
} PuzzleScore;

/* Must not call back into the play, except to read it. */
typedef void (*PuzzleEntered)(PuzzleState state, gpointer data);

/* Others may read every field, and set the last three. */
typedef struct {
    PuzzleAlbum *written; /* as in its file */
    PuzzleAlbum *album;   /* with the properties that solving has set */
    int step;             /* how many puzzles were solved before this one */
    int index;            /* the puzzle that shows; all others are in `end` */
    PuzzleCycle cycle;
    PuzzleLikeness *likeness; /* NULL until puzzle_play_set_up(); time stands still till then */
    GRand *random;

    gboolean dealt;
    PuzzleBoard start, board, shown;
    GArray *moves;   /* of PuzzleMove, from `start` to `board` */
    GArray *pending; /* of PuzzleMove, from `shown` to `board` */
    int move_spent;
    int hurry; /* moves are shown this many times as fast, to catch up */
    int marked;

    gboolean clicked;
    gboolean complete; /* `board` is solved */
    gboolean solved;   /* and `check` has seen it */
    gint64 ms;
    PuzzleScore earlier; /* of the puzzles before this one */
    gint64 now;

    gboolean attended; /* the clock runs only while the player is there */
    PuzzleEntered entered;
    gpointer data;
} PuzzlePlay;

/* Starts after `step` solved puzzles, or at the first if the album is not that long. */
PuzzlePlay *puzzle_play_new(const PuzzleAlbum *album, int step, guint32 seed);
void puzzle_play_free(PuzzlePlay *play);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PuzzlePlay, puzzle_play_free)

/* Before puzzle_play_set_up(), goes on from a saved position. FALSE if that is not a legal one. */
gboolean puzzle_play_restore(PuzzlePlay *play, const PuzzleBoard *start, const GArray *moves);
/* Takes over the looks of the current puzzle's picture, shuffles and starts its time. */
gboolean puzzle_play_set_up(PuzzlePlay *play, PuzzleLikeness *likeness, gint64 now, GError **error);
/* Takes new settings in mid-game. FALSE, with nothing changed, if they need a new shuffle. */
gboolean puzzle_play_adopt(PuzzlePlay *play, const PuzzleAlbum *album);

/* Call before each input too, so that it happens at the right time. */
void puzzle_play_advance(PuzzlePlay *play, gint64 now);
/* The time until something looks different: 0 in mid-movement, or PUZZLE_FOREVER. */
int puzzle_play_rest(const PuzzlePlay *play);

/* Returns whether it made a move. While the picture is first shown, a click starts the mix. */
gboolean puzzle_play_click(PuzzlePlay *play, int cell);
void puzzle_play_unmark(PuzzlePlay *play);
gboolean puzzle_play_can_undo(const PuzzlePlay *play);
void puzzle_play_undo(PuzzlePlay *play);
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
