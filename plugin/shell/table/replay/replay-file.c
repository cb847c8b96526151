#include "plugin/shell/table/replay/replay-file.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"

static void name_file(const char *path, GError **error)
{
    g_autofree char *name = g_filename_display_name(path);
    g_prefix_error(error, "%s: ", name);
}

/* Reads a byte more than a record may have, and no further: the path may be a film or a pipe. */
static Record *read_record(const char *path, GError **error)
{
    g_autoptr(GBytes) data = file_read_start(path, RECORD_MAX_SIZE + 1, error);
    return data ? record_parse(g_bytes_get_data(data, NULL), g_bytes_get_size(data), error) : NULL;
}

Record *replay_load(const char *path, GError **error)
{
    Record *record = read_record(path, error);
    if (!record)
        name_file(path, error);
    return record;
}

const char *replay_by_chat_note(void)
{
    return _("Played by chat: one machine tossed the coin for both players.");
}

int replay_print(const char *path, gboolean review, RecordText to_text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Record) record = read_record(path, &error);
    g_autofree char *body = record ? to_text(record, review, &error) : NULL;
    if (!body) {
        name_file(path, &error);
        g_printerr("%s\n", error->message);
        return EXIT_FAILURE;
    }

    g_autoptr(GString) text = g_string_new(body);
    if (record->by_chat)
        g_string_append_printf(text, "%s\n", replay_by_chat_note());
    if (fputs(text->str, stdout) < 0 || fflush(stdout) != 0) {
        /* Translators: %s is the system's reason, such as "No space left on device". */
        g_printerr(_("The field could not be printed: %s\n"), g_strerror(errno));
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
