/* Linked into every test that needs the games' rules. */
#include "tests/games/registered.h"

#include "plugin/games/all-rules.h"

__attribute__((constructor)) static void register_rules(void)
{
    all_rules_register();
}

const Rules *minefield_on(FieldShape shape)
{
    static FieldShape own_shape;
    static Variant variants[FIELD_SHAPES];
    static Rules rules;
    own_shape = shape;
    variants[MINEFIELD_CLASSIC] = minefield_rules.variants[MINEFIELD_CLASSIC];
    variants[MINEFIELD_CLASSIC].parameters = &own_shape;
    variants[MINEFIELD_QUICK] = minefield_rules.variants[MINEFIELD_QUICK];
    rules = minefield_rules;
    rules.variants = variants;
    rules_register(&rules);
    return &rules;
}
