/* Takes remarks to a guest through the host: a board as a picture where that is safe and works,
 * and otherwise as text. */
#pragma once

#include "plugin/core/account.h"
#include "protocol/guest/dialogue.h"

typedef struct Courier Courier;
/* `delivered` is NULL if the account went offline on the way. */
typedef void (*CourierDone)(const Remark *delivered, void *data);

/* It notes its last upload in `memory`, to be stored after each delivery. */
Courier *courier_new(Account *account, GKeyFile *memory, CourierDone done, void *data);
void courier_free(Courier *courier);

gboolean courier_is_busy(const Courier *courier);
/* Takes `remark` over. For text, `done` is called at once. */
void courier_deliver(Courier *courier, PeerKind kind, const char *peer, Remark *remark);
