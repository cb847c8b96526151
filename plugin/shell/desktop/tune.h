/* What each sound is: a few soft bell notes. */
#pragma once

#include <glib.h>

typedef enum {
    SOUND_MOVE,
    SOUND_SCORE,
    SOUND_CONCEDE, /* the opponent scores */
    SOUND_TURN,
    SOUND_TICK, /* time is short */
    SOUND_INVITATION,
    SOUND_WIN,
    SOUND_DRAW,
    SOUND_LOSE,
    SOUNDS,
} Sound;

#define TUNE_RATE 22050
#define TUNE_HEADER_SIZE 44
#define TUNE_MAX_STEPS 5

/* A WAV file with one channel of 16 bits, so many steps up a scale that ends at the octave. */
GBytes *tune_render(Sound sound, guint steps);
