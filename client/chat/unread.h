/* The unread messages that no other client of the account was given. They are on disk until they
 * have been read or passed on. A second such list keeps our own lines that may not have been sent.
 */
#pragma once

#include <glib.h>

/* Past either limit the oldest are dropped, which is reported once. */
#define UNREAD_MAX_MESSAGES 10000
#define UNREAD_MAX_BYTES (4 << 20)

typedef struct {
    char *from; /* the address of its conversation */
    char *text;
    GDateTime *sent;
} UnreadMessage;

typedef struct Unread Unread;
typedef void (*UnreadProblemFunc)(void *data, const char *problem);

/* `list` is "unread", "unsent" or "sending". */
char *unread_path(const char *list, const char *account);
Unread *unread_load(const char *path, UnreadProblemFunc report, void *data);
void unread_save_now(Unread *unread);
/* Saves what has changed. */
void unread_free(Unread *unread);

/* UnreadMessage, oldest first. */
const GList *unread_messages(const Unread *unread);
/* `sent` is NULL for now. */
const UnreadMessage *unread_add(Unread *unread, const char *from, const char *text,
                                GDateTime *sent);
/* Does nothing if `message` has gone already. */
void unread_remove(Unread *unread, const UnreadMessage *message);
/* NULL forgets everybody's. */
void unread_forget(Unread *unread, const char *from);
