#include "plugin/games/minefield/table/trail.h"

#define GAMES 40

/* The trail as someone would note it who saw every field. */
typedef struct {
    guint8 turn[2][FIELD_MAX_CELLS]; /* each player's latest */
    int last_click[2];
    guint run;
} Witness;

static void witness_click(Witness *witness, const Field *before, const Field *after)
{
    Player player = before->turn;
    if (witness->run == 0) {
        memset(witness->turn[player], TRAIL_NONE, FIELD_MAX_CELLS);
    }
    for (guint cell = 0; cell < field_cell_count(after); cell++) {
        if (before->cells[cell] != after->cells[cell]) {
            witness->turn[player][cell] =
                (int)cell == after->last_cell ? TRAIL_CLICKED : TRAIL_SPREAD;
        }
    }
    witness->last_click[player] = after->last_cell;
    witness->run = after->score[player] > before->score[player] ? witness->run + 1 : 0;
}

static void assert_trail(const Witness *witness, const Field *field, const guint8 *clicks,
                         Player me)
{
    Player marked = me == PLAYER_NONE ? field->last_by : player_other(me);
    guint8 expected[FIELD_MAX_CELLS];
    memcpy(expected, witness->turn[marked], sizeof expected);
    if (me != PLAYER_NONE && witness->last_click[player_other(marked)] != FIELD_NO_CELL) {
        expected[witness->last_click[player_other(marked)]] = TRAIL_OTHER;
    }
    Trail trail = trail_trace(field, clicks, field->clicks, me);
    g_assert_cmpmem(trail.marks, sizeof trail.marks, expected, sizeof expected);
    g_assert_cmpuint(trail.run, ==, witness->run);
}

static void play(GRand *dice, FieldShape shape)
{
    Field field;
    field_init(&field, shape);
    int cells = (int)field_cell_count(&field);
    Layout layout = {{0}};
    for (guint laid = 0; laid < shape.mines;) {
        guint8 *mine = &layout.mine[g_rand_int_range(dice, 0, cells)];
        laid += !*mine;
        *mine = TRUE;
    }
    Witness witness = {.last_click = {FIELD_NO_CELL, FIELD_NO_CELL}};
    guint8 clicks[FIELD_MAX_CELLS];
    while (!field_is_finished(&field)) {
        guint cell = (guint)g_rand_int_range(dice, 0, cells);
        if (!field_can_open(&field, cell)) {
            continue;
        }
        Field before = field;
        clicks[field.clicks] = (guint8)cell;
        field_open(&field, cell, &layout);
        witness_click(&witness, &before, &field);
        for (Player me = PLAYER_A; me <= PLAYER_NONE; me++) {
            assert_trail(&witness, &field, clicks, me);
        }
    }
}

static void test_the_clicks_alone_give_the_trail(void)
{
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (int game = 0; game < GAMES; game++) {
        play(dice, game % 2 ? FIELD_QUICK : FIELD_CLASSIC);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/trail/the-clicks-alone-give-it", test_the_clicks_alone_give_the_trail);
    return g_test_run();
}
