/* The eight pegs to choose from: in a palette at a cell, and in the tray under the board. */
#pragma once

#include "plugin/games/mastermind/ui/board.h"

/* One palette serves every cell, because GTK 3 complains when a screen reader asks after a popover
 * that has been destroyed. */
GtkWidget *palette_new(MastermindBoard *board);
/* Pops up at the cursor's cell, which has this area and holds `colour` or MASTERMIND_NO_PEG. */
void palette_open(GtkWidget *palette, const GdkRectangle *area, int colour, gboolean held);

/* Its pegs can be clicked, or dragged onto the board. */
GtkWidget *palette_tray_new(MastermindBoard *board);
/* Call when the board's style has changed. */
void palette_tray_restyle(GtkWidget *tray);
