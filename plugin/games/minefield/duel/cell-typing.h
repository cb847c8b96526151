/* Tells the name of a cell, as it is typed on the field, from the start of a sentence. */
#pragma once

typedef enum {
    TYPED_WORDS, /* no more keys can make it a name */
    TYPED_PART,  /* a column or a row alone, which may also be a word */
    TYPED_CELL,  /* "c7", or "c7d8" from a player who thought again */
} TypedKind;

/* `keys` is not empty. `side` is the field's, in cells. */
TypedKind cell_typing_read(const char *keys, int side);
