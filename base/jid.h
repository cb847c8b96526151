/* XMPP addresses, and the namespaces that more than one part needs. */
#pragma once

#include <glib.h>

#define NS_DUEL "urn:parlour:duel:0"
#define NS_MUC_USER "http://jabber.org/protocol/muc#user"
#define NS_DELAY "urn:xmpp:delay"
#define NS_STANZA_ERRORS "urn:ietf:params:xml:ns:xmpp-stanzas"

/* Without the resource, and spelt as servers spell it (RFC 6122), in every locale. */
char *jid_bare(const char *jid);
/* The resource or nick inside `jid`, or NULL. */
const char *jid_resource(const char *jid);
/* The bare part so prepared and the resource as it is, so that addresses compare as strings. */
char *jid_normalise(const char *jid);
/* The part before the @, or the domain if there is none. */
char *jid_local(const char *jid);
