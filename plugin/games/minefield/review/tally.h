/* Both players' figures up to the click on show. */
#pragma once

#include <gtk/gtk.h>

#include "plugin/games/minefield/engine/analysis.h"
#include "plugin/games/minefield/engine/verdict.h"

GtkWidget *tally_new(const char *const names[2], Player first);
/* `verdicts` is NULL while they are being worked out. */
void tally_show(GtkWidget *tally, const AnalysisStep *step, const Verdicts *verdicts);
