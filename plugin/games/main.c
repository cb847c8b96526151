#include "base/leave.h"
#include "plugin/games/all-rules.h"
#include "plugin/games/list.h"
#include "plugin/shell/app/program.h"

#define DECLARE(id, duel, window, ...) GAME_IF(window, extern const Game id##_game;)
#define DESCRIPTOR(id, duel, window, ...) GAME_IF(window, &id##_game, )

FOR_EACH_GAME(DECLARE)

static const Game *const games[] = {FOR_EACH_GAME(DESCRIPTOR) NULL};

int main(int argc, char **argv)
{
    all_rules_register();
    leave_program(program_run(games, argc, argv));
}
