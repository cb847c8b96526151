/* Whatever loads as a stored duel must be safe to take up. */
#include <stdint.h>

#include "tests/protocol/duel/driver.h"

#define SMALL_STATE_LIMIT 2000

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    /* GLib reads on to the NUL if the length is 0. */
    if (size == 0 || !g_key_file_load_from_data(file, (const char *)data, size, 0, NULL))
        return 0;
    g_autoptr(Duel) duel = duel_load(file);
    if (!duel)
        return 0;
    duel_set_online(duel, TRUE, START_TIME);
    const Rules *rules = duel_position(duel)->rules;
    while (duel_is_behind(duel)) {
        void *prepared =
            rules->prepare ? rules->prepare(duel_position(duel), SMALL_STATE_LIMIT) : NULL;
        duel_step(duel, prepared, START_TIME);
        if (prepared)
            rules->free_prepared(prepared);
    }
    duel_tick(duel, START_TIME);
    duel_claim(duel, START_TIME);
    g_free(driver_save(duel));
    duel_stored(duel);
    for (XmlNode *element; (element = duel_next_message(duel, NULL, NULL, START_TIME));)
        xml_free(element);
    record_free(duel_to_record(duel));
    return 0;
}
