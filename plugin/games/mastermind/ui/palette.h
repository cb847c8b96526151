/* The eight pegs to choose from: in a palette at a cell, and in the tray under the board. */
#pragma once

#include "plugin/games/mastermind/ui/board.h"

extern const PegChooser palette_chooser;

/* Its pegs can be clicked, or dragged onto the board. */
GtkWidget *palette_tray_new(MastermindBoard *board);
/* Call when the board's style has changed. */
void palette_tray_restyle(GtkWidget *tray);
