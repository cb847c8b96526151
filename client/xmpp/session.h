/* One account's connection: it logs in, answers what every client must, and reconnects.
 *
 * Signals:
 *   "connected" (): logged in, and about to send presence.
 *   "state-changed" ()
 *   "stanza" (const XmlNode *): a message or presence, or a roster push from our own server. A line
 *     that another Parlour or the archive repeats comes once.
 *   "reply" (const XmlNode *): an <iq/> result or error that answers no question asked here.
 *   "line" (const XmlNode *): session_send_text() was given plain chat, such as a picture's link.
 *     A handler that gives TRUE has taken over sending it.
 */
#pragma once

#include "client/xmpp/dial.h"
#include "client/xmpp/disco.h"
#include "client/xmpp/stanza.h"

#define NS_ROSTER "jabber:iq:roster"

typedef enum {
    SESSION_STOPPED, /* not started, stopped, or failed in a way that trying again cannot mend */
    SESSION_CONNECTING,
    SESSION_ONLINE,
    SESSION_WAITING, /* for the next attempt */
} SessionState;

#define SESSION_TYPE (session_get_type())
G_DECLARE_FINAL_TYPE(Session, session, PARLOUR, SESSION, GObject)

/* `reply` is a result or an error. */
typedef void (*SessionReplyFunc)(const XmlNode *reply, void *object);

/* `account` has passed credentials_check() and has a password. It borrows the identity's strings.
 */
Session *session_new(const Credentials *account, Identity identity);
/* Has the first attempt retried too, unless the password or the encryption is at fault. */
void session_set_patient(Session *session);
/* Connects now. A failure of the very first attempt stops the session; later ones are retried. */
void session_start(Session *session);
void session_stop(Session *session);

SessionState session_state(Session *session);
/* Why it is not online, in DIAL_ERROR; or NULL. */
const GError *session_error(Session *session);
const Credentials *session_account(Session *session);
/* NULL unless online. */
const char *session_full_address(Session *session);

/* What is sent while offline is dropped. */
void session_send_text(Session *session, const char *stanza);
/* Takes `stanza` over. */
void session_send(Session *session, XmlNode *stanza);
/* Takes `iq` over. `on_reply` is called at most once, and only while the GObject `object` lives. */
void session_ask(Session *session, XmlNode *iq, SessionReplyFunc on_reply, void *object);
/* The connection counts as lost unless something arrives within half a minute. */
void session_expect_answer(Session *session);
/* Until the connection ends, the server keeps or bounces what does not reach us, if it can. */
void session_start_acks(Session *session);
/* Waits a moment for stanzas without the main loop. FALSE if there is no connection. */
gboolean session_listen(Session *session);
/* Tells the server of a change, if we are online. It begins at -1. */
void session_set_priority(Session *session, int priority);
int session_priority(Session *session);
/* Treats `stanza`, which it takes over, as received: for what a server should have told us. */
void session_assume(Session *session, XmlNode *stanza);
/* Our available presence, for everybody if `to` is NULL. */
XmlNode *session_new_presence(Session *session, const char *to);
