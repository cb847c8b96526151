/* What was played lately: the player's own pictures, pasted ones, and the puzzle of the day. */
#pragma once

#include <glib.h>

#define PUZZLE_RECENT_MOST 8
#define PUZZLE_PASTED_DAYS 30

/* The paths of those that are still there, the latest first. */
GStrv puzzle_recent_pictures(void);
gboolean puzzle_recent_add(const char *picture, GError **error);

/* The last day whose puzzle was begun, or "". */
char *puzzle_recent_day(void);
gboolean puzzle_recent_set_day(const char *day, GError **error);

char *puzzle_recent_pasted_folder(void);
gboolean puzzle_recent_is_pasted(const char *picture);
/* Deletes each pasted picture that none of the puzzle's stored files names, and that was last
 * played PUZZLE_PASTED_DAYS or more before `now`, in seconds since 1970. */
void puzzle_recent_clear_pasted(gint64 now);
