#include "plugin/games/minefield/review/tally.h"

#include <glib/gi18n.h>
#include <math.h>

#include "plugin/games/minefield/review/chance-graph.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/window/widgets.h"

#define FIRST_KEY "minefield-first"

enum {
    COLUMN_MARK,
    COLUMN_HEADING,
    COLUMN_VALUES,
};

typedef enum {
    ROW_NAMES,
    ROW_WINNING,
    ROW_FOUND,
    ROW_EXPECTED,
    ROW_LUCK,
    ROW_GIVEN,
    ROW_MISSED,
    ROW_INACCURACIES,
    ROW_MISTAKES,
    ROW_BLUNDERS,
    ROWS,
} Row;

static Grade grade_in(Row row)
{
    return GRADE_INACCURACY + (row - ROW_INACCURACIES);
}

static int column_of(GtkWidget *tally, Player player)
{
    return COLUMN_VALUES +
           (player != GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(tally), FIRST_KEY)));
}

GtkWidget *tally_new(const char *const names[2], Player first)
{
    const char *headings[ROWS] = {
        [ROW_WINNING] = _("Chance of winning"),   [ROW_FOUND] = C_("mines", "Found"),
        [ROW_EXPECTED] = C_("mines", "Expected"), [ROW_LUCK] = _("Luck"),
        [ROW_GIVEN] = _("Sure mines given away"), [ROW_MISSED] = _("Sure mines missed"),
        [ROW_INACCURACIES] = _("Inaccuracies"),   [ROW_MISTAKES] = _("Mistakes"),
        [ROW_BLUNDERS] = _("Blunders"),
    };
    GtkWidget *tally = g_object_new(GTK_TYPE_GRID, "column-spacing", 6, "row-spacing", 4, NULL);
    GtkGrid *grid = GTK_GRID(tally);
    g_object_set_data(G_OBJECT(tally), FIRST_KEY, GUINT_TO_POINTER(first));
    for (Row row = ROW_NAMES; row < ROWS; row++) {
        GtkWidget *heading =
            g_object_new(GTK_TYPE_LABEL, "label", headings[row] ? headings[row] : "", "xalign", 0.0,
                         "hexpand", TRUE, "wrap", TRUE, "max-width-chars", 8, NULL);
        widgets_styled(heading, "detail");
        gtk_grid_attach(grid, heading, COLUMN_HEADING, (int)row, 1, 1);
        if (row >= ROW_INACCURACIES) {
            gtk_grid_attach(grid, chance_graph_mark_new(grade_in(row)), COLUMN_MARK, (int)row, 1,
                            1);
        }
        for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
            GtkWidget *value = g_object_new(GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", 5, NULL);
            if (row == ROW_NAMES) {
                g_object_set(value, "label", names[player], "ellipsize", PANGO_ELLIPSIZE_END,
                             "max-width-chars", 12, "margin-start", 10, NULL);
                widgets_styled(value, "heading");
            }
            gtk_grid_attach(grid, value, column_of(tally, player), (int)row, 1, 1);
        }
    }
    return tally;
}

static char *value_of(Row row, Player player, const AnalysisStep *step, const Verdicts *verdicts)
{
    const AnalysisTotals *totals = &step->totals[player];
    guint clicks = step->field.clicks;
    switch (row) {
    case ROW_FOUND:
        return g_strdup_printf("%u", totals->found);
    case ROW_EXPECTED:
        return g_strdup_printf("%.1f", totals->expected);
    case ROW_LUCK:
        /* Adding zero turns a negative zero into a plain one. */
        return g_strdup_printf("%+.1f", round(analysis_luck(totals) * 10) / 10 + 0.0);
    case ROW_GIVEN:
        return g_strdup_printf("%u", totals->given);
    case ROW_MISSED:
        return g_strdup_printf("%u", totals->missed);
    default:
        break;
    }
    if (!verdicts) {
        return g_strdup("…");
    }
    if (row == ROW_WINNING) {
        int of_a = verdict_points(verdicts->winning[clicks]);
        return g_strdup_printf("%d%%", player == PLAYER_A ? of_a : 100 - of_a);
    }
    return g_strdup_printf("%u", verdicts_count(verdicts, clicks, player, grade_in(row)));
}

static GtkLabel *label_at(GtkWidget *tally, int column, Row row)
{
    return GTK_LABEL(gtk_grid_get_child_at(GTK_GRID(tally), column, (int)row));
}

void tally_show(GtkWidget *tally, const AnalysisStep *step, const Verdicts *verdicts)
{
    for (Row row = ROW_WINNING; row < ROWS; row++) {
        for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
            int column = column_of(tally, player);
            g_autofree char *value = value_of(row, player, step, verdicts);
            g_autofree char *name = g_strdup_printf(
                "%s, %s: %s", gtk_label_get_text(label_at(tally, column, ROW_NAMES)),
                gtk_label_get_text(label_at(tally, COLUMN_HEADING, row)), value);
            gtk_label_set_text(label_at(tally, column, row), value);
            announce_set_name(GTK_WIDGET(label_at(tally, column, row)), name);
        }
    }
}
