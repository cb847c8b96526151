/* Gives the matches and rooms of a core their windows, for as long as it lasts. */
#pragma once

#include "plugin/core/core.h"

void core_windows_attach(Core *core);
