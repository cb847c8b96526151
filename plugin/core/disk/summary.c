#include "plugin/core/disk/summary.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/file.h"
#include "base/jid.h"
#include "base/state-file.h"

/* The version is in the name: a cache is made anew rather than migrated. */
#define SUFFIX "-summary-2"
#define GAME_TYPE "(^ayxyy)"
#define PERSON_TYPE "(sssxuuuu)"
#define FILE_TYPE "(tua(ayxyy)a" PERSON_TYPE ")"

static void game_free(gpointer data)
{
    SummaryGame *game = data;
    g_free(game->file);
    g_free(game);
}

static void head_to_head_free(gpointer data)
{
    HeadToHead *score = data;
    g_free(score->person);
    g_free(score->opponent);
    g_free(score->name);
    g_free(score);
}

Summary *summary_new(void)
{
    Summary *summary = g_new0(Summary, 1);
    summary->newest = g_ptr_array_new_with_free_func(game_free);
    summary->head_to_head = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, head_to_head_free);
    return summary;
}

void summary_free(Summary *summary)
{
    if (!summary)
        return;
    g_ptr_array_unref(summary->newest);
    g_hash_table_unref(summary->head_to_head);
    g_free(summary);
}

guint64 summary_key_of(const char *file, guint64 inode)
{
    const guint64 golden = G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    guint64 key = (inode * golden + g_str_hash(file)) * golden;
    return key ^ key >> 32;
}

static void count_result(Summary *summary, const Record *record)
{
    g_autofree char *person = jid_normalise(record->occupant ? record->occupant : record->opponent);
    HeadToHead *score = g_hash_table_lookup(summary->head_to_head, person);
    if (!score) {
        score = g_new0(HeadToHead, 1);
        score->person = g_steal_pointer(&person);
        g_hash_table_insert(summary->head_to_head, score->person, score);
    }
    if (!score->name || record->date >= score->date) {
        g_free(score->opponent);
        score->opponent = jid_normalise(record->opponent);
        g_free(score->name);
        score->name = g_strdup(record->names[player_other(record->own)]);
        score->date = record->date;
    }
    score->won += record->outcome.winner == record->own;
    score->drawn += record->outcome.winner == PLAYER_NONE;
    score->lost += record->outcome.winner == player_other(record->own);
    score->disputed += record->outcome.disputed != FALSE;
}

void summary_add(Summary *summary, const char *file, const Record *record)
{
    SummaryGame game = {g_strdup(file), record->date, {SUMMARY_NO_SCORE, SUMMARY_NO_SCORE}};
    g_ptr_array_add(summary->newest, g_memdup2(&game, sizeof game));
    summary->games++;
    if (record->opponent && record->own != PLAYER_NONE && record->outcome.ending != ENDING_NONE &&
        record->outcome.ending != ENDING_LAPSE)
        count_result(summary, record);
}

static int newest_first(gconstpointer a, gconstpointer b)
{
    const SummaryGame *first = *(SummaryGame *const *)a;
    const SummaryGame *second = *(SummaryGame *const *)b;
    if (first->date == second->date)
        return strcmp(first->file, second->file);
    return first->date > second->date ? -1 : 1;
}

void summary_keep_newest(Summary *summary, guint count)
{
    g_ptr_array_sort(summary->newest, newest_first);
    g_ptr_array_set_size(summary->newest, (int)MIN(count, summary->newest->len));
}

static char *cache_path(const char *name)
{
    return g_strconcat(g_get_user_cache_dir(), "/parlour/", name, SUFFIX, NULL);
}

Summary *summary_load(const char *name)
{
    g_autofree char *path = cache_path(name);
    g_autoptr(GBytes) data = file_read(path, STATE_FILE_MAX_BYTES, NULL);
    if (!data)
        return NULL;
    g_autoptr(GVariant) file = g_variant_new_from_bytes(G_VARIANT_TYPE(FILE_TYPE), data, FALSE);
    if (!g_variant_is_normal_form(file))
        return NULL;

    Summary *summary = summary_new();
    g_autoptr(GVariantIter) games = NULL;
    g_autoptr(GVariantIter) people = NULL;
    g_variant_get(file, FILE_TYPE, &summary->key, &summary->games, &games, &people);
    for (SummaryGame game; g_variant_iter_next(games, GAME_TYPE, &game.file, &game.date,
                                               &game.score[PLAYER_A], &game.score[PLAYER_B]);)
        g_ptr_array_add(summary->newest, g_memdup2(&game, sizeof game));
    for (HeadToHead each;
         g_variant_iter_next(people, PERSON_TYPE, &each.person, &each.opponent, &each.name,
                             &each.date, &each.won, &each.drawn, &each.lost, &each.disputed);)
        g_hash_table_replace(summary->head_to_head, each.person, g_memdup2(&each, sizeof each));
    return summary;
}

static void add_game(gpointer data, gpointer games)
{
    const SummaryGame *game = data;
    g_variant_builder_add(games, GAME_TYPE, game->file, game->date, game->score[PLAYER_A],
                          game->score[PLAYER_B]);
}

static void add_person(gpointer person, gpointer data, gpointer people)
{
    const HeadToHead *each = data;
    g_variant_builder_add(people, PERSON_TYPE, each->person, each->opponent, each->name, each->date,
                          each->won, each->drawn, each->lost, each->disputed);
}

void summary_save(const Summary *summary, const char *name)
{
    GVariantBuilder games = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a(ayxyy)"));
    GVariantBuilder people = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" PERSON_TYPE));
    g_ptr_array_foreach(summary->newest, add_game, &games);
    g_hash_table_foreach(summary->head_to_head, add_person, &people);
    g_autoptr(GVariant) file =
        g_variant_ref_sink(g_variant_new(FILE_TYPE, summary->key, summary->games, &games, &people));

    g_autofree char *path = cache_path(name);
    g_autofree char *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_file_set_contents_full(path, g_variant_get_data(file), (gssize)g_variant_get_size(file),
                             G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

void summary_forget(const char *name)
{
    g_autofree char *path = cache_path(name);
    (void)g_remove(path);
}
