#include "plugin/games/puzzle/rules/presets.h"

#include <glib/gi18n.h>

#define TOWN_PREFIX PUZZLE_BUILTIN_PREFIX "town-"

enum {
    MODE_SWAP,
    MODE_TURN,
    MODE_BOTH,
    MODE_FIFTEEN,
};

const PuzzleBuiltin puzzle_builtins[PUZZLE_N_BUILTINS] = {
    {PUZZLE_BUILTIN_PREFIX "harbour", N_("Harbour")},
    {PUZZLE_BUILTIN_PREFIX "balloons", N_("Balloons")},
    {PUZZLE_BUILTIN_PREFIX "pond", N_("Koi Pond")},
    {PUZZLE_BUILTIN_PREFIX "peacock", N_("Stained Glass")},
};

const PuzzleMode puzzle_modes[PUZZLE_N_MODES] = {
    [MODE_SWAP] = {.id = "swap",
                   .title = N_("Swap"),
                   .swap = TRUE,
                   .sizes = {{4, 3}, {8, 6}, {12, 9}}},
    [MODE_TURN] = {.id = "turn",
                   .title = N_("Turn"),
                   .angles = 4,
                   .sizes = {{4, 3}, {8, 6}, {12, 9}}},
    [MODE_BOTH] = {.id = "swap-turn",
                   .title = N_("Swap and turn"),
                   .angles = 4,
                   .swap = TRUE,
                   .sizes = {{4, 3}, {6, 4}, {8, 6}}},
    [MODE_FIFTEEN] = {.id = "fifteen",
                      /* Translators: the sliding puzzle with one gap. */
                      .title = N_("Fifteen"),
                      .fifteen = TRUE,
                      .sizes = {{3, 3}, {4, 4}, {6, 5}}},
};

const char *const puzzle_difficulties[PUZZLE_N_DIFFICULTIES] = {N_("Easy"), N_("Medium"),
                                                                N_("Hard")};

int puzzle_presets_find_builtin(const char *picture)
{
    for (int i = 0; i < PUZZLE_N_BUILTINS; i++)
        if (g_ascii_strcasecmp(picture, puzzle_builtins[i].picture) == 0)
            return i;
    return -1;
}

gboolean puzzle_presets_is_town(const char *picture, guint32 *seed)
{
    guint64 number = 0;
    gboolean is_town = g_str_has_prefix(picture, TOWN_PREFIX) &&
                       g_ascii_string_to_unsigned(picture + strlen(TOWN_PREFIX), 10, 0, G_MAXUINT32,
                                                  &number, NULL);
    if (seed)
        *seed = (guint32)number;
    return is_town;
}

char *puzzle_presets_picture_title(const char *picture)
{
    if (puzzle_presets_is_town(picture, NULL))
        return g_strdup(_("Town by the Sea"));
    int builtin = puzzle_presets_find_builtin(picture);
    return builtin < 0 ? g_filename_display_basename(picture)
                       : g_strdup(_(puzzle_builtins[builtin].title));
}

int puzzle_presets_mode_of(const PuzzleRules *rules)
{
    if (rules->fifteen)
        return MODE_FIFTEEN;
    if (!rules->turn_step)
        return MODE_SWAP;
    return rules->swap ? MODE_BOTH : MODE_TURN;
}

int puzzle_presets_difficulty_of(const PuzzleRules *rules)
{
    const PuzzleMode *mode = &puzzle_modes[puzzle_presets_mode_of(rules)];
    int nearest = 0, least = G_MAXINT;
    for (int i = 0; i < PUZZLE_N_DIFFICULTIES; i++) {
        int off = abs(mode->sizes[i].cols * mode->sizes[i].rows - puzzle_rules_cells(rules));
        if (off < least) {
            least = off;
            nearest = i;
        }
    }
    return nearest;
}

void puzzle_presets_apply(PuzzleLevel *level, int mode, int difficulty)
{
    const PuzzleMode *preset = &puzzle_modes[mode];
    level->angles = preset->angles;
    level->swap = preset->swap;
    level->fifteen = preset->fifteen;
    level->cols = preset->sizes[difficulty].cols;
    level->rows = preset->sizes[difficulty].rows;
}

PuzzleLevel *puzzle_presets_single(const PuzzleLevel *model, const char *picture)
{
    PuzzleLevel *level = puzzle_level_new(PUZZLE_DEFAULT_NAME);
    for (const PuzzleKey *key = puzzle_keys; key < puzzle_key_find("obj"); key++) {
        g_autofree char *value = puzzle_level_get(model, key);
        puzzle_level_set(level, key, key->kind == PUZZLE_KIND_PICTURE ? picture : value, NULL);
    }
    return level;
}

/* Wide to begin with, so that the same pictures give the same album whichever was played last. */
static PuzzleLevel *fitted_to(const PuzzleLevel *model, const char *picture)
{
    PuzzleLevel *level = puzzle_presets_single(model, picture);
    level->cols = MAX(model->cols, model->rows);
    level->rows = MIN(model->cols, model->rows);
    level->fit = TRUE;
    return level;
}

void puzzle_presets_append(PuzzleAlbum *album, const PuzzleLevel *model, const char *picture)
{
    PuzzleLevel *level = fitted_to(model, picture);
    puzzle_presets_name(album, level);
    g_ptr_array_add(album, level);
}

void puzzle_presets_name(const PuzzleAlbum *album, PuzzleLevel *level)
{
    g_autofree char *title = puzzle_presets_picture_title(level->picture);
    char *ending = strrchr(title, '.');
    if (ending && ending > title)
        *ending = '\0';
    puzzle_album_name(album, level, title);
}

PuzzleAlbum *puzzle_presets_album(const PuzzleLevel *model, const char *const *pictures)
{
    PuzzleLevel *first = fitted_to(model, pictures[0]);
    PuzzleAlbum *album = puzzle_album_new(first);
    if (pictures[1])
        puzzle_presets_name(album, first);
    while (*++pictures)
        puzzle_presets_append(album, model, *pictures);
    puzzle_album_chain(album);
    return album;
}

PuzzleLevel *puzzle_presets_daily(guint32 seed)
{
    static const int sizes[PUZZLE_N_MODES][2] = {
        [MODE_SWAP] = {6, 5}, [MODE_TURN] = {8, 6}, [MODE_BOTH] = {5, 4}, [MODE_FIFTEEN] = {4, 3}};
    int mode = (int)(seed % PUZZLE_N_MODES);
    PuzzleLevel *level = puzzle_level_new(PUZZLE_DEFAULT_NAME);
    g_autofree char *town = g_strdup_printf(TOWN_PREFIX "%u", seed);
    puzzle_level_set(level, puzzle_key_find("res"), town, NULL);
    puzzle_presets_apply(level, mode, 0);
    level->cols = sizes[mode][0];
    level->rows = sizes[mode][1];
    return level;
}
