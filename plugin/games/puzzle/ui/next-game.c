/* Starting another game. The one on show is given up only once the new one is sure to work. */
#include <glib/gi18n.h>

#include "plugin/games/puzzle/files/album-file.h"
#include "plugin/games/puzzle/files/store.h"
#include "plugin/games/puzzle/rules/presets.h"
#include "plugin/games/puzzle/ui/prepare.h"
#include "plugin/games/puzzle/ui/window.h"
#include "plugin/shell/window/dialog.h"

static void offer_play(PuzzleWindow *window, PuzzlePlay *play, GdkPixbuf *loaded,
                       PuzzleNextGameFlags flags);

void puzzle_next_game_withdraw(PuzzleWindow *window)
{
    PuzzleNextGame *next = &window->next;
    GtkWidget *question = next->question;
    g_clear_weak_pointer(&next->question);
    if (question)
        gtk_widget_destroy(question);
    g_cancellable_cancel(next->loading);
    g_clear_object(&next->loading);
    g_clear_object(&next->picture);
    g_clear_pointer(&next->play, puzzle_play_free);
}

static gboolean is_on_show(const PuzzleWindow *window, const PuzzleAlbum *album)
{
    if (!window->play)
        return FALSE;
    g_autofree char *shown = puzzle_album_write(window->play->written);
    g_autofree char *other = puzzle_album_write(album);
    return g_str_equal(shown, other);
}

/* Makes a single puzzle's settings those of the next picture and the next run. */
static void remember(PuzzleWindow *window)
{
    const PuzzleAlbum *album = window->play->written;
    const PuzzleLevel *level = album->pdata[0];
    if (window->flags & PUZZLE_NEXT_GAME_FROM_FILE || album->len > 1 ||
        !g_str_equal(level->name, PUZZLE_DEFAULT_NAME))
        return;
    g_autoptr(PuzzleAlbum) before = puzzle_album_new(window->own);
    window->own = puzzle_level_copy(level);
    g_autoptr(GError) error = NULL;
    if (!is_on_show(window, before))
        puzzle_store_save_last(album, &error);
    puzzle_window_report(window, error);
}

static void take_offer(PuzzleWindow *window)
{
    PuzzleNextGame *next = &window->next;
    puzzle_window_start(window, g_steal_pointer(&next->play), next->picture, next->flags);
    puzzle_next_game_withdraw(window);
    remember(window);
}

static void on_replace_answered(DialogAnswer answer, void *data)
{
    PuzzleWindow *window = data;
    g_clear_weak_pointer(&window->next.question);
    if (answer == DIALOG_CANCEL) {
        puzzle_next_game_withdraw(window);
        return;
    }
    if (answer == DIALOG_OTHER)
        puzzle_window_save(window);
    else
        puzzle_window_forget(window);
    take_offer(window);
}

static void ask(PuzzleWindow *window, const DialogQuestion *question, DialogAnswered answered)
{
    g_set_weak_pointer(&window->next.question,
                       dialog_ask(GTK_WINDOW(window), question, answered, window));
}

static void ask_to_replace(PuzzleWindow *window)
{
    DialogQuestion question = {
        .heading = _("Leave this puzzle?"),
        .text = _("It is not finished yet."),
        .accept = _("_Give Up"),
        .other = is_on_show(window, window->next.play->written) ? NULL : _("_Keep for Later"),
        .destructive = TRUE,
    };
    ask(window, &question, on_replace_answered);
}

/* So that an empty window has something to play. */
static void offer_fallback(PuzzleWindow *window)
{
    if (window->play)
        return;
    g_autoptr(PuzzleAlbum) album =
        puzzle_album_new(puzzle_presets_single(window->own, puzzle_builtins[0].picture));
    puzzle_next_game_album(window, album, 0);
}

static void on_discard_answered(DialogAnswer answer, void *data)
{
    PuzzleWindow *window = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *path = puzzle_store_game_path(window->next.play->written);
    g_clear_weak_pointer(&window->next.question);
    if (answer == DIALOG_ACCEPT)
        puzzle_store_remove_game(path, &error);
    puzzle_window_report(window, error);
    puzzle_next_game_withdraw(window);
    offer_fallback(window);
}

static void refuse_offer(PuzzleWindow *window, const GError *error)
{
    if (window->next.flags & PUZZLE_NEXT_GAME_RESUMED) {
        DialogQuestion question = {
            .heading = _("The unfinished puzzle cannot go on"),
            .text = error->message,
            .accept = _("_Give Up"),
            .cancel = _("_Keep for Later"),
            .destructive = TRUE,
        };
        ask(window, &question, on_discard_answered);
        return;
    }
    gboolean builtin = puzzle_presets_find_builtin(window->next.play->cycle.level->picture) >= 0;
    puzzle_next_game_withdraw(window);
    puzzle_window_report(window, error);
    if (!builtin)
        offer_fallback(window);
}

static void offer_album(PuzzleWindow *window, const PuzzleAlbum *album, GdkPixbuf *loaded,
                        PuzzleNextGameFlags flags)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = puzzle_store_game_path(album);
    PuzzlePlay *saved =
        is_on_show(window, album) ? NULL : puzzle_store_load_game(path, g_random_int(), &error);
    puzzle_window_report(window, error);
    if (saved)
        offer_play(window, saved, NULL,
                   (flags & PUZZLE_NEXT_GAME_FROM_FILE) | PUZZLE_NEXT_GAME_RESUMED);
    else
        offer_play(window, puzzle_play_new(album, 0, g_random_int()), loaded, flags);
}

/* Offers it again with columns and rows traded, if that suits the picture better. */
static gboolean reorient(PuzzleWindow *window, GdkPixbuf *picture)
{
    const PuzzleLevel *level = window->next.play->cycle.level;
    int wider = gdk_pixbuf_get_width(picture) - gdk_pixbuf_get_height(picture);
    if (!(window->next.flags & PUZZLE_NEXT_GAME_ORIENT) || wider * (level->cols - level->rows) >= 0)
        return FALSE;
    PuzzleLevel *turned = puzzle_level_copy(level);
    turned->cols = level->rows;
    turned->rows = level->cols;
    g_autoptr(PuzzleAlbum) album = puzzle_album_new(turned);
    offer_album(window, album, picture, 0);
    return TRUE;
}

static void on_prepared(GdkPixbuf *picture, PuzzleLikeness *likeness, const GError *error,
                        gpointer data)
{
    PuzzleWindow *window = data;
    PuzzleNextGame *next = &window->next;
    g_autoptr(GError) refusal = NULL;
    g_clear_object(&next->loading);
    if (!error && reorient(window, picture)) {
        puzzle_likeness_free(likeness);
    } else if (error || !puzzle_play_set_up(next->play, likeness, 0, &refusal)) {
        refuse_offer(window, error ? error : refusal);
    } else if (window->play && puzzle_play_is_under_way(window->play)) {
        next->picture = g_object_ref(picture);
        ask_to_replace(window);
    } else {
        next->picture = g_object_ref(picture);
        puzzle_window_save(window);
        take_offer(window);
    }
    puzzle_window_update(window);
}

static void begin_loading(PuzzleWindow *window)
{
    puzzle_next_game_withdraw(window);
    window->next.loading = g_cancellable_new();
    puzzle_window_update(window);
}

static void offer_play(PuzzleWindow *window, PuzzlePlay *play, GdkPixbuf *loaded,
                       PuzzleNextGameFlags flags)
{
    begin_loading(window);
    window->next.play = play;
    window->next.flags = flags;
    puzzle_prepare(play->cycle.level, loaded, window->next.loading, on_prepared, window);
}

/* What went wrong with an earlier choice of the player's no longer matters. */
static void clear_problem(PuzzleWindow *window)
{
    if (window->play)
        game_window_show_problem(GAME_WINDOW(window), NULL);
}

void puzzle_next_game_album(PuzzleWindow *window, const PuzzleAlbum *album,
                            PuzzleNextGameFlags flags)
{
    clear_problem(window);
    offer_album(window, album, NULL, flags);
}

void puzzle_next_game_picture(PuzzleWindow *window, const char *picture, const PuzzleLevel *model)
{
    g_autoptr(PuzzleAlbum) album =
        puzzle_album_new(puzzle_presets_single(model ? model : window->own, picture));
    puzzle_next_game_album(window, album, PUZZLE_NEXT_GAME_ORIENT);
}

void puzzle_next_game_usual(PuzzleWindow *window)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *path = puzzle_store_latest_game();
    PuzzlePlay *saved = path ? puzzle_store_load_game(path, g_random_int(), &error) : NULL;
    puzzle_window_report(window, error);
    g_autofree char *picture = puzzle_album_file_find_picture(window->own->picture, "/", NULL);
    g_autoptr(PuzzleAlbum) last = puzzle_album_new(puzzle_level_copy(window->own));
    if (saved)
        offer_play(window, saved, NULL, PUZZLE_NEXT_GAME_RESUMED);
    else if (picture)
        puzzle_next_game_album(window, last, 0);
    else
        offer_fallback(window);
}

void puzzle_next_game_file(PuzzleWindow *window, const char *path)
{
    if (!puzzle_album_file_is_album(path)) {
        g_autofree char *absolute = g_canonicalize_filename(path, NULL);
        puzzle_next_game_picture(window, absolute, NULL);
        return;
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(PuzzleAlbum) album = puzzle_album_file_load(path, &error);
    if (album)
        puzzle_next_game_album(window, album, PUZZLE_NEXT_GAME_FROM_FILE);
    else
        offer_fallback(window);
    puzzle_window_report(window, error);
}

static void on_pasted_kept(const char *path, const GError *error, gpointer window)
{
    puzzle_next_game_withdraw(window);
    if (path)
        puzzle_next_game_picture(window, path, NULL);
    else
        offer_fallback(window);
    puzzle_window_report(window, error);
    puzzle_window_update(window);
}

void puzzle_next_game_pasted(PuzzleWindow *window, GBytes *data)
{
    begin_loading(window);
    puzzle_prepare_pasted(data, window->next.loading, on_pasted_kept, window);
}

void puzzle_next_game_edited(PuzzleWindow *window, const PuzzleAlbum *album)
{
    PuzzlePlay *play = window->play;
    if (is_on_show(window, album) && !window->result)
        return;
    clear_problem(window);
    g_autofree char *old_path = window->on_disk ? puzzle_store_game_path(play->written) : NULL;
    if (!window->result && play->likeness && puzzle_play_adopt(play, album)) {
        window->on_disk = FALSE;
        puzzle_window_save(window);
        if (old_path && window->on_disk)
            puzzle_store_remove_game(old_path, NULL);
        remember(window);
        puzzle_window_update(window);
        return;
    }
    PuzzlePlay *fresh = puzzle_play_new(album, window->result ? 0 : play->step, g_random_int());
    if (fresh->step > 0)
        fresh->earlier = play->earlier;
    offer_play(window, fresh, NULL, window->flags & PUZZLE_NEXT_GAME_FROM_FILE);
}
