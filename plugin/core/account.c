#include "plugin/core/account.h"

#include <string.h>

#include "base/jid.h"
#include "base/self-ping.h"
#include "plugin/core/clock.h"
#include "plugin/core/pinger.h"
#include "plugin/core/room-pacer.h"

/* What a host puts around a line: the element, its ids, and a request for a receipt. */
#define LINE_WRAPPING_BYTES 200

enum {
    PEER_EVENT,
    MESSAGE,
    ELEMENT,
    HEARD,
    LINE,
    FATE,
    IQ,
    ANSWER,
    READY,
    PROBLEM,
    ACTIVITY,
    SIGNALS,
};

struct _Account {
    GObject parent;
    const CoreHost *host;
    void *host_data;
    char *address;
    char *nickname;
    gboolean online;
    gint64 online_since;
    Presence *presence;
    GHashTable *seen_contacts; /* whose presence we are known to be told */
    Pacer *pacer;
    GHashTable *room_pacers; /* by the room's address */
    Pinger *pinger;
    guint holds;
};

static guint signals[SIGNALS];

G_DEFINE_FINAL_TYPE(Account, account, G_TYPE_OBJECT)

static void account_finalize(GObject *object)
{
    Account *account = PARLOUR_ACCOUNT(object);
    pinger_free(account->pinger);
    g_hash_table_unref(account->room_pacers);
    pacer_free(account->pacer);
    presence_free(account->presence);
    g_hash_table_unref(account->seen_contacts);
    g_free(account->nickname);
    g_free(account->address);
    G_OBJECT_CLASS(account_parent_class)->finalize(object);
}

static guint add_signal(const char *name, guint pointers)
{
    return g_signal_new(name, ACCOUNT_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                        pointers, G_TYPE_POINTER, G_TYPE_POINTER);
}

static void account_class_init(AccountClass *class)
{
    G_OBJECT_CLASS(class)->finalize = account_finalize;
    signals[PEER_EVENT] = add_signal("peer-event", 1);
    signals[MESSAGE] = add_signal("message", 2);
    signals[ELEMENT] = add_signal("element", 2);
    signals[HEARD] = add_signal("heard", 1);
    signals[LINE] = add_signal("line", 1);
    signals[FATE] = add_signal("fate", 1);
    signals[IQ] = add_signal("iq", 1);
    signals[ANSWER] = add_signal("answer", 2);
    signals[READY] = add_signal("ready", 0);
    signals[PROBLEM] = add_signal("problem", 1);
    signals[ACTIVITY] = add_signal("activity", 0);
}

static void on_send(const char *stanza, void *data)
{
    const Account *account = data;
    if (account->online)
        account->host->send(account->address, stanza, account->host_data);
}

static void on_pacer_ready(void *data)
{
    g_signal_emit(data, signals[READY], 0);
    account_tell_activity(data);
}

static void hand_line_to_host(const Account *account, PeerKind kind, const char *peer,
                              const char *text, const char *ticket)
{
    pacer_charge(account->pacer, (gssize)(strlen(text) + strlen(peer) + LINE_WRAPPING_BYTES));
    account->host->say(account->address, kind, peer, text, ticket, account->host_data);
}

static void on_post(const char *room, const Post *post, void *data)
{
    const Account *account = data;
    if (post->ticket)
        hand_line_to_host(account, PEER_ROOM, room, post->text, post->ticket);
    else
        pacer_send(account->pacer, g_strdup(post->text));
}

static RoomPacer *pacer_of_room(Account *account, const char *room)
{
    static const RoomOutlet outlet = {.send = on_post, .ready = on_pacer_ready};
    RoomPacer *pacer = g_hash_table_lookup(account->room_pacers, room);
    if (!pacer) {
        pacer = room_pacer_new(room, &outlet, account);
        g_hash_table_insert(account->room_pacers, g_strdup(room), pacer);
    }
    const Membership *membership = account_room(account, room);
    room_pacer_set_member(pacer, membership && membership->is_member);
    return pacer;
}

static void account_init(Account *account)
{
    static const PacerOutlet outlet = {.send = on_send, .ready = on_pacer_ready};
    account->presence = presence_new();
    account->seen_contacts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    account->pacer = pacer_new(&outlet, account);
    account->room_pacers =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)room_pacer_free);
    account->pinger = pinger_new(account->pacer);
}

Account *account_new(const CoreHost *host, void *data, const char *address)
{
    Account *account = g_object_new(ACCOUNT_TYPE, NULL);
    account->host = host;
    account->host_data = data;
    account->address = jid_bare(address);
    return account;
}

static void start_afresh(Account *account, gboolean online)
{
    account->online = online;
    account->online_since = clock_now();
    presence_clear(account->presence);
    pacer_discard(account->pacer);
    g_hash_table_remove_all(account->room_pacers);
    pinger_forget(account->pinger);
}

void account_close(Account *account)
{
    static const CoreHost nobody;
    account->host = &nobody;
    start_afresh(account, FALSE);
}

static void set_online(Account *account, gboolean online)
{
    if (online == account->online)
        return;
    start_afresh(account, online);
    g_signal_emit(account, signals[PEER_EVENT], 0, &(PeerEvent){.kind = EVENT_SELF});
}

void account_connect(Account *account, const char *nickname)
{
    g_free(account->nickname);
    account->nickname = nickname && *nickname ? g_strdup(nickname) : jid_local(account->address);
    set_online(account, FALSE);
    set_online(account, TRUE);
}

void account_disconnect(Account *account)
{
    set_online(account, FALSE);
}

static void receive_payload(Account *account, const Stanza *stanza, Origin origin)
{
    Message message;
    const Membership *room = account_room(account, stanza->from);
    const char *nick = jid_resource(stanza->from);
    if (!nick || (stanza->to_room && !room))
        return;
    /* An onlooker asks until it is answered, so its questions must not put the answer off. */
    if (stanza->to_room && !g_str_equal(nick, room->nick) &&
        message_kind(stanza->payload) != MESSAGE_WATCH)
        room_pacer_count(pacer_of_room(account, origin.bare),
                         presence_is_member(account->presence, stanza->from));
    if (room) {
        origin.route = stanza->to_room ? ROUTE_ROOM : ROUTE_PRIVATE;
        g_signal_emit(account, signals[ELEMENT], 0, stanza->payload, &origin);
    }
    if (!message_read(stanza->payload, &message))
        return;
    /* The nick is signed, so nobody can pass a player's message off as coming from their own. */
    if (room && message.by != PLAYER_NONE && !xml_is(stanza->payload, "nick", nick))
        return;
    g_signal_emit(account, signals[MESSAGE], 0, &message, &origin);
}

static void receive_presence(Account *account, const Stanza *stanza, PeerEvent event)
{
    PresenceNews told = presence_update(account->presence, stanza->root);
    if (told.change == PRESENCE_SAME)
        return;
    g_autofree char *renamed =
        told.new_nick ? g_strjoin("/", event.bare, told.new_nick, NULL) : NULL;
    event.renamed = renamed;
    if (told.change == PRESENCE_JOINED)
        pinger_hear(account->pinger, event.bare);
    if (told.is_self && !account_room(account, event.bare))
        g_hash_table_remove(account->room_pacers, event.bare);
    if (!told.is_self)
        event.kind = told.change == PRESENCE_LEFT ? EVENT_DEPARTURE : EVENT_ARRIVAL;
    g_signal_emit(account, signals[PEER_EVENT], 0, &event);
}

static void tell_bounce(Account *account, const Stanza *stanza)
{
    const XmlNode *error = xml_child(stanza->root, "error", NULL);
    const XmlNode *condition = xml_child(error, NULL, NS_STANZA_ERRORS);
    Fate fate = {.ticket = xml_get(stanza->root, "id"),
                 .kind = FATE_BOUNCED,
                 .from = stanza->from,
                 .condition = condition ? condition->name : NULL,
                 .is_temporary = xml_is(error, "type", "wait")};
    if (stanza_id_is_ticket(fate.ticket))
        g_signal_emit(account, signals[FATE], 0, &fate);
}

/* A room does not say what it forbids, or that it has lost us, until a stanza bounces. */
static void receive_bounce(Account *account, const Stanza *stanza, PeerEvent event)
{
    Membership *room = account_room(account, stanza->from);
    gboolean is_news = stanza->unreachable || stanza->forbidden;
    gboolean is_reposted = FALSE;
    if (room && stanza->too_fast && stanza->to_room) {
        is_reposted = room_pacer_note_refusal(pacer_of_room(account, event.bare),
                                              xml_get(stanza->root, "id"));
    } else if (room && stanza->forbidden) {
        gboolean *forbids = stanza->to_room ? &room->forbids_speech : &room->forbids_private;
        is_news = !*forbids;
        *forbids = TRUE;
    } else if (room) {
        is_news = FALSE;
        pinger_doubt(account->pinger, event.bare);
        g_signal_emit(account, signals[READY], 0);
    }
    if (!is_reposted)
        tell_bounce(account, stanza);
    event.kind = EVENT_BOUNCE;
    if (is_news)
        g_signal_emit(account, signals[PEER_EVENT], 0, &event);
}

gint64 account_check_line(Account *account, const char *line, gint64 wanted_at)
{
    const Membership *room = account_room(account, line);
    gboolean is_server = g_str_equal(line, server_of(line));
    if (!account->online || !account_passes_iq(account) || !(room || is_server))
        return G_MAXINT64;
    g_autofree char *to = g_strjoin("/", line, room ? room->nick : NULL, NULL);
    return pinger_check(account->pinger, line, to, wanted_at);
}

gboolean account_line_is_heard(const Account *account, const char *line, gint64 since)
{
    return !account_passes_iq(account) || pinger_has_heard_since(account->pinger, line, since);
}

gboolean account_line_is_cut(const Account *account, const char *line)
{
    return pinger_is_cut_off(account->pinger, line);
}

/* The chat client still takes itself to be in the room, so it will not do this. */
static void rejoin(Account *account, const char *room, const char *nick)
{
    g_autofree char *self = g_strjoin("/", room, nick, NULL);
    Stanza left = {.root = presence_of_occupant(room, nick, "none", TRUE)};
    xml_set(left.root, "type", "unavailable");
    receive_presence(account, &left, (PeerEvent){.kind = EVENT_SELF, .from = self, .bare = room});
    stanza_clear(&left);
    pacer_send(account->pacer, stanza_rejoin(self));
}

/* Only the answer to a ping shows that a line carries both ways. TRUE if it was waited for. */
static gboolean hear_lines(Account *account, const XmlNode *iq)
{
    const char *id = xml_get(iq, "id");
    if (!g_str_equal(iq->name, "iq") || !id || !g_str_has_prefix(id, PING_ID_PREFIX) ||
        xml_is(iq, "type", "get"))
        return FALSE;
    const char *own_server = server_of(account->address);
    g_autofree char *from = jid_normalise(xml_get(iq, "from") ? xml_get(iq, "from") : own_server);
    const Membership *room = account_room(account, from);
    if (!room)
        return (g_str_equal(from, own_server) || ping_reached_server(iq)) &&
               pinger_hear(account->pinger, from);
    /* Only the room can write from our own nick. */
    PingResult result =
        g_strcmp0(jid_resource(from), room->nick) == 0 ? self_ping_result(iq) : PING_LOST;
    g_autofree char *bare = jid_bare(from);
    gboolean was_awaited = result != PING_LOST && pinger_hear(account->pinger, bare);
    if (result == PING_NOT_IN_ROOM)
        rejoin(account, bare, room->nick);
    return was_awaited;
}

static void receive_stanza(Account *account, const Stanza *stanza, gboolean from_contact)
{
    g_autofree char *bare = jid_bare(stanza->from);
    PeerEvent event = {.kind = EVENT_SELF, .from = stanza->from, .bare = bare};
    if (stanza->kind == STANZA_PRESENCE)
        receive_presence(account, stanza, event);
    else if (stanza->kind == STANZA_BOUNCE)
        receive_bounce(account, stanza, event);
    else
        receive_payload(account, stanza,
                        (Origin){.from = stanza->from, .bare = bare, .from_contact = from_contact});
}

void account_receive(Account *account, const char *text, gboolean from_contact)
{
    g_auto(Stanza) stanza = {0};
    stanza_read(text, &stanza);
    if (stanza.root && g_str_equal(stanza.root->name, "iq"))
        g_signal_emit(account, signals[IQ], 0, stanza.root);
    if (!account->online || !stanza.root)
        return;
    gboolean was_awaited = hear_lines(account, stanza.root);
    if (stanza.kind != STANZA_OTHER)
        receive_stanza(account, &stanza, from_contact);
    if (was_awaited)
        g_signal_emit(account, signals[READY], 0);
}

void account_hear(Account *account, const ChatLine *line)
{
    g_signal_emit(account, signals[LINE], 0, line);
    if (!line->is_copy)
        g_signal_emit(account, signals[HEARD], 0, line);
}

void account_answer(Account *account, const char *ticket, const Answer *answer)
{
    g_signal_emit(account, signals[ANSWER], 0, ticket, answer);
}

void account_tell_fate(Account *account, const char *ticket, FateKind kind)
{
    g_signal_emit(account, signals[FATE], 0, &(Fate){.ticket = ticket, .kind = kind});
}

void account_set_sees_presence(Account *account, const char *contact, gboolean sees)
{
    g_hash_table_insert(account->seen_contacts, jid_bare(contact), GINT_TO_POINTER(sees));
}

gboolean account_sees_presence(const Account *account, const char *contact)
{
    g_autofree char *bare = jid_bare(contact);
    return g_hash_table_lookup(account->seen_contacts, bare) != NULL;
}

const char *account_address(const Account *account)
{
    return account->address;
}

gboolean account_is_online(const Account *account)
{
    return account->online;
}

gint64 account_online_since(const Account *account)
{
    return account->online_since;
}

const Presence *account_presence(const Account *account)
{
    return account->presence;
}

Membership *account_room(const Account *account, const char *address)
{
    return presence_membership(account->presence, address);
}

const char *account_nickname(const Account *account, const Membership *room)
{
    return room ? room->nick : account->nickname;
}

Pacer *account_pacer(const Account *account)
{
    return account->pacer;
}

gboolean account_spares_room(Account *account, const char *room)
{
    const Membership *membership = account_room(account, room);
    return membership && !membership->forbids_private &&
           room_pacer_is_slow(pacer_of_room(account, room));
}

gboolean account_room_holds(Account *account, const char *room, const char *name)
{
    return room_pacer_holds(pacer_of_room(account, room), name);
}

static PostRank rank_of(const XmlNode *payload, const Membership *room)
{
    if (message_kind(payload) == MESSAGE_SNAPSHOT)
        return POST_SPARE;
    gboolean is_evening = g_str_equal(payload->name, "evening");
    gboolean is_pressing = room && room->forbids_private
                               ? is_evening || xml_get(payload, "by")
                               : is_evening && !attribute_flag(payload, "ask");
    return is_pressing ? POST_PRESSING : POST_ORDINARY;
}

void account_send(Account *account, const XmlNode *payload, Route route, const char *to)
{
    Post post = {.text = stanza_wrap(payload, route, to)};
    if (route != ROUTE_ROOM) {
        pacer_send(account->pacer, post.text);
        return;
    }
    post.topic =
        g_strjoin(" ", payload->name, xml_get(payload, "id"), xml_get(payload, "of"), NULL);
    post.rank = rank_of(payload, account_room(account, to));
    room_pacer_post(pacer_of_room(account, to), post);
}

void account_post(Account *account, const char *room, char *stanza)
{
    room_pacer_post(pacer_of_room(account, room), (Post){.text = stanza, .rank = POST_ORDINARY});
}

void account_tell_room(Account *account, const char *room, const char *text)
{
    if (account_can_say(account))
        account_say(account, PEER_ROOM, room, text);
    else
        account_post(account, room, stanza_room_line(room, text));
}

gboolean account_can_say(const Account *account)
{
    return account->host->say != NULL;
}

gboolean account_passes_iq(const Account *account)
{
    return account->host->passes_iq;
}

char *account_new_ticket(PeerKind kind)
{
    static const Route routes[] = {
        [PEER_CONTACT] = ROUTE_DIRECT, [PEER_OCCUPANT] = ROUTE_PRIVATE, [PEER_ROOM] = ROUTE_ROOM};
    return stanza_new_ticket(routes[kind]);
}

void account_say_tracked(Account *account, PeerKind kind, const char *peer, const char *text,
                         const char *ticket)
{
    if (!account->online || !account->host->say)
        return;
    if (kind == PEER_ROOM)
        room_pacer_post(
            pacer_of_room(account, peer),
            (Post){.text = g_strdup(text), .ticket = g_strdup(ticket), .rank = POST_ORDINARY});
    else
        hand_line_to_host(account, kind, peer, text, ticket);
}

typedef struct {
    Account *account;
    PeerKind kind;
    char *peer;
    char *text;
} WaitingLine;

static void say_waiting_line(void *data)
{
    const WaitingLine *line = data;
    g_autofree char *ticket = account_new_ticket(line->kind);
    account_say_tracked(line->account, line->kind, line->peer, line->text, ticket);
}

static void waiting_line_free(void *data)
{
    WaitingLine *line = data;
    g_free(line->peer);
    g_free(line->text);
    g_free(line);
}

void account_say(Account *account, PeerKind kind, const char *peer, const char *text)
{
    WaitingLine *line = g_new(WaitingLine, 1);
    *line = (WaitingLine){account, kind, g_strdup(peer), g_strdup(text)};
    if (account->online && kind != PEER_ROOM &&
        !pacer_take_turn(account->pacer, say_waiting_line, line, waiting_line_free))
        return;
    say_waiting_line(line);
    waiting_line_free(line);
}

void account_listen(Account *account, PeerKind kind, const char *peer, gboolean wanted)
{
    if (account->host->listen)
        account->host->listen(account->address, kind, peer, wanted, account->host_data);
}

gboolean account_ask_host(Account *account, PeerKind kind, const char *peer, const char *path,
                          const char *ticket)
{
    if (!account->online || !account->host->ask)
        return FALSE;
    account->host->ask(account->address, kind, peer, path, ticket, account->host_data);
    return TRUE;
}

void account_note(Account *account, PeerKind kind, const char *peer, const char *text)
{
    if (account->host->note)
        account->host->note(account->address, kind, peer, text, account->host_data);
}

void account_chat(Account *account, PeerKind kind, const char *peer, const char *text)
{
    if (account->host->chat)
        account->host->chat(account->address, kind, peer, text, account->host_data);
}

void account_mark_read(Account *account, PeerKind kind, const char *peer)
{
    if (account->host->mark_read)
        account->host->mark_read(account->address, kind, peer, account->host_data);
}

void account_show_conversation(Account *account, PeerKind kind, const char *peer)
{
    if (account->host->show_conversation)
        account->host->show_conversation(account->address, kind, peer, account->host_data);
}

void account_report(Account *account, const char *problem)
{
    g_signal_emit(account, signals[PROBLEM], 0, problem);
}

Account *account_hold(Account *account)
{
    account->holds++;
    account_tell_activity(account);
    return g_object_ref(account);
}

void account_release(Account *account)
{
    account->holds--;
    account_tell_activity(account);
    g_object_unref(account);
}

static gboolean has_posts(void *room, void *pacer, void *unused)
{
    return room_pacer_holds(pacer, NULL);
}

gboolean account_waits_for_room(const Account *account)
{
    return g_hash_table_find(account->room_pacers, has_posts, NULL) != NULL;
}

gboolean account_is_held(const Account *account)
{
    return account->holds > 0 || pacer_has_waiters(account->pacer) ||
           account_waits_for_room(account);
}

void account_tell_activity(Account *account)
{
    g_signal_emit(account, signals[ACTIVITY], 0);
}
