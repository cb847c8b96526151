/* Profanity waits for the keyboard alone, up to a second at a time, and only then looks at the
 * network and at the games. While it matters, a thread watches the process's sockets, and cuts
 * that wait short with a signal. */
#pragma once

#include <glib.h>

/* Call these from Profanity's main thread. Starting takes note of the sockets that are open. */
void ticker_set_running(gboolean running);
/* Ticks fast for a moment, running or not: a stanza waits to leave, or more may have come. */
void ticker_hurry(void);
/* Ends the thread, and puts the signal back as it was. */
void ticker_stop(void);
