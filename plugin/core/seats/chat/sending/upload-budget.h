/* How many pictures an account may put on its server. A server keeps everybody's files in one store
 * for days, and refuses other people's photos once that is full: Prosody's holds 10,000 a week. */
#pragma once

#include <glib.h>

#define UPLOADS_PER_DAY 200

/* Counts one more on disk, unless today's are used up or the count cannot be kept. */
gboolean upload_budget_spend(const char *account);
