/* Stepping through a played game: the actions "first", "previous", "next" and "last", and their
 * buttons in the header bar. */
#pragma once

#include "plugin/shell/window/game-window.h"

/* `step` is how many moves are on show, and must last as long as the window. */
void stepper_add(GameWindow *window, GtkAdjustment *step);
