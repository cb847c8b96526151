/* What game-index.c shares with game-index-check.c. */
#pragma once

#include <sys/types.h>

#include "plugin/core/disk/game-index.h"

struct GameIndex {
    char *account;
    char *path;
    GHashTable *entries; /* by id */
    ino_t inode;
    gsize read; /* bytes of that file */
};

void game_index_take(GameIndex *index, const IndexEntry *entry);
void game_index_follow_file(GameIndex *index);
