/* libcanberra is loaded for the first sound, and on a thread, because it waits for the server. */
#include "plugin/shell/desktop/sound.h"

#include <canberra.h>
#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/settings.h"

#define MAX_WAITING 3
#define CANBERRA(library, function) ((__typeof__(function) *)dlsym(library, #function))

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

static void play(void *code, void *data)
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
    g_autoptr(GBytes) wave =
        tune_render(GPOINTER_TO_UINT(code) % SOUNDS, GPOINTER_TO_UINT(code) / SOUNDS - 1);
    gsize size = g_bytes_get_size(wave);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    if (write(file, g_bytes_get_data(wave, NULL), size) == (gssize)size)
        CANBERRA(library, ca_context_play)(context, 0, CA_PROP_MEDIA_FILENAME, path, NULL);
    close(file);
}

void sound_play(Sound sound)
{
    sound_play_higher(sound, 0);
}

void sound_play_higher(Sound sound, guint steps)
{
    static GThreadPool *player;
    if (!settings_get_boolean(SETTING_SOUNDS, TRUE))
        return;
    /* A thread of its own sleeps between sounds, where a shared one would wake to retire. */
    if (!player)
        player = g_thread_pool_new(play, NULL, 1, TRUE, NULL);
    if (g_thread_pool_unprocessed(player) < MAX_WAITING)
        g_thread_pool_push(player, GUINT_TO_POINTER((steps + 1) * SOUNDS + sound), NULL);
}
