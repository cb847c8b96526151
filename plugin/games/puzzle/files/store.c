/* Keys that version 0.1 did not write have defaults, and what it did write keeps its meaning. */
#include "plugin/games/puzzle/files/store.h"

#include "base/state-file.h"

#define VERSION 1
#define GROUP "puzzle"
#define SKIPPED_PREFIX "skipped "
#define LAST_FILE "puzzle-last.ini"
#define MAX_STEP 100000
#define MAX_COUNT ((gint64)1 << 48)

static char *family_of(const PuzzleAlbum *album)
{
    g_autofree char *text = puzzle_album_write(album);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return g_strdup_printf(PUZZLE_STORE_GAMES "-%.16s", sum);
}

SaveSlot *puzzle_store_claim_empty(const PuzzleAlbum *album)
{
    g_autofree char *family = family_of(album);
    return save_slot_claim_empty(family);
}

/* `fit` is kept beside the album, where a version that lacks it passes it over. */
static GKeyFile *file_with_album(const PuzzleAlbum *album)
{
    GKeyFile *file = g_key_file_new();
    g_autoptr(PuzzleAlbum) copy = puzzle_album_copy(album);
    g_autoptr(GString) fits = g_string_new(NULL);
    for (guint i = 0; i < copy->len; i++) {
        PuzzleLevel *level = copy->pdata[i];
        g_string_append_c(fits, level->fit ? '1' : '0');
        level->fit = FALSE;
    }
    g_autofree char *text = puzzle_album_write(copy);
    g_key_file_set_string(file, GROUP, "album", text);
    g_key_file_set_string(file, GROUP, "fit", fits->str);
    return file;
}

static PuzzleAlbum *read_album(GKeyFile *file)
{
    g_autofree char *text = g_key_file_get_string(file, GROUP, "album", NULL);
    g_autofree char *fits = g_key_file_get_string(file, GROUP, "fit", NULL);
    PuzzleAlbum *album = text ? puzzle_album_read(text, NULL, NULL, NULL) : NULL;
    for (guint i = 0; album && fits && fits[i] && i < album->len; i++)
        ((PuzzleLevel *)album->pdata[i])->fit = fits[i] == '1';
    return album;
}

gboolean puzzle_store_read_count(GKeyFile *file, const char *group, const char *key, gint64 *count)
{
    g_autofree char *text = g_key_file_get_value(file, group, key, NULL);
    return text && g_ascii_string_to_signed(text, 10, 0, MAX_COUNT, count, NULL);
}

gboolean puzzle_store_read_rules(GKeyFile *file, const char *group, PuzzleRules *rules)
{
    g_autoptr(PuzzleLevel) level = puzzle_level_new(group);
    static const char *const keys[] = {"cols", "rows", "swp", "rot", "fif"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autofree char *value = g_key_file_get_string(file, group, keys[i], NULL);
        if (!value || !puzzle_level_set(level, puzzle_key_find(keys[i]), value, NULL))
            return FALSE;
    }
    *rules = puzzle_rules_of(level);
    return TRUE;
}

void puzzle_store_write_rules(GKeyFile *file, const char *group, const PuzzleRules *rules)
{
    g_key_file_set_integer(file, group, "cols", rules->cols);
    g_key_file_set_integer(file, group, "rows", rules->rows);
    g_key_file_set_integer(file, group, "swp", rules->swap);
    g_key_file_set_integer(file, group, "rot",
                           rules->turn_step ? puzzle_rules_notches(rules) / rules->turn_step : 0);
    g_key_file_set_integer(file, group, "fif", rules->fifteen);
}

/* A row that slid is written tile by tile. */
static char *write_moves(const PuzzlePosition *position)
{
    const PuzzleRules *rules = &position->start.rules;
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < position->moves->len; i++) {
        const PuzzleMove *move = &g_array_index(position->moves, PuzzleMove, i);
        int stride = puzzle_move_stride(move, rules);
        for (int tile = 0; tile < puzzle_move_count(move, rules); tile++)
            g_string_append_printf(text, "%d;%d;", move->to - (tile + 1) * stride,
                                   move->to - tile * stride);
    }
    return g_string_free(text, FALSE);
}

static void write_position(GKeyFile *file, const char *group, const PuzzlePosition *position)
{
    int cells = puzzle_rules_cells(&position->start.rules), homes[PUZZLE_MAX_CELLS];
    int turns[PUZZLE_MAX_CELLS];
    for (int cell = 0; cell < cells; cell++) {
        homes[cell] = position->start.tiles[cell].home;
        turns[cell] = position->start.tiles[cell].turns;
    }
    g_autofree char *moves = write_moves(position);
    g_key_file_set_integer(file, group, "step", position->step);
    g_key_file_set_integer_list(file, group, "tiles", homes, cells);
    g_key_file_set_integer_list(file, group, "turns", turns, cells);
    g_key_file_set_value(file, group, "moves", moves);
    g_key_file_set_int64(file, group, "ms", position->ms);
    g_key_file_set_boolean(file, group, "helped", position->helped);
    g_key_file_set_boolean(file, group, "repeated", position->repeated);
}

static gboolean read_tiles(GKeyFile *file, const char *group, PuzzleBoard *board)
{
    gsize n_homes = 0, n_turns = 0, cells = puzzle_rules_cells(&board->rules);
    g_autofree int *homes = g_key_file_get_integer_list(file, group, "tiles", &n_homes, NULL);
    g_autofree int *turns = g_key_file_get_integer_list(file, group, "turns", &n_turns, NULL);
    if (!homes || !turns || n_homes != cells || n_turns != cells)
        return FALSE;
    for (gsize cell = 0; cell < cells; cell++) {
        if (homes[cell] < 0 || homes[cell] >= (int)cells || turns[cell] < 0 ||
            turns[cell] >= puzzle_rules_notches(&board->rules))
            return FALSE;
        board->tiles[cell] = (PuzzleTile){.home = homes[cell], .turns = turns[cell]};
    }
    return TRUE;
}

static gboolean read_step(GKeyFile *file, const char *group, int *step)
{
    gint64 count = 0;
    gboolean valid = puzzle_store_read_count(file, group, "step", &count) && count <= MAX_STEP;
    *step = (int)count;
    return valid;
}

/* The main group's is the current puzzle's, and any other's a skipped one's. */
static gboolean read_position(GKeyFile *file, const char *group, PuzzlePlay *play)
{
    gboolean current = g_str_equal(group, GROUP);
    g_autoptr(GArray) moves = g_array_new(FALSE, FALSE, sizeof(PuzzleMove));
    PuzzlePosition position = {
        .start = play->start,
        .moves = moves,
        .helped = g_key_file_get_boolean(file, group, "helped", NULL),
        .repeated = g_key_file_get_boolean(file, group, "repeated", NULL),
    };
    g_autoptr(GError) error = NULL;
    gsize length = 0;
    g_autofree int *cells = g_key_file_get_integer_list(file, group, "moves", &length, &error);
    if (error || length % 2 || !read_step(file, group, &position.step) ||
        !puzzle_store_read_count(file, group, "ms", &position.ms) ||
        (!current && !puzzle_store_read_rules(file, group, &position.start.rules)) ||
        !read_tiles(file, group, &position.start))
        return FALSE;
    for (gsize i = 0; i < length; i += 2) {
        PuzzleMove move = {.from = cells[i], .to = cells[i + 1]};
        move.turns = move.from == move.to ? position.start.rules.turn_step : 0;
        g_array_append_val(moves, move);
    }
    if (current)
        return puzzle_play_restore(play, &position);
    puzzle_play_shelve(play, &position);
    return puzzle_play_has_step(play, position.step);
}

static gboolean read_progress(GKeyFile *file, PuzzlePlay *play)
{
    g_autofree char *done = g_key_file_get_string(file, GROUP, "done", NULL);
    g_autofree char *origin = g_key_file_get_string(file, GROUP, "origin", NULL);
    if (done)
        g_string_assign(play->done, done);
    play->origin = origin ? g_uri_unescape_string(origin, NULL) : NULL;
    play->earlier_helped = g_key_file_get_boolean(file, GROUP, "earlier-helped", NULL);
    return play->done->len <= MAX_STEP && strspn(play->done->str, "01") == play->done->len &&
           puzzle_store_read_count(file, GROUP, "earlier-moves", &play->earlier.moves) &&
           puzzle_store_read_count(file, GROUP, "earlier-ms", &play->earlier.ms);
}

static gboolean parse_game(GKeyFile *file, void *result)
{
    g_autoptr(PuzzleAlbum) album = read_album(file);
    int step = 0;
    if (!album || !read_step(file, GROUP, &step))
        return FALSE;
    g_autoptr(PuzzlePlay) play = puzzle_play_new(album, step, g_random_int());
    if (play->step != step || !read_progress(file, play) ||
        (g_key_file_has_key(file, GROUP, "tiles", NULL) && !read_position(file, GROUP, play)))
        return FALSE;
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++)
        if (g_str_has_prefix(*group, SKIPPED_PREFIX) && !read_position(file, *group, play))
            return FALSE;
    puzzle_play_unshelve(play);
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

/* Version 0.1 kept no origin, so its games are known by how their albums begin. */
static gboolean is_related(const PuzzlePlay *saved, const PuzzleAlbum *album, const char *origin)
{
    const PuzzleLevel *first = album->pdata[0], *saved_first = saved->written->pdata[0];
    if (saved->origin)
        return *origin && g_str_equal(saved->origin, origin);
    return album->len > 1 && g_str_equal(first->name, saved_first->name) &&
           g_str_equal(first->picture, saved_first->picture);
}

PuzzlePlay *puzzle_store_find_game(const PuzzleAlbum *album, const char *origin, SaveSlot **slot,
                                   GError **error)
{
    g_auto(GStrv) paths = save_slot_list(PUZZLE_STORE_GAMES);
    g_autofree char *family = family_of(album);
    g_autoptr(PuzzlePlay) reshuffled = NULL;
    *slot = NULL;
    for (char **path = paths; *path; path++) {
        g_autoptr(SaveSlot) claimed = save_slot_claim(*path);
        if (!claimed)
            continue;
        gboolean report = save_slot_belongs(family, *path) && !(error && *error);
        g_autoptr(PuzzlePlay) saved = report ? puzzle_store_load_game(*path, g_random_int(), error)
                                             : puzzle_store_peek_game(*path);
        if (!saved)
            continue;
        gboolean whole = puzzle_play_is_of(saved, album, origin);
        if (!whole && !is_related(saved, album, origin))
            continue;
        g_autoptr(PuzzlePlay) play =
            whole ? g_steal_pointer(&saved) : puzzle_play_carry(saved, album, &whole);
        if (whole) {
            *slot = g_steal_pointer(&claimed);
            return g_steal_pointer(&play);
        }
        if (!reshuffled && puzzle_play_is_under_way(play))
            reshuffled = g_steal_pointer(&play);
    }
    return g_steal_pointer(&reshuffled);
}

gboolean puzzle_store_save_game(const char *path, const PuzzlePlay *play, GError **error)
{
    g_autoptr(GKeyFile) file = file_with_album(play->written);
    PuzzleScore earlier = play->solved ? puzzle_play_total(play) : play->earlier;
    PuzzlePosition position = puzzle_play_position(play);
    g_key_file_set_integer(file, GROUP, "step",
                           play->solved ? puzzle_play_next_step(play) : play->step);
    g_key_file_set_string(file, GROUP, "done", play->done->str);
    g_key_file_set_int64(file, GROUP, "earlier-moves", earlier.moves);
    g_key_file_set_int64(file, GROUP, "earlier-ms", earlier.ms);
    g_key_file_set_boolean(file, GROUP, "earlier-helped",
                           play->earlier_helped || (play->solved && play->helped));
    if (play->origin) {
        g_autofree char *origin = g_uri_escape_string(play->origin, "/:", TRUE);
        g_key_file_set_string(file, GROUP, "origin", origin);
    }
    if (play->dealt && (play->clicked || play->repeated) && !play->solved)
        write_position(file, GROUP, &position);
    for (guint i = 0; i < play->skipped->len; i++) {
        const PuzzlePosition *skipped = &g_array_index(play->skipped, PuzzlePosition, i);
        g_autofree char *group = g_strdup_printf(SKIPPED_PREFIX "%u", i + 1);
        puzzle_store_write_rules(file, group, &skipped->start.rules);
        write_position(file, group, skipped);
    }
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
