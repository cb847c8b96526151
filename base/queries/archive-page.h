/* Paging through an account's archive (XEP-0313). */
#pragma once

#include "base/chat-message.h"

typedef enum {
    ARCHIVE_HAS_MORE,
    ARCHIVE_COMPLETE,
    ARCHIVE_PLACE_EXPIRED, /* so all that is left is newer */
    ARCHIVE_FAILED,
} ArchivePageEnd;

/* The <query/> for the page after that id. Without one it begins at the Unix time `since`, or with
 * 0 at the oldest message. */
XmlNode *archive_page_query(const char *query_id, const char *after, gint64 since);
XmlNode *archive_page_query_newest(const char *query_id);
/* Reads the <iq/> that ends a page. `last` is set to the id of its last message, or NULL. */
ArchivePageEnd archive_page_end(const XmlNode *reply, const char **last);
