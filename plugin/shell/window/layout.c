#include "plugin/shell/window/layout.h"

#include "plugin/shell/board/paint.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/window/widgets.h"
#include "skins/builtin.h"

#define MARGIN 18
#define LEAST_WIDTH 300
#define LEAST_HEIGHT 200
#define WIDEST_PAGE 760

/* A box that stays in the middle of a wide window, so that a row can still be followed. */
typedef GtkBox LayoutPage;
typedef GtkBoxClass LayoutPageClass;
static GType layout_page_get_type(void);
G_DEFINE_TYPE(LayoutPage, layout_page, GTK_TYPE_BOX)

static void page_size_allocate(GtkWidget *page, GtkAllocation *allocation)
{
    int least = 0;
    gtk_widget_get_preferred_width(page, &least, NULL);
    GtkAllocation middle = *allocation;
    middle.width = MIN(allocation->width, MAX(least, WIDEST_PAGE));
    middle.x += (allocation->width - middle.width) / 2;
    GTK_WIDGET_CLASS(layout_page_parent_class)->size_allocate(page, &middle);
}

static void page_get_height(GtkWidget *page, int width, int *least, int *natural)
{
    GTK_WIDGET_CLASS(layout_page_parent_class)
        ->get_preferred_height_for_width(page, MIN(width, WIDEST_PAGE), least, natural);
}

static void layout_page_class_init(LayoutPageClass *class)
{
    GTK_WIDGET_CLASS(class)->size_allocate = page_size_allocate;
    GTK_WIDGET_CLASS(class)->get_preferred_height_for_width = page_get_height;
}

static void layout_page_init(LayoutPage *page)
{
}

GtkWidget *layout_page_new(void)
{
    return g_object_new(layout_page_get_type(), "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                        MARGIN, "border-width", MARGIN, NULL);
}

GtkWidget *layout_scroller_new(GtkWidget *page)
{
    GtkWidget *scroller =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
    gtk_widget_set_size_request(scroller, LEAST_WIDTH, LEAST_HEIGHT);
    gtk_container_add(GTK_CONTAINER(scroller), page);
    gtk_container_set_focus_vadjustment(
        GTK_CONTAINER(page), gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(scroller)));
    return scroller;
}

/* Up and Down go on into the next list. */
static gboolean leave_list(GtkWidget *list, GtkDirectionType direction)
{
    GtkDirectionType way = direction == GTK_DIR_UP ? GTK_DIR_TAB_BACKWARD : GTK_DIR_TAB_FORWARD;
    return (direction == GTK_DIR_UP || direction == GTK_DIR_DOWN) &&
           gtk_widget_child_focus(gtk_widget_get_toplevel(list), way);
}

GtkWidget *layout_add_list(GtkWidget *page, const char *heading)
{
    GtkWidget *list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    widgets_styled(list, "card");
    announce_set_name(list, heading);
    g_signal_connect(list, "keynav-failed", G_CALLBACK(leave_list), NULL);

    GtkWidget *section = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    gtk_container_add(GTK_CONTAINER(section), widgets_new_label(heading, "heading"));
    gtk_container_add(GTK_CONTAINER(section), list);
    gtk_container_add(GTK_CONTAINER(page), section);
    return list;
}

GtkWidget *layout_add_row(GtkWidget *list, const char *title, const char *detail,
                          GtkWidget *trailer)
{
    GtkWidget *text = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                   GTK_ALIGN_CENTER, NULL);
    gtk_container_add(GTK_CONTAINER(text), widgets_new_label(title, NULL));
    if (detail)
        gtk_container_add(GTK_CONTAINER(text), widgets_new_label(detail, "detail"));

    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    gtk_box_pack_start(GTK_BOX(box), text, TRUE, TRUE, 0);
    if (trailer) {
        gtk_widget_set_valign(trailer, GTK_ALIGN_CENTER);
        gtk_container_add(GTK_CONTAINER(box), trailer);
    }

    GtkWidget *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "activatable", FALSE, "child", box, NULL);
    announce_set_name(row, title);
    if (detail)
        atk_object_set_description(gtk_widget_get_accessible(row), detail);
    gtk_container_add(GTK_CONTAINER(list), row);
    return row;
}

void layout_set_row_picture(GtkWidget *row, GtkWidget *picture)
{
    gtk_container_add_with_properties(GTK_CONTAINER(gtk_bin_get_child(GTK_BIN(row))), picture,
                                      "position", 0, NULL);
}

static void draw_parlour_icon(cairo_t *cr)
{
    static const SkinPicture pictures[] = {SKIN_MARK_FIRST, SKIN_BLANK + 2, SKIN_CLOSED,
                                           SKIN_MARK_SECOND};
    paint_rounded_rectangle(cr, 0.02, 0.02, 0.96, 0.96, 0.14);
    paint_set_colour(cr, builtin_light.colours[SKIN_COLOUR_FIELD], 1);
    cairo_fill(cr);
    for (int i = 0; i < 4; i++) {
        cairo_save(cr);
        cairo_translate(cr, i % 2 ? 0.5 : 0.07, i < 2 ? 0.07 : 0.5);
        cairo_scale(cr, 0.43 / 64, 0.43 / 64);
        builtin_draw(&builtin_light, cr, pictures[i], 64);
        cairo_restore(cr);
    }
}

static void draw_icon(const Game *game, cairo_t *cr, int size)
{
    cairo_scale(cr, size, size);
    (game && game->draw_icon ? game->draw_icon : draw_parlour_icon)(cr);
}

static gboolean icon_drawn(GtkWidget *widget, cairo_t *cr, void *game)
{
    cairo_save(cr);
    draw_icon(game, cr, gtk_widget_get_allocated_width(widget));
    cairo_restore(cr);
    return GDK_EVENT_PROPAGATE;
}

GtkWidget *layout_icon_new(const Game *game, int size)
{
    GtkWidget *icon =
        g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_widget_set_size_request(icon, size, size);
    g_signal_connect(icon, "draw", G_CALLBACK(icon_drawn), (void *)game);
    return icon;
}

GdkPixbuf *layout_render_icon(const Game *game, int size)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size, size);
    cairo_t *cr = cairo_create(surface);
    draw_icon(game, cr, size);
    cairo_destroy(cr);
    GdkPixbuf *icon = gdk_pixbuf_get_from_surface(surface, 0, 0, size, size);
    cairo_surface_destroy(surface);
    return icon;
}
