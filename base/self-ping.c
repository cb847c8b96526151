#include "base/self-ping.h"

#include "base/jid.h"

static gboolean says(const XmlNode *iq, const char *condition)
{
    return xml_child(xml_child(iq, "error", NULL), condition, NS_STANZA_ERRORS) != NULL;
}

PingResult self_ping_result(const XmlNode *iq)
{
    if (says(iq, "remote-server-not-found") || says(iq, "remote-server-timeout"))
        return PING_LOST;
    /* Both servers say item-not-found of a room that is gone, and a needless rejoin is harmless. */
    if (says(iq, "not-acceptable") || says(iq, "item-not-found") || says(iq, "gone") ||
        says(iq, "bad-request"))
        return PING_NOT_IN_ROOM;
    /* Other errors come from our own client, or from a room that lets no occupant ask another. */
    return PING_THROUGH;
}
