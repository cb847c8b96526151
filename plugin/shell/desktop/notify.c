#include "plugin/shell/desktop/notify.h"

#include <glib/gi18n.h>
#ifdef GDK_WINDOWING_X11
#include <gdk/gdkx.h>
#endif
#ifdef GDK_WINDOWING_WAYLAND
#include <gdk/gdkwayland.h>
#endif

#include "base/settings.h"
#include "plugin/shell/desktop/session-bus.h"

#define SERVICE "org.freedesktop.Notifications"
#define SERVICE_PATH "/org/freedesktop/Notifications"
#define NOTICE "parlour-notice"
/* A window that has only just opened is about to get the focus, and needs no notification. */
#define GRACE_MS 600
#define NEVER_EXPIRES 0

/* A window's one notification. The desktop names it in its reply, so requests go one at a time. */
typedef struct {
    GtkWindow *window;
    char *title; /* of what is yet to be sent */
    char *text;
    gboolean wanted;
    gboolean holds_window; /* which stays hidden until the notification is answered */
    gboolean busy;         /* then it holds a reference to the window */
    guint32 id;
    enum {
        BODY_UNKNOWN,
        BODY_PLAIN,
        BODY_MARKUP
    } body; /* how the desktop reads it */
    GDBusConnection *bus;
    guint subscription;
    guint grace;
} Notice;

static void synchronise(GDBusConnection *bus, void *data);

#ifdef GDK_WINDOWING_WAYLAND
#define IS_WAYLAND GDK_IS_WAYLAND_DISPLAY
#define use_activation_token gdk_wayland_display_set_startup_notification_id
#else
#define IS_WAYLAND(display) FALSE
#define use_activation_token(display, token)
#endif

/* The window will take the keyboard, so a key that was meant for the chat must press nothing. */
static void release_window(Notice *notice)
{
    if (!notice->holds_window)
        return;
    notice->holds_window = FALSE;
    gtk_widget_show(GTK_WIDGET(notice->window));
    gtk_window_set_focus(notice->window, NULL);
    gtk_window_set_default(notice->window, NULL);
}

/* The click was on another program's window, so our own last input's time is stale. */
static guint32 find_time(GtkWindow *window)
{
#ifdef GDK_WINDOWING_X11
    gtk_widget_realize(GTK_WIDGET(window));
    GdkWindow *surface = gtk_widget_get_window(GTK_WIDGET(window));
    if (GDK_IS_X11_WINDOW(surface))
        return gdk_x11_get_server_time(surface);
#endif
    return GDK_CURRENT_TIME;
}

static void on_service_signal(GDBusConnection *bus, const char *sender, const char *path,
                              const char *interface, const char *name, GVariant *arguments,
                              void *data)
{
    Notice *notice = data;
    GdkDisplay *display = gtk_widget_get_display(GTK_WIDGET(notice->window));
    guint32 id = 0;
    const char *text = NULL;
    if (g_variant_is_of_type(arguments, G_VARIANT_TYPE("(us)")))
        g_variant_get(arguments, "(u&s)", &id, &text);
    else if (g_variant_is_of_type(arguments, G_VARIANT_TYPE("(uu)")))
        g_variant_get(arguments, "(uu)", &id, NULL);
    if (id == 0 || id != notice->id)
        return;
    if (g_str_equal(name, "ActivationToken") && IS_WAYLAND(display)) {
        use_activation_token(display, text);
    } else if (g_str_equal(name, "ActionInvoked")) {
        gtk_window_present_with_time(notice->window, find_time(notice->window));
    } else if (g_str_equal(name, "NotificationClosed")) {
        release_window(notice);
    }
}

static void sent(GObject *bus, GAsyncResult *result, void *data)
{
    Notice *notice = data;
    g_autoptr(GVariant) reply = g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, NULL);
    if (reply)
        g_variant_get(reply, "(u)", &notice->id);
    else
        release_window(notice);
    synchronise(G_DBUS_CONNECTION(bus), notice);
}

static void capabilities_read(GObject *bus, GAsyncResult *result, void *data)
{
    Notice *notice = data;
    g_autoptr(GVariant) reply = g_dbus_connection_call_finish(G_DBUS_CONNECTION(bus), result, NULL);
    g_autofree const char **capabilities = NULL;
    if (reply)
        g_variant_get(reply, "(^a&s)", &capabilities);
    notice->body =
        !reply || g_strv_contains(capabilities, "body-markup") ? BODY_MARKUP : BODY_PLAIN;
    synchronise(G_DBUS_CONNECTION(bus), notice);
}

/* In a notification's markup only these three mean anything. */
static char *escape_body(const char *text)
{
    GString *body = g_string_new(text);
    g_string_replace(body, "&", "&amp;", 0);
    g_string_replace(body, "<", "&lt;", 0);
    g_string_replace(body, ">", "&gt;", 0);
    return g_string_free(body, FALSE);
}

static void send_notice(GDBusConnection *bus, Notice *notice)
{
    if (notice->body == BODY_UNKNOWN) {
        g_dbus_connection_call(bus, SERVICE, SERVICE_PATH, SERVICE, "GetCapabilities", NULL,
                               G_VARIANT_TYPE("(as)"), G_DBUS_CALL_FLAGS_NONE, -1, NULL,
                               capabilities_read, notice);
        return;
    }
    if (!notice->bus) {
        notice->bus = bus;
        notice->subscription = g_dbus_connection_signal_subscribe(
            bus, SERVICE, SERVICE, NULL, SERVICE_PATH, NULL, 0, on_service_signal, notice, NULL);
    }
    g_autofree char *title = g_steal_pointer(&notice->title);
    g_autofree char *body =
        notice->body == BODY_MARKUP ? escape_body(notice->text) : g_strdup(notice->text);
    GVariant *arguments = g_variant_new_parsed(
        "('Parlour', %u, 'parlour', %s, %s, ['default', %s], {'suppress-sound': <true>}, %i)",
        notice->id, title, body, _("Show"), notice->holds_window ? NEVER_EXPIRES : -1);
    g_dbus_connection_call(bus, SERVICE, SERVICE_PATH, SERVICE, "Notify", arguments,
                           G_VARIANT_TYPE("(u)"), G_DBUS_CALL_FLAGS_NONE, -1, NULL, sent, notice);
}

static void synchronise(GDBusConnection *bus, void *data)
{
    Notice *notice = data;
    if (!bus)
        release_window(notice);
    if (bus && notice->wanted && notice->title) {
        send_notice(bus, notice);
        return;
    }
    if (bus && !notice->wanted && notice->id != 0) {
        g_dbus_connection_call(bus, SERVICE, SERVICE_PATH, SERVICE, "CloseNotification",
                               g_variant_new("(u)", notice->id), NULL, G_DBUS_CALL_FLAGS_NONE, -1,
                               NULL, NULL, NULL);
        /* The process may be about to end with its last window. */
        g_dbus_connection_flush_sync(bus, NULL, NULL);
        notice->id = 0;
    }
    notice->busy = FALSE;
    g_object_unref(notice->window);
}

static void set_wanted(Notice *notice, gboolean wanted)
{
    notice->wanted = wanted;
    gtk_window_set_urgency_hint(notice->window, wanted);
    if (notice->busy)
        return;
    notice->busy = TRUE;
    g_object_ref(notice->window);
    if (notice->bus)
        synchronise(notice->bus, notice);
    else
        session_bus_get(synchronise, notice);
}

static void notice_free(void *data)
{
    Notice *notice = data;
    g_clear_handle_id(&notice->grace, g_source_remove);
    if (notice->bus)
        g_dbus_connection_signal_unsubscribe(notice->bus, notice->subscription);
    g_free(notice->title);
    g_free(notice->text);
    g_free(notice);
}

static void activity_changed(GtkWindow *window)
{
    if (gtk_window_is_active(window))
        notify_withdraw(window);
}

static void grace_ended(void *data)
{
    Notice *notice = data;
    notice->grace = 0;
    set_wanted(notice, TRUE);
}

static void let_go(GtkWindow *window, Notice *notice)
{
    notice->holds_window = FALSE;
}

static Notice *notice_of(GtkWindow *window)
{
    Notice *notice = g_object_get_data(G_OBJECT(window), NOTICE);
    if (!notice) {
        notice = g_new0(Notice, 1);
        notice->window = window;
        g_object_set_data_full(G_OBJECT(window), NOTICE, notice, notice_free);
        g_signal_connect(window, "notify::is-active", G_CALLBACK(activity_changed), NULL);
        g_signal_connect(window, "show", G_CALLBACK(let_go), notice);
        g_signal_connect(window, "destroy", G_CALLBACK(let_go), notice);
        g_signal_connect(window, "destroy", G_CALLBACK(notify_withdraw), NULL);
    }
    return notice;
}

void notify_player(GtkWindow *window, const char *title, const char *text)
{
    if (gtk_window_is_active(window) || !settings_get_boolean(SETTING_NOTIFICATIONS, TRUE))
        return;
    Notice *notice = notice_of(window);
    g_free(notice->title);
    g_free(notice->text);
    notice->title = g_utf8_make_valid(title, -1);
    notice->text = g_utf8_make_valid(text ? text : "", -1);
    if (!notice->grace)
        notice->grace = g_timeout_add_once(GRACE_MS, grace_ended, notice);
}

void notify_withdraw(GtkWindow *window)
{
    Notice *notice = g_object_get_data(G_OBJECT(window), NOTICE);
    if (!notice || notice->holds_window)
        return;
    g_clear_handle_id(&notice->grace, g_source_remove);
    if (notice->wanted)
        set_wanted(notice, FALSE);
}

void notify_show_quietly(GtkWindow *window)
{
    gtk_window_set_focus_on_map(window, FALSE);
    if (!IS_WAYLAND(gtk_widget_get_display(GTK_WIDGET(window)))) {
        gtk_widget_show(GTK_WIDGET(window));
        return;
    }
    Notice *notice = notice_of(window);
    notice->holds_window = TRUE;
    if (!settings_get_boolean(SETTING_NOTIFICATIONS, TRUE))
        release_window(notice);
}

void notify_player_asked(void)
{
#ifdef GDK_WINDOWING_X11
    if (!GDK_IS_X11_DISPLAY(gdk_display_get_default()))
        return;
    /* The window manager goes by the time of our last input, which is older than the host's. */
    GtkWidget *helper = gtk_invisible_new();
    gtk_widget_add_events(helper, GDK_PROPERTY_CHANGE_MASK);
    gtk_widget_realize(helper);
    GdkWindow *surface = gtk_widget_get_window(helper);
    gdk_x11_window_set_user_time(surface, gdk_x11_get_server_time(surface));
    gtk_widget_destroy(helper);
#endif
}
