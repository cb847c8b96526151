#include "tests/games/minefield/rules/fixtures.h"

#include <string.h>

Field fixture_field(const char *text, guint8 mines)
{
    static const char contents[] = "012345678.AB";
    gsize columns = strcspn(text, "\n");
    Field field;
    field_init(&field,
               (FieldShape){(guint8)columns, (guint8)((strlen(text) + 1) / (columns + 1)), mines});
    for (guint cell = 0; cell < field_cell_count(&field); cell++) {
        char letter = text[cell + cell / columns];
        field.cells[cell] = (guint8)(strchr(contents, letter) - contents);
        field.score[PLAYER_A] += letter == 'A';
        field.score[PLAYER_B] += letter == 'B';
    }
    return field;
}

char *fixture_read(const char *name)
{
    g_autoptr(GError) error = NULL;
    char *text = NULL;
    g_autofree char *path = g_test_build_filename(G_TEST_DIST, "data", name, NULL);
    g_file_get_contents(path, &text, NULL, &error);
    g_assert_no_error(error);
    return text;
}

Seed fixture_seed(GRand *rand)
{
    Seed seed;
    for (gsize i = 0; i < sizeof seed.bytes; i++)
        seed.bytes[i] = (guint8)g_rand_int(rand);
    return seed;
}

guint fixture_random_cell(const Field *field, GRand *rand)
{
    guint cell = 0;
    do
        cell = (guint)g_rand_int_range(rand, 0, (gint32)field_cell_count(field));
    while (field->cells[cell] != CELL_CLOSED);
    return cell;
}

gsize fixture_click(Field *field, guint cell, GRand *rand)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(DealTable) table = deal_table_new(field, DEAL_STATE_LIMIT, &error);
    g_assert_no_error(error);
    Seed seed = fixture_seed(rand);
    Layout layout;
    deal_table_draw(table, &seed, &layout);
    field_open(field, cell, &layout);
    return deal_table_states(table);
}

void fixture_keep_result(GObject *source, GAsyncResult *result, gpointer slot)
{
    *(GAsyncResult **)slot = g_object_ref(result);
}
