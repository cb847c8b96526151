/* What parlour-chat and parlour-bot do alike when they start. */
#pragma once

#include "client/xmpp/credentials.h"

#define PROGRAM_EXIT_USAGE 2

/* Sets the locale, and finds the translations. */
void program_init(const char *name);
/* Parses the account's options and `entries`. Handles --help and --version, and exits with a
 * message after a mistake. */
void program_parse(char **arguments, const char *summary, Credentials *account,
                   const GOptionEntry *entries);
/* Has the uploads of this process, and of a game process that it starts, trust the account's CA
 * file; or, if it has none, the one that the environment named at the start. */
void program_share_ca_file(const Credentials *account);
/* Prints a mistake on the command line, and exits. */
G_NORETURN void program_refuse(const char *mistake);
/* Calls `stop` from the main loop on SIGINT, SIGTERM and SIGHUP. */
void program_on_stop_signal(GSourceFunc stop, void *data);
