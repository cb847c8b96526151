#include "plugin/shell/app/program.h"

#include <glib/gi18n.h>
#include <locale.h>
#include <stdlib.h>

#include "base/language.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/app/command-line.h"
#include "plugin/shell/app/settings-dialog.h"
#include "plugin/shell/home/home.h"
#include "plugin/shell/people/challenge-dialog.h"

static const AppWindow shell_windows[] = {
    {"home", home_present},
    {"new", challenge_dialog_present},
    {"settings", settings_dialog_present},
    {0},
};

int program_run(const Game *const *games, int argc, char **argv)
{
    app_init(games, shell_windows);
    (void)setlocale(LC_ALL, "");
    language_bind();
    textdomain(GETTEXT_PACKAGE);
    g_set_prgname("parlour");
    g_set_application_name("Parlour");

    int status = command_line_run(argc, argv);
    while (status == EXIT_SUCCESS && app_is_held())
        g_main_context_iteration(NULL, TRUE);
    return status;
}
