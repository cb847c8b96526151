#include "plugin/bridge/channel.h"

#include <errno.h>
#include <glib-unix.h>
#include <sys/socket.h>
#include <unistd.h>

#include "config.h"

#define READ_BYTES 16384

/* Counted, because a handler may free the channel while its frames are being read. */
struct Channel {
    int fd; /* negative once freed */
    const ChannelHandlers *handlers;
    void *data;
    GByteArray *in;
    GByteArray *out;
    guint allowance; /* how much of `out` does not count */
    guint read_watch;
    guint write_watch;
    guint32 frames_sent;
    guint32 frames_read;
    gboolean greeted;
    gboolean stalled;
};

static void clear(void *data)
{
    Channel *channel = data;
    g_byte_array_unref(channel->in);
    g_byte_array_unref(channel->out);
}

static gboolean should_retry(void)
{
    return errno == EAGAIN || errno == EINTR;
}

/* A failure only drops the queue: the reading side learns of it too, and reports it. */
static void flush(Channel *channel)
{
    ssize_t written =
        send(channel->fd, channel->out->data, channel->out->len, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (written >= 0)
        g_byte_array_remove_range(channel->out, 0, (guint)written);
    else if (!should_retry())
        g_byte_array_set_size(channel->out, 0);
}

static gboolean on_writable(int fd, GIOCondition condition, void *data)
{
    Channel *channel = data;
    flush(channel);
    if (channel->out->len > 0)
        return G_SOURCE_CONTINUE;
    channel->write_watch = 0;
    return G_SOURCE_REMOVE;
}

static void end(Channel *channel, ChannelEnd how)
{
    g_clear_handle_id(&channel->read_watch, g_source_remove);
    channel->handlers->ended(how, channel->data);
}

static gboolean accept_frame(Channel *channel, const Frame *frame)
{
    if (!channel->greeted && (frame->type != FRAME_HELLO || frame->number != FRAME_VERSION))
        return FALSE;
    channel->greeted = TRUE;
    channel->frames_read++;
    return TRUE;
}

static void deliver(Channel *channel)
{
    gsize done = 0;
    while (channel->fd >= 0) {
        Frame frame;
        gsize used = 0;
        FrameStatus status =
            frame_read(channel->in->data + done, channel->in->len - done, &frame, &used);
        if (status == FRAME_PARTIAL)
            break;
        if (status == FRAME_MALFORMED || !accept_frame(channel, &frame)) {
            end(channel, CHANNEL_MISMATCHED);
            break;
        }
        done += used;
        channel->handlers->frame(&frame, channel->data);
    }
    g_byte_array_remove_range(channel->in, 0, (guint)done);
}

/* One read a turn, so that a chatty peer cannot keep the main loop to itself. */
static gboolean on_readable(int fd, GIOCondition condition, void *data)
{
    Channel *channel = g_rc_box_acquire(data);
    guint8 bytes[READ_BYTES];
    ssize_t count = recv(fd, bytes, sizeof bytes, MSG_DONTWAIT);
    if (count > 0) {
        g_byte_array_append(channel->in, bytes, (guint)count);
        deliver(channel);
    } else if (count == 0 || !should_retry()) {
        end(channel, channel->stalled ? CHANNEL_STALLED : CHANNEL_CLOSED);
    }
    g_rc_box_release_full(channel, clear);
    return G_SOURCE_CONTINUE;
}

Channel *channel_new(int fd, const ChannelHandlers *handlers, void *data)
{
    Channel *channel = g_rc_box_new0(Channel);
    channel->fd = fd;
    channel->handlers = handlers;
    channel->data = data;
    channel->in = g_byte_array_new();
    channel->out = g_byte_array_new();
    channel->read_watch = g_unix_fd_add(fd, G_IO_IN | G_IO_HUP | G_IO_ERR, on_readable, channel);
    channel_send(channel,
                 &(Frame){.type = FRAME_HELLO, .number = FRAME_VERSION, .text = PARLOUR_VERSION});
    return channel;
}

void channel_free(Channel *channel)
{
    g_clear_handle_id(&channel->read_watch, g_source_remove);
    g_clear_handle_id(&channel->write_watch, g_source_remove);
    /* Closing alone tells the peer nothing if a process that the host forked has a copy. */
    shutdown(channel->fd, SHUT_RDWR);
    close(channel->fd);
    channel->fd = -1;
    g_rc_box_release_full(channel, clear);
}

static void send_frame(Channel *channel, const Frame *frame, gboolean counts)
{
    guint before = channel->out->len;
    if (channel->stalled || !frame_write(frame, channel->out))
        return;
    channel->frames_sent++;
    channel->allowance = MIN(channel->allowance, before);
    channel->allowance += counts ? 0 : channel->out->len - before;
    if (channel->out->len - channel->allowance > CHANNEL_MAX_QUEUED_BYTES) {
        /* This wakes our own reader, so the caller is not called back in mid-send. */
        channel->stalled = TRUE;
        shutdown(channel->fd, SHUT_RDWR);
    } else if (!channel->write_watch) {
        flush(channel);
        if (channel->out->len > 0)
            channel->write_watch = g_unix_fd_add(channel->fd, G_IO_OUT, on_writable, channel);
    }
}

void channel_send(Channel *channel, const Frame *frame)
{
    send_frame(channel, frame, TRUE);
}

void channel_send_uncounted(Channel *channel, const Frame *frame)
{
    send_frame(channel, frame, FALSE);
}

void channel_finish(Channel *channel)
{
    shutdown(channel->fd, SHUT_WR);
}

guint32 channel_frames_sent(const Channel *channel)
{
    return channel->frames_sent;
}

guint32 channel_frames_read(const Channel *channel)
{
    return channel->frames_read;
}
