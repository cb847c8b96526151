/* Whom the bot invites when somebody writes `play ADDRESS` or `play NICK`. */
#pragma once

#include <glib.h>

/* For core_set_inviting(), with a BotSession. */
gboolean inviting_is_allowed(const char *inviter, const char *invitee, void *bot_session);
