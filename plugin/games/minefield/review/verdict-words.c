#include "plugin/games/minefield/review/verdict-words.h"

#include <glib/gi18n.h>

#include "plugin/games/minefield/table/narration.h"

#define DECIDED 10

const char *verdict_words_keyword(Grade grade)
{
    static const char *const KEYWORDS[GRADES] = {"best", "good", "inaccuracy", "mistake",
                                                 "blunder"};
    return KEYWORDS[grade];
}

char *verdict_words_heading(const Verdict *verdict)
{
    int best = verdict_points(verdict->best_chance);
    int played = verdict_points(verdict->chance);
    switch (verdict->grade) {
    case GRADE_BLUNDER:
        return g_strdup_printf(_("Blunder: it cut the chance of winning from %d%% to %d%%."), best,
                               played);
    case GRADE_MISTAKE:
        return g_strdup_printf(_("Mistake: it cut the chance of winning from %d%% to %d%%."), best,
                               played);
    case GRADE_INACCURACY:
        return g_strdup_printf(_("Inaccuracy: it cut the chance of winning from %d%% to %d%%."),
                               best, played);
    case GRADE_GOOD:
        if (verdict->better == verdict->cell) {
            return g_strdup(_("A good click."));
        }
        return g_strdup(best <= DECIDED || played >= 100 - DECIDED
                            ? _("A slip, in a game that was all but decided.")
                            : _("A small slip."));
    default:
        return g_strdup(_("As good as the expert's click."));
    }
}

static char *tell_mines(const Verdict *verdict)
{
    guint mines = verdict->mines;
    switch (verdict->reason) {
    case REASON_LEFT_MINES:
        return g_strdup_printf(ngettext("This left %u sure mine to the opponent.",
                                        "This left %u sure mines to the opponent.", mines),
                               mines);
    case REASON_RISKED_MINES:
        return g_strdup_printf(ngettext("A miss would have left %u sure mine to the opponent.",
                                        "A miss would have left %u sure mines to the opponent.",
                                        mines),
                               mines);
    case REASON_OPENED_AREA:
        return g_strdup_printf(ngettext("This opened an empty area and gave away %u sure mine.",
                                        "This opened an empty area and gave away %u sure mines.",
                                        mines),
                               mines);
    case REASON_GAVE_MINES:
        return g_strdup_printf(
            ngettext("This gave away %u sure mine.", "This gave away %u sure mines.", mines),
            mines);
    default:
        return NULL;
    }
}

static char *tell_risk(const Verdict *verdict)
{
    const Stakes *own = &verdict->stakes;
    switch (verdict->reason) {
    case REASON_LONG_ODDS:
        if (own->mine == 0) {
            return g_strdup(_("The numbers showed that this cell had no mine."));
        }
        return g_strdup_printf(_("The chance of a mine here was only %d%%."),
                               narration_percent(own->mine));
    case REASON_RISKED_AREA:
        return g_strdup_printf(_("The risk of opening an empty area for the opponent was %d%%."),
                               narration_percent(own->empty_area));
    case REASON_RISKED_GIFT:
        return g_strdup_printf(_("The risk of a number that gives away sure mines was %d%%."),
                               narration_percent(own->gift));
    case REASON_EASY_REPLY:
        return g_strdup_printf(
            _("A number here leaves the opponent a cell with odds of %d%% on average."),
            narration_percent(own->reply));
    default:
        return g_strdup(_("This does worse over the clicks that follow."));
    }
}

/* It answers the fault that was named, figure for figure. */
static char *tell_better(const Verdict *verdict, const char *cell)
{
    const Stakes *own = &verdict->stakes;
    const Stakes *better = &verdict->better_stakes;
    switch (verdict->reason) {
    case REASON_LEFT_MINES:
    case REASON_RISKED_MINES:
        /* Translators: here and below, %s is a cell's name, such as C7. */
        return g_strdup_printf(_("Better was %s: take sure mines first."), cell);
    case REASON_OPENED_AREA:
    case REASON_GAVE_MINES: {
        gboolean area = verdict->reason == REASON_OPENED_AREA;
        return g_strdup_printf(_("Better was %s, where that risk was %d%% instead of %d%%."), cell,
                               narration_percent(area ? better->empty_area : better->gift),
                               narration_percent(area ? own->empty_area : own->gift));
    }
    case REASON_LONG_ODDS:
        return g_strdup_printf(_("Better was %s, where it was %d%%."), cell,
                               narration_percent(better->mine));
    case REASON_RISKED_AREA:
        return g_strdup_printf(_("Better was %s, where that risk was %d%%."), cell,
                               narration_percent(better->empty_area));
    case REASON_RISKED_GIFT:
        return g_strdup_printf(_("Better was %s, where that risk was %d%%."), cell,
                               narration_percent(better->gift));
    case REASON_EASY_REPLY:
        return g_strdup_printf(_("Better was %s, which leaves them %d%%."), cell,
                               narration_percent(better->reply));
    default:
        return g_strdup_printf(_("Better was %s."), cell);
    }
}

static char *tell_bad_luck(const Verdict *verdict, const Field *field)
{
    guint mines = verdict->mines;
    if (field->cells[verdict->cell] == 0) {
        return g_strdup_printf(
            ngettext("Still, it opened an empty area with %u sure mine, at a risk of %d%%.",
                     "Still, it opened an empty area with %u sure mines, at a risk of %d%%.",
                     mines),
            mines, narration_percent(verdict->stakes.empty_area));
    }
    return g_strdup_printf(
        ngettext("Still, it gave away %u sure mine.", "Still, it gave away %u sure mines.", mines),
        mines);
}

static gboolean was_beside_found_mine(const Verdict *verdict, const Field *field)
{
    guint8 around[FIELD_MAX_NEIGHBOURS];
    guint count = field_neighbours(field, verdict->better, around);
    for (guint i = 0; i < count; i++) {
        if (around[i] != verdict->cell && cell_is_mine(field->cells[around[i]])) {
            return TRUE;
        }
    }
    return FALSE;
}

char *verdict_words_reason(const Verdict *verdict, const Field *field)
{
    if (verdict->reason == REASON_NONE) {
        return NULL;
    }
    if (verdict->reason == REASON_BAD_LUCK) {
        return tell_bad_luck(verdict, field);
    }
    gboolean is_area =
        verdict->reason == REASON_OPENED_AREA || verdict->reason == REASON_RISKED_AREA;
    g_autofree char *cell = narration_cell_name(field, verdict->better);
    g_autofree char *fault = verdict->mines > 0 ? tell_mines(verdict) : tell_risk(verdict);
    g_autofree char *better =
        is_area && was_beside_found_mine(verdict, field)
            ? g_strdup_printf(_("Better was %s: a cell beside a found mine is never empty."), cell)
            : tell_better(verdict, cell);
    const char *pass = _("It has no mine, but passing the turn is worth more than a guess here.");
    return g_strjoin(" ", fault, better,
                     verdict->better_stakes.mine == 0 && verdict->stakes.mine > 0 ? pass : NULL,
                     NULL);
}
