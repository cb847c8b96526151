/* What the home window lists, read from disk and put into words. */
#pragma once

#include "plugin/shell/game.h"

typedef enum {
    HOME_UNFINISHED,
    HOME_HEAD_TO_HEAD,
    HOME_FINISHED,
    HOME_PRACTICE,
    HOME_SECTIONS,
} HomeSection;

typedef struct {
    HomeSection section;
    char *title;
    char *detail;
    char *result;       /* or NULL */
    const char *action; /* the label of a button that opens `game` with `path`, or NULL */
    const Game *game;   /* NULL for a kept challenge, which the button cancels */
    char *path;
} HomeEntry;

/* Both arrays are the callee's to read. `problems` has a sentence for each unreadable file. */
typedef void (*HomeEntriesRead)(const GPtrArray *entries, const GPtrArray *problems);

/* Of a section that is longer than `wanted`, it gives at least one entry more. The records are
 * read in a worker thread. Once cancelled, it does not call back. */
void home_entries_read(const guint wanted[HOME_SECTIONS], GCancellable *cancellable,
                       HomeEntriesRead done);

/* Entries are counted references. */
HomeEntry *home_entry_ref(HomeEntry *entry);
void home_entry_unref(void *entry);
gboolean home_entry_equal(const HomeEntry *a, const HomeEntry *b);
