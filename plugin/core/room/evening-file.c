#include "plugin/core/room/evening-file.h"

#include "base/state-file.h"
#include "plugin/core/clock.h"
#include "plugin/core/disk/duel-folders.h"

typedef struct {
    const char *room;
    Evening *evening;
} Reading;

static gboolean parse(GKeyFile *file, void *result)
{
    Reading *reading = result;
    reading->evening = evening_load(reading->room, file, clock_now() / 1000);
    return reading->evening != NULL;
}

static const StateFormat FORMAT = {.version = 1, .parse = parse};

Evening *evening_file_read(Account *account, const char *room)
{
    g_autofree char *path = evening_file_path(account_address(account), room);
    g_autoptr(GError) error = NULL;
    Reading reading = {.room = room};
    if (state_file_read(path, &FORMAT, &reading, &error))
        return reading.evening;
    if (error)
        account_report(account, error->message);
    PrivateKey key;
    chain_fill_random(key.bytes, sizeof key.bytes);
    return evening_new(room, &key);
}

gboolean evening_file_write(Account *account, const char *room, Evening *evening, GError **error)
{
    g_autofree char *path = evening_file_path(account_address(account), room);
    g_autoptr(GKeyFile) file = g_key_file_new();
    return evening_save(evening, file) ? state_file_save(path, FORMAT.version, file, error)
                                       : state_file_remove(path, FORMAT.version, error);
}
