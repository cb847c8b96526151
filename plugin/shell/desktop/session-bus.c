#include "plugin/shell/desktop/session-bus.h"

typedef struct {
    void (*ready)(GDBusConnection *bus, void *data);
    void *data;
} Request;

/* Kept, so that signal subscriptions last. */
static GDBusConnection *session_bus;

static void answer(void *data)
{
    g_autofree Request *request = data;
    request->ready(session_bus, request->data);
}

static void connected(GObject *source, GAsyncResult *result, void *request)
{
    g_autoptr(GDBusConnection) bus = g_bus_get_finish(result, NULL);
    if (bus) {
        /* A game goes on without the desktop's services. */
        g_dbus_connection_set_exit_on_close(bus, FALSE);
        g_set_object(&session_bus, bus);
    }
    answer(request);
}

static gboolean bus_exists(void)
{
    g_autofree char *socket = g_build_filename(g_get_user_runtime_dir(), "bus", NULL);
    return g_getenv("DBUS_SESSION_BUS_ADDRESS") || g_file_test(socket, G_FILE_TEST_EXISTS);
}

void session_bus_get(void (*ready)(GDBusConnection *bus, void *data), void *data)
{
    Request *request = g_new(Request, 1);
    *request = (Request){.ready = ready, .data = data};
    if (!session_bus && bus_exists())
        g_bus_get(G_BUS_TYPE_SESSION, NULL, connected, request);
    else
        g_idle_add_once(answer, request);
}
