/* The account's contacts, who of them is online, and who asks to become one.
 *
 * Signals:
 *   "changed" (const char *address): that contact changed, came or went.
 *   "loaded" (): the whole list has come, as it does after each log-in.
 *   "problem" (const char *): the server refused a change, or a request bounced.
 */
#pragma once

#include "client/xmpp/session.h"

/* Requests past this many wait on the server, which repeats them at the next log-in. */
#define CONTACTS_MAX_REQUESTS 100

/* From least to most reachable. */
typedef enum {
    AVAILABILITY_OFFLINE,
    AVAILABILITY_AWAY,
    AVAILABILITY_BUSY,
    AVAILABILITY_ONLINE,
} Availability;

typedef struct {
    char *address;
    char *name;          /* what the user calls them, or else the start of the address */
    gboolean listed;     /* FALSE for someone who only asks */
    gboolean we_see;     /* they share their presence with us */
    gboolean we_asked;   /* and await their approval */
    gboolean ask_failed; /* but the request bounced */
    gboolean they_ask;   /* and await our approval */
    gboolean invited;    /* by contacts_add(), here and not in another client */
    GHashTable *devices; /* full address to Device */
} Contact;

#define CONTACTS_TYPE (contacts_get_type())
G_DECLARE_FINAL_TYPE(Contacts, contacts, PARLOUR, CONTACTS, GObject)

Contacts *contacts_new(Session *session);
/* `address` may be full. NULL for a stranger. */
const Contact *contacts_find(Contacts *roster, const char *address);
/* The addresses of those who are listed, one to a line. */
char *contacts_join_addresses(Contacts *roster);
gboolean contacts_lists(Contacts *roster, const char *address);
/* Somebody who awaits our approval, or NULL. */
const Contact *contacts_next_request(Contacts *roster);
Availability contacts_availability(const Contact *contact);
/* Where to write: to the device `last_heard` while it is there, else to the bare address, unless
 * every device has a negative priority and would not get that. */
const char *contacts_chat_address(const Contact *contact, const char *last_heard);

/* Lists them, and asks to see their presence. `name` may be NULL or empty. */
void contacts_add(Contacts *roster, const char *address, const char *name);
void contacts_remove(Contacts *roster, const char *address);
/* Answers their request, if they made one. Approving also asks back. */
void contacts_answer(Contacts *roster, const char *address, gboolean approve);
