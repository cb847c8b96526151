#include "plugin/games/puzzle/ui/window.h"

#include <glib/gi18n.h>

#include "plugin/games/puzzle/files/bests.h"
#include "plugin/games/puzzle/files/recent.h"
#include "plugin/games/puzzle/files/store.h"
#include "plugin/games/puzzle/rules/presets.h"
#include "plugin/games/puzzle/ui/narration.h"
#include "plugin/games/puzzle/ui/prepare.h"
#include "plugin/games/puzzle/ui/result.h"
#include "plugin/shell/board/animation.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/sound.h"
#include "plugin/shell/window/glyph.h"

G_DEFINE_FINAL_TYPE(PuzzleWindow, puzzle_window, GAME_TYPE_WINDOW)

static guint stuck_signal;

static void refresh(PuzzleWindow *window);

static gint64 now_ms(void)
{
    return g_get_monotonic_time() / 1000;
}

void puzzle_window_close_question(PuzzleWindow *window)
{
    PuzzleNextGame *next = &window->next;
    GtkWidget *question = next->question;
    g_clear_weak_pointer(&next->question);
    if (question)
        gtk_widget_destroy(question);
}

void puzzle_window_drop_next(PuzzleWindow *window)
{
    PuzzleNextGame *next = &window->next;
    puzzle_window_close_question(window);
    g_cancellable_cancel(next->loading);
    g_clear_object(&next->loading);
    g_clear_object(&next->picture);
    g_clear_pointer(&next->play, puzzle_play_free);
    g_clear_pointer(&next->slot, save_slot_release);
}

void puzzle_window_forget(PuzzleWindow *window)
{
    autosave_cancel(&window->autosave);
    if (!window->autosave.slot)
        return;
    g_autoptr(GError) error = NULL;
    puzzle_store_remove_game(autosave_path(&window->autosave), &error);
    game_window_report(GAME_WINDOW(window), error);
    autosave_set_slot(&window->autosave, NULL);
}

void puzzle_window_save(PuzzleWindow *window)
{
    autosave_cancel(&window->autosave);
    if (!window->play || window->result || !puzzle_play_is_under_way(window->play)) {
        puzzle_window_forget(window);
        return;
    }
    if (!window->autosave.slot)
        autosave_set_slot(&window->autosave, puzzle_store_claim_empty(window->play->written));
    g_autoptr(GError) error = NULL;
    puzzle_store_save_game(autosave_path(&window->autosave), window->play, &error);
    game_window_report(GAME_WINDOW(window), error);
}

void puzzle_window_remember(PuzzleWindow *window)
{
    const PuzzleLevel *level = window->play->cycle.level;
    if (!window->is_own)
        return;
    g_autoptr(PuzzleAlbum) before = puzzle_album_new(window->own);
    window->own = puzzle_presets_single(level, level->picture);
    g_autoptr(PuzzleAlbum) now = puzzle_album_new(puzzle_level_copy(window->own));
    g_autoptr(GError) error = NULL;
    if (!puzzle_album_equal(before, now))
        puzzle_store_save_last(now, &error);
    game_window_report(GAME_WINDOW(window), error);
}

static void keep_result(PuzzleWindow *window)
{
    PuzzleOutcome outcome = puzzle_outcome_of(window->play);
    g_autoptr(GError) error = NULL;
    puzzle_results_add(&outcome, &error);
    game_window_report(GAME_WINDOW(window), error);
}

static void celebrate(PuzzleWindow *window)
{
    const PuzzlePlay *play = window->play;
    PuzzleBest game = {play->board.rules, play->helped, puzzle_play_score(play)};
    g_clear_pointer(&window->verdict, g_free);
    window->celebrated = TRUE;
    /* A nearly plain picture, or a shuffle learnt by heart, would set a best that no real game can
     * beat. */
    if (!play->repeated && 2 * puzzle_likeness_count_wrong(play->likeness, &play->start) >=
                               puzzle_rules_cells(&game.rules)) {
        g_autoptr(GError) error = NULL;
        PuzzleScore before;
        if (puzzle_bests_add(&game, &before, &error) && play->count == 1)
            window->verdict =
                play->helped
                    ? g_strdup(_("Games with a hint or cell numbers count apart in your bests."))
                    : puzzle_result_verdict(game.score, before);
        game_window_report(GAME_WINDOW(window), error);
    }
    if (play->count == 1)
        keep_result(window);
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
    if (state == PUZZLE_FINAL && window->play->solved && !window->celebrated)
        celebrate(window);
    if (state != PUZZLE_CHECK)
        board_grid_changed(BOARD_GRID(window->view));
}

static void show_place(PuzzleWindow *window, const char *place)
{
    if (place && !window->album_bar) {
        window->album_bar = g_object_new(GTK_TYPE_BOX, "spacing", 6, "halign", GTK_ALIGN_CENTER,
                                         "margin-top", 4, NULL);
        window->place = g_object_new(GTK_TYPE_LABEL, "visible", TRUE, "width-chars", 10, NULL);
        GtkWidget *back =
            glyph_button_new(GLYPH_PREVIOUS, _("Back to the Previous Picture"), "win.back");
        GtkWidget *skip = glyph_button_new(GLYPH_NEXT, _("Skip This Picture"), "win.skip");
        gtk_button_set_relief(GTK_BUTTON(back), GTK_RELIEF_NONE);
        gtk_button_set_relief(GTK_BUTTON(skip), GTK_RELIEF_NONE);
        gtk_container_add(GTK_CONTAINER(window->album_bar), back);
        gtk_container_add(GTK_CONTAINER(window->album_bar), window->place);
        gtk_container_add(GTK_CONTAINER(window->album_bar), skip);
        gtk_container_add_with_properties(GTK_CONTAINER(window->pages), window->album_bar,
                                          "position", 0, NULL);
    }
    if (window->album_bar)
        gtk_widget_set_visible(window->album_bar, place != NULL);
    if (place && !g_str_equal(place, gtk_label_get_text(GTK_LABEL(window->place))))
        gtk_label_set_text(GTK_LABEL(window->place), place);
}

static void leave_result(PuzzleWindow *window)
{
    window->greeted = window->celebrated = FALSE;
    gtk_widget_show(GTK_WIDGET(window->view));
    gtk_widget_grab_focus(GTK_WIDGET(window->view));
    g_clear_pointer(&window->result, gtk_widget_destroy);
}

static void show_board(PuzzleWindow *window, GdkPixbuf *picture)
{
    window->skipped_by = 0;
    puzzle_view_show(window->view, window->play, picture);
    leave_result(window);
    g_autoptr(GError) error = NULL;
    puzzle_recent_add(window->play->cycle.level->picture, &error);
    game_window_report(GAME_WINDOW(window), error);
    puzzle_window_catch_up(window);
    refresh(window);
}

static void show_result(PuzzleWindow *window)
{
    /* A single puzzle's was kept the moment that it was solved. */
    if (window->play->count != 1 && puzzle_play_count_done(window->play) > 0)
        keep_result(window);
    window->result =
        puzzle_result_new(window->play, puzzle_view_picture_new(window->view), window->verdict);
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
    PuzzlePlay *play = window->play;
    g_autoptr(GError) refusal = NULL;
    g_clear_object(&window->loading);
    if (!error && puzzle_play_set_up(play, likeness, now_ms(), &refusal)) {
        show_board(window, picture);
        return;
    }
    gboolean may_be_found = g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT) &&
                            puzzle_play_has_step(play, play->step);
    if (!may_be_found && !window->skipped_by && play->skipped->len == 0 &&
        !puzzle_play_has_step(play, play->step + 1)) {
        show_result(window);
        game_window_report(GAME_WINDOW(window), error ? error : refusal);
        refresh(window);
        return;
    }
    g_signal_emit(window, stuck_signal, 0);
}

void puzzle_window_catch_up(PuzzleWindow *window)
{
    PuzzlePlay *play = window->play;
    if (!play)
        return;
    play->cycle.still = !animation_enabled(GTK_WIDGET(window));
    puzzle_play_advance(play, now_ms());
    play->attended = gtk_window_is_active(GTK_WINDOW(window));
    play->helped |= window->numbered && puzzle_play_takes_moves(play);
    if (window->result || window->loading)
        return;
    if (puzzle_play_is_over(play)) {
        show_result(window);
    } else if (!play->likeness) {
        puzzle_view_show(window->view, NULL, NULL);
        window->loading = g_cancellable_new();
        puzzle_prepare(play, window->loading, on_next_prepared, window);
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
    game_window_enable_action(frame, "redo", playing && puzzle_play_can_redo(play));
    game_window_enable_action(frame, "hint", playing);
    gboolean dealt = play && play->likeness && play->dealt;
    game_window_enable_action(frame, "again", dealt || (play && window->result));
    game_window_enable_action(frame, "restart", dealt);
    game_window_enable_action(frame, "edit", play != NULL);
    game_window_enable_action(frame, "album", play != NULL);
    game_window_enable_action(frame, "back", play && play->step > 0);
    game_window_enable_action(frame, "skip", play && puzzle_play_has_step(play, play->step + 1));
    game_window_enable_action(frame, "share", play && window->result);
    g_autofree char *title = play ? puzzle_narration_title(play) : NULL;
    g_autofree char *place = play ? puzzle_narration_place(play) : NULL;
    game_window_set_subtitle(frame, title);
    gboolean all_solved = window->result && play && puzzle_play_count_done(play) == play->count;
    show_place(window, all_solved ? NULL : place);
    schedule(window);
}

void puzzle_window_update(PuzzleWindow *window)
{
    puzzle_window_catch_up(window);
    board_grid_changed(BOARD_GRID(window->view));
    refresh(window);
}

static void stop_loading(PuzzleWindow *window)
{
    g_cancellable_cancel(window->loading);
    g_clear_object(&window->loading);
}

static void drop_play(PuzzleWindow *window)
{
    stop_loading(window);
    g_clear_handle_id(&window->timer, g_source_remove);
    puzzle_view_show(window->view, NULL, NULL);
    g_clear_pointer(&window->play, puzzle_play_free);
    autosave_set_slot(&window->autosave, NULL);
    g_clear_pointer(&window->verdict, g_free);
}

void puzzle_window_start(PuzzleWindow *window)
{
    drop_play(window);
    PuzzlePlay *play = window->play = g_steal_pointer(&window->next.play);
    g_autoptr(GdkPixbuf) picture = g_steal_pointer(&window->next.picture);
    autosave_set_slot(&window->autosave, g_steal_pointer(&window->next.slot));
    window->is_own = window->next.is_own;
    window->is_begun = play->moves->len > 0;
    puzzle_window_drop_next(window);
    /* No time has passed for it while the player was being asked. */
    play->now = now_ms();
    play->entered = on_entered;
    play->data = window;
    puzzle_window_remember(window);
    show_board(window, picture);
    if (puzzle_play_is_under_way(play))
        autosave_soon(&window->autosave);
}

void puzzle_window_skip(PuzzleWindow *window, int by)
{
    int step = window->play->step + by;
    stop_loading(window);
    game_window_show_problem(GAME_WINDOW(window), NULL);
    puzzle_play_go(window->play, step);
    window->skipped_by = by;
    leave_result(window);
    autosave_soon(&window->autosave);
    puzzle_window_update(window);
    g_autofree char *place = puzzle_narration_place(window->play);
    announce(GTK_WIDGET(window), place ? place : "");
}

void puzzle_window_restart(PuzzleWindow *window, gboolean same_shuffle)
{
    puzzle_window_catch_up(window);
    if (!window->play || !window->play->likeness || !window->play->dealt)
        return;
    g_clear_pointer(&window->verdict, g_free);
    leave_result(window);
    puzzle_play_restart(window->play, same_shuffle);
    puzzle_window_save(window);
    puzzle_window_update(window);
}

/* Another window may have played the day's puzzle since this one dealt it. */
static void note_first_move(PuzzleWindow *window)
{
    window->is_begun = TRUE;
    const char *day = puzzle_play_day(window->play);
    if (!day)
        return;
    g_autofree char *last_day = puzzle_recent_day();
    if (g_str_equal(day, last_day))
        window->play->repeated = TRUE;
    g_autoptr(GError) error = NULL;
    puzzle_recent_set_day(day, &error);
    game_window_report(GAME_WINDOW(window), error);
}

static void after_input(PuzzleWindow *window, gboolean moved)
{
    if (moved && !window->is_begun)
        note_first_move(window);
    if (moved) {
        sound_play(SOUND_MOVE);
        autosave_soon(&window->autosave);
    }
    puzzle_window_update(window);
}

static void on_cell_clicked(PuzzleWindow *window, int cell)
{
    puzzle_window_catch_up(window);
    after_input(window, window->play && puzzle_play_click(window->play, cell));
}

static void on_cell_dragged(PuzzleWindow *window, int from, int to)
{
    puzzle_window_catch_up(window);
    after_input(window, window->play && puzzle_play_drag(window->play, from, to));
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
        puzzle_window_drop_next(window);
        drop_play(window);
        schedule(window);
        g_clear_pointer(&window->dialog, gtk_widget_destroy);
        g_clear_pointer(&window->own, puzzle_level_free);
        puzzle_recent_clear_pasted(g_get_real_time() / G_USEC_PER_SEC);
        window->view = NULL;
    }
    G_OBJECT_CLASS(puzzle_window_parent_class)->dispose(object);
}

static void puzzle_window_class_init(PuzzleWindowClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    stuck_signal = g_signal_new("stuck", PUZZLE_TYPE_WINDOW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 0);
}

static void puzzle_window_init(PuzzleWindow *window)
{
}

PuzzleWindow *puzzle_window_new(const Game *descriptor)
{
    PuzzleWindow *window = g_object_new(PUZZLE_TYPE_WINDOW, "game", descriptor, NULL);
    window->autosave = (Autosave){.save = (void (*)(void *))puzzle_window_save, .data = window};
    window->view = puzzle_view_new();
    window->pages = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_box_pack_start(GTK_BOX(window->pages), GTK_WIDGET(window->view), TRUE, TRUE, 0);
    gtk_widget_set_size_request(window->pages, 340, 250);
    game_window_set_content(GAME_WINDOW(window), window->pages);
    game_window_remember_size(GAME_WINDOW(window), "puzzle", 736, 580);
    gtk_widget_grab_focus(GTK_WIDGET(window->view));
    g_signal_connect_swapped(window->view, "cell-clicked", G_CALLBACK(on_cell_clicked), window);
    g_signal_connect_swapped(window->view, "cell-dragged", G_CALLBACK(on_cell_dragged), window);
    g_signal_connect_swapped(window->view, "unmark", G_CALLBACK(on_unmark), window);
    g_signal_connect(window, "notify::is-active", G_CALLBACK(on_focus_changed), NULL);

    g_autoptr(GError) error = NULL;
    g_autoptr(PuzzleAlbum) last = puzzle_store_load_last(&error);
    window->own = last ? puzzle_level_copy(last->pdata[0]) : puzzle_level_new(PUZZLE_DEFAULT_NAME);
    game_window_report(GAME_WINDOW(window), error);
    return window;
}
