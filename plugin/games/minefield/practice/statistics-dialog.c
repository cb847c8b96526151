#include "plugin/games/minefield/practice/statistics-dialog.h"

#include <glib/gi18n.h>

#include "plugin/games/minefield/practice/practice-store.h"
#include "plugin/games/minefield/table/figures.h"
#include "plugin/games/minefield/table/narration.h"
#include "plugin/shell/window/dialog.h"

void statistics_dialog_present(GtkWindow *parent)
{
    PracticeTally tallies[OPPONENT_LEVELS];
    g_autoptr(GError) error = NULL;
    if (!practice_store_load_tallies(tallies, &error)) {
        dialog_tell(parent, _("The statistics cannot be shown"), error->message);
        return;
    }
    GtkGrid *figures = figures_new(
        (const char *[]){C_("games", "Won"), C_("games", "Drawn"), C_("games", "Lost"), NULL});
    g_object_set(figures, "margin", 24, "column-spacing", 32, "row-spacing", 10, NULL);
    for (OpponentLevel level = 0; level < OPPONENT_LEVELS; level++) {
        g_autofree char *won = g_strdup_printf("%u", tallies[level].won);
        g_autofree char *drawn = g_strdup_printf("%u", tallies[level].drawn);
        g_autofree char *lost = g_strdup_printf("%u", tallies[level].lost);
        figures_set_row(figures, (int)level, narration_level(level),
                        (const char *[]){won, drawn, lost});
    }
    GtkWindow *dialog = dialog_new(_("Statistics"), GTK_WIDGET(figures));
    gtk_window_set_resizable(dialog, FALSE);
    dialog_present(dialog, parent);
}
