#include "client/bot/core-link.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "client/bot/report.h"
#include "skins/board/picture.h"

static void send_stanza(const char *account, const char *stanza, void *link)
{
    session_send_text(((CoreLink *)link)->session, stanza);
}

void core_link_say(const CoreLink *link, PeerKind kind, const char *peer, const char *text,
                   const char *ticket)
{
    Room *room = kind == PEER_CONTACT ? NULL : link->find_room(link->data, peer);
    outbox_say(link->outbox, room, peer, text, ticket);
}

static void say(const char *account, PeerKind kind, const char *peer, const char *text,
                const char *ticket, void *link)
{
    core_link_say(link, kind, peer, text, ticket);
}

/* The bot has no end-to-end encryption, and so no conversation that has it. */
static void ask(const char *account, PeerKind kind, const char *peer, const char *path,
                const char *ticket, void *link)
{
    core_answer(((CoreLink *)link)->core, account, ticket, &(Answer){.privacy = PARLOUR_IN_CLEAR});
}

static void pass_on(const CoreLink *link, const XmlNode *stanza, gboolean from_contact)
{
    g_autofree char *text = xml_to_text(stanza);
    core_receive(link->core, link->account, text, from_contact);
}

void core_link_receive(const CoreLink *link, const XmlNode *stanza, gboolean from_contact)
{
    if (!stanza_is(stanza, "iq") &&
        (stanza_is(stanza, "presence") || xml_is(stanza, "type", "error") ||
         xml_child(stanza, NULL, NS_DUEL)))
        pass_on(link, stanza, from_contact);
}

static void on_reply(CoreLink *link, const XmlNode *iq)
{
    pass_on(link, iq, FALSE);
}

static gboolean on_line(CoreLink *link, const XmlNode *message)
{
    outbox_send(link->outbox, link->find_room(link->data, xml_get(message, "to")), message);
    return TRUE;
}

static void on_not_sent(CoreLink *link, const char *id, const char *peer)
{
    report(_("A message to %s may not have arrived."), peer);
}

static void on_taken(CoreLink *link, const char *id)
{
    core_tell_fate(link->core, link->account, id, FATE_LEFT);
}

static void on_given_up(CoreLink *link, const char *id, const char *peer)
{
    on_not_sent(link, id, peer);
    core_tell_fate(link->core, link->account, id, FATE_HELD);
}

static void on_problem(CoreLink *link, const char *problem)
{
    report("%s", problem);
}

static char *full_address(const CoreLink *link)
{
    const char *given = session_full_address(link->session);
    return g_str_equal(link->account, session_account(link->session)->address)
               ? g_strdup(given)
               : g_strjoin("/", link->account, jid_resource(given), NULL);
}

static void on_state_changed(CoreLink *link)
{
    gboolean is_online = session_state(link->session) == SESSION_ONLINE;
    if (is_online) {
        g_autofree char *full = full_address(link);
        core_account_online(link->core, full, NULL);
        core_resume(link->core, link->account, NULL);
    } else if (link->online) {
        core_account_offline(link->core, link->account);
    }
    link->online = is_online;
    if (session_state(link->session) == SESSION_WAITING)
        report(_("%s Reconnecting…"), session_error(link->session)->message);
    if (session_state(link->session) == SESSION_STOPPED)
        report("%s", session_error(link->session)->message);
}

ChatLine chat_line_of(const ChatMessage *message, PeerKind kind, const char *peer, const char *nick)
{
    return (ChatLine){.kind = kind,
                      .peer = peer,
                      .nick = nick,
                      .text = message->text,
                      .id = message->id,
                      .origin_id = message->origin_id,
                      .replaces = message->replaces,
                      .reply_to = message->reply_to,
                      .sent_at = message->sent_at,
                      .is_reaction = message->is_reaction,
                      .is_unreadable = message->is_unreadable,
                      .is_own = message->is_own,
                      .waited = message->sent_at != 0,
                      .is_copy = message->is_history};
}

CoreLink *core_link_new(Session *session, const char *alias, RoomFinder find_room, void *data)
{
    static const CoreHost host = {.send = send_stanza, .say = say, .ask = ask, .passes_iq = TRUE};
    CoreLink *link = g_new(CoreLink, 1);
    *link = (CoreLink){.core = core_new(&host, link),
                       .account = g_strdup(alias ? alias : session_account(session)->address),
                       .session = session,
                       .outbox = outbox_new(session),
                       .find_room = find_room,
                       .data = data};
    core_set_painter(link->core, board_picture_draw);
    g_signal_connect_swapped(link->core, "problem", G_CALLBACK(on_problem), link);
    g_object_connect(session, "swapped-signal::state-changed", on_state_changed, link,
                     "swapped-signal::reply", on_reply, link, "swapped-signal::line", on_line, link,
                     NULL);
    g_object_connect(link->outbox, "swapped-signal::taken", on_taken, link,
                     "swapped-signal::given-up", on_given_up, link, "swapped-signal::bounced",
                     on_not_sent, link, NULL);
    return link;
}

void core_link_free(CoreLink *link)
{
    g_signal_handlers_disconnect_by_data(link->session, link);
    outbox_finish(link->outbox);
    g_signal_handlers_disconnect_by_data(link->outbox, link);
    g_signal_handlers_disconnect_by_data(link->core, link);
    g_object_unref(link->core);
    g_object_unref(link->outbox);
    g_free(link->account);
    g_free(link);
}
