/* The puzzle's window. window.c runs the game on show, next-game.c starts others, import.c takes in
 * pictures and files, and actions.c has the menu's commands. */
#pragma once

#include "base/autosave.h"
#include "plugin/games/puzzle/ui/view.h"
#include "plugin/shell/window/game-window.h"

#define PUZZLE_SETTING_NUMBERS "puzzle/numbers"

#define PUZZLE_TYPE_WINDOW (puzzle_window_get_type())
G_DECLARE_FINAL_TYPE(PuzzleWindow, puzzle_window, PUZZLE, WINDOW, GameWindow)

typedef enum {
    PUZZLE_NEXT_GAME_FROM_FILE = 1 << 0, /* its settings do not become the player's own */
    PUZZLE_NEXT_GAME_ORIENT = 1 << 1,    /* columns and rows may trade places to suit the picture */
    PUZZLE_NEXT_GAME_RESUMED = 1 << 2,
} PuzzleNextGameFlags;

/* A game that replaces the one on show once its picture has loaded and the player agrees. */
typedef struct {
    PuzzlePlay *play;
    GdkPixbuf *picture;
    PuzzleNextGameFlags flags;
    GCancellable *loading;
    GtkWidget *question; /* weak */
} PuzzleNextGame;

struct _PuzzleWindow {
    GameWindow parent;
    GtkWidget *pages;
    PuzzleView *view;
    GtkWidget *result; /* instead of the view, or NULL */

    PuzzlePlay *play; /* NULL until the first game is ready */
    GdkPixbuf *picture;
    PuzzleNextGameFlags flags;
    GCancellable *loading; /* the picture of the album's next puzzle */
    char *verdict;         /* how the last solved puzzle compares with the bests */
    int solved;            /* puzzles of this album */
    gboolean greeted;      /* the shuffle has been announced */
    gboolean on_disk;      /* the game's file is this window's to remove */
    PuzzleNextGame next;
    PuzzleLevel *own;  /* the player's own settings, for new pictures */
    GtkWidget *dialog; /* weak */

    Autosave autosave;
    guint frame_callback, timer;
};

PuzzleWindow *puzzle_window_new(void);

/* Shows the play, which has been set up, in place of the last, and takes it over. */
void puzzle_window_start(PuzzleWindow *window, PuzzlePlay *play, GdkPixbuf *picture,
                         PuzzleNextGameFlags flags);
/* Brings the play up to now, ahead of an input. */
void puzzle_window_catch_up(PuzzleWindow *window);
/* Shows what an input has changed. */
void puzzle_window_update(PuzzleWindow *window);
void puzzle_window_save(PuzzleWindow *window);
/* Removes the game's file. */
void puzzle_window_forget(PuzzleWindow *window);
/* Does nothing for NULL. */
void puzzle_window_report(PuzzleWindow *window, const GError *error);

/* The unfinished game, or else the last settings. */
void puzzle_next_game_usual(PuzzleWindow *window);
/* Resumes the album's unfinished game, unless that is the one on show. */
void puzzle_next_game_album(PuzzleWindow *window, const PuzzleAlbum *album,
                            PuzzleNextGameFlags flags);
/* A picture, with the player's own settings or those of `model`. */
void puzzle_next_game_picture(PuzzleWindow *window, const char *picture, const PuzzleLevel *model);
/* A picture or a .puzzle file. */
void puzzle_next_game_file(PuzzleWindow *window, const char *path);
void puzzle_next_game_pasted(PuzzleWindow *window, GBytes *data);
/* The album on show with new settings. The game goes on if they allow it. */
void puzzle_next_game_edited(PuzzleWindow *window, const PuzzleAlbum *album);
void puzzle_next_game_withdraw(PuzzleWindow *window);

void puzzle_import_accept_drops(PuzzleWindow *window);
void puzzle_import_paste(PuzzleWindow *window);

void puzzle_actions_add(PuzzleWindow *window);
