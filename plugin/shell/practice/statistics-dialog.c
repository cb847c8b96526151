#include "plugin/shell/practice/statistics-dialog.h"

#include <glib/gi18n.h>

#include "plugin/core/practice/practice-store.h"
#include "plugin/shell/table/figures.h"
#include "plugin/shell/table/wording.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/layout.h"
#include "plugin/shell/window/screen.h"

static GtkWidget *field_figures_new(const Variant *variant, const PracticeTally *tallies)
{
    GtkGrid *figures = figures_new(
        (const char *[]){C_("games", "Won"), C_("games", "Drawn"), C_("games", "Lost"), NULL});
    g_object_set(figures, "margin", 12, "column-spacing", screen_is_narrow() ? 8 : 32,
                 "row-spacing", 8, NULL);
    for (OpponentLevel level = 0; level < OPPONENT_LEVELS; level++) {
        g_autofree char *won = g_strdup_printf("%u", tallies[level].won);
        g_autofree char *drawn = g_strdup_printf("%u", tallies[level].drawn);
        g_autofree char *lost = g_strdup_printf("%u", tallies[level].lost);
        figures_set_row(figures, (int)level, wording_level(level),
                        (const char *[]){won, drawn, lost});
    }
    return g_object_new(GTK_TYPE_FRAME, "label", g_dpgettext2(NULL, "field", variant->title),
                        "label-xalign", 0.5, "child", figures, NULL);
}

void statistics_dialog_present(GtkWindow *parent, const Rules *rules)
{
    PracticeTallies tallies;
    g_autoptr(GError) error = NULL;
    if (!practice_store_load_tallies(rules, &tallies, &error)) {
        dialog_tell(parent, _("The statistics cannot be shown"), error->message);
        return;
    }
    GtkWidget *page = layout_page_new();
    for (guint field = 0; field < rules->variant_count; field++) {
        gtk_container_add(GTK_CONTAINER(page),
                          field_figures_new(&rules->variants[field], tallies.of[field]));
    }
    GtkWindow *dialog = dialog_new(_("Statistics"), page);
    gtk_window_set_resizable(dialog, FALSE);
    dialog_present(dialog, parent);
}
