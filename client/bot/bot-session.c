#include "client/bot/bot-session.h"

#include <glib/gi18n.h>

#include "client/bot/report.h"
#include "plugin/core/seats/chat/guest-list.h"
#include "skins/board/picture.h"

#define OTHER_NICKS 9

const char *bot_session_address(const BotSession *bot_session)
{
    return session_account(bot_session->session)->address;
}

gboolean bot_session_sees(const BotSession *bot_session, PeerKind kind, const char *peer)
{
    if (kind == PEER_CONTACT) {
        const Contact *contact = contacts_find(bot_session->contacts, peer);
        return contact && contacts_availability(contact) != AVAILABILITY_OFFLINE;
    }
    return bot_session->seated &&
           (kind == PEER_ROOM || room_role(bot_session->room, jid_resource(peer)) != ROLE_ABSENT);
}

static void tell_change(BotSession *bot_session)
{
    bot_session->handlers->changed(bot_session->data);
}

static void on_problem(BotSession *bot_session, const char *problem)
{
    report("%s", problem);
}

static void on_stanza(BotSession *bot_session, const XmlNode *stanza)
{
    if (stanza_is(stanza, "iq") ||
        !(stanza_is(stanza, "presence") || xml_is(stanza, "type", "error") ||
          xml_child(stanza, NULL, NS_DUEL)))
        return;
    g_autofree char *from = stanza_sender(stanza, bot_session_address(bot_session));
    g_autofree char *text = xml_to_text(stanza);
    core_receive(bot_session->core, bot_session_address(bot_session), text,
                 contacts_lists(bot_session->contacts, from));
}

static void on_contact_changed(BotSession *bot_session, const char *address)
{
    contacts_answer(bot_session->contacts, address, TRUE);
    tell_change(bot_session);
}

static void on_room_changed(BotSession *bot_session, Room *room)
{
    const RoomView *view = room_view(room);
    gboolean was_seated = bot_session->seated;
    bot_session->seated = view->state == ROOM_JOINED;
    if (bot_session->seated && !was_seated)
        report(_("In the room %s as %s"), view->address, view->nick);
    if (was_seated && view->state == ROOM_JOINING && bot_session->online)
        report("%s: %s", view->address, _("The room was lost. Joining again…"));
    if (view->need == ROOM_NEEDS_OTHER_NICK && bot_session->other_nicks < OTHER_NICKS) {
        g_autofree char *nick =
            g_strdup_printf("%s%u", bot_session->options->nick, ++bot_session->other_nicks + 1);
        room_join(room, nick, bot_session->options->room_password);
    } else if (view->problem) {
        report("%s: %s", view->address, view->problem);
        bot_session->handlers->failed(bot_session->data);
    }
    tell_change(bot_session);
}

static void on_state_changed(BotSession *bot_session, Session *session)
{
    SessionState state = session_state(session);
    /* A guest's move may be among the messages that wait on the server. */
    if (state == SESSION_CONNECTING)
        reception_collect_waiting(bot_session->reception,
                                  guest_list_awaits_any(bot_session_address(bot_session)));
    if (state == SESSION_ONLINE) {
        core_account_online(bot_session->core, session_full_address(session), NULL);
        core_resume(bot_session->core, bot_session_address(bot_session), NULL);
    } else if (bot_session->online) {
        core_account_offline(bot_session->core, bot_session_address(bot_session));
    }
    bot_session->online = state == SESSION_ONLINE;
    if (state == SESSION_WAITING)
        report(_("%s Reconnecting…"), session_error(session)->message);
    if (state == SESSION_STOPPED) {
        report("%s", session_error(session)->message);
        bot_session->handlers->failed(bot_session->data);
    }
}

static void on_reachable(BotSession *bot_session)
{
    report(_("Online as %s"), session_full_address(bot_session->session));
}

static void send_stanza(const char *account, const char *stanza, void *data)
{
    session_send_text(((BotSession *)data)->session, stanza);
}

static void on_reply(BotSession *bot_session, const XmlNode *iq)
{
    g_autofree char *text = xml_to_text(iq);
    core_receive(bot_session->core, bot_session_address(bot_session), text, FALSE);
}

static void say(const char *account, PeerKind kind, const char *peer, const char *text,
                const char *ticket, void *data)
{
    bot_chat_say(((BotSession *)data)->chat, kind, peer, text);
    core_tell_fate(((BotSession *)data)->core, account, ticket, FATE_LEFT);
}

/* The bot has no end-to-end encryption, and so no conversation that has it. */
static void ask(const char *account, PeerKind kind, const char *peer, const char *path,
                const char *ticket, void *data)
{
    core_answer(((BotSession *)data)->core, account, ticket,
                &(Answer){.privacy = PARLOUR_IN_CLEAR});
}

BotSession *bot_session_new(const Options *options, const BotSessionHandlers *handlers, void *data)
{
    static const CoreHost host = {.send = send_stanza, .say = say, .ask = ask, .passes_iq = TRUE};
    BotSession *bot_session = g_new(BotSession, 1);
    *bot_session = (BotSession){.options = options, .handlers = handlers, .data = data};
    bot_session->session = session_new(
        options->account, (Identity){.type = "bot", .name = "Parlour Bot", .plays = TRUE});
    bot_session->reception = reception_new(bot_session->session, RECEPTION_ALWAYS);
    bot_session->contacts = contacts_new(bot_session->session);
    bot_session->core = core_new(&host, bot_session);
    core_set_player_name(bot_session->core, options->name);
    core_set_computer(bot_session->core, &options->computer);
    core_set_painter(bot_session->core, board_picture_draw);
    core_set_inviters(bot_session->core, INVITERS_ANYONE);
    g_signal_connect_swapped(bot_session->core, "problem", G_CALLBACK(on_problem), bot_session);
    g_signal_connect_swapped(bot_session->reception, "ready", G_CALLBACK(on_reachable),
                             bot_session);
    g_object_connect(bot_session->session, "swapped-signal::state-changed", on_state_changed,
                     bot_session, "swapped-signal::stanza", on_stanza, bot_session,
                     "swapped-signal::reply", on_reply, bot_session, NULL);
    g_object_connect(bot_session->contacts, "swapped-signal::changed", on_contact_changed,
                     bot_session, "swapped-signal::problem", on_problem, bot_session, NULL);
    if (options->room) {
        bot_session->room = room_new(bot_session->session, options->room);
        room_join(bot_session->room, options->nick, options->room_password);
        g_object_connect(bot_session->room, "swapped-signal::changed", on_room_changed, bot_session,
                         "swapped-signal::occupant-changed", tell_change, bot_session, NULL);
    }
    bot_session->chat = bot_chat_new(bot_session->session, bot_session->room, bot_session->core);
    return bot_session;
}

void bot_session_free(BotSession *bot_session)
{
    g_signal_handlers_disconnect_by_data(bot_session->core, bot_session);
    g_signal_handlers_disconnect_by_data(bot_session->session, bot_session);
    bot_chat_free(bot_session->chat);
    g_clear_object(&bot_session->room);
    g_object_unref(bot_session->contacts);
    g_object_unref(bot_session->reception);
    g_object_unref(bot_session->core);
    session_stop(bot_session->session);
    g_object_unref(bot_session->session);
    g_free(bot_session);
}
