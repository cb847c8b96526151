/* Carries stanzas over a logged-in line, on the default main context. It sleeps on the socket,
 * and wakes by itself only to ping a server that has been silent for a minute. */
#pragma once

#include "base/xml.h"
#include "client/xmpp/dial.h"

typedef struct Wire Wire;

/* Both are called from the main loop, never from within wire_send(), and may close the wire. */
typedef struct {
    void (*received)(const XmlNode *stanza, void *data);
    /* `reason` is what the server said, or NULL. */
    void (*lost)(const char *reason, void *data);
} WireHandlers;

/* Takes `line` over. */
Wire *wire_new(DialledStream *line, const WireHandlers *handlers, void *data);
/* Says goodbye if the server still listens, and frees the wire. */
void wire_close(Wire *wire);
/* The full address that the server gave us. */
const char *wire_address(Wire *wire);
/* Writes to the socket before it returns. */
void wire_send(Wire *wire, const char *text);
/* The connection counts as lost unless something arrives within half a minute. */
void wire_expect_answer(Wire *wire);
/* For when the main loop has ended: waits a moment, and hands on what has arrived. FALSE if the
 * connection is closed. */
gboolean wire_listen(Wire *wire);
/* From now on the server learns which stanzas have arrived (XEP-0198), if it can. It keeps or
 * bounces the others when the connection dies. The stream is never resumed. */
void wire_start_acks(Wire *wire);
/* Finds out soon whether the connection still works. */
void wire_probe(Wire *wire);
