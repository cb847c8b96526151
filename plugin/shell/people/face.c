#include "plugin/shell/people/face.h"

#include "plugin/shell/board/paint.h"
#include "plugin/shell/people/people.h"

#define MAX_INITIALS 2

/* White on each has a contrast of at least 4.5. None is a side's red or blue. */
static const unsigned backgrounds[] = {0x26736b, 0x7a5199, 0x8a5a2b, 0x4c7329, 0x5b6573, 0x94497a};

static char *initials_of(const char *name)
{
    GString *initials = g_string_new(NULL);
    int count = 0;
    gboolean starts_word = TRUE;
    for (const char *at = name; *at && *at != '@' && count < MAX_INITIALS;
         at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_isspace(character)) {
            starts_word = TRUE;
        } else if (starts_word && g_unichar_isalnum(character)) {
            g_string_append_unichar(initials, g_unichar_toupper(character));
            starts_word = FALSE;
            count++;
        }
    }
    return g_string_free(count ? initials : g_string_append_c(initials, '?'), FALSE);
}

static void draw_initials(const char *name, GtkWidget *widget, cairo_t *cr, double size)
{
    g_autofree char *initials = initials_of(name), *folded = g_utf8_casefold(name, -1);
    paint_set_colour(cr, backgrounds[g_str_hash(folded) % G_N_ELEMENTS(backgrounds)], 1);
    cairo_fill(cr);
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, initials);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    pango_attr_list_insert(attributes,
                           pango_attr_size_new_absolute((int)(size * 0.42) * PANGO_SCALE));
    pango_layout_set_attributes(layout, attributes);
    int width = 0, height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    paint_set_colour(cr, 0xffffff, 1);
    cairo_move_to(cr, (size - width) / 2, (size - height) / 2);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

void face_draw(const Face *face, GtkWidget *widget, cairo_t *cr, double size)
{
    GdkPixbuf *avatar = people_avatar(face->account, face->peer);
    cairo_save(cr);
    cairo_new_path(cr);
    paint_circle(cr, size / 2, size / 2, size / 2);
    if (avatar) {
        double scale = size / gdk_pixbuf_get_width(avatar);
        cairo_scale(cr, scale, scale);
        gdk_cairo_set_source_pixbuf(cr, avatar, 0, 0);
        cairo_fill(cr);
    } else {
        draw_initials(face->name ? face->name : "", widget, cr, size);
    }
    cairo_restore(cr);
}

void face_follow(GtkWidget *widget)
{
    g_signal_connect_object(people_get(), "avatar-changed", G_CALLBACK(gtk_widget_queue_draw),
                            widget, G_CONNECT_SWAPPED);
}

static gboolean on_draw(GtkWidget *widget, cairo_t *cr)
{
    GObject *object = G_OBJECT(widget);
    Face face = {g_object_get_data(object, "account"), g_object_get_data(object, "peer"),
                 g_object_get_data(object, "name")};
    face_draw(&face, widget, cr, gtk_widget_get_allocated_width(widget));
    return GDK_EVENT_PROPAGATE;
}

void face_set(GtkWidget *widget, const Face *face)
{
    g_object_set_data_full(G_OBJECT(widget), "account", g_strdup(face->account), g_free);
    g_object_set_data_full(G_OBJECT(widget), "peer", g_strdup(face->peer), g_free);
    g_object_set_data_full(G_OBJECT(widget), "name", g_strdup(face->name), g_free);
    gtk_widget_queue_draw(widget);
}

GtkWidget *face_new(const Face *face, int size)
{
    GtkWidget *widget =
        g_object_new(GTK_TYPE_BOX, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER,
                     "width-request", size, "height-request", size, NULL);
    g_signal_connect(widget, "draw", G_CALLBACK(on_draw), NULL);
    face_follow(widget);
    face_set(widget, face);
    return widget;
}
