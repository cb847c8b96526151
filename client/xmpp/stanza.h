/* Small helpers for building and reading stanzas. */
#pragma once

#include "base/jid.h"
#include "base/xml.h"

#define NS_CLIENT "jabber:client"
#define NS_MUC "http://jabber.org/protocol/muc"
#define NS_PING "urn:xmpp:ping"
#define NS_STABLE_ID "urn:xmpp:sid:0"

/* `type` and `to` may be NULL. */
XmlNode *stanza_new(const char *name, const char *type, const char *to);
/* The empty result or error that answers `iq`. */
XmlNode *stanza_new_reply(const XmlNode *iq, const char *type);
/* Of our own server if `to` is NULL. */
XmlNode *stanza_new_ping(const char *to);
XmlNode *stanza_new_message(const char *type, const char *to, const char *body);
/* Marks a message from elsewhere as stanza_new_message() marks its own. */
void stanza_add_chat_id(XmlNode *message);

gboolean stanza_is(const XmlNode *stanza, const char *name);
/* The text of the child with this name in the parent's own namespace, or NULL. */
const char *stanza_text(const XmlNode *parent, const char *name);
gint64 stanza_priority(const XmlNode *presence);
/* The normalised sender, or `own_address` when the server speaks for the account. */
char *stanza_sender(const XmlNode *stanza, const char *own_address);

/* The id, which no other line has, of a message from stanza_new_message(); or NULL. */
const char *stanza_chat_id(const XmlNode *message);
/* Its id in the account's archive, or NULL. */
const char *stanza_archive_id(const XmlNode *message, const char *own_address);
/* Whether this is the error for a message from stanza_new_message(). */
gboolean stanza_is_bounced_chat(const XmlNode *stanza);
/* Such as "conflict"; "" if there is none. */
const char *stanza_error_condition(const XmlNode *stanza);
/* The server's own words, or else the condition. */
const char *stanza_error_text(const XmlNode *stanza);
