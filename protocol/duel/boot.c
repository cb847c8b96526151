#include "protocol/duel/boot.h"

#include "protocol/duel/internal.h"

#define GROUP "Boot"
#define KEY_ID "id"
#define KEY_BEGAN_AT "began-at"

void boot_save(const Boot *boot, const Duel *duel, GKeyFile *file)
{
    if (duel_is_local(duel))
        return;
    g_key_file_set_string(file, GROUP, KEY_ID, boot->id);
    g_key_file_set_int64(file, GROUP, KEY_BEGAN_AT, boot->began_at);
}

static void set_back(Duel *duel, gint64 by)
{
    DuelState *state = &duel->state;
    gint64 *times[] = {&state->progress_at, &state->returned_at, &state->declared_at,
                       &duel->turn_at};
    for (gsize i = 0; i < G_N_ELEMENTS(times); i++)
        *times[i] -= MIN(*times[i], by);
    for (guint i = 0; i < DUEL_WAITS; i++)
        state->waits_from[i] -= MIN(state->waits_from[i], by);
}

void boot_follow(const Boot *boot, Duel *duel, GKeyFile *file, gint64 now)
{
    g_autofree char *id = g_key_file_get_string(file, GROUP, KEY_ID, NULL);
    gint64 began_at = g_key_file_get_int64(file, GROUP, KEY_BEGAN_AT, NULL);
    if (!id || duel_is_local(duel))
        return;
    if (!g_str_equal(id, boot->id))
        timing_note_unknown_absence(duel, now);
    /* A clock that is ahead is believed: a virtual machine does not count the time that it stood.
     */
    else if (began_at > boot->began_at)
        set_back(duel, began_at - boot->began_at);
}
