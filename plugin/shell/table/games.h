/* From a game's rules to what it has told the shell. */
#pragma once

#include "plugin/shell/app/app.h"
#include "plugin/shell/table/game-table.h"

/* NULL for a game that has no board to show. */
static inline const GameTable *game_table_of(const Rules *rules)
{
    const Game *game = app_find_game(rules->id);
    return game ? game->table : NULL;
}

static inline const GameTable *scene_table(const Scene *scene)
{
    return game_table_of(scene->position.rules);
}
