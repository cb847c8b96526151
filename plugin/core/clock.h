/* The time, alone in its file so that a test can link a clock of its own. */
#pragma once

#include <glib.h>

/* Unix time in milliseconds: a wait must be measurable across a restart. */
gint64 clock_now(void);
