/* Which game a choice of the player's leads to: the one on show, a saved one, or a new one. */
#include <glib/gi18n.h>

#include "base/solo/daily.h"
#include "plugin/games/puzzle/files/album-file.h"
#include "plugin/games/puzzle/files/recent.h"
#include "plugin/games/puzzle/files/store.h"
#include "plugin/games/puzzle/rules/presets.h"
#include "plugin/games/puzzle/ui/narration.h"
#include "plugin/games/puzzle/ui/prepare.h"
#include "plugin/games/puzzle/ui/window.h"
#include "plugin/shell/app/share-dialog.h"
#include "plugin/shell/window/dialog.h"

/* What went wrong with an earlier choice of the player's no longer matters. */
static void clear_problem(PuzzleWindow *window)
{
    if (window->play)
        game_window_show_problem(GAME_WINDOW(window), NULL);
}

static void set_origin(PuzzlePlay *play, const char *origin)
{
    g_autofree char *before = play->origin;
    play->origin = g_strdup(origin);
}

static void change_album(PuzzleWindow *window, const PuzzleAlbum *album, const char *origin)
{
    PuzzlePlay *play = window->play;
    if (!window->result && play->likeness && puzzle_play_adopt(play, album)) {
        /* How it looks is no matter to the game of the day. */
        if (!puzzle_play_day(play) || play->count != 1)
            set_origin(play, origin);
        puzzle_window_drop_next(window);
        puzzle_window_save(window);
        puzzle_window_remember(window);
        puzzle_window_update(window);
        return;
    }
    gboolean whole = FALSE;
    PuzzlePlay *other = window->result ? puzzle_play_new(album, 0, g_random_int())
                                       : puzzle_play_carry(play, album, &whole);
    set_origin(other, origin);
    puzzle_loading_begin(window,
                         (PuzzleNextGame){other, .is_own = window->is_own, .is_sequel = TRUE});
}

static PuzzlePlay *new_game(const PuzzleAlbum *album, const char *origin)
{
    PuzzlePlay *play = puzzle_play_new(album, 0, g_random_int());
    set_origin(play, origin);
    const char *day = puzzle_play_day(play);
    if (day) {
        g_autofree char *last_day = puzzle_recent_day();
        play->repeated = g_str_equal(day, last_day);
        g_rand_set_seed(play->random, daily_seed("puzzle shuffle", day));
    }
    return play;
}

void puzzle_next_game_album(PuzzleWindow *window, const PuzzleAlbum *album, const char *origin,
                            gboolean is_own)
{
    const PuzzlePlay *shown = window->result ? NULL : window->play;
    clear_problem(window);
    if (shown && *origin && !is_own && g_strcmp0(shown->origin, origin) == 0) {
        if (!puzzle_play_is_of(shown, album, origin))
            change_album(window, album, origin);
        return;
    }
    puzzle_window_drop_next(window);
    g_autoptr(GError) error = NULL;
    SaveSlot *slot = NULL;
    PuzzlePlay *saved = puzzle_store_find_game(album, origin, &slot, &error);
    game_window_report(GAME_WINDOW(window), error);
    if (saved)
        set_origin(saved, origin);
    if (saved && !slot)
        game_window_show_problem(GAME_WINDOW(window),
                                 _("The puzzle that you had reached has changed, so it is shuffled "
                                   "anew. The game as you left it is under All Games."));
    puzzle_loading_begin(
        window, (PuzzleNextGame){saved ? saved : new_game(album, origin), slot, .is_own = is_own});
}

void puzzle_next_game_picture(PuzzleWindow *window, const char *picture, const PuzzleLevel *model)
{
    g_autoptr(PuzzleAlbum) album =
        puzzle_presets_album(model ? model : window->own, (const char *[]){picture, NULL});
    puzzle_next_game_album(window, album, "", TRUE);
}

/* Takes over the slot. */
static gboolean resume(PuzzleWindow *window, SaveSlot *slot)
{
    g_autoptr(GError) error = NULL;
    PuzzlePlay *saved = puzzle_store_load_game(save_slot_path(slot), g_random_int(), &error);
    game_window_report(GAME_WINDOW(window), error);
    if (!saved) {
        save_slot_release(slot);
        return FALSE;
    }
    gboolean is_own = saved->album->len == 1 && (!saved->origin || !*saved->origin) &&
                      g_str_equal(saved->cycle.level->name, PUZZLE_DEFAULT_NAME);
    puzzle_loading_begin(window, (PuzzleNextGame){saved, slot, .is_own = is_own});
    return TRUE;
}

void puzzle_next_game_usual(PuzzleWindow *window)
{
    if (resume(window, save_slot_claim_latest(PUZZLE_STORE_GAMES)))
        return;
    g_autofree char *picture = puzzle_album_file_find_picture(window->own->picture, "/", NULL);
    if (picture)
        puzzle_next_game_picture(window, picture, NULL);
    else
        puzzle_loading_fall_back(window);
}

static void open_saved(PuzzleWindow *window, const char *path)
{
    if (g_strcmp0(autosave_path(&window->autosave), path) == 0)
        return;
    puzzle_window_drop_next(window);
    SaveSlot *slot = game_window_claim_slot(GAME_WINDOW(window), path);
    if (slot)
        game_window_show_problem(GAME_WINDOW(window), NULL);
    if (!slot || !resume(window, slot))
        puzzle_loading_fall_back(window);
}

void puzzle_next_game_files(PuzzleWindow *window, const char *const *paths,
                            const PuzzleLevel *model)
{
    g_autofree char *first = g_canonicalize_filename(paths[0], NULL);
    if (save_slot_belongs(PUZZLE_STORE_GAMES, paths[0])) {
        open_saved(window, paths[0]);
        return;
    }
    gboolean is_folder = !paths[1] && g_file_test(first, G_FILE_TEST_IS_DIR);
    gboolean is_album = !paths[1] && !is_folder && puzzle_album_file_is_album(first);
    g_autoptr(GError) error = NULL;
    g_autoptr(PuzzleAlbum) album =
        puzzle_album_file_open(paths, model ? model : window->own, &error);
    if (album)
        puzzle_next_game_album(window, album, is_folder || is_album ? first : "",
                               is_folder ? model != NULL : !is_album);
    else
        puzzle_loading_fall_back(window);
    game_window_report(GAME_WINDOW(window), error);
}

static void on_pasted_kept(const char *path, const GError *error, gpointer window)
{
    puzzle_window_drop_next(window);
    if (path)
        puzzle_next_game_picture(window, path, NULL);
    else
        puzzle_loading_fall_back(window);
    game_window_report(GAME_WINDOW(window), error);
    puzzle_window_update(window);
}

void puzzle_next_game_pasted(PuzzleWindow *window, GBytes *data)
{
    puzzle_loading_begin(window, (PuzzleNextGame){0});
    puzzle_prepare_pasted(data, window->next.loading, on_pasted_kept, window);
}

static void play_daily(PuzzleWindow *window)
{
    g_autofree char *day = daily_today(), *origin = g_strconcat(PUZZLE_DAY_PREFIX, day, NULL);
    g_autoptr(PuzzleAlbum) album =
        puzzle_album_new(puzzle_presets_daily(daily_seed("puzzle", day)));
    puzzle_next_game_album(window, album, origin, FALSE);
}

static void on_solved_daily_answered(DialogAnswer answer, void *data)
{
    PuzzleWindow *window = data;
    g_autofree char *day = daily_today();
    PuzzleOutcome outcome;
    if (answer == DIALOG_OTHER)
        play_daily(window);
    if (answer == DIALOG_ACCEPT && puzzle_results_find_day(day, &outcome)) {
        g_autofree char *text = puzzle_narration_to_share(&outcome);
        dialog_present(share_dialog_new(text), GTK_WINDOW(window));
    }
}

void puzzle_next_game_daily(PuzzleWindow *window)
{
    g_autofree char *day = daily_today();
    PuzzleOutcome outcome;
    if (!puzzle_results_find_day(day, &outcome)) {
        play_daily(window);
        return;
    }
    if (!window->play)
        puzzle_next_game_usual(window);
    g_autofree char *total = puzzle_narration_total(&outcome);
    DialogQuestion question = {
        .heading = _("You have solved today’s puzzle"),
        .text = total,
        .accept = _("_Share…"),
        .other = _("_Play Again"),
        .cancel = _("_Close"),
    };
    gtk_window_present(GTK_WINDOW(window));
    dialog_ask(GTK_WINDOW(window), &question, on_solved_daily_answered, window);
}

void puzzle_next_game_edited(PuzzleWindow *window, const PuzzleAlbum *album)
{
    clear_problem(window);
    if (!window->play)
        puzzle_next_game_album(window, album, "", FALSE);
    else if (window->result || !puzzle_album_equal(window->play->written, album))
        change_album(window, album, "");
}
