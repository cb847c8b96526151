/* A question to the server or to the host, whose answer comes later. */
#pragma once

#include "plugin/core/account.h"

#define QUERY_SECONDS 20
#define QUERY_FILE_SECONDS 60

typedef struct Query Query;

/* Comes once, never from within the call that asked, and may free the query. */
typedef void (*QueryDone)(const Answer *answer, void *data);

/* `type` is "get" or "set". Takes `payload` over. */
Query *query_iq(Account *account, const char *to, const char *type, XmlNode *payload,
                QueryDone done, void *data);
/* How a picture may go into that conversation just now. */
Query *query_privacy(Account *account, PeerKind kind, const char *peer, QueryDone done, void *data);
/* After PARLOUR_HOST_UPLOADS. The file must stay until the answer. */
Query *query_send_file(Account *account, PeerKind kind, const char *peer, const char *path,
                       QueryDone done, void *data);
/* Every query must be freed. No answer comes after this. */
void query_free(Query *query);
