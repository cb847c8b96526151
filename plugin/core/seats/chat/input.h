/* What a line of a guest's chat means to the game. See docs/reference/guests.md. */
#pragma once

#include "plugin/core/seats/chat/dialogue/words.h"
#include "protocol/game/rules.h"

/* A line that is longer, not counting what it quotes, is conversation whatever it holds. */
#define GUEST_INPUT_MAX_BYTES 200
/* A seat's number has six digits. */
#define GUEST_LEAST_NUMBER 100000UL
#define GUEST_ANY_VARIANT (-1)

typedef struct {
    GuestMeaning meaning;
    guint number;
    /* What GUEST_PLAY or GUEST_PLAY_WITH names, if anything. */
    const Rules *rules;
    int variant;
    gboolean is_encore; /* as guest_words_is_encore() */
    /* What follows in GUEST_PLAY_WITH, as it was typed: a level, a nick or an address. */
    char argument[GUEST_INPUT_MAX_BYTES + 1];
    /* Of GUEST_MOVES and GUEST_ATTEMPT, as the rules' `read_move` takes them. */
    char moves[GUEST_INPUT_MAX_BYTES + 1];
} GuestInput;

/* Moves may be those of any game. */
GuestInput guest_input_read(const char *text);
/* The same for a line that may begin with our `nick`. */
GuestInput guest_input_read_as(const char *text, const char *nick);
/* The name of the computer's level that an `argument` asks for, or NULL. */
const char *guest_level_read(const char *argument);
/* Whether they are all moves of the game that this position belongs to, playable or not. */
gboolean guest_moves_fit(const char *moves, const Position *position);
