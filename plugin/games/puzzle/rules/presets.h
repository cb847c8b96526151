/* The pictures and rules that are offered ready-made. Titles are marked with N_(). */
#pragma once

#include "plugin/games/puzzle/rules/album.h"
#include "plugin/games/puzzle/rules/board.h"

#define PUZZLE_N_BUILTINS 4
#define PUZZLE_N_MODES 4
#define PUZZLE_N_DIFFICULTIES 3

typedef struct {
    const char *picture; /* as in a PuzzleLevel */
    const char *title;
} PuzzleBuiltin;

typedef struct {
    const char *id;
    const char *title;
    int angles;
    gboolean swap, fifteen;
    struct {
        int cols, rows;
    } sizes[PUZZLE_N_DIFFICULTIES];
} PuzzleMode;

extern const PuzzleBuiltin puzzle_builtins[PUZZLE_N_BUILTINS];
extern const PuzzleMode puzzle_modes[PUZZLE_N_MODES];
extern const char *const puzzle_difficulties[PUZZLE_N_DIFFICULTIES];

/* The index of a built-in picture, in any letter case, or -1. */
int puzzle_presets_find_builtin(const char *picture);
/* Whether it is a town that is painted from a seed, as the puzzle of the day's is. `seed` may be
 * NULL. */
gboolean puzzle_presets_is_town(const char *picture, guint32 *seed);
/* What the player calls a picture: a translated title, or its file's name. */
char *puzzle_presets_picture_title(const char *picture);

int puzzle_presets_mode_of(const PuzzleRules *rules);
/* The difficulty whose size is nearest. */
int puzzle_presets_difficulty_of(const PuzzleRules *rules);
void puzzle_presets_apply(PuzzleLevel *level, int mode, int difficulty);

/* A single puzzle like `model`, which leads to no other. */
PuzzleLevel *puzzle_presets_single(const PuzzleLevel *model, const char *picture);
/* Such puzzles in turn, each fitted to its picture. `pictures` ends with NULL, and is not empty. */
PuzzleAlbum *puzzle_presets_album(const PuzzleLevel *model, const char *const *pictures);
/* Adds one more, which nothing leads to yet. */
void puzzle_presets_append(PuzzleAlbum *album, const PuzzleLevel *model, const char *picture);
/* Calls the level after its picture. */
void puzzle_presets_name(const PuzzleAlbum *album, PuzzleLevel *level);
/* The puzzle of the day with this seed. Everyone must get the same, so this never changes. */
PuzzleLevel *puzzle_presets_daily(guint32 seed);
