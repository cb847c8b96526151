#include "client/xmpp/room.h"

#include <glib/gi18n-lib.h>

#include "base/queries/data-form.h"
#include "base/self-ping.h"

#define NS_OCCUPANT_ID "urn:xmpp:occupant-id:0"
#define NS_MUC_OWNER NS_MUC "#owner"
#define KNOCK_ID "knock"
#define HISTORY_LINES 30
#define ANSWER_TIMEOUT_S 60
#define LOCKED_RETRY_S 1
#define LOCKED_RETRIES 5
#define LAST_RETRY_S 30
/* Together they are well under the two minutes after which a duel can be claimed. */
#define SILENCE_S 45
#define PING_TIMEOUT_S 30

/* Status codes of XEP-0045. */
#define STATUS_SELF "110"
#define STATUS_CREATED "201"
#define STATUS_BANNED "301"
#define STATUS_RENAMED "303"
#define STATUS_KICKED "307"
#define STATUS_SHUTDOWN "332"
#define STATUS_FAULT "333"

struct _Room {
    GObject parent;
    Session *session;
    RoomView view;
    GHashTable *roles;        /* by nick */
    GHashTable *occupant_ids; /* by nick */
    char *renamed_to;         /* the nick whose arrival is no news */
    GQueue seen;              /* digests of the latest messages */
    GSource *timer;           /* for the next knock or ping, or for its answer */
    guint retries;
    gboolean returning; /* we have been in, so a room that is out of reach is waited for */
    gboolean pinging;
    gint64 heard_at;
};

enum {
    CHANGED,
    OCCUPANT_CHANGED,
    EVENT,
    SIGNAL_COUNT,
};
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(Room, room, G_TYPE_OBJECT)

static void replace(char **field, const char *value)
{
    char *copy = g_strdup(value);
    g_free(*field);
    *field = copy;
}

/* Takes `sentence` over. */
static void tell(Room *room, char *sentence)
{
    g_signal_emit(room, signals[EVENT], 0, sentence);
    g_free(sentence);
}

static void set_role(Room *room, const char *nick, Role role)
{
    if (role == room_role(room, nick))
        return;
    if (role == ROLE_ABSENT) {
        g_hash_table_remove(room->roles, nick);
        g_hash_table_remove(room->occupant_ids, nick);
    } else {
        g_hash_table_insert(room->roles, g_strdup(nick), GINT_TO_POINTER(role));
    }
    g_signal_emit(room, signals[OCCUPANT_CHANGED], 0, nick);
}

static void stop_timer(Room *room)
{
    if (room->timer)
        g_source_destroy(room->timer);
    g_clear_pointer(&room->timer, g_source_unref);
}

static void set_timer(Room *room, guint seconds, GSourceOnceFunc action)
{
    stop_timer(room);
    guint id = g_timeout_add_once(seconds * 1000, action, room);
    room->timer = g_source_ref(g_main_context_find_source_by_id(NULL, id));
}

static char *address_of(Room *room, const char *nick)
{
    return g_strconcat(room->view.address, "/", nick, NULL);
}

/* Everyone who follows presence, the duels above all, learns it as if the room had said so. */
static void assume_lost(void *data)
{
    Room *room = data;
    g_autofree char *from = address_of(room, room->view.nick);
    XmlNode *presence = stanza_new("presence", "unavailable", NULL);
    xml_set(presence, "from", from);
    XmlNode *details = xml_add(presence, xml_new("x", NS_MUC_USER));
    xml_set(xml_add(details, xml_new("status", NS_MUC_USER)), "code", STATUS_SELF);
    xml_set(xml_add(details, xml_new("status", NS_MUC_USER)), "code", STATUS_FAULT);
    session_assume(room->session, presence);
}

static void on_silence(void *data);

static void on_pong(const XmlNode *reply, void *object)
{
    Room *room = object;
    if (!room->pinging)
        return;
    room->pinging = FALSE;
    if (self_ping_result(reply) == PING_THROUGH)
        set_timer(room, SILENCE_S, on_silence);
    else
        assume_lost(room);
}

/* The duels ping our nick too, and sooner. */
static void on_reply(Room *room, const XmlNode *reply)
{
    g_autofree char *from = stanza_sender(reply, "");
    g_autofree char *self = address_of(room, room->view.nick);
    if (room->view.state == ROOM_JOINED && g_str_equal(from, self) &&
        self_ping_result(reply) != PING_THROUGH)
        assume_lost(room);
}

static void ping(Room *room)
{
    if (room->pinging || room->view.state != ROOM_JOINED)
        return;
    g_autofree char *self = address_of(room, room->view.nick);
    session_ask(room->session, stanza_new_ping(self), on_pong, room);
    room->pinging = TRUE;
    set_timer(room, PING_TIMEOUT_S, assume_lost);
}

static void on_silence(void *data)
{
    Room *room = data;
    gint64 silent_s = (g_get_monotonic_time() - room->heard_at) / G_USEC_PER_SEC;
    if (silent_s < SILENCE_S)
        set_timer(room, SILENCE_S - silent_s, on_silence);
    else
        ping(room);
}

static void set_state(Room *room, RoomState state)
{
    stop_timer(room);
    room->pinging = FALSE;
    if (state == ROOM_JOINED) {
        room->returning = TRUE;
        room->retries = 0;
        set_timer(room, SILENCE_S, on_silence);
    }
    room->view.state = state;
    g_autoptr(GList) nicks = state == ROOM_JOINED ? NULL : g_hash_table_get_keys(room->roles);
    for (GList *at = nicks; at; at = at->next) {
        g_autofree char *nick = g_strdup(at->data);
        set_role(room, nick, ROLE_ABSENT);
    }
    g_signal_emit(room, signals[CHANGED], 0);
}

/* Takes `problem` over. */
static void shut_out(Room *room, RoomNeed need, char *problem)
{
    g_free(room->view.problem);
    room->view.problem = problem;
    room->view.need = need;
    room->returning = FALSE;
    set_state(room, ROOM_OUTSIDE);
}

static XmlNode *new_presence(Room *room, const char *nick)
{
    g_autofree char *to = address_of(room, nick);
    return session_new_presence(room->session, to);
}

static void send_leave(Room *room)
{
    g_autofree char *to = address_of(room, room->view.nick);
    session_send(room->session, stanza_new("presence", "unavailable", to));
}

static void knock(void *data);

static void on_no_answer(void *data)
{
    Room *room = data;
    if (room->returning) {
        knock(room);
        return;
    }
    send_leave(room);
    shut_out(room, ROOM_NEEDS_NOTHING, g_strdup(_("The room does not answer.")));
}

static void knock(void *data)
{
    Room *room = data;
    stop_timer(room);
    if (session_state(room->session) != SESSION_ONLINE)
        return;
    XmlNode *presence = new_presence(room, room->view.nick);
    xml_set(presence, "id", KNOCK_ID);
    XmlNode *join = xml_add(presence, xml_new("x", NS_MUC));
    xml_set(xml_add(join, xml_new("history", NULL)), "maxstanzas", G_STRINGIFY(HISTORY_LINES));
    if (room->view.password)
        xml_add_text(join, "password", room->view.password);
    session_send(room->session, presence);
    set_timer(room, room->returning ? LAST_RETRY_S : ANSWER_TIMEOUT_S, on_no_answer);
}

static void knock_later(Room *room)
{
    set_timer(room, MIN(1U << MIN(room->retries, 8), LAST_RETRY_S), knock);
    room->retries++;
}

static gboolean is_out_of_reach(const XmlNode *presence)
{
    static const char *const conditions[] = {"remote-server-not-found", "remote-server-timeout",
                                             "service-unavailable",     "internal-server-error",
                                             "item-not-found",          NULL};
    return g_strv_contains(conditions, stanza_error_condition(presence)) ||
           xml_is(xml_child(presence, "error", NULL), "type", "wait");
}

static void take_refusal(Room *room, const XmlNode *presence)
{
    const char *condition = stanza_error_condition(presence);
    if (room->returning && is_out_of_reach(presence)) {
        knock_later(room);
    } else if (g_str_equal(condition, "item-not-found") && room->retries++ < LOCKED_RETRIES) {
        /* Somebody else has just created it, as happens to everyone after a server's restart. */
        set_timer(room, LOCKED_RETRY_S, knock);
    } else if (g_str_equal(condition, "not-authorized")) {
        shut_out(room, ROOM_NEEDS_PASSWORD,
                 g_strdup(room->view.password ? _("That is not the room’s password.")
                                              : _("This room needs a password.")));
    } else if (g_str_equal(condition, "conflict")) {
        shut_out(room, ROOM_NEEDS_OTHER_NICK,
                 g_strdup_printf(_("The nickname “%s” is taken in this room."), room->view.nick));
    } else if (g_str_equal(condition, "forbidden")) {
        shut_out(room, ROOM_NEEDS_NOTHING, g_strdup(_("You are not allowed into this room.")));
    } else if (g_str_equal(condition, "registration-required")) {
        shut_out(room, ROOM_NEEDS_NOTHING, g_strdup(_("This room is for members only.")));
    } else {
        shut_out(room, ROOM_NEEDS_NOTHING,
                 g_strdup_printf(_("Cannot join the room: %s"), stanza_error_text(presence)));
    }
}

static void take_error(Room *room, const XmlNode *presence, const char *nick)
{
    /* A duel that finds itself out of the room knocks too, and has no password. */
    if (room->view.state == ROOM_JOINING && room->returning && !xml_is(presence, "id", KNOCK_ID))
        return;
    if (room->view.state == ROOM_JOINING)
        take_refusal(room, presence);
    else if (nick && g_str_equal(stanza_error_condition(presence), "conflict"))
        tell(room, g_strdup_printf(_("The nickname “%s” is taken in this room."), nick));
    else
        tell(room, g_strdup_printf(_("The room refused: %s"), stanza_error_text(presence)));
}

static gboolean has_status(const XmlNode *details, const char *code)
{
    for (guint i = 0; details && i < details->children->len; i++) {
        const XmlNode *child = details->children->pdata[i];
        if (stanza_is(child, "status") && xml_is(child, "code", code))
            return TRUE;
    }
    return FALSE;
}

static void on_unlocked(const XmlNode *reply, void *object)
{
    Room *room = object;
    if (room->view.state != ROOM_JOINING)
        return;
    if (xml_is(reply, "type", "error")) {
        send_leave(room);
        shut_out(room, ROOM_NEEDS_NOTHING,
                 g_strdup_printf(_("Cannot set up the new room: %s"), stanza_error_text(reply)));
        return;
    }
    tell(room, g_strdup(_("This room is new: you have created it.")));
    set_state(room, ROOM_JOINED);
}

/* A new room lets nobody else in until its owner has configured it. */
static void unlock(Room *room)
{
    XmlNode *iq = stanza_new("iq", "set", room->view.address);
    XmlNode *form = data_form_add(xml_add(iq, xml_new("query", NS_MUC_OWNER)),
                                  room->view.password ? NS_MUC "#roomconfig" : NULL);
    if (room->view.password) {
        data_form_add_field(form, "muc#roomconfig_passwordprotectedroom", "1");
        data_form_add_field(form, "muc#roomconfig_roomsecret", room->view.password);
    }
    session_ask(room->session, iq, on_unlocked, room);
}

static Role parse_role(const XmlNode *details)
{
    const XmlNode *item = xml_child(details, "item", NULL);
    if (xml_is(item, "role", "moderator"))
        return ROLE_MODERATOR;
    return xml_is(item, "role", "visitor") ? ROLE_VISITOR : ROLE_PARTICIPANT;
}

static void note_occupant_id(Room *room, const char *nick, const XmlNode *presence)
{
    const char *address =
        xml_get(xml_child(xml_child(presence, "x", NS_MUC_USER), "item", NULL), "jid");
    const char *id = xml_get(xml_child(presence, "occupant-id", NS_OCCUPANT_ID), "id");
    g_hash_table_insert(room->occupant_ids, g_strdup(nick),
                        address && !id ? jid_bare(address) : g_strdup(id));
}

static void take_arrival(Room *room, const char *nick, const XmlNode *details)
{
    gboolean self = has_status(details, STATUS_SELF);
    gboolean is_news = room->view.state == ROOM_JOINED && !self &&
                       room_role(room, nick) == ROLE_ABSENT &&
                       g_strcmp0(nick, room->renamed_to) != 0;
    g_clear_pointer(&room->renamed_to, g_free);
    if (self && !g_str_equal(nick, room->view.nick)) {
        tell(room, g_strdup_printf(_("The room gave you the nickname “%s”."), nick));
        replace(&room->view.nick, nick);
    }
    set_role(room, nick, parse_role(details));
    if (is_news)
        tell(room, g_strdup_printf(_("%s is here."), nick));
    if (self && room->view.state == ROOM_JOINING && has_status(details, STATUS_CREATED))
        unlock(room);
    else if (self)
        set_state(room, ROOM_JOINED);
}

static void take_own_departure(Room *room, const XmlNode *details)
{
    if (has_status(details, STATUS_SHUTDOWN) || has_status(details, STATUS_FAULT)) {
        tell(room, g_strdup(_("The room was lost. Joining again…")));
        set_state(room, ROOM_JOINING);
        knock_later(room);
    } else if (has_status(details, STATUS_BANNED)) {
        shut_out(room, ROOM_NEEDS_NOTHING, g_strdup(_("A moderator banned you from the room.")));
    } else if (has_status(details, STATUS_KICKED)) {
        shut_out(room, ROOM_NEEDS_NOTHING, g_strdup(_("A moderator removed you from the room.")));
    } else if (xml_child(details, "destroy", NULL)) {
        shut_out(room, ROOM_NEEDS_NOTHING, g_strdup(_("The room has been closed.")));
    } else {
        shut_out(room, ROOM_NEEDS_NOTHING, g_strdup(_("You are no longer in the room.")));
    }
}

static void take_departure(Room *room, const char *nick, const XmlNode *details)
{
    /* While joining, this is the echo of our leaving just before. */
    if (room_role(room, nick) == ROLE_ABSENT)
        return;
    gboolean self = room->view.state == ROOM_JOINED && g_str_equal(nick, room->view.nick);
    const char *new_nick = xml_get(xml_child(details, "item", NULL), "nick");
    set_role(room, nick, ROLE_ABSENT);
    if (new_nick && has_status(details, STATUS_RENAMED)) {
        replace(&room->renamed_to, new_nick);
        if (self)
            replace(&room->view.nick, new_nick);
        /* Translators: an old nickname and a new one. */
        tell(room, g_strdup_printf(_("%s is now called %s."), nick, new_nick));
    } else if (self) {
        take_own_departure(room, details);
    } else {
        tell(room, g_strdup_printf(_("%s is no longer here."), nick));
    }
}

static void on_stanza(Room *room, const XmlNode *stanza)
{
    const char *from = xml_get(stanza, "from");
    g_autofree char *bare = from ? jid_bare(from) : NULL;
    if (room->view.state == ROOM_OUTSIDE || g_strcmp0(bare, room->view.address) != 0)
        return;
    const char *nick = jid_resource(from);
    const XmlNode *details = xml_child(stanza, "x", NS_MUC_USER);
    /* A bounce may be all that a room which has restarted ever tells us. */
    if (xml_is(stanza, "type", "error"))
        ping(room);
    else
        room->heard_at = g_get_monotonic_time();
    if (!stanza_is(stanza, "presence")) {
        const char *subject = stanza_text(stanza, "subject");
        if (subject && xml_is(stanza, "type", "groupchat") && !stanza_text(stanza, "body")) {
            replace(&room->view.subject, subject);
            g_signal_emit(room, signals[CHANGED], 0);
        }
    } else if (xml_is(stanza, "type", "error")) {
        take_error(room, stanza, nick);
    } else if (nick && xml_is(stanza, "type", "unavailable")) {
        take_departure(room, nick, details);
    } else if (nick && !xml_get(stanza, "type")) {
        note_occupant_id(room, nick, stanza);
        take_arrival(room, nick, details);
    }
}

static void on_state_changed(Room *room)
{
    if (room->view.state == ROOM_OUTSIDE)
        return;
    room->retries = 0;
    set_state(room, ROOM_JOINING);
    knock(room);
}

static void room_finalize(GObject *object)
{
    Room *room = PARLOUR_ROOM(object);
    stop_timer(room);
    g_queue_clear_full(&room->seen, g_free);
    g_hash_table_unref(room->roles);
    g_hash_table_unref(room->occupant_ids);
    g_object_unref(room->session);
    g_free(room->view.address);
    g_free(room->view.nick);
    g_free(room->view.password);
    g_free(room->view.subject);
    g_free(room->view.problem);
    g_free(room->renamed_to);
    G_OBJECT_CLASS(room_parent_class)->finalize(object);
}

static void room_class_init(RoomClass *class)
{
    G_OBJECT_CLASS(class)->finalize = room_finalize;
    signals[CHANGED] =
        g_signal_new("changed", ROOM_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    signals[OCCUPANT_CHANGED] = g_signal_new("occupant-changed", ROOM_TYPE, G_SIGNAL_RUN_LAST, 0,
                                             NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
    signals[EVENT] = g_signal_new("event", ROOM_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void room_init(Room *room)
{
    room->roles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    room->occupant_ids = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    room->view.subject = g_strdup("");
    room->view.state = ROOM_OUTSIDE;
}

Room *room_new(Session *session, const char *address)
{
    Room *room = g_object_new(ROOM_TYPE, NULL);
    room->session = g_object_ref(session);
    room->view.address = jid_bare(address);
    g_object_connect(session, "swapped-object-signal::state-changed", on_state_changed, room,
                     "swapped-object-signal::stanza", on_stanza, room,
                     "swapped-object-signal::reply", on_reply, room, NULL);
    return room;
}

static void choose_nick(Room *room, const char *nick)
{
    g_autofree char *own_name = jid_local(session_account(room->session)->address);
    replace(&room->view.nick, nick && *nick ? nick : own_name);
}

void room_join(Room *room, const char *nick, const char *password)
{
    if (room->view.state == ROOM_JOINED)
        return;
    choose_nick(room, nick);
    replace(&room->view.password, password && *password ? password : NULL);
    g_clear_pointer(&room->view.problem, g_free);
    room->view.need = ROOM_NEEDS_NOTHING;
    room->view.state = ROOM_JOINING;
    on_state_changed(room);
}

void room_ask_password(Room *room, const char *nick)
{
    if (room->view.state != ROOM_OUTSIDE)
        return;
    choose_nick(room, nick);
    shut_out(room, ROOM_NEEDS_PASSWORD, g_strdup(_("This room needs a password.")));
}

void room_leave(Room *room)
{
    if (room->view.state == ROOM_OUTSIDE)
        return;
    send_leave(room);
    shut_out(room, ROOM_NEEDS_NOTHING, NULL);
}

void room_change_nick(Room *room, const char *nick)
{
    if (room->view.state == ROOM_JOINED)
        session_send(room->session, new_presence(room, nick));
}

const RoomView *room_view(Room *room)
{
    return &room->view;
}

Role room_role(Room *room, const char *nick)
{
    return GPOINTER_TO_INT(g_hash_table_lookup(room->roles, nick));
}

const char *room_occupant_id(Room *room, const char *nick)
{
    return g_hash_table_lookup(room->occupant_ids, nick);
}

gboolean room_is_repeat(Room *room, const XmlNode *message)
{
    g_autofree char *key = g_strjoin("\n", xml_get(message, "from"), stanza_text(message, "body"),
                                     xml_get(message, "id"), NULL);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    if (xml_child(message, "delay", NS_DELAY) &&
        g_queue_find_custom(&room->seen, digest, (GCompareFunc)g_strcmp0))
        return TRUE;
    g_queue_push_head(&room->seen, g_steal_pointer(&digest));
    if (room->seen.length > 2 * HISTORY_LINES)
        g_free(g_queue_pop_tail(&room->seen));
    return FALSE;
}
