#include "plugin/hosts/pidgin/adapter.h"

#include <string.h>

#define MAX_WAITING_NOTES 100

/* A new conversation window would take the keyboard, so a note waits until one is opened. */
typedef struct {
    char *account;
    char *peer;
    char *markup;
    time_t time;
} Note;

static GQueue waiting_notes = G_QUEUE_INIT;

static void note_free(void *data)
{
    Note *note = data;
    g_free(note->account);
    g_free(note->peer);
    g_free(note->markup);
    g_free(note);
}

static PurpleConversation *find_room_window(PurpleAccount *account, const char *address)
{
    g_autofree char *room = g_strndup(address, strcspn(address, "/"));
    return purple_find_conversation_with_account(PURPLE_CONV_TYPE_CHAT, room, account);
}

PurpleConvChat *conversations_find_room(PurpleAccount *account, const char *address)
{
    PurpleConversation *conversation = find_room_window(account, address);
    PurpleConvChat *room = conversation ? PURPLE_CONV_CHAT(conversation) : NULL;
    return room && !purple_conv_chat_has_left(room) ? room : NULL;
}

/* Pidgin keeps our nick in normalised form only. */
gboolean conversations_is_own_nick(PurpleConvChat *room, const char *nick)
{
    PurpleAccount *account = purple_conversation_get_account(room->conv);
    return purple_strequal(purple_conv_chat_get_nick(room), purple_normalize(account, nick));
}

/* With an occupant, the room stands in unless there is a private conversation. */
static PurpleConversation *find(PurpleAccount *account, ParlourPeerKind kind, const char *peer)
{
    PurpleConversation *private =
        purple_find_conversation_with_account(PURPLE_CONV_TYPE_IM, peer, account);
    if (kind == PARLOUR_PEER_CONTACT || (kind == PARLOUR_PEER_OCCUPANT && private))
        return private;
    return find_room_window(account, peer);
}

static gboolean write_note(const Note *note, PurpleConversation *conversation)
{
    if (conversation)
        purple_conversation_write(conversation, NULL, note->markup,
                                  PURPLE_MESSAGE_SYSTEM | PURPLE_MESSAGE_NO_LINKIFY, note->time);
    return conversation != NULL;
}

void conversations_note(const char *account, ParlourPeerKind kind, const char *peer,
                        const char *text, void *data)
{
    PurpleAccount *owner = xmpp_find_account(account);
    Note *note = g_new(Note, 1);
    *note = (Note){g_strdup(account), g_strdup(peer), g_markup_escape_text(text, -1), time(NULL)};
    if (!owner || write_note(note, find(owner, kind, peer)) || kind != PARLOUR_PEER_CONTACT)
        note_free(note);
    else
        g_queue_push_tail(&waiting_notes, note);
    if (waiting_notes.length > MAX_WAITING_NOTES)
        note_free(g_queue_pop_head(&waiting_notes));
}

static void on_conversation_created(PurpleConversation *conversation)
{
    for (guint left = waiting_notes.length; left > 0; left--) {
        Note *note = g_queue_pop_head(&waiting_notes);
        PurpleAccount *owner = xmpp_find_account(note->account);
        if (owner && write_note(note, find(owner, PARLOUR_PEER_CONTACT, note->peer)))
            note_free(note);
        else
            g_queue_push_tail(&waiting_notes, note);
    }
}

void conversations_chat(const char *account, ParlourPeerKind kind, const char *peer,
                        const char *text, void *data)
{
    PurpleAccount *owner = xmpp_find_account(account);
    if (!owner)
        return;
    g_autofree char *markup = g_markup_escape_text(text, -1);
    PurpleConvChat *room = conversations_find_room(owner, peer);
    if (kind != PARLOUR_PEER_ROOM)
        purple_conv_im_send(
            PURPLE_CONV_IM(purple_conversation_new(PURPLE_CONV_TYPE_IM, owner, peer)), markup);
    else if (room)
        purple_conv_chat_send(room, markup);
}

void conversations_show(const char *account, ParlourPeerKind kind, const char *peer, void *data)
{
    PurpleAccount *owner = xmpp_find_account(account);
    PurpleConversation *conversation = owner ? find(owner, kind, peer) : NULL;
    if (owner && !conversation && kind == PARLOUR_PEER_CONTACT)
        conversation = purple_conversation_new(PURPLE_CONV_TYPE_IM, owner, peer);
    if (conversation)
        purple_conversation_present(conversation);
}

void conversations_start(PurplePlugin *plugin)
{
    purple_signal_connect(purple_conversations_get_handle(), "conversation-created", plugin,
                          PURPLE_CALLBACK(on_conversation_created), NULL);
}

void conversations_stop(void)
{
    g_queue_clear_full(&waiting_notes, note_free);
}
