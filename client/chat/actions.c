#include "client/chat/actions.h"

#include <glib/gi18n.h>

#include "client/chat/ui/form.h"
#include "config.h"
#include "plugin/shell/desktop/manual.h"

static const char *text_of(GVariant *target)
{
    return g_variant_get_string(target, NULL);
}

static gboolean check_online(Chat *chat, GError **error)
{
    gboolean online = session_state(chat_session(chat)) == SESSION_ONLINE;
    if (!online)
        g_set_error_literal(error, DIAL_ERROR, DIAL_FAILURE_LOST, _("The connection was lost."));
    return online;
}

static void on_play(GSimpleAction *action, GVariant *target, void *chat)
{
    const char *name = NULL;
    const char *peer = NULL;
    int kind = PARLOUR_PEER_NONE;
    g_variant_get(target, "(&si&s)", &name, &kind, &peer);
    plugin_run(chat_plugin(chat), name, kind, peer);
}

static gboolean add_contact(const char *const *values, const char *unused, void *chat,
                            GError **error)
{
    g_autofree char *address = credentials_parse_address(values[0], error);
    if (!address || !check_online(chat, error))
        return FALSE;
    g_autofree char *bare = jid_bare(address);
    g_autofree char *name = g_strstrip(g_strdup(values[1]));
    if (g_str_equal(bare, chat_address(chat))) {
        g_set_error_literal(error, CREDENTIALS_ERROR, CREDENTIALS_FAILURE_ADDRESS,
                            _("That is your own address."));
        return FALSE;
    }
    contacts_add(chat_contacts(chat), bare, name);
    return TRUE;
}

static void on_add_contact(GSimpleAction *action, GVariant *target, void *chat)
{
    const Form form = {
        .title = _("Add Contact"),
        .button = _("_Add"),
        .fields = {{.label = _("A_ddress"), .hint = "name@example.org"},
                   {.label = _("_Name"), .hint = _("Optional")}},
        .advice = _("An address looks like name@example.org. Your contact is asked to approve."),
        .submit = add_contact,
    };
    form_show(chat_window(chat), &form, chat);
}

static gboolean join_room(const char *const *values, const char *unused, void *chat, GError **error)
{
    g_autofree char *address = credentials_parse_address(values[0], error);
    if (!address)
        return FALSE;
    g_autofree char *nick = g_strstrip(g_strdup(values[1]));
    chat_enter(chat, chat_join(chat, address, jid_resource(address) ? jid_resource(address) : nick,
                               values[2]));
    return TRUE;
}

static void on_join_room(GSimpleAction *action, GVariant *target, void *chat)
{
    g_autofree char *nick = jid_local(chat_address(chat));
    const Form form = {
        .title = _("Join Room"),
        .button = _("_Join"),
        .fields = {{.label = _("_Room"), .hint = "room@conference.example.org"},
                   {.label = _("_Nickname"), .text = nick},
                   {.label = _("_Password"), .hint = _("Optional"), .secret = TRUE}},
        .advice = _("A room looks like games@conference.example.org. One that does not exist yet "
                    "is created."),
        .submit = join_room,
    };
    form_show(chat_window(chat), &form, chat);
}

static gboolean change_nick(const char *const *values, const char *address, void *chat,
                            GError **error)
{
    g_autofree char *nick = g_strstrip(g_strdup(values[0]));
    Room *room = chat_find_room(chat, address);
    if (!check_online(chat, error))
        return FALSE;
    if (room && *nick)
        room_change_nick(room, nick);
    return TRUE;
}

static void on_change_nick(GSimpleAction *action, GVariant *target, void *chat)
{
    Room *room = chat_find_room(chat, text_of(target));
    const Form form = {
        .title = _("Change Nickname"),
        .button = _("C_hange"),
        .fields = {{.label = _("_Nickname"), .text = room ? room_view(room)->nick : NULL}},
        .submit = change_nick,
        .subject = text_of(target),
    };
    form_show(chat_window(chat), &form, chat);
}

static void on_befriend(GSimpleAction *action, GVariant *target, void *chat)
{
    contacts_add(chat_contacts(chat), text_of(target), NULL);
}

static void on_ask_to_remove(GSimpleAction *action, GVariant *target, void *chat)
{
    g_autofree char *question =
        g_strdup_printf(_("Remove %s from your contacts?"), text_of(target));
    form_confirm(chat_window(chat), question,
                 _("This holds for all of your chat clients. Neither of you will see when the "
                   "other is online."),
                 _("_Remove"), "win.remove", target);
}

static void on_remove(GSimpleAction *action, GVariant *target, void *chat)
{
    contacts_remove(chat_contacts(chat), text_of(target));
}

static void on_whisper(GSimpleAction *action, GVariant *target, void *chat)
{
    chat_enter(chat, chat_open(chat, PARLOUR_PEER_OCCUPANT, text_of(target)));
}

static void on_close(GSimpleAction *action, GVariant *target, void *chat)
{
    Conversation *conversation = chat_find(chat, text_of(target));
    if (conversation)
        chat_close(chat, conversation);
}

static void on_focus_list(GSimpleAction *action, GVariant *target, void *chat)
{
    chat_focus_list(chat);
}

static void on_reconnect(GSimpleAction *action, GVariant *target, void *chat)
{
    session_start(chat_session(chat));
}

static void on_help(GSimpleAction *action, GVariant *target, void *chat)
{
    manual_open(chat_window(chat), "chat");
}

static void on_about(GSimpleAction *action, GVariant *target, void *chat)
{
    /* Not GTK's own dialog for this, which is wider than a phone. */
    g_autofree char *heading = g_strjoin(" ", _("Parlour Chat"), PARLOUR_VERSION, NULL);
    form_tell(chat_window(chat), heading, _("A small XMPP client for playing Parlour’s games."));
}

/* The window's "quit" and "log-out" ask first, and then pass on to the application's. */
static void on_leave(GSimpleAction *action, GVariant *target, void *chat)
{
    const char *name = g_action_get_name(G_ACTION(action));
    g_autofree char *sequel = g_strconcat("app.", name, NULL);
    if (chat_is_playing(chat))
        form_confirm(chat_window(chat), _("Leave while a game is open?"),
                     _("Unfinished duels are kept, and go on when you are back. Meanwhile your "
                       "opponent may claim the win."),
                     _("_Leave"), sequel, NULL);
    else
        g_action_group_activate_action(
            G_ACTION_GROUP(gtk_window_get_application(chat_window(chat))), name, NULL);
}

static void set_enabled(Chat *chat, const char *name, gboolean enabled)
{
    GAction *action = g_action_map_lookup_action(G_ACTION_MAP(chat_window(chat)), name);
    g_simple_action_set_enabled(G_SIMPLE_ACTION(action), enabled);
}

static void on_state_changed(Chat *chat, Session *session)
{
    static const char *const names[] = {"add-contact", "befriend", "ask-to-remove", "remove"};
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        set_enabled(chat, names[i], session_state(session) == SESSION_ONLINE);
    set_enabled(chat, "reconnect", session_state(session) == SESSION_WAITING);
}

void actions_add(Chat *chat)
{
    static const GActionEntry entries[] = {
        {.name = "play", .activate = on_play, .parameter_type = "(sis)"},
        {.name = "cannot-play", .parameter_type = "(sis)"},
        {.name = "add-contact", .activate = on_add_contact},
        {.name = "join-room", .activate = on_join_room},
        {.name = "change-nick", .activate = on_change_nick, .parameter_type = "s"},
        {.name = "befriend", .activate = on_befriend, .parameter_type = "s"},
        {.name = "ask-to-remove", .activate = on_ask_to_remove, .parameter_type = "s"},
        {.name = "remove", .activate = on_remove, .parameter_type = "s"},
        {.name = "whisper", .activate = on_whisper, .parameter_type = "s"},
        {.name = "close", .activate = on_close, .parameter_type = "s"},
        {.name = "focus-list", .activate = on_focus_list},
        {.name = "reconnect", .activate = on_reconnect},
        {.name = "help", .activate = on_help},
        {.name = "about", .activate = on_about},
        {.name = "log-out", .activate = on_leave},
        {.name = "quit", .activate = on_leave},
    };
    static const char *const shortcuts[][3] = {
        {"win.add-contact", "<Primary>n"}, {"win.join-room", "<Primary>j"},
        {"win.focus-list", "<Primary>l"},  {"win.help", "F1"},
        {"win.quit", "<Primary>q"},
    };
    g_action_map_add_action_entries(G_ACTION_MAP(chat_window(chat)), entries, G_N_ELEMENTS(entries),
                                    chat);
    set_enabled(chat, "cannot-play", FALSE);
    g_signal_connect_swapped(chat_session(chat), "state-changed", G_CALLBACK(on_state_changed),
                             chat);
    for (gsize i = 0; i < G_N_ELEMENTS(shortcuts); i++)
        gtk_application_set_accels_for_action(gtk_window_get_application(chat_window(chat)),
                                              shortcuts[i][0], &shortcuts[i][1]);
}
