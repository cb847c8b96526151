#include "plugin/shell/skin/skin.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/settings.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/skin/skin-file.h"
#include "plugin/shell/window/game-window.h"
#include "plugin/shell/window/widgets.h"
#include "skins/builtin.h"
#include "skins/skins-resources.h"

/* Enough for several boards and their panels; dragging a window's edge makes many more. */
#define MAX_CACHED 128
#define WARNING_KEY "parlour-skin-warning"

struct _Skin {
    GObject parent;
    const BuiltinSkin *builtin; /* in use unless there is a sheet */
    GdkPixbuf *sheet;
    unsigned colours[SKIN_COLOURS];
    char *problem;
    GHashTable *cache; /* of surfaces, by size and picture */
    GFileMonitor *monitor;
};

G_DEFINE_FINAL_TYPE(Skin, skin, G_TYPE_OBJECT)

const char *const skin_choices[] = {"default", "contrast", "retro", "file", NULL};

static guint changed_signal;

static void reload(Skin *self);

char *skin_get_path(void)
{
    g_autofree char *value = g_strstrip(settings_get_string(SETTING_SKIN_FILE, ""));
    if (g_str_has_prefix(value, "file:"))
        return g_filename_from_uri(value, NULL, NULL);
    if (g_str_has_prefix(value, "~/"))
        return g_build_filename(g_get_home_dir(), value + 2, NULL);
    return *value ? g_steal_pointer(&value) : NULL;
}

void skin_set_path(const char *path)
{
    /* A key file holds only UTF-8, and a file's name need not be. */
    g_autofree char *uri =
        g_utf8_validate(path, -1, NULL) ? NULL : g_filename_to_uri(path, NULL, NULL);
    settings_set_string(SETTING_SKIN_FILE, uri ? uri : path);
    settings_set_string(SETTING_SKIN, skin_choices[SKIN_CHOICE_FILE]);
    reload(skin_get());
}

static void file_changed(Skin *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
        reload(self);
}

/* So that an author sees each save at once. */
static void watch_file(Skin *self, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    /* GLib would poll for a missing folder. */
    if (!g_file_test(folder, G_FILE_TEST_IS_DIR))
        return;
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), path);
    self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
        g_signal_connect_swapped(self->monitor, "changed", G_CALLBACK(file_changed), self);
}

static void load_file(Skin *self)
{
    g_autofree char *path = skin_get_path();
    g_autoptr(GError) error = NULL;
    if (path) {
        self->sheet = skin_file_load(path, &error);
        watch_file(self, path);
    }
    if (!self->sheet)
        /* Translators: after a sentence or two about what is wrong with the chosen skin. */
        self->problem = g_strdup_printf(_("%s The built-in skin is used instead."),
                                        error ? error->message : _("No skin file is chosen."));
}

static GdkPixbuf *load_retro(void)
{
    g_autoptr(GBytes) bytes =
        g_resource_lookup_data(skins_get_resource(), "/parlour/skins/retro.bmp", 0, NULL);
    return skin_file_decode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes), NULL);
}

static void reload(Skin *self)
{
    g_clear_object(&self->sheet);
    g_clear_object(&self->monitor);
    g_clear_pointer(&self->problem, g_free);
    g_hash_table_remove_all(self->cache);

    int choice = settings_get_choice(SETTING_SKIN, skin_choices);
    self->builtin = theme_is_dark() ? &builtin_dark : &builtin_light;
    if (choice == SKIN_CHOICE_CONTRAST)
        self->builtin = &builtin_contrast;
    else if (choice == SKIN_CHOICE_RETRO)
        self->sheet = load_retro();
    else if (choice == SKIN_CHOICE_FILE)
        load_file(self);

    for (SkinColour colour = 0; colour < SKIN_COLOURS; colour++)
        self->colours[colour] = self->sheet ? skin_file_get_colour(self->sheet, colour)
                                            : self->builtin->colours[colour];
    g_signal_emit(self, changed_signal, 0);
}

static void skin_class_init(SkinClass *class)
{
    changed_signal =
        g_signal_new("changed", SKIN_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void skin_init(Skin *self)
{
    self->cache = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)cairo_surface_destroy);
    reload(self);
    g_object_connect(settings_get(), "swapped-signal::changed::" SETTING_SKIN, reload, self,
                     "swapped-signal::changed::" SETTING_SKIN_FILE, reload, self, NULL);
    g_object_connect(
        gtk_settings_get_default(), "swapped-signal-after::notify::gtk-theme-name", reload, self,
        "swapped-signal-after::notify::gtk-application-prefer-dark-theme", reload, self, NULL);
}

Skin *skin_get(void)
{
    static Skin *skin;
    if (!skin)
        skin = g_object_new(SKIN_TYPE, NULL);
    return skin;
}

/* Pixel art stays crisp: it grows by a whole factor, and only the remainder is smoothed. */
static void paint_from_sheet(GdkPixbuf *sheet, cairo_t *cr, SkinPicture picture, int pixels)
{
    g_autoptr(GdkPixbuf) cut = skin_file_cut(sheet, picture);
    int size = gdk_pixbuf_get_width(cut);
    int grown_size = (pixels + size - 1) / size * size;
    g_autoptr(GdkPixbuf) grown =
        gdk_pixbuf_scale_simple(cut, grown_size, grown_size, GDK_INTERP_NEAREST);
    g_autoptr(GdkPixbuf) fitted =
        gdk_pixbuf_scale_simple(grown, pixels, pixels, GDK_INTERP_BILINEAR);
    gdk_cairo_set_source_pixbuf(cr, fitted, 0, 0);
    cairo_paint(cr);
}

/* Kept where the window is drawn, so that a cell is not sent to the display each time. */
static cairo_surface_t *copy_for(cairo_surface_t *target, cairo_surface_t *image, int size)
{
    cairo_surface_t *copy =
        cairo_surface_create_similar(target, CAIRO_CONTENT_COLOR_ALPHA, size, size);
    cairo_surface_set_device_scale(copy, 1, 1);
    cairo_t *cr = cairo_create(copy);
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
    return copy;
}

static cairo_surface_t *get_surface(Skin *self, cairo_surface_t *target, SkinPicture picture,
                                    int size, int pixels)
{
    void *key = GINT_TO_POINTER(pixels * (SKIN_SPECIAL + 1) + (int)picture);
    cairo_surface_t *surface = g_hash_table_lookup(self->cache, key);
    if (surface)
        return surface;

    cairo_surface_t *image = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, pixels, pixels);
    cairo_t *cr = cairo_create(image);
    if (self->sheet)
        paint_from_sheet(self->sheet, cr, picture, pixels);
    else
        builtin_draw(self->builtin, cr, picture, pixels);
    cairo_destroy(cr);
    surface = copy_for(target, image, size);
    cairo_surface_destroy(image);

    if (g_hash_table_size(self->cache) >= MAX_CACHED)
        g_hash_table_remove_all(self->cache);
    g_hash_table_insert(self->cache, key, surface);
    return surface;
}

static const cairo_user_data_key_t swapped_key;

static gboolean mark_as_swapped(GtkWidget *widget, cairo_t *cr)
{
    cairo_set_user_data(cr, &swapped_key, widget, NULL);
    return GDK_EVENT_PROPAGATE;
}

void skin_swap_sides(GtkWidget *widget, gboolean is_swapped)
{
    gboolean was_swapped = g_signal_handlers_disconnect_by_func(widget, mark_as_swapped, NULL) > 0;
    if (is_swapped)
        g_signal_connect(widget, "draw", G_CALLBACK(mark_as_swapped), NULL);
    if (is_swapped != was_swapped)
        gtk_widget_queue_draw(widget);
}

gboolean skin_sides_are_swapped(cairo_t *cr)
{
    return cairo_get_user_data(cr, &swapped_key) != NULL;
}

static SkinPicture of_other_side(SkinPicture picture)
{
    if (picture == SKIN_MARK_FIRST || picture == SKIN_TURN_FIRST)
        return picture + 1;
    return picture == SKIN_MARK_SECOND || picture == SKIN_TURN_SECOND ? picture - 1 : picture;
}

void skin_draw(cairo_t *cr, SkinPicture picture, double x, double y, int size)
{
    g_return_if_fail(picture < SKIN_SPECIAL);
    if (skin_sides_are_swapped(cr))
        picture = of_other_side(picture);
    double scale = 1;
    double vertical_scale = 1;
    cairo_surface_get_device_scale(cairo_get_group_target(cr), &scale, &vertical_scale);
    int pixels = (int)lround(size * scale);
    if (pixels <= 0)
        return;

    cairo_save(cr);
    cairo_translate(cr, x, y);
    cairo_scale(cr, 1 / scale, 1 / scale);
    cairo_set_source_surface(
        cr, get_surface(skin_get(), cairo_get_group_target(cr), picture, size, pixels), 0, 0);
    cairo_paint(cr);
    cairo_restore(cr);
}

GdkRGBA skin_get_colour(SkinColour colour)
{
    unsigned rgb = skin_get()->colours[colour];
    return (GdkRGBA){(rgb >> 16) / 255.0, (rgb >> 8 & 0xff) / 255.0, (rgb & 0xff) / 255.0, 1};
}

const char *skin_get_problem(void)
{
    return skin_get()->problem;
}

/* In the header bar, where it covers nothing. It leads to the settings, which tell the cause. */
static GtkWidget *add_warning(GameWindow *window)
{
    GtkWidget *button = widgets_new_board_button(_("Skin Not Loaded"), "win.settings");
    gtk_header_bar_pack_start(game_window_get_header_bar(window), button);
    g_object_set_data(G_OBJECT(window), WARNING_KEY, button);
    return button;
}

static void update_watcher(GtkWidget *widget)
{
    gtk_widget_queue_draw(widget);
    GtkWidget *toplevel = gtk_widget_get_toplevel(widget);
    const char *problem = skin_get_problem();
    GtkWidget *warning = g_object_get_data(G_OBJECT(toplevel), WARNING_KEY);
    if (!GAME_IS_WINDOW(toplevel) || gtk_widget_in_destruction(toplevel) || !(problem || warning))
        return;
    if (!warning)
        warning = add_warning(GAME_WINDOW(toplevel));
    gtk_widget_set_tooltip_text(warning, problem);
    gtk_widget_set_visible(warning, problem != NULL);
}

void skin_watch(GtkWidget *widget)
{
    g_signal_connect_object(skin_get(), "changed", G_CALLBACK(update_watcher), widget,
                            G_CONNECT_SWAPPED);
    g_signal_connect(widget, "hierarchy-changed", G_CALLBACK(update_watcher), NULL);
    update_watcher(widget);
}
