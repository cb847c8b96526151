#include "plugin/core/match/storing.h"

#include "plugin/core/clock.h"
#include "plugin/core/disk/history.h"

/* A step that nothing waits for is stored after the window has drawn it. */
#define LAZY_TIME 50
#define RETRY_TIME (3 * DUEL_SECOND)
/* After this long we stop looking for a peer who never acknowledged the end. */
#define NOTICE_TIME (DUEL_MINUTE * 60 * 24 * 30)

typedef enum {
    FILE_CURRENT,
    FILE_BEHIND,
    FILE_FOREIGN, /* another client on this machine accepted too, and has it */
} FileState;

struct Storing {
    Duel *duel;
    GKeyFile *file;
    Store *store; /* NULL until the first write */
    FileState state;
    gint64 due_at;
    char *error;
    Outcome recorded; /* as last written to the history */
    guint recorded_clicks;
};

Storing *storing_new(const char *account, const char *counterpart, Duel *duel)
{
    Storing *storing = g_new0(Storing, 1);
    *storing = (Storing){.duel = duel, .file = g_key_file_new(), .due_at = DUEL_NEVER};
    storing_set_text(storing, MATCH_KEY_ACCOUNT, account);
    storing_set_text(storing, MATCH_KEY_COUNTERPART, counterpart);
    return storing;
}

Storing *storing_open(const char *account, const ShelvedDuel *kept, GError **error)
{
    g_autoptr(Store) store = store_open(account, kept, error);
    GKeyFile *file = store ? store_read(store, error) : NULL;
    if (!file)
        return NULL;
    Storing *storing = g_new0(Storing, 1);
    *storing = (Storing){.file = file, .store = g_steal_pointer(&store), .due_at = DUEL_NEVER};
    return storing;
}

Duel *storing_load_duel(Storing *storing, GError **error)
{
    g_autofree char *counterpart = storing_get_text(storing, MATCH_KEY_COUNTERPART);
    storing->duel = counterpart ? duel_load(storing->file) : NULL;
    if (!storing->duel)
        store_set_aside(storing->store, error);
    return storing->duel;
}

void storing_close(Storing *storing)
{
    g_clear_pointer(&storing->store, store_close);
}

void storing_free(Storing *storing)
{
    storing_close(storing);
    g_key_file_unref(storing->file);
    g_free(storing->error);
    g_free(storing);
}

GKeyFile *storing_file(const Storing *storing)
{
    return storing->file;
}

void storing_touch(Storing *storing)
{
    if (storing->state == FILE_CURRENT)
        storing->state = FILE_BEHIND;
}

gboolean storing_get_flag(const Storing *storing, const char *key)
{
    return g_key_file_get_boolean(storing->file, MATCH_GROUP, key, NULL);
}

void storing_set_flag(Storing *storing, const char *key, gboolean value)
{
    if (value != storing_get_flag(storing, key))
        storing_set_text(storing, key, value ? "true" : "false");
}

char *storing_get_text(const Storing *storing, const char *key)
{
    return g_key_file_get_string(storing->file, MATCH_GROUP, key, NULL);
}

void storing_set_text(Storing *storing, const char *key, const char *value)
{
    g_key_file_set_string(storing->file, MATCH_GROUP, key, value);
    storing_touch(storing);
}

static gboolean record_is_behind(const Storing *storing)
{
    if (!duel_is_finished(storing->duel))
        return FALSE;
    Outcome outcome = duel_outcome(storing->duel);
    const Outcome *recorded = &storing->recorded;
    return recorded->ending != outcome.ending || recorded->winner != outcome.winner ||
           recorded->disputed != outcome.disputed ||
           storing->recorded_clicks != duel_field(storing->duel)->clicks;
}

gboolean storing_has_file(const Storing *storing)
{
    return storing->store != NULL;
}

gboolean storing_is_behind(const Storing *storing)
{
    if (storing->state == FILE_FOREIGN)
        return FALSE;
    return duel_needs_storing(storing->duel) || record_is_behind(storing) ||
           (storing->state == FILE_BEHIND && duel_has_secrets(storing->duel));
}

char *storing_opponent(const Storing *storing)
{
    char *real = storing_get_text(storing, MATCH_KEY_REAL_ADDRESS);
    return real ? real : store_file_peer(storing->file);
}

Record *storing_to_record(const Storing *storing)
{
    Record *record = duel_to_record(storing->duel);
    record->opponent = storing_opponent(storing);
    return record;
}

static gboolean write_record(Storing *storing, GError **error)
{
    g_autoptr(Record) record = storing_to_record(storing);
    if (!history_add(record, error))
        return FALSE;
    storing->recorded = record->outcome;
    storing->recorded_clicks = record->clicks;
    return TRUE;
}

static Shelf shelf_for(const Storing *storing)
{
    const Duel *duel = storing->duel;
    if (duel_state(duel)->stage == STAGE_CLOSED)
        return SHELF_SETTLED;
    /* The open shelf is what brings a duel back, should we stop before its record is written. */
    if (!duel_is_finished(duel) || record_is_behind(storing))
        return duel_is_over(duel) ? store_shelf(storing->store) : SHELF_OPEN;
    gboolean is_stale = clock_now() - duel_state(duel)->progress_at > NOTICE_TIME;
    gboolean is_done = duel_is_settled(duel) && !storing_get_flag(storing, MATCH_KEY_SERIES_OPEN);
    return is_done || is_stale ? SHELF_SETTLED : SHELF_OPEN;
}

static gboolean write_state(Storing *storing, GError **error)
{
    if (!storing->store) {
        g_autofree char *account = storing_get_text(storing, MATCH_KEY_ACCOUNT);
        g_autofree char *counterpart = storing_get_text(storing, MATCH_KEY_COUNTERPART);
        g_autofree char *id = game_id_to_text(&duel_state(storing->duel)->id);
        storing->store = store_create(account, counterpart, id, error);
    }
    if (!storing->store)
        return FALSE;
    duel_save(storing->duel, storing->file);
    if (!store_write(storing->store, storing->file, shelf_for(storing), error))
        return FALSE;
    duel_stored(storing->duel);
    storing->state = FILE_CURRENT;
    return TRUE;
}

gboolean storing_flush(Storing *storing)
{
    if (!storing_is_behind(storing))
        return TRUE;
    g_autoptr(GError) error = NULL;
    gboolean is_stored = write_state(storing, &error);
    if (is_stored && record_is_behind(storing))
        is_stored = write_record(storing, &error) && write_state(storing, &error);
    if (!storing->store && g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_AGAIN)) {
        duel_close(storing->duel, CLOSE_TAKEN);
        storing->state = FILE_FOREIGN;
        g_clear_error(&error);
    }
    storing->due_at = is_stored ? DUEL_NEVER : clock_now() + RETRY_TIME;
    /* The first message stands, as each try may name another temporary file. */
    if (!error)
        g_clear_pointer(&storing->error, g_free);
    else if (!storing->error)
        storing->error = g_strdup(error->message);
    return is_stored;
}

void storing_tick(Storing *storing)
{
    gboolean is_urgent = duel_has_message(storing->duel) && !storing->error;
    if (!storing_is_behind(storing))
        storing->due_at = DUEL_NEVER;
    else if (is_urgent || clock_now() >= storing->due_at)
        storing_flush(storing);
    else if (storing->due_at == DUEL_NEVER)
        storing->due_at = clock_now() + LAZY_TIME;
}

gint64 storing_deadline(const Storing *storing)
{
    return storing->due_at;
}

const char *storing_error(const Storing *storing)
{
    return storing->error;
}
