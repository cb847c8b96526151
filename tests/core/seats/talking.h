/* A user of the mock world whose host can carry plain chat, and the guest at its other end. */
#pragma once

#include "tests/core/world.h"

#define GUEST "bob@test"

typedef struct {
    GPtrArray *said; /* by the host, in order */
    GPtrArray *files;
    ParlourPrivacy privacy;
    gboolean sends_files;
    guint uploads;
    void (*on_upload)(void);
    GString *addressees; /* of all that was said, each with a space after it */
    char ticket[64];     /* of the last line */
    FateKind (*carry)(const char *text, const char *ticket); /* or NULL, and each line leaves */
} HostLog;

extern HostLog talk;

void talking_add_test(const char *path, void (*test)(void));
User *talking_user(const char *address);
/* In place of the last, and not yet online. */
void talking_start_core(User *user);
/* As after a crash. */
void talking_restart(User *user);

/* It takes the guest half a second to type, in which the pacer earns enough for an answer. */
void guest_sends(User *to, const ChatLine *line);
/* `from` is a contact or an occupant. `id` may be NULL. */
void guest_says_as(User *to, const char *from, const char *text, const char *id);
void guest_says(User *to, const char *text);
void occupant_says_to_room(User *to, const char *nick, const char *text);
/* The first closed cell, by name. */
void guest_moves(User *to);

/* The error that a server returns for a line, as a new string. */
char *talking_bounce_of(const char *from, const char *ticket, gboolean is_final);

/* What was said since the last call, one message after another; the text lasts until the next. */
const char *talking_take(void);

/* Alice, who has invited GUEST. */
User *talking_invite(FieldShape shape);
/* The same with the game begun, GUEST on turn, and all that was said taken. */
User *talking_start(FieldShape shape);
/* Plays until that side is on turn; FALSE if the game ended first. */
gboolean talking_pass_turn(User *alice, gboolean to_guest);
