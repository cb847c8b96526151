#include "client/bot/web/http-server.h"

#include <glib-unix.h>
#include <glib/gi18n-lib.h>
#include <microhttpd.h>
#include <string.h>

/* For a request's line and headers, and the headers of its answer. */
#define CONNECTION_BYTES ((size_t)16 * 1024)
#define IDLE_SECONDS 60U
#define BACKLOG 1024

static const char *const standing_headers[] = {
    "Content-Security-Policy",
    ("default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
     "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
     "require-trusted-types-for 'script'"),
    "Referrer-Policy",
    "no-referrer",
    "X-Content-Type-Options",
    "nosniff",
    "X-Robots-Tag",
    "noindex",
    "Cache-Control",
    "no-store",
    NULL,
};

struct HttpServer {
    struct MHD_Daemon *daemon;
    HttpHandler handler;
    void *data;
    GSource *source;
    guint16 port;
    gboolean has_resumed; /* which the daemon's descriptor does not show */
};

struct HttpRequest {
    HttpServer *server;
    struct MHD_Connection *connection;
    const char *method;
    const char *path;
    char body[HTTP_MOST_BODY_BYTES + 1];
    gsize length;
    gboolean is_suspended;
    guint status;
    struct MHD_Response *response;
};

const char *http_request_method(const HttpRequest *request)
{
    return request->method;
}

const char *http_request_path(const HttpRequest *request)
{
    return request->path;
}

const char *http_request_header(const HttpRequest *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);
}

const char *http_request_argument(const HttpRequest *request, const char *name)
{
    return MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
}

const char *http_request_body(const HttpRequest *request)
{
    return request->body;
}

static void add_headers(struct MHD_Response *response, const char *const *headers)
{
    for (; headers && *headers; headers += 2)
        MHD_add_response_header(response, headers[0], headers[1]);
}

void http_request_answer(HttpRequest *request, guint status, const char *type, const char *body,
                         const char *const *headers)
{
    request->status = status;
    request->response =
        MHD_create_response_from_buffer(strlen(body), (void *)body, MHD_RESPMEM_MUST_COPY);
    MHD_add_response_header(request->response, MHD_HTTP_HEADER_CONTENT_TYPE, type);
    add_headers(request->response, standing_headers);
    add_headers(request->response, headers);
    if (!request->is_suspended)
        return;
    MHD_resume_connection(request->connection);
    request->server->has_resumed = TRUE;
    g_source_set_ready_time(request->server->source, 0);
}

void http_request_refuse(HttpRequest *request, guint status)
{
    http_request_answer(request, status, "text/plain",
                        status == MHD_HTTP_NO_CONTENT ? "" : MHD_get_reason_phrase_for(status),
                        NULL);
}

/* A body must say its size, so that one that is too long is refused before it is read. */
static void check_size(HttpRequest *request)
{
    const char *length = http_request_header(request, MHD_HTTP_HEADER_CONTENT_LENGTH);
    if (http_request_header(request, MHD_HTTP_HEADER_TRANSFER_ENCODING))
        http_request_refuse(request, MHD_HTTP_LENGTH_REQUIRED);
    else if (length && !g_ascii_string_to_unsigned(length, 10, 0, HTTP_MOST_BODY_BYTES, NULL, NULL))
        http_request_refuse(request, MHD_HTTP_CONTENT_TOO_LARGE);
}

/* It comes for the headers, for each piece of the body, at the end, and after a resumption. */
static enum MHD_Result on_request(void *data, struct MHD_Connection *connection, const char *path,
                                  const char *method, const char *version, const char *piece,
                                  size_t *size, void **state)
{
    HttpServer *server = data;
    HttpRequest *request = *state;
    if (!request) {
        request = *state = g_new(HttpRequest, 1);
        *request = (HttpRequest){
            .server = server, .connection = connection, .method = method, .path = path};
        check_size(request);
    } else if (*size > HTTP_MOST_BODY_BYTES - request->length) {
        return MHD_NO;
    } else if (*size > 0) {
        memcpy(request->body + request->length, piece, *size);
        request->length += *size;
        *size = 0;
    } else if (!request->response) {
        server->handler(request, server->data);
        request->is_suspended = !request->response;
        if (request->is_suspended)
            MHD_suspend_connection(connection);
    }
    return request->response ? MHD_queue_response(connection, request->status, request->response)
                             : MHD_YES;
}

static void on_completed(void *data, struct MHD_Connection *connection, void **state,
                         enum MHD_RequestTerminationCode why)
{
    HttpRequest *request = g_steal_pointer(state);
    if (request && request->response)
        MHD_destroy_response(request->response);
    g_free(request);
}

/* At its own limit the daemon would leave newcomers waiting, where this closes at once. */
static enum MHD_Result has_room(void *data, const struct sockaddr *address, socklen_t length)
{
    const HttpServer *server = data;
    return MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_CURRENT_CONNECTIONS)
                       ->num_connections < HTTP_MOST_CONNECTIONS
               ? MHD_YES
               : MHD_NO;
}

static gboolean run(void *data)
{
    HttpServer *server = data;
    MHD_UNSIGNED_LONG_LONG ms = 0;
    server->has_resumed = FALSE;
    MHD_run(server->daemon);
    gint64 next = MHD_get_timeout(server->daemon, &ms) == MHD_YES
                      ? g_get_monotonic_time() + (gint64)ms * G_TIME_SPAN_MILLISECOND
                      : -1;
    g_source_set_ready_time(server->source, server->has_resumed ? 0 : next);
    return G_SOURCE_CONTINUE;
}

static gboolean dispatch(GSource *source, GSourceFunc callback, void *data)
{
    return callback(data);
}

static GSocket *listen_on(GSocketAddress *address, GError **error)
{
    g_autoptr(GSocket) socket = g_socket_new(g_socket_address_get_family(address),
                                             G_SOCKET_TYPE_STREAM, G_SOCKET_PROTOCOL_TCP, error);
    if (!socket)
        return NULL;
    g_socket_set_listen_backlog(socket, BACKLOG);
    return g_socket_bind(socket, address, TRUE, error) && g_socket_listen(socket, error)
               ? g_steal_pointer(&socket)
               : NULL;
}

HttpServer *http_server_new(GSocketAddress *address, HttpHandler handler, void *data,
                            GError **error)
{
    static GSourceFuncs functions = {.dispatch = dispatch};
    g_autoptr(GSocket) socket = listen_on(address, error);
    g_autoptr(GSocketAddress) bound = socket ? g_socket_get_local_address(socket, error) : NULL;
    if (!bound)
        return NULL;
    g_autofree HttpServer *server = g_new(HttpServer, 1);
    *server = (HttpServer){.handler = handler,
                           .data = data,
                           .port = g_inet_socket_address_get_port(G_INET_SOCKET_ADDRESS(bound))};
    server->daemon = MHD_start_daemon(
        MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, has_room, server, on_request, server,
        MHD_OPTION_LISTEN_SOCKET, fcntl(g_socket_get_fd(socket), F_DUPFD_CLOEXEC, 0),
        MHD_OPTION_CONNECTION_LIMIT, 2U * HTTP_MOST_CONNECTIONS, MHD_OPTION_CONNECTION_MEMORY_LIMIT,
        CONNECTION_BYTES, MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS, MHD_OPTION_NOTIFY_COMPLETED,
        on_completed, NULL, MHD_OPTION_END);
    if (!server->daemon) {
        g_set_error_literal(error, G_IO_ERROR, G_IO_ERROR_FAILED,
                            _("The web server could not start."));
        return NULL;
    }
    server->source = g_source_new(&functions, sizeof(GSource));
    g_source_add_unix_fd(server->source,
                         MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd,
                         G_IO_IN);
    g_source_set_callback(server->source, run, server, NULL);
    g_source_attach(server->source, NULL);
    return g_steal_pointer(&server);
}

guint16 http_server_port(const HttpServer *server)
{
    return server->port;
}

static void turn_away(HttpRequest *request, void *data)
{
    http_request_refuse(request, MHD_HTTP_SERVICE_UNAVAILABLE);
}

void http_server_free(HttpServer *server)
{
    /* The last answers leave. */
    server->handler = turn_away;
    MHD_run(server->daemon);
    g_source_destroy(server->source);
    g_source_unref(server->source);
    MHD_stop_daemon(server->daemon);
    g_free(server);
}
