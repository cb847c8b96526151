#include "client/bot/station.h"

#include <glib/gi18n.h>

#include "client/bot/report.h"
#include "plugin/core/guest/guest-list.h"

#define OTHER_NICKS 9

const char *station_address(const Station *station)
{
    return session_account(station->session)->address;
}

gboolean station_sees(const Station *station, PeerKind kind, const char *peer)
{
    if (kind == PEER_CONTACT) {
        const Contact *contact = contacts_find(station->contacts, peer);
        return contact && contacts_availability(contact) != AVAILABILITY_OFFLINE;
    }
    return station->seated &&
           (kind == PEER_ROOM || room_role(station->room, jid_resource(peer)) != ROLE_ABSENT);
}

static void tell_change(Station *station)
{
    station->handlers->changed(station->data);
}

static void on_problem(Station *station, const char *problem)
{
    report("%s", problem);
}

static void on_stanza(Station *station, const XmlNode *stanza)
{
    if (stanza_is(stanza, "iq") ||
        !(stanza_is(stanza, "presence") || xml_is(stanza, "type", "error") ||
          xml_child(stanza, NULL, NS_DUEL)))
        return;
    g_autofree char *from = stanza_sender(stanza, station_address(station));
    g_autofree char *text = xml_to_text(stanza);
    core_receive(station->core, station_address(station), text,
                 contacts_lists(station->contacts, from));
}

static void on_contact_changed(Station *station, const char *address)
{
    contacts_answer(station->contacts, address, TRUE);
    tell_change(station);
}

static void on_room_changed(Station *station, Room *room)
{
    const RoomView *view = room_view(room);
    gboolean was_seated = station->seated;
    station->seated = view->state == ROOM_JOINED;
    if (station->seated && !was_seated)
        report(_("In the room %s as %s"), view->address, view->nick);
    if (was_seated && view->state == ROOM_JOINING && station->online)
        report("%s: %s", view->address, _("The room was lost. Joining again…"));
    if (view->need == ROOM_NEEDS_OTHER_NICK && station->other_nicks < OTHER_NICKS) {
        g_autofree char *nick =
            g_strdup_printf("%s%u", station->options->nick, ++station->other_nicks + 1);
        room_join(room, nick, station->options->room_password);
    } else if (view->problem) {
        report("%s: %s", view->address, view->problem);
        station->handlers->failed(station->data);
    }
    tell_change(station);
}

static void on_state_changed(Station *station, Session *session)
{
    SessionState state = session_state(session);
    /* A guest's move may be among the messages that wait on the server. */
    if (state == SESSION_CONNECTING)
        reception_collect_waiting(station->reception,
                                  guest_list_awaits_any(station_address(station)));
    if (state == SESSION_ONLINE) {
        core_account_online(station->core, session_full_address(session), NULL);
        core_resume(station->core, station_address(station), NULL);
    } else if (station->online) {
        core_account_offline(station->core, station_address(station));
    }
    station->online = state == SESSION_ONLINE;
    if (state == SESSION_WAITING)
        report(_("%s Reconnecting…"), session_error(session)->message);
    if (state == SESSION_STOPPED) {
        report("%s", session_error(session)->message);
        station->handlers->failed(station->data);
    }
}

static void on_reachable(Station *station)
{
    report(_("Online as %s"), session_full_address(station->session));
}

static void send_stanza(const char *account, const char *stanza, void *data)
{
    session_send_text(((Station *)data)->session, stanza);
}

static void on_reply(Station *station, const XmlNode *iq)
{
    g_autofree char *text = xml_to_text(iq);
    core_receive(station->core, station_address(station), text, FALSE);
}

static void say(const char *account, PeerKind kind, const char *peer, const char *text, void *data)
{
    lounge_say(((Station *)data)->lounge, kind, peer, text);
}

/* The bot has no end-to-end encryption, and so no conversation that has it. */
static void ask(const char *account, PeerKind kind, const char *peer, const char *path,
                const char *ticket, void *data)
{
    core_answer(((Station *)data)->core, account, ticket, &(Answer){.privacy = PRIVACY_CLEAR});
}

Station *station_new(const Options *options, const StationHandlers *handlers, void *data)
{
    static const CoreHost host = {.send = send_stanza, .say = say, .ask = ask, .passes_iq = TRUE};
    Station *station = g_new(Station, 1);
    *station = (Station){.options = options, .handlers = handlers, .data = data};
    station->session = session_new(options->account,
                                   (Identity){.type = "bot", .name = "Parlour Bot", .plays = TRUE});
    station->reception = reception_new(station->session, RECEPTION_ALWAYS);
    station->contacts = contacts_new(station->session);
    station->core = core_new(&host, station);
    core_set_player_name(station->core, options->name);
    core_set_inviters(station->core, INVITERS_ANYONE);
    g_signal_connect_swapped(station->core, "problem", G_CALLBACK(on_problem), station);
    g_signal_connect_swapped(station->reception, "ready", G_CALLBACK(on_reachable), station);
    g_object_connect(station->session, "swapped-signal::state-changed", on_state_changed, station,
                     "swapped-signal::stanza", on_stanza, station, "swapped-signal::reply",
                     on_reply, station, NULL);
    g_object_connect(station->contacts, "swapped-signal::changed", on_contact_changed, station,
                     "swapped-signal::problem", on_problem, station, NULL);
    if (options->room) {
        station->room = room_new(station->session, options->room);
        room_join(station->room, options->nick, options->room_password);
        g_object_connect(station->room, "swapped-signal::changed", on_room_changed, station,
                         "swapped-signal::occupant-changed", tell_change, station, NULL);
    }
    station->lounge = lounge_new(station->session, station->room, station->core);
    return station;
}

void station_free(Station *station)
{
    g_signal_handlers_disconnect_by_data(station->core, station);
    g_signal_handlers_disconnect_by_data(station->session, station);
    lounge_free(station->lounge);
    g_clear_object(&station->room);
    g_object_unref(station->contacts);
    g_object_unref(station->reception);
    g_object_unref(station->core);
    session_stop(station->session);
    g_object_unref(station->session);
    g_free(station);
}
