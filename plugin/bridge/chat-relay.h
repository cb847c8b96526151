/* The host's ordinary conversations, as far as the games take part in them. It outlasts both the
 * accounts' connections and the game process. */
#pragma once

#include "plugin/bridge/child.h"
#include "plugin/bridge/relayed-line.h"

/* Kept in memory only, for a board that opens later. */
#define CHAT_RELAY_MAX_CONVERSATIONS 32
#define CHAT_RELAY_MAX_LINES 8
/* And for a game process that is killed. */
#define CHAT_RELAY_MAX_UNANSWERED 64

typedef struct ChatRelay ChatRelay;

/* `host` and `child` must outlive it. */
ChatRelay *chat_relay_new(const ParlourHost *host, void *host_data, Child *child);
void chat_relay_free(ChatRelay *relay);

/* Does what a frame about a conversation asks. */
void chat_relay_take_frame(ChatRelay *relay, const Frame *frame);
void chat_relay_tell_said(ChatRelay *relay, const char *account, const char *id, gboolean has_left);
/* Whether the host is just now sending a line for us, which it may report as the player's. */
gboolean chat_relay_is_sending(const ChatRelay *relay);
/* The game process has ended, and the next one listens to nothing. */
void chat_relay_stop_listening(ChatRelay *relay);
/* A guest's lines are kept until the game process speaks in that conversation or leaves in good
 * order. After a crash the next one gets them, and tells by the id whether one has been played. */
gboolean chat_relay_has_unanswered(const ChatRelay *relay);
void chat_relay_forget_unanswered(ChatRelay *relay);
void chat_relay_repeat_unanswered(ChatRelay *relay, const char *account);

/* Whether this has come before: by another way, or before a lost connection. */
gboolean chat_relay_is_repeat(ChatRelay *relay, const char *account, const RelayedLine *line);
/* Takes `line` over. The game process gets it if it listens there, or if it is a guest's
 * conversation. */
void chat_relay_add(ChatRelay *relay, const char *account, RelayedLine *line, gboolean is_guest);
