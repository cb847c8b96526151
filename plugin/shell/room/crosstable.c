#include "plugin/shell/room/crosstable.h"

#include <glib/gi18n.h>

#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/window/widgets.h"

#define NAME_CHARS 12

static const char STYLE[] =
    ".duel-crosstable label { padding: 4px 7px; font-feature-settings: 'tnum'; }"
    ".duel-crosstable .duel-cell { border: 1px solid alpha(@borders, 0.6); margin: 1px;"
    "  border-radius: 4px; min-width: 14px; }"
    ".duel-crosstable .duel-self { background: alpha(currentColor, 0.12); }";

static GtkGrid *grid_of(GtkWidget *crosstable)
{
    return GTK_GRID(gtk_bin_get_child(GTK_BIN(gtk_bin_get_child(GTK_BIN(crosstable)))));
}

/* Labels stay while the number of players does, and so does a screen reader's place. */
static GtkWidget *set_cell(GtkGrid *grid, guint column, guint row, const char *text,
                           const char *style)
{
    GtkWidget *label = gtk_grid_get_child_at(grid, (int)column, (int)row);
    if (!label) {
        label = g_object_new(GTK_TYPE_LABEL, "visible", TRUE, NULL);
        widgets_styled(label, style);
        gtk_grid_attach(grid, label, (int)column, (int)row, 1, 1);
    }
    if (!g_str_equal(text, gtk_label_get_text(GTK_LABEL(label)))) {
        gtk_label_set_text(GTK_LABEL(label), text);
    }
    return label;
}

/* As in chess, a walkover is a plus and a minus. */
static const char *mark_of(const Pairing *pairing, guint player)
{
    static const char *const points[] = {"0", "½", "1"};
    if (!pairing || pairing->state == PAIRING_OPEN) {
        return "";
    }
    guint halves = pairing->halves[pairing->players[PLAYER_A] != player];
    if (pairing->state == PAIRING_PLAYED) {
        return points[halves];
    }
    return halves > 0 ? "+" : "−";
}

static void set_row(GtkGrid *grid, const Overview *overview, const Tournament *tournament,
                    guint row)
{
    const Standing *standing = &tournament->table[row - 1];
    guint player = (guint)tournament_find(tournament, &standing->key);
    const char *name = overview_name(overview, &standing->key);
    g_autofree char *number = g_strdup_printf("%u", row);
    g_autofree char *title = g_strdup_printf("%u. %s", row, name);
    set_cell(grid, row, 0, number, "quiet");
    g_object_set(set_cell(grid, 0, row, title, "duel-name"), "xalign", 0.0, "ellipsize",
                 PANGO_ELLIPSIZE_END, "width-chars", (int)MIN(g_utf8_strlen(title, -1), NAME_CHARS),
                 "max-width-chars", NAME_CHARS, "hexpand", TRUE, NULL);
    for (guint column = 1; column <= tournament->count; column++) {
        const PublicKey *other = &tournament->table[column - 1].key;
        const char *mark = mark_of(
            tournament_pairing(tournament, player, (guint)tournament_find(tournament, other)),
            player);
        GtkWidget *cell = set_cell(grid, column, row, mark, "duel-cell");
        g_autofree char *pair =
            g_strdup_printf(_("%s against %s"), name, overview_name(overview, other));
        if (column == row) {
            widgets_styled(cell, "duel-self");
        } else {
            atk_object_set_description(gtk_widget_get_accessible(cell), pair);
        }
    }
    g_autofree char *points = points_to_text(standing->halves);
    set_cell(grid, tournament->count + 1, row, points, "strong");
}

void crosstable_refresh(GtkWidget *crosstable, Evening *evening)
{
    const Tournament *tournament = evening_tournament(evening);
    GtkGrid *grid = grid_of(crosstable);
    guint count = tournament ? tournament->count : 0;
    if (count != GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(grid), "duel-players"))) {
        gtk_container_foreach(GTK_CONTAINER(grid), (GtkCallback)(GCallback)gtk_widget_destroy,
                              NULL);
    }
    g_object_set_data(G_OBJECT(grid), "duel-players", GUINT_TO_POINTER(count));
    if (count == 0) {
        gtk_label_set_line_wrap(
            GTK_LABEL(set_cell(grid, 0, 0, _("There has been no tournament tonight."), "quiet")),
            TRUE);
    }
    for (guint row = 1; row <= count; row++) {
        set_row(grid, evening_overview(evening), tournament, row);
    }
}

GtkWidget *crosstable_new(void)
{
    theme_add_css(STYLE);
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "margin", 6, NULL);
    widgets_styled(grid, "duel-crosstable");
    GtkWidget *frame = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "expand", TRUE, "child", grid, NULL);
    announce_set_name(frame, _("Crosstable"));
    widgets_styled(frame, "duel-rows");
    return frame;
}
