/* What the home window lists, read from disk and put into words. */
#pragma once

#include "plugin/shell/game.h"

typedef enum {
    HOME_UNFINISHED,
    HOME_HEAD_TO_HEAD,
    HOME_FINISHED,
    HOME_SECTIONS,
} HomeSection;

typedef struct {
    HomeSection section;
    char *title;
    char *detail;
    char *result;       /* or NULL */
    const char *action; /* the label of a button that opens `game` with `path`, or NULL */
    const Game *game;
    char *path;
} HomeEntry;

/* An array that frees its entries. It adds a sentence to `problems` for each unreadable file. */
GPtrArray *home_entries_read(GPtrArray *problems);
gboolean home_entries_equal(const GPtrArray *some, const GPtrArray *others);
