/* A few quiet sounds. */
#pragma once

#include "plugin/shell/desktop/tune.h"

/* Returns at once. Silent if muted in the settings, or if the desktop cannot play sound. */
void sound_play(Sound sound);
/* For a run that builds. */
void sound_play_higher(Sound sound, guint steps);
