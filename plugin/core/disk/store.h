/* One duel's file, held against every other process for as long as this is open. */
#pragma once

#include "plugin/core/disk/duel-folders.h"

#define STORE_VERSION 3

/* Who plays, and where. Every key but the first two may be missing. */
#define MATCH_GROUP "Match"
#define MATCH_KEY_ACCOUNT "account"
#define MATCH_KEY_COUNTERPART "counterpart"
#define MATCH_KEY_ADDRESS "address"
#define MATCH_KEY_REAL_ADDRESS "real-address" /* of an occupant, where the room shows it */
#define MATCH_KEY_OCCUPANT "occupant"         /* as in a Record */
#define MATCH_KEY_IN_ROOM "in-room"
#define MATCH_KEY_GUEST "guest"             /* for whom the counterpart, a bot, holds a seat */
#define MATCH_KEY_BORROWER "borrower"       /* in that bot: who asked for the seat */
#define MATCH_KEY_SERIES_OPEN "series-open" /* it is over, and the next game has not begun */
#define MATCH_KEY_ENDING_OWED "ending-owed" /* to a guest, so it stays in the open folder */
#define MATCH_KEY_SERIES_HELD "series-held" /* only a player calls that game */

/* Each seat has a group of its own. */
#define OWN_SEAT_GROUP "Own"
#define PEER_SEAT_GROUP "Peer"
#define SEAT_KEY_KIND "seat"
#define SEAT_KEY_GUEST "guest"         /* the address of somebody who plays by chat */
#define SEAT_KEY_IN_PUBLIC "in-public" /* they play before the whole room */
/* The kind of the seat that is the account's own: a window, or in a bot the computer. */
#define SEAT_KIND_OWNER "owner"
#define MATCH_KEY_PARKED "parked" /* the player has put it away */
#define MATCH_KEY_IDLE "idle"     /* it went to sleep with no work left */

typedef struct Store Store;

/* Both fail with G_FILE_ERROR_AGAIN if the duel is another process's: for a new one, also if it
 * has a file already. */
Store *store_create(const char *account, const char *peer, const char *id, GError **error);
Store *store_open(const char *account, const DuelName *kept, GError **error);
void store_close(Store *store);

DuelFolder store_folder(const Store *store);
/* An older file is brought up to date. A damaged one is moved aside, and one from a newer version
 * is left alone. */
GKeyFile *store_read(Store *store, GError **error);
/* For a file that store_read() gave but whose values make no sense. */
void store_set_aside(Store *store, GError **error);
/* Atomic and durable. */
gboolean store_write(Store *store, GKeyFile *file, DuelFolder which, GError **error);

/* Reads without holding the duel. */
GKeyFile *store_peek(const char *path, GError **error);
/* The same, but a damaged file stays where it is, and gives NULL. */
GKeyFile *store_glance(const char *path);
/* Whom the player plays: the contact, or room/nick; the room while a challenge is open. */
char *store_file_peer(GKeyFile *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_close)
