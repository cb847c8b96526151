/* Reading a `.duel` file, and `parlour replay --text FILE`. */
#pragma once

#include "protocol/game/record.h"

/* The error's message names the file. */
Record *replay_load(const char *path, GError **error);
/* What has to be said of a record that is `by_chat`. */
const char *replay_by_chat_note(void);
/* Prints the last field and the score; or to `review`, a verdict on each click. An error goes to
 * stderr. Returns the exit status. */
int replay_print(const char *path, gboolean review);
