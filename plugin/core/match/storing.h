/* A match on disk: its file while it lasts, and its record once it is over. */
#pragma once

#include "plugin/core/disk/store.h"
#include "protocol/duel/duel.h"

typedef struct Storing Storing;

/* `counterpart` is bare: the contact, or the room. The duel stays the caller's. */
Storing *storing_new(const char *account, const char *counterpart, Duel *duel);
/* A match that has a file. It is of no use until storing_load_duel() has given its duel. */
Storing *storing_open(const char *account, const ShelvedDuel *kept, GError **error);
Duel *storing_load_duel(Storing *storing, GError **error);
void storing_free(Storing *storing);
/* Lets go of the file. What is stored after this goes to a new one. */
void storing_close(Storing *storing);

/* The other parts keep what must outlast the process here, each under keys of its own in [Match].
 * A missing key reads as FALSE or NULL. */
gboolean storing_get_flag(const Storing *storing, const char *key);
void storing_set_flag(Storing *storing, const char *key, gboolean value);
char *storing_get_text(const Storing *storing, const char *key);
void storing_set_text(Storing *storing, const char *key, const char *value);
/* For a part with a group of its own, which calls storing_touch() after each change. */
GKeyFile *storing_file(const Storing *storing);
void storing_touch(Storing *storing);

/* Whether it holds a file. */
gboolean storing_has_file(const Storing *storing);
gboolean storing_is_behind(const Storing *storing);
/* FALSE if something that must be stored is still not. */
gboolean storing_flush(Storing *storing);
/* Flushes if a message waits for that or the time has come, and otherwise sets that time. */
void storing_tick(Storing *storing);
gint64 storing_deadline(const Storing *storing);
/* Why the last flush failed, or NULL. */
const char *storing_error(const Storing *storing);
/* As the history knows them: by their own address where that is known, or else as room/nick. */
char *storing_opponent(const Storing *storing);
Record *storing_to_record(const Storing *storing);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Storing, storing_free)
