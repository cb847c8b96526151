#include <glib/gi18n.h>

#include "base/settings.h"
#include "plugin/games/puzzle/files/bests.h"
#include "plugin/games/puzzle/rules/presets.h"
#include "plugin/games/puzzle/ui/builder.h"
#include "plugin/games/puzzle/ui/chooser.h"
#include "plugin/games/puzzle/ui/editor.h"
#include "plugin/games/puzzle/ui/narration.h"
#include "plugin/games/puzzle/ui/result.h"
#include "plugin/games/puzzle/ui/widgets.h"
#include "plugin/games/puzzle/ui/window.h"
#include "plugin/shell/app/share-dialog.h"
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

static void choose_new(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PuzzleWindow *window = data;
    present(window, puzzle_chooser_new(window));
}

static void on_again_answered(DialogAnswer answer, void *window)
{
    if (answer == DIALOG_ACCEPT)
        puzzle_window_restart(window, FALSE);
}

static void on_restart_answered(DialogAnswer answer, void *window)
{
    if (answer == DIALOG_ACCEPT)
        puzzle_window_restart(window, TRUE);
}

static void ask_to_restart(PuzzleWindow *window, DialogAnswered answered)
{
    DialogQuestion question = {
        .heading = _("Start this picture again?"),
        .text = _("Your moves in it will be lost."),
        .accept = _("_Start Again"),
        .destructive = TRUE,
    };
    if (window->play->moves->len > 0 && !window->play->complete)
        dialog_ask(GTK_WINDOW(window), &question, answered, window);
    else
        answered(DIALOG_ACCEPT, window);
}

static void start_again(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PuzzleWindow *window = data;
    const PuzzlePlay *play = window->play;
    /* The day has one shuffle. */
    if (puzzle_play_day(play))
        ask_to_restart(window, on_restart_answered);
    else if (window->result)
        puzzle_next_game_album(window, play->written, play->origin ? play->origin : "",
                               window->is_own);
    else
        ask_to_restart(window, on_again_answered);
}

static void restart(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    ask_to_restart(window, on_restart_answered);
}

static void skip(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    puzzle_window_skip(window, 1);
}

static void go_back(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    puzzle_window_skip(window, -1);
}

static void start_daily(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    puzzle_next_game_daily(window);
}

static void share(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PuzzleWindow *window = data;
    PuzzleOutcome outcome = puzzle_outcome_of(window->play);
    g_autofree char *text = puzzle_narration_to_share(&outcome);
    present(window, share_dialog_new(text));
}

static void start_another(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PuzzleWindow *window = data;
    int last = window->play ? puzzle_presets_find_builtin(window->play->cycle.level->picture) : -1;
    puzzle_next_game_picture(window, puzzle_builtins[(last + 1) % PUZZLE_N_BUILTINS].picture, NULL);
}

static void on_files_chosen(const char *const *paths, gpointer window)
{
    puzzle_next_game_files(window, paths, NULL);
}

static void open_files(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    puzzle_widgets_ask_for_files(window, PUZZLE_OPEN_ANY, on_files_chosen, window);
}

static void open_folder(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    puzzle_widgets_ask_for_files(window, PUZZLE_OPEN_FOLDER, on_files_chosen, window);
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

static void build_album(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PuzzleWindow *window = data;
    const PuzzlePlay *play = window->play;
    present(window, puzzle_builder_new(play->written, play->index, on_edited, window));
}

static void show_bests(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GArray) bests = puzzle_bests_load(&error);
    if (bests)
        present(window, puzzle_result_bests_new(bests));
    game_window_report(GAME_WINDOW(window), error);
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

static void redo(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    PuzzleWindow *window = data;
    puzzle_window_catch_up(window);
    puzzle_play_redo(window->play);
    announce(GTK_WIDGET(window), _("The move is made again."));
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
    autosave_soon(&window->autosave);
    puzzle_window_update(window);
}

/* The setting is only what the next window starts with. */
static void set_numbers(GSimpleAction *action, GVariant *state, gpointer data)
{
    PuzzleWindow *window = data;
    window->numbered = g_variant_get_boolean(state);
    g_simple_action_set_state(action, state);
    settings_set_boolean(PUZZLE_SETTING_NUMBERS, window->numbered);
    puzzle_view_set_numbered(window->view, window->numbered);
    if (window->play) {
        puzzle_window_update(window);
        autosave_soon(&window->autosave);
    }
}

void puzzle_actions_add(PuzzleWindow *window)
{
    window->numbered = settings_get_boolean(PUZZLE_SETTING_NUMBERS, FALSE);
    puzzle_view_set_numbered(window->view, window->numbered);
    const GActionEntry entries[] = {
        {.name = "new", .activate = choose_new},
        {.name = "again", .activate = start_again},
        {.name = "another", .activate = start_another},
        {.name = "restart", .activate = restart},
        {.name = "skip", .activate = skip},
        {.name = "back", .activate = go_back},
        {.name = "daily", .activate = start_daily},
        {.name = "share", .activate = share},
        {.name = "open", .activate = open_files},
        {.name = "folder", .activate = open_folder},
        {.name = "album", .activate = build_album},
        {.name = "paste", .activate = paste},
        {.name = "edit", .activate = edit},
        {.name = "bests", .activate = show_bests},
        {.name = "undo", .activate = undo},
        {.name = "redo", .activate = redo},
        {.name = "hint", .activate = hint},
        {.name = "numbers",
         .state = window->numbered ? "true" : "false",
         .change_state = set_numbers},
    };
    g_action_map_add_action_entries(game_window_get_actions(GAME_WINDOW(window)), entries,
                                    G_N_ELEMENTS(entries), window);

    GtkHeaderBar *bar = game_window_get_header_bar(GAME_WINDOW(window));
    gtk_header_bar_pack_start(bar, glyph_button_new(GLYPH_PICTURE, _("New Puzzle"), "win.new"));
    gtk_header_bar_pack_start(bar, glyph_button_new(GLYPH_UNDO, _("Undo"), "win.undo"));
    gtk_header_bar_pack_start(bar, glyph_button_new(GLYPH_REDO, _("Redo"), "win.redo"));
    gtk_header_bar_pack_end(bar, glyph_button_new(GLYPH_HINT, _("Hint"), "win.hint"));
}
