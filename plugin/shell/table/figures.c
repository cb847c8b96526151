#include "plugin/shell/table/figures.h"

#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/window/widgets.h"

GtkGrid *figures_new(const char *const *headings)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 14, "row-spacing", 4, NULL);
    for (int column = 0; headings[column]; column++) {
        GtkWidget *label =
            g_object_new(GTK_TYPE_LABEL, "label", headings[column], "xalign", 1.0, "yalign", 1.0,
                         "wrap", TRUE, "justify", GTK_JUSTIFY_RIGHT, "max-width-chars", 11, NULL);
        widgets_styled(label, "quiet");
        gtk_grid_attach(grid, label, column + 1, -1, 1, 1);
    }
    return grid;
}

static GtkLabel *label_at(GtkGrid *grid, int column, int row)
{
    GtkWidget *label = gtk_grid_get_child_at(grid, column, row);
    if (label) {
        return GTK_LABEL(label);
    }
    label = g_object_new(GTK_TYPE_LABEL, "xalign", column ? 1.0 : 0.0, "visible", TRUE, NULL);
    if (column == 0) {
        g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_END, "width-chars", 8, "max-width-chars",
                     14, NULL);
        widgets_styled(label, "strong");
    } else {
        gtk_label_set_width_chars(GTK_LABEL(label), 4);
    }
    gtk_grid_attach(grid, label, column, row, 1, 1);
    return GTK_LABEL(label);
}

void figures_set_row(GtkGrid *figures, int row, const char *heading, const char *const *values)
{
    gtk_label_set_text(label_at(figures, 0, row), heading);
    for (int column = 1; gtk_grid_get_child_at(figures, column, -1); column++) {
        GtkLabel *label = label_at(figures, column, row);
        const char *value = values[column - 1];
        g_autofree char *name = g_strdup_printf(
            "%s, %s: %s", heading, gtk_label_get_text(label_at(figures, column, -1)), value);
        gtk_label_set_text(label, value);
        announce_set_name(GTK_WIDGET(label), name);
    }
}
