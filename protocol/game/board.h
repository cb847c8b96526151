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
    LOOK_PEG,    /* with its digit, the `value`, in board_peg_paint() */
    LOOK_MARKS,  /* an answer: `value` black marks and `grey` grey ones, of BOARD_MARKS places */
    LOOK_NOTHING,
} Look;

#define BOARD_MARKS 5
#define BOARD_PEG_COLOURS 8

typedef struct {
    Look look;
    guint8 value;
    guint8 grey;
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

/* For a move of several parts. Its keys are the pegs from 1 to `keys`. The move is the number in
 * base `keys` whose digits are the pressed pegs less one, the first press highest. */
typedef struct {
    guint keys; /* 0 where a move is one cell */
    guint presses;
} Keypad;

typedef struct {
    guint32 colour; /* 0xRRGGBB */
    guint32 ink;    /* of what is written on it */
} PegPaint;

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
    BoardCell *cells;  /* row by row, from the top */
    gboolean is_split; /* each player has half the columns, board_first_player() the left */
    Keypad keypad;
    Look piece; /* what stands for a player */
    char *news; /* what just happened, or the goal before the first move */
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
/* The reader keeps the first place, colour and sign from game to game. */
Player board_first_player(const Board *board);
/* `digit` is from 1 to BOARD_PEG_COLOURS. */
PegPaint board_peg_paint(guint digit);
/* A new string, which is empty for LABELS_NONE. */
char *board_label(Labels labels, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Board, board_free)
