/* One logged-in account: its connection, its conversations, its plugin and its window. */
#pragma once

#include "client/chat/plugin.h"
#include "client/chat/profile.h"
#include "client/chat/ui/conversation.h"
#include "client/chat/unread.h"
#include "client/xmpp/contacts.h"
#include "client/xmpp/reception.h"

typedef struct Chat Chat;

/* The window stays hidden, and the session unstarted. `profile` must outlive the chat. */
Chat *chat_new(GtkApplication *application, const Credentials *account, const ParlourApi *api,
               const ParlourHost *host, Profile *profile);
void chat_free(Chat *chat);

Session *chat_session(Chat *chat);
Contacts *chat_contacts(Chat *chat);
Unread *chat_unread(Chat *chat);
Plugin *chat_plugin(Chat *chat);
GtkWindow *chat_window(Chat *chat);
/* The account's bare address. */
const char *chat_address(Chat *chat);
/* Shows a sentence until the user dismisses it. */
void chat_report(Chat *chat, const char *problem);
void chat_save_profile(Chat *chat);
/* Whether a game is open, as the plugin last said. */
gboolean chat_is_playing(Chat *chat);
void chat_set_playing(Chat *chat, gboolean playing);

Conversation *chat_find(Chat *chat, const char *address);
/* NULL unless the bare part of `address` is one of our rooms. */
Room *chat_find_room(Chat *chat, const char *address);
/* Finds the conversation, or begins it. */
Conversation *chat_open(Chat *chat, ParlourPeerKind kind, const char *address);
void chat_close(Chat *chat, Conversation *conversation);
/* NULL shows the welcome page. */
void chat_show(Chat *chat, Conversation *conversation);
/* Shows it, with the keyboard in its line. */
void chat_enter(Chat *chat, Conversation *conversation);
void chat_focus_list(Chat *chat);
/* `nick` and `password` may be NULL. */
Conversation *chat_join(Chat *chat, const char *room, const char *nick, const char *password);

/* Sends it, and writes it nowhere. */
void chat_say(Chat *chat, ParlourPeerKind kind, const char *peer, const char *text, const char *id);
/* FALSE, with a note in the conversation, if it cannot be sent now. */
gboolean chat_send(Chat *chat, Conversation *conversation, const char *text);
/* Shows the lines that may not have been sent when the account was last used. */
void chat_show_left_unsent(Chat *chat);
/* Counts a message as unread, unless the user is looking at it, which gives FALSE. */
gboolean chat_call_attention(Chat *chat, Conversation *conversation);
