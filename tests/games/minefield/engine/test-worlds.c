#include "plugin/games/minefield/engine/worlds.h"
#include "tests/games/minefield/rules/fixtures.h"

static void test_complete_worlds_give_exact_odds(void)
{
    Field field = fixture_field(".....\n.2.A.\n.....\n", 5);
    g_autoptr(DealTable) table = deal_table_new(&field, DEAL_STATE_LIMIT, NULL);
    g_autoptr(Worlds) worlds = worlds_new(&field, table, 280, NULL);
    g_assert_true(worlds->complete);
    g_assert_cmpuint(worlds->all.count, ==, 280); /* C(8, 2) * C(5, 2) */

    guint16 mines[FIELD_MAX_CELLS];
    heap_count_mines(worlds->all, mines);
    g_assert_cmpuint(mines[0], ==, 70);
    g_assert_cmpuint(mines[4], ==, 112);
    g_assert_cmpuint(mines[8], ==, 0);

    const World *room[280];
    Heap parts[WORLD_OUTCOMES];
    heap_split(worlds->all, 4, room, parts);
    g_assert_cmpuint(parts[0].count, ==, 0); /* it touches the found mine */
    g_assert_cmpuint(parts[WORLD_MINE].count, ==, 112);
    g_assert_cmpuint(parts[3].count, ==, 28);
    heap_count_mines(parts[3], mines);
    g_assert_cmpuint(mines[3], ==, 28);
    g_assert_cmpuint(mines[14], ==, 0);
}

static void test_exposed_mines(void)
{
    Field field = fixture_field("......\n", 2);
    g_autoptr(DealTable) table = deal_table_new(&field, DEAL_STATE_LIMIT, NULL);
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autoptr(Worlds) worlds = worlds_new(&field, table, 14, rand);
    g_assert_false(worlds->complete);

    const World between = {.shows = {WORLD_MINE, 1, 0, 0, 1, WORLD_MINE}};
    const World behind = {.shows = {0, 0, 1, WORLD_MINE, 2, WORLD_MINE}};
    g_assert_cmpuint(worlds_exposed_mines(worlds, &between, 2), ==, 2);
    g_assert_cmpuint(worlds_exposed_mines(worlds, &behind, 0), ==, 1);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/worlds/complete-worlds-give-exact-odds",
                    test_complete_worlds_give_exact_odds);
    g_test_add_func("/worlds/exposed-mines", test_exposed_mines);
    return g_test_run();
}
