/* GTK settles the font only after it has read its theme, so this asks the desktop as GTK will. A
 * wrong guess costs time, and changes nothing on screen. */
#include "plugin/shell/desktop/fonts.h"

#include <math.h>

#define GTK_DEFAULT_FONT "Sans 10"

struct FontLoader {
    PangoFontMap *map; /* the thread's alone until it ends */
    PangoContext *context;
    PangoFontDescription *font;
    GThread *thread;
};

FontLoader *font_loader_new(void)
{
    FontLoader *loader = g_new0(FontLoader, 1);
    loader->map = pango_cairo_font_map_new();
    return loader;
}

static int read_number(GdkScreen *screen, const char *name, int otherwise)
{
    g_auto(GValue) value = G_VALUE_INIT;
    g_value_init(&value, G_TYPE_INT);
    return gdk_screen_get_setting(screen, name, &value) ? g_value_get_int(&value) : otherwise;
}

static char *read_text(GdkScreen *screen, const char *name)
{
    g_auto(GValue) value = G_VALUE_INIT;
    g_value_init(&value, G_TYPE_STRING);
    return gdk_screen_get_setting(screen, name, &value) ? g_value_dup_string(&value) : NULL;
}

/* Which of `choices` it is, counted from 1; or 0, which is cairo's default of each option. */
static int read_choice(GdkScreen *screen, const char *name, const char *const *choices)
{
    g_autofree char *text = read_text(screen, name);
    for (int i = 0; choices[i]; i++) {
        if (g_strcmp0(text, choices[i]) == 0)
            return i + 1;
    }
    return 0;
}

static void set_options(PangoContext *context, GdkScreen *screen)
{
    static const char *const hints[] = {"hintnone", "hintslight", "hintmedium", "hintfull", NULL};
    static const char *const orders[] = {"rgb", "bgr", "vrgb", "vbgr", NULL};
    int order = read_choice(screen, "gtk-xft-rgba", orders);
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_ON);
    cairo_font_options_set_hint_style(options, read_number(screen, "gtk-xft-hinting", 1)
                                                   ? read_choice(screen, "gtk-xft-hintstyle", hints)
                                                   : CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_subpixel_order(options, order);
    cairo_antialias_t smooth = order ? CAIRO_ANTIALIAS_SUBPIXEL : CAIRO_ANTIALIAS_GRAY;
    cairo_font_options_set_antialias(
        options, read_number(screen, "gtk-xft-antialias", 1) ? smooth : CAIRO_ANTIALIAS_NONE);
    pango_cairo_context_set_font_options(context, options);
    cairo_font_options_destroy(options);
}

static void *load(void *data)
{
    /* Text, titles, subtitles and details. */
    static const struct {
        double scale;
        PangoWeight weight;
    } kinds[] = {
        {1, PANGO_WEIGHT_NORMAL},
        {1, PANGO_WEIGHT_BOLD},
        {1 / 1.2, PANGO_WEIGHT_NORMAL},
        {0.9, PANGO_WEIGHT_NORMAL},
    };
    FontLoader *loader = data;
    int size = pango_font_description_get_size(loader->font);
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++) {
        pango_font_description_set_size(loader->font, (int)round(size * kinds[i].scale));
        pango_font_description_set_weight(loader->font, kinds[i].weight);
        pango_font_metrics_unref(pango_context_get_metrics(loader->context, loader->font, NULL));
    }
    return NULL;
}

void font_loader_start(FontLoader *loader, GdkScreen *screen)
{
    g_autofree char *name = read_text(screen, "gtk-font-name");
    loader->font = pango_font_description_from_string(name ? name : GTK_DEFAULT_FONT);
    loader->context = pango_font_map_create_context(loader->map);
    int dpi = read_number(screen, "gtk-xft-dpi", 0);
    pango_cairo_context_set_resolution(loader->context, dpi > 0 ? dpi / 1024.0 : 96);
    pango_context_set_language(loader->context, gtk_get_default_language());
    set_options(loader->context, screen);
    loader->thread = g_thread_new("fonts", load, loader);
}

void font_loader_finish(FontLoader *loader)
{
    if (loader->thread) {
        g_thread_join(loader->thread);
        pango_font_description_free(loader->font);
        g_object_unref(loader->context);
    }
    pango_cairo_font_map_set_default(PANGO_CAIRO_FONT_MAP(loader->map));
    g_object_unref(loader->map);
    g_free(loader);
}
