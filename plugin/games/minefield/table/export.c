#include "plugin/games/minefield/table/export.h"

#include <glib/gi18n.h>

#include "plugin/shell/window/game-window.h"

#define LONGEST_NAME_IN_FILE_NAME 24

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

static void on_response(GtkNativeDialog *chooser, int response, GameWindow *window)
{
    g_autofree char *path = gtk_file_chooser_get_filename(GTK_FILE_CHOOSER(chooser));
    const char *text = g_object_get_data(G_OBJECT(chooser), "record");
    g_autoptr(GError) error = NULL;
    if (response == GTK_RESPONSE_ACCEPT && path && !g_file_set_contents(path, text, -1, &error)) {
        g_autofree char *problem =
            g_strdup_printf(_("The record could not be exported: %s"), error->message);
        game_window_show_problem(window, problem);
    }
}

void export_record(GtkWindow *window, const Record *record)
{
    GtkFileChooserNative *chooser = gtk_file_chooser_native_new(
        _("Export the Record"), window, GTK_FILE_CHOOSER_ACTION_SAVE, _("_Export"), _("_Cancel"));
    g_autofree char *name = suggest_file_name(record);
    gtk_file_chooser_set_current_name(GTK_FILE_CHOOSER(chooser), name);
    gtk_file_chooser_set_do_overwrite_confirmation(GTK_FILE_CHOOSER(chooser), TRUE);
    gtk_native_dialog_set_modal(GTK_NATIVE_DIALOG(chooser), TRUE);
    g_object_set_data_full(G_OBJECT(chooser), "record", record_to_text(record), g_free);
    g_object_set_data_full(G_OBJECT(window), "minefield-export", chooser, g_object_unref);
    g_signal_connect_object(chooser, "response", G_CALLBACK(on_response), window, 0);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(chooser));
}
