/* The time, alone in its file so that a test can link a clock of its own. */
#pragma once

#include "protocol/duel/boot.h"

/* Milliseconds that start as Unix time, so that a wait can be measured across a restart, and that
 * never run backwards. */
gint64 clock_now(void);
/* When the machine last woke from sleep, or the process was continued after a stop; or 0. */
gint64 clock_woke_at(void);
Boot clock_boot(void);
