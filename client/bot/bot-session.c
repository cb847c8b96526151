#include "client/bot/bot-session.h"

#include <glib/gi18n-lib.h>

#include "client/bot/report.h"
#include "plugin/core/seats/chat/guest-list.h"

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
    return bot_rooms_see(bot_session->rooms, peer);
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
    g_autofree char *from = stanza_sender(stanza, bot_session_address(bot_session));
    core_link_receive(bot_session->link, stanza, contacts_lists(bot_session->contacts, from));
}

static void greet(BotSession *bot_session, const char *address)
{
    const char *own = bot_session->options->greeting;
    bot_chat_say(bot_session->chat, PEER_CONTACT, address,
                 own ? own
                     : _("Hello! I deal games here, and you need nothing but this chat. Write "
                         "“play” for a game against me, or “help” for more."),
                 NULL);
}

static void on_contact_changed(BotSession *bot_session, const char *address)
{
    const Contact *contact = contacts_find(bot_session->contacts, address);
    gboolean is_new =
        contact && contact->they_ask && !contact->invited && !contact->we_see && !contact->we_asked;
    contacts_answer(bot_session->contacts, address, TRUE);
    if (is_new)
        greet(bot_session, address);
    tell_change(bot_session);
}

static void on_state_changed(BotSession *bot_session, Session *session)
{
    SessionState state = session_state(session);
    /* A guest's move may be among the messages that wait on the server. */
    if (state == SESSION_CONNECTING)
        reception_collect_waiting(bot_session->reception,
                                  guest_list_awaits_any(bot_session_address(bot_session)));
    if (state == SESSION_STOPPED)
        bot_session->handlers->failed(bot_session->data);
}

static void on_reachable(BotSession *bot_session)
{
    report(_("Online as %s"), session_full_address(bot_session->session));
}

static Room *find_room(void *bot_session, const char *address)
{
    return bot_rooms_find(((BotSession *)bot_session)->rooms, address);
}

BotSession *bot_session_new(const Options *options, const BotHandlers *handlers, void *data)
{
    BotSession *bot_session = g_new(BotSession, 1);
    *bot_session = (BotSession){.options = options, .handlers = handlers, .data = data};
    Identity identity = {.type = "bot", .name = "Parlour Bot", .plays = TRUE};
    identity.status = options->status ? options->status : _("Write “play” for a game");
    identity.site = options->url;
    bot_session->session = session_new(options->account, identity);
    session_set_patient(bot_session->session);
    bot_session->reception = reception_new(bot_session->session, RECEPTION_ALWAYS);
    bot_session->contacts = contacts_new(bot_session->session);
    bot_session->link = core_link_new(bot_session->session, NULL, find_room, bot_session);
    bot_session->core = bot_session->link->core;
    core_set_player_name(bot_session->core, options->name);
    core_set_computer(bot_session->core, &options->computer);
    core_set_inviters(bot_session->core, INVITERS_ANYONE);
    g_signal_connect_swapped(bot_session->reception, "ready", G_CALLBACK(on_reachable),
                             bot_session);
    g_object_connect(bot_session->session, "swapped-signal::state-changed", on_state_changed,
                     bot_session, "swapped-signal::stanza", on_stanza, bot_session, NULL);
    g_object_connect(bot_session->contacts, "swapped-signal::changed", on_contact_changed,
                     bot_session, "swapped-signal::problem", on_problem, bot_session, NULL);
    bot_session->rooms = bot_rooms_new(bot_session->session, options, handlers, data);
    bot_session->chat = bot_chat_new(bot_session->link, bot_session->rooms);
    return bot_session;
}

void bot_session_free(BotSession *bot_session)
{
    g_signal_handlers_disconnect_by_data(bot_session->contacts, bot_session);
    g_signal_handlers_disconnect_by_data(bot_session->session, bot_session);
    bot_chat_free(bot_session->chat);
    core_link_free(bot_session->link);
    bot_rooms_free(bot_session->rooms);
    g_object_unref(bot_session->contacts);
    g_object_unref(bot_session->reception);
    session_stop(bot_session->session);
    g_object_unref(bot_session->session);
    g_free(bot_session);
}
