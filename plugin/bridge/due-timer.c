#include "plugin/bridge/due-timer.h"

#include "plugin/core/disk/game-index.h"

/* After a log-in, a move that has waited comes first, and makes a reminder needless. */
#define LEAST_SECONDS 5
/* When the game process could not move the time on, as on a full disk. */
#define RETRY_SECONDS 3600
/* The most that a GLib timeout can be trusted with. */
#define MOST_SECONDS (G_MAXINT32 / 1000)

void due_timer_stop(DueTimer *timer)
{
    g_clear_handle_id(&timer->source, g_source_remove);
}

static gboolean on_due(void *data)
{
    DueTimer *timer = data;
    timer->source = 0;
    timer->woke_for = timer->due_at;
    timer->wake(timer->data);
    return G_SOURCE_REMOVE;
}

void due_timer_include(DueTimer *timer, const char *account)
{
    GameIndex *index = game_index_new(account);
    gint64 due_at = game_index_next_due(index);
    game_index_free(index);
    if (due_at == INDEX_NEVER || (timer->source && timer->due_at <= due_at))
        return;
    gint64 seconds = due_at / 1000 - g_get_real_time() / G_USEC_PER_SEC + 1;
    gint64 least = due_at == timer->woke_for ? RETRY_SECONDS : LEAST_SECONDS;
    due_timer_stop(timer);
    timer->due_at = due_at;
    timer->source =
        g_timeout_add_seconds((guint)CLAMP(seconds, least, MOST_SECONDS), on_due, timer);
}
