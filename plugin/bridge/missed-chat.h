/* The chat that a lost connection swallowed, for a host that cannot fetch it from the archive. */
#pragma once

#include "base/chat-message.h"
#include "plugin/bridge/host-account.h"

typedef struct MissedChat MissedChat;

MissedChat *missed_chat_new(const HostAccount *account);
void missed_chat_free(MissedChat *missed);
void missed_chat_add(MissedChat *missed, ParlourPeerKind kind, const char *peer,
                     const ChatMessage *message);
/* The player has answered them on another device. */
void missed_chat_forget(MissedChat *missed, const char *peer);
void missed_chat_show(MissedChat *missed);
