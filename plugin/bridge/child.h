/* The game process, as the bridge sees it: started on demand, and let go when it is idle. */
#pragma once

#include "plugin/bridge/frame.h"

typedef struct Child Child;

typedef enum {
    CHILD_RETIRED, /* it had nothing left to do */
    CHILD_CRASHED, /* or froze, and was killed */
    CHILD_UNUSABLE,
} ChildEnd;

typedef struct {
    void (*frame)(const Frame *frame, void *data);
    /* From the main context only. `why` is a sentence for CHILD_UNUSABLE, and otherwise NULL. */
    void (*ended)(ChildEnd how, const char *why, void *data);
} ChildHandlers;

/* Starts nothing yet. `handlers` must outlive the child. */
Child *child_new(const ChildHandlers *handlers, void *data);
/* The process is left to close its duel windows, and lives on while a solo game is open. */
void child_free(Child *child);

/* Frames may be sent at once. */
void child_start(Child *child);
gboolean child_is_running(const Child *child);
/* Does nothing unless it is running. */
void child_send(Child *child, const Frame *frame);
/* The same for what a new process must first be told, which may be any amount. */
void child_brief(Child *child, const Frame *frame);
