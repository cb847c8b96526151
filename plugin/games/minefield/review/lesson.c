#include "plugin/games/minefield/review/lesson.h"

#include <glib/gi18n.h>

#include "plugin/games/minefield/review/verdict-words.h"
#include "plugin/games/minefield/rules/position.h"
#include "plugin/games/minefield/table/narration.h"

/* In points of the chance of winning. */
#define LUCK_WORTH_TELLING 5
#define LOSS_WORTH_ADVICE 10

static int loss_of(const Verdict *verdict)
{
    return verdict_points(verdict->best_chance) - verdict_points(verdict->chance);
}

static char *tell_gifts(const Record *record, Player player, const AnalysisTotals *totals)
{
    if (player == record->own) {
        return g_strdup_printf(ngettext("You gave away %u sure mine, and missed %u.",
                                        "You gave away %u sure mines, and missed %u.",
                                        totals->given),
                               totals->given, totals->missed);
    }
    /* Translators: a player's name, and two numbers of mines. */
    return g_strdup_printf(ngettext("%s gave away %u sure mine, and missed %u.",
                                    "%s gave away %u sure mines, and missed %u.", totals->given),
                           record->names[player], totals->given, totals->missed);
}

static char *tell_costliest(const Record *record, const Analysis *analysis,
                            const Verdicts *verdicts, Player pupil)
{
    const Verdict *worst = NULL;
    for (const Verdict *each = verdicts->verdicts; each < verdicts->verdicts + verdicts->clicks;
         each++) {
        if (each->player == pupil && each->grade >= GRADE_INACCURACY &&
            (!worst || loss_of(each) > loss_of(worst))) {
            worst = each;
        }
    }
    if (!worst && pupil == record->own) {
        return g_strdup(_("No single click cost you much."));
    }
    if (!worst) {
        /* Translators: %s is a player's name. */
        return g_strdup_printf(_("No single click cost %s much."), record->names[pupil]);
    }
    g_autofree char *cell = narration_cell_name(&analysis->steps[0].field, worst->cell);
    guint number = (guint)(worst - verdicts->verdicts) + 1;
    if (pupil == record->own) {
        /* Translators: a click's number, a cell's name such as C7, and two chances of winning. */
        return g_strdup_printf(_("Your worst click was number %u, at %s: from %d%% to %d%%."),
                               number, cell, verdict_points(worst->best_chance),
                               verdict_points(worst->chance));
    }
    /* Translators: a player's name, a click's number, a cell's name such as C7, and two chances. */
    return g_strdup_printf(_("The worst click of %s was number %u, at %s: from %d%% to %d%%."),
                           record->names[pupil], number, cell, verdict_points(worst->best_chance),
                           verdict_points(worst->chance));
}

typedef enum {
    HABIT_NONE,
    HABIT_LEAVING,
    HABIT_AREAS,
    HABIT_GIFTS,
    HABIT_LONG_ODDS,
    HABITS,
} Habit;

static Habit habit_behind(Reason reason)
{
    switch (reason) {
    case REASON_LEFT_MINES:
    case REASON_RISKED_MINES:
        return HABIT_LEAVING;
    case REASON_OPENED_AREA:
    case REASON_RISKED_AREA:
        return HABIT_AREAS;
    case REASON_GAVE_MINES:
    case REASON_RISKED_GIFT:
    case REASON_EASY_REPLY:
        return HABIT_GIFTS;
    case REASON_LONG_ODDS:
        return HABIT_LONG_ODDS;
    default:
        return HABIT_NONE;
    }
}

/* Many games are lost by small slips of one kind, none of which gets a mark. NULL for none. */
static const char *advise(const Verdicts *verdicts, Player pupil)
{
    static const char *const ADVICE[HABITS] = {
        [HABIT_LEAVING] = N_(
            "Most was lost by leaving sure mines. Read neighbouring numbers together before you guess."),
        [HABIT_AREAS] = N_(
            "Most was lost by risking empty areas. When you must guess, do so beside a found mine."),
        [HABIT_GIFTS] = N_(
            "Most was lost by guesses that help the opponent if they miss. It is often better to pass the turn on a safe cell."),
        [HABIT_LONG_ODDS] = N_(
            "Most was lost on unlikely cells. Compare what each number still needs with its closed neighbours."),
    };
    int losses[HABITS] = {0};
    for (guint n = 0; n < verdicts->clicks; n++) {
        const Verdict *verdict = &verdicts->verdicts[n];
        losses[habit_behind(verdict->reason)] += verdict->player == pupil ? loss_of(verdict) : 0;
    }
    Habit worst = HABIT_LEAVING;
    for (Habit habit = HABIT_LEAVING; habit < HABITS; habit++) {
        worst = losses[habit] > losses[worst] ? habit : worst;
    }
    return losses[worst] >= LOSS_WORTH_ADVICE ? _(ADVICE[worst]) : NULL;
}

static char *tell_result(const Record *record, Outcome outcome, const Field *last)
{
    if (outcome.ending == ENDING_NONE) {
        return g_strdup(_("The game is unfinished."));
    }
    Position position;
    position_start(&position, record->rules, record->variant);
    minefield_set_field(&position, last);
    outcome.disputed |= outcome.ending == ENDING_DISPUTE;
    return outcome_describe(&outcome, &position, (const char *const *)record->names, record->own);
}

static Lesson sum_up(const Record *record, const Analysis *analysis, const Verdicts *verdicts)
{
    const AnalysisStep *last = &analysis->steps[analysis->clicks];
    Outcome outcome = narration_outcome_of(record, &last->field);
    Player loser = outcome.winner == PLAYER_A ? PLAYER_B : PLAYER_A;
    Player pupil = record->own != PLAYER_NONE ? record->own : loser;
    Player other = player_other(pupil);
    g_autofree char *own_gifts = tell_gifts(record, pupil, &last->totals[pupil]);
    g_autofree char *other_gifts = tell_gifts(record, other, &last->totals[other]);
    g_autofree char *costliest = verdicts ? tell_costliest(record, analysis, verdicts, pupil)
                                          : g_strdup(_("Judging the clicks…"));
    g_autofree char *gifts = g_strjoin(" ", own_gifts, other_gifts, NULL);
    g_autofree char *why =
        g_strjoin(" ", costliest, verdicts ? advise(verdicts, pupil) : NULL, NULL);
    return (Lesson){
        .heading = tell_result(record, outcome, &last->field),
        .text = g_strjoin("\n\n", gifts, why, NULL),
        .better_cell = FIELD_NO_CELL,
    };
}

/* A verdict leaves luck out, and the graph does not, so a gap between them needs a word. */
static char *tell_luck(const Verdicts *verdicts, guint index)
{
    const Verdict *verdict = &verdicts->verdicts[index - 1];
    int of_a = verdict_points(verdicts->winning[index]);
    int actual = verdict->player == PLAYER_A ? of_a : 100 - of_a;
    int luck = actual - verdict_points(verdict->chance);
    if (ABS(luck) < LUCK_WORTH_TELLING) {
        return NULL;
    }
    return luck > 0
               ? g_strdup_printf(_("Good luck then raised the chance of winning to %d%%."), actual)
               : g_strdup_printf(_("Bad luck then lowered the chance of winning to %d%%."), actual);
}

guint lesson_end(const Analysis *analysis, const Verdicts *verdicts)
{
    guint clicks = analysis->clicks;
    return clicks +
           (verdicts && clicks > 0 && verdicts->verdicts[clicks - 1].grade >= GRADE_INACCURACY);
}

Lesson lesson_at(const Record *record, const Analysis *analysis, const Verdicts *verdicts,
                 guint index)
{
    if (!verdicts || index == 0 || index == lesson_end(analysis, verdicts)) {
        return sum_up(record, analysis, verdicts);
    }
    const Verdict *verdict = &verdicts->verdicts[index - 1];
    g_autofree char *reason = verdict_words_reason(verdict, &analysis->steps[index].field);
    g_autofree char *luck = tell_luck(verdicts, index);
    return (Lesson){
        .heading = verdict_words_heading(verdict),
        .text = reason && luck ? g_strjoin("\n\n", reason, luck, NULL)
                               : g_strdup(reason ? reason : luck),
        .better_cell = verdict->better == verdict->cell ? FIELD_NO_CELL : (int)verdict->better,
    };
}

guint lesson_field_index(const Lesson *lesson, const Analysis *analysis, guint index)
{
    return lesson->better_cell == FIELD_NO_CELL ? MIN(index, analysis->clicks) : index - 1;
}

void lesson_clear(Lesson *lesson)
{
    g_clear_pointer(&lesson->heading, g_free);
    g_clear_pointer(&lesson->text, g_free);
}

static guint find_mistake_of(Player player, const Verdicts *verdicts, guint index, int way)
{
    /* The end may be a place of its own, after the last click. */
    guint places = verdicts->clicks + 2;
    for (guint distance = 1; distance <= places; distance++) {
        guint place = (way > 0 ? index + distance : index + places - distance) % places;
        const Verdict *verdict =
            place > 0 && place <= verdicts->clicks ? &verdicts->verdicts[place - 1] : NULL;
        if (verdict && verdict->grade >= GRADE_INACCURACY &&
            (player == PLAYER_NONE || verdict->player == player)) {
            return place;
        }
    }
    return 0;
}

guint lesson_find_mistake(const Record *record, const Verdicts *verdicts, guint index, int way)
{
    guint own = find_mistake_of(record->own, verdicts, index, way);
    return own > 0 ? own : find_mistake_of(PLAYER_NONE, verdicts, index, way);
}
