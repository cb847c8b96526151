/* The window that every game is played in: a header bar with the menu, a bar for problems, the
 * game's content and a status line. Use it as it is, or derive from it and set "game".
 *
 * F1 opens the rules, F10 the menu, Ctrl+? the shortcuts and Ctrl+comma the settings; F11 is
 * full screen; Ctrl+W closes the window and Ctrl+Q all of them. Every way of closing emits
 * "delete-event" first: return TRUE to ask the player, and gtk_widget_destroy() afterwards.
 *
 * At 448x320 the content gets 448x250, or 448x274 while the status line is hidden.
 */
#pragma once

#include "base/save-slot.h"
#include "plugin/shell/game.h"

#define GAME_TYPE_WINDOW (game_window_get_type())
G_DECLARE_DERIVABLE_TYPE(GameWindow, game_window, GAME, WINDOW, GtkWindow)

struct _GameWindowClass {
    GtkWindowClass parent_class;
};

/* Show it with gtk_window_present(). `game` is NULL for a window that belongs to no game. */
GameWindow *game_window_new(const Game *game);

/* Call once. It shows `content` and all that is in it, "no-show-all" aside. */
void game_window_set_content(GameWindow *window, GtkWidget *content);
/* Opens at the size that the last window of this `kind` ("mastermind") had, or else this one. */
void game_window_remember_size(GameWindow *window, const char *kind, int width, int height);

/* The "win." actions: add the game's own with g_action_map_add_action_entries(). */
GActionMap *game_window_get_actions(GameWindow *window);
void game_window_enable_action(GameWindow *window, const char *name, gboolean enabled);

/* For packing buttons, which the caller shows. For pictures on them see glyph.h. */
GtkHeaderBar *game_window_get_header_bar(GameWindow *window);
/* The title is the game's until gtk_window_set_title(). All text below is plain, not markup. */
void game_window_set_subtitle(GameWindow *window, const char *subtitle);

/* NULL hides the line, as it is at first. Screen readers can read it, but only announce()
 * makes them speak. */
void game_window_set_status(GameWindow *window, const char *text);
/* Shows and announces the sentence until the player dismisses it. NULL takes it away. */
void game_window_show_problem(GameWindow *window, const char *text);
/* Shows the error's message so. Does nothing for NULL. */
void game_window_report(GameWindow *window, const GError *error);
/* Claims a saved game's slot, or says that another window has it and gives NULL. */
SaveSlot *game_window_claim_slot(GameWindow *window, const char *path);
/* For content that must never move: takes the bar out, to be placed over something, however
 * narrow. The window keeps a reference. */
GtkWidget *game_window_take_problem_bar(GameWindow *window);
/* The sentence on show, or NULL. */
const char *game_window_get_problem(GameWindow *window);
