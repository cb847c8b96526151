/* Puts the shell and the games together, and runs them. */
#pragma once

#include "plugin/shell/game.h"

/* `games` ends with NULL. Returns the exit status. */
int program_run(const Game *const *games, int argc, char **argv);
