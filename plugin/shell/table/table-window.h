/* A window with a table: the base of duels, practice, watching and review. It speaks and sounds
 * each move, and has the actions "last-move", "read-score", "review" and "export". The last two
 * wait for the end of the game, since a review shows the odds. */
#pragma once

#include "plugin/shell/table/message-bar.h"
#include "plugin/shell/table/table.h"
#include "plugin/shell/window/game-window.h"

#define TABLE_TYPE_WINDOW (table_window_get_type())
G_DECLARE_DERIVABLE_TYPE(TableWindow, table_window, TABLE, WINDOW, GameWindow)

struct _TableWindowClass {
    GameWindowClass parent_class;

    /* A new record of the game. NULL where there is none, nor then a review or an export. */
    Record *(*to_record)(TableWindow *window);
    /* May be NULL in a window whose scenes cannot be clicked. */
    void (*choose_move)(TableWindow *window, guint move);
};

/* The game must have a table. */
void *table_window_new(GType type, const Rules *rules);
/* For a game being played. The status shows with the next table_window_show_strip(), and the
 * window's title gains whose turn it is. */
void table_window_show(TableWindow *window, const Scene *scene, const char *status);
/* Sets the table only, and makes no sound. */
void table_window_show_silently(TableWindow *window, const Scene *scene);
/* If the scene brings the result of a pending click, shows its cells alone and returns TRUE. */
gboolean table_window_hurry_result(TableWindow *window, const Scene *scene);
/* The next scene is of another game. */
void table_window_start_over(TableWindow *window);

/* The title as it was set, without the turn. */
const char *table_window_get_name(TableWindow *window);
DuelTable *table_window_get_table(TableWindow *window);

/* During play, with neither heading nor text, the window supplies the last move. */
void table_window_show_strip(TableWindow *window, const BarContent *content);
/* Puts this under the table, instead of the message bar. */
void table_window_replace_strip(TableWindow *window, GtkWidget *widget);
/* Puts this to the right of both, where it scrolls if it must. */
void table_window_add_side(TableWindow *window, GtkWidget *widget);
