/* Starting another game. The one on show is given up only once the new one is sure to work. */
#include <glib/gi18n.h>

#include "plugin/games/puzzle/files/album-file.h"
#include "plugin/games/puzzle/files/store.h"
#include "plugin/games/puzzle/rules/presets.h"
#include "plugin/games/puzzle/ui/prepare.h"
#include "plugin/games/puzzle/ui/widgets.h"
#include "plugin/games/puzzle/ui/window.h"
#include "plugin/shell/window/dialog.h"

/* Of the pictures that are passed over in one go, this many are named. */
#define MAX_NAMED 3

static void load(PuzzleWindow *window);

void puzzle_loading_fall_back(PuzzleWindow *window)
{
    if (window->play)
        return;
    const char *pictures[] = {puzzle_builtins[0].picture, NULL};
    g_autoptr(PuzzleAlbum) album = puzzle_presets_album(window->own, pictures);
    PuzzlePlay *play = puzzle_play_new(album, 0, g_random_int());
    play->origin = g_strdup("");
    puzzle_loading_begin(window, (PuzzleNextGame){play, .is_own = TRUE});
}

static void ask(PuzzleWindow *window, const DialogQuestion *question, DialogAnswered answered)
{
    g_set_weak_pointer(&window->next.question,
                       dialog_ask(GTK_WINDOW(window), question, answered, window));
}

static void on_replace_answered(DialogAnswer answer, void *data)
{
    PuzzleWindow *window = data;
    g_clear_weak_pointer(&window->next.question);
    if (answer == DIALOG_CANCEL) {
        puzzle_window_drop_next(window);
        return;
    }
    if (answer == DIALOG_OTHER)
        puzzle_window_save(window);
    else
        puzzle_window_forget(window);
    puzzle_window_start(window);
}

static void replace(PuzzleWindow *window)
{
    const PuzzlePlay *play = window->play;
    if (!play || window->result || !puzzle_play_is_under_way(play) ||
        (window->next.is_sequel && play->moves->len == 0)) {
        on_replace_answered(DIALOG_ACCEPT, window);
        return;
    }
    DialogQuestion question = {
        .heading = play->count == 1 || window->next.is_sequel ? _("Leave this puzzle?")
                                                              : _("Leave this album?"),
        .text = _("It is not finished yet."),
        .accept = _("_Give Up"),
        .other = _("_Keep for Later"),
        .destructive = TRUE,
    };
    ask(window, &question, on_replace_answered);
}

/* Forwards or backwards, and from the album's end the other way; or -1. */
static int step_past(const PuzzleNextGame *next)
{
    const PuzzlePlay *play = next->play;
    int by = next->backwards ? -1 : 1;
    if (next->passed >= play->album->len)
        return -1;
    if (puzzle_play_has_step(play, play->step + by))
        return play->step + by;
    return puzzle_play_has_step(play, play->step - by) ? play->step - by : -1;
}

static void pass_over(PuzzleWindow *window)
{
    PuzzleNextGame *next = &window->next;
    int step = step_past(next);
    next->backwards = step < next->play->step;
    next->passed++;
    puzzle_play_go(next->play, step);
    load(window);
}

static void on_give_up_answered(DialogAnswer answer, void *data)
{
    PuzzleWindow *window = data;
    g_autoptr(GError) error = NULL;
    g_clear_weak_pointer(&window->next.question);
    if (answer != DIALOG_CANCEL && window->next.slot)
        puzzle_store_remove_game(save_slot_path(window->next.slot), &error);
    game_window_report(GAME_WINDOW(window), error);
    puzzle_window_drop_next(window);
    puzzle_loading_fall_back(window);
}

static void on_found(const char *path, void *data)
{
    PuzzleWindow *window = data;
    PuzzlePlay *play = window->next.play;
    if (!play || window->next.loading)
        return;
    g_autofree char *from = g_strdup(play->cycle.level->picture);
    puzzle_album_file_follow(play->written, from, path);
    puzzle_album_file_follow(play->album, from, path);
    load(window);
}

static void ask_where(PuzzleWindow *window, const GError *error);

static void on_where_answered(DialogAnswer answer, void *data)
{
    PuzzleWindow *window = data;
    g_clear_weak_pointer(&window->next.question);
    if (answer == DIALOG_ACCEPT) {
        /* The question stays beneath the chooser, for a player who closes that. */
        ask_where(window, NULL);
        puzzle_widgets_ask_for_picture(GTK_WINDOW(window->next.question), _("Find the Picture"),
                                       on_found, window);
    } else if (answer == DIALOG_OTHER && step_past(&window->next) >= 0) {
        pass_over(window);
    } else {
        on_give_up_answered(answer, window);
    }
}

/* `error` is NULL for a picture that is missing. */
static void ask_where(PuzzleWindow *window, const GError *error)
{
    const char *picture = window->next.play->cycle.level->picture;
    g_autofree char *name = puzzle_presets_picture_title(picture),
                    *path = g_filename_display_name(picture);
    g_autofree char *heading = g_strdup_printf(_("Where is “%s”?"), name);
    g_autofree char *text = g_strdup_printf(
        _("The unfinished puzzle needs this picture, which is no longer at “%s”."), path);
    DialogQuestion question = {
        .heading = error ? _("The unfinished puzzle cannot go on") : heading,
        .text = error ? error->message : text,
        .accept = _("_Find It…"),
        .other = step_past(&window->next) >= 0 ? _("_Skip It") : _("_Give Up"),
        .cancel = _("_Keep for Later"),
    };
    ask(window, &question, on_where_answered);
}

static void report_passed(PuzzleWindow *window, const GError *error)
{
    const char *before = window->next.passed ? game_window_get_problem(GAME_WINDOW(window)) : NULL;
    /* Translators: %s is a sentence that says what is wrong with a picture in an album. */
    g_autofree char *sentence = g_strdup_printf(_("%s It is skipped."), error->message);
    g_autofree char *text = g_strjoin("\n", sentence, before, NULL);
    if (window->next.passed < MAX_NAMED)
        game_window_show_problem(GAME_WINDOW(window), text);
}

static void refuse(PuzzleWindow *window, const GError *error)
{
    PuzzleNextGame *next = &window->next;
    gboolean missing = g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT);
    gboolean can_pass = step_past(next) >= 0;
    if (next->slot && (missing || next->play->dealt || !can_pass)) {
        ask_where(window, missing ? NULL : error);
    } else if (can_pass) {
        report_passed(window, error);
        pass_over(window);
    } else {
        gboolean builtin =
            g_str_has_prefix(next->play->cycle.level->picture, PUZZLE_BUILTIN_PREFIX);
        puzzle_window_drop_next(window);
        game_window_report(GAME_WINDOW(window), error);
        if (!builtin)
            puzzle_loading_fall_back(window);
    }
}

static void on_prepared(GdkPixbuf *picture, PuzzleLikeness *likeness, const GError *error,
                        gpointer data)
{
    PuzzleWindow *window = data;
    PuzzleNextGame *next = &window->next;
    g_autoptr(GError) refusal = NULL;
    g_clear_object(&next->loading);
    if (error || !puzzle_play_set_up(next->play, likeness, 0, &refusal)) {
        refuse(window, error ? error : refusal);
    } else {
        next->picture = g_object_ref(picture);
        puzzle_window_close_question(window);
        replace(window);
    }
    puzzle_window_update(window);
}

static void load(PuzzleWindow *window)
{
    PuzzleNextGame *next = &window->next;
    next->loading = g_cancellable_new();
    if (next->play)
        puzzle_prepare(next->play, next->loading, on_prepared, window);
    puzzle_window_update(window);
}

void puzzle_loading_begin(PuzzleWindow *window, PuzzleNextGame next)
{
    puzzle_window_drop_next(window);
    window->next = next;
    load(window);
}

/* It is as if the game had been resumed here, where a picture can be asked for or passed over. */
static void on_stuck(PuzzleWindow *window)
{
    puzzle_window_save(window);
    window->play->entered = NULL;
    puzzle_loading_begin(window, (PuzzleNextGame){g_steal_pointer(&window->play),
                                                  g_steal_pointer(&window->autosave.slot),
                                                  .backwards = window->skipped_by < 0});
}

void puzzle_loading_attach(PuzzleWindow *window)
{
    g_signal_connect(window, "stuck", G_CALLBACK(on_stuck), NULL);
}
