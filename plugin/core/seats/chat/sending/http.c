#include "plugin/core/seats/chat/sending/http.h"

#include <libsoup/soup.h>

static gboolean choose_authorities(SoupSession *session, const char *file, GError **error)
{
    if (!file)
        return TRUE;
    g_autoptr(GTlsDatabase) authorities = g_tls_file_database_new(file, error);
    if (authorities)
        soup_session_set_tls_database(session, authorities);
    return authorities != NULL;
}

static gboolean put_trusting(const HttpPut *put, const char *ca_file, GCancellable *cancellable,
                             GError **error)
{
    g_autoptr(GUri) url = g_uri_parse(put->url, SOUP_HTTP_URI_FLAGS, error);
    /* Only an account that connects directly uploads, and the picture goes the same way. */
    g_autoptr(SoupSession) session = soup_session_new_with_options("proxy-resolver", NULL, NULL);
    if (!url || !choose_authorities(session, ca_file, error))
        return FALSE;
    g_autoptr(SoupMessage) message = soup_message_new_from_uri(SOUP_METHOD_PUT, url);
    /* A redirection would carry the slot's authorisation elsewhere. */
    soup_message_add_flags(message, SOUP_MESSAGE_NO_REDIRECT);
    for (guint i = 0; i < put->headers->len; i += 2)
        soup_message_headers_append(soup_message_get_request_headers(message),
                                    put->headers->pdata[i], put->headers->pdata[i + 1]);
    soup_message_set_request_body_from_bytes(message, put->type, put->body);
    g_autoptr(GInputStream) response = soup_session_send(session, message, cancellable, error);
    if (!response)
        return FALSE;
    SoupStatus status = soup_message_get_status(message);
    if (!SOUP_STATUS_IS_SUCCESSFUL(status))
        g_set_error(error, G_IO_ERROR, G_IO_ERROR_FAILED, "HTTP status %u", status);
    return SOUP_STATUS_IS_SUCCESSFUL(status);
}

gboolean http_put(const HttpPut *put, GCancellable *cancellable, GError **error)
{
    const char *ca_file = g_getenv("PARLOUR_CA_FILE");
    if (ca_file && *ca_file) {
        g_autoptr(GError) failure = NULL;
        if (put_trusting(put, ca_file, cancellable, &failure))
            return TRUE;
        if (!g_error_matches(failure, G_TLS_ERROR, G_TLS_ERROR_BAD_CERTIFICATE)) {
            g_propagate_error(error, g_steal_pointer(&failure));
            return FALSE;
        }
    }
    return put_trusting(put, NULL, cancellable, error);
}
