/* Where duels are kept. File names alone tell the bridge when the game process is needed. */
#pragma once

#include "base/xml.h"

#define SHELF_ID_DIGITS 32
#define SHELF_KEY_DIGITS 16

typedef enum {
    SHELF_OPEN,    /* being played, or still owing the peer a message */
    SHELF_SETTLED, /* kept only to answer late messages */
} Shelf;

typedef struct {
    char id[SHELF_ID_DIGITS + 1];
    char peer_key[SHELF_KEY_DIGITS + 1];
} ShelvedDuel;

/* Addresses may be full or bare: only the bare part counts, so a room stands for its occupants. */

char *shelf_folder(const char *account, Shelf shelf);
ShelvedDuel shelf_duel(const char *peer, const char *id);
char *shelf_path_of(const char *account, Shelf shelf, const ShelvedDuel *duel);
char *shelf_path(const char *account, Shelf shelf, const char *peer, const char *id);
/* Of every account: an array that owns its paths. */
GPtrArray *shelf_all_open_paths(void);
/* An array of ShelvedDuel. */
GArray *shelf_list(const char *account, Shelf shelf);
gboolean shelf_is_with(const ShelvedDuel *duel, const char *peer);
/* Whether either shelf has this duel. `id` may be any text, or NULL. */
gboolean shelf_exists(const char *account, const char *peer, const char *id);

/* The file of a room's evening, which exists only for someone who has played there. */
char *shelf_evening_path(const char *account, const char *room);
/* Whether this element asks for what that file holds, or says that `own_nick` is missed. */
gboolean shelf_evening_is_wanted(const char *account, const char *room, const char *own_nick,
                                 const XmlNode *element);
