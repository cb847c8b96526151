#include "base/solo/autosave.h"

/* Longer than a move's usual animation, which a write to disk would make stutter. */
#define DELAY_MS 300

static void save_now(void *data)
{
    Autosave *autosave = data;
    autosave->timer = 0;
    autosave->save(autosave->data);
}

void autosave_soon(Autosave *autosave)
{
    if (!autosave->timer)
        autosave->timer = g_timeout_add_once(DELAY_MS, save_now, autosave);
}

gboolean autosave_cancel(Autosave *autosave)
{
    gboolean was_due = autosave->timer != 0;
    g_clear_handle_id(&autosave->timer, g_source_remove);
    return was_due;
}

const char *autosave_path(const Autosave *autosave)
{
    return autosave->slot ? save_slot_path(autosave->slot) : NULL;
}

void autosave_set_slot(Autosave *autosave, SaveSlot *slot)
{
    autosave_cancel(autosave);
    g_clear_pointer(&autosave->slot, save_slot_release);
    autosave->slot = slot;
}
