/* From a game's rules to what it has told the shell. */
#pragma once

#include "plugin/shell/app/app.h"
#include "plugin/shell/table/game-table.h"

/* NULL for a game that has no board to show. A solo game may have the same id. */
static inline const Game *game_of(const Rules *rules)
{
    const Game *const *game = app_get_games();
    while (*game && !((*game)->table && g_str_equal((*game)->id, rules->id)))
        game++;
    return *game;
}

static inline const GameTable *game_table_of(const Rules *rules)
{
    const Game *game = game_of(rules);
    return game ? game->table : NULL;
}

static inline const GameTable *scene_table(const Scene *scene)
{
    return game_table_of(scene->position.rules);
}
