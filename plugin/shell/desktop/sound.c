/* Each sound is a few soft bell notes, made here and handed to the desktop's own player. */
#include "plugin/shell/desktop/sound.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/settings.h"

#define RATE 22050
#define MAX_NOTES 4
#define MAX_PLAYING 3
#define ATTACK_SECONDS 0.004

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

static guint playing;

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

static char *find_player(void)
{
    static const char *const players[] = {"paplay", "pw-play", "aplay"};
    char *path = NULL;
    for (gsize i = 0; !path && i < G_N_ELEMENTS(players); i++)
        path = g_find_program_in_path(players[i]);
    return path;
}

static void finished(GPid player, int status, void *data)
{
    playing--;
}

void sound_play(Sound sound)
{
    if (playing >= MAX_PLAYING || !settings_get_boolean(SETTING_SOUNDS, TRUE))
        return;
    g_autofree char *player = find_player();
    int file = player ? memfd_create("parlour-sound", MFD_CLOEXEC) : -1;
    if (file < 0)
        return;

    g_autoptr(GBytes) wave = render(&tunes[sound]);
    gsize size = g_bytes_get_size(wave);
    const char *arguments[] = {player, "/dev/stdin", NULL};
    GSpawnFlags flags =
        G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    GPid child = 0;
    if (pwrite(file, g_bytes_get_data(wave, NULL), size, 0) == (gssize)size &&
        g_spawn_async_with_fds(NULL, (char **)arguments, NULL, flags, NULL, NULL, &child, file, -1,
                               -1, NULL)) {
        playing++;
        g_child_watch_add(child, finished, NULL);
    }
    close(file);
}
