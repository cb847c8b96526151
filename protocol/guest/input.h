/* What a line of a guest's chat means to the game. See docs/guests.md. */
#pragma once

#include <glib.h>

/* A longer line is conversation, whatever it holds. */
#define GUEST_INPUT_MAX_BYTES 200
/* A seat's number has six digits. */
#define GUEST_LEAST_NUMBER 100000UL

typedef enum {
    GUEST_CONVERSATION,
    GUEST_CELLS,
    GUEST_NUMBER, /* of a seat, in a room that does not say who is who */
    GUEST_YES,
    GUEST_NO,
    GUEST_PLAY,
    GUEST_PLAY_CLASSIC,
    GUEST_PLAY_QUICK,
    GUEST_BOARD,
    GUEST_TEXT,
    GUEST_PICTURE,
    GUEST_HELP,
    GUEST_DRAW,
    GUEST_RESIGN,
    GUEST_MEANINGS,
} GuestMeaning;

/* As it was typed, so it may lie off the field. */
typedef struct {
    char letter; /* 'A' to 'Z' */
    guint8 number;
} TypedCell;

typedef struct {
    GuestMeaning meaning;
    guint number;
    guint count;
    TypedCell cells[GUEST_INPUT_MAX_BYTES / 2];
} GuestInput;

/* Words are understood in English and in the language of this process. */
GuestInput guest_input_read(const char *text);
/* The translated word for a meaning from GUEST_YES on. */
const char *guest_input_word(GuestMeaning meaning);

static inline gboolean guest_asks_to_play(GuestMeaning meaning)
{
    return meaning >= GUEST_PLAY && meaning <= GUEST_PLAY_QUICK;
}
