/* A board for a guest: all that its text and its picture show. */
#pragma once

#include "protocol/dealing/field.h"

/* What a small phone shows of a fenced block without wrapping. */
#define GUEST_BOARD_COLUMNS 32

typedef struct {
    Field field;
    Layout unfound;                 /* empty until the game is over */
    guint8 marked[FIELD_MAX_CELLS]; /* the clicks that `news` tells of */
    Player reader;                  /* PLAYER_NONE in a room, where both players read it */
    Player ahead;                   /* on turn, or the winner */
    char *labels[2];
    char *news; /* what just happened */
    char *status;
} GuestBoard;

void guest_board_free(GuestBoard *board);
/* Changes `text`, which may be NULL, in place. */
char *guest_make_plain(char *text);
/* A fenced block (XEP-0393), with no line break after it. */
char *guest_board_to_text(const GuestBoard *board);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(GuestBoard, guest_board_free)
