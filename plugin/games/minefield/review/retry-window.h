/* "Try Again": playing on against the computer from a field of a reviewed game, with a verdict on
 * each of the player's clicks. It is neither saved nor counted. */
#pragma once

#include "plugin/shell/table/table-window.h"

#include "plugin/games/minefield/rules/field.h"

#define RETRY_TYPE_WINDOW (retry_window_get_type())
G_DECLARE_FINAL_TYPE(RetryWindow, retry_window, RETRY, WINDOW, TableWindow)

/* The player takes the side that is on turn, under this name. */
GtkWindow *retry_window_new(const Field *start, const char *name);
