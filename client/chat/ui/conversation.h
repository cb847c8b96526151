/* The page for one contact, occupant or room: a heading, what was said, and a line to type in. */
#pragma once

#include "client/xmpp/room.h"
#include "plugin/bridge/parlour.h"
#include "plugin/shell/window/widgets.h"

/* Older lines are dropped. */
#define CONVERSATION_MAX_LINES 10000

typedef struct Conversation Conversation;
/* FALSE leaves the text in the line. */
typedef gboolean (*ConversationSendFunc)(Conversation *conversation, const char *text, void *data);

/* Others read these fields; only conversation.c changes them. */
struct Conversation {
    ParlourPeerKind kind;
    char *address;
    Room *room;       /* for PARLOUR_PEER_ROOM */
    char *last_heard; /* the full address of their latest message, or NULL */
    guint unread;
    ConversationSendFunc send;
    void *data;

    GtkWidget *page;
    GtkWidget *middle; /* a row that holds the transcript */
    GtkWidget *title;
    GtkWidget *subtitle;
    GtkWidget *play_button; /* NULL without the plugin */
    GtkWidget *menu_button;
    GtkTextView *transcript;
    GtkWidget *entry;
    gboolean follows; /* the transcript is scrolled to its end */
    guint settling;   /* an idle source, while new text is being laid out */
};

/* Takes `room` over. It and `game`, which gets a button, may be NULL. */
Conversation *conversation_new(ParlourPeerKind kind, const char *address, Room *room,
                               const ParlourMenuEntry *game, ConversationSendFunc send, void *data);
void conversation_free(Conversation *conversation);
void conversation_refresh(Conversation *conversation, const char *name, gboolean reachable,
                          GMenuModel *menu);
const char *conversation_name(const Conversation *conversation);
void conversation_set_last_heard(Conversation *conversation, const char *address);
void conversation_add_unread(Conversation *conversation);
void conversation_mark_read(Conversation *conversation);

/* `sent` is NULL for now. */
void conversation_add_message(Conversation *conversation, const char *speaker, gboolean own,
                              const char *text, GDateTime *sent);
/* A line that nobody said. */
void conversation_add_note(Conversation *conversation, const char *text);
