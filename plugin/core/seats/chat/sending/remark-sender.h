/* Takes remarks to a guest through the host: a board as a picture where that is safe and works,
 * and otherwise as text. */
#pragma once

#include "plugin/core/seats/chat/dialogue/dialogue.h"
#include "plugin/core/seats/chat/sending/delivery-log.h"

typedef struct RemarkSender RemarkSender;
/* `delivered` is NULL unless it has left. With no trouble, the account went offline on the way. */
typedef void (*RemarkSent)(const Remark *delivered, Trouble trouble, void *data);

/* It notes its last upload and its tickets in the seat's file, to be stored after each delivery. */
RemarkSender *remark_sender_new(Seat *seat, RemarkSent done, void *data);
void remark_sender_free(RemarkSender *sender);

gboolean remark_sender_is_busy(const RemarkSender *sender);
/* Takes `remark` over. `done` may be called at once. */
void remark_sender_deliver(RemarkSender *sender, PeerKind kind, const char *peer, Remark *remark);
