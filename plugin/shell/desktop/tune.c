#include "plugin/shell/desktop/tune.h"

#include <math.h>

#define MAX_NOTES 4
#define ATTACK_SECONDS 0.004

typedef struct {
    double pitches[MAX_NOTES]; /* in hertz */
    double gap;                /* seconds from one note to the next */
    double ring;               /* seconds that each lasts */
    double volume;
} Tune;

static const Tune tunes[SOUNDS] = {
    [SOUND_MOVE] = {.pitches = {440}, .ring = 0.08, .volume = 0.08},
    [SOUND_SCORE] = {.pitches = {784, 1175}, .gap = 0.06, .ring = 0.25, .volume = 0.09},
    [SOUND_CONCEDE] = {.pitches = {294, 247}, .gap = 0.06, .ring = 0.2, .volume = 0.12},
    [SOUND_TURN] = {.pitches = {659}, .ring = 0.4, .volume = 0.11},
    [SOUND_TICK] = {.pitches = {1760}, .ring = 0.04, .volume = 0.1},
    [SOUND_INVITATION] = {.pitches = {587, 740, 587, 880},
                          .gap = 0.14,
                          .ring = 0.5,
                          .volume = 0.11},
    [SOUND_WIN] = {.pitches = {523, 659, 784, 1047}, .gap = 0.11, .ring = 0.8, .volume = 0.11},
    [SOUND_DRAW] = {.pitches = {494, 494}, .gap = 0.22, .ring = 0.6, .volume = 0.1},
    [SOUND_LOSE] = {.pitches = {440, 392, 330}, .gap = 0.18, .ring = 0.7, .volume = 0.1},
};

static double sample_at(const Tune *tune, double time)
{
    double sum = 0;
    for (int note = 0; note < MAX_NOTES && tune->pitches[note] > 0; note++) {
        double age = time - note * tune->gap;
        if (age < 0 || age > tune->ring)
            continue;
        double phase = 2 * G_PI * tune->pitches[note] * age;
        double fade = pow(1 - age / tune->ring, 3);
        sum += fmin(1, age / ATTACK_SECONDS) * fade * (sin(phase) + 0.3 * fade * sin(2 * phase));
    }
    return sum * tune->volume;
}

static void append_number(GString *wave, guint32 number, int bytes)
{
    for (int i = 0; i < bytes; i++)
        g_string_append_c(wave, (char)(number >> 8 * i));
}

GBytes *tune_render(Sound sound, guint steps)
{
    static const int semitones[TUNE_MAX_STEPS + 1] = {0, 2, 4, 7, 9, 12};
    Tune tune = tunes[sound];
    for (int note = 0; note < MAX_NOTES; note++)
        tune.pitches[note] *= exp2(semitones[MIN(steps, TUNE_MAX_STEPS)] / 12.0);
    guint32 samples = (guint32)(TUNE_RATE * ((MAX_NOTES - 1) * tune.gap + tune.ring));
    GString *wave = g_string_new("RIFF");
    append_number(wave, 36 + 2 * samples, 4);
    g_string_append(wave, "WAVEfmt ");
    append_number(wave, 16, 4);            /* the format's length */
    append_number(wave, 1, 2);             /* plain samples */
    append_number(wave, 1, 2);             /* channels */
    append_number(wave, TUNE_RATE, 4);     /* samples a second */
    append_number(wave, 2 * TUNE_RATE, 4); /* bytes a second */
    append_number(wave, 2, 2);             /* bytes a sample */
    append_number(wave, 16, 2);            /* bits a sample */
    g_string_append(wave, "data");
    append_number(wave, 2 * samples, 4);
    for (guint32 i = 0; i < samples; i++)
        append_number(wave, (guint32)lround(G_MAXINT16 * sample_at(&tune, (double)i / TUNE_RATE)),
                      2);
    return g_string_free_to_bytes(wave);
}
