#include "client/program.h"

#include <glib-unix.h>
#include <glib/gi18n-lib.h>
#include <locale.h>
#include <stdlib.h>

#include "base/language.h"
#include "config.h"

#define CA_VARIABLE "PARLOUR_CA_FILE"

static char *inherited_ca_file;

void program_init(const char *name)
{
    g_set_prgname(name);
    (void)setlocale(LC_ALL, "");
    language_bind();
    textdomain(GETTEXT_PACKAGE);
    /* Adding a variable moves the environment, so it is done while no other thread can read it. */
    g_setenv(CA_VARIABLE, "", FALSE);
    inherited_ca_file = g_strdup(g_getenv(CA_VARIABLE));
}

void program_refuse(const char *mistake)
{
    g_printerr("%s: %s\n", g_get_prgname(), mistake);
    g_printerr(_("Run “%s --help” to see the options.\n"), g_get_prgname());
    exit(PROGRAM_EXIT_USAGE);
}

void program_parse(char **arguments, const char *summary, Credentials *account,
                   const GOptionEntry *entries)
{
    gboolean version = FALSE;
    const GOptionEntry common[] = {
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, N_("Show the version"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, summary);
    credentials_add_options(account, context);
    g_option_context_add_main_entries(context, entries, GETTEXT_PACKAGE);
    g_option_context_add_main_entries(context, common, GETTEXT_PACKAGE);

    g_auto(GStrv) rest = g_strdupv(arguments);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse_strv(context, &rest, &error))
        program_refuse(error->message);
    if (version) {
        g_print("%s %s\n", g_get_prgname(), PARLOUR_VERSION);
        exit(EXIT_SUCCESS);
    }
    if (rest[1])
        program_refuse(_("This program takes options only."));
    program_share_ca_file(account);
}

void program_share_ca_file(const Credentials *account)
{
    g_autofree char *path = account->ca_file && *account->ca_file
                                ? g_canonicalize_filename(account->ca_file, NULL)
                                : NULL;
    g_setenv(CA_VARIABLE, path ? path : inherited_ca_file, TRUE);
}

void program_on_stop_signal(GSourceFunc stop, void *data)
{
    g_unix_signal_add(SIGINT, stop, data);
    g_unix_signal_add(SIGTERM, stop, data);
    /* Under nohup it is meant to stay. */
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN)
        g_unix_signal_add(SIGHUP, stop, data);
}
