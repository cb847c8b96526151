#include "plugin/hosts/pidgin/adapter.h"

#include <string.h>

PurpleConversation *rooms_find_window(PurpleAccount *account, const char *address)
{
    g_autofree char *room = g_strndup(address, strcspn(address, "/"));
    return purple_find_conversation_with_account(PURPLE_CONV_TYPE_CHAT, room, account);
}

PurpleConvChat *rooms_find(PurpleAccount *account, const char *address)
{
    PurpleConversation *conversation = rooms_find_window(account, address);
    PurpleConvChat *room = conversation ? PURPLE_CONV_CHAT(conversation) : NULL;
    return room && !purple_conv_chat_has_left(room) ? room : NULL;
}

/* Pidgin keeps our nick in normalised form only. */
gboolean rooms_is_own_nick(PurpleConvChat *room, const char *nick)
{
    PurpleAccount *account = purple_conversation_get_account(room->conv);
    return purple_strequal(purple_conv_chat_get_nick(room), purple_normalize(account, nick));
}
