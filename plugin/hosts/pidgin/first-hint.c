#include "plugin/hosts/pidgin/adapter.h"

#include <glib/gi18n-lib.h>

static void give_hint(PurpleConversation *conversation)
{
    g_autofree char *account = xmpp_address_of(purple_conversation_get_account(conversation));
    if (!account || !parlour->claim_first_hint(bridge))
        return;
    g_autofree char *markup = g_markup_escape_text(
        _("To play a game here, choose “Challenge…” under Conversation → More."), -1);
    purple_conversation_write(conversation, NULL, markup,
                              PURPLE_MESSAGE_SYSTEM | PURPLE_MESSAGE_NO_LOG, time(NULL));
}

void first_hint_start(PurplePlugin *plugin)
{
    purple_signal_connect(purple_conversations_get_handle(), "conversation-created", plugin,
                          PURPLE_CALLBACK(give_hint), NULL);
}
