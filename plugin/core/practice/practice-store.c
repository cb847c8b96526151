#include "plugin/core/practice/practice-store.h"

#include <glib/gi18n-lib.h>

#include "base/state-file.h"
#include "plugin/core/clock.h"

/* The first knew neither the medium level nor a choice of field, and needs no migration. */
#define VERSION 2
#define GROUP "practice"
#define MAX_MOVE_BYTES (MAX_MOVES * sizeof(Move))

static const char *const SECRET_KEYS[] = {"a-secret", "b-secret"};

const char *practice_name(const Rules *rules, const char *suffix)
{
    /* The bare id may be taken by the files and settings of a solo form of the game. */
    g_autofree char *name = rules->practice_name
                                ? g_strconcat(rules->practice_name, suffix, NULL)
                                : g_strconcat(rules->id, "-practice", suffix, NULL);
    return g_intern_string(name);
}

const char *practice_saved_games(const Rules *rules)
{
    return practice_name(rules, "-autosave");
}

static Duel *begin_duel(PracticeTerms terms, Player me, const GameId *id, const Link secrets[2])
{
    Terms agreed = {.game = {.rules = terms.rules, .variant = terms.variant, .best_of = 1}};
    Entrant player = {.name = C_("name", "Player"), .secret = secrets[me]};
    Entrant computer = {.name = C_("name", "Computer"), .secret = secrets[player_other(me)]};
    Duel *duel = duel_new_local_challenge(id, me, &agreed, &player, &computer, DUEL_NEVER);
    duel_peer_accepts(duel, NULL, clock_now());
    return duel;
}

Duel *practice_duel_new(PracticeTerms terms, Player me)
{
    GameId id = chain_new_id();
    return begin_duel(terms, me, &id, (Link[]){chain_new_secret(), chain_new_secret()});
}

void practice_duel_catch_up(Duel *duel)
{
    if (!duel_is_behind(duel))
        return;
    const Position *position = duel_position(duel);
    const Rules *rules = position->rules;
    void *prepared = rules->prepare ? rules->prepare(position, 0) : NULL;
    duel_step(duel, prepared, clock_now());
    if (prepared)
        rules->free_prepared(prepared);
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
    if (!decoded || size > room)
        return -1;
    memcpy(bytes, decoded, size);
    return (int)size;
}

/* Before its first move. `terms` brings the rules, and gets the rest. */
static Duel *read_start(GKeyFile *file, PracticeTerms *terms)
{
    g_autofree char *level = g_key_file_get_string(file, GROUP, "level", NULL);
    g_autofree char *side = g_key_file_get_string(file, GROUP, "side", NULL);
    g_autofree char *field = g_key_file_get_string(file, GROUP, "field", NULL);
    Player me = g_strcmp0(side, "A") == 0 ? PLAYER_A : PLAYER_B;
    GameId id;
    Link secrets[2];
    gboolean is_whole =
        level && opponent_level_parse(level, &terms->level, NULL) &&
        (!field || rules_parse_variant(terms->rules, field, &terms->variant, NULL)) &&
        (me == PLAYER_A || g_strcmp0(side, "B") == 0) &&
        get_bytes(file, "id", id.bytes, sizeof id) == sizeof id;
    for (Player player = PLAYER_A; is_whole && player <= PLAYER_B; player++)
        is_whole = get_bytes(file, SECRET_KEYS[player], secrets[player].bytes, sizeof(Link)) ==
                   sizeof(Link);
    return is_whole ? begin_duel(*terms, me, &id, secrets) : NULL;
}

/* FALSE unless the move is legal, and the game goes on after it. */
static gboolean replay_move(Duel *duel, Move move)
{
    duel_move(duel, duel_turn(duel), move, clock_now());
    if (!duel_is_behind(duel))
        return FALSE;
    practice_duel_catch_up(duel);
    return !duel_is_over(duel);
}

static gboolean replay(GKeyFile *file, Duel *duel)
{
    const Rules *rules = duel_position(duel)->rules;
    guint8 bytes[MAX_MOVE_BYTES];
    int size = get_bytes(file, "cells", bytes, (gsize)MAX_MOVES * rules->move_size);
    if (size < 0 || (guint)size % rules->move_size != 0)
        return FALSE;
    Move moves[MAX_MOVES];
    guint count = (guint)size / rules->move_size;
    moves_unpack(rules, bytes, count, moves);
    for (guint i = 0; i < count; i++) {
        if (!replay_move(duel, moves[i]))
            return FALSE;
    }
    return TRUE;
}

typedef struct {
    const Rules *rules;
    OpponentLevel *level;
    Duel *duel;
} SavedGame;

static gboolean parse_autosave(GKeyFile *file, void *result)
{
    SavedGame *saved = result;
    PracticeTerms terms = {.rules = saved->rules};
    g_autoptr(Duel) duel = read_start(file, &terms);
    if (!duel || !replay(file, duel))
        return FALSE;
    *saved->level = terms.level;
    saved->duel = g_steal_pointer(&duel);
    return TRUE;
}

static const StateFormat AUTOSAVE_FORMAT = {.version = VERSION, .parse = parse_autosave};

Duel *practice_store_load(const char *path, const Rules *rules, OpponentLevel *level,
                          GError **error)
{
    SavedGame saved = {rules, level, NULL};
    state_file_read(path, &AUTOSAVE_FORMAT, &saved, error);
    return saved.duel;
}

Duel *practice_store_peek(const char *path, const Rules *rules, OpponentLevel *level)
{
    SavedGame saved = {rules, level, NULL};
    state_file_peek(path, &AUTOSAVE_FORMAT, &saved);
    return saved.duel;
}

gboolean practice_store_save(const char *path, const Duel *duel, OpponentLevel level,
                             GError **error)
{
    const DuelState *state = duel_state(duel);
    const Position *position = duel_position(duel);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_string(file, GROUP, "level", opponent_level_name(level));
    g_key_file_set_string(file, GROUP, "field", position_variant(position)->name);
    g_key_file_set_string(file, GROUP, "side", state->me == PLAYER_A ? "A" : "B");
    set_bytes(file, "id", state->id.bytes, sizeof state->id);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        const Link *secret = player == state->me ? &state->secret : &state->peer_secret;
        set_bytes(file, SECRET_KEYS[player], secret->bytes, sizeof *secret);
    }
    guint8 bytes[MAX_MOVE_BYTES];
    moves_pack(position->rules, duel_game(duel)->moves, position->moves, bytes);
    set_bytes(file, "cells", bytes, (gsize)position->moves * position->rules->move_size);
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

/* "easy", and on any field but the first "quick-easy". */
static char *group_of(PracticeTerms terms)
{
    const char *level = opponent_level_name(terms.level);
    return terms.variant == 0
               ? g_strdup(level)
               : g_strjoin("-", terms.rules->variants[terms.variant].name, level, NULL);
}

static gboolean read_tally(GKeyFile *file, const char *group, PracticeTally *tally)
{
    *tally = (PracticeTally){0};
    return !g_key_file_has_group(file, group) || (read_count(file, group, "won", &tally->won) &&
                                                  read_count(file, group, "drawn", &tally->drawn) &&
                                                  read_count(file, group, "lost", &tally->lost));
}

typedef struct {
    const Rules *rules;
    PracticeTallies tallies;
} Statistics;

static gboolean parse_statistics(GKeyFile *file, void *result)
{
    Statistics *statistics = result;
    const Rules *rules = statistics->rules;
    g_return_val_if_fail(rules->variant_count <= PRACTICE_MAX_VARIANTS, FALSE);
    PracticeTallies tallies = {0};
    for (guint variant = 0; variant < rules->variant_count; variant++) {
        for (OpponentLevel level = 0; level < OPPONENT_LEVELS; level++) {
            g_autofree char *group = group_of((PracticeTerms){rules, variant, level});
            if (!read_tally(file, group, &tallies.of[variant][level]))
                return FALSE;
        }
    }
    statistics->tallies = tallies;
    return TRUE;
}

static const StateFormat STATISTICS_FORMAT = {.version = VERSION, .parse = parse_statistics};

static char *statistics_path(const Rules *rules)
{
    return state_file_path(practice_name(rules, "-statistics.ini"));
}

gboolean practice_store_load_tallies(const Rules *rules, PracticeTallies *tallies, GError **error)
{
    Statistics statistics = {.rules = rules};
    g_autofree char *path = statistics_path(rules);
    gboolean is_read = state_file_read_statistics(path, &STATISTICS_FORMAT, &statistics, error);
    *tallies = statistics.tallies;
    return is_read;
}

typedef struct {
    PracticeTerms terms;
    Player me;
    Player winner;
} Result;

static gboolean count_result(GKeyFile *file, void *data)
{
    const Result *result = data;
    Statistics statistics = {.rules = result->terms.rules};
    if (!parse_statistics(file, &statistics))
        return FALSE;
    g_autofree char *group = group_of(result->terms);
    PracticeTally tally = statistics.tallies.of[result->terms.variant][result->terms.level];
    tally.won += result->winner == result->me;
    tally.drawn += result->winner == PLAYER_NONE;
    tally.lost += result->winner == player_other(result->me);
    g_key_file_set_uint64(file, group, "won", tally.won);
    g_key_file_set_uint64(file, group, "drawn", tally.drawn);
    g_key_file_set_uint64(file, group, "lost", tally.lost);
    return TRUE;
}

gboolean practice_store_count(PracticeTerms terms, Player me, Player winner, GError **error)
{
    g_autofree char *path = statistics_path(terms.rules);
    return state_file_update(path, &STATISTICS_FORMAT, count_result, &(Result){terms, me, winner},
                             error);
}
