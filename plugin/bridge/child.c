#include "plugin/bridge/child.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/installed.h"
#include "config.h"
#include "plugin/bridge/channel.h"

#define GREETING_SECONDS 60

struct Child {
    const ChildHandlers *handlers;
    void *data;
    char *program;

    Channel *channel;
    int far_end; /* of `channel`, until there is a process to hand it to; otherwise negative */
    GPid pid;
    gboolean greeted;
    guint give_up_timer;
    char *failure; /* why it could not be started */

    /* A process on its way out. It may still hold the kept duels, so the next one waits for it. */
    Channel *retiring;
};

static void close_far_end(Child *child)
{
    if (child->far_end >= 0)
        close(child->far_end);
    child->far_end = -1;
}

static void forget(Child *child)
{
    g_clear_pointer(&child->channel, channel_free);
    close_far_end(child);
    g_clear_handle_id(&child->give_up_timer, g_source_remove);
    g_clear_pointer(&child->failure, g_free);
    child->pid = 0;
    child->greeted = FALSE;
}

static void finish(Child *child, ChildEnd how, const char *why)
{
    forget(child);
    child->handlers->ended(how, why, child->data);
}

/* Only while its end of the channel is open, which shows that the id is still its own. */
static void kill_process(const Child *child)
{
    if (child->pid > 0)
        kill(child->pid, SIGKILL);
}

static char *describe_mismatch(const Child *child)
{
    /* Translators: the first %s is a file's path, and the second a version such as 1.0.2. */
    return g_strdup_printf(_("The program %s does not match this Parlour plugin, which is version "
                             "%s. Restart your chat client, and if that does not help, install "
                             "Parlour again."),
                           child->program, PARLOUR_VERSION);
}

static gboolean give_up(void *data)
{
    Child *child = data;
    child->give_up_timer = 0;
    g_autofree char *why = g_steal_pointer(&child->failure);
    if (!why)
        why = g_strdup_printf(_("The program %s was started, but did not answer."), child->program);
    kill_process(child);
    g_clear_pointer(&child->retiring, channel_free);
    finish(child, CHILD_UNUSABLE, why);
    return G_SOURCE_REMOVE;
}

static void fail_soon(Child *child, const char *cause)
{
    if (g_file_test(child->program, G_FILE_TEST_EXISTS))
        /* Translators: the first %s is a file's path, and the second the system's reason. */
        child->failure = g_strdup_printf(_("Parlour cannot start %s: %s"), child->program, cause);
    else
        child->failure = g_strdup_printf(
            _("Parlour cannot start, because the program %s is missing. Install Parlour again."),
            child->program);
    g_clear_handle_id(&child->give_up_timer, g_source_remove);
    child->give_up_timer = g_timeout_add(0, give_up, child);
}

static void spawn(Child *child)
{
    const char *argv[] = {child->program, "--hosted", NULL};
    const int target = CHANNEL_CHILD_FD;
    g_autoptr(GError) error = NULL;
    /* The host may own a terminal, which the games must neither read nor write. */
    GSpawnFlags flags =
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDIN_FROM_DEV_NULL | G_SPAWN_STDOUT_TO_DEV_NULL;
    if (!g_spawn_async_with_pipes_and_fds(NULL, argv, NULL, flags, NULL, NULL, -1, -1, -1,
                                          &child->far_end, &target, 1, &child->pid, NULL, NULL,
                                          NULL, &error)) {
        child->pid = 0;
        fail_soon(child, error->message);
        return;
    }
    close_far_end(child);
    /* The callback is GLib's own, so the process is reaped even after this library is unloaded. */
    g_child_watch_add(child->pid, (GChildWatchFunc)(void (*)(void))g_spawn_close_pid, NULL);
}

static void on_retired(Child *child)
{
    g_clear_pointer(&child->retiring, channel_free);
    if (child->channel)
        spawn(child);
    else
        child->handlers->ended(CHILD_RETIRED, NULL, child->data);
}

/* The process is let go only if it has read all that was sent, so no stanza falls in between. */
static void on_idle(Child *child, guint32 frames_read)
{
    if (child->retiring || frames_read != channel_frames_sent(child->channel))
        return;
    child->retiring = g_steal_pointer(&child->channel);
    channel_finish(child->retiring);
    forget(child);
}

static void on_frame(const Frame *frame, void *data)
{
    Child *child = data;
    if (frame->type == FRAME_HELLO) {
        child->greeted = TRUE;
        g_clear_handle_id(&child->give_up_timer, g_source_remove);
    } else if (frame->type == FRAME_IDLE) {
        on_idle(child, frame->number);
    } else {
        child->handlers->frame(frame, child->data);
    }
}

static void on_ended(ChannelEnd how, void *data)
{
    Child *child = data;
    if (child->retiring && how != CHANNEL_STALLED) {
        on_retired(child);
        return;
    }
    g_clear_pointer(&child->retiring, channel_free);
    if (how != CHANNEL_CLOSED)
        kill_process(child);
    if (how == CHANNEL_STALLED || (how == CHANNEL_CLOSED && child->greeted)) {
        finish(child, CHILD_CRASHED, NULL);
        return;
    }
    g_autofree char *why = describe_mismatch(child);
    finish(child, CHILD_UNUSABLE, why);
}

Child *child_new(const ChildHandlers *handlers, void *data)
{
    Child *child = g_new0(Child, 1);
    child->handlers = handlers;
    child->data = data;
    const char *chosen = g_getenv("PARLOUR_PROGRAM");
    child->program = chosen && *chosen
                         ? g_strdup(chosen)
                         : installed_find(PARLOUR_BINDIR "/parlour", "plugin/games/parlour");
    child->far_end = -1;
    return child;
}

void child_free(Child *child)
{
    forget(child);
    g_clear_pointer(&child->retiring, channel_free);
    g_free(child->program);
    g_free(child);
}

void child_start(Child *child)
{
    static const ChannelHandlers handlers = {.frame = on_frame, .ended = on_ended};
    if (child_is_running(child))
        return;
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        fail_soon(child, g_strerror(errno));
        return;
    }
    child->channel = channel_new(ends[0], &handlers, child);
    child->far_end = ends[1];
    child->give_up_timer = g_timeout_add_seconds(GREETING_SECONDS, give_up, child);
    if (!child->retiring)
        spawn(child);
}

gboolean child_is_running(const Child *child)
{
    return child->channel || child->failure;
}

void child_send(Child *child, const Frame *frame)
{
    if (child->channel)
        channel_send(child->channel, frame);
}

void child_brief(Child *child, const Frame *frame)
{
    if (child->channel)
        channel_send_uncounted(child->channel, frame);
}
