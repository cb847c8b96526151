#include "plugin/games/puzzle/files/results.h"

#include "plugin/games/puzzle/files/store.h"

#define GAME_ID "puzzle"

PuzzleOutcome puzzle_outcome_of(const PuzzlePlay *play)
{
    return (PuzzleOutcome){
        .day = puzzle_play_day(play),
        .rules = play->board.rules,
        .solved = play->count == 1 ? 0 : puzzle_play_count_done(play),
        .score = puzzle_play_total(play),
        .helped = play->helped || play->earlier_helped,
        .repeated = play->repeated,
    };
}

static void write_outcome(GKeyFile *file, const char *group, const void *data)
{
    const PuzzleOutcome *outcome = data;
    puzzle_store_write_rules(file, group, &outcome->rules);
    g_key_file_set_integer(file, group, "solved", outcome->solved);
    g_key_file_set_int64(file, group, "moves", outcome->score.moves);
    g_key_file_set_int64(file, group, "ms", outcome->score.ms);
    g_key_file_set_boolean(file, group, "helped", outcome->helped);
    g_key_file_set_boolean(file, group, "repeated", outcome->repeated);
}

gboolean puzzle_results_add(const PuzzleOutcome *outcome, GError **error)
{
    return solo_results_add(GAME_ID, outcome->day, write_outcome, outcome, error);
}

gboolean puzzle_results_read(const SoloResult *result, PuzzleOutcome *outcome)
{
    GKeyFile *file = result->file;
    const char *group = result->group;
    *outcome = (PuzzleOutcome){
        .day = result->day,
        .solved = g_key_file_get_integer(file, group, "solved", NULL),
        .helped = g_key_file_get_boolean(file, group, "helped", NULL),
        .repeated = g_key_file_get_boolean(file, group, "repeated", NULL),
    };
    return outcome->solved >= 0 && puzzle_store_read_rules(file, group, &outcome->rules) &&
           puzzle_store_read_count(file, group, "moves", &outcome->score.moves) &&
           puzzle_store_read_count(file, group, "ms", &outcome->score.ms);
}

gboolean puzzle_results_find_day(const char *day, PuzzleOutcome *outcome)
{
    g_autoptr(GPtrArray) results = solo_results_read(NULL);
    const SoloResult *result = solo_results_find_day(results, GAME_ID, day);
    gboolean is_solved = result && puzzle_results_read(result, outcome);
    outcome->day = day;
    return is_solved;
}
