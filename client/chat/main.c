/* parlour-chat: from the command line to the log-in window, and on to the chat. */
#include <glib/gi18n.h>
#include <stdlib.h>

#include "base/leave.h"
#include "base/settings.h"
#include "client/chat/actions.h"
#include "client/chat/host.h"
#include "client/chat/inbox.h"
#include "client/chat/ui/login.h"
#include "client/chat/ui/style.h"
#include "client/program.h"

typedef struct {
    GtkApplication *application;
    Credentials *given; /* on the command line */
    char *room;
    char *nick;
    Profile *profile;
    char *profile_complaint;
    const ParlourApi *api;
    char *plugin_complaint;
    Login *login;
    Chat *chat;
} App;

static void enter(App *app)
{
    Chat *chat = app->chat;
    profile_set_account(app->profile, session_account(chat_session(chat)));
    chat_save_profile(chat);
    if (app->profile_complaint)
        chat_report(chat, app->profile_complaint);
    if (app->plugin_complaint)
        chat_report(chat, app->plugin_complaint);
    /* Reading the colour scheme may have put a damaged settings file aside. */
    if (settings_get_problem())
        chat_report(chat, settings_get_problem());
    g_clear_pointer(&app->profile_complaint, g_free);

    g_autofree char *asked = g_steal_pointer(&app->room);
    if (asked)
        chat_enter(chat, chat_join(chat, asked, app->nick ? app->nick : jid_resource(asked), NULL));
    g_auto(GStrv) rooms = g_strdupv(app->profile->rooms);
    for (char **room = rooms; *room; room++) {
        if (!chat_find_room(chat, *room))
            chat_join(chat, *room, jid_resource(*room), NULL);
    }
    login_succeed(app->login);
    g_clear_pointer(&app->login, login_free);
    gtk_window_present(chat_window(chat));
    /* Not sooner: a window opens on its first conversation, which would count as read. */
    inbox_show_left_unread(chat);
    chat_show_left_unsent(chat);
}

static void on_state_changed(App *app, Session *session)
{
    const GError *error = session_error(session);
    if (app->login && session_state(session) == SESSION_ONLINE)
        enter(app);
    else if (app->login && error)
        login_fail(app->login, error->message, error->code == DIAL_FAILURE_PASSWORD);
}

static void attempt(const Credentials *account, void *data)
{
    App *app = data;
    g_clear_pointer(&app->chat, chat_free);
    if (!account)
        return;
    program_share_ca_file(account);
    app->chat = chat_new(app->application, account, app->api, &chat_host, app->profile);
    actions_add(app->chat);
    inbox_attach(app->chat);
    g_signal_connect_swapped(chat_session(app->chat), "state-changed", G_CALLBACK(on_state_changed),
                             app);
    session_start(chat_session(app->chat));
}

static void log_out(void *data)
{
    App *app = data;
    if (app->login)
        return;
    Login *login = login_new(app->application, app->profile->account, attempt, app);
    g_clear_pointer(&app->chat, chat_free);
    app->login = login;
    login_present(login, FALSE);
}

static void on_log_out(GSimpleAction *action, GVariant *target, void *app)
{
    /* The widget that asked is still handling its click. */
    g_idle_add_once(log_out, app);
}

static void on_quit(GSimpleAction *action, GVariant *target, void *data)
{
    g_application_quit(G_APPLICATION(((App *)data)->application));
}

static gboolean on_stop_signal(void *app)
{
    on_quit(NULL, NULL, app);
    return G_SOURCE_CONTINUE;
}

static void on_problem(GSimpleAction *action, GVariant *target, void *data)
{
    App *app = data;
    if (app->chat)
        chat_report(app->chat, g_variant_get_string(target, NULL));
}

/* What the command line leaves out comes from last time, if the account is the same. */
static void complete(Credentials *given, const Credentials *saved)
{
    if (given->address && g_strcmp0(given->address, saved->address) != 0)
        return;
    if (!given->address)
        given->address = g_strdup(saved->address);
    if (!given->server)
        given->server = g_strdup(saved->server);
    if (!given->ca_file)
        given->ca_file = g_strdup(saved->ca_file);
}

static void on_activate(App *app)
{
    static const GActionEntry actions[] = {
        {.name = "log-out", .activate = on_log_out},
        {.name = "quit", .activate = on_quit},
        {.name = "problem", .activate = on_problem, .parameter_type = "s"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(app->application), actions, G_N_ELEMENTS(actions),
                                    app);
    gtk_window_set_default_icon_name(WIDGETS_ICON);
    style_load();

    g_autofree char *path = g_build_filename(g_get_user_config_dir(), "parlour", "chat.ini", NULL);
    app->profile = profile_load(path, &app->profile_complaint);
    app->api = plugin_load(&app->plugin_complaint);
    if (app->plugin_complaint)
        g_printerr("%s: %s\n", g_get_prgname(), app->plugin_complaint);
    complete(app->given, app->profile->account);
    app->login = login_new(app->application, app->given, attempt, app);
    credentials_set_password(app->given, NULL);
    login_present(app->login, TRUE);
}

static void on_shutdown(App *app)
{
    g_clear_pointer(&app->login, login_free);
    g_clear_pointer(&app->chat, chat_free);
}

static void parse(App *app, char **arguments)
{
    g_autofree char *room = NULL;
    const GOptionEntry entries[] = {
        {"room", 0, 0, G_OPTION_ARG_STRING, (void *)&room, N_("Join this room"), N_("ROOM@DOMAIN")},
        {"nick", 0, 0, G_OPTION_ARG_STRING, (void *)&app->nick, N_("The nickname for that room"),
         N_("NAME")},
        G_OPTION_ENTRY_NULL,
    };
    program_parse(arguments, _("A small XMPP client for playing Parlour’s games."), app->given,
                  entries);
    g_autoptr(GError) error = NULL;
    if (room && !(app->room = credentials_parse_address(room, &error)))
        program_refuse(error->message);
    if (app->given->address && !credentials_check(app->given, &error))
        program_refuse(error->message);
}

int main(int argc, char **argv)
{
    program_init("parlour-chat");
    static App app;
    app.given = credentials_new();
    parse(&app, argv);
    if (!gtk_init_check(NULL, NULL)) {
        g_printerr("%s: %s\n", g_get_prgname(),
                   _("There is no display to open a window on. parlour-bot plays without one."));
        return EXIT_FAILURE;
    }
    g_set_application_name(_("Parlour Chat"));
    /* One process an account, so any number may run. */
    app.application = gtk_application_new(NULL, G_APPLICATION_NON_UNIQUE);
    g_object_connect(app.application, "swapped-signal::activate", on_activate, &app,
                     "swapped-signal::shutdown", on_shutdown, &app, NULL);
    program_on_stop_signal(on_stop_signal, &app);
    leave_program(g_application_run(G_APPLICATION(app.application), 0, NULL));
}
