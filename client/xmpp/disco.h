/* What this client tells others about itself: service discovery, and its hash in presence. */
#pragma once

#include "base/xml.h"

#define NS_DISCO_INFO "http://jabber.org/protocol/disco#info"

typedef struct {
    const char *type; /* "pc" or "bot" */
    const char *name;
    gboolean plays;
    const char *status; /* for its presence, or NULL */
    const char *site;   /* of a bot that lends seats, or NULL */
} Identity;

/* The <c/> element of XEP-0115. */
XmlNode *disco_new_caps(const Identity *identity);
/* The answer to a query about `node`, which may be NULL; NULL for a node that is not ours. */
XmlNode *disco_new_info(const Identity *identity, const char *node);
/* Whether the presence is that of a parlour-chat or a parlour-bot. */
gboolean disco_is_own_kind(const XmlNode *presence);
