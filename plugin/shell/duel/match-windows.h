/* Gives each match the window that its phase calls for, and moves it on as the phase changes. */
#pragma once

#include "plugin/core/choices.h"

/* Shows the match, or raises its window. It is released when the player closes that. */
void match_windows_present(Match *match);
/* Closes the window of every match, and asks nothing. */
void match_windows_close_all(void);
