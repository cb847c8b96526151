#include "plugin/games/puzzle/files/bests.h"

#include "base/state-file.h"
#include "plugin/games/puzzle/files/store.h"
#include "plugin/games/puzzle/rules/presets.h"

#define VERSION 1
#define BESTS_FILE "puzzle-bests.ini"

static gboolean read_best(GKeyFile *file, const char *group, PuzzleBest *best)
{
    best->helped = g_key_file_get_boolean(file, group, "helped", NULL);
    return puzzle_store_read_rules(file, group, &best->rules) &&
           puzzle_store_read_count(file, group, "moves", &best->score.moves) &&
           puzzle_store_read_count(file, group, "ms", &best->score.ms);
}

static void write_best(GKeyFile *file, const PuzzleBest *best)
{
    const PuzzleRules *rules = &best->rules;
    g_autofree char *turning = rules->disc_angles ? g_strdup_printf(" discs-%d", rules->disc_angles)
                                                  : g_strdup(rules->turn_step == 2 ? " half" : "");
    g_autofree char *group =
        g_strdup_printf("%s %dx%d%s%s", puzzle_modes[puzzle_presets_mode_of(rules)].id, rules->cols,
                        rules->rows, turning, best->helped ? " helped" : "");
    puzzle_store_write_rules(file, group, rules);
    g_key_file_set_boolean(file, group, "helped", best->helped);
    g_key_file_set_int64(file, group, "moves", best->score.moves);
    g_key_file_set_int64(file, group, "ms", best->score.ms);
}

static int compare_bests(gconstpointer first, gconstpointer second)
{
    const PuzzleBest *one = first, *other = second;
    if (one->helped != other->helped)
        return one->helped - other->helped;
    int by_mode = puzzle_presets_mode_of(&one->rules) - puzzle_presets_mode_of(&other->rules);
    return by_mode ? by_mode : puzzle_rules_cells(&one->rules) - puzzle_rules_cells(&other->rules);
}

static gboolean parse_bests(GKeyFile *file, void *bests)
{
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++) {
        PuzzleBest best;
        if (g_str_equal(*group, "parlour"))
            continue;
        if (!read_best(file, *group, &best))
            return FALSE;
        g_array_append_val(bests, best);
    }
    g_array_sort(bests, compare_bests);
    return TRUE;
}

static const StateFormat bests_format = {.version = VERSION, .parse = parse_bests};

GArray *puzzle_bests_load(GError **error)
{
    g_autofree char *path = state_file_path(BESTS_FILE);
    g_autoptr(GArray) bests = g_array_new(FALSE, FALSE, sizeof(PuzzleBest));
    return state_file_read_statistics(path, &bests_format, bests, error) ? g_steal_pointer(&bests)
                                                                         : NULL;
}

typedef struct {
    PuzzleBest best;
    PuzzleScore *before;
} Entry;

static gboolean enter_score(GKeyFile *file, void *data)
{
    const Entry *entry = data;
    g_autoptr(GArray) bests = g_array_new(FALSE, FALSE, sizeof(PuzzleBest));
    if (!parse_bests(file, bests))
        return FALSE;
    PuzzleBest best = entry->best;
    for (guint i = 0; i < bests->len; i++) {
        const PuzzleBest *old = &g_array_index(bests, PuzzleBest, i);
        if (puzzle_rules_equal(&old->rules, &best.rules) && old->helped == best.helped) {
            *entry->before = old->score;
            best.score = (PuzzleScore){MIN(best.score.moves, old->score.moves),
                                       MIN(best.score.ms, old->score.ms)};
        }
    }
    write_best(file, &best);
    return TRUE;
}

gboolean puzzle_bests_add(const PuzzleBest *game, PuzzleScore *before, GError **error)
{
    g_autofree char *path = state_file_path(BESTS_FILE);
    *before = (PuzzleScore){0};
    return state_file_update(path, &bests_format, enter_score, &(Entry){*game, before}, error);
}
