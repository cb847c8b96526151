/* Both players' scores, click by click: a solid line for the first and a dashed one for the
 * second. Pressing or dragging on it goes to that click. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/games/minefield/engine/analysis.h"

/* `analysis` must outlive the graph. `step` holds the number of clicks on show. */
GtkWidget *score_graph_new(const Analysis *analysis, GtkAdjustment *step);
