#include "base/leave.h"
#include "plugin/shell/app/app.h"

#define GAME(id) extern const Game id##_game;
#include "plugin/games/list.h"
#undef GAME

static const Game *const games[] = {
#define GAME(id) &id##_game,
#include "plugin/games/list.h"
    NULL,
};

int main(int argc, char **argv)
{
    leave_program(app_main(games, argc, argv));
}
