#include "tests/protocol/duel/driver.h"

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
    if (!duel_is_behind(duel))
        return FALSE;
    const Rules *rules = duel_position(duel)->rules;
    void *prepared = rules->prepare ? rules->prepare(duel_position(duel), 0) : NULL;
    g_assert_true(prepared || !rules->prepare);
    duel_step(duel, prepared, now);
    if (prepared)
        rules->free_prepared(prepared);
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

Move driver_random_move(GRand *random, const Duel *duel)
{
    return position_random_move(duel_position(duel), g_rand_int(random));
}
