/* Calling the player back to a window, without ever taking the keyboard. */
#pragma once

#include <gtk/gtk.h>

/* Does nothing while the window has the focus, or if the settings say so. Otherwise it marks the
 * window as urgent and sends a desktop notification, which replaces the window's last one and
 * raises the window when clicked. Both end when it is focused or destroyed. Plain text. */
void notify_player(GtkWindow *window, const char *title, const char *text);
void notify_withdraw(GtkWindow *window);

/* Shows a window that the player did not ask for, leaving the focus where it is. Call
 * notify_player() next: Wayland cannot do this, so there the window waits behind its notification
 * until that is clicked or dismissed. */
void notify_show_quietly(GtkWindow *window);
/* The player has just asked for something in another program, such as the chat client, so the
 * next gtk_window_present() may come in front of that. Needs the display. */
void notify_player_asked(void);
