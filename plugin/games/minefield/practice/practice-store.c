#include "plugin/games/minefield/practice/practice-store.h"

#include "base/state-file.h"
#include "plugin/games/minefield/rules/position.h"

/* The first knew neither the medium level nor the quick field, and needs no migration. */
#define VERSION 2
#define STATISTICS "minefield-statistics.ini"
#define GROUP "practice"

static const char *const SECRET_KEYS[] = {"a-secret", "b-secret"};

Link practice_game_link(const PracticeGame *game, Player player, guint click)
{
    return chain_descend(&game->id, player, &game->secrets[player], CHAIN_LENGTH - click);
}

Record *practice_game_to_record(const PracticeGame *game)
{
    Record *record = record_new();
    record->variant = field_shape_variant(game->terms.shape);
    record->id = game->id;
    record->own = game->me;
    record->count = game->clicks;
    for (guint i = 0; i < game->clicks; i++)
        record->moves[i] = game->cells[i];
    record->links[PLAYER_A] = practice_game_link(game, PLAYER_A, game->clicks);
    record->links[PLAYER_B] = practice_game_link(game, PLAYER_B, game->clicks);
    return record;
}

static void set_bytes(GKeyFile *file, const char *key, const guint8 *bytes, gsize size)
{
    g_autofree char *text = g_base64_encode(bytes, size);
    g_key_file_set_string(file, GROUP, key, text);
}

/* How many there are; or -1 if the key is missing, or they do not fit. */
static int get_bytes(GKeyFile *file, const char *key, guint8 *bytes, gsize room)
{
    g_autofree char *text = g_key_file_get_string(file, GROUP, key, NULL);
    gsize size = 0;
    g_autofree guchar *decoded = text ? g_base64_decode(text, &size) : NULL;
    if (!decoded || size > room) {
        return -1;
    }
    memcpy(bytes, decoded, size);
    return (int)size;
}

static gboolean read_game(GKeyFile *file, PracticeGame *game)
{
    g_autofree char *level = g_key_file_get_string(file, GROUP, "level", NULL);
    g_autofree char *side = g_key_file_get_string(file, GROUP, "side", NULL);
    g_autofree char *field = g_key_file_get_string(file, GROUP, "field", NULL);
    int clicks = get_bytes(file, "cells", game->cells, sizeof game->cells);
    game->clicks = (guint)MAX(clicks, 0);
    game->me = g_strcmp0(side, "A") == 0 ? PLAYER_A : PLAYER_B;
    gboolean whole = clicks >= 0 && level &&
                     opponent_level_parse(level, &game->terms.level, NULL) &&
                     field_shape_parse(field ? field : "classic", &game->terms.shape, NULL) &&
                     (game->me == PLAYER_A || g_strcmp0(side, "B") == 0) &&
                     get_bytes(file, "id", game->id.bytes, sizeof game->id) == sizeof game->id;
    for (Player player = PLAYER_A; whole && player <= PLAYER_B; player++) {
        whole = get_bytes(file, SECRET_KEYS[player], game->secrets[player].bytes, sizeof(Link)) ==
                sizeof(Link);
    }
    return whole;
}

static gboolean replay(const PracticeGame *game, Field *field)
{
    g_autoptr(Record) record = practice_game_to_record(game);
    g_autoptr(GArray) fields = minefield_replay(record, NULL, NULL);
    if (fields) {
        *field = g_array_index(fields, Field, fields->len - 1);
    }
    return fields && !field_is_finished(field);
}

typedef struct {
    PracticeGame *game;
    Field *field;
} Resumed;

static gboolean parse_autosave(GKeyFile *file, void *result)
{
    const Resumed *resumed = result;
    return read_game(file, resumed->game) && replay(resumed->game, resumed->field);
}

static const StateFormat AUTOSAVE_FORMAT = {.version = VERSION, .parse = parse_autosave};

gboolean practice_store_load(const char *path, PracticeGame *game, Field *field, GError **error)
{
    return state_file_read(path, &AUTOSAVE_FORMAT, &(Resumed){game, field}, error);
}

gboolean practice_store_peek(const char *path, PracticeGame *game, Field *field)
{
    return state_file_peek(path, &AUTOSAVE_FORMAT, &(Resumed){game, field});
}

gboolean practice_store_save(const char *path, const PracticeGame *game, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_string(file, GROUP, "level", opponent_level_name(game->terms.level));
    g_key_file_set_string(file, GROUP, "field", field_shape_name(game->terms.shape));
    g_key_file_set_string(file, GROUP, "side", game->me == PLAYER_A ? "A" : "B");
    set_bytes(file, "id", game->id.bytes, sizeof game->id);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        set_bytes(file, SECRET_KEYS[player], game->secrets[player].bytes, sizeof(Link));
    }
    set_bytes(file, "cells", game->cells, game->clicks);
    return state_file_save(path, VERSION, file, error);
}

gboolean practice_store_forget(const char *path, GError **error)
{
    return state_file_remove(path, VERSION, error);
}

static gboolean read_count(GKeyFile *file, const char *group, const char *key, guint *count)
{
    g_autofree char *text = g_key_file_get_value(file, group, key, NULL);
    guint64 number = 0;
    gboolean valid =
        text && g_ascii_string_to_unsigned(g_strstrip(text), 10, 0, G_MAXINT / 16, &number, NULL);
    *count = (guint)number;
    return valid;
}

/* "easy", and on any field but the classic one "quick-easy". */
static char *group_of(PracticeTerms terms)
{
    const char *level = opponent_level_name(terms.level);
    return field_shape_equal(terms.shape, FIELD_CLASSIC)
               ? g_strdup(level)
               : g_strjoin("-", field_shape_name(terms.shape), level, NULL);
}

static gboolean read_tally(GKeyFile *file, const char *group, PracticeTally *tally)
{
    *tally = (PracticeTally){0};
    return !g_key_file_has_group(file, group) || (read_count(file, group, "won", &tally->won) &&
                                                  read_count(file, group, "drawn", &tally->drawn) &&
                                                  read_count(file, group, "lost", &tally->lost));
}

static gboolean parse_tallies(GKeyFile *file, void *result)
{
    PracticeTallies tallies;
    for (guint field = 0; field < FIELD_SHAPES; field++) {
        for (OpponentLevel level = 0; level < OPPONENT_LEVELS; level++) {
            g_autofree char *group = group_of((PracticeTerms){level, field_shape_nth(field)});
            if (!read_tally(file, group, &tallies.of[field][level])) {
                return FALSE;
            }
        }
    }
    *(PracticeTallies *)result = tallies;
    return TRUE;
}

static const StateFormat STATISTICS_FORMAT = {.version = VERSION, .parse = parse_tallies};

gboolean practice_store_load_tallies(PracticeTallies *tallies, GError **error)
{
    *tallies = (PracticeTallies){0};
    g_autofree char *path = state_file_path(STATISTICS);
    return state_file_read_statistics(path, &STATISTICS_FORMAT, tallies, error);
}

typedef struct {
    const PracticeGame *game;
    Player winner;
} Result;

static gboolean count_result(GKeyFile *file, void *data)
{
    const Result *result = data;
    g_autofree char *group = group_of(result->game->terms);
    PracticeTally tally;
    if (!parse_tallies(file, &(PracticeTallies){0}) || !read_tally(file, group, &tally)) {
        return FALSE;
    }
    tally.won += result->winner == result->game->me;
    tally.drawn += result->winner == PLAYER_NONE;
    tally.lost += result->winner == player_other(result->game->me);
    g_key_file_set_uint64(file, group, "won", tally.won);
    g_key_file_set_uint64(file, group, "drawn", tally.drawn);
    g_key_file_set_uint64(file, group, "lost", tally.lost);
    return TRUE;
}

gboolean practice_store_count(const PracticeGame *game, Player winner, GError **error)
{
    g_autofree char *path = state_file_path(STATISTICS);
    return state_file_update(path, &STATISTICS_FORMAT, count_result, &(Result){game, winner},
                             error);
}
