#include "plugin/games/puzzle/ui/window.h"

#include <glib/gi18n.h>

#include "plugin/games/puzzle/files/store.h"
#include "plugin/games/puzzle/puzzle.h"
#include "plugin/games/puzzle/ui/narration.h"
#include "plugin/games/puzzle/ui/prepare.h"
#include "plugin/games/puzzle/ui/result.h"
#include "plugin/shell/board/animation.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/sound.h"

G_DEFINE_FINAL_TYPE(PuzzleWindow, puzzle_window, GAME_TYPE_WINDOW)

static void refresh(PuzzleWindow *window);

static gint64 now_ms(void)
{
    return g_get_monotonic_time() / 1000;
}

void puzzle_window_report(PuzzleWindow *window, const GError *error)
{
    if (error)
        game_window_show_problem(GAME_WINDOW(window), error->message);
}

void puzzle_window_forget(PuzzleWindow *window)
{
    autosave_cancel(&window->autosave);
    if (!window->on_disk || !window->play)
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = puzzle_store_game_path(window->play->written);
    puzzle_store_remove_game(path, &error);
    puzzle_window_report(window, error);
    window->on_disk = FALSE;
}

void puzzle_window_save(PuzzleWindow *window)
{
    autosave_cancel(&window->autosave);
    if (!window->play || !puzzle_play_is_under_way(window->play)) {
        puzzle_window_forget(window);
        return;
    }
    g_autoptr(GError) error = NULL;
    window->on_disk |= puzzle_store_save_game(window->play, &error);
    puzzle_window_report(window, error);
}

static void celebrate(PuzzleWindow *window)
{
    const PuzzlePlay *play = window->play;
    const PuzzleRules *rules = &play->board.rules;
    g_clear_pointer(&window->verdict, g_free);
    window->solved = play->step + 1;
    /* A nearly plain picture would set a best that no real one can beat. */
    if (2 * puzzle_likeness_count_wrong(play->likeness, &play->start) >=
        puzzle_rules_cells(rules)) {
        g_autoptr(GError) error = NULL;
        PuzzleScore before;
        if (puzzle_store_add_score(rules, puzzle_play_score(play), &before, &error))
            window->verdict = puzzle_result_verdict(puzzle_play_score(play), before);
        puzzle_window_report(window, error);
    }
    puzzle_window_save(window);
    sound_play(SOUND_WIN);
    g_autofree char *status = puzzle_narration_status(play);
    announce(GTK_WIDGET(window), status);
}

static void on_entered(PuzzleState state, gpointer data)
{
    PuzzleWindow *window = data;
    if (state == PUZZLE_WAIT1 && !window->greeted) {
        g_autofree char *progress = puzzle_narration_progress(window->play);
        announce(GTK_WIDGET(window), progress);
        window->greeted = TRUE;
    }
    if (state == PUZZLE_FINAL && window->play->solved && window->solved <= window->play->step)
        celebrate(window);
    if (state != PUZZLE_CHECK)
        board_grid_changed(BOARD_GRID(window->view));
}

static void show_board(PuzzleWindow *window, GdkPixbuf *picture)
{
    g_set_object(&window->picture, picture);
    window->greeted = FALSE;
    puzzle_view_show(window->view, window->play, picture);
    g_autofree char *title = puzzle_narration_title(window->play);
    game_window_set_subtitle(GAME_WINDOW(window), title);
    gtk_widget_show(GTK_WIDGET(window->view));
    gtk_widget_grab_focus(GTK_WIDGET(window->view));
    g_clear_pointer(&window->result, gtk_widget_destroy);
    puzzle_window_catch_up(window);
    refresh(window);
}

static void show_result(PuzzleWindow *window)
{
    window->result = puzzle_result_new(window->picture, puzzle_play_total(window->play),
                                       window->solved, window->verdict);
    gtk_widget_hide(GTK_WIDGET(window->view));
    gtk_box_pack_start(GTK_BOX(window->pages), window->result, TRUE, TRUE, 0);
    gtk_widget_show_all(window->result);
    gtk_widget_child_focus(window->result, GTK_DIR_TAB_FORWARD);
    puzzle_window_save(window);
}

static void on_next_prepared(GdkPixbuf *picture, PuzzleLikeness *likeness, const GError *error,
                             gpointer data)
{
    PuzzleWindow *window = data;
    g_autoptr(GError) refusal = NULL;
    g_clear_object(&window->loading);
    if (!error && puzzle_play_set_up(window->play, likeness, now_ms(), &refusal)) {
        show_board(window, picture);
        return;
    }
    show_result(window);
    puzzle_window_report(window, error ? error : refusal);
    refresh(window);
}

void puzzle_window_catch_up(PuzzleWindow *window)
{
    PuzzlePlay *play = window->play;
    if (!play)
        return;
    play->cycle.still = !animation_enabled(GTK_WIDGET(window));
    puzzle_play_advance(play, now_ms());
    play->attended = gtk_window_is_active(GTK_WINDOW(window));
    if (window->result || window->loading)
        return;
    if (puzzle_play_is_over(play)) {
        show_result(window);
    } else if (!play->likeness) {
        puzzle_view_show(window->view, NULL, NULL);
        window->loading = g_cancellable_new();
        puzzle_prepare(play->cycle.level, NULL, window->loading, on_next_prepared, window);
    }
}

static gboolean on_frame(GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
    PuzzleWindow *window = PUZZLE_WINDOW(widget);
    puzzle_window_catch_up(window);
    gtk_widget_queue_draw(GTK_WIDGET(window->view));
    refresh(window);
    return G_SOURCE_CONTINUE;
}

static gboolean on_timer(gpointer data)
{
    PuzzleWindow *window = data;
    window->timer = 0;
    if (puzzle_play_rest(window->play) != PUZZLE_FOREVER)
        gtk_widget_queue_draw(GTK_WIDGET(window->view));
    puzzle_window_catch_up(window);
    refresh(window);
    return G_SOURCE_REMOVE;
}

/* Asks for frames only while something moves, and otherwise sleeps until the next change. */
static void schedule(PuzzleWindow *window)
{
    int rest = window->play ? puzzle_play_rest(window->play) : PUZZLE_FOREVER;
    g_clear_handle_id(&window->timer, g_source_remove);
    if (rest == 0) {
        if (!window->frame_callback)
            window->frame_callback =
                gtk_widget_add_tick_callback(GTK_WIDGET(window), on_frame, NULL, NULL);
        return;
    }
    if (window->frame_callback)
        gtk_widget_remove_tick_callback(GTK_WIDGET(window), window->frame_callback);
    window->frame_callback = 0;
    if (window->play && puzzle_play_clock_runs(window->play))
        rest = MIN(rest, 1000 - (int)(window->play->ms % 1000));
    if (rest != PUZZLE_FOREVER)
        window->timer = g_timeout_add(rest, on_timer, window);
}

static void refresh(PuzzleWindow *window)
{
    GameWindow *frame = GAME_WINDOW(window);
    const PuzzlePlay *play = window->play;
    gboolean playing = play && play->likeness && !window->result;
    g_autofree char *status = playing ? puzzle_narration_status(play) : NULL;
    gboolean loading = window->next.loading || window->loading;
    game_window_set_status(frame, loading ? _("Loading the picture…") : status);
    game_window_enable_action(frame, "undo", playing && puzzle_play_can_undo(play));
    game_window_enable_action(frame, "hint", playing);
    game_window_enable_action(frame, "again", play != NULL);
    game_window_enable_action(frame, "edit", play != NULL);
    schedule(window);
}

void puzzle_window_update(PuzzleWindow *window)
{
    puzzle_window_catch_up(window);
    board_grid_changed(BOARD_GRID(window->view));
    refresh(window);
}

static void drop_play(PuzzleWindow *window)
{
    g_cancellable_cancel(window->loading);
    g_clear_object(&window->loading);
    g_clear_handle_id(&window->timer, g_source_remove);
    autosave_cancel(&window->autosave);
    puzzle_view_show(window->view, NULL, NULL);
    g_clear_pointer(&window->play, puzzle_play_free);
    g_clear_pointer(&window->verdict, g_free);
    g_clear_object(&window->picture);
}

void puzzle_window_start(PuzzleWindow *window, PuzzlePlay *play, GdkPixbuf *picture,
                         PuzzleNextGameFlags flags)
{
    drop_play(window);
    window->play = play;
    window->flags = flags;
    window->solved = play->step;
    window->on_disk = (flags & PUZZLE_NEXT_GAME_RESUMED) != 0;
    /* No time has passed for it while the player was being asked. */
    play->now = now_ms();
    play->entered = on_entered;
    play->data = window;
    show_board(window, picture);
}

static void on_cell_clicked(PuzzleWindow *window, int cell)
{
    puzzle_window_catch_up(window);
    if (window->play && puzzle_play_click(window->play, cell)) {
        sound_play(SOUND_MOVE);
        autosave_soon(&window->autosave);
    }
    puzzle_window_update(window);
}

static void on_unmark(PuzzleWindow *window)
{
    if (window->play)
        puzzle_play_unmark(window->play);
    puzzle_window_update(window);
}

static void on_focus_changed(PuzzleWindow *window)
{
    gboolean was_running = window->play && puzzle_play_clock_runs(window->play);
    puzzle_window_update(window);
    if (was_running)
        autosave_soon(&window->autosave);
}

static void dispose(GObject *object)
{
    PuzzleWindow *window = PUZZLE_WINDOW(object);
    if (window->view) {
        g_signal_handlers_disconnect_by_func(window, on_focus_changed, NULL);
        gboolean unsaved = autosave_cancel(&window->autosave);
        if (window->play) {
            unsaved |= puzzle_play_clock_runs(window->play);
            puzzle_play_advance(window->play, now_ms());
        }
        if (unsaved)
            puzzle_window_save(window);
        puzzle_next_game_withdraw(window);
        drop_play(window);
        schedule(window);
        g_clear_pointer(&window->dialog, gtk_widget_destroy);
        g_clear_pointer(&window->own, puzzle_level_free);
        window->view = NULL;
    }
    G_OBJECT_CLASS(puzzle_window_parent_class)->dispose(object);
}

static void puzzle_window_class_init(PuzzleWindowClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
}

static void puzzle_window_init(PuzzleWindow *window)
{
}

PuzzleWindow *puzzle_window_new(void)
{
    PuzzleWindow *window = g_object_new(PUZZLE_TYPE_WINDOW, "game", &puzzle_game, NULL);
    window->autosave = (Autosave){.save = (void (*)(void *))puzzle_window_save, .data = window};
    window->view = puzzle_view_new();
    window->pages = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_pack_start(GTK_BOX(window->pages), GTK_WIDGET(window->view), TRUE, TRUE, 0);
    gtk_widget_set_size_request(window->pages, 440, 250);
    game_window_set_content(GAME_WINDOW(window), window->pages);
    game_window_remember_size(GAME_WINDOW(window), "puzzle", 736, 580);
    gtk_widget_grab_focus(GTK_WIDGET(window->view));
    g_signal_connect_swapped(window->view, "cell-clicked", G_CALLBACK(on_cell_clicked), window);
    g_signal_connect_swapped(window->view, "unmark", G_CALLBACK(on_unmark), window);
    g_signal_connect(window, "notify::is-active", G_CALLBACK(on_focus_changed), NULL);
    puzzle_actions_add(window);
    puzzle_import_accept_drops(window);

    g_autoptr(GError) error = NULL;
    g_autoptr(PuzzleAlbum) last = puzzle_store_load_last(&error);
    window->own = last ? puzzle_level_copy(last->pdata[0]) : puzzle_level_new(PUZZLE_DEFAULT_NAME);
    puzzle_window_report(window, error);
    return window;
}
