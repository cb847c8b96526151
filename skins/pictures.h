/* What a skin holds, in the order of its file. */
#pragma once

typedef enum {
    SKIN_BLANK, /* SKIN_BLANK + n is the number n, up to 8 */
    SKIN_CLOSED = 9,
    SKIN_MARK_FIRST,
    SKIN_MARK_SECOND,
    SKIN_TURN_FIRST,
    SKIN_TURN_SECOND,
    SKIN_VICTORY,
    SKIN_SPECIAL, /* holds the colours, and is never drawn */
} SkinPicture;

typedef enum {
    SKIN_COLOUR_FIRST,
    SKIN_COLOUR_SECOND,
    SKIN_COLOUR_FIELD,
    SKIN_COLOUR_LAST_MOVE,
    SKIN_COLOURS,
} SkinColour;
