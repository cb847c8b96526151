#include "client/program.h"

#include <glib-unix.h>
#include <glib/gi18n.h>
#include <locale.h>
#include <stdlib.h>

#include "config.h"

void program_init(const char *name)
{
    g_set_prgname(name);
    (void)setlocale(LC_ALL, "");
    g_autofree char *translations = program_locate("po", PARLOUR_LOCALEDIR);
    bindtextdomain(GETTEXT_PACKAGE, translations);
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
}

/* The way from the configured folder for programs to `installed`, which holds wherever the whole
 * prefix has been moved. */
static char *way_from_bindir(const char *installed)
{
    g_autofree char *shared = g_strdup(PARLOUR_BINDIR "/");
    g_autoptr(GString) way = g_string_new(NULL);
    while (!g_str_has_prefix(installed, shared)) {
        shared[strlen(shared) - 1] = '\0';
        strrchr(shared, '/')[1] = '\0';
        g_string_append(way, "../");
    }
    return g_strconcat(way->str, installed + strlen(shared), NULL);
}

char *program_locate(const char *built, const char *installed)
{
    g_autofree char *self = g_file_read_link("/proc/self/exe", NULL);
    if (!self)
        return g_strdup(installed);
    g_autofree char *folder = g_path_get_dirname(self);
    g_autofree char *marker = g_build_filename(folder, "..", "meson-private", NULL);
    g_autofree char *way = g_str_has_suffix(folder, "/client") && access(marker, F_OK) == 0
                               ? g_build_filename("..", built, NULL)
                               : way_from_bindir(installed);
    return g_canonicalize_filename(way, folder);
}

void program_refuse(const char *mistake)
{
    g_printerr("%s: %s\n", g_get_prgname(), mistake);
    g_printerr(_("Run “%s --help” to see the options.\n"), g_get_prgname());
    exit(PROGRAM_EXIT_USAGE);
}

void program_parse(char **arguments, const char *summary, Account *account,
                   const GOptionEntry *entries)
{
    gboolean version = FALSE;
    const GOptionEntry common[] = {
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, N_("Show the version"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GOptionContext) context = g_option_context_new(NULL);
    g_option_context_set_summary(context, summary);
    account_add_options(account, context);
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
