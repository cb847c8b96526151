#include "client/bot/ladder/ladder.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <string.h>

#include "base/state-file.h"
#include "plugin/core/seats/page/link-list.h"

#define DAY_S (24 * 3600)
#define RATING_PERIOD_S (7.0 * DAY_S)
/* Longer than any game is reported for. */
#define REMEMBERED_DAYS 90
/* Far below what the file may weigh. */
#define MOST_GROUPS 50000

#define TOKENS "tokens"   /* by the digest of an address */
#define NAMES "names"     /* by token */
#define COUNTED "counted" /* the date, by the digest of a game's id */
#define RATING_PREFIX "rating "

struct Ladder {
    char *path;
    GKeyFile *keys;
};

static char *rating_group(const Rules *rules, const char *token)
{
    return g_strconcat(RATING_PREFIX, rules->id, " ", token, NULL);
}

static Rating read_rating(GKeyFile *keys, const char *group)
{
    if (!g_key_file_has_group(keys, group))
        return RATING_NEW;
    return (Rating){.rating = g_key_file_get_double(keys, group, "rating", NULL),
                    .deviation = g_key_file_get_double(keys, group, "deviation", NULL),
                    .volatility = g_key_file_get_double(keys, group, "volatility", NULL)};
}

static gboolean parse(GKeyFile *file, void *result)
{
    g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
    for (char **group = groups; *group; group++) {
        Rating read = read_rating(file, *group);
        gboolean is_sound = fabs(read.rating) < 1e5 && read.deviation > 0 && read.deviation < 1e3 &&
                            read.volatility > 0 && read.volatility < 10;
        if (g_str_has_prefix(*group, RATING_PREFIX) && !is_sound)
            return FALSE;
    }
    *(GKeyFile **)result = g_key_file_ref(file);
    return TRUE;
}

static const StateFormat format = {.version = 1, .parse = parse};

Ladder *ladder_open(const char *path, GError **error)
{
    GKeyFile *keys = NULL;
    GError *failure = NULL;
    state_file_read(path, &format, (void *)&keys, &failure);
    gboolean may_write =
        !failure || g_error_matches(failure, STATE_FILE_ERROR, STATE_FILE_ERROR_DAMAGED);
    if (failure)
        g_propagate_error(error, failure);
    if (!may_write)
        return NULL;
    Ladder *ladder = g_new(Ladder, 1);
    *ladder = (Ladder){.path = g_strdup(path), .keys = keys ? keys : g_key_file_new()};
    return ladder;
}

void ladder_free(Ladder *ladder)
{
    g_key_file_unref(ladder->keys);
    g_free(ladder->path);
    g_free(ladder);
}

char *ladder_token(const Ladder *ladder, const char *person)
{
    g_autofree char *digest = token_digest(person);
    return g_key_file_get_string(ladder->keys, TOKENS, digest, NULL);
}

static char *enrol(Ladder *ladder, const char *person)
{
    char *token = ladder_token(ladder, person);
    if (!token) {
        g_autofree char *digest = token_digest(person);
        token = token_new();
        g_key_file_set_string(ladder->keys, TOKENS, digest, token);
    }
    return token;
}

static void add_one(GKeyFile *keys, const char *group, const char *key)
{
    g_key_file_set_uint64(keys, group, key, g_key_file_get_uint64(keys, group, key, NULL) + 1);
}

/* FALSE once the pair has had its games for the day. */
static gboolean count_for_pair(GKeyFile *keys, const char *pair, gint64 date)
{
    gint64 since = g_key_file_get_int64(keys, pair, "since", NULL);
    if (date - since >= DAY_S || date < since) {
        g_key_file_set_int64(keys, pair, "since", date);
        g_key_file_set_uint64(keys, pair, "games", 0);
    }
    add_one(keys, pair, "games");
    return g_key_file_get_uint64(keys, pair, "games", NULL) <= LADDER_PAIR_GAMES_A_DAY;
}

static double limit_gain(GKeyFile *keys, const char *pair, const char *token, double gain)
{
    double before = g_key_file_get_double(keys, pair, token, NULL);
    double after = CLAMP(before + gain, -LADDER_PAIR_POINTS, LADDER_PAIR_POINTS);
    g_key_file_set_double(keys, pair, token, after);
    return after - before;
}

static Rating rating_on(GKeyFile *keys, const char *group, gint64 date)
{
    gint64 rested = date - g_key_file_get_int64(keys, group, "played", NULL);
    return glicko_rest(read_rating(keys, group), (double)MAX(rested, 0) / RATING_PERIOD_S);
}

static gboolean rate(Ladder *ladder, const LadderGame *game, gint64 date)
{
    GKeyFile *keys = ladder->keys;
    g_autofree char *a = enrol(ladder, game->people[PLAYER_A]);
    g_autofree char *b = enrol(ladder, game->people[PLAYER_B]);
    gboolean is_sorted = strcmp(a, b) < 0;
    g_autofree char *pair =
        g_strjoin(" ", "pair", game->rules->id, is_sorted ? a : b, is_sorted ? b : a, NULL);
    if (!count_for_pair(keys, pair, date))
        return FALSE;
    g_autofree char *group_a = rating_group(game->rules, a);
    g_autofree char *group_b = rating_group(game->rules, b);
    Rating before[2] = {rating_on(keys, group_a, date), rating_on(keys, group_b, date)};
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        const char *group = player == PLAYER_A ? group_a : group_b;
        gboolean is_draw = game->winner == PLAYER_NONE;
        gboolean has_won = game->winner == player;
        RatedGame played = {before[player_other(player)], is_draw ? 0.5 : has_won};
        Rating after = glicko_rate(before[player], &played, 1);
        double gain = limit_gain(keys, pair, player == PLAYER_A ? a : b,
                                 after.rating - before[player].rating);
        g_key_file_set_double(keys, group, "rating", before[player].rating + gain);
        g_key_file_set_double(keys, group, "deviation", after.deviation);
        g_key_file_set_double(keys, group, "volatility", after.volatility);
        g_key_file_set_int64(keys, group, "played", date);
        add_one(keys, group, is_draw ? "draws" : has_won ? "wins" : "losses");
    }
    return TRUE;
}

static void forget_old_games(GKeyFile *keys, gint64 date)
{
    g_auto(GStrv) ids = g_key_file_get_keys(keys, COUNTED, NULL, NULL);
    for (char **id = ids; id && *id; id++) {
        if ((date - g_key_file_get_int64(keys, COUNTED, *id, NULL)) / DAY_S >= REMEMBERED_DAYS)
            g_key_file_remove_key(keys, COUNTED, *id, NULL);
    }
}

static gboolean is_full(GKeyFile *keys)
{
    gsize groups = 0;
    gsize games = 0;
    g_strfreev(g_key_file_get_groups(keys, &groups));
    g_strfreev(g_key_file_get_keys(keys, COUNTED, &games, NULL));
    return groups + games >= MOST_GROUPS;
}

gboolean ladder_count(Ladder *ladder, const LadderGame *game, gint64 date, GError **error)
{
    g_autofree char *id = token_digest(game->id);
    if (g_str_equal(game->people[PLAYER_A], game->people[PLAYER_B]) ||
        g_key_file_has_key(ladder->keys, COUNTED, id, NULL))
        return FALSE;
    forget_old_games(ladder->keys, date);
    if (is_full(ladder->keys)) {
        g_set_error_literal(error, STATE_FILE_ERROR, STATE_FILE_ERROR_FAILED,
                            _("The ladder is full, so a game was not counted."));
        return FALSE;
    }
    g_key_file_set_int64(ladder->keys, COUNTED, id, date);
    gboolean has_counted = rate(ladder, game, date);
    state_file_save(ladder->path, format.version, ladder->keys, error);
    return has_counted;
}

static char *folded(const char *name)
{
    g_autofree char *normal = g_utf8_normalize(name, -1, G_NORMALIZE_NFKC);
    return g_utf8_casefold(normal, -1);
}

static gboolean is_anothers(const Ladder *ladder, const char *token, const char *name)
{
    g_autofree char *wanted = folded(name);
    g_auto(GStrv) tokens = g_key_file_get_keys(ladder->keys, NAMES, NULL, NULL);
    for (char **other = tokens; other && *other; other++) {
        g_autofree char *theirs = g_key_file_get_string(ladder->keys, NAMES, *other, NULL);
        g_autofree char *taken = theirs ? folded(theirs) : NULL;
        if (!g_str_equal(*other, token) && g_strcmp0(taken, wanted) == 0)
            return TRUE;
    }
    return FALSE;
}

/* The letters that are allowed spell no address and no link. */
static char *object_to_name(const Ladder *ladder, const char *token, const char *name)
{
    if (!token)
        return g_strdup(_("You can be listed after your first game against another person."));
    if (!g_regex_match_simple("^[\\p{L}\\p{N}]([\\p{L}\\p{M}\\p{N} '’_-]|\\.(?= |\\z))*\\z", name,
                              0, 0) ||
        g_utf8_strlen(name, -1) > LADDER_LONGEST_NAME)
        return g_strdup_printf(
            _("Choose a name of at most %d letters, digits and spaces. It cannot be an address."),
            LADDER_LONGEST_NAME);
    return is_anothers(ladder, token, name) ? g_strdup(_("Somebody else has that name.")) : NULL;
}

gboolean ladder_set_name(Ladder *ladder, const char *person, const char *name, GError **error)
{
    g_autofree char *token = ladder_token(ladder, person);
    g_autofree char *objection = name ? object_to_name(ladder, token, name) : NULL;
    if (!objection && name)
        g_key_file_set_string(ladder->keys, NAMES, token, name);
    else if (!objection && (!token || !g_key_file_remove_key(ladder->keys, NAMES, token, NULL)))
        return TRUE;
    if (!objection && state_file_save(ladder->path, format.version, ladder->keys, NULL))
        return TRUE;
    g_set_error_literal(error, STATE_FILE_ERROR, STATE_FILE_ERROR_FAILED,
                        objection ? objection : _("I could not save that. Try again later."));
    return FALSE;
}

static gboolean read_row(const Ladder *ladder, const Rules *rules, const char *token,
                         LadderRow *row)
{
    GKeyFile *keys = ladder->keys;
    g_autofree char *group = rating_group(rules, token);
    if (!g_key_file_has_group(keys, group))
        return FALSE;
    *row = (LadderRow){.name = g_key_file_get_string(keys, NAMES, token, NULL),
                       .rating = read_rating(keys, group),
                       .wins = (guint)g_key_file_get_uint64(keys, group, "wins", NULL),
                       .draws = (guint)g_key_file_get_uint64(keys, group, "draws", NULL),
                       .losses = (guint)g_key_file_get_uint64(keys, group, "losses", NULL)};
    return TRUE;
}

static long points_of(const LadderRow *row)
{
    return lround(row->rating.rating);
}

static int compare_rows(const void *one, const void *other)
{
    long lead = points_of(other) - points_of(one);
    return lead ? (int)lead
                : g_utf8_collate(((const LadderRow *)one)->name, ((const LadderRow *)other)->name);
}

GArray *ladder_top(const Ladder *ladder, const Rules *rules)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(LadderRow));
    g_array_set_clear_func(rows, (GDestroyNotify)ladder_row_clear);
    g_auto(GStrv) tokens = g_key_file_get_keys(ladder->keys, NAMES, NULL, NULL);
    for (char **token = tokens; token && *token; token++) {
        LadderRow row;
        if (read_row(ladder, rules, *token, &row) && row.name)
            g_array_append_val(rows, row);
    }
    g_array_sort(rows, compare_rows);
    for (guint i = 0; i < rows->len; i++) {
        LadderRow *row = &g_array_index(rows, LadderRow, i);
        row->rank = i > 0 && points_of(row - 1) == points_of(row) ? row[-1].rank : i + 1;
    }
    return rows;
}

gboolean ladder_has_token(const Ladder *ladder, const char *token)
{
    gboolean is_known = FALSE;
    for (guint i = 0; rules_nth(i) && token_is_valid(token); i++) {
        g_autofree char *group = rating_group(rules_nth(i), token);
        is_known |= g_key_file_has_group(ladder->keys, group);
    }
    return is_known;
}

gboolean ladder_find(const Ladder *ladder, const Rules *rules, const char *token, LadderRow *row)
{
    if (!read_row(ladder, rules, token, row))
        return FALSE;
    g_autoptr(GArray) rows = ladder_top(ladder, rules);
    for (guint i = 0; i < rows->len; i++) {
        if (g_strcmp0(g_array_index(rows, LadderRow, i).name, row->name) == 0)
            row->rank = g_array_index(rows, LadderRow, i).rank;
    }
    return TRUE;
}

void ladder_row_clear(LadderRow *row)
{
    g_clear_pointer(&row->name, g_free);
}

guint ladder_row_games(const LadderRow *row)
{
    return row->wins + row->draws + row->losses;
}
