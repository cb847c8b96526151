/* Each sound is a few soft bell notes, made here and played by libcanberra. That is loaded for the
 * first sound, and on a thread, because it waits for the sound server. */
#include "plugin/shell/desktop/sound.h"

#include <canberra.h>
#include <dlfcn.h>
#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/settings.h"

#define RATE 22050
#define MAX_NOTES 4
#define MAX_WAITING 3
#define ATTACK_SECONDS 0.004
#define CANBERRA(library, function) ((__typeof__(function) *)dlsym(library, #function))

typedef struct {
    double pitches[MAX_NOTES]; /* in hertz */
    double gap;                /* seconds from one note to the next */
    double ring;               /* seconds that each lasts */
    double volume;
} Tune;

static const Tune tunes[] = {
    [SOUND_MOVE] = {.pitches = {440}, .ring = 0.08, .volume = 0.08},
    [SOUND_SCORE] = {.pitches = {784, 1175}, .gap = 0.06, .ring = 0.25, .volume = 0.09},
    [SOUND_TURN] = {.pitches = {659}, .ring = 0.4, .volume = 0.11},
    [SOUND_INVITATION] = {.pitches = {587, 740, 587, 880},
                          .gap = 0.14,
                          .ring = 0.5,
                          .volume = 0.11},
    [SOUND_WIN] = {.pitches = {523, 659, 784, 1047}, .gap = 0.11, .ring = 0.8, .volume = 0.11},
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

/* A WAV file, with one channel of 16 bits. */
static GBytes *render(const Tune *tune)
{
    guint32 samples = (guint32)(RATE * ((MAX_NOTES - 1) * tune->gap + tune->ring));
    GString *wave = g_string_new("RIFF");
    append_number(wave, 36 + 2 * samples, 4);
    g_string_append(wave, "WAVEfmt ");
    append_number(wave, 16, 4);       /* the format's length */
    append_number(wave, 1, 2);        /* plain samples */
    append_number(wave, 1, 2);        /* channels */
    append_number(wave, RATE, 4);     /* samples a second */
    append_number(wave, 2 * RATE, 4); /* bytes a second */
    append_number(wave, 2, 2);        /* bytes a sample */
    append_number(wave, 16, 2);       /* bits a sample */
    g_string_append(wave, "data");
    append_number(wave, 2 * samples, 4);
    for (guint32 i = 0; i < samples; i++)
        append_number(wave, (guint32)lround(G_MAXINT16 * sample_at(tune, (double)i / RATE)), 2);
    return g_string_free_to_bytes(wave);
}

static void keep_quiet(void)
{
}

/* With no sound card ALSA fills standard error, which may be the chat client's screen. */
static void silence_alsa(void)
{
    void *alsa = dlopen("libasound.so.2", RTLD_LAZY);
    void *(*set_handler)(void (*)(void)) = alsa ? dlsym(alsa, "snd_lib_error_set_local") : NULL;
    if (set_handler)
        set_handler(keep_quiet);
}

static void play(void *tune, void *data)
{
    static ca_context *context;
    static void *library;
    if (!library && (library = dlopen("libcanberra.so.0", RTLD_LAZY))) {
        silence_alsa();
        CANBERRA(library, ca_context_create)(&context);
    }
    int file = context ? memfd_create("parlour-sound", MFD_CLOEXEC) : -1;
    if (file < 0)
        return;
    g_autoptr(GBytes) wave = render(tune);
    gsize size = g_bytes_get_size(wave);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    if (write(file, g_bytes_get_data(wave, NULL), size) == (gssize)size)
        CANBERRA(library, ca_context_play)(context, 0, CA_PROP_MEDIA_FILENAME, path, NULL);
    close(file);
}

void sound_play(Sound sound)
{
    static GThreadPool *player;
    if (!settings_get_boolean(SETTING_SOUNDS, TRUE))
        return;
    /* A thread of its own sleeps between sounds, where a shared one would wake to retire. */
    if (!player)
        player = g_thread_pool_new(play, NULL, 1, TRUE, NULL);
    if (g_thread_pool_unprocessed(player) < MAX_WAITING)
        g_thread_pool_push(player, (void *)&tunes[sound], NULL);
}
