/* The table against brute force, and at its limits. */
#include "tests/games/minefield/rules/fixtures.h"

static gboolean fits(const Field *field, const Layout *layout)
{
    for (guint cell = 0; cell < field_cell_count(field); cell++) {
        guint8 content = field->cells[cell];
        if (content != CELL_CLOSED && layout->mine[cell] != cell_is_mine(content))
            return FALSE;
        if (!cell_is_number(content))
            continue;
        /* Not field_neighbours(): this is the independent check. */
        int columns = field->shape.columns;
        guint mines = 0;
        for (int other = 0; other < (int)field_cell_count(field); other++)
            if (ABS(other / columns - (int)cell / columns) <= 1 &&
                ABS(other % columns - (int)cell % columns) <= 1)
                mines += layout->mine[other];
        if (mines != content)
            return FALSE;
    }
    return TRUE;
}

/* Cell 0 is the highest bit, so counting upwards is the order of the specification. */
static GArray *brute_force(const Field *field)
{
    GArray *layouts = g_array_new(FALSE, FALSE, sizeof(Layout));
    guint cells = field_cell_count(field);
    for (guint32 bits = 0; bits < 1U << cells; bits++) {
        if (__builtin_popcount(bits) != field->shape.mines)
            continue;
        Layout layout = {0};
        for (guint cell = 0; cell < cells; cell++)
            layout.mine[cell] = bits >> (cells - 1 - cell) & 1;
        if (fits(field, &layout))
            g_array_append_val(layouts, layout);
    }
    return layouts;
}

static void assert_draws(const DealTable *table, const Seed *seed, const Layout *expected)
{
    Layout drawn;
    deal_table_draw(table, seed, &drawn);
    g_assert_cmpmem(&drawn, sizeof drawn, expected, sizeof *expected);
}

static void assert_order(const DealTable *table, GArray *layouts, GRand *rand)
{
    for (guint n = 0; n < layouts->len; n++) {
        Seed seed = {.bytes = {[30] = (guint8)(n >> 8), [31] = (guint8)n}};
        assert_draws(table, &seed, &g_array_index(layouts, Layout, n));
    }

    Seed seed = fixture_seed(rand);
    guint index = 0;
    for (gsize i = 0; i < sizeof seed.bytes; i++)
        index = (index * 256 + seed.bytes[i]) % layouts->len;
    assert_draws(table, &seed, &g_array_index(layouts, Layout, index));
}

static void assert_odds(const Field *field, const DealTable *table, GArray *layouts)
{
    double odds[FIELD_MAX_CELLS];
    deal_table_odds(table, odds);
    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++) {
        guint mined = 0;
        for (guint n = 0; n < layouts->len && field->cells[cell] == CELL_CLOSED; n++)
            mined += g_array_index(layouts, Layout, n).mine[cell];
        g_assert_cmpfloat_with_epsilon(odds[cell], (double)mined / layouts->len, 1e-13);
        g_assert_cmpint(odds[cell] == 1, ==, mined == layouts->len);
        g_assert_cmpint(odds[cell] == 0, ==, mined == 0);
    }
}

static void assert_agrees_with_brute_force(const Field *field, GRand *rand)
{
    g_autoptr(GArray) layouts = brute_force(field);
    g_autoptr(GError) error = NULL;
    g_autoptr(DealTable) table = deal_table_new(field, DEAL_STATE_LIMIT, &error);
    if (layouts->len == 0) {
        g_assert_error(error, DEAL_ERROR, DEAL_ERROR_IMPOSSIBLE);
        return;
    }
    g_assert_no_error(error);
    g_autofree char *count = deal_table_count(table);
    g_assert_cmpuint(g_ascii_strtoull(count, NULL, 10), ==, layouts->len);
    assert_order(table, layouts, rand);
    assert_odds(field, table, layouts);
}

static void test_small_games(void)
{
    static const FieldShape shapes[] = {
        {4, 4, 5}, {5, 3, 4}, {3, 5, 7}, {8, 2, 3}, {16, 1, 4}, {1, 9, 3}, {3, 3, 8}, {2, 2, 4},
    };
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    for (guint game = 0; game < 6 * G_N_ELEMENTS(shapes); game++) {
        Field field;
        field_init(&field, shapes[game % G_N_ELEMENTS(shapes)]);
        while (!field_is_finished(&field)) {
            fixture_click(&field, fixture_random_cell(&field, rand), rand);
            assert_agrees_with_brute_force(&field, rand);
        }
    }
}

static void test_made_up_numbers(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(2);
    for (guint trial = 0; trial < 300; trial++) {
        Field field;
        field_init(&field, (FieldShape){4, 3, (guint8)g_rand_int_range(rand, 1, 9)});
        for (guint number = 0; number <= trial % 4; number++)
            field.cells[fixture_random_cell(&field, rand)] = (guint8)g_rand_int_range(rand, 0, 6);
        assert_agrees_with_brute_force(&field, rand);
    }
    Field eight = fixture_field("....\n.8..\n....\n", 9);
    assert_agrees_with_brute_force(&eight, rand);
}

/* Numbers that share no cell give the widest counts on the frontier. */
static void test_lattice(void)
{
    Field field;
    field_init(&field, FIELD_CLASSIC);
    for (guint n = 0; n < 25; n++)
        field.cells[(1 + n / 5 * 3) * 16 + 1 + n % 5 * 3] = 2;

    g_autoptr(DealTable) table = deal_table_new(&field, DEAL_STATE_LIMIT, NULL);
    g_autofree char *count = deal_table_count(table);
    g_assert_cmpstr(count, ==, "1509909033949224437981629384719597568"); /* C(8, 2) ^ 25 */
    double odds[FIELD_MAX_CELLS];
    deal_table_odds(table, odds);
    g_assert_cmpfloat_with_epsilon(odds[0], 0.25, 1e-13);
    g_assert_cmpfloat(odds[255], ==, 0);
}

static void test_samples_follow_the_odds(void)
{
    const guint samples = 10000;
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    Field field = fixture_field("......\n.2..A.\n..3...\n......\n1.....\n", 8);
    g_autoptr(DealTable) table = deal_table_new(&field, DEAL_STATE_LIMIT, NULL);

    double mined[FIELD_MAX_CELLS] = {0};
    for (guint n = 0; n < samples; n++) {
        guint8 mines[FIELD_MAX_MINES];
        g_assert_cmpuint(deal_table_sample(table, rand, mines), ==, 7);
        Layout layout = {.mine[10] = 1};
        for (guint i = 0; i < 7; i++) {
            g_assert_false(layout.mine[mines[i]]);
            layout.mine[mines[i]] = 1;
            mined[mines[i]]++;
        }
        g_assert_true(fits(&field, &layout));
    }

    double odds[FIELD_MAX_CELLS];
    deal_table_odds(table, odds);
    for (guint cell = 0; cell < field_cell_count(&field); cell++)
        g_assert_cmpfloat_with_epsilon(mined[cell] / samples, odds[cell], 0.02);
}

static void assert_load(const Field *field, gsize expected)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DealTable) table = deal_table_new(field, expected, &error);
    g_assert_no_error(error);
    g_assert_cmpuint(deal_table_states(table), ==, expected);
    g_assert_null(deal_table_new(field, expected - 1, &error));
    g_assert_error(error, DEAL_ERROR, DEAL_ERROR_TOO_COMPLEX);
}

/* The example in docs/reference/dealing.md. */
static void test_limit_is_exact(void)
{
    Field field = fixture_field(".1.1.\n", 2);
    assert_load(&field, 6);
}

static void test_heavy_position(void)
{
    g_autofree char *text = fixture_read("heavy-position.txt");
    Field field = fixture_field(text, 50);
    g_autoptr(GError) error = NULL;
    g_assert_null(deal_table_new(&field, 1000, &error));
    g_assert_error(error, DEAL_ERROR, DEAL_ERROR_TOO_COMPLEX);

    g_autoptr(DealTable) table = deal_table_new(&field, DEAL_STATE_LIMIT, NULL);
    g_autofree char *count = deal_table_count(table);
    g_assert_cmpstr(count, ==, "23833256154413684141299282");
    g_assert_cmpuint(deal_table_states(table), ==, 5059858);

    g_autoptr(GRand) rand = g_rand_new_with_seed(4);
    Seed seed = fixture_seed(rand);
    Layout layout;
    deal_table_draw(table, &seed, &layout);
    g_assert_true(fits(&field, &layout));

    double odds[FIELD_MAX_CELLS];
    double mines = 0;
    deal_table_odds(table, odds);
    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++)
        mines += odds[cell];
    g_assert_cmpfloat_with_epsilon(mines, 50, 1e-9);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/deal/small-games", test_small_games);
    g_test_add_func("/deal/made-up-numbers", test_made_up_numbers);
    g_test_add_func("/deal/lattice", test_lattice);
    g_test_add_func("/deal/samples-follow-the-odds", test_samples_follow_the_odds);
    g_test_add_func("/deal/limit-is-exact", test_limit_is_exact);
    g_test_add_func("/deal/heavy-position", test_heavy_position);
    return g_test_run();
}
