/* What an ordinary <message/> says about itself. Each takes NULL too. */
#pragma once

#include "base/xml.h"

/* The same each time that it is delivered, or NULL. */
const char *chat_message_id(const XmlNode *message);
gboolean chat_message_is_correction(const XmlNode *message);
/* It waited on the server, or is part of a room's history. */
gboolean chat_message_is_delayed(const XmlNode *message);
