#include "plugin/shell/desktop/theme.h"

#include "base/settings.h"
#include "plugin/shell/desktop/session-bus.h"

#define PREFER_DARK "gtk-application-prefer-dark-theme"
#define PORTAL "org.freedesktop.portal.Desktop"
#define PORTAL_PATH "/org/freedesktop/portal/desktop"
#define PORTAL_SETTINGS "org.freedesktop.portal.Settings"
#define APPEARANCE "org.freedesktop.appearance"
#define COLOUR_SCHEME "color-scheme"
#define SCHEME_DARK 1
/* The desktop's last answer, so that a window opens right without waiting for the next. */
#define DESKTOP_IS_DARK "remembered/desktop-is-dark"

enum {
    DESKTOP,
    LIGHT,
    DARK,
};
const char *const theme_choices[] = {"desktop", "light", "dark", NULL};

static const char shell_css[] =
    ".parlour headerbar { min-height: 36px; padding: 0 4px; }"
    ".parlour headerbar button { margin-top: 3px; margin-bottom: 3px; min-height: 24px;"
    "  padding-top: 2px; padding-bottom: 2px; }"
    ".parlour headerbar button.image-button { min-width: 24px; padding: 2px; }"
    ".parlour headerbar .title, .parlour headerbar .subtitle { padding: 0; }"
    ".parlour.solid-csd decoration { padding: 3px; }"
    ".parlour .status-line { padding: 3px 10px; }"
    ".parlour .heading { font-weight: bold; }"
    ".parlour .large-heading { font-weight: bold; font-size: 130%; }"
    ".large-title { font-size: 1.25em; font-weight: bold; }"
    ".strong { font-weight: bold; }"
    ".quiet { opacity: 0.78; }"
    /* A fade would have frames under way when a move's result comes. */
    ".message-bar button { transition: none; }"
    ".parlour .detail { opacity: 0.75; font-size: 90%; }"
    ".parlour treeview header button { color: alpha(@theme_fg_color, 0.75); }"
    ".parlour .tile { padding: 12px 8px; border-radius: 10px; }"
    ".parlour .card { border: 1px solid @borders; border-radius: 8px; }"
    ".parlour .card row { padding: 6px 10px; border-radius: 7px; }";

static void apply_choice(void)
{
    static int applied = DESKTOP;

    int choice = settings_get_choice(SETTING_THEME, theme_choices);
    if (choice == DESKTOP && settings_get_boolean(DESKTOP_IS_DARK, FALSE))
        choice = DARK;
    if (choice == applied)
        return;
    applied = choice;
    if (choice == DESKTOP)
        gtk_settings_reset_property(gtk_settings_get_default(), PREFER_DARK);
    else
        g_object_set(gtk_settings_get_default(), PREFER_DARK, choice == DARK, NULL);
}

/* The portal wraps the number in one variant or two. */
static void take_scheme(GVariant *wrapped)
{
    g_autoptr(GVariant) value = wrapped ? g_variant_ref(wrapped) : NULL;
    while (value && g_variant_is_of_type(value, G_VARIANT_TYPE_VARIANT)) {
        GVariant *inner = g_variant_get_variant(value);
        g_variant_unref(value);
        value = inner;
    }
    gboolean dark = value && g_variant_is_of_type(value, G_VARIANT_TYPE_UINT32) &&
                    g_variant_get_uint32(value) == SCHEME_DARK;
    if (dark != settings_get_boolean(DESKTOP_IS_DARK, FALSE))
        settings_set_boolean(DESKTOP_IS_DARK, dark);
}

static void scheme_read(GObject *bus, GAsyncResult *result, void *data)
{
    g_autoptr(GVariant) reply = g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, NULL);
    g_autoptr(GVariant) value = reply ? g_variant_get_child_value(reply, 0) : NULL;
    take_scheme(value);
}

static void desktop_changed(GDBusConnection *bus, const char *sender, const char *path,
                            const char *interface, const char *name, GVariant *change, void *data)
{
    if (!g_variant_is_of_type(change, G_VARIANT_TYPE("(ssv)")))
        return;
    const char *key = NULL;
    g_autoptr(GVariant) value = NULL;
    g_variant_get(change, "(&s&sv)", NULL, &key, &value);
    if (g_str_equal(key, COLOUR_SCHEME))
        take_scheme(value);
}

static void follow_desktop(GDBusConnection *bus, void *data)
{
    if (!bus) {
        take_scheme(NULL);
        return;
    }
    g_dbus_connection_signal_subscribe(bus, PORTAL, PORTAL_SETTINGS, "SettingChanged", PORTAL_PATH,
                                       APPEARANCE, G_DBUS_SIGNAL_FLAGS_NONE, desktop_changed, NULL,
                                       NULL);
    g_dbus_connection_call(bus, PORTAL, PORTAL_PATH, PORTAL_SETTINGS, "Read",
                           g_variant_new("(ss)", APPEARANCE, COLOUR_SCHEME), G_VARIANT_TYPE("(v)"),
                           G_DBUS_CALL_FLAGS_NONE, -1, NULL, scheme_read, NULL);
}

static void ask_desktop(void *data)
{
    session_bus_get(follow_desktop, NULL);
}

void theme_init(void)
{
    apply_choice();
    g_signal_connect(settings_get(), "changed", G_CALLBACK(apply_choice), NULL);
    theme_add_css(shell_css);
    /* After the first frame. */
    g_idle_add_once(ask_desktop, NULL);
}

gboolean theme_is_dark(void)
{
    /* By its colours, because a theme may be dark whatever is asked of it. */
    static GtkStyleContext *context;
    if (!context)
        context = gtk_style_context_new();
    GdkRGBA ground;
    return gtk_style_context_lookup_color(context, "theme_bg_color", &ground) &&
           ground.red + ground.green + ground.blue < 1.5;
}

void theme_add_css(const char *css)
{
    static GHashTable *added;
    if (!added)
        added = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    if (!g_hash_table_add(added, g_strdup(css)))
        return;
    g_autoptr(GtkCssProvider) provider = gtk_css_provider_new();
    gtk_css_provider_load_from_data(provider, css, -1, NULL);
    gtk_style_context_add_provider_for_screen(gdk_screen_get_default(),
                                              GTK_STYLE_PROVIDER(provider),
                                              GTK_STYLE_PROVIDER_PRIORITY_APPLICATION);
}
