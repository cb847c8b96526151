#include "plugin/hosts/profanity/ticker.h"

#include <pthread.h>
#include <signal.h>

/* Ignored by default, so one that is still on its way after unloading does no harm. */
#define TICK_SIGNAL SIGURG
#define TICK (50 * G_TIME_SPAN_MILLISECOND)
/* Each pass also waits 10 ms for the network, so faster would gain nothing. */
#define FAST_TICK (12 * G_TIME_SPAN_MILLISECOND)
#define HURRY_TIME (150 * G_TIME_SPAN_MILLISECOND)

static struct {
    GThread *thread;
    pthread_t main_thread;
    struct sigaction old_action;

    GMutex lock; /* for the rest */
    GCond changed;
    gboolean running;
    gboolean stopping;
    gint64 hurry_until;
} ticker;

static void on_signal(int number)
{
}

static void *tick(void *data)
{
    g_mutex_lock(&ticker.lock);
    gint64 last_tick = 0;
    while (!ticker.stopping) {
        gboolean hurrying = g_get_monotonic_time() < ticker.hurry_until;
        gint64 due = last_tick + (hurrying ? FAST_TICK : TICK);
        if (!hurrying && !ticker.running) {
            g_cond_wait(&ticker.changed, &ticker.lock);
        } else if (!g_cond_wait_until(&ticker.changed, &ticker.lock, due)) {
            pthread_kill(ticker.main_thread, TICK_SIGNAL);
            last_tick = g_get_monotonic_time();
        }
    }
    g_mutex_unlock(&ticker.lock);
    return NULL;
}

static void start(void)
{
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(TICK_SIGNAL, &action, &ticker.old_action);
    ticker.main_thread = pthread_self();
    ticker.stopping = FALSE;
    ticker.thread = g_thread_new("parlour-ticker", tick, NULL);
}

static void unlock_and_tell(void)
{
    if (!ticker.thread)
        start();
    g_cond_signal(&ticker.changed);
    g_mutex_unlock(&ticker.lock);
}

void ticker_set_running(gboolean running)
{
    g_mutex_lock(&ticker.lock);
    ticker.running = running;
    unlock_and_tell();
}

void ticker_hurry(void)
{
    g_mutex_lock(&ticker.lock);
    ticker.hurry_until = g_get_monotonic_time() + HURRY_TIME;
    unlock_and_tell();
}

void ticker_stop(void)
{
    if (!ticker.thread)
        return;
    g_mutex_lock(&ticker.lock);
    ticker.stopping = TRUE;
    ticker.running = FALSE;
    unlock_and_tell();
    g_thread_join(g_steal_pointer(&ticker.thread));
    sigaction(TICK_SIGNAL, &ticker.old_action, NULL);
}
