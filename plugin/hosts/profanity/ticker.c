#include "plugin/hosts/profanity/ticker.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/stat.h>
#include <unistd.h>

/* Ignored by default, so one that is still on its way after unloading does no harm. */
#define TICK_SIGNAL SIGURG
/* A pass of Profanity's loop waits twice and does one thing, and a signal that comes between the
 * waits is lost. So each event is followed by ticks, at pauses that double up to this one. */
#define SLOWEST_MS 200
#define FASTEST_TICKS 4

static struct {
    GThread *thread;
    pthread_t main_thread;
    struct sigaction old_action;
    int events; /* an epoll of `bell`, and of every socket while running */
    int bell;
    atomic_bool running;
    atomic_bool stopping;
} ticker;

static void on_signal(int number)
{
}

static void *tick(void *data)
{
    int pause = SLOWEST_MS;
    int fastest = 0;
    while (!ticker.stopping) {
        struct epoll_event event;
        int timeout = pause < SLOWEST_MS || ticker.running ? pause : -1;
        if (epoll_wait(ticker.events, &event, 1, timeout) > 0) {
            pause = 1;
            fastest = FASTEST_TICKS;
        } else if (--fastest <= 0) {
            pause = MIN(2 * pause, SLOWEST_MS);
            fastest = 0;
        }
        pthread_kill(ticker.main_thread, TICK_SIGNAL);
    }
    return NULL;
}

/* By edge, since the reading is not ours to do. */
static void watch(int fd, gboolean wanted)
{
    epoll_ctl(ticker.events, wanted ? EPOLL_CTL_ADD : EPOLL_CTL_DEL, fd,
              &(struct epoll_event){.events = EPOLLIN | EPOLLET});
}

/* Profanity does not say which socket is its connection. */
static void watch_sockets(gboolean wanted)
{
    g_autoptr(GDir) open_files = g_dir_open("/proc/self/fd", 0, NULL);
    for (const char *name; open_files && (name = g_dir_read_name(open_files));) {
        int fd = (int)g_ascii_strtoll(name, NULL, 10);
        struct stat file;
        if (fstat(fd, &file) == 0 && S_ISSOCK(file.st_mode))
            watch(fd, wanted);
    }
}

static gboolean start(void)
{
    ticker.events = epoll_create1(EPOLL_CLOEXEC);
    ticker.bell = ticker.events < 0 ? -1 : eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (ticker.bell < 0) {
        if (ticker.events >= 0)
            close(ticker.events);
        return FALSE;
    }
    watch(ticker.bell, TRUE);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(TICK_SIGNAL, &action, &ticker.old_action);
    ticker.main_thread = pthread_self();
    ticker.stopping = FALSE;
    ticker.thread = g_thread_new("parlour-ticker", tick, NULL);
    return TRUE;
}

void ticker_hurry(void)
{
    if (ticker.thread || start())
        eventfd_write(ticker.bell, 1);
}

void ticker_set_running(gboolean running)
{
    ticker.running = running;
    ticker_hurry();
    if (ticker.thread)
        watch_sockets(running);
}

void ticker_stop(void)
{
    if (!ticker.thread)
        return;
    ticker.stopping = TRUE;
    ticker_set_running(FALSE);
    g_thread_join(g_steal_pointer(&ticker.thread));
    close(ticker.bell);
    close(ticker.events);
    sigaction(TICK_SIGNAL, &ticker.old_action, NULL);
}
