#include "plugin/games/puzzle/files/store.h"

#include <glib/gstdio.h>

#include "base/state-file.h"
#include "plugin/games/puzzle/rules/presets.h"

#define VERSION 1
#define GROUP "puzzle"
#define GAME_PREFIX "puzzle-game-"
#define GAME_NAME_PATTERN GAME_PREFIX "????????????????.ini"
#define LAST_FILE "puzzle-last.ini"
#define BESTS_FILE "puzzle-bests.ini"
#define MAX_STEP 100000
#define MAX_COUNT ((gint64)1 << 48)

char *puzzle_store_game_path(const PuzzleAlbum *album)
{
    g_autofree char *text = puzzle_album_write(album);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_autofree char *name = g_strdup_printf(GAME_PREFIX "%.16s.ini", sum);
    return state_file_path(name);
}

static gint64 modified(const char *path)
{
    GStatBuf status;
    if (g_stat(path, &status) != 0)
        return -1;
    return status.st_mtim.tv_sec * G_USEC_PER_SEC + status.st_mtim.tv_nsec / 1000;
}

char *puzzle_store_latest_game(void)
{
    g_autofree char *folder = state_file_path("");
    g_autoptr(GDir) entries = g_dir_open(folder, 0, NULL);
    char *latest = NULL;
    gint64 latest_time = -1;
    for (const char *name; entries && (name = g_dir_read_name(entries));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        gint64 time = g_pattern_match_simple(GAME_NAME_PATTERN, name) ? modified(path) : -1;
        if (time > latest_time) {
            latest_time = time;
            g_free(latest);
            latest = g_steal_pointer(&path);
        }
    }
    return latest;
}

static GKeyFile *file_with_album(const PuzzleAlbum *album)
{
    GKeyFile *file = g_key_file_new();
    g_autofree char *text = puzzle_album_write(album);
    g_key_file_set_string(file, GROUP, "album", text);
    return file;
}

static PuzzleAlbum *read_album(GKeyFile *file)
{
    g_autofree char *text = g_key_file_get_string(file, GROUP, "album", NULL);
    return text ? puzzle_album_read(text, NULL, NULL, NULL) : NULL;
}

static gboolean read_count(GKeyFile *file, const char *group, const char *key, gint64 *count)
{
    g_autofree char *text = g_key_file_get_value(file, group, key, NULL);
    return text && g_ascii_string_to_signed(text, 10, 0, MAX_COUNT, count, NULL);
}

static void write_position(GKeyFile *file, const PuzzlePlay *play)
{
    int cells = puzzle_rules_cells(&play->start.rules), homes[PUZZLE_MAX_CELLS];
    int turns[PUZZLE_MAX_CELLS];
    for (int cell = 0; cell < cells; cell++) {
        homes[cell] = play->start.tiles[cell].home;
        turns[cell] = play->start.tiles[cell].turns;
    }
    g_autoptr(GString) moves = g_string_new(NULL);
    for (guint i = 0; i < play->moves->len; i++) {
        const PuzzleMove *move = &g_array_index(play->moves, PuzzleMove, i);
        g_string_append_printf(moves, "%d;%d;", move->from, move->to);
    }
    g_key_file_set_integer_list(file, GROUP, "tiles", homes, cells);
    g_key_file_set_integer_list(file, GROUP, "turns", turns, cells);
    g_key_file_set_value(file, GROUP, "moves", moves->str);
    g_key_file_set_int64(file, GROUP, "ms", play->ms);
}

static gboolean read_tiles(GKeyFile *file, PuzzleBoard *board)
{
    gsize n_homes = 0, n_turns = 0, cells = puzzle_rules_cells(&board->rules);
    g_autofree int *homes = g_key_file_get_integer_list(file, GROUP, "tiles", &n_homes, NULL);
    g_autofree int *turns = g_key_file_get_integer_list(file, GROUP, "turns", &n_turns, NULL);
    if (!homes || !turns || n_homes != cells || n_turns != cells)
        return FALSE;
    for (gsize cell = 0; cell < cells; cell++) {
        if (homes[cell] < 0 || homes[cell] >= (int)cells || turns[cell] < 0 || turns[cell] > 3)
            return FALSE;
        board->tiles[cell] = (PuzzleTile){.home = homes[cell], .turns = turns[cell]};
    }
    return TRUE;
}

static gboolean read_position(GKeyFile *file, PuzzlePlay *play)
{
    PuzzleBoard start = play->start;
    g_autoptr(GError) error = NULL;
    gsize length = 0;
    g_autofree int *cells = g_key_file_get_integer_list(file, GROUP, "moves", &length, &error);
    if (error || length % 2 || !read_tiles(file, &start))
        return FALSE;
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(PuzzleMove));
    for (gsize i = 0; i < length; i += 2) {
        PuzzleMove move = {.from = cells[i], .to = cells[i + 1]};
        move.turns = move.from == move.to ? start.rules.turn_step : 0;
        g_array_append_val(moves, move);
    }
    return read_count(file, GROUP, "ms", &play->ms) && puzzle_play_restore(play, &start, moves);
}

static gboolean parse_game(GKeyFile *file, void *result)
{
    g_autoptr(PuzzleAlbum) album = read_album(file);
    gint64 step = 0;
    if (!album || !read_count(file, GROUP, "step", &step) || step > MAX_STEP)
        return FALSE;
    g_autoptr(PuzzlePlay) play = puzzle_play_new(album, (int)step, 0);
    if (play->step != step || !read_count(file, GROUP, "earlier-moves", &play->earlier.moves) ||
        !read_count(file, GROUP, "earlier-ms", &play->earlier.ms) ||
        (g_key_file_has_key(file, GROUP, "tiles", NULL) && !read_position(file, play)))
        return FALSE;
    *(PuzzlePlay **)result = g_steal_pointer(&play);
    return TRUE;
}

static const StateFormat game_format = {.version = VERSION, .parse = parse_game};

PuzzlePlay *puzzle_store_load_game(const char *path, guint32 seed, GError **error)
{
    PuzzlePlay *play = NULL;
    if (state_file_read(path, &game_format, (void *)&play, error))
        g_rand_set_seed(play->random, seed);
    return play;
}

PuzzlePlay *puzzle_store_peek_game(const char *path)
{
    PuzzlePlay *play = NULL;
    state_file_peek(path, &game_format, (void *)&play);
    return play;
}

gboolean puzzle_store_save_game(const PuzzlePlay *play, GError **error)
{
    g_autofree char *path = puzzle_store_game_path(play->written);
    g_autoptr(GKeyFile) file = file_with_album(play->written);
    PuzzleScore earlier = play->solved ? puzzle_play_total(play) : play->earlier;
    g_key_file_set_integer(file, GROUP, "step", play->step + (play->solved ? 1 : 0));
    g_key_file_set_int64(file, GROUP, "earlier-moves", earlier.moves);
    g_key_file_set_int64(file, GROUP, "earlier-ms", earlier.ms);
    if (play->clicked && !play->solved)
        write_position(file, play);
    return state_file_save(path, VERSION, file, error);
}

gboolean puzzle_store_remove_game(const char *path, GError **error)
{
    return state_file_remove(path, VERSION, error);
}

static gboolean parse_last(GKeyFile *file, void *album)
{
    return (*(PuzzleAlbum **)album = read_album(file)) != NULL;
}

PuzzleAlbum *puzzle_store_load_last(GError **error)
{
    static const StateFormat format = {.version = VERSION, .parse = parse_last};
    g_autofree char *path = state_file_path(LAST_FILE);
    PuzzleAlbum *album = NULL;
    state_file_read(path, &format, (void *)&album, error);
    return album;
}

gboolean puzzle_store_save_last(const PuzzleAlbum *album, GError **error)
{
    g_autofree char *path = state_file_path(LAST_FILE);
    g_autoptr(GKeyFile) file = file_with_album(album);
    return state_file_save(path, VERSION, file, error);
}

static char *best_group(const PuzzleRules *rules)
{
    return g_strdup_printf("%s %dx%d%s", puzzle_modes[puzzle_presets_mode_of(rules)].id,
                           rules->cols, rules->rows, rules->turn_step == 2 ? " half" : "");
}

static gboolean read_best(GKeyFile *file, const char *group, PuzzleBest *best)
{
    g_autoptr(PuzzleLevel) level = puzzle_level_new(group);
    static const char *const keys[] = {"cols", "rows", "swp", "rot", "fif"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autofree char *value = g_key_file_get_string(file, group, keys[i], NULL);
        if (!value || !puzzle_level_set(level, puzzle_key_find(keys[i]), value, NULL))
            return FALSE;
    }
    best->rules = puzzle_rules_of(level);
    return read_count(file, group, "moves", &best->score.moves) &&
           read_count(file, group, "ms", &best->score.ms);
}

static void write_best(GKeyFile *file, const PuzzleBest *best)
{
    const PuzzleRules *rules = &best->rules;
    g_autofree char *group = best_group(rules);
    g_key_file_set_integer(file, group, "cols", rules->cols);
    g_key_file_set_integer(file, group, "rows", rules->rows);
    g_key_file_set_integer(file, group, "swp", rules->swap);
    g_key_file_set_integer(file, group, "rot", rules->turn_step ? 4 / rules->turn_step : 0);
    g_key_file_set_integer(file, group, "fif", rules->fifteen);
    g_key_file_set_int64(file, group, "moves", best->score.moves);
    g_key_file_set_int64(file, group, "ms", best->score.ms);
}

static int compare_bests(gconstpointer first, gconstpointer second)
{
    const PuzzleRules *one = &((const PuzzleBest *)first)->rules;
    const PuzzleRules *other = &((const PuzzleBest *)second)->rules;
    int by_mode = puzzle_presets_mode_of(one) - puzzle_presets_mode_of(other);
    return by_mode ? by_mode : puzzle_rules_cells(one) - puzzle_rules_cells(other);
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

GArray *puzzle_store_load_bests(GError **error)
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
        if (puzzle_rules_equal(&old->rules, &best.rules)) {
            *entry->before = old->score;
            best.score = (PuzzleScore){MIN(best.score.moves, old->score.moves),
                                       MIN(best.score.ms, old->score.ms)};
        }
    }
    write_best(file, &best);
    return TRUE;
}

gboolean puzzle_store_add_score(const PuzzleRules *rules, PuzzleScore score, PuzzleScore *before,
                                GError **error)
{
    g_autofree char *path = state_file_path(BESTS_FILE);
    *before = (PuzzleScore){0};
    return state_file_update(path, &bests_format, enter_score, &(Entry){{*rules, score}, before},
                             error);
}
