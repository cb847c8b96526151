/* What the answer to a ping of our own nick in a room means (XEP-0410). */
#pragma once

#include "base/xml.h"

typedef enum {
    PING_THROUGH,
    PING_NOT_IN_ROOM,
    PING_LOST, /* the room's server cannot be reached */
} PingResult;

PingResult self_ping_result(const XmlNode *iq);
