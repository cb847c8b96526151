/* Where an account's server may be, in the order to try. It blocks on DNS. */
#pragma once

#include <gio/gio.h>

#include "client/xmpp/credentials.h"

typedef struct {
    char *host;
    guint16 port;
    gboolean direct_tls; /* from the first byte (XEP-0368), and not by STARTTLS */
} Target;

/* An array of Target that owns their hosts. */
GArray *targets_find(const Credentials *account, GResolver *resolver, GCancellable *cancellable);
/* Inserts those of a HOST or HOST:PORT, and none if `server` is neither. */
void targets_insert(GArray *targets, guint index, const char *server);
