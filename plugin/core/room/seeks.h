/* The standing open challenges in one room: the others' as they signed them, and our own. */
#pragma once

#include "plugin/core/pairing/match-list.h"
#include "plugin/core/room/lobby.h"
#include "plugin/core/room/room-lines.h"

typedef struct Seeks Seeks;

Seeks *seeks_new(Account *account, MatchList *matches, const char *room);
void seeks_free(Seeks *seeks);

/* Each says whether it made a difference. */
gboolean seeks_receive(Seeks *seeks, const XmlNode *element, const Origin *origin);
gboolean seeks_notice(Seeks *seeks, const PeerEvent *event);
/* Someone has come who wants to know. */
void seeks_repeat_own(Seeks *seeks);
/* Follows our matches, announces our challenge, and takes up one with the same terms. */
void seeks_work(Seeks *seeks, RoomBot bot);
gint64 seeks_deadline(const Seeks *seeks);

void seeks_post(Seeks *seeks, const GameTerms *terms, gboolean watchable);
void seeks_accept(Seeks *seeks, const char *nick, gboolean watchable);

const GPtrArray *seeks_list(const Seeks *seeks);
Match *seeks_own(const Seeks *seeks);
/* Whether we have accepted one, and wait to hear. */
gboolean seeks_is_joining(const Seeks *seeks);
/* Why the last one that we accepted came to nothing, or NULL. */
const char *seeks_mishap(const Seeks *seeks);
