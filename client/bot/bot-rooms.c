#include "client/bot/bot-rooms.h"

#include <glib/gi18n-lib.h>

#include "client/bot/report.h"

#define NS_CAPS "http://jabber.org/protocol/caps"
#define NS_DIRECT_INVITATION "jabber:x:conference"
#define OTHER_NICKS 9
#define FIRST_RETRY_S 5
#define LAST_RETRY_S 600

typedef struct {
    BotRooms *rooms;
    const RoomOption *option;
    Room *room;
    GHashTable *bots;   /* the nicks of bots like this one */
    GHashTable *people; /* the bare addresses that the room shows, by nick */
    RoomState state;    /* as last seen */
    gboolean has_been_in;
    guint other_nicks;
    guint retry_s;
    guint retry_timer;
} Stay;

struct BotRooms {
    Session *session;
    const BotHandlers *handlers;
    void *data;
    GHashTable *stays; /* by address */
};

static Stay *find(const BotRooms *rooms, const char *address)
{
    g_autofree char *bare = jid_bare(address);
    return g_hash_table_lookup(rooms->stays, bare);
}

static void join(void *data)
{
    Stay *stay = data;
    stay->other_nicks = 0;
    room_join(stay->room, stay->option->nick, stay->option->password);
}

static gboolean retry(void *data)
{
    ((Stay *)data)->retry_timer = 0;
    join(data);
    return G_SOURCE_REMOVE;
}

/* A moderator's decision stands, but a refusal at the door may pass. */
static void take_problem(Stay *stay, const RoomView *view, gboolean was_in)
{
    /* It may end in the server's own words. */
    gboolean is_closed =
        view->problem[0] && strchr(".!?", view->problem[strlen(view->problem) - 1]);
    g_autofree char *problem = g_strconcat(view->problem, is_closed ? "" : ".", NULL);
    if (stay->option->is_needed || (view->need == ROOM_NEEDS_PASSWORD && !stay->has_been_in)) {
        report("%s: %s", view->address, view->problem);
        stay->rooms->handlers->failed(stay->rooms->data);
    } else if (was_in) {
        report(_("%s: %s The bot comes back when it is invited or restarted."), view->address,
               problem);
    } else {
        if (stay->retry_s == 0)
            report(_("%s: %s The bot keeps trying."), view->address, problem);
        stay->retry_s = CLAMP(stay->retry_s * 2, FIRST_RETRY_S, LAST_RETRY_S);
        stay->retry_timer = g_timeout_add_seconds(stay->retry_s, retry, stay);
    }
}

static void tell_change(Stay *stay)
{
    stay->rooms->handlers->changed(stay->rooms->data);
}

static void on_changed(Stay *stay)
{
    const RoomView *view = room_view(stay->room);
    gboolean was_in = stay->state == ROOM_JOINED;
    stay->state = view->state;
    g_clear_handle_id(&stay->retry_timer, g_source_remove);
    if (was_in && view->state != ROOM_JOINED)
        g_hash_table_remove_all(stay->people);
    if (view->state == ROOM_JOINED && !was_in) {
        stay->has_been_in = TRUE;
        stay->retry_s = 0;
        report(_("In the room %s as %s"), view->address, view->nick);
    }
    if (was_in && view->state == ROOM_JOINING &&
        session_state(stay->rooms->session) == SESSION_ONLINE)
        report("%s: %s", view->address, _("The room was lost. Joining again…"));
    if (view->need == ROOM_NEEDS_OTHER_NICK && stay->other_nicks < OTHER_NICKS) {
        g_autofree char *nick =
            g_strdup_printf("%s%u", stay->option->nick, ++stay->other_nicks + 1);
        room_join(stay->room, nick, stay->option->password);
    } else if (view->problem) {
        take_problem(stay, view, was_in);
    }
    tell_change(stay);
}

static const char *caps_of(const XmlNode *presence)
{
    return xml_get(xml_child(presence, "c", NS_CAPS), "ver");
}

static void note_occupant(Stay *stay, const XmlNode *presence, const char *nick)
{
    g_autoptr(XmlNode) own = session_new_presence(stay->rooms->session, NULL);
    if (!xml_get(presence, "type") && g_strcmp0(caps_of(presence), caps_of(own)) == 0)
        g_hash_table_add(stay->bots, g_strdup(nick));
    else
        g_hash_table_remove(stay->bots, nick);
    const char *address =
        xml_get(xml_child(xml_child(presence, "x", NS_MUC_USER), "item", NULL), "jid");
    g_autofree char *bare = address ? jid_bare(address) : NULL;
    /* Our own address is behind each stand-in. */
    if (!xml_get(presence, "type") && bare && !g_hash_table_contains(stay->bots, nick) &&
        !g_str_equal(bare, session_account(stay->rooms->session)->address))
        g_hash_table_insert(stay->people, g_strdup(nick), g_steal_pointer(&bare));
    else
        g_hash_table_remove(stay->people, nick);
}

/* Only to a room that its operator has named. */
static void take_invitation(BotRooms *rooms, const XmlNode *message, const char *from)
{
    const char *address = xml_child(xml_child(message, "x", NS_MUC_USER), "invite", NULL)
                              ? from
                              : xml_get(xml_child(message, "x", NS_DIRECT_INVITATION), "jid");
    Stay *stay = address ? find(rooms, address) : NULL;
    if (stay && stay->state == ROOM_OUTSIDE)
        join(stay);
}

static void on_stanza(BotRooms *rooms, const XmlNode *stanza)
{
    g_autofree char *from = stanza_sender(stanza, session_account(rooms->session)->address);
    Stay *stay = find(rooms, from);
    if (stanza_is(stanza, "message"))
        take_invitation(rooms, stanza, from);
    else if (stay && jid_resource(from) && stanza_is(stanza, "presence"))
        note_occupant(stay, stanza, jid_resource(from));
}

static void stay_free(void *data)
{
    Stay *stay = data;
    g_signal_handlers_disconnect_by_data(stay->room, stay);
    g_clear_handle_id(&stay->retry_timer, g_source_remove);
    g_object_unref(stay->room);
    g_hash_table_unref(stay->bots);
    g_hash_table_unref(stay->people);
    g_free(stay);
}

BotRooms *bot_rooms_new(Session *session, const Options *options, const BotHandlers *handlers,
                        void *data)
{
    BotRooms *rooms = g_new(BotRooms, 1);
    *rooms = (BotRooms){.session = session, .handlers = handlers, .data = data};
    rooms->stays = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, stay_free);
    for (guint i = 0; i < options->rooms->len; i++) {
        Stay *stay = g_new(Stay, 1);
        *stay = (Stay){.rooms = rooms, .option = options->rooms->pdata[i], .state = ROOM_JOINING};
        stay->room = room_new(session, stay->option->address);
        stay->bots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        stay->people = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        g_hash_table_insert(rooms->stays, stay->option->address, stay);
        join(stay);
        g_object_connect(stay->room, "swapped-signal::changed", on_changed, stay,
                         "swapped-signal::occupant-changed", tell_change, stay, NULL);
    }
    g_signal_connect_swapped(session, "stanza", G_CALLBACK(on_stanza), rooms);
    return rooms;
}

void bot_rooms_free(BotRooms *rooms)
{
    g_signal_handlers_disconnect_by_data(rooms->session, rooms);
    g_hash_table_unref(rooms->stays);
    g_free(rooms);
}

Room *bot_rooms_find(const BotRooms *rooms, const char *address)
{
    const Stay *stay = find(rooms, address);
    return stay ? stay->room : NULL;
}

gboolean bot_rooms_see(const BotRooms *rooms, const char *address)
{
    const Stay *stay = find(rooms, address);
    const char *nick = jid_resource(address);
    return stay && stay->state == ROOM_JOINED &&
           (!nick || room_role(stay->room, nick) != ROLE_ABSENT);
}

const char *bot_rooms_person(const BotRooms *rooms, const char *address)
{
    const Stay *stay = find(rooms, address);
    const char *nick = jid_resource(address);
    if (!stay)
        return nick ? NULL : address;
    return nick ? g_hash_table_lookup(stay->people, nick) : NULL;
}

gboolean bot_rooms_is_dealer(const BotRooms *rooms, const char *address)
{
    const Stay *stay = find(rooms, address);
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, stay->bots);
    for (void *nick; g_hash_table_iter_next(&iter, &nick, NULL);) {
        if (g_strcmp0(nick, room_view(stay->room)->nick) < 0 &&
            room_role(stay->room, nick) > ROLE_VISITOR)
            return FALSE;
    }
    return TRUE;
}

gboolean bot_rooms_have_person(const BotRooms *rooms, const char *address)
{
    g_autoptr(GList) stays = g_hash_table_get_values(rooms->stays);
    gboolean is_there = FALSE;
    for (const GList *at = stays; at && !is_there; at = at->next) {
        g_autoptr(GList) people = g_hash_table_get_values(((Stay *)at->data)->people);
        is_there = g_list_find_custom(people, address, (GCompareFunc)g_strcmp0) != NULL;
    }
    return is_there;
}
