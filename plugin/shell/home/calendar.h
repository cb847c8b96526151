/* The streak of the games of the day, over a calendar of the last weeks. */
#pragma once

#include <gtk/gtk.h>

GtkWidget *calendar_new(void);
/* `by_day` is from solo_results_by_day(), and a day has `games` games. */
void calendar_show(GtkWidget *calendar, GHashTable *by_day, guint32 today, guint games);
