/* The folder in which the bot keeps what is not a game, one for each account. */
#pragma once

#include <glib.h>

char *bot_home_path(const char *account, const char *name);
/* Holds it until the process ends. Fails while another bot does. */
gboolean bot_home_lock(const char *account, GError **error);
