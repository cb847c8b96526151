/* What the home window lists, read from disk and put into words. */
#pragma once

#include "plugin/shell/game.h"

/* In the order of the window. */
typedef enum {
    HOME_YOUR_TURN,
    HOME_TODAY,
    HOME_UNFINISHED,
    HOME_HEAD_TO_HEAD,
    HOME_FINISHED,
    HOME_PRACTICE,
    HOME_SOLO,
    HOME_SECTIONS,
} HomeSection;

/* What an entry's button does, and with which of its members. */
typedef enum {
    HOME_NO_ACTION,
    HOME_RESUME,     /* game, subject: a path */
    HOME_REVIEW,     /* likewise */
    HOME_PLAY_DAILY, /* game */
    HOME_SHARE,      /* subject: the text */
    HOME_CANCEL,     /* subject: a kept challenge's path */
    HOME_PLAY_DUEL,  /* account, peer */
    HOME_CHALLENGE,  /* peer, name */
} HomeAction;

typedef struct {
    HomeSection section;
    char *title;
    char *detail;
    char *result; /* or NULL */
    HomeAction action;
    char *subject;
    const Game *game; /* its icon shows, unless there is a peer, whose face does */
    char *account;
    char *peer;
    char *name;
} HomeEntry;

/* Adds to an array of entries, which takes over the strings. */
void home_entries_add(GPtrArray *entries, HomeEntry entry);
GPtrArray *home_entries_new(void);
/* Entries are counted references. */
HomeEntry *home_entry_ref(HomeEntry *entry);
void home_entry_unref(void *entry);
gboolean home_entry_equal(const HomeEntry *a, const HomeEntry *b);
/* NULL for 0. */
char *home_describe_date(gint64 seconds);

/* `problems` gets a sentence for each unreadable file. */
void home_entries_add_unfinished(GPtrArray *entries, GPtrArray *problems);

/* Both arrays are the callee's to read. */
typedef void (*HomeEntriesRead)(const GPtrArray *entries, const GPtrArray *problems);

/* The three sections that come from records, which are read in a worker thread. Of one that is
 * longer than `wanted`, it gives at least one entry more. Once cancelled, it does not call back. */
void home_entries_read_records(const guint wanted[HOME_SECTIONS], GCancellable *cancellable,
                               HomeEntriesRead done);
