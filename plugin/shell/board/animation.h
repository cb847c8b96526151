/* Short animations. A widget is redrawn every frame while one runs, and not otherwise. */
#pragma once

#include <gtk/gtk.h>

/* A plain value that needs no freeing. All zeroes is one that has finished. */
typedef struct {
    gint64 start; /* on the monotonic clock */
    gint64 length;
} Animation;

/* Whether the desktop wants animations. */
gboolean animation_enabled(GtkWidget *widget);

/* With animations off, or the widget not on screen, it has finished at once. */
Animation animation_start(GtkWidget *widget, guint delay_ms, guint length_ms);
/* From 0, as during the delay, to 1. */
double animation_progress(Animation animation);
/* Ends the widget's redrawing with the next frame. */
void animation_stop(GtkWidget *widget);

double animation_ease_out(double progress);
double animation_ease_in_out(double progress);
