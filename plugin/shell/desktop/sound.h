/* A few quiet sounds. */
#pragma once

typedef enum {
    SOUND_MOVE,
    SOUND_SCORE,
    SOUND_TURN,
    SOUND_INVITATION,
    SOUND_WIN,
    SOUND_LOSE,
} Sound;

/* Returns at once. Silent if muted in the settings, or if the desktop cannot play sound. */
void sound_play(Sound sound);
