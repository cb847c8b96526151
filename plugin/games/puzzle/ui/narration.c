#include "plugin/games/puzzle/ui/narration.h"

#include <glib/gi18n.h>

#include "plugin/games/puzzle/rules/presets.h"

char *puzzle_narration_time(gint64 ms)
{
    int seconds = (int)MIN(ms / 1000, G_MAXINT);
    if (seconds < 3600)
        return g_strdup_printf("%d:%02d", seconds / 60, seconds % 60);
    return g_strdup_printf("%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
}

char *puzzle_narration_score(PuzzleScore score)
{
    g_autofree char *time = puzzle_narration_time(score.ms);
    int moves = (int)MIN(score.moves, G_MAXINT);
    /* Translators: %s is a time such as 1:05. */
    return g_strdup_printf(ngettext("%d move in %s", "%d moves in %s", moves), moves, time);
}

char *puzzle_narration_rules(const PuzzleRules *rules)
{
    const char *mode = _(puzzle_modes[puzzle_presets_mode_of(rules)].title);
    if (rules->disc_angles)
        /* Translators: the rules ("Turn"), a number of angles, then columns and rows. */
        return g_strdup_printf(_("%s (1/%d turns), %d × %d"), mode, rules->disc_angles, rules->cols,
                               rules->rows);
    if (rules->turn_step == 2)
        /* Translators: the rules ("Turn"), then columns and rows. */
        return g_strdup_printf(_("%s (half turns), %d × %d"), mode, rules->cols, rules->rows);
    return g_strdup_printf("%s, %d × %d", mode, rules->cols, rules->rows);
}

const char *puzzle_narration_name(const PuzzleLevel *level)
{
    static const char *const tour[] = {N_("Warm-up"),       N_("Quayside"),     N_("Whirlpool"),
                                       N_("Sliding panes"), N_("Grand finale"), NULL};
    return puzzle_presets_find_builtin(level->picture) >= 0 && g_strv_contains(tour, level->name)
               ? _(level->name)
               : level->name;
}

char *puzzle_narration_title(const PuzzlePlay *play)
{
    const PuzzleLevel *level = play->cycle.level;
    g_autofree char *picture = puzzle_presets_picture_title(level->picture);
    g_autofree char *rules = puzzle_narration_rules(&play->board.rules);
    if (puzzle_play_day(play))
        /* Translators: a date such as 2027-01-31. */
        return g_strdup_printf(_("Puzzle of %s · %s"), puzzle_play_day(play), rules);
    return g_strdup_printf("%s · %s", play->album->len > 1 ? puzzle_narration_name(level) : picture,
                           rules);
}

char *puzzle_narration_place(const PuzzlePlay *play)
{
    if (play->count == 0)
        /* Translators: in an album that has no end. */
        return g_strdup_printf(_("Round %d"), play->step + 1);
    if (play->count == 1)
        return NULL;
    /* Translators: which puzzle of an album this is. */
    return g_strdup_printf(_("%1$d of %2$d"), MIN(play->step + 1, play->count), play->count);
}

static char *describe_solved(int solved)
{
    return g_strdup_printf(ngettext("%d puzzle solved!", "%d puzzles solved!", solved), solved);
}

char *puzzle_narration_heading(const PuzzlePlay *play)
{
    return play->count == 1 ? g_strdup(_("Solved!"))
                            : describe_solved(puzzle_play_count_done(play));
}

char *puzzle_narration_subject(const PuzzleOutcome *outcome)
{
    g_autofree char *rules = puzzle_narration_rules(&outcome->rules);
    if (outcome->day)
        return g_strdup_printf(_("Puzzle of %s · %s"), outcome->day, rules);
    return outcome->solved ? describe_solved(outcome->solved) : g_steal_pointer(&rules);
}

char *puzzle_narration_total(const PuzzleOutcome *outcome)
{
    g_autofree char *score = puzzle_narration_score(outcome->score);
    if (outcome->helped)
        return g_strdup_printf(_("%s, with help"), score);
    /* Translators: %s is "12 moves in 0:45". */
    return outcome->repeated ? g_strdup_printf(_("%s, not at the first try"), score)
                             : g_steal_pointer(&score);
}

char *puzzle_narration_to_share(const PuzzleOutcome *outcome)
{
    g_autofree char *what = puzzle_narration_subject(outcome);
    g_autofree char *total = puzzle_narration_total(outcome);
    return g_strdup_printf("Parlour · %s\n%s\n%s", _("Picture Puzzle"), what, total);
}

static const char *instruction(const PuzzleRules *rules)
{
    if (rules->fifteen)
        return _("Click a cell beside the gap, or drag a row towards it.");
    if (!rules->swap)
        return _("Click a cell to turn it.");
    return rules->turn_step ? _("Drag a cell onto another to swap, or click it twice to turn it.")
                            : _("Drag a cell onto another, or click both, to swap them.");
}

char *puzzle_narration_status(const PuzzlePlay *play)
{
    g_autofree char *time = puzzle_narration_time(play->ms);
    if (play->solved) {
        g_autofree char *score = puzzle_narration_score(puzzle_play_score(play));
        /* Translators: %s is "12 moves in 0:45". */
        return g_strdup_printf(_("Solved: %s"), score);
    }
    if (play->clicked)
        return g_strdup_printf(_("Moves: %u · Time: %s"), (guint)puzzle_play_score(play).moves,
                               time);
    if (puzzle_play_takes_moves(play))
        return g_strdup(instruction(&play->board.rules));
    return g_strdup(play->dealt ? _("Remember the picture.") : " ");
}

static char *cell_name(const PuzzleRules *rules, int cell)
{
    return g_strdup_printf("%c%d", 'A' + cell % rules->cols, cell / rules->cols + 1);
}

static void describe_tile(const PuzzlePlay *play, int cell, GStrvBuilder *parts)
{
    static const char *const turned[] = {NULL, N_("turned right"), N_("upside down"),
                                         N_("turned left")};
    const PuzzleRules *rules = &play->board.rules;
    PuzzleTile tile = play->board.tiles[cell];
    if (tile.home == puzzle_rules_missing(rules)) {
        g_strv_builder_add(parts, _("the gap"));
    } else if (puzzle_likeness_fit(play->likeness, tile, cell)) {
        g_strv_builder_add(parts, _("in place"));
    } else {
        g_autofree char *home = cell_name(rules, tile.home);
        /* Translators: spoken for a puzzle's cell, as in "B2, belongs at D1, turned right". */
        g_autofree char *belongs = g_strdup_printf(_("belongs at %s"), home);
        if (tile.home != cell)
            g_strv_builder_add(parts, belongs);
        if (tile.turns && rules->disc_angles) {
            g_autofree char *angle =
                g_strdup_printf(_("turned right by %d°"), 360 * tile.turns / rules->disc_angles);
            g_strv_builder_add(parts, angle);
        } else if (tile.turns) {
            g_strv_builder_add(parts, _(turned[tile.turns]));
        }
    }
}

char *puzzle_narration_cell(const PuzzlePlay *play, int cell)
{
    g_autoptr(GStrvBuilder) parts = g_strv_builder_new();
    g_autofree char *name = cell_name(&play->board.rules, cell);
    g_strv_builder_add(parts, name);
    if (puzzle_play_takes_moves(play) || (play->likeness && play->complete))
        describe_tile(play, cell, parts);
    if (cell == play->marked)
        g_strv_builder_add(parts, C_("puzzle cell", "marked"));
    g_auto(GStrv) list = g_strv_builder_end(parts);
    return g_strjoinv(", ", list);
}

char *puzzle_narration_progress(const PuzzlePlay *play)
{
    int wrong = puzzle_likeness_count_wrong(play->likeness, &play->board);
    return g_strdup_printf(
        ngettext("%d cell is out of place.", "%d cells are out of place.", wrong), wrong);
}
