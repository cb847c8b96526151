/* What a game for two gives the shell, which makes its duel, watch and practice windows of it.
 * Strings are new and translated. A Scene that a hook gets is always of that game. */
#pragma once

#include "plugin/shell/game.h"
#include "plugin/shell/table/scene.h"
#include "plugin/shell/table/typed-kind.h"

typedef struct {
    int width;
    int height;
    GdkRectangle field; /* the part that the result is shown over */
} BoardSize;

struct GameTable {
    /* The board, which takes the keyboard. It has a signal "move-chosen" (guint), to emit while the
     * scene says `can_move`. The scene outlives it, and is a game's start until the first update.
     */
    GtkWidget *(*board_new)(const Scene *scene);
    /* The scene has changed. In a hurry only a move's result need show: a full update follows. */
    void (*board_update)(GtkWidget *board, gboolean is_hurried);
    /* The largest that fits into this room, or else the smallest that can be played. */
    BoardSize (*board_fit)(const Position *position, int width, int height);
    /* Tells keys typed on the board from the start of a sentence, which goes to the chat. */
    TypedKind (*read_keys)(const Position *position, const char *keys);
    /* The last move, of which there is one. `reader` is "you", or PLAYER_NONE. */
    char *(*describe_move)(const Scene *scene, Player reader);
    /* The line before the first move. */
    char *(*describe_goal)(const Position *position);

    /* The rest may be NULL. */

    void (*board_go_to_last_move)(GtkWidget *board);
    /* The panels show the skin's flags for the players, in place of art_disc() and an arrow. */
    gboolean has_flags;
    /* With it, the panels show the scores and a pip for each point. */
    guint (*points_to_win)(const Position *position);
    /* How many of the latest moves scored in a row. */
    guint (*count_run)(const Scene *scene);
    /* What is left to play for, between the panels: as a number, in words and as a symbol in the
     * current colour. All three or none. */
    guint (*count_left)(const Position *position);
    char *(*describe_left)(const Position *position);
    void (*draw_left)(cairo_t *cr, double x, double y, double radius);
    /* That the clock moved for the player of this name, or for NULL for the reader. */
    char *(*describe_lateness)(const char *name);
    /* With N_(): why the winner of a tournament is ahead, if it is by the scores of the games. */
    const char *won_by_margin;
    /* With several variants: an item "win.field::NAME" for each, in their order. */
    const GameMenuItem *variants;
    /* Opens a finished game, and takes the record. The game's `open` passes records to
     * replay_open(). */
    void (*review)(Record *record);
    /* What `parlour replay --text` prints: the last board, or to `review` a verdict on each move.
     */
    char *(*record_text)(const Record *record, gboolean review, GError **error);
};
