/* Parlour as a Pidgin plugin. */
#include "plugin/hosts/pidgin/adapter.h"

#include <glib/gi18n-lib.h>
#include <gtkplugin.h>

#include "config.h"

static void show_problem(const char *text, void *plugin)
{
    purple_notify_error(plugin, "Parlour", text, NULL);
}

static gboolean load(PurplePlugin *plugin)
{
    static const ParlourHost host = {
        .size = sizeof(ParlourHost),
        .send = xmpp_send,
        .note = conversations_note,
        .chat = conversations_chat,
        .show_conversation = conversations_show,
        .problem = show_problem,
        .is_contact = xmpp_is_contact,
        .contact_name = xmpp_contact_name,
        .sees_presence = xmpp_sees_presence,
        .is_ignored = xmpp_is_ignored,
        .passes_iq = true,
        .say = conversations_say,
        .privacy = encryption_privacy,
        .connects_directly = xmpp_connects_directly,
        .abilities = PARLOUR_PASSES_COPIES,
        .say_with_id = conversations_say_with_id,
        .show_missed = conversations_show_missed,
        .contacts = people_contacts,
        .avatar_file = people_avatar_file,
    };
    if (!parlour) {
        show_problem(_("The Parlour library is older than this plugin. Install Parlour again."),
                     plugin);
        return FALSE;
    }
    bridge = parlour->bridge_new(&host, plugin);
    conversations_start(plugin);
    menus_start(plugin);
    occupant_menu_start(plugin);
    first_hint_start(plugin);
    xmpp_start(plugin);
    return TRUE;
}

/* Pidgin itself disconnects the plugin's signals and closes its dialogs. */
static gboolean unload(PurplePlugin *plugin)
{
    occupant_menu_stop();
    menus_stop();
    conversations_stop();
    people_stop();
    xmpp_stop();
    g_clear_pointer(&bridge, parlour->bridge_free);
    return TRUE;
}

/* Given no frame, Pidgin opens no dialog of its own, so Configure leads straight to ours. */
static GtkWidget *configure(PurplePlugin *plugin)
{
    parlour->run(bridge, "settings", NULL, PARLOUR_PEER_NONE, NULL);
    return NULL;
}

static PidginPluginUiInfo ui_info = {.get_config_frame = configure};

static PurplePluginInfo info = {
    .magic = PURPLE_PLUGIN_MAGIC,
    .major_version = PURPLE_MAJOR_VERSION,
    .minor_version = 10,
    .type = PURPLE_PLUGIN_STANDARD,
    .ui_requirement = PIDGIN_PLUGIN_TYPE,
    .priority = PURPLE_PRIORITY_DEFAULT,
    .id = "gtk-parlour",
    .name = "Parlour",
    .version = PARLOUR_VERSION,
    .load = load,
    .unload = unload,
    .ui_info = &ui_info,
    .actions = menus_list_tools,
};

static void describe(PurplePlugin *plugin)
{
    parlour = parlour_get_api(PARLOUR_API_VERSION);
    info.summary = (char *)_("Games to play with XMPP contacts, in rooms, or alone.");
    info.description = (char *)_(
        "Right-click a contact or a room's occupant to challenge them to a duel. The other games are in the Tools menu.");
}

#pragma GCC visibility push(default)
PURPLE_INIT_PLUGIN(parlour, describe, info)
#pragma GCC visibility pop
