/* Profanity waits for the keyboard alone, up to a second at a time, and only then looks at the
 * network and at the games. While it matters, a thread cuts that wait short with a signal. */
#pragma once

#include <glib.h>

/* Call these from Profanity's main thread. */
void ticker_set_running(gboolean running);
/* Ticks fast for a moment, running or not: a stanza is about to leave, or an answer to come. */
void ticker_hurry(void);
/* Ends the thread, and puts the signal back as it was. */
void ticker_stop(void);
