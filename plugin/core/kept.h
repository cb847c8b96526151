/* Where duels are kept. File names alone tell the bridge when the game process is needed. */
#pragma once

#include <glib.h>

#define KEPT_ID_DIGITS 32
#define KEPT_KEY_DIGITS 16

typedef enum {
    KEPT_OPEN,    /* being played, or still owing the peer a message */
    KEPT_SETTLED, /* kept only to answer late messages */
} KeptShelf;

typedef struct {
    char id[KEPT_ID_DIGITS + 1];
    char peer_key[KEPT_KEY_DIGITS + 1];
} KeptDuel;

/* Addresses may be full or bare: only the bare part counts, so a room stands for its occupants. */

char *kept_folder(const char *account, KeptShelf shelf);
KeptDuel kept_duel(const char *peer, const char *id);
char *kept_path_of(const char *account, KeptShelf shelf, const KeptDuel *duel);
char *kept_path(const char *account, KeptShelf shelf, const char *peer, const char *id);
/* Of every account: an array that owns its paths. */
GPtrArray *kept_all_open_paths(void);
/* An array of KeptDuel. */
GArray *kept_list(const char *account, KeptShelf shelf);
gboolean kept_is_with(const KeptDuel *duel, const char *peer);
/* Whether either shelf has this duel. `id` may be any text, or NULL. */
gboolean kept_exists(const char *account, const char *peer, const char *id);
