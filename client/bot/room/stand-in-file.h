/* What the bot remembers of a stand-in, so that it can come back. Its games and its key are filed
 * under its alias, as any account's are. */
#pragma once

#include <glib.h>

/* How long a stand-in's files stay after it was last saved, in seconds. The first covers an
 * evening, and the second is how long an opponent's Parlour repeats an ending. */
#define STAND_IN_KEPT_SECONDS (24 * 3600)
#define STAND_IN_KEPT_UNFINISHED_SECONDS (30 * 24 * 3600)

typedef struct {
    char *id;
    char *guest;            /* room/nick */
    char *identity;         /* the guest's, as presence_identity() */
    char *nick;             /* its own */
    gboolean is_unfinished; /* it is in a duel or a tournament, or owes the guest a result */
} StandInFile;

/* `account` is always the bot's own. */

/* It needs a nick before it is saved. */
StandInFile *stand_in_file_new(const char *guest, const char *identity);
void stand_in_file_free(StandInFile *file);
char *stand_in_file_alias(const StandInFile *file, const char *account);
/* A failure is reported. */
void stand_in_file_save(const StandInFile *file, const char *account);
/* Removes all that is left of the stand-ins whose time is up, of any room, and gives this room's
 * others in an array that does not own them. `now` is in Unix seconds. */
GPtrArray *stand_in_files_load(const char *account, const char *room, gint64 now);
