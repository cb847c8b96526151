#include "plugin/games/all-rules.h"

#include "plugin/games/list.h"
#include "protocol/game/rules.h"

#define DECLARE(id, duel, ...) GAME_IF(duel, extern const Rules id##_rules;)
#define REGISTER(id, duel, ...) GAME_IF(duel, rules_register(&id##_rules);)

FOR_EACH_GAME(DECLARE)

void all_rules_register(void)
{
    FOR_EACH_GAME(REGISTER)
}
