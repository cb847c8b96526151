#include "plugin/games/mastermind/ui/dialogs.h"

#include <glib/gi18n-lib.h>

#include "plugin/games/mastermind/files/files.h"
#include "plugin/games/mastermind/rules/share.h"
#include "plugin/games/mastermind/rules/stats.h"
#include "plugin/games/mastermind/ui/narration.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/file-chooser.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"

/* Free-standing dialogs would pile up, and go stale, if a new one did not replace the last. */
void dialogs_present(GtkWindow *dialog, GameWindow *window)
{
    static GtkWidget *last;
    if (last)
        gtk_widget_destroy(last);
    g_set_weak_pointer(&last, GTK_WIDGET(dialog));
    dialog_present(dialog, GTK_WINDOW(window));
}

static void ask_for_file(GameWindow *window, FileRequest request, FileChosen chosen)
{
    request.kind = _("Mastermind games");
    request.endings = FILES_SUFFIX;
    request.folder_setting = "remembered/mastermind-folder";
    request.modeless = !dialog_is_modal_for(GTK_WINDOW(window));
    file_chooser_ask(GTK_WINDOW(window), &request, chosen, window);
}

void dialogs_show_save(GameWindow *window, FileChosen chosen)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autofree char *name = g_date_time_format(now, "%F %H.%M" FILES_SUFFIX);
    FileRequest request = {_("Save Game"), GTK_FILE_CHOOSER_ACTION_SAVE, _("_Save"), .name = name};
    ask_for_file(window, request, chosen);
}

void dialogs_show_load(GameWindow *window, FileChosen chosen)
{
    ask_for_file(window, (FileRequest){.title = _("Load Game"), .accept = _("_Load")}, chosen);
}

static GtkWidget *paragraph_new(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "wrap", TRUE, "width-chars", 34,
                        "max-width-chars", 34, "xalign", 0.0, NULL);
}

/* A sentence, then a field for a game code with a button beside it. */
typedef struct {
    GtkWindow *dialog;
    GtkWidget *box, *entry, *button;
} CodeForm;

static CodeForm code_form_new(const char *title, const char *text, const char *verb)
{
    theme_add_css("entry.mastermind-code { font-family: monospace; font-size: 150%; }");
    CodeForm form = {
        .box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12,
                            "margin", 18, NULL),
        .entry =
            g_object_new(GTK_TYPE_ENTRY, "width-chars", 11, "xalign", 0.5, "hexpand", TRUE, NULL),
        .button = gtk_button_new_with_mnemonic(verb),
    };
    announce_set_name(form.entry, _("Game code"));
    widgets_styled(form.entry, "mastermind-code");
    widgets_styled(form.button, "suggested-action");
    g_signal_connect_swapped(form.entry, "activate", G_CALLBACK(gtk_button_clicked), form.button);
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    gtk_container_add(GTK_CONTAINER(row), form.entry);
    gtk_container_add(GTK_CONTAINER(row), form.button);
    gtk_container_add(GTK_CONTAINER(form.box), paragraph_new(text));
    gtk_container_add(GTK_CONTAINER(form.box), row);
    form.dialog = dialog_new(title, form.box);
    gtk_window_set_resizable(form.dialog, FALSE);
    gtk_widget_grab_focus(form.entry);
    return form;
}

static void copy_code(GtkWidget *entry)
{
    GtkClipboard *clipboard = gtk_widget_get_clipboard(entry, GDK_SELECTION_CLIPBOARD);
    gtk_clipboard_set_text(clipboard, gtk_entry_get_text(GTK_ENTRY(entry)), -1);
    gtk_widget_destroy(gtk_widget_get_toplevel(entry));
}

void dialogs_show_share(GameWindow *window, MastermindSetup setup)
{
    CodeForm form = code_form_new(
        _("Share This Game"),
        _("With this code a friend gets the same secret and level. It does not give the secret away."),
        _("_Copy"));
    g_autofree char *code = share_encode(setup);
    gtk_entry_set_text(GTK_ENTRY(form.entry), code);
    gtk_editable_set_editable(GTK_EDITABLE(form.entry), FALSE);
    g_signal_connect_swapped(form.button, "clicked", G_CALLBACK(copy_code), form.entry);
    dialogs_present(form.dialog, window);
}

typedef struct {
    CodeForm form;
    GtkWidget *problem;
    GameWindow *window;
    GameChosen chosen;
} FriendsGame;

static void play_code(FriendsGame *dialog)
{
    MastermindSetup setup;
    g_autoptr(GError) error = NULL;
    GameWindow *window = dialog->window;
    GameChosen chosen = dialog->chosen;
    if (!share_decode(gtk_entry_get_text(GTK_ENTRY(dialog->form.entry)), &setup, &error)) {
        gtk_label_set_text(GTK_LABEL(dialog->problem), error->message);
        gtk_widget_show(dialog->problem);
        announce(GTK_WIDGET(window), error->message);
        return;
    }
    gtk_widget_destroy(GTK_WIDGET(dialog->form.dialog));
    Mastermind game = mastermind_start(setup);
    chosen(&game, window);
}

void dialogs_show_friends_game(GameWindow *window, GameChosen chosen)
{
    FriendsGame *dialog = g_new(FriendsGame, 1);
    dialog->window = window;
    dialog->chosen = chosen;
    dialog->form = code_form_new(_("Play a Friend’s Game"),
                                 _("Enter the code that your friend sent you."), _("_Play"));
    dialog->problem = paragraph_new("");
    gtk_widget_set_no_show_all(dialog->problem, TRUE);
    widgets_styled(dialog->problem, "error");
    gtk_container_add(GTK_CONTAINER(dialog->form.box), dialog->problem);
    g_object_set_data_full(G_OBJECT(dialog->form.dialog), "friends-game", dialog, g_free);
    g_signal_connect_swapped(dialog->form.button, "clicked", G_CALLBACK(play_code), dialog);
    dialogs_present(dialog->form.dialog, window);
}

enum {
    STATISTIC_LEVEL,
    STATISTIC_PLAYED,
    STATISTIC_WON,
    STATISTIC_AVERAGE,
    STATISTIC_BEST,
    STATISTICS,
};

static GtkListStore *tallies_new(GKeyFile *stats, gboolean helped)
{
    GtkListStore *store = gtk_list_store_new(STATISTICS, G_TYPE_STRING, G_TYPE_INT, G_TYPE_INT,
                                             G_TYPE_STRING, G_TYPE_STRING);
    for (MastermindLevel level = 0; level < MASTERMIND_LEVELS; level++) {
        StatsTally tally = stats_get(stats, level, helped);
        g_autofree char *average =
            g_strdup_printf("%.1f", (double)tally.guesses / MAX(tally.won, 1));
        g_autofree char *best = g_strdup_printf("%d", tally.best);
        gtk_list_store_insert_with_values(
            store, NULL, -1, STATISTIC_LEVEL, mastermind_narration_level(level), STATISTIC_PLAYED,
            tally.played, STATISTIC_WON, tally.won, STATISTIC_AVERAGE, tally.won ? average : "–",
            STATISTIC_BEST, tally.won ? best : "–", -1);
    }
    return store;
}

/* A tree view, because screen readers can walk it as a table. */
static GtkWidget *table_new(GKeyFile *stats, gboolean helped, const char *title)
{
    const char *headings[STATISTICS] = {title, C_("games", "Played"), C_("games", "Won"),
                                        C_("guesses", "Average"), C_("guesses", "Best")};
    g_autoptr(GtkListStore) store = tallies_new(stats, helped);
    GtkTreeView *view = GTK_TREE_VIEW(gtk_tree_view_new_with_model(GTK_TREE_MODEL(store)));
    gtk_tree_view_set_enable_search(view, FALSE);
    gtk_tree_selection_set_mode(gtk_tree_view_get_selection(view), GTK_SELECTION_NONE);
    announce_set_name(GTK_WIDGET(view), title);
    if (screen_is_narrow())
        theme_add_css(
            "treeview.mastermind-tallies header button { padding: 0 2px; font-size: 75%; }");
    widgets_styled(GTK_WIDGET(view), "mastermind-tallies");
    for (int i = 0; i < STATISTICS; i++) {
        GtkCellRenderer *cell = g_object_new(GTK_TYPE_CELL_RENDERER_TEXT, "xpad", 6, "xalign",
                                             i == STATISTIC_LEVEL ? 0.0 : 1.0, NULL);
        GtkTreeViewColumn *column =
            gtk_tree_view_column_new_with_attributes(headings[i], cell, "text", i, NULL);
        gtk_tree_view_column_set_expand(column, i == STATISTIC_LEVEL);
        gtk_tree_view_append_column(view, column);
    }
    return g_object_new(GTK_TYPE_FRAME, "child", view, NULL);
}

void dialogs_show_statistics(GameWindow *window)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GKeyFile) stats = files_load_statistics(&error);
    if (!stats) {
        game_window_show_problem(window, error->message);
        return;
    }
    GtkContainer *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "spacing", 12, "margin", 12, NULL);
    gtk_container_add(box, table_new(stats, FALSE, _("Without help")));
    gtk_container_add(box, table_new(stats, TRUE, _("With help")));
    gtk_container_add(box, paragraph_new(_("Average and best count the guesses in games won.")));
    GtkWindow *dialog = dialog_new(_("Statistics"), GTK_WIDGET(box));
    gtk_window_set_resizable(dialog, FALSE);
    dialogs_present(dialog, window);
}
