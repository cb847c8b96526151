/* Reading a `.duel` file of any game, and printing it. */
#pragma once

#include "protocol/game/record.h"

typedef char *(*RecordText)(const Record *record, gboolean review, GError **error);

/* The error's message names the file. */
Record *replay_load(const char *path, GError **error);
/* What has to be said of a record that is `by_chat`. */
const char *replay_by_chat_note(void);
/* An error goes to stderr. Returns the exit status. */
int replay_print(const char *path, gboolean review, RecordText to_text);
