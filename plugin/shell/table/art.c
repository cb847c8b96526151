#include "plugin/shell/table/art.h"

#include <math.h>

#include "plugin/shell/board/paint.h"
#include "plugin/shell/desktop/theme.h"

#define SMALLEST_SHRINK 0.72
#define SMALLEST_TEXT 10

static void set_font(PangoLayout *layout, double size, gboolean bold)
{
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_size_new_absolute((int)size * PANGO_SCALE));
    pango_attr_list_insert(attributes,
                           pango_attr_weight_new(bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL));
    pango_layout_set_attributes(layout, attributes);
}

int art_text(GtkWidget *widget, cairo_t *cr, const ArtText *text, const GdkRectangle *box)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text->text);
    set_font(layout, round(text->size), text->bold);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_single_paragraph_mode(layout, TRUE);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    if (width > box->width && text->size > SMALLEST_TEXT) {
        double shrink = MAX(SMALLEST_SHRINK, 0.96 * box->width / width);
        set_font(layout, MAX(SMALLEST_TEXT, text->size * shrink), text->bold);
    }
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_height(layout, box->height * PANGO_SCALE);
    pango_layout_set_alignment(layout, text->align);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    pango_layout_set_width(layout, MAX(box->width, 1) * PANGO_SCALE);
    pango_layout_get_pixel_size(layout, &width, &height);
    cairo_move_to(cr, box->x, box->y + round((box->height - height) / 2.0));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
    return width;
}

static void use_colour(cairo_t *cr, GdkRGBA colour, double alpha)
{
    cairo_set_source_rgba(cr, colour.red, colour.green, colour.blue, colour.alpha * alpha);
}

void art_use_ink(GtkWidget *widget, cairo_t *cr, double alpha)
{
    GtkStyleContext *style = gtk_widget_get_style_context(widget);
    GdkRGBA ink;
    /* A player reads the score while chatting in another window, so it does not fade then. */
    gtk_style_context_save(style);
    gtk_style_context_set_state(style, GTK_STATE_FLAG_NORMAL);
    if (!gtk_style_context_lookup_color(style, "theme_fg_color", &ink)) {
        gtk_style_context_get_color(style, GTK_STATE_FLAG_NORMAL, &ink);
    }
    gtk_style_context_restore(style);
    use_colour(cr, ink, alpha);
}

void art_use_paper(GtkWidget *widget, cairo_t *cr)
{
    double shade = theme_is_dark() ? 0.15 : 1;
    GdkRGBA paper = {shade, shade, shade, 1};
    gtk_style_context_lookup_color(gtk_widget_get_style_context(widget), "theme_base_color",
                                   &paper);
    use_colour(cr, paper, 1);
}

/* The side whose colour and shape this player has here. */
static Player look_of(cairo_t *cr, Player player)
{
    return skin_sides_are_swapped(cr) && player != PLAYER_NONE ? player_other(player) : player;
}

void art_use_ink_on_player(cairo_t *cr, Player player)
{
    GdkRGBA ground = skin_get_colour(SKIN_COLOUR_FIRST + look_of(cr, player));
    double luminance = 0.2126 * pow(ground.red, 2.2) + 0.7152 * pow(ground.green, 2.2) +
                       0.0722 * pow(ground.blue, 2.2);
    paint_set_colour(cr, luminance > 0.19 ? 0x000000 : 0xffffff, 1);
}

void art_use_skin_colour(cairo_t *cr, SkinColour colour, double alpha)
{
    use_colour(cr, skin_get_colour(colour), alpha);
}

void art_use_player_colour(cairo_t *cr, Player player, double alpha)
{
    art_use_skin_colour(
        cr, look_of(cr, player) == PLAYER_A ? SKIN_COLOUR_FIRST : SKIN_COLOUR_SECOND, alpha);
}

void art_pill(GtkWidget *widget, cairo_t *cr, const char *text, const GdkRectangle *box,
              Player player)
{
    paint_rounded_rectangle(cr, box->x, box->y, box->width, box->height, box->height / 2.0);
    if (player == PLAYER_NONE) {
        art_use_ink(widget, cr, 1);
        cairo_fill(cr);
        art_use_paper(widget, cr);
    } else {
        art_use_player_colour(cr, player, 1);
        cairo_fill(cr);
        art_use_ink_on_player(cr, player);
    }
    int pad = box->height / 5;
    art_text(widget, cr, &(ArtText){text, box->height * 0.58, TRUE, PANGO_ALIGN_CENTER},
             &(GdkRectangle){box->x + pad, box->y, box->width - 2 * pad, box->height});
}

void art_badge(cairo_t *cr, SkinPicture picture, int x, int y, int size)
{
    cairo_save(cr);
    paint_rounded_rectangle(cr, x, y, size, size, size * 0.12);
    cairo_clip(cr);
    skin_draw(cr, picture, x, y, size);
    cairo_restore(cr);
}

void art_disc(cairo_t *cr, Player player, double x, double y, double radius, double alpha)
{
    art_use_player_colour(cr, player, alpha);
    paint_circle(cr, x, y, radius);
    cairo_fill(cr);
    if (look_of(cr, player) == PLAYER_B) {
        cairo_save(cr);
        paint_circle(cr, x, y, radius * 0.42);
        cairo_clip(cr);
        art_use_ink_on_player(cr, player);
        cairo_paint_with_alpha(cr, alpha);
        cairo_restore(cr);
    }
}

void art_place(GtkWidget *child, GdkRectangle area)
{
    if (!gtk_widget_get_visible(child)) {
        return;
    }
    int least = 0;
    gtk_widget_get_preferred_width(child, &least, NULL);
    area.width = MAX(area.width, least);
    gtk_widget_get_preferred_height_for_width(child, area.width, &least, NULL);
    area.height = MAX(area.height, least);
    gtk_widget_size_allocate(child, &area);
}
