/* Logs in on a thread of its own, because libstrophe blocks on DNS and in the TLS handshake. */
#pragma once

#include <gio/gio.h>
#include <strophe.h>

#include "client/xmpp/credentials.h"

#define NS_ACKS "urn:xmpp:sm:3"

#define DIAL_ERROR dial_error_quark()
GQuark dial_error_quark(void);

typedef enum {
    DIAL_FAILURE_UNREACHABLE,
    DIAL_FAILURE_NO_TLS,
    DIAL_FAILURE_CERTIFICATE,
    DIAL_FAILURE_PASSWORD, /* wrong or expired, or the account is disabled */
    DIAL_FAILURE_REFUSED,  /* for another reason, which may pass */
    DIAL_FAILURE_LOST,
} DialFailure;

/* A stream that is logged in, for one thread at a time. */
typedef struct {
    xmpp_ctx_t *context;
    xmpp_conn_t *connection;
    int fd;               /* our own copy of the socket, which outlives libstrophe's */
    gboolean open;        /* FALSE once either side has closed it */
    gboolean offers_acks; /* stream management (XEP-0198) */
    char *refusal;        /* the stream error that closed it, or NULL */
    char *other_host;     /* where that error sends us, or NULL */
} DialledStream;

/* Gives up after 20 seconds, or as many as PARLOUR_CONNECT_TIMEOUT says. */
void dial_async(const Credentials *account, const char *resource, GCancellable *cancellable,
                GAsyncReadyCallback callback, void *data);
DialledStream *dial_finish(GAsyncResult *result, GError **error);
/* Drops the connection without waiting for the server. */
void dial_free_stream(DialledStream *line);
