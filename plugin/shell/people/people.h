/* What the chat client knows of people: its contacts and their avatars. Each is asked for when a
 * window needs it, and arrives a moment later.
 *
 * Signals of people_get(), with no parameter: "contacts-changed" and "avatar-changed".
 */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

typedef struct {
    char *account;
    char *address;
    char *name; /* or NULL */
    gboolean sees_presence;
} HostContact;

/* The chat client answers with the last three calls below. */
typedef struct {
    void (*ask_for_contacts)(void *data);
    void (*ask_for_avatar)(const char *account, const char *peer, void *data);
} PeopleSource;

GObject *people_get(void);
/* NULL takes it away. */
void people_set_source(const PeopleSource *source, void *data);

void people_ask_for_contacts(void);
/* Of HostContact, as last listed. */
const GPtrArray *people_contacts(void);
/* `peer` is a bare address or room/nick. It gives NULL for somebody whose avatar is not known. */
GdkPixbuf *people_avatar(const char *account, const char *peer);

void people_add_contact(const char *account, const char *address, const char *name,
                        gboolean sees_presence);
/* Those added since the last call become the list. */
void people_end_contacts(void);
/* `path` is "" for somebody who has none. */
void people_set_avatar_file(const char *account, const char *peer, const char *path);
