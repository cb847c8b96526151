/* Takes remarks to a guest through the host: a board as a picture where that is safe and works,
 * and otherwise as text. */
#pragma once

#include "plugin/core/account.h"
#include "plugin/core/policy.h"
#include "plugin/core/seats/chat/dialogue.h"

typedef struct RemarkSender RemarkSender;
/* `delivered` is NULL if the account went offline on the way. */
typedef void (*RemarkSent)(const Remark *delivered, void *data);

/* It notes its last upload in `memory`, to be stored after each delivery. */
RemarkSender *remark_sender_new(Account *account, BoardPainter paint, GKeyFile *memory,
                                RemarkSent done, void *data);
void remark_sender_free(RemarkSender *sender);

gboolean remark_sender_is_busy(const RemarkSender *sender);
/* Takes `remark` over. For text, `done` is called at once. */
void remark_sender_deliver(RemarkSender *sender, PeerKind kind, const char *peer, Remark *remark);
