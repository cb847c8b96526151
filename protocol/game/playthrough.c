#include "protocol/game/playthrough.h"

void playthrough_init(Playthrough *game, const GameId *id, const Rules *rules, guint variant)
{
    game->id = *id;
    game->count = 0;
    game->is_stuck = FALSE;
    position_start(&game->position, rules, variant);
}

void playthrough_set_link(Playthrough *game, Player player, guint index, const Link *link)
{
    chain_expand(&game->id, player, link, index, game->links[player]);
}

void playthrough_add(Playthrough *game, Move move)
{
    g_return_if_fail(game->count < MAX_MOVES);
    game->moves[game->count++] = move;
}

gboolean playthrough_is_behind(const Playthrough *game)
{
    return game->position.moves < game->count && !game->is_stuck;
}

void playthrough_step(Playthrough *game, const void *prepared)
{
    g_return_if_fail(playthrough_is_behind(game));
    Position *position = &game->position;
    guint done = position->moves;
    game->is_stuck =
        !position_allows(position, game->moves[done]) || (position->rules->prepare && !prepared);
    if (game->is_stuck)
        return;
    Seed seed =
        chain_seed(&game->id, &game->links[PLAYER_A][done + 1], &game->links[PLAYER_B][done + 1]);
    game->movers[done] = position->standing.turn;
    position_apply(position, game->moves[done], prepared, &seed);
}

void playthrough_step_slowly(Playthrough *game)
{
    const Rules *rules = game->position.rules;
    void *prepared = rules->prepare ? rules->prepare(&game->position, 0) : NULL;
    playthrough_step(game, prepared);
    if (prepared)
        rules->free_prepared(prepared);
}
