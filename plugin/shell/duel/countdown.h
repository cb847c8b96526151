/* Closes a window after a number of seconds, unless the player clicks or presses a key in it.
 * It counts only while the player is there to see it: the window has the focus, and has lately
 * had the pointer or a key. */
#pragma once

#include <gtk/gtk.h>

typedef struct Countdown Countdown;

/* `changed` is called with the window as each second passes, and when the count stops.
 * The countdown goes with the window. */
Countdown *countdown_new(GtkWindow *window, void (*changed)(GtkWindow *window));
void countdown_start(Countdown *countdown, guint seconds);
void countdown_stop(Countdown *countdown);
/* 0 while it is stopped, or waits for the player. */
guint countdown_seconds_left(const Countdown *countdown);
