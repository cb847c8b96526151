#include "plugin/shell/app/command-line.h"

#include <glib/gi18n.h>
#include <stdlib.h>

#include "config.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/app/hosted.h"
#include "plugin/shell/skin/skin-file.h"
#include "plugin/shell/table/replay/replay.h"

#define EXIT_USAGE 2

static int open_window(const char *id)
{
    return app_need_display() && app_open(id, NULL) ? EXIT_SUCCESS : EXIT_FAILURE;
}

static int run_home(char **arguments)
{
    return open_window("home");
}

static int run_settings(char **arguments)
{
    return open_window("settings");
}

static int run_skin(char **arguments)
{
    static const char *const names[SKIN_COLOURS] = {"first", "second", "field", "marker"};
    g_autoptr(GError) error = NULL;
    g_autoptr(GdkPixbuf) sheet = skin_file_load(arguments[0], &error);
    if (!sheet) {
        g_printerr("parlour: %s\n", error->message);
        return EXIT_FAILURE;
    }
    for (SkinColour colour = 0; colour < SKIN_COLOURS; colour++)
        g_print("%s #%06x\n", names[colour], skin_file_get_colour(sheet, colour));
    return EXIT_SUCCESS;
}

static const GameCommand home_command = {
    .arguments = N_("[COMMAND]"),
    .summary = N_("Games for your chat client. With no command, it opens the home window."),
    .run = run_home,
};

static const GameCommand shell_commands[] = {
    {.name = "settings", .summary = N_("Change the settings"), .run = run_settings},
    {
        .name = "skin",
        .arguments = N_("FILE"),
        .summary = N_("Check a skin and print its four colours"),
        .min_arguments = 1,
        .max_arguments = 1,
        .run = run_skin,
    },
    {0},
};

static void add_commands(GPtrArray *all, const GameCommand *commands)
{
    for (const GameCommand *command = commands; command && command->name; command++)
        g_ptr_array_add(all, (void *)command);
}

static GPtrArray *list_commands(void)
{
    GPtrArray *all = g_ptr_array_new();
    for (const Game *const *game = app_get_games(); *game; game++)
        add_commands(all, (*game)->commands);
    add_commands(all, replay_commands);
    add_commands(all, shell_commands);
    return all;
}

static const char *translate(const char *text)
{
    return text && *text ? _(text) : "";
}

static char *describe_usage(const GameCommand *command)
{
    return g_strstrip(
        g_strjoin(" ", command->name ? command->name : "", translate(command->arguments), NULL));
}

static char *describe_commands(const GPtrArray *commands)
{
    GString *text = g_string_new(_("Commands:"));
    for (guint i = 0; i < commands->len; i++) {
        const GameCommand *command = commands->pdata[i];
        g_autofree char *usage = describe_usage(command);
        g_string_append_printf(text, "\n  %s\n      %s", usage, translate(command->summary));
    }
    g_string_append_c(text, '\n');
    return g_string_free(text, FALSE);
}

static int refuse(const GameCommand *command, const char *cause)
{
    g_autofree char *help = g_strjoin(" ", "parlour", command->name, NULL);
    g_printerr("parlour: %s\n", cause);
    g_printerr(_("Try “%s --help”."), help);
    g_printerr("\n");
    return EXIT_USAGE;
}

static int run(const GameCommand *command, const char *description, int argc, char **argv)
{
    gboolean version = FALSE;
    g_auto(GStrv) arguments = NULL;
    const GOptionEntry common[] = {
        {"version", 0, 0, G_OPTION_ARG_NONE, &version, N_("Print the version"), NULL},
        {G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&arguments, NULL, NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autofree char *usage = describe_usage(command);
    g_autoptr(GOptionContext) context = g_option_context_new(usage);
    g_option_context_set_summary(context, translate(command->summary));
    g_option_context_set_description(context, description);
    if (command->options)
        g_option_context_add_main_entries(context, command->options, GETTEXT_PACKAGE);
    g_option_context_add_main_entries(context, common, GETTEXT_PACKAGE);

    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &argc, &argv, &error))
        return refuse(command, error->message);
    if (version) {
        g_print("parlour %s\n", PARLOUR_VERSION);
        return EXIT_SUCCESS;
    }

    if (!arguments)
        arguments = g_new0(char *, 1);
    guint count = g_strv_length(arguments);
    if (count < command->min_arguments)
        return refuse(command, _("An argument is missing."));
    if (count > command->max_arguments) {
        g_autofree char *extra = g_filename_display_name(arguments[command->max_arguments]);
        g_autofree char *cause = g_strdup_printf(command->name ? _("“%s” is one argument too many.")
                                                               : _("“%s” is not a command."),
                                                 extra);
        return refuse(command, cause);
    }
    return command->run(arguments);
}

int command_line_run(int argc, char **argv)
{
    if (argc == 2 && g_str_equal(argv[1], "--hosted"))
        return hosted_run();
    g_autoptr(GPtrArray) commands = list_commands();
    for (guint i = 0; argc > 1 && i < commands->len; i++) {
        const GameCommand *command = commands->pdata[i];
        if (g_str_equal(argv[1], command->name))
            return run(command, NULL, argc - 1, argv + 1);
    }
    g_autofree char *description = describe_commands(commands);
    return run(&home_command, description, argc, argv);
}
