/* The board on screen.
 *
 * Signals:
 *   "cell-clicked" (int cell)
 *   "cell-dragged" (int from, int to)
 *   "unmark" (): Escape or a right-click.
 */
#pragma once

#include "plugin/games/puzzle/rules/play.h"
#include "plugin/shell/board/board-grid.h"

#define PUZZLE_TYPE_VIEW (puzzle_view_get_type())
G_DECLARE_FINAL_TYPE(PuzzleView, puzzle_view, PUZZLE, VIEW, BoardGrid)

PuzzleView *puzzle_view_new(void);
/* Both are NULL for nothing. `play` is borrowed; call again whenever it takes another puzzle. */
void puzzle_view_show(PuzzleView *view, const PuzzlePlay *play, GdkPixbuf *picture);
/* A widget with the picture that was shown last. */
GtkWidget *puzzle_view_picture_new(PuzzleView *view);
void puzzle_view_set_numbered(PuzzleView *view, gboolean numbered);
