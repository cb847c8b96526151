#include "client/bot/inviting.h"

#include "client/bot/bot-session.h"
#include "plugin/core/account.h"

static gboolean is_known(const BotSession *bot_session, const char *address)
{
    if (jid_resource(address))
        return bot_rooms_see(bot_session->rooms, address);
    return g_str_equal(server_of(address), server_of(bot_session_address(bot_session))) ||
           contacts_lists(bot_session->contacts, address) ||
           bot_rooms_have_person(bot_session->rooms, address);
}

gboolean inviting_is_allowed(const char *inviter, const char *invitee, void *bot_session)
{
    const BotSession *self = bot_session;
    gboolean is_room = !jid_resource(invitee) && bot_rooms_find(self->rooms, invitee);
    if (is_room || self->options->invites == INVITES_NOBODY)
        return FALSE;
    return self->options->invites == INVITES_ANYONE ||
           (is_known(self, inviter) && is_known(self, invitee));
}
