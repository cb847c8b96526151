/* What `parlour replay --text` prints of a MineField game. */
#pragma once

#include "protocol/game/record.h"

/* The last field and the score; or to `review`, a verdict on each click. */
char *replay_text(const Record *record, gboolean review, GError **error);
