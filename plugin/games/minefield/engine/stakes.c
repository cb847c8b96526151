#include "plugin/games/minefield/engine/stakes.h"

#include "plugin/games/minefield/rules/deal.h"

static void add_number(Stakes *stakes, const DealTable *after, double chance)
{
    double odds[FIELD_MAX_CELLS];
    deal_table_odds(after, odds);
    guint sure = 0;
    double likeliest = 0;
    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++) {
        sure += odds[cell] == 1;
        likeliest = MAX(likeliest, odds[cell]);
    }
    stakes->gift += sure > 0 ? chance : 0;
    stakes->gift_mines += sure * chance;
    stakes->reply += likeliest * chance;
}

Stakes stakes_of(const Field *field, guint cell)
{
    g_autoptr(DealTable) before = deal_table_new(field, DEAL_STATE_LIMIT, NULL);
    double odds[FIELD_MAX_CELLS];
    deal_table_odds(before, odds);

    Stakes stakes = {.mine = odds[cell]};
    double numbers = 0;
    for (guint8 number = 0; number <= FIELD_MAX_NEIGHBOURS; number++) {
        Field shown = *field;
        shown.cells[cell] = number;
        g_autoptr(DealTable) after = deal_table_new(&shown, DEAL_STATE_LIMIT, NULL);
        if (!after)
            continue;
        double chance = deal_table_layouts(after) / deal_table_layouts(before);
        if (number == 0) {
            stakes.empty_area = chance;
        } else {
            add_number(&stakes, after, chance);
            numbers += chance;
        }
    }
    stakes.reply = numbers > 0 ? stakes.reply / numbers : 0;
    return stakes;
}
