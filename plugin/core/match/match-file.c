#include "plugin/core/match/match-file.h"

#include "base/jid.h"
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
    FILE_FOREIGN, /* it has no account, or another client on this machine accepted too */
} FileState;

struct MatchFile {
    Duel *duel;
    GKeyFile *keys;
    char *counterpart;
    char *address;
    char *guest;
    gboolean in_room;
    Store *store; /* NULL until the first write */
    FileState state;
    gint64 due_at;
    char *error;
    Outcome recorded; /* as last written to the history */
    guint recorded_moves;
};

MatchFile *match_file_new(const char *account, const char *counterpart, gboolean in_room,
                          Duel *duel)
{
    MatchFile *file = g_new(MatchFile, 1);
    *file = (MatchFile){.duel = duel,
                        .keys = g_key_file_new(),
                        .counterpart = g_strdup(counterpart),
                        .in_room = in_room,
                        .state = account ? FILE_CURRENT : FILE_FOREIGN,
                        .due_at = DUEL_NEVER};
    match_file_set_text(file, MATCH_KEY_ACCOUNT, account ? account : "");
    match_file_set_text(file, MATCH_KEY_COUNTERPART, counterpart);
    match_file_set_flag(file, MATCH_KEY_IN_ROOM, in_room);
    return file;
}

MatchFile *match_file_open(const char *account, const DuelName *kept, GError **error)
{
    g_autoptr(Store) store = store_open(account, kept, error);
    GKeyFile *keys = store ? store_read(store, error) : NULL;
    if (!keys)
        return NULL;
    MatchFile *file = g_new(MatchFile, 1);
    *file = (MatchFile){.keys = keys, .store = g_steal_pointer(&store), .due_at = DUEL_NEVER};
    file->counterpart = match_file_get_text(file, MATCH_KEY_COUNTERPART);
    file->address = match_file_get_text(file, MATCH_KEY_ADDRESS);
    file->guest = match_file_get_text(file, MATCH_KEY_GUEST);
    file->in_room = match_file_get_flag(file, MATCH_KEY_IN_ROOM);
    return file;
}

Duel *match_file_load_duel(MatchFile *file, GError **error)
{
    file->duel = file->counterpart ? duel_load(file->keys) : NULL;
    Boot boot = clock_boot();
    if (file->duel)
        boot_follow(&boot, file->duel, file->keys, clock_now());
    else
        store_set_aside(file->store, error);
    return file->duel;
}

void match_file_close(MatchFile *file)
{
    g_clear_pointer(&file->store, store_close);
}

void match_file_free(MatchFile *file)
{
    match_file_close(file);
    g_key_file_unref(file->keys);
    g_free(file->counterpart);
    g_free(file->address);
    g_free(file->guest);
    g_free(file->error);
    g_free(file);
}

const char *match_file_counterpart(const MatchFile *file)
{
    return file->counterpart;
}

gboolean match_file_is_in_room(const MatchFile *file)
{
    return file->in_room;
}

const char *match_file_address(const MatchFile *file)
{
    return file->address;
}

static void set_first(MatchFile *file, const char *key, const char *value)
{
    if (value && !file->guest && !g_key_file_has_key(file->keys, MATCH_GROUP, key, NULL))
        match_file_set_text(file, key, value);
}

void match_file_set_address(MatchFile *file, const char *address, const Presence *presence)
{
    g_free(file->address);
    file->address = g_strdup(address);
    match_file_set_text(file, MATCH_KEY_ADDRESS, address);
    g_autofree char *occupant = presence_occupant_key(presence, file->address);
    set_first(file, MATCH_KEY_REAL_ADDRESS, presence_real_address(presence, file->address));
    set_first(file, MATCH_KEY_OCCUPANT, occupant);
}

void match_file_set_lender(MatchFile *file, const char *lender, const char *guest)
{
    char *copy = g_strdup(guest);
    g_free(file->guest);
    file->guest = copy;
    g_free(file->counterpart);
    file->counterpart = jid_bare(lender);
    file->in_room = jid_resource(lender) != NULL;
    g_clear_pointer(&file->address, g_free);
    g_key_file_remove_key(file->keys, MATCH_GROUP, MATCH_KEY_ADDRESS, NULL);
    match_file_set_text(file, MATCH_KEY_GUEST, file->guest);
    match_file_set_text(file, MATCH_KEY_COUNTERPART, file->counterpart);
    match_file_set_flag(file, MATCH_KEY_IN_ROOM, file->in_room);
}

const char *match_file_guest(const MatchFile *file)
{
    return file->guest;
}

const char *match_file_peer(const MatchFile *file, PeerKind *kind)
{
    if (file->guest && kind)
        *kind = jid_resource(file->guest) ? PEER_OCCUPANT : PEER_CONTACT;
    if (file->guest)
        return file->guest;
    gboolean is_occupant = file->in_room && file->address;
    if (kind)
        *kind = is_occupant ? PEER_OCCUPANT : file->in_room ? PEER_ROOM : PEER_CONTACT;
    return is_occupant ? file->address : file->counterpart;
}

GKeyFile *match_file_keys(const MatchFile *file)
{
    return file->keys;
}

void match_file_touch(MatchFile *file)
{
    if (file->state == FILE_CURRENT)
        file->state = FILE_BEHIND;
}

gboolean match_file_get_flag(const MatchFile *file, const char *key)
{
    return g_key_file_get_boolean(file->keys, MATCH_GROUP, key, NULL);
}

void match_file_set_flag(MatchFile *file, const char *key, gboolean value)
{
    if (value != match_file_get_flag(file, key))
        match_file_set_text(file, key, value ? "true" : "false");
}

char *match_file_get_text(const MatchFile *file, const char *key)
{
    return g_key_file_get_string(file->keys, MATCH_GROUP, key, NULL);
}

void match_file_set_text(MatchFile *file, const char *key, const char *value)
{
    g_key_file_set_string(file->keys, MATCH_GROUP, key, value);
    match_file_touch(file);
}

static gboolean record_is_behind(const MatchFile *file)
{
    if (!duel_is_finished(file->duel))
        return FALSE;
    Outcome outcome = duel_outcome(file->duel);
    const Outcome *recorded = &file->recorded;
    return recorded->ending != outcome.ending || recorded->winner != outcome.winner ||
           recorded->disputed != outcome.disputed ||
           file->recorded_moves != duel_position(file->duel)->moves;
}

gboolean match_file_exists(const MatchFile *file)
{
    return file->store != NULL;
}

gboolean match_file_is_open(const MatchFile *file)
{
    return file->store && store_folder(file->store) == DUELS_OPEN;
}

DuelName match_file_name(const MatchFile *file)
{
    g_autofree char *id = game_id_to_text(&duel_state(file->duel)->id);
    return duel_name(file->counterpart, id);
}

gboolean match_file_is_behind(const MatchFile *file)
{
    if (file->state == FILE_FOREIGN)
        return FALSE;
    return duel_needs_storing(file->duel) || record_is_behind(file) ||
           (file->state == FILE_BEHIND && duel_has_secrets(file->duel));
}

static char *opponent_address(const MatchFile *file)
{
    char *real = match_file_get_text(file, MATCH_KEY_REAL_ADDRESS);
    return real ? real : g_strdup(match_file_peer(file, NULL));
}

static char *anonymous_occupant(const MatchFile *file)
{
    return g_key_file_has_key(file->keys, MATCH_GROUP, MATCH_KEY_REAL_ADDRESS, NULL)
               ? NULL
               : match_file_get_text(file, MATCH_KEY_OCCUPANT);
}

char *match_file_opponent(const MatchFile *file)
{
    char *occupant = anonymous_occupant(file);
    return occupant ? occupant : opponent_address(file);
}

Record *match_file_to_record(const MatchFile *file)
{
    Record *record = duel_to_record(file->duel);
    g_autofree char *own = g_key_file_get_string(file->keys, OWN_SEAT_GROUP, SEAT_KEY_KIND, NULL);
    if (own && !g_str_equal(own, SEAT_KIND_OWNER))
        record->own = PLAYER_NONE;
    record->opponent = *file->counterpart ? opponent_address(file) : NULL;
    record->occupant = anonymous_occupant(file);
    record->by_chat = duel_is_local(file->duel) && record->opponent;
    return record;
}

static gboolean write_record(MatchFile *file, GError **error)
{
    g_autoptr(Record) record = match_file_to_record(file);
    if (!history_add(record, error))
        return FALSE;
    file->recorded = record->outcome;
    file->recorded_moves = record->count;
    return TRUE;
}

static DuelFolder folder_for(const MatchFile *file)
{
    const Duel *duel = file->duel;
    if (duel_state(duel)->stage == STAGE_CLOSED)
        return DUELS_SETTLED;
    /* The open folder is what brings a duel back, should we stop before its record is written. */
    if (!duel_is_finished(duel) || record_is_behind(file))
        return duel_is_over(duel) ? store_folder(file->store) : DUELS_OPEN;
    gboolean is_stale = clock_now() - duel_state(duel)->progress_at > NOTICE_TIME;
    gboolean is_done = duel_is_settled(duel) && !match_file_get_flag(file, MATCH_KEY_SERIES_OPEN) &&
                       !match_file_get_flag(file, MATCH_KEY_ENDING_OWED);
    return is_done || is_stale ? DUELS_SETTLED : DUELS_OPEN;
}

static gboolean write_state(MatchFile *file, GError **error)
{
    if (!file->store) {
        g_autofree char *account = match_file_get_text(file, MATCH_KEY_ACCOUNT);
        g_autofree char *id = game_id_to_text(&duel_state(file->duel)->id);
        file->store = store_create(account, file->counterpart, id, error);
    }
    if (!file->store)
        return FALSE;
    Boot boot = clock_boot();
    duel_save(file->duel, file->keys);
    boot_save(&boot, file->duel, file->keys);
    if (!store_write(file->store, file->keys, folder_for(file), error))
        return FALSE;
    duel_stored(file->duel);
    file->state = FILE_CURRENT;
    return TRUE;
}

gboolean match_file_flush(MatchFile *file)
{
    if (!match_file_is_behind(file))
        return TRUE;
    g_autoptr(GError) error = NULL;
    gboolean is_stored = write_state(file, &error);
    if (is_stored && record_is_behind(file))
        is_stored = write_record(file, &error) && write_state(file, &error);
    if (!file->store && g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_AGAIN)) {
        duel_close(file->duel, CLOSE_TAKEN);
        file->state = FILE_FOREIGN;
        g_clear_error(&error);
    }
    file->due_at = is_stored ? DUEL_NEVER : clock_now() + RETRY_TIME;
    /* The first message stands, as each try may name another temporary file. */
    if (!error)
        g_clear_pointer(&file->error, g_free);
    else if (!file->error)
        file->error = g_strdup(error->message);
    return is_stored;
}

void match_file_tick(MatchFile *file)
{
    gboolean is_urgent = duel_has_message(file->duel) && !file->error;
    if (!match_file_is_behind(file))
        file->due_at = DUEL_NEVER;
    else if (is_urgent || clock_now() >= file->due_at)
        match_file_flush(file);
    else if (file->due_at == DUEL_NEVER)
        file->due_at = clock_now() + LAZY_TIME;
}

gint64 match_file_deadline(const MatchFile *file)
{
    return file->due_at;
}

const char *match_file_error(const MatchFile *file)
{
    return file->error;
}
