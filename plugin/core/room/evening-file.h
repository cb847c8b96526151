/* What is kept of a room's evening: our key, and the facts. */
#pragma once

#include "plugin/core/account.h"
#include "protocol/evening/evening.h"

/* A new one if none is kept, or if the file is unusable, which the player is told. */
Evening *evening_file_read(Account *account, const char *room);
gboolean evening_file_write(Account *account, const char *room, Evening *evening, GError **error);
