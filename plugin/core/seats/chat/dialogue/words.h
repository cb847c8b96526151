/* The words that a guest can type, in English and in the language of this process. See
 * docs/reference/guests.md. */
#pragma once

#include <glib.h>

typedef enum {
    GUEST_CONVERSATION,
    GUEST_MOVES,
    GUEST_ATTEMPT,   /* perhaps meant as moves: "c7?", "maybe c7" */
    GUEST_NUMBER,    /* of a seat, in a room that does not say who is who */
    GUEST_PLAY_WITH, /* `play` and an argument, which between people is just talk */
    GUEST_YES,
    GUEST_NO,
    GUEST_PLAY,
    GUEST_BOARD,
    GUEST_TEXT,
    GUEST_PICTURE,
    GUEST_HELP,
    GUEST_DRAW,
    GUEST_RESIGN,
    GUEST_STOP,
    GUEST_LINK,
    GUEST_TOP,
    GUEST_STATS,
    GUEST_MEANINGS,
} GuestMeaning;

/* The translated word for a meaning from GUEST_YES on. */
const char *guest_input_word(GuestMeaning meaning);
/* One of the `play_word`s in a game's table, translated. */
const char *guest_input_translate(const char *word);

/* These take text from typing_simplify(). */

/* GUEST_CONVERSATION unless all of it is one of the words, or a common way to say one. */
GuestMeaning guest_words_find(const char *simple);
/* Whether it says "play" only to someone who is thinking of a game: "again". */
gboolean guest_words_is_encore(const char *simple);
/* What follows that word or its translation at the start of `simple`; or NULL. */
const char *guest_words_skip(const char *simple, const char *word);
/* The same for "play". */
const char *guest_words_skip_play(const char *simple);
/* A new string without "please" and the like. */
char *guest_words_drop_courtesies(const char *simple);
/* A new string without what people say around a move: "maybe", "I take". */
char *guest_words_drop_hedges(const char *simple);

/* Whether a line, as it was typed, asks for a game even where none is in the air. The bridge uses
 * this, so the file knows no game. */
gboolean guest_words_may_ask(const char *text);
