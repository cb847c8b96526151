/* What a game tells the shell about itself. Text is marked with N_() and translated by the
 * shell. Each table ends with {0}; any table or hook but `open` may be NULL. */
#pragma once

#include <gtk/gtk.h>

#include "base/solo/results.h"

typedef struct _Core Core;
typedef struct GameTable GameTable;

/* A line of the shortcuts window. With an action, the keys also activate it in every window of
 * the game that has that action, and the menu shows them. */
typedef struct {
    const char *title;
    const char *keys;   /* "<Control>n", alternatives as "Return space", a range as "1...8" */
    const char *action; /* "win.new", or NULL for keys that the game handles itself */
} GameShortcut;

/* An item is hidden in windows that lack its action. A boolean action shows as a check box, and
 * "win.level::expert" as a radio button. */
typedef struct GameMenuItem {
    const char *label; /* with a mnemonic: "_New Game" */
    const char *action;
    const struct GameMenuItem *submenu; /* instead of an action */
    gboolean starts_section;
} GameMenuItem;

/* `parlour NAME ARGUMENTS`. */
typedef struct GameCommand {
    const char *name;
    const char *arguments; /* for --help: "[FILE]" */
    const char *summary;
    const GOptionEntry *options; /* parsed before `run`, with --help and --version */
    guint min_arguments;
    guint max_arguments;
    /* Gets the remaining arguments, NULL-terminated, and returns the exit status. No display is
     * open until it calls app_need_display(). After status 0 the program runs on until its last
     * window closes. */
    int (*run)(char **arguments);
} GameCommand;

typedef struct {
    const char *heading;
    const char *text; /* plain text */
} GameRule;

/* A finished solo game in the player's language. The caller frees each text. */
typedef struct {
    char *what;     /* "Beginner" */
    char *result;   /* "12 moves in 0:45" */
    char *to_share; /* a few lines */
} GameResultWords;

typedef struct {
    const char *id;
    const char *title;
    const char *tagline; /* one short line, for the home window and About */
    /* Draws the icon into the square from (0, 0) to (1, 1). */
    void (*draw_icon)(cairo_t *cr);
    const GameRule *rules;
    const GameShortcut *shortcuts; /* the shell adds those that all windows have */
    const GameMenuItem *menu;      /* the shell adds Settings, Shortcuts, Rules and About */
    const GameCommand *commands;
    const GameTable *table; /* of a game for two; see table/game-table.h */

    /* Shows a window with that file, or for NULL with the unfinished game or else a new one.
     * The display is open. The home window passes records to a game that has a review. */
    void (*open)(const char *path);
    /* The family of save slots (base/save-slot.h) with its unfinished games. The home window lists
     * each, and resumes it by passing its path to `open`. */
    const char *saved_games;
    /* A translated line about the game in such a file ("Guess 4 of 15"), or NULL for none. */
    char *(*describe_saved)(const char *path);
    /* Shows today's game, for a game that has one each day. */
    void (*open_daily)(void);
    /* Words what the game gave to solo_results_add(). FALSE if that makes no sense. */
    gboolean (*describe_result)(const SoloResult *result, GameResultWords *words);
    /* Called once in a process that serves a chat client, perhaps with no display open. */
    void (*attach)(Core *core);
} Game;
