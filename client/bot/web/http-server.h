/* libmicrohttpd in the default main context. It logs nothing, and knows nothing of games. */
#pragma once

#include <gio/gio.h>

#define HTTP_MOST_CONNECTIONS 4096
#define HTTP_MOST_BODY_BYTES 256

typedef struct HttpServer HttpServer;
typedef struct HttpRequest HttpRequest;

/* Each request lasts until it is answered, which may be later. */
typedef void (*HttpHandler)(HttpRequest *request, void *data);

HttpServer *http_server_new(GSocketAddress *address, HttpHandler handler, void *data,
                            GError **error);
/* Every request must have been answered. */
void http_server_free(HttpServer *server);
guint16 http_server_port(const HttpServer *server);

/* These are bytes from a stranger. A header or an argument that is missing is NULL. */
const char *http_request_method(const HttpRequest *request);
const char *http_request_path(const HttpRequest *request);
const char *http_request_header(const HttpRequest *request, const char *name);
const char *http_request_argument(const HttpRequest *request, const char *name);
const char *http_request_body(const HttpRequest *request);

/* `headers` is NULL, or names and values that end with NULL. */
void http_request_answer(HttpRequest *request, guint status, const char *type, const char *body,
                         const char *const *headers);
/* With the status's own phrase. */
void http_request_refuse(HttpRequest *request, guint status);
