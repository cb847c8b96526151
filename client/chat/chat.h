/* One logged-in account: its connection, its conversations, its plugin and its window. */
#pragma once

#include "client/chat/conversation.h"
#include "client/chat/people.h"
#include "client/chat/profile.h"
#include "client/xmpp/contacts.h"

struct Chat {
    Session *session;
    Contacts *roster;
    Profile *profile;
    const ParlourApi *api; /* NULL without the plugin */
    ParlourBridge *bridge;
    gboolean online;
    gboolean playing;

    GHashTable *conversations; /* by address */
    Conversation *current;     /* the one on show, or NULL */

    GtkWindow *window;
    People *sidebar;
    GtkStack *pages;
    GtkWidget *welcome;
    Banner connection;
    GtkWidget *connection_button;
    Banner request;
    Banner problem;
};

/* The window stays hidden, and the session unstarted. `profile` must outlive the chat. */
Chat *chat_new(GtkApplication *application, const Credentials *account, const ParlourApi *api,
               Profile *profile);
void chat_free(Chat *chat);
/* The account's bare address. */
const char *chat_address(Chat *chat);
/* Shows a sentence until the user dismisses it. */
void chat_report(Chat *chat, const char *problem);
void chat_save_profile(Chat *chat);

Conversation *chat_find(Chat *chat, const char *address);
/* NULL unless the bare part of `address` is one of our rooms. */
Room *chat_find_room(Chat *chat, const char *address);
/* Finds the conversation, or begins it. */
Conversation *chat_open(Chat *chat, ParlourPeerKind kind, const char *address);
void chat_close(Chat *chat, Conversation *conversation);
/* NULL shows the welcome page. */
void chat_show(Chat *chat, Conversation *conversation);
/* `nick` and `password` may be NULL. */
Conversation *chat_join(Chat *chat, const char *room, const char *nick, const char *password);

/* Whether a game with that peer can start now. */
gboolean chat_is_present(Chat *chat, ParlourPeerKind kind, const char *address);
/* Brings the peer's row and the heading of its conversation up to date. */
void chat_refresh(Chat *chat, const char *address);
/* Counts a message as unread, unless the user is looking at it. */
void chat_call_attention(Chat *chat, Conversation *conversation);
