#include "plugin/games/puzzle/rules/level.h"

#include <glib/gi18n.h>
#include <math.h>

#define MAX_WAIT_MS 60000
#define MAX_MOVE_MS 5000
#define FIELD(member) offsetof(PuzzleLevel, member)

G_DEFINE_QUARK(puzzle_error, puzzle_error)

static const char *const state_names[PUZZLE_N_STATES + 1] = {
    [PUZZLE_INIT] = "init",   [PUZZLE_BEG] = "beg",     [PUZZLE_OPEN] = "open",
    [PUZZLE_START] = "start", [PUZZLE_MIX] = "mix",     [PUZZLE_WAIT1] = "wait1",
    [PUZZLE_CHECK] = "check", [PUZZLE_FINAL] = "final", [PUZZLE_CLOSE] = "close",
    [PUZZLE_END] = "end",     [PUZZLE_HINT] = "hint",
};

const PuzzleKey puzzle_keys[PUZZLE_N_KEYS] = {
    {"res", PUZZLE_KIND_PICTURE, FIELD(picture), PUZZLE_BUILTIN_PREFIX "harbour", 0, 0},
    {"cols", PUZZLE_KIND_COUNT, FIELD(cols), "4", PUZZLE_MIN_SIDE, PUZZLE_MAX_SIDE},
    {"rows", PUZZLE_KIND_COUNT, FIELD(rows), "3", PUZZLE_MIN_SIDE, PUZZLE_MAX_SIDE},
    {"fit", PUZZLE_KIND_SWITCH, FIELD(fit), "0", 0, 1},
    {"swp", PUZZLE_KIND_SWITCH, FIELD(swap), "1", 0, 1},
    {"rot", PUZZLE_KIND_ANGLES, FIELD(angles), "0", 0, 360},
    {"fif", PUZZLE_KIND_SWITCH, FIELD(fifteen), "0", 0, 1},
    {"g", PUZZLE_KIND_SWITCH, FIELD(grid), "1", 0, 1},
    {"al", PUZZLE_KIND_OPACITY, FIELD(opacity), "1", 0, 1},
    {"alChk", PUZZLE_KIND_OPACITY, FIELD(marked_opacity), "0.6", 0, 1},
    {"alBkg", PUZZLE_KIND_OPACITY, FIELD(backdrop_opacity), "0", 0, 1},
    {"alSwp", PUZZLE_KIND_SWITCH, FIELD(fade_swap), "0", 0, 1},
    {"alRot", PUZZLE_KIND_SWITCH, FIELD(fade_turn), "0", 0, 1},
    {"tmBeg", PUZZLE_KIND_TIME, FIELD(beg_ms), "0", 0, MAX_WAIT_MS},
    {"tmOpn", PUZZLE_KIND_TIME, FIELD(open_ms), "300", 0, MAX_WAIT_MS},
    {"tmStt", PUZZLE_KIND_TIME, FIELD(start_ms), "1500", 0, MAX_WAIT_MS},
    {"tmMix", PUZZLE_KIND_TIME, FIELD(mix_ms), "900", 0, MAX_WAIT_MS},
    {"tmFin", PUZZLE_KIND_TIME, FIELD(final_ms), "2000", 0, MAX_WAIT_MS},
    {"tmCls", PUZZLE_KIND_TIME, FIELD(close_ms), "400", 0, MAX_WAIT_MS},
    {"tmHnt1", PUZZLE_KIND_TIME, FIELD(hint_in_ms), "250", 0, MAX_WAIT_MS},
    {"tmHnt2", PUZZLE_KIND_TIME, FIELD(hint_stay_ms), "1500", 0, MAX_WAIT_MS},
    {"tmHnt3", PUZZLE_KIND_TIME, FIELD(hint_out_ms), "250", 0, MAX_WAIT_MS},
    {"tmSwp", PUZZLE_KIND_TIME, FIELD(swap_ms), "180", 0, MAX_MOVE_MS},
    {"tmRot", PUZZLE_KIND_TIME, FIELD(turn_ms), "180", 0, MAX_MOVE_MS},
    {"tmShw", PUZZLE_KIND_TIME, FIELD(pause_ms), "0", 0, MAX_MOVE_MS},
    {"obj", PUZZLE_KIND_OBJECT, FIELD(next), "", 0, 0},
    {"st", PUZZLE_KIND_STATE, FIELD(next_state), "init", 0, 0},
    {"parObj", PUZZLE_KIND_OBJECT, FIELD(changed), "", 0, 0},
    {"par", PUZZLE_KIND_PROPERTY, FIELD(property), "", 0, 0},
    {"val", PUZZLE_KIND_VALUE, FIELD(value), "", 0, 0},
};

const char *puzzle_state_name(PuzzleState state)
{
    return state_names[state];
}

gboolean puzzle_state_only_shows(PuzzleState state)
{
    return state == PUZZLE_FINAL || state == PUZZLE_CLOSE || state == PUZZLE_END ||
           state == PUZZLE_HINT;
}

const PuzzleKey *puzzle_key_find(const char *name)
{
    for (int i = 0; i < PUZZLE_N_KEYS; i++)
        if (g_ascii_strcasecmp(name, puzzle_keys[i].name) == 0)
            return &puzzle_keys[i];
    return NULL;
}

gboolean puzzle_key_is_property(const PuzzleKey *key)
{
    return key->offset != FIELD(changed) && key->offset != FIELD(property) &&
           key->offset != FIELD(value) && key->offset != FIELD(fit);
}

static gboolean is_text(const PuzzleKey *key)
{
    return key->kind == PUZZLE_KIND_PICTURE || key->kind == PUZZLE_KIND_OBJECT ||
           key->kind == PUZZLE_KIND_PROPERTY || key->kind == PUZZLE_KIND_VALUE;
}

PuzzleLevel *puzzle_level_new(const char *name)
{
    PuzzleLevel *level = g_new0(PuzzleLevel, 1);
    level->name = g_strdup(name);
    for (int i = 0; i < PUZZLE_N_KEYS; i++)
        puzzle_level_set(level, &puzzle_keys[i], puzzle_keys[i].fallback, NULL);
    return level;
}

PuzzleLevel *puzzle_level_copy(const PuzzleLevel *level)
{
    PuzzleLevel *copy = g_memdup2(level, sizeof *level);
    copy->name = g_strdup(level->name);
    for (const PuzzleKey *key = puzzle_keys; key < puzzle_keys + PUZZLE_N_KEYS; key++)
        if (is_text(key))
            G_STRUCT_MEMBER(char *, copy, key->offset) = puzzle_level_get(level, key);
    return copy;
}

void puzzle_level_free(PuzzleLevel *level)
{
    for (const PuzzleKey *key = puzzle_keys; key < puzzle_keys + PUZZLE_N_KEYS; key++)
        if (is_text(key))
            g_free(G_STRUCT_MEMBER(char *, level, key->offset));
    g_free(level->name);
    g_free(level);
}

static int find_word(const char *const *words, const char *text)
{
    for (int i = 0; words[i]; i++)
        if (g_ascii_strcasecmp(text, words[i]) == 0)
            return i;
    return -1;
}

static gboolean is_whole(const PuzzleKey *key)
{
    return key->kind != PUZZLE_KIND_OPACITY;
}

/* NAN unless it is a plain decimal number, with the unit that suits the key or with none. */
static double read_number(const PuzzleKey *key, const char *text)
{
    g_autofree char *plain = g_strdelimit(g_strdup(text), ",", '.');
    char *unit = NULL;
    double number = g_ascii_strtod(plain, &unit);
    if (unit == plain || (size_t)(unit - plain) > strspn(plain, "+-0123456789."))
        return NAN;
    /* "1,000" may be one or a thousand. */
    const char *point = strchr(plain, '.');
    if (is_whole(key) && point && unit - point == 4)
        return NAN;
    g_strstrip(unit);
    if (key->kind == PUZZLE_KIND_OPACITY && g_str_equal(unit, "%"))
        return number / 100;
    if (key->kind == PUZZLE_KIND_TIME && g_ascii_strcasecmp(unit, "ms") == 0)
        return number;
    return *unit ? NAN : number;
}

/* The number that a text stands for, or NAN if the key does not take it. */
static double read_value(const PuzzleKey *key, const char *text)
{
    static const char *const yes[] = {"yes", "true", "on", "y", "t", NULL};
    static const char *const no[] = {"no", "false", "off", "n", "f", "none", NULL};

    if (key->kind == PUZZLE_KIND_STATE) {
        int state = find_word(state_names, text);
        return state < 0 ? NAN : (double)state;
    }
    double number = read_number(key, text);
    /* "rot = yes" would be 1, which turns turning off, so only keys that end at 1 take a yes. */
    if (key->max == 1 && find_word(yes, text) >= 0)
        number = 1;
    if (find_word(no, text) >= 0)
        number = 0;
    if (number < key->min || number > key->max || (is_whole(key) && number != floor(number)))
        return NAN;
    return fabs(number);
}

static char *describe_refusal(const PuzzleKey *key, const char *text)
{
    g_autofree char *states = g_strjoinv(", ", (char **)state_names);
    switch (key->kind) {
    case PUZZLE_KIND_PICTURE:
        return g_strdup_printf(_("%s must name a picture."), key->name);
    case PUZZLE_KIND_SWITCH:
        return g_strdup_printf(_("%s must be 1 or 0 (yes or no), not “%s”."), key->name, text);
    case PUZZLE_KIND_ANGLES:
        return g_strdup_printf(
            _("%s must be a number of angles up to %d, or 0 for no turning, not “%s”."), key->name,
            (int)key->max, text);
    case PUZZLE_KIND_OPACITY:
        return g_strdup_printf(_("%s must be a number from 0 to 1, not “%s”."), key->name, text);
    case PUZZLE_KIND_TIME:
        return g_strdup_printf(
            _("%s must be whole milliseconds from %d to %d, in digits only, not “%s”."), key->name,
            key->min, key->max, text);
    case PUZZLE_KIND_STATE:
        return g_strdup_printf(_("%s must be one of %s, not “%s”."), key->name, states, text);
    case PUZZLE_KIND_PROPERTY:
        return g_strdup_printf(
            _("%s must name a key other than fit, par, parObj and val, not “%s”."), key->name,
            text);
    default:
        return g_strdup_printf(_("%s must be a whole number from %d to %d, not “%s”."), key->name,
                               key->min, key->max, text);
    }
}

static gboolean set_text(PuzzleLevel *level, const PuzzleKey *key, const char *text)
{
    if (key->kind == PUZZLE_KIND_PICTURE && !*text)
        return FALSE;
    if (key->kind == PUZZLE_KIND_PROPERTY && *text) {
        const PuzzleKey *named = puzzle_key_find(text);
        if (!named || !puzzle_key_is_property(named))
            return FALSE;
        text = named->name;
    }
    char **field = G_STRUCT_MEMBER_P(level, key->offset);
    char *copy = g_strdup(text);
    g_free(*field);
    *field = copy;
    return TRUE;
}

static gboolean set_number(PuzzleLevel *level, const PuzzleKey *key, const char *text)
{
    double number = read_value(key, text);
    if (isnan(number))
        return FALSE;
    if (is_whole(key))
        G_STRUCT_MEMBER(int, level, key->offset) = (int)number;
    else
        G_STRUCT_MEMBER(double, level, key->offset) = round(number * 1000) / 1000;
    return TRUE;
}

gboolean puzzle_level_set(PuzzleLevel *level, const PuzzleKey *key, const char *text,
                          GError **error)
{
    if (is_text(key) ? set_text(level, key, text) : set_number(level, key, text))
        return TRUE;
    g_autofree char *refusal = describe_refusal(key, text);
    g_set_error_literal(error, PUZZLE_ERROR, PUZZLE_ERROR_INVALID, refusal);
    return FALSE;
}

char *puzzle_level_get(const PuzzleLevel *level, const PuzzleKey *key)
{
    if (is_text(key))
        return g_strdup(G_STRUCT_MEMBER(char *, level, key->offset));
    if (key->kind == PUZZLE_KIND_STATE)
        return g_strdup(state_names[level->next_state]);
    if (is_whole(key))
        return g_strdup_printf("%d", G_STRUCT_MEMBER(int, level, key->offset));
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    return g_strdup(
        g_ascii_formatd(text, sizeof text, "%g", G_STRUCT_MEMBER(double, level, key->offset)));
}

gboolean puzzle_level_check_rules(const PuzzleLevel *level, GError **error)
{
    if (level->fifteen || level->swap || level->angles > 1)
        return TRUE;
    g_set_error(error, PUZZLE_ERROR, PUZZLE_ERROR_INVALID,
                _("The rules of “%s” allow no move. Turn on swapping (swp), turning (rot) or "
                  "fifteen rules (fif)."),
                level->name);
    return FALSE;
}
