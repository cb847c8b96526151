#include "client/chat/chat.h"

#include <glib/gi18n.h>

#include "client/chat/actions.h"
#include "client/chat/inbox.h"
#include "client/chat/plugin.h"
#include "client/chat/room-panel.h"
#include "client/chat/window.h"

enum {
    RANK_ROOM,
    RANK_OTHER,
    RANK_PRESENT,
    RANK_ABSENT,
};

const char *chat_address(Chat *chat)
{
    return session_account(chat->session)->address;
}

void chat_report(Chat *chat, const char *problem)
{
    widgets_set_banner(chat->problem, problem);
}

void chat_save_profile(Chat *chat)
{
    g_autoptr(GError) error = NULL;
    if (!profile_save(chat->profile, &error))
        chat_report(chat, error->message);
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

gboolean chat_is_present(Chat *chat, ParlourPeerKind kind, const char *address)
{
    if (kind == PARLOUR_PEER_CONTACT) {
        const Contact *contact = contacts_find(chat->roster, address);
        return contact && contacts_availability(contact) != AVAILABILITY_OFFLINE;
    }
    Room *room = chat_find_room(chat, address);
    if (!room || room_state(room) != ROOM_JOINED)
        return FALSE;
    return kind == PARLOUR_PEER_ROOM || room_role(room, jid_resource(address)) != ROLE_ABSENT;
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
    return contact->we_asked ? _("Awaiting approval") : _("Status not shared");
}

static const char *describe_room(Room *room)
{
    if (room_state(room) == ROOM_JOINED)
        return _("Joined");
    return room_state(room) == ROOM_JOINING ? _("Joining…") : _("Not joined");
}

void chat_refresh(Chat *chat, const char *address)
{
    Conversation *conversation = chat_find(chat, address);
    ParlourPeerKind kind = conversation ? conversation->kind : PARLOUR_PEER_CONTACT;
    const Contact *contact = contacts_find(chat->roster, address);
    g_autofree char *local = jid_local(address);
    Person person = {
        .address = address,
        .name = local,
        .detail = address,
        .section = _("Conversations"),
        .rank = RANK_OTHER,
        .absent = !chat_is_present(chat, kind, address),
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
    if (conversation)
        conversation_refresh(conversation, person.name, !person.absent);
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
    conversation = conversation_new(chat, kind, key);
    g_hash_table_insert(chat->conversations, conversation->address, conversation);
    if (kind == PARLOUR_PEER_ROOM)
        room_panel_attach(conversation);
    gtk_widget_show_all(conversation->page);
    gtk_container_add(GTK_CONTAINER(chat->pages), conversation->page);
    chat_refresh(chat, key);
    return conversation;
}

void chat_close(Chat *chat, Conversation *conversation)
{
    g_autofree char *address = g_strdup(conversation->address);
    if (conversation->room) {
        room_leave(conversation->room);
        if (profile_set_room(chat->profile, address, NULL))
            chat_save_profile(chat);
    }
    if (conversation == chat->current)
        chat_show(chat, NULL);
    g_hash_table_remove(chat->conversations, address);
    chat_refresh(chat, address);
}

void chat_show(Chat *chat, Conversation *conversation)
{
    chat->current = conversation;
    gtk_stack_set_visible_child(chat->pages, conversation ? conversation->page : chat->welcome);
    people_select(chat->sidebar, conversation ? conversation->address : "");
    if (conversation && conversation->unread > 0) {
        conversation->unread = 0;
        chat_refresh(chat, conversation->address);
    }
}

Conversation *chat_join(Chat *chat, const char *room, const char *nick, const char *password)
{
    g_autofree char *bare = jid_bare(room);
    g_autofree char *own_name = jid_local(chat_address(chat));
    /* An invitation from the room has begun a conversation of the other kind. */
    Conversation *conversation = chat_find(chat, bare);
    if (conversation && !conversation->room)
        chat_close(chat, conversation);
    conversation = chat_open(chat, PARLOUR_PEER_ROOM, bare);
    room_join(conversation->room, nick && *nick ? nick : own_name, password);
    return conversation;
}

void chat_call_attention(Chat *chat, Conversation *conversation)
{
    gboolean active = gtk_window_is_active(chat->window);
    if (active && conversation == chat->current)
        return;
    conversation->unread++;
    chat_refresh(chat, conversation->address);
    if (!active && !conversation->room)
        gtk_window_set_urgency_hint(chat->window, TRUE);
}

static void on_contact_changed(Chat *chat, const char *address)
{
    /* Somebody whom we have just added, and who asks back, needs no second yes. */
    const Contact *contact = contacts_find(chat->roster, address);
    if (contact && contact->they_ask && contact->invited)
        contacts_approve(chat->roster, address);
    chat_refresh(chat, address);
    window_show_request(chat);
}

static void on_state_changed(Chat *chat)
{
    gboolean online = session_state(chat->session) == SESSION_ONLINE;
    if (online != chat->online)
        plugin_set_online(chat, online);
    chat->online = online;
    actions_set_online(chat, online);
    window_show_connection(chat);
    g_autoptr(GList) addresses = g_hash_table_get_keys(chat->conversations);
    for (GList *at = addresses; at; at = at->next)
        chat_refresh(chat, at->data);
}

Chat *chat_new(GtkApplication *application, const Credentials *account, const ParlourApi *api,
               Profile *profile)
{
    Chat *chat = g_new0(Chat, 1);
    chat->session =
        session_new(account, (Identity){.type = "pc", .name = "Parlour", .plays = api != NULL});
    chat->roster = contacts_new(chat->session);
    chat->profile = profile;
    chat->api = api;
    chat->conversations =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)conversation_free);
    plugin_attach(chat);
    window_build(chat, application);
    actions_add(chat);
    g_object_connect(chat->session, "swapped-signal::state-changed", on_state_changed, chat,
                     "swapped-signal::stanza", inbox_receive, chat, NULL);
    g_object_connect(chat->roster, "swapped-signal::changed", on_contact_changed, chat,
                     "swapped-signal::problem", chat_report, chat, NULL);
    return chat;
}

void chat_free(Chat *chat)
{
    plugin_detach(chat);
    g_signal_handlers_disconnect_by_data(chat->session, chat);
    g_signal_handlers_disconnect_by_data(chat->roster, chat);
    g_signal_handlers_disconnect_by_data(chat->window, chat);
    gtk_widget_hide(GTK_WIDGET(chat->window));
    chat_show(chat, NULL);
    g_hash_table_remove_all(chat->conversations);
    gtk_widget_destroy(GTK_WIDGET(chat->window));
    g_hash_table_unref(chat->conversations);
    session_stop(chat->session);
    g_object_unref(chat->roster);
    g_object_unref(chat->session);
    g_free(chat);
}
