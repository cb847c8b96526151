/* One account's way to the server: who is online, what comes in, and sending at a safe pace. It
 * knows nothing of those who listen. Once closed it stays offline, so they may outlive the core.
 *
 * Signals:
 *   "peer-event" (const PeerEvent *): somebody came or went, or a room refused something.
 *   "message" (const Message *, const Origin *): one of the protocol's, from anybody.
 *   "heard" (const ChatLine *): a line of conversation that is new, the player's own included.
 *   "line" (const ChatLine *): the same, and copies too.
 *   "fate" (const Fate *): of a line, or of any stanza whose id is a ticket. It may come from
 *     within account_say_tracked(). What a room's rate limit bounces is sent again instead.
 *   "iq" (const XmlNode *), "answer" (const char *ticket, const Answer *): for query.h.
 *   "element" (const XmlNode *, const Origin *): any in our namespace, unchecked, from an occupant.
 *   "ready" (): the pacer or a line, which had said no, is worth asking again.
 *   "problem" (const char *): from account_report().
 *   "activity" (): from account_hold() and account_tell_activity().
 */
#pragma once

#include <glib-object.h>
#include <string.h>

#include "base/presence.h"
#include "plugin/core/host.h"
#include "plugin/core/pacer.h"
#include "protocol/message.h"
#include "protocol/stanza.h"

/* Where a message came from, and how. */
typedef struct {
    const char *from;
    const char *bare;
    Route route;
    gboolean from_contact;
} Origin;

typedef enum {
    EVENT_SELF, /* the account came or went, or its place in a room changed */
    EVENT_ARRIVAL,
    EVENT_DEPARTURE,
    EVENT_BOUNCE, /* a room refuses something, or a contact's server is out of reach */
} PeerEventKind;

typedef struct {
    PeerEventKind kind;
    const char *from; /* NULL, like `bare`, for the account itself */
    const char *bare;
    const char *renamed; /* an occupant's new address, or NULL */
} PeerEvent;

#define ACCOUNT_TYPE (account_get_type())
G_DECLARE_FINAL_TYPE(Account, account, PARLOUR, ACCOUNT, GObject)

/* For its owner. */
Account *account_new(const CoreHost *host, void *data, const char *address);
void account_close(Account *account);
/* `nickname` may be NULL. */
void account_connect(Account *account, const char *nickname);
void account_disconnect(Account *account);
void account_receive(Account *account, const char *text, gboolean from_contact);
void account_hear(Account *account, const ChatLine *line);
void account_answer(Account *account, const char *ticket, const Answer *answer);
void account_tell_fate(Account *account, const char *ticket, FateKind kind);
void account_set_sees_presence(Account *account, const char *contact, gboolean sees);
gboolean account_is_held(const Account *account);
gboolean account_waits_for_room(const Account *account);

/* Bare. */
const char *account_address(const Account *account);
gboolean account_is_online(const Account *account);
gint64 account_online_since(const Account *account);
const Presence *account_presence(const Account *account);
/* Whether the host has said that a contact of whom there is no presence is offline. */
gboolean account_sees_presence(const Account *account, const char *contact);
/* NULL unless we are in the room. `address` may be an occupant's. */
Membership *account_room(const Account *account, const char *address);
/* Our nick in that room, or the account's nickname for NULL. */
const char *account_nickname(const Account *account, const Membership *room);
Pacer *account_pacer(const Account *account);

/* The line to a room that we are in, or to a server, by its bare address. Checking pings it if the
 * time has come, and gives the time to check again. A host that passes no <iq/> is taken at its
 * word. */
gint64 account_check_line(Account *account, const char *line, gint64 wanted_at);
gboolean account_line_is_heard(const Account *account, const char *line, gint64 since);
gboolean account_line_is_cut(const Account *account, const char *line);

/* Whether the way to everyone in this room is slow (see room-pacer.h), and private ones are open.
 */
gboolean account_spares_room(Account *account, const char *room);
/* Whether an element of this name, with no `id`, is waiting so. */
gboolean account_room_holds(Account *account, const char *room, const char *name);
/* While it waits for the room, a newer element of the same kind and game takes its place. */
void account_send(Account *account, const XmlNode *payload, Route route, const char *to);
/* Takes over a stanza that is for everyone in the room. */
void account_post(Account *account, const char *room, char *stanza);
/* A line that everyone in the room can read, encrypted if the room is. */
void account_tell_room(Account *account, const char *room, const char *text);
/* These are the host's; see CoreHost. Asking gives FALSE if no answer will come. */
gboolean account_can_say(const Account *account);
gboolean account_passes_iq(const Account *account);
/* It waits for its turn with the pacer. */
void account_say(Account *account, PeerKind kind, const char *peer, const char *text);
/* The same with a ticket from account_new_ticket(), for the "fate" signal. The caller has taken
 * its turn. */
void account_say_tracked(Account *account, PeerKind kind, const char *peer, const char *text,
                         const char *ticket);
char *account_new_ticket(PeerKind kind);
void account_listen(Account *account, PeerKind kind, const char *peer, gboolean wanted);
gboolean account_ask_host(Account *account, PeerKind kind, const char *peer, const char *path,
                          const char *ticket);
void account_note(Account *account, PeerKind kind, const char *peer, const char *text);
void account_chat(Account *account, PeerKind kind, const char *peer, const char *text);
void account_mark_read(Account *account, PeerKind kind, const char *peer);
void account_show_conversation(Account *account, PeerKind kind, const char *peer);
/* A sentence for the player that belongs to no window. */
void account_report(Account *account, const char *problem);
/* A reference that keeps the core live until account_release(). */
Account *account_hold(Account *account);
void account_release(Account *account);
void account_tell_activity(Account *account);

static inline const char *server_of(const char *bare)
{
    const char *at = strchr(bare, '@');
    return at ? at + 1 : bare;
}

static inline gboolean event_concerns(const PeerEvent *event, const char *bare)
{
    return !event->bare || g_str_equal(event->bare, bare);
}
