/* The eight pegs to choose from: in a palette at a cell, and in the tray under the board. */
#pragma once

#include "plugin/games/mastermind/board.h"

/* Pops up at the cursor's cell, which has this area and holds `colour` or MASTERMIND_NO_PEG. */
GtkWidget *palette_open(MastermindBoard *board, const GdkRectangle *area, int colour,
                        gboolean held);
/* Its pegs can be clicked, or dragged onto the board. */
GtkWidget *palette_tray_new(MastermindBoard *board);
/* Call when the board's style has changed. */
void palette_tray_restyle(GtkWidget *tray);
