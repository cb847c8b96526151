#include "plugin/shell/skin/skin-preview.h"

#include <glib/gi18n.h>

#include "plugin/shell/board/paint.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/skin/skin.h"

#define COLUMNS 11
#define ROWS 2
#define CELL 24
#define MARGIN 6
#define BAR 3
#define GAP (-1)

static const int scene[ROWS][COLUMNS] = {
    {SKIN_TURN_FIRST, GAP, SKIN_BLANK, 1, 2, SKIN_MARK_FIRST, 3, 4, SKIN_CLOSED, GAP, SKIN_VICTORY},
    {SKIN_TURN_SECOND, GAP, SKIN_CLOSED, 5, SKIN_MARK_SECOND, 6, 7, 8, SKIN_CLOSED, GAP, GAP},
};

static void set_colour(cairo_t *cr, SkinColour colour)
{
    GdkRGBA rgba = skin_get_colour(colour);
    gdk_cairo_set_source_rgba(cr, &rgba);
}

static gboolean draw(GtkWidget *widget, cairo_t *cr)
{
    int width = gtk_widget_get_allocated_width(widget);
    paint_rounded_rectangle(cr, 0, 0, width, gtk_widget_get_allocated_height(widget), MARGIN);
    set_colour(cr, SKIN_COLOUR_FIELD);
    cairo_fill(cr);

    int left = (width - COLUMNS * CELL) / 2;
    cairo_translate(cr, left, MARGIN);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            if (scene[row][column] != GAP)
                skin_draw(cr, (SkinPicture)scene[row][column], column * CELL, row * CELL, CELL);
        }
        paint_rounded_rectangle(cr, CELL + MARGIN, (row + 0.5) * CELL - BAR, CELL - 2 * MARGIN,
                                2 * BAR, BAR);
        set_colour(cr, row == 0 ? SKIN_COLOUR_FIRST : SKIN_COLOUR_SECOND);
        cairo_fill(cr);
    }

    paint_rounded_rectangle(cr, 6 * CELL + 1, 1, CELL - 2, CELL - 2, 5);
    set_colour(cr, SKIN_COLOUR_LAST_MOVE);
    cairo_stroke(cr);
    return GDK_EVENT_PROPAGATE;
}

GtkWidget *skin_preview_new(void)
{
    GtkWidget *preview = gtk_drawing_area_new();
    gtk_widget_set_size_request(preview, COLUMNS * CELL + 2 * MARGIN, ROWS * CELL + 2 * MARGIN);
    g_signal_connect(preview, "draw", G_CALLBACK(draw), NULL);
    atk_object_set_role(gtk_widget_get_accessible(preview), ATK_ROLE_IMAGE);
    announce_set_name(preview, _("Preview of the skin"));
    skin_watch(preview);
    return preview;
}
