/* What parlour-chat and parlour-bot do alike when they start. */
#pragma once

#include "client/xmpp/account.h"

#define PROGRAM_EXIT_USAGE 2

/* Sets the locale, and finds the translations. */
void program_init(const char *name);
/* Where a file is, relative to this executable: `built` is from the top of a build folder, and
 * `installed` is the path that it was configured to have. */
char *program_locate(const char *built, const char *installed);
/* Parses the account's options and `entries`. Handles --help and --version, and exits with a
 * message after a mistake. */
void program_parse(char **arguments, const char *summary, Account *account,
                   const GOptionEntry *entries);
/* Prints a mistake on the command line, and exits. */
G_NORETURN void program_refuse(const char *mistake);
/* Calls `stop` from the main loop on SIGINT, SIGTERM and SIGHUP. */
void program_on_stop_signal(GSourceFunc stop, void *data);
