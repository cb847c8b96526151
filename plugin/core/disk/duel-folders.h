/* Where duels are kept. File names alone tell the bridge when the game process is needed. */
#pragma once

#include "base/xml.h"

#define DUEL_NAME_ID_DIGITS 32
#define DUEL_NAME_KEY_DIGITS 16

typedef enum {
    DUELS_OPEN,    /* being played, or still owing the peer a message */
    DUELS_SETTLED, /* kept only to answer late messages */
} DuelFolder;

typedef struct {
    char id[DUEL_NAME_ID_DIGITS + 1];
    char peer_key[DUEL_NAME_KEY_DIGITS + 1];
} DuelName;

/* Addresses may be full or bare: only the bare part counts, so a room stands for its occupants. */

char *duel_folder_path(const char *account, DuelFolder which);
DuelName duel_name(const char *peer, const char *id);
char *duel_file_path_of(const char *account, DuelFolder which, const DuelName *duel);
char *duel_file_path(const char *account, DuelFolder which, const char *peer, const char *id);
char *duel_index_path(const char *account);
/* Whether it is safe to make a path of. */
gboolean duel_name_is_valid(const DuelName *duel);

/* Of every account: an array that owns its paths. */
GPtrArray *duel_files_of_all_accounts(void);
/* An array of DuelName. */
GArray *duel_folder_list(const char *account, DuelFolder which);
gboolean duel_name_is_with(const DuelName *duel, const char *peer);
/* Whether either folder has this duel. `id` may be any text, or NULL. */
gboolean duel_file_exists(const char *account, const char *peer, const char *id);

/* The file of a room's evening, which exists only for someone who has played there. */
char *evening_file_path(const char *account, const char *room);
/* Whether this element asks for what that file holds, or says that `own_nick` is missed. */
gboolean evening_file_is_wanted(const char *account, const char *room, const char *own_nick,
                                const XmlNode *element);
