#include "plugin/core/disk/history.h"

#include "base/file.h"
#include "base/state-file.h"
#include "plugin/core/disk/store.h"
#include "protocol/duel/duel.h"

#define RECORD_SUFFIX ".duel"

static void unfinished_free(UnfinishedDuel *duel)
{
    g_free(duel->account);
    g_free(duel->peer);
    g_free(duel->peer_name);
    g_free(duel);
}

static void finished_free(FinishedDuel *duel)
{
    g_free(duel->path);
    record_free(duel->record);
    g_free(duel);
}

static void head_to_head_free(HeadToHead *score)
{
    g_free(score->opponent);
    g_free(score->name);
    g_free(score);
}

static int newest_first(gint64 a, gint64 b)
{
    return (a < b) - (a > b);
}

static int compare_unfinished(gconstpointer a, gconstpointer b)
{
    return newest_first((*(UnfinishedDuel *const *)a)->date, (*(UnfinishedDuel *const *)b)->date);
}

static int compare_finished(gconstpointer a, gconstpointer b)
{
    return newest_first((*(FinishedDuel *const *)a)->record->date,
                        (*(FinishedDuel *const *)b)->record->date);
}

static UnfinishedDuel *read_unfinished(const char *path, GError **error)
{
    g_autoptr(GKeyFile) file = store_peek(path, error);
    g_autoptr(Duel) duel = file ? duel_load(file) : NULL;
    g_autofree char *account =
        duel ? g_key_file_get_string(file, MATCH_GROUP, MATCH_KEY_ACCOUNT, NULL) : NULL;
    g_autofree char *peer = account ? store_file_peer(file) : NULL;
    if (file && !peer)
        state_file_set_aside(path, error);
    if (!peer || duel_state(duel)->stage != STAGE_STARTED || duel_is_over(duel))
        return NULL;
    const DuelState *state = duel_state(duel);
    UnfinishedDuel *unfinished = g_new0(UnfinishedDuel, 1);
    *unfinished = (UnfinishedDuel){
        .account = g_steal_pointer(&account),
        .peer = g_steal_pointer(&peer),
        .peer_name = g_strdup(state->sides[player_other(state->me)].name),
        .clicks = state->resolved,
        .date = state->progress_at / DUEL_SECOND,
    };
    return unfinished;
}

GPtrArray *history_unfinished(GPtrArray *problems)
{
    GPtrArray *duels = g_ptr_array_new_with_free_func((GDestroyNotify)unfinished_free);
    g_autoptr(GPtrArray) paths = shelf_all_open_paths();
    for (guint i = 0; i < paths->len; i++) {
        g_autoptr(GError) error = NULL;
        UnfinishedDuel *duel = read_unfinished(paths->pdata[i], &error);
        if (duel)
            g_ptr_array_add(duels, duel);
        else if (error && !g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
            g_ptr_array_add(problems, g_strdup(error->message));
    }
    g_ptr_array_sort(duels, compare_unfinished);
    return duels;
}

static char *records_folder(void)
{
    return state_file_path("records");
}

/* A damaged record is moved aside, so that it is reported once and never overwritten. */
static Record *read_record(const char *path, GError **error)
{
    g_autoptr(GError) failure = NULL;
    g_autoptr(GBytes) bytes = file_read(path, RECORD_MAX_SIZE, &failure);
    Record *record =
        bytes ? record_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), &failure)
              : NULL;
    if (!bytes || g_error_matches(failure, RECORD_ERROR, RECORD_ERROR_NEWER)) {
        g_autofree char *shown = g_filename_display_name(path);
        g_propagate_prefixed_error(error, g_steal_pointer(&failure), "%s: ", shown);
    } else if (!record) {
        state_file_set_aside(path, error);
    }
    return record;
}

GPtrArray *history_finished(GPtrArray *problems)
{
    GPtrArray *duels = g_ptr_array_new_with_free_func((GDestroyNotify)finished_free);
    g_autofree char *folder = records_folder();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        if (!g_str_has_suffix(name, RECORD_SUFFIX))
            continue;
        g_autoptr(GError) error = NULL;
        g_autofree char *path = g_build_filename(folder, name, NULL);
        Record *record = read_record(path, &error);
        if (!record) {
            g_ptr_array_add(problems, g_strdup(error->message));
            continue;
        }
        FinishedDuel *duel = g_new0(FinishedDuel, 1);
        *duel = (FinishedDuel){.path = g_steal_pointer(&path), .record = record};
        g_ptr_array_add(duels, duel);
    }
    g_ptr_array_sort(duels, compare_finished);
    return duels;
}

GPtrArray *history_head_to_head(const GPtrArray *finished)
{
    GPtrArray *scores = g_ptr_array_new_with_free_func((GDestroyNotify)head_to_head_free);
    g_autoptr(GHashTable) by_opponent = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < finished->len; i++) {
        const Record *record = ((const FinishedDuel *)finished->pdata[i])->record;
        if (!record->opponent || record->own == PLAYER_NONE ||
            record->outcome.ending == ENDING_NONE)
            continue;
        HeadToHead *score = g_hash_table_lookup(by_opponent, record->opponent);
        if (!score) {
            score = g_new0(HeadToHead, 1);
            score->opponent = g_strdup(record->opponent);
            score->name = g_strdup(record->names[player_other(record->own)]);
            g_hash_table_insert(by_opponent, score->opponent, score);
            g_ptr_array_add(scores, score);
        }
        score->won += record->outcome.winner == record->own;
        score->drawn += record->outcome.winner == PLAYER_NONE;
        score->lost += record->outcome.winner == player_other(record->own);
        score->disputed += record->outcome.disputed != FALSE;
    }
    return scores;
}

gboolean history_add(const Record *record, GError **error)
{
    g_autofree char *folder = records_folder();
    g_autofree char *id = game_id_to_text(&record->id);
    g_autofree char *path =
        g_strdup_printf("%s/%s-%c" RECORD_SUFFIX, folder, id, player_letter(record->own));
    g_autoptr(GError) failure = NULL;
    record_free(read_record(path, &failure));
    if (g_error_matches(failure, RECORD_ERROR, RECORD_ERROR_NEWER))
        return TRUE;
    /* Should this fail, writing the file says why. */
    g_mkdir_with_parents(folder, 0700);
    g_autofree char *text = record_to_text(record);
    return g_file_set_contents_full(
        path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0600, error);
}
