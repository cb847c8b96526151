#include <glib/gi18n.h>

#include "base/settings.h"
#include "plugin/games/puzzle/files/album-file.h"
#include "plugin/games/puzzle/files/store.h"
#include "plugin/games/puzzle/rules/presets.h"
#include "plugin/games/puzzle/ui/chooser.h"
#include "plugin/games/puzzle/ui/editor.h"
#include "plugin/games/puzzle/ui/narration.h"
#include "plugin/games/puzzle/ui/result.h"
#include "plugin/games/puzzle/ui/widgets.h"
#include "plugin/games/puzzle/ui/window.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/glyph.h"

static void present(PuzzleWindow *window, GtkWindow *dialog)
{
    if (window->dialog)
        gtk_widget_destroy(window->dialog);
    window->dialog = GTK_WIDGET(dialog);
    g_signal_connect(dialog, "destroy", G_CALLBACK(gtk_widget_destroyed), &window->dialog);
    dialog_present(dialog, GTK_WINDOW(window));
}

static void on_chosen(const PuzzleLevel *level, gpointer window)
{
    if (level) {
        puzzle_next_game_picture(window, level->picture, level);
    } else {
        g_autoptr(PuzzleAlbum) album = puzzle_album_file_builtin();
        puzzle_next_game_album(window, album, PUZZLE_NEXT_GAME_FROM_FILE);
    }
}

static void choose_new(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PuzzleWindow *window = data;
    present(window, puzzle_chooser_new(window->own, on_chosen, window));
}

static void start_again(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PuzzleWindow *window = data;
    puzzle_next_game_album(window, window->play->written,
                           window->flags & PUZZLE_NEXT_GAME_FROM_FILE);
}

static void start_another(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PuzzleWindow *window = data;
    int last = puzzle_presets_find_builtin(window->play->cycle.level->picture);
    puzzle_next_game_picture(window, puzzle_builtins[(last + 1) % PUZZLE_N_BUILTINS].picture, NULL);
}

static void on_file_chosen(const char *path, gpointer window)
{
    puzzle_next_game_file(window, path);
}

static void open_file(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    puzzle_widgets_ask_for_file(window, PUZZLE_OPEN_ANY, on_file_chosen, window);
}

static void paste(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    puzzle_import_paste(window);
}

static void on_edited(const PuzzleAlbum *album, gpointer window)
{
    puzzle_next_game_edited(window, album);
}

static void edit(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PuzzleWindow *window = data;
    const PuzzlePlay *play = window->play;
    present(window, puzzle_editor_new(play->written, play->index, on_edited, window));
}

static void show_bests(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) bests = puzzle_store_load_bests(&error);
    if (bests)
        present(window, puzzle_result_bests_new(bests));
    puzzle_window_report(window, error);
}

static void undo(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PuzzleWindow *window = data;
    puzzle_window_catch_up(window);
    puzzle_play_undo(window->play);
    announce(GTK_WIDGET(window), _("The move is taken back."));
    autosave_soon(&window->autosave);
    puzzle_window_update(window);
}

static void hint(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PuzzleWindow *window = data;
    puzzle_window_catch_up(window);
    if (puzzle_play_takes_moves(window->play)) {
        g_autofree char *progress = puzzle_narration_progress(window->play);
        announce(GTK_WIDGET(window), progress);
    }
    puzzle_play_hint(window->play);
    puzzle_window_update(window);
}

static void set_numbers(GSimpleAction *action, GVariant *state, gpointer data)
{
    settings_set_boolean(PUZZLE_SETTING_NUMBERS, g_variant_get_boolean(state));
}

static void follow_numbers(PuzzleWindow *window)
{
    if (!window->view)
        return;
    gboolean numbered = settings_get_boolean(PUZZLE_SETTING_NUMBERS, FALSE);
    GAction *action =
        g_action_map_lookup_action(game_window_get_actions(GAME_WINDOW(window)), "numbers");
    g_simple_action_set_state(G_SIMPLE_ACTION(action), g_variant_new_boolean(numbered));
    puzzle_view_set_numbered(window->view, numbered);
}

void puzzle_actions_add(PuzzleWindow *window)
{
    static const GActionEntry entries[] = {
        {.name = "new", .activate = choose_new},
        {.name = "again", .activate = start_again},
        {.name = "another", .activate = start_another},
        {.name = "open", .activate = open_file},
        {.name = "paste", .activate = paste},
        {.name = "edit", .activate = edit},
        {.name = "bests", .activate = show_bests},
        {.name = "undo", .activate = undo},
        {.name = "hint", .activate = hint},
        {.name = "numbers", .state = "false", .change_state = set_numbers},
    };
    g_action_map_add_action_entries(game_window_get_actions(GAME_WINDOW(window)), entries,
                                    G_N_ELEMENTS(entries), window);
    follow_numbers(window);
    g_signal_connect_object(settings_get(), "changed::" PUZZLE_SETTING_NUMBERS,
                            G_CALLBACK(follow_numbers), window, G_CONNECT_SWAPPED);

    GtkHeaderBar *bar = game_window_get_header_bar(GAME_WINDOW(window));
    gtk_header_bar_pack_start(bar, glyph_button_new(GLYPH_PICTURE, _("New Puzzle"), "win.new"));
    gtk_header_bar_pack_start(bar, glyph_button_new(GLYPH_UNDO, _("Undo"), "win.undo"));
    gtk_header_bar_pack_end(bar, glyph_button_new(GLYPH_HINT, _("Hint"), "win.hint"));
}
