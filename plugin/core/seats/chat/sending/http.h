/* The module that holds libsoup, whose libraries would slow down every start. */
#pragma once

#include <gio/gio.h>

#define HTTP_ENTRY_POINT "http_put"

typedef struct {
    char *url;
    GPtrArray *headers; /* name, value, name, value, ... */
    const char *type;
    GBytes *body;
} HttpPut;

/* It blocks. The certificates in the file $PARLOUR_CA_FILE are trusted besides the system's. */
gboolean http_put(const HttpPut *put, GCancellable *cancellable, GError **error);
