/* What a game for two tells everything else about itself. See docs/developers/writing-a-game.md.
 *
 * Rules do no I/O, read no clock and keep no state outside a Position. Text in the tables is marked
 * with N_(), and is translated by whoever shows it. */
#pragma once

#include <stddef.h>

#include "protocol/game/chain.h"
#include "protocol/game/level.h"

#define MAX_MOVES CHAIN_LENGTH
#define MAX_SCORE 255
#define NO_MOVE (-1)
#define POSITION_STATE_BYTES 640

typedef guint16 Move;
typedef struct Rules Rules;
typedef struct Playthrough Playthrough;
typedef struct Board Board;

typedef struct {
    Player turn;
    gboolean is_over;
    Player leader; /* once it is over, the winner; or PLAYER_NONE */
    guint8 score[2];
} GameStanding;

/* A plain value, whose padding is zero: copy it freely, and compare it as bytes. */
typedef struct {
    const Rules *rules;
    guint variant;
    guint moves;
    int last_move; /* NO_MOVE before the first */
    Player last_by;
    GameStanding standing;
    union {
        max_align_t aligned;
        guint8 bytes[POSITION_STATE_BYTES];
    } state; /* the game's own */
} Position;

/* A size or form of the game. The wire, the commands and the files call it the field. */
typedef struct {
    const char *name;
    const char *title;       /* on a button, in the context "field" */
    const char *description; /* in a sentence of terms */
    const char *play_word;   /* what a guest types for it, in the context "guest types" */
    guint move_limit;        /* every move is below this */
    const void *parameters;  /* the game's own */
} Variant;

typedef enum {
    READ_NOTHING, /* it is no move of this game */
    READ_MOVE,
    READ_MISTAKE, /* it was meant as one, but cannot be played */
} MoveReading;

struct Rules {
    const char *id; /* on the wire, in commands and in files */
    const char *title;
    const char *pitch;     /* the title with a few words, for someone who has never heard of it */
    const char *play_word; /* what a guest types for it, in the context "guest types" */
    const char *move_hint; /* "send a cell, such as C7" */
    const char *move_help; /* the same as a sentence, with more */
    /* Optional: what its practice files and settings are named after, in place of ID-practice. */
    const char *practice_name;

    const Variant *variants; /* the first is meant where none is named */
    guint variant_count;
    guint small_variant;       /* the one for a phone */
    guint move_size;           /* bytes on the wire: 1 or 2 */
    gboolean has_points;       /* otherwise the winner's score is 1, and every other 0 */
    gboolean has_unique_moves; /* no move can be made twice in a game */

    void (*start)(Position *position);
    GameStanding (*standing)(const Position *position);
    /* The game is not over, and the move is below the limit. NULL allows every such move. */
    gboolean (*is_legal)(const Position *position, Move move);
    /* Optional: slow work that depends on neither the move nor the seed. It runs on a thread while
     * the player thinks. NULL ends the game as too complex. A `work_limit` of 0 means the game's
     * own. */
    void *(*prepare)(const Position *position, gsize work_limit);
    GDestroyNotify free_prepared;
    /* The move is legal. A game without chance ignores the seed. */
    void (*apply)(Position *position, Move move, const void *prepared, const Seed *seed);

    /* Reads one move from the start of `text`, which is in lower case with single spaces, and steps
     * over it. A mistake comes with a new sentence in `why`. */
    MoveReading (*read_move)(const Position *position, const char **text, Move *move, char **why);
    /* Fills in the board's cells and news. The reader has heard of `since` moves. */
    void (*describe)(const Playthrough *game, guint since, Board *board);
    /* The rules in three sentences, as a new string. */
    char *(*explain)(const Position *position);

    /* The computer's move in a game that is not over. Any thread may call it. */
    Move (*choose)(const Position *position, OpponentLevel level, GRand *rand);
    /* Optional: whether the computer, on turn, takes a draw that is offered. */
    gboolean (*takes_draw)(const Position *position);
};

/* Before anything else, and in the order of the list. It replaces a game with the same id. */
void rules_register(const Rules *rules);
/* NULL past the last. The first game is the one that is meant where none is named. */
const Rules *rules_nth(guint index);
/* NULL for an unknown id. */
const Rules *rules_find(const char *id);
/* These take a name in any letter case, and fail with a G_OPTION_ERROR that lists the names. */
const Rules *rules_parse(const char *name, GError **error);
gboolean rules_parse_variant(const Rules *rules, const char *name, guint *variant, GError **error);
const char *rules_title(const Rules *rules);

/* Moves as they travel and are stored: `move_size` bytes each, the highest first. */
void moves_pack(const Rules *rules, const Move *moves, guint count, guint8 *bytes);
void moves_unpack(const Rules *rules, const guint8 *bytes, guint count, Move *moves);

void position_start(Position *position, const Rules *rules, guint variant);
const Variant *position_variant(const Position *position);
gboolean position_allows(const Position *position, guint move);
void position_apply(Position *position, Move move, const void *prepared, const Seed *seed);
/* The move that the clock makes: any legal one, with equal chances. */
Move position_random_move(const Position *position, guint32 random);
