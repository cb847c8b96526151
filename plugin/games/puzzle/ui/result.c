#include "plugin/games/puzzle/ui/result.h"

#include <glib/gi18n.h>

#include "plugin/games/puzzle/files/bests.h"
#include "plugin/games/puzzle/ui/narration.h"
#include "plugin/games/puzzle/ui/widgets.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"

#define NARROW_COLUMN 140

char *puzzle_result_verdict(PuzzleScore score, PuzzleScore before)
{
    gboolean fewer = score.moves < before.moves, quicker = score.ms < before.ms;
    if (before.moves == 0)
        return g_strdup(_("Your first result with these rules and this size."));
    if (fewer && quicker)
        return g_strdup(_("A personal best in both moves and time!"));
    if (fewer || quicker)
        return g_strdup(fewer ? _("A personal best in moves!") : _("A personal best in time!"));
    g_autofree char *time = puzzle_narration_time(before.ms);
    int moves = (int)MIN(before.moves, G_MAXINT);
    return g_strdup_printf(
        ngettext("Your bests are %d move and %s.", "Your bests are %d moves and %s.", moves), moves,
        time);
}

static GtkWidget *styled(GtkWidget *widget, const char *style)
{
    theme_add_css(".puzzle-heading { font-size: 170%; font-weight: bold; }"
                  ".puzzle-score { font-size: 120%; }");
    widgets_styled(widget, style);
    return widget;
}

static void add_line(GtkWidget *page, const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "justify",
                                    GTK_JUSTIFY_CENTER, NULL);
    gtk_container_add(GTK_CONTAINER(page), styled(label, style));
}

GtkWidget *puzzle_result_new(const PuzzlePlay *play, GtkWidget *picture, const char *verdict)
{
    GtkWidget *page = widgets_new_column();
    gtk_box_set_spacing(GTK_BOX(page), 8);
    gtk_box_pack_start(GTK_BOX(page), picture, TRUE, TRUE, 0);

    PuzzleOutcome outcome = puzzle_outcome_of(play);
    g_autofree char *heading = puzzle_narration_heading(play),
                    *score = puzzle_narration_total(&outcome);
    add_line(page, heading, "puzzle-heading");
    add_line(page, score, "puzzle-score");
    if (verdict)
        add_line(page, verdict, "puzzle-verdict");

    GtkWidget *row = screen_row_new(8);
    g_object_set(row, "halign", GTK_ALIGN_CENTER, "margin-top", 8, NULL);
    GtkWidget *another =
        widgets_add(row, widgets_new_action_button(_("_Next Picture"), "win.another"));
    styled(another, "suggested-action");
    widgets_add(row, widgets_new_action_button(_("_Play Again"), "win.again"));
    widgets_add(row, widgets_new_action_button(_("New Pu_zzle…"), "win.new"));
    widgets_add(row, widgets_new_action_button(_("_Share…"), "win.share"));
    gtk_container_add(GTK_CONTAINER(page), row);

    g_autofree char *summary = g_strjoin(". ", score, verdict, NULL);
    atk_object_set_description(gtk_widget_get_accessible(another), summary);
    return page;
}

static void add_column(GtkTreeView *table, const char *title, int index)
{
    GtkCellRenderer *text = g_object_new(GTK_TYPE_CELL_RENDERER_TEXT, "xalign", index ? 1.0 : 0.0,
                                         "xpad", 10, "ypad", 5, NULL);
    GtkTreeViewColumn *column =
        gtk_tree_view_column_new_with_attributes(title, text, "text", index, NULL);
    if (screen_is_narrow()) {
        g_object_set(text, "xpad", 4, "wrap-mode", PANGO_WRAP_WORD, "wrap-width", NARROW_COLUMN,
                     NULL);
        gtk_tree_view_column_set_widget(column,
                                        g_object_new(GTK_TYPE_LABEL, "label", title, "wrap", TRUE,
                                                     "max-width-chars", 6, "visible", TRUE, NULL));
    }
    g_object_set(column, "expand", index == 0, "alignment", index ? 1.0 : 0.0, NULL);
    gtk_tree_view_append_column(table, column);
}

GtkWindow *puzzle_result_bests_new(const GArray *bests)
{
    if (bests->len == 0) {
        GtkWidget *page = widgets_new_column();
        add_line(page, _("Solve a puzzle, and your bests will be here."), "puzzle-verdict");
        gtk_widget_set_size_request(page, 300, -1);
        return dialog_new(_("Personal Bests"), page);
    }
    g_autoptr(GtkListStore) rows =
        gtk_list_store_new(3, G_TYPE_STRING, G_TYPE_INT64, G_TYPE_STRING);
    for (guint i = 0; i < bests->len; i++) {
        const PuzzleBest *best = &g_array_index(bests, PuzzleBest, i);
        g_autofree char *rules = puzzle_narration_rules(&best->rules);
        g_autofree char *time = puzzle_narration_time(best->score.ms);
        g_autofree char *helped = g_strdup_printf(_("%s, with help"), rules);
        gtk_list_store_insert_with_values(rows, NULL, -1, 0, best->helped ? helped : rules, 1,
                                          best->score.moves, 2, time, -1);
    }
    GtkWidget *table = gtk_tree_view_new_with_model(GTK_TREE_MODEL(rows));
    add_column(GTK_TREE_VIEW(table), _("Puzzle"), 0);
    add_column(GTK_TREE_VIEW(table), _("Fewest moves"), 1);
    add_column(GTK_TREE_VIEW(table), _("Best time"), 2);
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "min-content-width", screen_is_narrow() ? 330 : 400,
                     "propagate-natural-width", !screen_is_narrow(), "min-content-height", 220,
                     "child", table, NULL);
    return dialog_new(_("Personal Bests"), scroller);
}
