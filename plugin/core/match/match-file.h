/* A match on disk: its file while it lasts, and its record once it is over. */
#pragma once

#include "base/presence.h"
#include "plugin/core/disk/store.h"
#include "plugin/core/host.h"
#include "protocol/duel/duel.h"

typedef struct MatchFile MatchFile;

/* `counterpart` is bare: the contact, or the room. With no account, nothing is ever written. The
 * duel stays the caller's. */
MatchFile *match_file_new(const char *account, const char *counterpart, gboolean in_room,
                          Duel *duel);
/* A match that has a file. It is of no use until match_file_load_duel() has given its duel. */
MatchFile *match_file_open(const char *account, const DuelName *kept, GError **error);
Duel *match_file_load_duel(MatchFile *file, GError **error);
void match_file_free(MatchFile *file);
/* Lets go of the file. What is stored after this goes to a new one. */
void match_file_close(MatchFile *file);

/* The contact or the room that the game's messages go to. */
const char *match_file_counterpart(const MatchFile *file);
gboolean match_file_is_in_room(const MatchFile *file);
/* The peer's device or nick, or NULL. */
const char *match_file_address(const MatchFile *file);
/* Notes who an occupant is, too. The first stands: later the nick may be another's. */
void match_file_set_address(MatchFile *file, const char *address, const Presence *presence);
/* From now on the game's messages go to `lender`, who holds a seat for `guest`. Both are bare, or
 * room/nick. Only while it holds no file. */
void match_file_set_lender(MatchFile *file, const char *lender, const char *guest);
/* For whom the counterpart holds a seat, or NULL. */
const char *match_file_guest(const MatchFile *file);
/* Whom our player plays: the contact or room/nick; the room while no nick is known. `kind` may be
 * NULL. */
const char *match_file_peer(const MatchFile *file, PeerKind *kind);

/* The other parts keep what must outlast the process here, each under keys of its own in [Match].
 * A missing key reads as FALSE or NULL. */
gboolean match_file_get_flag(const MatchFile *file, const char *key);
void match_file_set_flag(MatchFile *file, const char *key, gboolean value);
char *match_file_get_text(const MatchFile *file, const char *key);
void match_file_set_text(MatchFile *file, const char *key, const char *value);
/* For a seat, which has a group of its own and calls match_file_touch() after each change. */
GKeyFile *match_file_keys(const MatchFile *file);
void match_file_touch(MatchFile *file);

/* Whether it holds a file, and whether that is among the unfinished ones. */
gboolean match_file_exists(const MatchFile *file);
gboolean match_file_is_open(const MatchFile *file);
DuelName match_file_name(const MatchFile *file);
gboolean match_file_is_behind(const MatchFile *file);
/* FALSE if something that must be stored is still not. */
gboolean match_file_flush(MatchFile *file);
/* Flushes if a message waits for that or the time has come, and otherwise sets that time. */
void match_file_tick(MatchFile *file);
gint64 match_file_deadline(const MatchFile *file);
/* Why the last flush failed, or NULL. */
const char *match_file_error(const MatchFile *file);
/* As the history knows them: by their own address where that is known, or else by their occupant
 * id, or as room/nick. */
char *match_file_opponent(const MatchFile *file);
Record *match_file_to_record(const MatchFile *file);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(MatchFile, match_file_free)
