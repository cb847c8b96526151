/* Times a click for the benchmark. With G_MESSAGES_DEBUG=parlour each one logs
 *
 *     click pressed=MICROSECONDS drawn=MICROSECONDS
 *
 * on the monotonic clock; otherwise these calls do nothing. */
#pragma once

#include <gtk/gtk.h>

void latency_pressed(GtkWidget *board);
/* The next frame shows the result. */
void latency_resolved(GtkWidget *board);
