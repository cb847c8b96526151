/* The one timer that runs while there is no game process: for the sleeping game that is due first.
 */
#pragma once

#include <glib.h>

typedef struct {
    void (*wake)(void *data);
    void *data;
    guint source;
    gint64 due_at;
    gint64 woke_for; /* the `due_at` that it last went off for */
} DueTimer;

void due_timer_stop(DueTimer *timer);
/* Brings the timer forward if a game of this account is due earlier. */
void due_timer_include(DueTimer *timer, const char *account);
