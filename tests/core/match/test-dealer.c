#include "plugin/core/match/dealer.h"
#include "plugin/games/minefield/rules/deal.h"
#include "tests/games/minefield/rules/fixtures.h"
#include "tests/games/registered.h"

static void on_ready(void *is_ready)
{
    *(gboolean *)is_ready = TRUE;
}

static gboolean count_tick(void *ticks)
{
    ++*(guint *)ticks;
    return G_SOURCE_CONTINUE;
}

static void test_heavy_position_leaves_the_main_loop_running(void)
{
    g_autofree char *text = fixture_read("heavy-position.txt");
    Position position;
    position_start(&position, &minefield_rules, MINEFIELD_CLASSIC);
    ((MinefieldState *)position.state.bytes)->field = fixture_field(text, FIELD_CLASSIC.mines);
    gboolean is_ready = FALSE;
    guint ticks = 0;
    guint timer = g_timeout_add(1, count_tick, &ticks);
    Dealer *dealer = dealer_new(0, on_ready, &is_ready);
    const void *table = NULL;
    g_assert_false(dealer_get(dealer, &position, &table));
    while (!is_ready)
        g_main_context_iteration(NULL, TRUE);
    g_assert_cmpuint(ticks, >, 3);
    g_assert_true(dealer_get(dealer, &position, &table));
    Layout layout;
    deal_table_draw(table, &(Seed){{1}}, &layout);
    guint mines = 0;
    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++)
        mines += layout.mine[cell];
    g_assert_cmpuint(mines, ==, FIELD_CLASSIC.mines);
    g_source_remove(timer);
    dealer_free(dealer);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/dealer/heavy-position", test_heavy_position_leaves_the_main_loop_running);
    return g_test_run();
}
