#include "plugin/hosts/pidgin/adapter.h"

#include <string.h>

#define MAX_WAITING_NOTES 100

/* A new conversation window would take the keyboard, so a note waits until one is opened. */
typedef struct {
    char *account;
    char *peer;
    char *markup;
    PurpleMessageFlags flags;
    time_t time;
} Note;

static GQueue waiting_notes = G_QUEUE_INIT;
static gboolean is_writing_note;
static gboolean is_showing_missed;

/* No more than must be escaped: under OTR, other clients show the markup as it is. */
static char *to_markup(const char *text)
{
    GString *markup = g_string_new(text);
    g_string_replace(markup, "&", "&amp;", 0);
    g_string_replace(markup, "<", "&lt;", 0);
    g_string_replace(markup, ">", "&gt;", 0);
    return g_string_free(markup, FALSE);
}

static void note_free(void *data)
{
    Note *note = data;
    g_free(note->account);
    g_free(note->peer);
    g_free(note->markup);
    g_free(note);
}

/* With an occupant, the room stands in unless there is a private conversation. */
static PurpleConversation *find(PurpleAccount *account, ParlourPeerKind kind, const char *peer)
{
    PurpleConversation *private =
        purple_find_conversation_with_account(PURPLE_CONV_TYPE_IM, peer, account);
    if (kind == PARLOUR_PEER_CONTACT || (kind == PARLOUR_PEER_OCCUPANT && private))
        return private;
    return rooms_find_window(account, peer);
}

static gboolean write_note(const Note *note, PurpleConversation *conversation)
{
    is_writing_note = TRUE;
    if (conversation)
        purple_conversation_write(conversation, NULL, note->markup, note->flags, note->time);
    is_writing_note = FALSE;
    return conversation != NULL;
}

static void keep_note(Note *note)
{
    g_queue_push_tail(&waiting_notes, note);
    if (waiting_notes.length > MAX_WAITING_NOTES)
        note_free(g_queue_pop_head(&waiting_notes));
}

static Note *note_new(const char *account, const char *peer, const char *text,
                      PurpleMessageFlags flags)
{
    Note note = {g_strdup(account), g_strdup(peer), to_markup(text), flags, time(NULL)};
    return g_memdup2(&note, sizeof note);
}

void conversations_note(const char *account, ParlourPeerKind kind, const char *peer,
                        const char *text, void *data)
{
    PurpleAccount *owner = xmpp_find_account(account);
    Note *note = note_new(account, peer, text, PURPLE_MESSAGE_SYSTEM | PURPLE_MESSAGE_NO_LINKIFY);
    if (!owner || write_note(note, find(owner, kind, peer)) || kind != PARLOUR_PEER_CONTACT)
        note_free(note);
    else
        keep_note(note);
}

void conversations_show_missed(const char *account, ParlourPeerKind kind, const char *peer,
                               const char *text, long long sent_at, void *data)
{
    PurpleAccount *owner = xmpp_find_account(account);
    g_autofree char *escaped = to_markup(text);
    g_autofree char *markup = purple_strdup_withhtml(escaped);
    is_showing_missed = TRUE;
    if (owner)
        serv_got_im(purple_account_get_connection(owner), peer, markup, PURPLE_MESSAGE_DELAYED,
                    (time_t)sent_at);
    is_showing_missed = FALSE;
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

/* What purple_conv_im_send() does, short of writing in a window. Encryption hangs on the signal. */
static gboolean send_unseen(PurpleAccount *account, const char *peer, const char *text)
{
    g_autofree char *markup = to_markup(text);
    purple_signal_emit(purple_conversations_get_handle(), "sending-im-msg", account, peer, &markup);
    return markup && *markup &&
           serv_send_im(purple_account_get_connection(account), peer, markup,
                        PURPLE_MESSAGE_SEND) >= 0;
}

void conversations_say(const char *account, ParlourPeerKind kind, const char *peer,
                       const char *text, void *data)
{
    PurpleAccount *owner = xmpp_find_account(account);
    PurpleConvChat *room = owner ? rooms_find(owner, peer) : NULL;
    g_autofree char *markup = to_markup(text);
    if (owner && kind != PARLOUR_PEER_ROOM)
        send_unseen(owner, peer, text);
    else if (room)
        purple_conv_chat_send(room, markup);
}

void conversations_say_with_id(const char *account, ParlourPeerKind kind, const char *peer,
                               const char *text, const char *id, void *data)
{
    xmpp_give_id(id);
    conversations_say(account, kind, peer, text, data);
    parlour->said(bridge, account, id, !xmpp_take_id_back());
}

void conversations_chat(const char *account, ParlourPeerKind kind, const char *peer,
                        const char *text, void *data)
{
    PurpleAccount *owner = xmpp_find_account(account);
    if (!owner || kind == PARLOUR_PEER_ROOM) {
        conversations_say(account, kind, peer, text, data);
    } else if (send_unseen(owner, peer, text)) {
        Note *note = note_new(account, peer, text, PURPLE_MESSAGE_SEND);
        if (write_note(note, find(owner, PARLOUR_PEER_CONTACT, peer)))
            note_free(note);
        else
            keep_note(note);
    }
}

static ParlourPeerKind kind_of(PurpleAccount *account, const char *address)
{
    return rooms_find(account, address) ? PARLOUR_PEER_OCCUPANT : PARLOUR_PEER_CONTACT;
}

static gboolean on_receiving_im(PurpleAccount *account, char **sender, char **markup)
{
    if (*markup && !is_showing_missed)
        xmpp_hear(account, kind_of(account, *sender), *sender, *markup);
    return FALSE;
}

static gboolean on_receiving_chat(PurpleAccount *account, char **nick, char **markup,
                                  PurpleConversation *room)
{
    g_autofree char *speaker = g_strjoin("/", purple_conversation_get_name(room), *nick, NULL);
    if (*markup)
        xmpp_hear(account, PARLOUR_PEER_ROOM, speaker, *markup);
    return FALSE;
}

static void on_wrote_im(PurpleAccount *account, const char *who, const char *markup,
                        PurpleConversation *conversation, PurpleMessageFlags flags)
{
    g_autofree char *address = xmpp_address_of(account);
    if (!address || is_writing_note || !(flags & PURPLE_MESSAGE_SEND))
        return;
    const char *peer = purple_conversation_get_name(conversation);
    g_autofree char *text = purple_markup_strip_html(markup);
    parlour->typed(bridge, address, kind_of(account, peer), peer, text);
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
    void *handle = purple_conversations_get_handle();
    purple_signal_connect(handle, "conversation-created", plugin,
                          PURPLE_CALLBACK(on_conversation_created), NULL);
    purple_signal_connect(handle, "wrote-im-msg", plugin, PURPLE_CALLBACK(on_wrote_im), NULL);
    /* Last, so after decryption. */
    purple_signal_connect_priority(handle, "receiving-im-msg", plugin,
                                   PURPLE_CALLBACK(on_receiving_im), NULL,
                                   PURPLE_SIGNAL_PRIORITY_HIGHEST);
    purple_signal_connect_priority(handle, "receiving-chat-msg", plugin,
                                   PURPLE_CALLBACK(on_receiving_chat), NULL,
                                   PURPLE_SIGNAL_PRIORITY_HIGHEST);
}

void conversations_stop(void)
{
    g_queue_clear_full(&waiting_notes, note_free);
}
