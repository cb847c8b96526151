/* One end of the socket pair between the bridge and the game process. It never blocks. */
#pragma once

#include "plugin/bridge/frame.h"

/* Where the game process finds its end. */
#define LINK_CHILD_FD 3
/* How much may wait for a peer that does not read. */
#define LINK_MAX_QUEUED_BYTES (4 * 1024 * 1024)

typedef struct Link Link;

typedef enum {
    LINK_CLOSED,     /* by the peer */
    LINK_MISMATCHED, /* the peer is of another version, or writes something other than frames */
    LINK_STALLED,    /* the peer stopped reading */
} LinkEnd;

/* Both come from the default main context only, and may free the link. */
typedef struct {
    /* The first frame is a FRAME_HELLO of our own version. */
    void (*frame)(const Frame *frame, void *data);
    void (*ended)(LinkEnd how, void *data);
} LinkHandlers;

/* Takes `fd` over, and says hello. `handlers` must outlive the link. */
Link *link_new(int fd, const LinkHandlers *handlers, void *data);
void link_free(Link *link);

void link_send(Link *link, const Frame *frame);
/* Tells the peer that nothing more will come. */
void link_finish(Link *link);

guint32 link_frames_sent(const Link *link);
guint32 link_frames_read(const Link *link);
