#include "plugin/shell/home/calendar.h"

#include <glib/gi18n.h>

#include "base/solo/results.h"
#include "plugin/shell/board/paint.h"
#include "plugin/shell/window/widgets.h"

#define WEEKS 4
#define WEEKDAYS 7
#define CELL 26
#define DONE_COLOUR 0x26834f
#define STATE_KEY "parlour-calendar"

typedef struct {
    GtkWidget *streak;
    GtkWidget *grid;
    guint32 first, today; /* the first is a Monday */
    guint games;
    guint done[WEEKS * WEEKDAYS];
} Calendar;

static void draw_text(GtkWidget *grid, cairo_t *cr, const char *text, gboolean is_today)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(grid, text);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_size_new_absolute(11 * PANGO_SCALE));
    if (is_today) {
        pango_attr_list_insert(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
        pango_attr_list_insert(attributes, pango_attr_underline_new(PANGO_UNDERLINE_SINGLE));
    }
    pango_layout_set_attributes(layout, attributes);
    int width = 0, height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    cairo_move_to(cr, (CELL - width) / 2.0, (CELL - height) / 2.0);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

/* A ring for some of the day's games, and a disc for all. Negative places are the headings. */
static void draw_place(const Calendar *self, cairo_t *cr, int place, GdkRGBA ink)
{
    guint32 day = self->first + place;
    guint done = place >= 0 ? self->done[place] : 0;
    if (done > 0) {
        paint_set_colour(cr, DONE_COLOUR, 1);
        paint_circle(cr, CELL / 2.0, CELL / 2.0, CELL / 2.0 - 2.5);
        if (done >= self->games) {
            cairo_fill_preserve(cr);
            ink = (GdkRGBA){1, 1, 1, 1};
        }
        cairo_stroke(cr);
    }
    if (place < 0 || day > self->today)
        ink.alpha *= place < 0 ? 0.75 : 0.35;
    GDate date;
    g_date_clear(&date, 1);
    g_date_set_julian(&date, day);
    char text[64] = "";
    g_date_strftime(text, sizeof text, place < 0 ? "%a" : "%-d", &date);
    g_autofree char *shown = g_utf8_substring(text, 0, MIN(g_utf8_strlen(text, -1), 2));
    gdk_cairo_set_source_rgba(cr, &ink);
    draw_text(self->grid, cr, shown, day == self->today);
}

static gboolean on_draw(GtkWidget *grid, cairo_t *cr, const Calendar *self)
{
    GtkStyleContext *style = gtk_widget_get_style_context(grid);
    GdkRGBA ink;
    gtk_style_context_get_color(style, gtk_style_context_get_state(style), &ink);
    for (int cell = 0; self->today && cell < (WEEKS + 1) * WEEKDAYS; cell++) {
        int column = cell % WEEKDAYS, row = cell / WEEKDAYS;
        cairo_save(cr);
        cairo_translate(cr, column * CELL, row * CELL);
        draw_place(self, cr, cell - WEEKDAYS, ink);
        cairo_restore(cr);
    }
    return GDK_EVENT_PROPAGATE;
}

GtkWidget *calendar_new(void)
{
    Calendar *self = g_new0(Calendar, 1);
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
    g_object_set_data_full(G_OBJECT(box), STATE_KEY, self, g_free);
    self->streak = widgets_add(box, widgets_new_centred_label("", "heading"));
    self->grid = widgets_add(box, g_object_new(GTK_TYPE_DRAWING_AREA, "halign", GTK_ALIGN_CENTER,
                                               "width-request", WEEKDAYS * CELL, "height-request",
                                               (WEEKS + 1) * CELL, NULL));
    widgets_named(self->grid, _("Calendar"));
    g_signal_connect(self->grid, "draw", G_CALLBACK(on_draw), self);
    return box;
}

void calendar_show(GtkWidget *calendar, GHashTable *by_day, guint32 today, guint games)
{
    Calendar *self = g_object_get_data(G_OBJECT(calendar), STATE_KEY);
    /* Day 1 was a Monday. */
    self->first = today - (today - 1) % WEEKDAYS - (WEEKS - 1) * WEEKDAYS;
    self->today = today;
    self->games = games;
    guint played = 0;
    for (guint i = 0; i < G_N_ELEMENTS(self->done); i++) {
        void *done = g_hash_table_lookup(by_day, GUINT_TO_POINTER(self->first + i));
        self->done[i] = GPOINTER_TO_UINT(done);
        played += self->done[i] > 0;
    }
    guint streak = solo_streak(by_day, today);
    g_autofree char *days =
        g_strdup_printf(ngettext("%u day in a row", "%u days in a row", streak), streak);
    widgets_set_label(self->streak, streak > 0 ? days : _("No streak yet"));
    g_autofree char *summary = g_strdup_printf(
        /* Translators: explains the calendar of the games of the day. */
        _("Days played in these four weeks: %u. A filled day has all its games done."), played);
    gtk_widget_set_tooltip_text(self->grid, summary);
    gtk_widget_queue_draw(self->grid);
}
