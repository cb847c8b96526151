/* A tournament's grid of who has scored what against whom. */
#pragma once

#include <gtk/gtk.h>

#include "protocol/evening/evening.h"

GtkWidget *crosstable_new(void);
/* Shows evening_tournament(). */
void crosstable_refresh(GtkWidget *crosstable, Evening *evening);
