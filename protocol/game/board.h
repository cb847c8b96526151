/* One description of a board, for every seat that has no window of the game's own. The text, the
 * picture and the page are renderings of it, and know no game. */
#pragma once

#include "protocol/game/playthrough.h"

typedef enum {
    LOOK_CLOSED, /* a tile that hides something */
    LOOK_NUMBER, /* an opened tile with its `value`; 0 is blank */
    LOOK_FLAG,   /* a tile that `owner` has won */
    LOOK_MISSED, /* a closed tile that nobody won */
    LOOK_HOLE,   /* an empty place for a disc */
    LOOK_DISC,   /* of `owner` */
} Look;

typedef struct {
    Look look;
    guint8 value;
    Player owner;
    gboolean is_marked;  /* the news tells of it */
    gboolean is_winning; /* it is part of what decided the game */
    int move;            /* what choosing it plays, or NO_MOVE */
    char *name;          /* spoken: "C7, closed" */
} BoardCell;

typedef enum {
    LABELS_NONE,
    LABELS_LETTERS,
    LABELS_NUMBERS,
} Labels;

struct Board {
    /* These are set before the game describes the rest. */
    char *names[2];
    Player reader;    /* who is "you", or PLAYER_NONE */
    gboolean is_over; /* by any ending */
    Player ahead;     /* on turn, or the winner */
    gboolean has_points;
    guint8 score[2];
    char *status; /* whose turn it is, or who won */

    guint columns;
    guint rows;
    Labels column_labels;
    Labels row_labels;
    BoardCell *cells; /* row by row, from the top */
    Look piece;       /* what stands for a player */
    char *news;       /* what just happened, or the goal before the first move */
};

typedef struct {
    const char *names[2];
    Player reader;
    gboolean is_over;
    Player winner;
    const char *status;
    guint since; /* the count of moves that the reader has heard of */
} BoardRequest;

Board *board_describe(const Playthrough *game, const BoardRequest *request);
void board_free(Board *board);
/* For a game's `describe`. The cells make no move, and belong to nobody. */
void board_set_size(Board *board, guint columns, guint rows);
/* A new string, which is empty for LABELS_NONE. */
char *board_label(Labels labels, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Board, board_free)
