/* `parlour replay`, which hands a record to its game. */
#pragma once

#include "plugin/shell/game.h"
#include "protocol/game/record.h"

extern const GameCommand replay_commands[];

/* A file that cannot be reviewed gets a dialog that says why. */
void replay_open(const char *path);
/* The same for a record, which it takes over. */
void replay_show(Record *record);
/* That dialog, for a game that finds the fault itself. */
void replay_refuse(const GError *error);
/* Of a review's window, as a new string. */
char *replay_title(const Record *record);
