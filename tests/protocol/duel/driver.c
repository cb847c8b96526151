#include "tests/protocol/duel/driver.h"

#include "protocol/dealing/deal.h"

void driver_fill(GRand *random, guint8 *bytes, gsize size)
{
    for (gsize i = 0; i < size; i++)
        bytes[i] = (guint8)g_rand_int(random);
}

Entrant driver_entrant(GRand *random, const char *name)
{
    Entrant entrant = {.name = name};
    driver_fill(random, entrant.secret.bytes, sizeof entrant.secret);
    driver_fill(random, entrant.key.bytes, sizeof entrant.key);
    return entrant;
}

gboolean driver_deal(Duel *duel, gint64 now)
{
    Seed seed;
    Layout layout;
    if (!duel_wants_deal(duel, &seed))
        return FALSE;
    g_autoptr(DealTable) table = deal_table_new(duel_field(duel), DEAL_STATE_LIMIT, NULL);
    g_assert_nonnull(table);
    deal_table_draw(table, &seed, &layout);
    duel_dealt(duel, &layout, now);
    return TRUE;
}

char *driver_save(Duel *duel)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    duel_save(duel, file);
    return g_key_file_to_data(file, NULL, NULL);
}

Duel *driver_load(const char *saved)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_assert_true(g_key_file_load_from_data(file, saved, (gsize)-1, G_KEY_FILE_NONE, NULL));
    Duel *duel = duel_load(file);
    g_assert_nonnull(duel);
    return duel;
}

guint driver_random_cell(GRand *random, const Field *field)
{
    for (;;) {
        guint cell = (guint)g_rand_int_range(random, 0, (gint32)field_cell_count(field));
        if (field_can_open(field, cell))
            return cell;
    }
}
