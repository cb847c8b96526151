/* A line on standard error as each game begins and ends: when, what and who. */
#pragma once

#include "plugin/core/core.h"

void game_log_follow(Core *core);
