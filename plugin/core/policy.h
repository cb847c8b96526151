/* What the core was told by core_set_*(). */
#pragma once

#include <gio/gio.h>

#include "base/settings.h"
#include "protocol/game/board.h"

/* Whether `sender`, a bare address or room/nick, may begin a game now. */
typedef gboolean (*Admission)(const char *sender, void *data);
/* Whether one guest may have another invited. Each is a bare address or room/nick. */
typedef gboolean (*InviteFilter)(const char *inviter, const char *invitee, void *data);
typedef gboolean (*GameFilter)(const Rules *rules);
/* Makes a PNG file of the board, which may go at once. `done` gets a GTask that returns GBytes. */
typedef void (*BoardPainter)(const Board *board, GCancellable *cancellable,
                             GAsyncReadyCallback done, void *data);

typedef struct {
    OpponentLevel level;
    guint pace_ms; /* the usual pause before a move */
} ComputerManner;

/* Whoever serves the pages that links open. */
typedef struct {
    const char *url; /* a link is this, "#" and a token */
    /* That page may have something new to show. It must not call the core before it returns. */
    void (*changed)(const char *page_id, void *data);
    void *data;
} PageHost;

typedef struct {
    char *player_name;
    Inviters inviters;
    Admission admits; /* or NULL */
    void *admission_data;
    gboolean no_display;
    GameFilter can_play; /* or NULL, for every game */
    gboolean takes_guests;
    InviteFilter may_invite; /* or NULL, for nobody */
    void *inviting_data;
    const ComputerManner *computer; /* it plays for the account; NULL if a person does */
    char *own_guest;          /* who plays for the account by chat, in place of either; or NULL */
    BoardPainter paint_board; /* or NULL, and then boards go as text */
    const PageHost *pages;    /* or NULL, and then there are no links */
    gsize work_limit;
} Policy;
