/* Profanity calls the same hooks for a contact's new line, for stored history and for the player's
 * own lines. This finds the one call, if any, that belongs to the stanza just received. */
#pragma once

typedef enum {
    BEFORE_DISPLAY,
    AFTER_DISPLAY
} DisplayHook;

/* Profanity is about to handle this <message/>. */
void new_line_expect(const char *stanza);
/* It has gone on to something else. */
void new_line_forget(void);
/* Gives the stanza's text as a new string, at most once, and otherwise NULL. */
char *new_line_take(DisplayHook hook, const char *contact, const char *shown);
