/* A match on disk: its state while it lasts, and its record once it is over. */
#include "plugin/core/match/storing.h"

#include "plugin/core/disk/history.h"
#include "plugin/core/internal.h"

#define RETRY_TIME (3 * DUEL_SECOND)
/* After this long we stop looking for a peer who never acknowledged the end. */
#define NOTICE_TIME (DUEL_MINUTE * 60 * 24 * 30)

static const struct {
    const char *key;
    gsize offset;
} flags[] = {
    {MATCH_KEY_IN_ROOM, offsetof(Match, in_room)},
    {"sees-presence", offsetof(Match, sees_presence)},
    {"public-allowed", offsetof(Match, public_allowed)},
    {"parked", offsetof(Match, parked)},
    {"start-announced", offsetof(Match, start_announced)},
    {"end-announced", offsetof(Match, end_announced)},
    {"end-noted", offsetof(Match, end_noted)},
};

static gboolean record_is_behind(const Match *match)
{
    if (match_phase(match) != MATCH_OVER)
        return FALSE;
    Outcome outcome = duel_outcome(match->duel);
    return match->recorded.ending != outcome.ending || match->recorded.winner != outcome.winner ||
           match->recorded.disputed != outcome.disputed ||
           match->recorded_clicks != duel_field(match->duel)->clicks;
}

gboolean storing_is_behind(const Match *match)
{
    if (match->is_foreign)
        return FALSE;
    return duel_needs_storing(match->duel) ||
           (match->needs_storing && duel_has_secrets(match->duel)) || record_is_behind(match);
}

static gboolean write_record(Match *match, GError **error)
{
    g_autoptr(Record) record = match_to_record(match);
    if (!history_add(record, error))
        return FALSE;
    match->recorded = record->outcome;
    match->recorded_clicks = record->clicks;
    return TRUE;
}

static Shelf shelf_for(const Match *match)
{
    if (match_phase(match) == MATCH_CLOSED)
        return SHELF_SETTLED;
    /* The open shelf is what brings a duel back, should we stop before its record is written. */
    if (match_phase(match) != MATCH_OVER || record_is_behind(match))
        return duel_is_over(match->duel) ? store_shelf(match->store) : SHELF_OPEN;
    gboolean is_stale = clock_now() - duel_state(match->duel)->progress_at > NOTICE_TIME;
    return duel_is_settled(match->duel) || is_stale ? SHELF_SETTLED : SHELF_OPEN;
}

static gboolean write_state(Match *match, GError **error)
{
    const char *account = match->account->address;
    g_autofree char *id = game_id_to_text(&duel_state(match->duel)->id);
    if (!match->store)
        match->store = store_create(account, match->counterpart, id, error);
    if (!match->store)
        return FALSE;

    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_string(file, MATCH_GROUP, MATCH_KEY_ACCOUNT, account);
    g_key_file_set_string(file, MATCH_GROUP, MATCH_KEY_COUNTERPART, match->counterpart);
    if (match->address)
        g_key_file_set_string(file, MATCH_GROUP, MATCH_KEY_ADDRESS, match->address);
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++)
        g_key_file_set_boolean(file, MATCH_GROUP, flags[i].key,
                               G_STRUCT_MEMBER(gboolean, match, flags[i].offset));
    duel_save(match->duel, file);
    if (!store_write(match->store, file, shelf_for(match), error))
        return FALSE;
    duel_stored(match->duel);
    match->needs_storing = FALSE;
    return TRUE;
}

static void set_storage_error(Match *match, const GError *error)
{
    match->wants_presenting |= error && !match->storage_error && !match->presented;
    g_free(match->storage_error);
    match->storage_error = error ? g_strdup(error->message) : NULL;
    if (!error) {
        duel_note_absence(match->duel, clock_now());
        match->called_at = clock_now();
    }
    routing_refresh(match);
    match_pump_soon(match);
}

gboolean storing_store(Match *match)
{
    if (!storing_is_behind(match))
        return TRUE;
    g_autoptr(GError) error = NULL;
    gboolean is_stored = write_state(match, &error);
    if (is_stored && record_is_behind(match))
        is_stored = write_record(match, &error) && write_state(match, &error);
    if (!match->store && g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_AGAIN)) {
        duel_close(match->duel, CLOSE_TAKEN);
        match->is_foreign = TRUE;
        g_clear_error(&error);
    }
    match->store_at = is_stored ? DUEL_NEVER : clock_now() + RETRY_TIME;
    if (g_strcmp0(match->storage_error, error ? error->message : NULL) != 0)
        set_storage_error(match, error);
    return is_stored;
}

static void report_once(Account *account, const ShelvedDuel *kept, const GError *error)
{
    /* Another chat client drives the duel, or has just moved it: nothing is wrong. */
    if (g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_AGAIN) ||
        g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        return;
    if (g_hash_table_add(account->reported, g_strdup(kept->id)))
        core_report(account->core, error->message);
}

static Match *restore(Account *account, Duel *duel, GKeyFile *file, const char *counterpart)
{
    Match *match = match_new(account, duel, counterpart, FALSE);
    for (gsize i = 0; i < G_N_ELEMENTS(flags); i++)
        G_STRUCT_MEMBER(gboolean, match, flags[i].offset) =
            g_key_file_get_boolean(file, MATCH_GROUP, flags[i].key, NULL);
    match->address = g_key_file_get_string(file, MATCH_GROUP, MATCH_KEY_ADDRESS, NULL);
    match->called_at = clock_now();
    /* A duel that was put away had its chat client running, which would have woken us. */
    if (!match->parked)
        duel_note_absence(duel, clock_now());
    routing_refresh(match);
    match_pump_soon(match);
    return match;
}

Match *storing_load(Account *account, const ShelvedDuel *kept, gboolean parked_too)
{
    /* Answering clicks that the player cannot see would run down their clock. */
    if (account->core->no_display)
        return NULL;
    g_autoptr(GError) error = NULL;
    g_autoptr(Store) store = store_open(account->address, kept, &error);
    g_autoptr(GKeyFile) file = store ? store_read(store, &error) : NULL;
    if (!file) {
        report_once(account, kept, error);
        return NULL;
    }
    if (!parked_too && g_key_file_get_boolean(file, MATCH_GROUP, "parked", NULL))
        return NULL;
    g_autofree char *counterpart =
        g_key_file_get_string(file, MATCH_GROUP, MATCH_KEY_COUNTERPART, NULL);
    Duel *duel = counterpart ? duel_load(file) : NULL;
    if (!duel) {
        store_set_aside(store, &error);
        report_once(account, kept, error);
        return NULL;
    }
    Match *match = restore(account, duel, file, counterpart);
    match->store = g_steal_pointer(&store);
    return match;
}
