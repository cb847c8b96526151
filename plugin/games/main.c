#include "base/leave.h"
#include "plugin/games/all-rules.h"
#include "plugin/games/list.h"
#include "plugin/shell/app/program.h"

/* Does something with the name of each Game that the `window` column promises. */
#define FORMS_NO(action, id)
#define FORMS_YES(action, id) action(id##_game)
#define FORMS_BOTH(action, id) action(id##_game) action(id##_duel_game)
#define EXTERN(name) extern const Game name;
#define ADDRESS(name) &(name),
#define DECLARE(id, duel, window, ...) FORMS_##window(EXTERN, id)
#define DESCRIPTOR(id, duel, window, ...) FORMS_##window(ADDRESS, id)

FOR_EACH_GAME(DECLARE)

static const Game *const games[] = {FOR_EACH_GAME(DESCRIPTOR) NULL};

int main(int argc, char **argv)
{
    all_rules_register();
    leave_program(program_run(games, argc, argv));
}
