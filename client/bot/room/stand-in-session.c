#include "client/bot/room/stand-in-session.h"

#include "base/jid.h"
#include "skins/board/picture.h"

static void send_stanza(const char *account, const char *stanza, void *data)
{
    session_send_text(((StandInSession *)data)->session, stanza);
}

static void say(const char *account, PeerKind kind, const char *peer, const char *text,
                const char *ticket, void *data)
{
    const StandInSession *self = data;
    outbox_say(self->outbox, self->room, peer, text, ticket);
}

static void ask(const char *account, PeerKind kind, const char *peer, const char *path,
                const char *ticket, void *data)
{
    core_answer(((StandInSession *)data)->core, account, ticket,
                &(Answer){.privacy = PARLOUR_IN_CLEAR});
}

static gboolean on_line(StandInSession *self, const XmlNode *message)
{
    outbox_send(self->outbox, self->room, message);
    return TRUE;
}

static void on_reply(StandInSession *self, const XmlNode *stanza)
{
    g_autofree char *text = xml_to_text(stanza);
    core_receive(self->core, self->account, text, FALSE);
}

/* What comes from outside the room is for the bot itself. */
static void on_stanza(StandInSession *self, const XmlNode *stanza)
{
    g_autofree char *from = stanza_sender(stanza, session_account(self->session)->address);
    g_autofree char *bare = jid_bare(from);
    if (g_str_equal(bare, room_view(self->room)->address) &&
        (stanza_is(stanza, "presence") || xml_is(stanza, "type", "error") ||
         xml_child(stanza, NULL, NS_DUEL)))
        on_reply(self, stanza);
}

static void on_taken(StandInSession *self, const char *id)
{
    core_tell_fate(self->core, self->account, id, FATE_LEFT);
}

static void on_given_up(StandInSession *self, const char *id)
{
    core_tell_fate(self->core, self->account, id, FATE_HELD);
}

static void on_state_changed(StandInSession *self)
{
    gboolean is_online = session_state(self->session) == SESSION_ONLINE;
    if (is_online) {
        g_autofree char *full =
            g_strjoin("/", self->account, jid_resource(session_full_address(self->session)), NULL);
        core_account_online(self->core, full, NULL);
        core_resume(self->core, self->account, NULL);
    } else if (self->online) {
        core_account_offline(self->core, self->account);
    }
    self->online = is_online;
}

/* The core files everything by its account's address, and sends that address to nobody. */
static char *account_for(const char *address, const char *nick)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, nick, -1);
    return g_strdup_printf("guest-%.16s.%s", digest, address);
}

StandInSession *stand_in_session_new(const Credentials *account, const RoomOption *room,
                                     const char *nick)
{
    static const CoreHost host = {.send = send_stanza, .say = say, .ask = ask, .passes_iq = TRUE};
    StandInSession *self = g_new0(StandInSession, 1);
    self->account = account_for(account->address, nick);
    self->session = session_new(account, (Identity){.type = "bot", .name = "Parlour Guest"});
    self->core = core_new(&host, self);
    self->outbox = outbox_new(self->session);
    core_set_painter(self->core, board_picture_draw);
    core_set_inviters(self->core, INVITERS_KNOWN);
    g_object_connect(self->session, "swapped-signal::state-changed", on_state_changed, self,
                     "swapped-signal::stanza", on_stanza, self, "swapped-signal::reply", on_reply,
                     self, "swapped-signal::line", on_line, self, NULL);
    g_object_connect(self->outbox, "swapped-signal::taken", on_taken, self,
                     "swapped-signal::given-up", on_given_up, self, NULL);
    self->room = room_new(self->session, room->address);
    room_join(self->room, nick, room->password);
    session_start(self->session);
    return self;
}

void stand_in_session_free(StandInSession *self)
{
    g_signal_handlers_disconnect_by_data(self->session, self);
    g_signal_handlers_disconnect_by_data(self->outbox, self);
    g_object_unref(self->core);
    outbox_finish(self->outbox);
    g_object_unref(self->outbox);
    g_object_unref(self->room);
    session_stop(self->session);
    g_object_unref(self->session);
    g_free(self->account);
    g_free(self);
}
