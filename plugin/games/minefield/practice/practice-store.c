#include "plugin/games/minefield/practice/practice-store.h"

#include "base/state-file.h"

#define VERSION 1
#define AUTOSAVE "minefield-autosave.ini"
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
    record->id = game->id;
    record->own = game->me;
    record->clicks = game->clicks;
    memcpy(record->cells, game->cells, game->clicks);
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
    int clicks = get_bytes(file, "cells", game->cells, sizeof game->cells);
    game->clicks = (guint)MAX(clicks, 0);
    game->me = g_strcmp0(side, "A") == 0 ? PLAYER_A : PLAYER_B;
    gboolean whole = clicks >= 0 && level && opponent_level_parse(level, &game->level, NULL) &&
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
    g_autoptr(GArray) fields = record_replay(record, NULL, NULL);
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

gboolean practice_store_load(PracticeGame *game, Field *field, GError **error)
{
    static const StateFormat format = {.version = VERSION, .parse = parse_autosave};
    g_autofree char *path = state_file_path(AUTOSAVE);
    return state_file_read(path, &format, &(Resumed){game, field}, error);
}

gboolean practice_store_save(const PracticeGame *game, GError **error)
{
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_string(file, GROUP, "level", opponent_level_name(game->level));
    g_key_file_set_string(file, GROUP, "side", game->me == PLAYER_A ? "A" : "B");
    set_bytes(file, "id", game->id.bytes, sizeof game->id);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        set_bytes(file, SECRET_KEYS[player], game->secrets[player].bytes, sizeof(Link));
    }
    set_bytes(file, "cells", game->cells, game->clicks);
    g_autofree char *path = state_file_path(AUTOSAVE);
    return state_file_save(path, VERSION, file, error);
}

gboolean practice_store_forget(GError **error)
{
    g_autofree char *path = state_file_path(AUTOSAVE);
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

static gboolean parse_tallies(GKeyFile *file, void *result)
{
    PracticeTally tallies[OPPONENT_LEVELS];
    for (OpponentLevel level = 0; level < OPPONENT_LEVELS; level++) {
        const char *group = opponent_level_name(level);
        if (!read_count(file, group, "won", &tallies[level].won) ||
            !read_count(file, group, "drawn", &tallies[level].drawn) ||
            !read_count(file, group, "lost", &tallies[level].lost)) {
            return FALSE;
        }
    }
    memcpy(result, tallies, sizeof tallies);
    return TRUE;
}

static const StateFormat STATISTICS_FORMAT = {.version = VERSION, .parse = parse_tallies};

gboolean practice_store_load_tallies(PracticeTally tallies[OPPONENT_LEVELS], GError **error)
{
    memset(tallies, 0, OPPONENT_LEVELS * sizeof *tallies);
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
    PracticeTally tallies[OPPONENT_LEVELS] = {0};
    if (state_file_get_version(file) > 0 && !parse_tallies(file, tallies)) {
        return FALSE;
    }
    tallies[result->game->level].won += result->winner == result->game->me;
    tallies[result->game->level].drawn += result->winner == PLAYER_NONE;
    tallies[result->game->level].lost += result->winner == player_other(result->game->me);
    for (OpponentLevel level = 0; level < OPPONENT_LEVELS; level++) {
        const char *group = opponent_level_name(level);
        g_key_file_set_uint64(file, group, "won", tallies[level].won);
        g_key_file_set_uint64(file, group, "drawn", tallies[level].drawn);
        g_key_file_set_uint64(file, group, "lost", tallies[level].lost);
    }
    return TRUE;
}

gboolean practice_store_count(const PracticeGame *game, Player winner, GError **error)
{
    g_autofree char *path = state_file_path(STATISTICS);
    return state_file_update(path, &STATISTICS_FORMAT, count_result, &(Result){game, winner},
                             error);
}
