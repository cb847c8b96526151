/* The board that the player sets pegs on. It makes its moves in the game that it was given, all but
 * evaluating, for which it activates the nearest "win.evaluate".
 *
 * Signals:
 *   "edited" (): the current column has changed.
 */
#pragma once

#include "plugin/games/mastermind/rules/game.h"
#include "plugin/games/mastermind/ui/pegs.h"
#include "plugin/shell/board/board-grid.h"

/* With twelve columns. A new board asks for more, enough for fifteen. */
#define MASTERMIND_BOARD_LEAST_WIDTH 320
#define MASTERMIND_BOARD_LEAST_HEIGHT 150

#define MASTERMIND_TYPE_BOARD (mastermind_board_get_type())
G_DECLARE_FINAL_TYPE(MastermindBoard, mastermind_board, MASTERMIND, BOARD, BoardGrid)

/* The popover in which a cell's peg is chosen. */
typedef struct {
    /* One serves every cell, because GTK 3 complains when a screen reader asks after a popover that
     * has been destroyed. */
    GtkWidget *(*make)(MastermindBoard *board);
    /* At the cursor's cell, which has this area and holds `colour` or MASTERMIND_NO_PEG. */
    void (*open)(GtkWidget *palette, const GdkRectangle *area, int colour, gboolean held);
} PegChooser;

/* `game` and `chooser` must outlive the board. */
MastermindBoard *mastermind_board_new(Mastermind *game, const PegChooser *chooser);

/* One that is not can only be read, and needs no chooser. A new one is. */
void mastermind_board_set_editable(MastermindBoard *board, gboolean editable);
/* Shows the game as it is now, pointing out the `contradicted` column unless that is -1. */
void mastermind_board_update(MastermindBoard *board, PegsStyle style, int contradicted);
PegsStyle mastermind_board_get_style(MastermindBoard *board);
/* Call when another column has become the current one or the game has ended, which the player
 * has `played`; or when it has been replaced. */
void mastermind_board_next_column(MastermindBoard *board, gboolean played);

/* Sets or empties the peg at the cursor. */
void mastermind_board_set_peg(MastermindBoard *board, int colour);
/* Sets the peg at the cursor and moves on, as typing its digit does. */
void mastermind_board_type_peg(MastermindBoard *board, int colour);
void mastermind_board_toggle_hold(MastermindBoard *board);
/* Digits, Backspace and Delete, which work wherever in the window the focus is. */
gboolean mastermind_board_type_key(MastermindBoard *board, const GdkEventKey *event);
/* Those, and Enter. */
gboolean mastermind_board_take_key(MastermindBoard *board, const GdkEventKey *event);

/* A peg on its way to the current column, in the board's coordinates. */
void mastermind_board_drag(MastermindBoard *board, int colour, double x, double y);
void mastermind_board_drop(MastermindBoard *board);
