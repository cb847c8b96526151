/* Reading a `.duel` file, and `parlour replay --text FILE`. */
#pragma once

#include "protocol/dealing/record.h"

/* The error's message names the file. */
Record *replay_load(const char *path, GError **error);
/* Prints the last field and the score, or an error on stderr. Returns the exit status. */
int replay_print(const char *path);
