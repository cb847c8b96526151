#include "client/chat/chat.h"

#include <glib/gi18n.h>

#include "base/chat-message.h"
#include "client/chat/menus.h"
#include "client/chat/parting.h"
#include "client/chat/room-keyring.h"
#include "client/chat/sending.h"
#include "client/chat/ui/room-panel.h"
#include "client/chat/ui/window.h"

enum {
    RANK_ROOM,
    RANK_OTHER,
    RANK_PRESENT,
    RANK_ABSENT,
};

struct Chat {
    Session *session;
    Contacts *contacts;
    Reception *reception;
    Outbox *outbox;
    Unread *unread;
    Unread *unsent; /* until the user has seen that */
    Sending *sending;
    Profile *profile;
    Plugin *plugin;
    gboolean playing;
    GHashTable *conversations; /* by address */
    Conversation *current;     /* the one on show, or NULL */
    ChatWindow *window;
    People *sidebar;
};

Session *chat_session(Chat *chat)
{
    return chat->session;
}

Contacts *chat_contacts(Chat *chat)
{
    return chat->contacts;
}

Unread *chat_unread(Chat *chat)
{
    return chat->unread;
}

Plugin *chat_plugin(Chat *chat)
{
    return chat->plugin;
}

GtkWindow *chat_window(Chat *chat)
{
    return GTK_WINDOW(chat->window);
}

const char *chat_address(Chat *chat)
{
    return session_account(chat->session)->address;
}

void chat_report(Chat *chat, const char *problem)
{
    window_report(chat->window, problem);
}

void chat_save_profile(Chat *chat)
{
    g_autoptr(GError) error = NULL;
    if (!profile_save(chat->profile, &error))
        chat_report(chat, error->message);
}

gboolean chat_is_playing(Chat *chat)
{
    return chat->playing;
}

void chat_set_playing(Chat *chat, gboolean playing)
{
    chat->playing = playing;
}

Conversation *chat_find(Chat *chat, const char *address)
{
    return g_hash_table_lookup(chat->conversations, address);
}

Room *chat_find_room(Chat *chat, const char *address)
{
    g_autofree char *bare = jid_bare(address);
    Conversation *conversation = chat_find(chat, bare);
    return conversation ? conversation->room : NULL;
}

static gboolean is_present(Chat *chat, ParlourPeerKind kind, const char *address)
{
    if (kind == PARLOUR_PEER_CONTACT) {
        const Contact *contact = contacts_find(chat->contacts, address);
        return contact && contacts_availability(contact) != AVAILABILITY_OFFLINE;
    }
    Room *room = chat_find_room(chat, address);
    if (!room || room_view(room)->state != ROOM_JOINED)
        return FALSE;
    return kind == PARLOUR_PEER_ROOM || room_role(room, jid_resource(address)) != ROLE_ABSENT;
}

/* A contact need not be seen: the challenge may reach them all the same, wait, or go by chat. */
static gboolean can_challenge(Chat *chat, ParlourPeerKind kind, const char *address)
{
    return kind == PARLOUR_PEER_CONTACT ? session_state(chat->session) == SESSION_ONLINE
                                        : is_present(chat, kind, address);
}

static const char *describe_contact(const Contact *contact)
{
    switch (contacts_availability(contact)) {
    case AVAILABILITY_ONLINE:
        return _("Online");
    case AVAILABILITY_BUSY:
        return _("Busy");
    case AVAILABILITY_AWAY:
        return _("Away");
    case AVAILABILITY_OFFLINE:
        break;
    }
    if (contact->we_see)
        return _("Offline");
    if (contact->ask_failed)
        return _("Request failed");
    return contact->we_asked ? _("Awaiting approval") : _("Status not shared");
}

static const char *describe_room(Room *room)
{
    if (room_view(room)->state == ROOM_JOINED)
        return _("Joined");
    return room_view(room)->state == ROOM_JOINING ? _("Joining…") : _("Not joined");
}

static GMenuModel *new_menu(const char *address, void *data)
{
    Chat *chat = data;
    Conversation *known = chat_find(chat, address);
    ParlourPeerKind kind = known ? known->kind : PARLOUR_PEER_CONTACT;
    return menus_new_for_peer(chat->plugin, kind, address, contacts_find(chat->contacts, address),
                              can_challenge(chat, kind, address));
}

/* Brings the peer's row and the heading of its conversation up to date. */
static void refresh(Chat *chat, const char *address)
{
    Conversation *conversation = chat_find(chat, address);
    ParlourPeerKind kind = conversation ? conversation->kind : PARLOUR_PEER_CONTACT;
    const Contact *contact = contacts_find(chat->contacts, address);
    g_autofree char *local = jid_local(address);
    Person person = {
        .address = address,
        .name = local,
        .detail = address,
        .section = _("Conversations"),
        .rank = RANK_OTHER,
        .absent = !is_present(chat, kind, address),
        .unread = conversation ? conversation->unread : 0,
    };
    if (kind == PARLOUR_PEER_ROOM) {
        person.detail = describe_room(conversation->room);
        person.section = _("Rooms");
        person.rank = RANK_ROOM;
    } else if (kind == PARLOUR_PEER_OCCUPANT) {
        person.name = jid_resource(address);
    } else if (contact && contact->listed) {
        person.name = contact->name;
        person.detail = describe_contact(contact);
        person.section = _("Contacts");
        person.rank = person.absent ? RANK_ABSENT : RANK_PRESENT;
    } else if (!conversation) {
        people_remove(chat->sidebar, address);
        return;
    }
    people_set(chat->sidebar, &person);
    g_autoptr(GMenuModel) menu = conversation ? new_menu(address, chat) : NULL;
    if (conversation)
        conversation_refresh(conversation, person.name, can_challenge(chat, kind, address), menu);
}

/* FALSE if the user is looking at it. */
static gboolean show_unsent(Chat *chat, const char *peer, const char *text)
{
    Conversation *conversation =
        chat_open(chat, jid_resource(peer) ? PARLOUR_PEER_OCCUPANT : PARLOUR_PEER_CONTACT, peer);
    g_autofree char *note = g_strdup_printf(_("This may not have been sent: %s"), text);
    conversation_add_note(conversation, note);
    return chat_call_attention(chat, conversation);
}

static void on_given_up(Chat *chat, const char *id, const char *peer, const char *text)
{
    if (chat_id_is_parlours(id))
        plugin_said(chat->plugin, id, FALSE);
    if (show_unsent(chat, peer, text))
        unread_add(chat->unsent, peer, text, NULL);
}

static void on_taken(Chat *chat, const char *id)
{
    if (chat_id_is_parlours(id))
        plugin_said(chat->plugin, id, TRUE);
}

void chat_show_left_unsent(Chat *chat)
{
    for (const GList *at = unread_messages(chat->unsent); at; at = at->next) {
        const UnreadMessage *message = at->data;
        show_unsent(chat, message->from, message->text);
    }
}

static const char *recipient(Chat *chat, const char *address)
{
    const Conversation *conversation = chat_find(chat, address);
    const char *last_heard = conversation ? conversation->last_heard : NULL;
    const Contact *contact = contacts_find(chat->contacts, address);
    if (contact)
        return contacts_chat_address(contact, last_heard);
    return last_heard ? last_heard : address;
}

void chat_say(Chat *chat, ParlourPeerKind kind, const char *peer, const char *text, const char *id)
{
    const char *to = kind == PARLOUR_PEER_CONTACT ? recipient(chat, peer) : peer;
    Room *room = kind == PARLOUR_PEER_CONTACT ? NULL : chat_find_room(chat, peer);
    if (!room && kind != PARLOUR_PEER_CONTACT) {
        on_given_up(chat, id, peer, text);
        return;
    }
    const char *sent_as = outbox_say(chat->outbox, room, to, text, id);
    /* The games say their own lines again. */
    if (!id)
        sending_add(chat->sending, sent_as, peer, text);
}

static gboolean on_line(Chat *chat, const XmlNode *message)
{
    outbox_send(chat->outbox, chat_find_room(chat, xml_get(message, "to")), message);
    return TRUE;
}

static const char *obstacle(Chat *chat, const Conversation *conversation)
{
    if (session_state(chat->session) != SESSION_ONLINE)
        return _("Not sent: there is no connection.");
    if (conversation->kind == PARLOUR_PEER_CONTACT)
        return NULL;
    if (!is_present(chat, PARLOUR_PEER_ROOM, conversation->address))
        return _("Not sent: you are not in the room.");
    if (!is_present(chat, conversation->kind, conversation->address))
        return _("Not sent: nobody in the room has this nickname now.");
    return NULL;
}

gboolean chat_send(Chat *chat, Conversation *conversation, const char *text)
{
    const char *why_not = obstacle(chat, conversation);
    if (why_not) {
        conversation_add_note(conversation, why_not);
        return FALSE;
    }
    chat_say(chat, conversation->kind, conversation->address, text, NULL);
    plugin_typed(chat->plugin, conversation->kind, conversation->address, text);

    /* A room sends our own words back, which shows that they arrived. */
    if (!conversation->room) {
        Room *room = chat_find_room(chat, conversation->address);
        g_autofree char *own_name = jid_local(chat_address(chat));
        conversation_add_message(conversation, room ? room_view(room)->nick : own_name, TRUE, text,
                                 NULL);
    }
    return TRUE;
}

static gboolean on_typed(Conversation *conversation, const char *text, void *chat)
{
    return chat_send(chat, conversation, text);
}

static void on_room_changed(Chat *chat, Room *room)
{
    refresh(chat, room_view(room)->address);
    if (room_view(room)->state != ROOM_JOINED)
        return;
    room_keyring_keep(room, chat_address(chat));
    const RoomView *view = room_view(room);
    gboolean is_news = profile_set_room(chat->profile, view->address, view->nick);
    if (view->password)
        is_news |= profile_set_has_password(chat->profile, view->address);
    if (is_news)
        chat_save_profile(chat);
}

static void on_occupant_changed(Chat *chat, const char *nick, Room *room)
{
    g_autofree char *address = g_strconcat(room_view(room)->address, "/", nick, NULL);
    if (chat_find(chat, address))
        refresh(chat, address);
}

Conversation *chat_open(Chat *chat, ParlourPeerKind kind, const char *address)
{
    g_autofree char *key =
        kind == PARLOUR_PEER_OCCUPANT ? jid_normalise(address) : jid_bare(address);
    Conversation *conversation = chat_find(chat, key);
    if (conversation)
        return conversation;
    if (kind == PARLOUR_PEER_OCCUPANT && !jid_resource(key))
        kind = PARLOUR_PEER_CONTACT;
    Room *room = kind == PARLOUR_PEER_ROOM ? room_new(chat->session, key) : NULL;
    conversation =
        conversation_new(kind, key, room, plugin_menu_entry(chat->plugin, kind, 0), on_typed, chat);
    g_hash_table_insert(chat->conversations, conversation->address, conversation);
    if (room) {
        room_panel_attach(conversation, chat->plugin);
        g_object_connect(room, "swapped-signal::changed", on_room_changed, chat,
                         "swapped-signal::occupant-changed", on_occupant_changed, chat, NULL);
    }
    window_add_page(chat->window, conversation->page);
    refresh(chat, key);
    return conversation;
}

void chat_close(Chat *chat, Conversation *conversation)
{
    g_autofree char *address = g_strdup(conversation->address);
    if (conversation->room) {
        room_leave(conversation->room);
        room_keyring_forget(conversation->room, chat_address(chat));
        if (profile_set_room(chat->profile, address, NULL))
            chat_save_profile(chat);
    }
    if (conversation == chat->current)
        chat_show(chat, NULL);
    unread_forget(chat->unread, address);
    unread_forget(chat->unsent, address);
    g_hash_table_remove(chat->conversations, address);
    refresh(chat, address);
}

void chat_show(Chat *chat, Conversation *conversation)
{
    chat->current = conversation;
    window_show_page(chat->window, conversation ? conversation->page : NULL);
    people_select(chat->sidebar, conversation ? conversation->address : "");
    if (conversation && conversation->unread > 0) {
        conversation_mark_read(conversation);
        unread_forget(chat->unread, conversation->address);
        unread_forget(chat->unsent, conversation->address);
        refresh(chat, conversation->address);
    }
}

void chat_enter(Chat *chat, Conversation *conversation)
{
    chat_show(chat, conversation);
    if (conversation)
        gtk_widget_grab_focus(conversation->entry);
}

void chat_focus_list(Chat *chat)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(GTK_LIST_BOX(chat->sidebar));
    if (!row)
        row = gtk_list_box_get_row_at_index(GTK_LIST_BOX(chat->sidebar), 0);
    if (row)
        gtk_widget_grab_focus(GTK_WIDGET(row));
}

Conversation *chat_join(Chat *chat, const char *room, const char *nick, const char *password)
{
    g_autofree char *bare = jid_bare(room);
    /* An invitation from the room has begun a conversation of the other kind. */
    Conversation *conversation = chat_find(chat, bare);
    if (conversation && !conversation->room)
        chat_close(chat, conversation);
    conversation = chat_open(chat, PARLOUR_PEER_ROOM, bare);
    if (password && *password)
        room_join(conversation->room, nick, password);
    else
        room_keyring_join(conversation->room, chat_address(chat), nick,
                          profile_has_password(chat->profile, bare));
    return conversation;
}

gboolean chat_call_attention(Chat *chat, Conversation *conversation)
{
    gboolean active = gtk_window_is_active(chat_window(chat));
    if (active && conversation == chat->current)
        return FALSE;
    conversation_add_unread(conversation);
    refresh(chat, conversation->address);
    if (!active && !conversation->room)
        gtk_window_set_urgency_hint(chat_window(chat), TRUE);
    return TRUE;
}

static void on_contact_changed(Chat *chat, const char *address)
{
    /* Somebody whom we have just added, and who asks back, needs no second yes. */
    const Contact *contact = contacts_find(chat->contacts, address);
    if (contact && contact->they_ask && contact->invited)
        contacts_answer(chat->contacts, address, TRUE);
    refresh(chat, address);
}

static void on_state_changed(Chat *chat)
{
    if (session_state(chat->session) == SESSION_CONNECTING)
        reception_collect_waiting(chat->reception, plugin_awaits_messages(chat->plugin));
    g_autoptr(GList) addresses = g_hash_table_get_keys(chat->conversations);
    for (GList *at = addresses; at; at = at->next)
        refresh(chat, at->data);
}

static void on_selected(const char *address, void *chat)
{
    Conversation *known = chat_find(chat, address);
    chat_show(chat, known ? known : chat_open(chat, PARLOUR_PEER_CONTACT, address));
}

static void on_activated(const char *address, void *chat)
{
    on_selected(address, chat);
    chat_enter(chat, chat_find(chat, address));
}

static void on_active_changed(Chat *chat)
{
    if (!gtk_window_is_active(chat_window(chat)))
        return;
    gtk_window_set_urgency_hint(chat_window(chat), FALSE);
    if (chat->current)
        chat_show(chat, chat->current);
}

static void on_unread_problem(void *chat, const char *problem)
{
    chat_report(chat, problem);
}

Chat *chat_new(GtkApplication *application, const Credentials *account, const ParlourApi *api,
               const ParlourHost *host, Profile *profile)
{
    static const PeopleHandlers handlers = {on_selected, on_activated, new_menu};
    Chat *chat = g_new0(Chat, 1);
    chat->session =
        session_new(account, (Identity){.type = "pc", .name = "Parlour", .plays = api != NULL});
    chat->contacts = contacts_new(chat->session);
    chat->reception = reception_new(chat->session, RECEPTION_WHEN_ALONE);
    chat->outbox = outbox_new(chat->session);
    chat->profile = profile;
    chat->conversations =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)conversation_free);
    chat->plugin = plugin_new(api, chat->session, host, chat);
    chat->sidebar = people_new(_("Contacts and rooms"), &handlers, chat);
    chat->window = window_new(application, chat->session, chat->contacts, chat->sidebar,
                              menus_new_games(chat->plugin));
    g_object_connect(chat->window, "swapped-signal::notify::is-active", on_active_changed, chat,
                     NULL);
    g_object_connect(chat->session, "swapped-signal::state-changed", on_state_changed, chat,
                     "swapped-signal::line", on_line, chat, NULL);
    g_object_connect(chat->contacts, "swapped-signal::changed", on_contact_changed, chat,
                     "swapped-signal::problem", chat_report, chat, NULL);
    g_object_connect(chat->outbox, "swapped-signal::given-up", on_given_up, chat,
                     "swapped-signal::taken", on_taken, chat, NULL);
    g_autofree char *unread_file = unread_path("unread", chat_address(chat));
    chat->unread = unread_load(unread_file, on_unread_problem, chat);
    g_autofree char *unsent_file = unread_path("unsent", chat_address(chat));
    chat->unsent = unread_load(unsent_file, on_unread_problem, chat);
    chat->sending =
        sending_new(chat_address(chat), chat->outbox, chat->unsent, on_unread_problem, chat);
    return chat;
}

void chat_free(Chat *chat)
{
    plugin_stop(chat->plugin);
    g_object_unref(chat->reception);
    /* What arrives from here on is unread. */
    gtk_widget_hide(GTK_WIDGET(chat->window));
    chat_show(chat, NULL);
    g_signal_handlers_disconnect_by_data(chat->outbox, chat);
    parting_settle(chat->session, chat->outbox, chat->unread, chat->unsent);
    unread_save_now(chat->unsent);
    sending_free(chat->sending);
    g_object_unref(chat->outbox);
    g_signal_handlers_disconnect_by_data(chat->session, chat);
    g_signal_handlers_disconnect_by_data(chat->contacts, chat);
    g_signal_handlers_disconnect_by_data(chat->window, chat);
    g_signal_handlers_disconnect_by_data(chat->session, chat->window);
    g_signal_handlers_disconnect_by_data(chat->contacts, chat->window);
    unread_free(chat->unread);
    unread_free(chat->unsent);
    g_hash_table_remove_all(chat->conversations);
    gtk_widget_destroy(GTK_WIDGET(chat->window));
    g_hash_table_unref(chat->conversations);
    plugin_free(chat->plugin);
    session_stop(chat->session);
    g_object_unref(chat->contacts);
    g_object_unref(chat->session);
    g_free(chat);
}
