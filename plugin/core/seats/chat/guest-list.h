/* Each guest's latest duel, by their own address. A duel's file name cannot tell that: it is the
 * same for all of a room's occupants. The bridge asks here whose lines the game process needs. */
#pragma once

#include "plugin/core/disk/duel-folders.h"

typedef enum {
    GUEST_UNKNOWN,
    GUEST_INVITED,
    GUEST_PLAYING,
    GUEST_FORMER,
} GuestStanding;

/* `guest` is a contact or an occupant, normalised. `in_public` tells
 * an occupant's game before the whole room from their private one. */
typedef struct {
    const char *account;
    const char *guest;
    gboolean in_public;
} GuestKey;

gboolean guest_list_note(const GuestKey *key, const DuelName *duel, gboolean has_started,
                         GError **error);
void guest_list_forget(const GuestKey *key);
/* Sets `duel` unless the guest is unknown. That of a former one may have been cleared away. */
GuestStanding guest_list_find(const GuestKey *key, DuelName *duel);
/* Whether the guest's duel is unfinished, or so recent that any line may be about it. */
#define GUEST_REMATCH_DAYS 7
gboolean guest_list_may_play(const GuestKey *key);
/* The same, or the line asks for another game, however late. */
gboolean guest_list_wants(const GuestKey *key, const char *text);
/* Whether the account has an unfinished duel with any guest. */
gboolean guest_list_awaits_any(const char *account);

/* Whoever has written `stop` gets no reminder and no invitation, until they write `play`. Setting
 * it gives FALSE if it cannot be stored. */
gboolean guest_list_set_stopped(const char *account, const char *guest, gboolean has_stopped);
gboolean guest_list_has_stopped(const char *account, const char *guest);
