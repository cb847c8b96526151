/* One end of the socket pair between the bridge and the game process. It never blocks. */
#pragma once

#include "plugin/bridge/frame.h"

/* Where the game process finds its end. */
#define CHANNEL_CHILD_FD 3
/* How much may wait for a peer that does not read. */
#define CHANNEL_MAX_QUEUED_BYTES (4 * 1024 * 1024)

typedef struct Channel Channel;

typedef enum {
    CHANNEL_CLOSED,     /* by the peer */
    CHANNEL_MISMATCHED, /* the peer is of another version, or writes something other than frames */
    CHANNEL_STALLED,    /* the peer stopped reading */
} ChannelEnd;

/* Both come from the default main context only, and may free the channel. */
typedef struct {
    /* The first frame is a FRAME_HELLO of our own version. */
    void (*frame)(const Frame *frame, void *data);
    void (*ended)(ChannelEnd how, void *data);
} ChannelHandlers;

/* Takes `fd` over, and says hello. `handlers` must outlive the channel. */
Channel *channel_new(int fd, const ChannelHandlers *handlers, void *data);
void channel_free(Channel *channel);

void channel_send(Channel *channel, const Frame *frame);
/* The same, but it does not count towards CHANNEL_MAX_QUEUED_BYTES. */
void channel_send_uncounted(Channel *channel, const Frame *frame);
/* Tells the peer that nothing more will come. */
void channel_finish(Channel *channel);

guint32 channel_frames_sent(const Channel *channel);
guint32 channel_frames_read(const Channel *channel);
