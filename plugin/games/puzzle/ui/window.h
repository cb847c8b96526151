/* The puzzle's window. window.c runs the game on show, next-game.c decides which other to start and
 * loading.c starts it, import.c takes in pictures and files, and actions.c has the menu's commands.
 *
 * Signals:
 *   "stuck" (): the next picture of the game on show cannot be used.
 */
#pragma once

#include "base/save-slot.h"
#include "base/solo/autosave.h"
#include "plugin/games/puzzle/ui/view.h"
#include "plugin/shell/window/game-window.h"

#define PUZZLE_SETTING_NUMBERS "puzzle/numbers"

#define PUZZLE_TYPE_WINDOW (puzzle_window_get_type())
G_DECLARE_FINAL_TYPE(PuzzleWindow, puzzle_window, PUZZLE, WINDOW, GameWindow)

/* A game that replaces the one on show once its picture has loaded and the player agrees. */
typedef struct {
    PuzzlePlay *play;
    SaveSlot *slot;  /* where it is saved already, or NULL */
    gboolean is_own; /* the player chose its settings, which then hold for the next picture too */
    gboolean is_sequel; /* it has taken over the progress of the one on show */
    gboolean backwards; /* which way to pass over a picture that cannot be used */
    guint passed;       /* how many were */
    GdkPixbuf *picture;
    GCancellable *loading;
    GtkWidget *question; /* weak */
} PuzzleNextGame;

struct _PuzzleWindow {
    GameWindow parent;
    GtkWidget *pages;
    GtkWidget *album_bar, *place; /* NULL until there is an album */
    PuzzleView *view;
    GtkWidget *result; /* instead of the view, or NULL */

    PuzzlePlay *play; /* NULL until a game is ready */
    gboolean is_own;
    GCancellable *loading; /* the picture of the album's next puzzle */
    int skipped_by;        /* 1 or -1 if the player skipped to that one, and else 0 */
    char *verdict;         /* how the last solved puzzle compares with the bests */
    gboolean celebrated;   /* the puzzle on show, for being solved */
    gboolean greeted;      /* its shuffle has been announced */
    gboolean is_begun;     /* the game on show has had a move, even if that was undone */
    gboolean numbered;
    PuzzleNextGame next;
    PuzzleLevel *own;  /* the player's own settings, for new pictures */
    GtkWidget *dialog; /* weak */

    Autosave autosave;
    guint frame_callback, timer;
};

/* Add its actions, and then call puzzle_window_update(). */
PuzzleWindow *puzzle_window_new(const Game *descriptor);

/* Shows the next game, which has been set up, in place of the last, and takes it over. */
void puzzle_window_start(PuzzleWindow *window);
/* Gives up the game that is on its way, if any. */
void puzzle_window_drop_next(PuzzleWindow *window);
void puzzle_window_close_question(PuzzleWindow *window);
/* Brings the play up to now, ahead of an input. */
void puzzle_window_catch_up(PuzzleWindow *window);
/* Shows what an input has changed. */
void puzzle_window_update(PuzzleWindow *window);
/* To the album's next puzzle for 1, and the one before for -1. */
void puzzle_window_skip(PuzzleWindow *window, int by);
void puzzle_window_restart(PuzzleWindow *window, gboolean same_shuffle);
void puzzle_window_save(PuzzleWindow *window);
/* Removes the game's file. */
void puzzle_window_forget(PuzzleWindow *window);
/* Makes the settings on show those of the next picture and the next run, if they are the player's.
 */
void puzzle_window_remember(PuzzleWindow *window);

/* The unfinished game, or else the last settings. */
void puzzle_next_game_usual(PuzzleWindow *window);
/* Resumes the album's unfinished game, if there is one. `origin` is as in a PuzzlePlay. */
void puzzle_next_game_album(PuzzleWindow *window, const PuzzleAlbum *album, const char *origin,
                            gboolean is_own);
/* A picture, with the player's own settings or those of `model`. */
void puzzle_next_game_picture(PuzzleWindow *window, const char *picture, const PuzzleLevel *model);
/* Likewise pictures and folders; or a .puzzle file, or a saved game. `paths` ends with NULL. */
void puzzle_next_game_files(PuzzleWindow *window, const char *const *paths,
                            const PuzzleLevel *model);
void puzzle_next_game_pasted(PuzzleWindow *window, GBytes *data);
void puzzle_next_game_daily(PuzzleWindow *window);
/* The album on show, changed. The game goes on as far as the change allows. */
void puzzle_next_game_edited(PuzzleWindow *window, const PuzzleAlbum *album);

/* Takes over the play and the slot of `next`, in place of any game that was on its way. With no
 * play, it only shows that something is loading. */
void puzzle_loading_begin(PuzzleWindow *window, PuzzleNextGame next);
/* So that an empty window has something to play. */
void puzzle_loading_fall_back(PuzzleWindow *window);
/* Lets the player find or pass over a picture that the game on show cannot load. */
void puzzle_loading_attach(PuzzleWindow *window);

void puzzle_import_accept_drops(PuzzleWindow *window);
void puzzle_import_paste(PuzzleWindow *window);

void puzzle_actions_add(PuzzleWindow *window);
