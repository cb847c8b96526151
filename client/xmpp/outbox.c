#include "client/xmpp/outbox.h"

/* The line itself may be what makes the server hang up. */
#define MAX_SENDINGS 4
#define FINISH_US (G_GINT64_CONSTANT(2) * G_USEC_PER_SEC)

typedef enum {
    LETTER_WAITING,  /* for the connection or the room */
    LETTER_CHECKING, /* until the room's history, which may hold it, has come */
    LETTER_CHECKED,
    LETTER_SENT,
} LetterState;

typedef struct {
    XmlNode *message;
    char *room_address; /* NULL for a contact */
    GWeakRef room;
    char *occupant; /* who had the nick that it is for, if the room says */
    LetterState state;
    char *ping_id;
    guint sendings;
} Letter;

struct _Outbox {
    GObject parent;
    Session *session;
    GQueue letters;
    guint idle;
};

enum {
    TAKEN,
    GIVEN_UP,
    BOUNCED,
    SIGNAL_COUNT,
};
static guint signals[SIGNAL_COUNT];

G_DEFINE_FINAL_TYPE(Outbox, outbox, G_TYPE_OBJECT)

static void letter_free(Letter *letter)
{
    xml_free(letter->message);
    g_weak_ref_clear(&letter->room);
    g_free(letter->room_address);
    g_free(letter->occupant);
    g_free(letter->ping_id);
    g_free(letter);
}

static const char *nick_of(const Letter *letter)
{
    return letter->room_address ? jid_resource(xml_get(letter->message, "to")) : NULL;
}

static void confirm(Outbox *outbox, Letter *letter)
{
    g_queue_remove(&outbox->letters, letter);
    g_signal_emit(outbox, signals[TAKEN], 0, xml_get(letter->message, "id"));
    letter_free(letter);
}

static void drop(Outbox *outbox, Letter *letter, guint why)
{
    g_queue_remove(&outbox->letters, letter);
    const char *to = xml_get(letter->message, "to");
    g_autofree char *peer = nick_of(letter) ? jid_normalise(to) : jid_bare(to);
    g_signal_emit(outbox, signals[why], 0, xml_get(letter->message, "id"), peer,
                  stanza_text(letter->message, "body"));
    letter_free(letter);
}

/* Stanzas keep their order, so any answer shows that all before the ping has been dealt with. */
static void ping(Outbox *outbox, Letter *letter, LetterState state)
{
    letter->state = state;
    g_free(letter->ping_id);
    letter->ping_id = g_uuid_string_random();
    XmlNode *iq = stanza_new_ping(letter->room_address);
    xml_set(iq, "id", letter->ping_id);
    session_send(outbox->session, iq);
    session_expect_answer(outbox->session);
}

static void post(Outbox *outbox, Letter *letter)
{
    letter->sendings++;
    session_send(outbox->session, xml_copy(letter->message));
    ping(outbox, letter, LETTER_SENT);
}

/* While we were away, somebody else may have taken the nick. */
static gboolean has_same_reader(const Letter *letter, Room *room)
{
    return letter->occupant &&
           g_strcmp0(letter->occupant, room_occupant_id(room, nick_of(letter))) == 0;
}

static gboolean can_send(Outbox *outbox, Room *room)
{
    return session_state(outbox->session) == SESSION_ONLINE &&
           (!room || room_view(room)->state == ROOM_JOINED);
}

/* FALSE if the later lines for the same place have to wait. */
static gboolean advance(Outbox *outbox, Letter *letter)
{
    g_autoptr(Room) room = g_weak_ref_get(&letter->room);
    if (letter->room_address && (!room || room_view(room)->state == ROOM_OUTSIDE)) {
        drop(outbox, letter, GIVEN_UP);
        return TRUE;
    }
    if (!can_send(outbox, room) || letter->state == LETTER_CHECKING)
        return FALSE;
    if (room && !nick_of(letter) && letter->sendings > 0 && letter->state == LETTER_WAITING) {
        ping(outbox, letter, LETTER_CHECKING);
        return FALSE;
    }
    if (letter->sendings >= MAX_SENDINGS || (nick_of(letter) && !has_same_reader(letter, room)))
        drop(outbox, letter, GIVEN_UP);
    else
        post(outbox, letter);
    return TRUE;
}

static void advance_all(void *data)
{
    Outbox *outbox = data;
    outbox->idle = 0;
    g_autoptr(GHashTable) held_up = g_hash_table_new(g_str_hash, g_str_equal);
    for (GList *at = outbox->letters.head, *next; at; at = next) {
        next = at->next;
        Letter *letter = at->data;
        char *place = letter->room_address ? letter->room_address : "";
        if (letter->state != LETTER_SENT && !g_hash_table_contains(held_up, place) &&
            !advance(outbox, letter))
            g_hash_table_add(held_up, place);
    }
}

static void advance_soon(Outbox *outbox)
{
    if (!outbox->idle && outbox->letters.length > 0)
        outbox->idle = g_idle_add_once(advance_all, outbox);
}

/* A room that we have left still answers, so only one that lost us puts its lines in doubt. */
static void on_changed(Outbox *outbox)
{
    for (GList *at = outbox->letters.head; at; at = at->next) {
        Letter *letter = at->data;
        g_autoptr(Room) room = g_weak_ref_get(&letter->room);
        if (session_state(outbox->session) != SESSION_ONLINE ||
            (room && room_view(room)->state == ROOM_JOINING)) {
            letter->state = LETTER_WAITING;
            g_clear_pointer(&letter->ping_id, g_free);
        }
    }
    advance_soon(outbox);
}

static void on_reply(Outbox *outbox, const XmlNode *reply)
{
    for (GList *at = outbox->letters.head; at; at = at->next) {
        Letter *letter = at->data;
        if (!letter->ping_id || !xml_is(reply, "id", letter->ping_id))
            continue;
        if (letter->state == LETTER_SENT) {
            confirm(outbox, letter);
        } else {
            letter->state = LETTER_CHECKED;
            advance_soon(outbox);
        }
        return;
    }
}

/* A line comes back as a bounce, or from its room. */
static void on_stanza(Outbox *outbox, const XmlNode *stanza)
{
    gboolean bounced = xml_is(stanza, "type", "error");
    const char *id = bounced ? xml_get(stanza, "id") : stanza_chat_id(stanza);
    if (!id || !(bounced || xml_is(stanza, "type", "groupchat")))
        return;
    for (GList *at = outbox->letters.head; at; at = at->next) {
        Letter *letter = at->data;
        if (!g_str_equal(id, bounced ? xml_get(letter->message, "id")
                                     : stanza_chat_id(letter->message)))
            continue;
        if (bounced)
            drop(outbox, letter, BOUNCED);
        else
            confirm(outbox, letter);
        advance_soon(outbox);
        return;
    }
}

static void outbox_finalize(GObject *object)
{
    Outbox *outbox = PARLOUR_OUTBOX(object);
    g_clear_handle_id(&outbox->idle, g_source_remove);
    g_queue_clear_full(&outbox->letters, (GDestroyNotify)letter_free);
    g_object_unref(outbox->session);
    G_OBJECT_CLASS(outbox_parent_class)->finalize(object);
}

static void outbox_class_init(OutboxClass *class)
{
    G_OBJECT_CLASS(class)->finalize = outbox_finalize;
    signals[TAKEN] = g_signal_new("taken", OUTBOX_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_STRING);
    signals[GIVEN_UP] =
        g_signal_new("given-up", OUTBOX_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                     3, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_STRING);
    signals[BOUNCED] = g_signal_new("bounced", OUTBOX_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                    G_TYPE_NONE, 3, G_TYPE_STRING, G_TYPE_STRING, G_TYPE_STRING);
}

static void outbox_init(Outbox *outbox)
{
}

Outbox *outbox_new(Session *session)
{
    Outbox *outbox = g_object_new(OUTBOX_TYPE, NULL);
    outbox->session = g_object_ref(session);
    g_object_connect(session, "swapped-object-signal::state-changed", on_changed, outbox,
                     "swapped-object-signal::stanza", on_stanza, outbox,
                     "swapped-object-signal::reply", on_reply, outbox, NULL);
    return outbox;
}

static gboolean has_backlog(Outbox *outbox, const char *room_address)
{
    for (GList *at = outbox->letters.tail; at; at = at->prev) {
        const Letter *letter = at->data;
        if (g_strcmp0(letter->room_address, room_address) == 0)
            return letter->state != LETTER_SENT;
    }
    return FALSE;
}

/* Takes `message` over. */
static void enqueue(Outbox *outbox, Room *room, XmlNode *message)
{
    Letter *letter = g_new0(Letter, 1);
    letter->message = message;
    g_weak_ref_init(&letter->room, room);
    if (room) {
        letter->room_address = g_strdup(room_view(room)->address);
        if (nick_of(letter))
            letter->occupant = g_strdup(room_occupant_id(room, nick_of(letter)));
        if (!g_signal_handler_find(room, G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, outbox))
            g_signal_connect_object(room, "changed", G_CALLBACK(on_changed), outbox,
                                    G_CONNECT_SWAPPED);
    }
    gboolean goes_now = can_send(outbox, room) && !has_backlog(outbox, letter->room_address);
    g_queue_push_tail(&outbox->letters, letter);
    if (goes_now)
        post(outbox, letter);
    else
        advance_soon(outbox);
}

const char *outbox_say(Outbox *outbox, Room *room, const char *to, const char *text, const char *id)
{
    gboolean is_private = room && jid_resource(to);
    XmlNode *message = stanza_new("message", room && !is_private ? "groupchat" : "chat", to);
    xml_set(message, "id", id);
    xml_add_text(message, "body", text);
    stanza_add_chat_id(message);
    if (is_private)
        xml_add(message, xml_new("x", NS_MUC_USER));
    enqueue(outbox, room, message);
    return xml_get(message, "id");
}

void outbox_send(Outbox *outbox, Room *room, const XmlNode *message)
{
    XmlNode *copy = xml_copy(message);
    stanza_add_chat_id(copy);
    enqueue(outbox, room, copy);
}

static gboolean awaits_answer(Outbox *outbox)
{
    for (GList *at = outbox->letters.head; at; at = at->next) {
        if (((Letter *)at->data)->state == LETTER_SENT)
            return TRUE;
    }
    return FALSE;
}

void outbox_finish(Outbox *outbox)
{
    gint64 deadline = g_get_monotonic_time() + FINISH_US;
    while (awaits_answer(outbox) && g_get_monotonic_time() < deadline &&
           session_listen(outbox->session))
        continue;
    while (outbox->letters.head)
        drop(outbox, outbox->letters.head->data, GIVEN_UP);
}
