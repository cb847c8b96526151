#include "base/solo/results.h"

#include "base/state-file.h"

#define FILE_NAME "solo-results.ini"

typedef struct {
    const char *game;
    const char *day;
    SoloResultWrite write;
    const void *data;
} Addition;

static void result_free(void *data)
{
    SoloResult *result = data;
    g_key_file_unref(result->file);
    g_free(result->group);
    g_free(result->game);
    g_free(result->day);
    g_free(result);
}

static gboolean parse(GKeyFile *file, void *results)
{
    gsize count = 0;
    g_auto(GStrv) groups = g_key_file_get_groups(file, &count);
    while (count-- > 0) {
        const char *group = groups[count];
        char *game = g_key_file_get_string(file, group, "game", NULL);
        if (!game)
            continue;
        SoloResult result = {
            .file = g_key_file_ref(file),
            .group = g_strdup(group),
            .game = game,
            .day = g_key_file_get_string(file, group, "day", NULL),
            .date = g_key_file_get_int64(file, group, "date", NULL),
        };
        g_ptr_array_add(results, g_memdup2(&result, sizeof result));
    }
    return TRUE;
}

static const StateFormat format = {.version = 1, .parse = parse};

static void forget_oldest(GKeyFile *file)
{
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func(result_free);
    parse(file, results);
    for (guint i = 0, kept = 0; i < results->len; i++) {
        const SoloResult *result = results->pdata[i];
        if (!result->day && ++kept > SOLO_RESULTS_KEPT)
            g_key_file_remove_group(file, result->group, NULL);
    }
}

static gboolean add(GKeyFile *file, void *data)
{
    const Addition *addition = data;
    g_autofree char *name = addition->day ? g_strdup(addition->day) : g_uuid_string_random();
    g_autofree char *group = g_strjoin(" ", addition->game, name, NULL);
    if (g_key_file_has_group(file, group))
        return TRUE;
    g_key_file_set_string(file, group, "game", addition->game);
    if (addition->day)
        g_key_file_set_string(file, group, "day", addition->day);
    g_key_file_set_int64(file, group, "date", g_get_real_time() / G_USEC_PER_SEC);
    addition->write(file, group, addition->data);
    forget_oldest(file);
    return TRUE;
}

gboolean solo_results_add(const char *game, const char *day, SoloResultWrite write,
                          const void *data, GError **error)
{
    g_autofree char *path = state_file_path(FILE_NAME);
    return state_file_update(path, &format, add, &(Addition){game, day, write, data}, error);
}

GPtrArray *solo_results_read(GError **error)
{
    g_autofree char *path = state_file_path(FILE_NAME);
    GPtrArray *results = g_ptr_array_new_with_free_func(result_free);
    state_file_read(path, &format, results, error);
    return results;
}

const SoloResult *solo_results_find_day(const GPtrArray *results, const char *game, const char *day)
{
    for (guint i = 0; i < results->len; i++) {
        const SoloResult *result = results->pdata[i];
        if (g_str_equal(result->game, game) && g_strcmp0(result->day, day) == 0)
            return result;
    }
    return NULL;
}

guint32 solo_day_number(const char *day)
{
    g_autofree char *noon = g_strconcat(day, "T12:00:00Z", NULL);
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(noon, NULL);
    if (!time)
        return 0;
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_dmy(&date, (GDateDay)g_date_time_get_day_of_month(time),
                   (GDateMonth)g_date_time_get_month(time), (GDateYear)g_date_time_get_year(time));
    return g_date_get_julian(&date);
}

GHashTable *solo_results_by_day(const GPtrArray *results)
{
    GHashTable *by_day = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < results->len; i++) {
        const SoloResult *result = results->pdata[i];
        void *day = GUINT_TO_POINTER(result->day ? solo_day_number(result->day) : 0);
        guint done = GPOINTER_TO_UINT(g_hash_table_lookup(by_day, day));
        if (day)
            g_hash_table_insert(by_day, day, GUINT_TO_POINTER(done + 1));
    }
    return by_day;
}

guint solo_streak(GHashTable *by_day, guint32 today)
{
    guint32 last = g_hash_table_contains(by_day, GUINT_TO_POINTER(today)) ? today : today - 1;
    guint streak = 0;
    while (g_hash_table_contains(by_day, GUINT_TO_POINTER(last - streak)))
        streak++;
    return streak;
}
