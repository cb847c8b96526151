/* One puzzle's settings, and the table of keys that the file reader and the dialog share. */
#pragma once

#include <glib.h>

#define PUZZLE_MIN_SIDE 2
#define PUZZLE_MAX_SIDE 20
#define PUZZLE_MAX_CELLS (PUZZLE_MAX_SIDE * PUZZLE_MAX_SIDE)
#define PUZZLE_BUILTIN_PREFIX "builtin:"
#define PUZZLE_DEFAULT_NAME "puzzle"

#define PUZZLE_ERROR (puzzle_error_quark())
GQuark puzzle_error_quark(void);

typedef enum {
    PUZZLE_ERROR_INVALID,
    PUZZLE_ERROR_TOO_LARGE,
    PUZZLE_ERROR_TOO_PLAIN,
    PUZZLE_ERROR_CUT_SHORT,
} PuzzleError;

typedef enum {
    PUZZLE_INIT,
    PUZZLE_BEG,
    PUZZLE_OPEN,
    PUZZLE_START,
    PUZZLE_MIX,
    PUZZLE_WAIT1,
    PUZZLE_CHECK,
    PUZZLE_FINAL,
    PUZZLE_CLOSE,
    PUZZLE_END,
    PUZZLE_HINT,
    PUZZLE_N_STATES,
} PuzzleState;

const char *puzzle_state_name(PuzzleState state);
/* A puzzle that is put straight into such a state is not played, and leads to no other. */
gboolean puzzle_state_only_shows(PuzzleState state);

typedef struct {
    char *name;
    char *picture; /* an absolute path, or PUZZLE_BUILTIN_PREFIX and a name */
    int cols, rows;
    gboolean fit; /* those two trade places, once the picture is seen, if that suits it better */
    int angles;
    gboolean swap, fifteen;
    gboolean grid;
    double opacity, marked_opacity, backdrop_opacity;
    gboolean fade_swap, fade_turn;
    int beg_ms, open_ms, start_ms, mix_ms, final_ms, close_ms;
    int hint_in_ms, hint_stay_ms, hint_out_ms;
    int swap_ms, turn_ms, pause_ms;
    /* On solving. An empty text stands for none. */
    char *next;
    int next_state; /* a PuzzleState */
    char *changed, *property, *value;
} PuzzleLevel;

typedef enum {
    PUZZLE_KIND_PICTURE,
    PUZZLE_KIND_COUNT,
    PUZZLE_KIND_ANGLES,
    PUZZLE_KIND_SWITCH,
    PUZZLE_KIND_OPACITY,
    PUZZLE_KIND_TIME,
    PUZZLE_KIND_OBJECT,
    PUZZLE_KIND_STATE,
    PUZZLE_KIND_PROPERTY,
    PUZZLE_KIND_VALUE,
} PuzzleKind;

typedef struct {
    const char *name;
    PuzzleKind kind;
    size_t offset;
    const char *fallback;
    int min, max;
} PuzzleKey;

/* Everyday ones first; those from `obj` on say what happens on solving. */
#define PUZZLE_N_KEYS 30
extern const PuzzleKey puzzle_keys[PUZZLE_N_KEYS];

/* In any letter case; NULL if there is none. */
const PuzzleKey *puzzle_key_find(const char *name);
/* Whether `par` may name this key. */
gboolean puzzle_key_is_property(const PuzzleKey *key);

/* With every key at its default. */
PuzzleLevel *puzzle_level_new(const char *name);
PuzzleLevel *puzzle_level_copy(const PuzzleLevel *level);
void puzzle_level_free(PuzzleLevel *level);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PuzzleLevel, puzzle_level_free)

/* Takes a value as people type it. A refused one changes nothing. */
gboolean puzzle_level_set(PuzzleLevel *level, const PuzzleKey *key, const char *text,
                          GError **error);
/* The value in its one clean spelling. */
char *puzzle_level_get(const PuzzleLevel *level, const PuzzleKey *key);
/* Fails if the rules allow no move. */
gboolean puzzle_level_check_rules(const PuzzleLevel *level, GError **error);
