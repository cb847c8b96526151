/* What a line of a guest's chat means to the game. See docs/players/guests.md. */
#pragma once

#include "protocol/game/rules.h"

/* A longer line is conversation, whatever it holds. */
#define GUEST_INPUT_MAX_BYTES 200
/* A seat's number has six digits. */
#define GUEST_LEAST_NUMBER 100000UL

typedef enum {
    GUEST_CONVERSATION,
    GUEST_MOVES,
    GUEST_NUMBER, /* of a seat, in a room that does not say who is who */
    GUEST_YES,
    GUEST_NO,
    GUEST_PLAY,
    GUEST_BOARD,
    GUEST_TEXT,
    GUEST_PICTURE,
    GUEST_HELP,
    GUEST_DRAW,
    GUEST_RESIGN,
    GUEST_MEANINGS,
} GuestMeaning;

#define GUEST_ANY_VARIANT (-1)

typedef struct {
    GuestMeaning meaning;
    guint number;
    /* What GUEST_PLAY names, if anything. */
    const Rules *rules;
    int variant;
    char moves[GUEST_INPUT_MAX_BYTES + 1]; /* as the rules' `read_move` takes them */
} GuestInput;

/* Words are understood in English and in the language of this process. Moves may be those of
 * any game. */
GuestInput guest_input_read(const char *text);
/* The translated word for a meaning from GUEST_YES on. */
const char *guest_input_word(GuestMeaning meaning);
/* One of the `play_word`s in a game's table, translated. */
const char *guest_input_translate(const char *word);
/* Whether they are all moves of the game that this position belongs to, playable or not. */
gboolean guest_moves_fit(const char *moves, const Position *position);
