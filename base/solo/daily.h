/* The game of the day, which everyone gets alike from the date alone. */
#pragma once

#include <glib.h>

#define DAILY_DATE_SIZE sizeof "2027-01-31"

/* The date on the player's own calendar, in that form. */
char *daily_today(void);
/* The first 32 bits of the SHA-256 of "parlour GAME DATE". */
guint32 daily_seed(const char *game, const char *date);
