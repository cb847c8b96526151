#include "plugin/bridge/link.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/socket.h>
#include <unistd.h>

#include "config.h"

#define READ_BYTES 16384

/* Counted, because a handler may free the link while its frames are being read. */
struct Link {
    int fd; /* negative once freed */
    const LinkHandlers *handlers;
    void *data;
    GByteArray *in;
    GByteArray *out;
    guint read_watch;
    guint write_watch;
    guint32 frames_sent;
    guint32 frames_read;
    gboolean greeted;
    gboolean stalled;
};

static void clear(void *data)
{
    Link *link = data;
    g_byte_array_unref(link->in);
    g_byte_array_unref(link->out);
}

static gboolean should_retry(void)
{
    return errno == EAGAIN || errno == EINTR;
}

/* A failure only drops the queue: the reading side learns of it too, and reports it. */
static void flush(Link *link)
{
    ssize_t written = send(link->fd, link->out->data, link->out->len, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (written >= 0)
        g_byte_array_remove_range(link->out, 0, (guint)written);
    else if (!should_retry())
        g_byte_array_set_size(link->out, 0);
}

static gboolean on_writable(int fd, GIOCondition condition, void *data)
{
    Link *link = data;
    flush(link);
    if (link->out->len > 0)
        return G_SOURCE_CONTINUE;
    link->write_watch = 0;
    return G_SOURCE_REMOVE;
}

static void end(Link *link, LinkEnd how)
{
    g_clear_handle_id(&link->read_watch, g_source_remove);
    link->handlers->ended(how, link->data);
}

static gboolean accept_frame(Link *link, const Frame *frame)
{
    if (!link->greeted && (frame->type != FRAME_HELLO || frame->number != FRAME_VERSION))
        return FALSE;
    link->greeted = TRUE;
    link->frames_read++;
    return TRUE;
}

static void deliver(Link *link)
{
    gsize done = 0;
    while (link->fd >= 0) {
        Frame frame;
        gsize used = 0;
        FrameStatus status = frame_read(link->in->data + done, link->in->len - done, &frame, &used);
        if (status == FRAME_PARTIAL)
            break;
        if (status == FRAME_MALFORMED || !accept_frame(link, &frame)) {
            end(link, LINK_MISMATCHED);
            break;
        }
        done += used;
        link->handlers->frame(&frame, link->data);
    }
    g_byte_array_remove_range(link->in, 0, (guint)done);
}

/* One read a turn, so that a chatty peer cannot keep the main loop to itself. */
static gboolean on_readable(int fd, GIOCondition condition, void *data)
{
    Link *link = g_rc_box_acquire(data);
    guint8 bytes[READ_BYTES];
    ssize_t count = recv(fd, bytes, sizeof bytes, MSG_DONTWAIT);
    if (count > 0) {
        g_byte_array_append(link->in, bytes, (guint)count);
        deliver(link);
    } else if (count == 0 || !should_retry()) {
        end(link, link->stalled ? LINK_STALLED : LINK_CLOSED);
    }
    g_rc_box_release_full(link, clear);
    return G_SOURCE_CONTINUE;
}

Link *link_new(int fd, const LinkHandlers *handlers, void *data)
{
    Link *link = g_rc_box_new0(Link);
    link->fd = fd;
    link->handlers = handlers;
    link->data = data;
    link->in = g_byte_array_new();
    link->out = g_byte_array_new();
    link->read_watch = g_unix_fd_add(fd, G_IO_IN | G_IO_HUP | G_IO_ERR, on_readable, link);
    link_send(link,
              &(Frame){.type = FRAME_HELLO, .number = FRAME_VERSION, .text = PARLOUR_VERSION});
    return link;
}

void link_free(Link *link)
{
    g_clear_handle_id(&link->read_watch, g_source_remove);
    g_clear_handle_id(&link->write_watch, g_source_remove);
    /* Closing alone tells the peer nothing if a process that the host forked has a copy. */
    shutdown(link->fd, SHUT_RDWR);
    close(link->fd);
    link->fd = -1;
    g_rc_box_release_full(link, clear);
}

void link_send(Link *link, const Frame *frame)
{
    if (link->stalled || !frame_write(frame, link->out))
        return;
    link->frames_sent++;
    if (link->out->len > LINK_MAX_QUEUED_BYTES) {
        /* This wakes our own reader, so the caller is not called back in mid-send. */
        link->stalled = TRUE;
        shutdown(link->fd, SHUT_RDWR);
    } else if (!link->write_watch) {
        flush(link);
        if (link->out->len > 0)
            link->write_watch = g_unix_fd_add(link->fd, G_IO_OUT, on_writable, link);
    }
}

void link_finish(Link *link)
{
    shutdown(link->fd, SHUT_WR);
}

guint32 link_frames_sent(const Link *link)
{
    return link->frames_sent;
}

guint32 link_frames_read(const Link *link)
{
    return link->frames_read;
}
