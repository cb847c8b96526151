/* The life of one `parlour` process. Any number may run side by side: one for each chat client,
 * and those started by hand. A process runs while anything holds it. */
#pragma once

#include "plugin/shell/game.h"

/* A window of the shell's own, which app_open() opens as it does a game. */
typedef struct {
    const char *id;
    void (*present)(void);
} AppWindow;

/* `games` ends with NULL, and `shell_windows` with {0}. */
void app_init(const Game *const *games, const AppWindow *shell_windows);

const Game *const *app_get_games(void);
const Game *app_find_game(const char *id);

/* Opens the display and sets up the theme, unless that is done. FALSE if there is none. */
gboolean app_open_display(void);
/* The same for a command that cannot do without: it also prints why. */
gboolean app_need_display(void);

void app_hold(void);
void app_release(void);
gboolean app_is_held(void);
/* Holds the process until the window is destroyed. Game windows and the shell's dialogs do so
 * by themselves. */
void app_add_window(GtkWindow *window);
/* Asks every window to close, as its close button would. */
void app_close_windows(void);

/* Opens a game by its id, or "home", or "settings". `path` is a file for the game, or NULL.
 * FALSE for an unknown id, or with no display. */
gboolean app_open(const char *id, const char *path);
/* Calls every game's `attach`. */
void app_attach(Core *core);
/* NULL in a process that serves no chat client. */
Core *app_get_core(void);
