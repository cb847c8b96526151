#include "plugin/games/minefield/review/replay-text.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "plugin/games/minefield/review/verdict-words.h"
#include "plugin/games/minefield/rules/position.h"
#include "plugin/games/minefield/table/narration.h"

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

static void add_last_field(GString *text, const GArray *fields)
{
    const Field *field = &g_array_index(fields, Field, fields->len - 1);
    g_autofree char *rows = field_to_text(field);
    g_string_append_printf(text, "%sA %u B %u\n", rows, field->score[PLAYER_A],
                           field->score[PLAYER_B]);
}

static void add_verdicts(GString *text, const GArray *fields)
{
    g_autoptr(Verdicts) verdicts = verdicts_new(fields, NULL);
    for (guint click = 1; click <= verdicts->clicks; click++) {
        const Verdict *verdict = &verdicts->verdicts[click - 1];
        const Field *field = &g_array_index(fields, Field, click);
        g_autofree char *cell = narration_cell_name(field, verdict->cell);
        g_autofree char *reason = verdict_words_reason(verdict, field);
        g_string_append_printf(
            text, "%-3u %c %-3s %-10s %3d%% %3d%%%s%s\n", click, player_letter(verdict->player),
            cell, verdict_words_keyword(verdict->grade), verdict_points(verdict->best_chance),
            verdict_points(verdict->chance), reason ? "  " : "", reason ? reason : "");
    }
}

int replay_print(const char *path, gboolean review)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(Record) record = read_record(path, &error);
    g_autoptr(GArray) fields = record ? minefield_replay(record, NULL, &error) : NULL;
    if (!fields) {
        name_file(path, &error);
        g_printerr("%s\n", error->message);
        return EXIT_FAILURE;
    }

    g_autoptr(GString) text = g_string_new(NULL);
    (review ? add_verdicts : add_last_field)(text, fields);
    if (record->by_chat)
        g_string_append_printf(text, "%s\n", replay_by_chat_note());
    if (fputs(text->str, stdout) < 0 || fflush(stdout) != 0) {
        /* Translators: %s is the system's reason, such as "No space left on device". */
        g_printerr(_("The field could not be printed: %s\n"), g_strerror(errno));
        return EXIT_FAILURE;
    }
    return EXIT_SUCCESS;
}
