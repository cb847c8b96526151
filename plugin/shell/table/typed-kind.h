/* What keys typed on a board amount to. */
#pragma once

typedef enum {
    TYPED_WORDS,  /* no more keys can make it a move */
    TYPED_PART,   /* the start of a move, which may also be a word */
    TYPED_MOVE,   /* Enter may play it */
    TYPED_PIECES, /* each key has set a piece, which Backspace takes back; Enter may play them */
} TypedKind;
