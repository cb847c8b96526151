#include "plugin/core/disk/history.h"

#include <dirent.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/file.h"
#include "base/jid.h"
#include "base/state-file.h"
#include "plugin/core/disk/game-index.h"
#include "plugin/core/disk/store.h"
#include "protocol/duel/duel.h"

#define RECORD_SUFFIX ".duel"
#define CACHED_GAMES 64
#define DEEPEST_FOLDER 3

static const char *const FOLDERS[] = {
    [HISTORY_DUELS] = "records", [HISTORY_PRACTICE] = "practice-records", NULL};

static void unfinished_free(UnfinishedDuel *duel)
{
    g_free(duel->path);
    g_free(duel->account);
    g_free(duel->peer);
    g_free(duel->peer_name);
    g_free(duel);
}

static void finished_free(FinishedGame *game)
{
    g_free(game->path);
    record_free(game->record);
    g_free(game);
}

static int newest_first(gint64 a, gint64 b)
{
    return (a < b) - (a > b);
}

static int compare_unfinished(gconstpointer a, gconstpointer b)
{
    return newest_first((*(UnfinishedDuel *const *)a)->date, (*(UnfinishedDuel *const *)b)->date);
}

static gboolean awaits_us(const IndexEntry *entry, const void *id)
{
    return entry->is_own_turn && g_str_equal(entry->name.id, id);
}

/* The file tells that only once every move has been dealt again. */
static gboolean is_own_turn(const char *account, const GameId *game)
{
    g_autofree char *id = game_id_to_text(game);
    GameIndex *index = game_index_new(account);
    g_autoptr(GArray) found = game_index_find(index, awaits_us, id);
    game_index_free(index);
    return found->len > 0;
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
    if (!peer)
        return NULL;
    const DuelState *state = duel_state(duel);
    UnfinishedKind kind = UNFINISHED_DUEL;
    if (state->stage == STAGE_CALLING && state->is_kept)
        kind = UNFINISHED_CHALLENGE;
    else if (g_key_file_get_boolean(file, MATCH_GROUP, MATCH_KEY_SERIES_OPEN, NULL))
        kind = UNFINISHED_SERIES;
    else if (state->stage != STAGE_STARTED || duel_is_over(duel))
        return NULL;
    UnfinishedDuel *unfinished = g_new0(UnfinishedDuel, 1);
    *unfinished = (UnfinishedDuel){
        .kind = kind,
        .path = g_strdup(path),
        .terms = state->terms.game,
        .account = g_steal_pointer(&account),
        .peer = g_steal_pointer(&peer),
        .peer_name = g_strdup(state->sides[player_other(state->me)].name),
        .clicks = state->resolved,
        .date = (kind == UNFINISHED_CHALLENGE ? state->expires_at - DUEL_KEPT_TIME
                                              : state->progress_at) /
                DUEL_SECOND,
    };
    unfinished->is_own_turn =
        kind == UNFINISHED_DUEL && is_own_turn(unfinished->account, &state->id);
    return unfinished;
}

GPtrArray *history_unfinished(GPtrArray *problems)
{
    GPtrArray *duels = g_ptr_array_new_with_free_func((GDestroyNotify)unfinished_free);
    g_autoptr(GPtrArray) paths = duel_files_of_all_accounts();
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

gboolean history_cancel_challenge(const char *path, GError **error)
{
    g_autoptr(GKeyFile) seen = store_peek(path, error);
    g_autoptr(Duel) named = seen ? duel_load(seen) : NULL;
    if (!named)
        return seen != NULL;
    g_autofree char *account = g_key_file_get_string(seen, MATCH_GROUP, MATCH_KEY_ACCOUNT, NULL);
    g_autofree char *peer = g_key_file_get_string(seen, MATCH_GROUP, MATCH_KEY_COUNTERPART, NULL);
    g_autofree char *id = game_id_to_text(&duel_state(named)->id);
    DuelName kept = duel_name(peer, id);
    g_autoptr(Store) store = store_open(account, &kept, error);
    /* Read again under the lock: it may have been accepted meanwhile. */
    g_autoptr(GKeyFile) file = store ? store_read(store, error) : NULL;
    g_autoptr(Duel) duel = file ? duel_load(file) : NULL;
    if (!duel || duel_state(duel)->stage != STAGE_CALLING)
        return file != NULL;
    duel_close(duel, CLOSE_CANCELLED);
    duel_save(duel, file);
    return store_write(store, file, DUELS_SETTLED, error);
}

static char *records_folder(HistoryKind kind)
{
    return state_file_path(FOLDERS[kind]);
}

static Record *peek_record(const char *path, GError **error)
{
    g_autoptr(GBytes) bytes = file_read(path, RECORD_MAX_SIZE, error);
    return bytes ? record_parse(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), error)
                 : NULL;
}

/* A damaged record is moved aside, so that it is reported once and never overwritten. */
static Record *read_record(const char *path, GError **error)
{
    g_autoptr(GError) failure = NULL;
    Record *record = peek_record(path, &failure);
    if (record)
        return record;
    if (failure->domain == G_FILE_ERROR ||
        g_error_matches(failure, RECORD_ERROR, RECORD_ERROR_NEWER)) {
        g_autofree char *shown = g_filename_display_name(path);
        g_propagate_prefixed_error(error, g_steal_pointer(&failure), "%s: ", shown);
    } else {
        state_file_set_aside(path, error);
    }
    return NULL;
}

/* `problems` may be NULL, and then the file is only looked at. */
static Record *read_listed(const char *folder, const char *file, GPtrArray *problems)
{
    g_autofree char *path = g_build_filename(folder, file, NULL);
    if (!problems)
        return peek_record(path, NULL);
    g_autoptr(GError) error = NULL;
    Record *record = read_record(path, &error);
    if (!record)
        g_ptr_array_add(problems, g_strdup(error->message));
    return record;
}

/* Returns the key of the records that are there. With a `summary` it also reads them into that. */
static guint64 walk(HistoryKind kind, Summary *summary, GPtrArray *problems)
{
    g_autofree char *folder = records_folder(kind);
    DIR *dir = opendir(folder);
    guint64 key = 0;
    for (const struct dirent *entry; dir && (entry = readdir(dir));) {
        if (!g_str_has_suffix(entry->d_name, RECORD_SUFFIX))
            continue;
        if (summary) {
            g_autoptr(Record) record = read_listed(folder, entry->d_name, problems);
            /* Left out of the key, it is tried and reported again for as long as it is there. */
            if (!record)
                continue;
            summary_add(summary, entry->d_name, record);
        }
        key += summary_key_of(entry->d_name, entry->d_ino);
    }
    if (dir)
        closedir(dir);
    return key;
}

/* With at least the `count` newest games, as far as there are any. */
static Summary *summarise(HistoryKind kind, guint count, GPtrArray *problems)
{
    guint64 key = walk(kind, NULL, NULL);
    g_autoptr(Summary) cached = summary_load(FOLDERS[kind]);
    if (cached && cached->key == key && cached->newest->len >= MIN(count, cached->games))
        return g_steal_pointer(&cached);

    Summary *summary = summary_new();
    summary->key = walk(kind, summary, problems);
    summary_keep_newest(summary, MAX(count, CACHED_GAMES));
    if (summary->games > 0 || cached)
        summary_save(summary, FOLDERS[kind]);
    return summary;
}

/* FALSE for a record that cannot be dealt, which its review will explain. */
static gboolean find_score(SummaryGame *game, const Record *record)
{
    g_autoptr(GArray) positions = record_replay(record, NULL);
    if (positions)
        memcpy(game->score, g_array_index(positions, Position, record->count).standing.score,
               sizeof game->score);
    return positions != NULL;
}

static int compare_people(gconstpointer a, gconstpointer b)
{
    const HeadToHead *first = *(HeadToHead *const *)a;
    const HeadToHead *second = *(HeadToHead *const *)b;
    int order = newest_first(first->date, second->date);
    return order != 0 ? order : strcmp(first->opponent, second->opponent);
}

static void list_person(gpointer opponent, gpointer score, gpointer people)
{
    g_ptr_array_add(people, score);
}

History *history_read(HistoryKind kind, guint count, GPtrArray *problems)
{
    History *history = g_new(History, 1);
    Summary *summary = summarise(kind, count, problems);
    *history = (History){
        .games = summary->games,
        .newest = g_ptr_array_new_with_free_func((GDestroyNotify)finished_free),
        .head_to_head = g_ptr_array_new(),
        .summary = summary,
    };
    g_hash_table_foreach(summary->head_to_head, list_person, history->head_to_head);
    g_ptr_array_sort(history->head_to_head, compare_people);

    g_autofree char *folder = records_folder(kind);
    gboolean has_scored = FALSE;
    for (guint i = 0; i < MIN(count, summary->newest->len); i++) {
        SummaryGame *game = summary->newest->pdata[i];
        Record *record = read_listed(folder, game->file, problems);
        if (!record)
            continue;
        has_scored |= game->score[PLAYER_A] == SUMMARY_NO_SCORE && find_score(game, record);
        FinishedGame finished = {
            .path = g_build_filename(folder, game->file, NULL),
            .record = record,
            .has_score = game->score[PLAYER_A] != SUMMARY_NO_SCORE,
            .score = {game->score[PLAYER_A], game->score[PLAYER_B]},
        };
        g_ptr_array_add(history->newest, g_memdup2(&finished, sizeof finished));
    }
    if (has_scored)
        summary_save(summary, FOLDERS[kind]);
    return history;
}

void history_free(History *history)
{
    if (!history)
        return;
    g_ptr_array_unref(history->newest);
    g_ptr_array_unref(history->head_to_head);
    summary_free(history->summary);
    g_free(history);
}

HeadToHead history_against(const char *opponent)
{
    g_autoptr(Summary) summary = summarise(HISTORY_DUELS, 0, NULL);
    g_autofree char *address = jid_normalise(opponent);
    const HeadToHead *found = g_hash_table_lookup(summary->head_to_head, address);
    HeadToHead score = found ? *found : (HeadToHead){0};
    score.person = score.opponent = score.name = NULL;
    return score;
}

/* If the summary was behind, or another process adds at the same time, its key stays wrong. */
static void add_to_summary(HistoryKind kind, const char *path, const char *text)
{
    g_autoptr(Summary) summary = summary_load(FOLDERS[kind]);
    g_autoptr(Record) record = summary ? record_parse(text, strlen(text), NULL) : NULL;
    GStatBuf status;
    if (!record || g_stat(path, &status) != 0)
        return;
    g_autofree char *file = g_path_get_basename(path);
    guint known = summary->newest->len + (summary->newest->len == summary->games);
    summary->key += summary_key_of(file, status.st_ino);
    summary_add(summary, file, record);
    summary_keep_newest(summary, MIN(known, CACHED_GAMES));
    summary_save(summary, FOLDERS[kind]);
}

static char *record_path(const char *folder, const GameId *id, Player side)
{
    g_autofree char *text = game_id_to_text(id);
    return g_strdup_printf("%s/%s-%c" RECORD_SUFFIX, folder, text, player_letter(side));
}

Record *history_find(const GameId *id)
{
    g_autofree char *folder = records_folder(HISTORY_DUELS);
    Record *record = NULL;
    for (Player side = PLAYER_A; side <= PLAYER_NONE && !record; side++) {
        g_autofree char *path = record_path(folder, id, side);
        record = read_record(path, NULL);
    }
    return record;
}

static gboolean add(HistoryKind kind, const Record *record, GError **error)
{
    g_autofree char *folder = records_folder(kind);
    g_autofree char *path = record_path(folder, &record->id, record->own);
    g_autoptr(GError) failure = NULL;
    g_autoptr(Record) earlier = read_record(path, &failure);
    if (g_error_matches(failure, RECORD_ERROR, RECORD_ERROR_NEWER))
        return TRUE;
    /* Should this fail, writing the file says why. */
    g_mkdir_with_parents(folder, 0700);
    g_autofree char *text = record_to_text(record);
    if (!g_file_set_contents_full(path, text, -1,
                                  G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE,
                                  0600, error))
        return FALSE;
    if (earlier)
        summary_forget(FOLDERS[kind]);
    else
        add_to_summary(kind, path, text);
    return TRUE;
}

gboolean history_add(const Record *record, GError **error)
{
    return add(HISTORY_DUELS, record, error);
}

gboolean history_add_practice(const Record *record, GError **error)
{
    return add(HISTORY_PRACTICE, record, error);
}

static gboolean is_archive(const char *name)
{
    return g_strv_contains(FOLDERS, name) || g_str_equal(name, "settled");
}

/* Every file here is replaced by renaming, which shows in its folder's time. */
static gint64 last_change_under(const char *folder, guint depth)
{
    GStatBuf status;
    if (g_stat(folder, &status) != 0 || !S_ISDIR(status.st_mode))
        return 0;
    gint64 last = status.st_ctim.tv_sec * G_USEC_PER_SEC + status.st_ctim.tv_nsec / 1000;
    g_autoptr(GDir) dir = depth > 0 ? g_dir_open(folder, 0, NULL) : NULL;
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        gint64 change = last_change_under(path, is_archive(name) ? 0 : depth - 1);
        last = MAX(last, change);
    }
    return last;
}

gint64 history_last_change(void)
{
    g_autofree char *root = state_file_path("");
    return last_change_under(root, DEEPEST_FOLDER);
}
