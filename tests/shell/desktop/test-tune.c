#include <math.h>

#include "plugin/shell/desktop/tune.h"

#define SEMITONES 48 /* upwards from 220 Hz */

typedef struct {
    int peak;
    double spectrum[SEMITONES]; /* of length 1 */
} Analysis;

static double strength_at(const gint16 *samples, gsize count, double hertz)
{
    double factor = 2 * cos(2 * G_PI * hertz / TUNE_RATE);
    double last = 0;
    double before = 0;
    for (gsize i = 0; i < count; i++) {
        double next = GINT16_FROM_LE(samples[i]) + factor * last - before;
        before = last;
        last = next;
    }
    return sqrt(last * last + before * before - factor * last * before);
}

static Analysis analyse(Sound sound, guint steps)
{
    g_autoptr(GBytes) wave = tune_render(sound, steps);
    g_autoptr(GBytes) body =
        g_bytes_new_from_bytes(wave, TUNE_HEADER_SIZE, g_bytes_get_size(wave) - TUNE_HEADER_SIZE);
    const guint32 *header = g_bytes_get_data(wave, NULL);
    g_assert_cmpmem(&header[2], 4, "WAVE", 4);
    g_assert_cmpuint(GUINT32_FROM_LE(header[1]), ==, g_bytes_get_size(wave) - 8);

    const gint16 *samples = g_bytes_get_data(body, NULL);
    gsize count = g_bytes_get_size(body) / 2;
    /* From silence to silence, or the speaker would click. */
    g_assert_cmpint(samples[0], ==, 0);
    g_assert_cmpint(samples[count - 1], ==, 0);
    Analysis analysis = {0};
    for (gsize i = 0; i < count; i++)
        analysis.peak = MAX(analysis.peak, ABS(GINT16_FROM_LE(samples[i])));
    double length = 0;
    for (int note = 0; note < SEMITONES; note++) {
        analysis.spectrum[note] = strength_at(samples, count, 220 * exp2(note / 12.0));
        length = hypot(length, analysis.spectrum[note]);
    }
    for (int note = 0; note < SEMITONES; note++)
        analysis.spectrum[note] /= length;
    return analysis;
}

static double likeness(const Analysis *one, const Analysis *other)
{
    double sum = 0;
    for (int note = 0; note < SEMITONES; note++)
        sum += one->spectrum[note] * other->spectrum[note];
    return sum;
}

static void test_sounds_are_quiet_and_distinct(void)
{
    Analysis all[SOUNDS];
    for (Sound sound = 0; sound < SOUNDS; sound++) {
        all[sound] = analyse(sound, 0);
        /* Three at once must not clip either. */
        g_assert_cmpint(all[sound].peak, <, G_MAXINT16 / 3);
        g_assert_cmpint(all[sound].peak, >, 2000);
        for (Sound other = 0; other < sound; other++) {
            g_test_message("%d and %d", sound, other);
            g_assert_cmpfloat(likeness(&all[sound], &all[other]), <, 0.7);
        }
    }
}

static int loudest_note(Analysis analysis)
{
    int loudest = 0;
    for (int note = 0; note < SEMITONES; note++)
        loudest = analysis.spectrum[note] > analysis.spectrum[loudest] ? note : loudest;
    return loudest;
}

static void test_a_run_rises_to_the_octave(void)
{
    int first = loudest_note(analyse(SOUND_TURN, 0));
    int last = first;
    for (guint steps = 1; steps <= TUNE_MAX_STEPS; steps++) {
        int note = loudest_note(analyse(SOUND_TURN, steps));
        g_assert_cmpint(note, >, last);
        last = note;
    }
    g_assert_cmpint(loudest_note(analyse(SOUND_TURN, 26)), ==, first + 12);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/tune/quiet-and-distinct", test_sounds_are_quiet_and_distinct);
    g_test_add_func("/tune/a-run-rises-to-the-octave", test_a_run_rises_to_the_octave);
    return g_test_run();
}
