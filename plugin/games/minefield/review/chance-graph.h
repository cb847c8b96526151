/* The chance of winning, click by click, with a mark for each inaccuracy, mistake and blunder on
 * the side of whoever made it. Pressing or dragging on it goes to that click. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/games/minefield/engine/verdict.h"

/* `step` holds the number of clicks on show. The line rises as `upper` does better. */
GtkWidget *chance_graph_new(GtkAdjustment *step, Player upper);
/* It is blank until then. `verdicts` must outlive the graph. */
void chance_graph_show(GtkWidget *widget, const Verdicts *verdicts);

/* The mark of an inaccuracy, a mistake or a blunder, for a legend. */
GtkWidget *chance_graph_mark_new(Grade grade);
