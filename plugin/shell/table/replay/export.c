#include "plugin/shell/table/replay/export.h"

#include <glib/gi18n.h>

#include "plugin/shell/desktop/file-chooser.h"
#include "plugin/shell/window/game-window.h"

#define LONGEST_NAME_IN_FILE_NAME 24
#define RECORD_TEXT "duel-export"

static char *suggest_file_name(const Record *record)
{
    GString *name = g_string_new(NULL);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        const char *letter = record->names[player];
        for (int count = 0; *letter && count < LONGEST_NAME_IN_FILE_NAME; count++) {
            gunichar character = g_utf8_get_char(letter);
            g_string_append_unichar(name, g_unichar_isalnum(character) ? character : '_');
            letter = g_utf8_next_char(letter);
        }
        g_string_append_c(name, '-');
    }
    g_autoptr(GDateTime) date = g_date_time_new_from_unix_local(record->date);
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *day = g_date_time_format(record->date && date ? date : now, "%F");
    g_string_append_printf(name, "%s.duel", day);
    return g_string_free(name, FALSE);
}

static void write_record(const char *path, void *window)
{
    g_autoptr(GError) error = NULL;
    if (!g_file_set_contents(path, g_object_get_data(window, RECORD_TEXT), -1, &error)) {
        g_autofree char *problem =
            g_strdup_printf(_("The record could not be exported: %s"), error->message);
        game_window_show_problem(window, problem);
    }
}

void export_record(GtkWindow *window, const Record *record)
{
    g_autofree char *name = suggest_file_name(record);
    FileRequest request = {_("Export the Record"), GTK_FILE_CHOOSER_ACTION_SAVE, _("_Export"),
                           .name = name};
    g_object_set_data_full(G_OBJECT(window), RECORD_TEXT, record_to_text(record), g_free);
    file_chooser_ask(window, &request, write_record, window);
}
