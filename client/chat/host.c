#include "client/chat/host.h"

#include "client/chat/chat.h"

#ifdef GDK_WINDOWING_X11
#include <gdk/gdkx.h>
#endif

static void send_stanza(const char *account, const char *stanza, void *chat)
{
    session_send_text(chat_session(chat), stanza);
}

/* A room that we have left has no conversation to write in. */
static Conversation *conversation_for(Chat *chat, ParlourPeerKind kind, const char *peer)
{
    return kind == PARLOUR_PEER_ROOM ? chat_find(chat, peer) : chat_open(chat, kind, peer);
}

static void note(const char *account, ParlourPeerKind kind, const char *peer, const char *text,
                 void *chat)
{
    Conversation *conversation = conversation_for(chat, kind, peer);
    if (conversation)
        conversation_add_note(conversation, text);
}

static void send_chat(const char *account, ParlourPeerKind kind, const char *peer, const char *text,
                      void *chat)
{
    Conversation *conversation = conversation_for(chat, kind, peer);
    if (conversation)
        chat_send(chat, conversation, text);
}

/* The click was on the board, so our own last event is too old for the window manager to hand over
 * the keyboard. */
static guint32 time_now(GtkWindow *window)
{
#ifdef GDK_WINDOWING_X11
    GdkWindow *surface = gtk_widget_get_window(GTK_WIDGET(window));
    if (GDK_IS_X11_WINDOW(surface))
        return gdk_x11_get_server_time(surface);
#endif
    return GDK_CURRENT_TIME;
}

static void show_conversation(const char *account, ParlourPeerKind kind, const char *peer,
                              void *chat)
{
    chat_enter(chat, conversation_for(chat, kind, peer));
    gtk_window_present_with_time(chat_window(chat), time_now(chat_window(chat)));
}

static void problem(const char *text, void *chat)
{
    chat_report(chat, text);
}

static bool is_contact(const char *account, const char *address, void *chat)
{
    return contacts_lists(chat_contacts(chat), address);
}

static const char *contact_name(const char *account, const char *address, void *chat)
{
    const Contact *contact = contacts_find(chat_contacts(chat), address);
    return contact ? contact->name : NULL;
}

static const char *contacts(const char *account, void *chat)
{
    static char *lines;
    g_free(lines);
    return lines = contacts_join_addresses(chat_contacts(chat));
}

static bool sees_presence(const char *account, const char *address, void *chat)
{
    const Contact *contact = contacts_find(chat_contacts(chat), address);
    return contact && contact->we_see;
}

static void say(const char *account, ParlourPeerKind kind, const char *peer, const char *text,
                void *chat)
{
    chat_say(chat, kind, peer, text, NULL);
}

static void say_with_id(const char *account, ParlourPeerKind kind, const char *peer,
                        const char *text, const char *id, void *chat)
{
    chat_say(chat, kind, peer, text, id);
}

/* This program has no end-to-end encryption. */
static ParlourPrivacy privacy(const char *account, ParlourPeerKind kind, const char *peer,
                              void *chat)
{
    return PARLOUR_IN_CLEAR;
}

static bool connects_directly(const char *account, void *chat)
{
    return true;
}

static void live_changed(bool live, void *chat)
{
    chat_set_playing(chat, live);
}

const ParlourHost chat_host = {
    .size = sizeof chat_host,
    .send = send_stanza,
    .note = note,
    .chat = send_chat,
    .show_conversation = show_conversation,
    .problem = problem,
    .is_contact = is_contact,
    .contact_name = contact_name,
    .live_changed = live_changed,
    .sees_presence = sees_presence,
    .passes_iq = true,
    .say = say,
    .privacy = privacy,
    .connects_directly = connects_directly,
    .abilities = PARLOUR_PASSES_COPIES | PARLOUR_FETCHES_MISSED_CHAT,
    .say_with_id = say_with_id,
    .contacts = contacts,
};
