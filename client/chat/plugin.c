#include "client/chat/plugin.h"

#include <glib/gi18n.h>
#include <gmodule.h>

#include "base/installed.h"
#include "config.h"

struct Plugin {
    const ParlourApi *api;
    ParlourBridge *bridge;
    Session *session;
};

static char *library_path(void)
{
    const char *chosen = g_getenv("PARLOUR_PLUGIN");
    if (chosen && *chosen)
        return g_canonicalize_filename(chosen, NULL);
    return installed_find(PARLOUR_LIBDIR "/" PARLOUR_LIBRARY, "plugin/bridge/" PARLOUR_LIBRARY);
}

const ParlourApi *plugin_load(char **complaint)
{
    g_autofree char *path = library_path();
    g_autofree char *name = g_filename_display_name(path);
    GModule *module = g_module_open(path, G_MODULE_BIND_LOCAL);
    if (!module) {
        g_autofree char *cause = g_utf8_make_valid(g_module_error(), -1);
        *complaint = g_strdup_printf(_("There are no games: the plugin did not load (%s)."), cause);
        return NULL;
    }
    ParlourGetApi get_api = NULL;
    g_module_symbol(module, PARLOUR_ENTRY_POINT, (void **)&get_api);
    const ParlourApi *api = get_api ? get_api(PARLOUR_API_VERSION) : NULL;
    if (api) {
        g_module_make_resident(module);
        return api;
    }
    if (get_api)
        *complaint =
            g_strdup_printf(_("There are no games: %s is too old for this program."), name);
    else
        *complaint = g_strdup_printf(_("There are no games: %s is not Parlour’s plugin."), name);
    g_module_close(module);
    return NULL;
}

static const char *account_of(Plugin *plugin)
{
    return session_account(plugin->session)->address;
}

static void on_state_changed(Plugin *plugin)
{
    const char *full_address = session_full_address(plugin->session);
    if (plugin->bridge && full_address)
        plugin->api->account_online(plugin->bridge, full_address, NULL);
    else if (plugin->bridge)
        plugin->api->account_offline(plugin->bridge, account_of(plugin));
}

Plugin *plugin_new(const ParlourApi *api, Session *session, const ParlourHost *host, void *data)
{
    Plugin *plugin = g_new(Plugin, 1);
    *plugin = (Plugin){api, api ? api->bridge_new(host, data) : NULL, session};
    g_signal_connect_swapped(session, "state-changed", G_CALLBACK(on_state_changed), plugin);
    g_signal_connect_swapped(session, "reply", G_CALLBACK(plugin_receive), plugin);
    return plugin;
}

void plugin_stop(Plugin *plugin)
{
    g_signal_handlers_disconnect_by_data(plugin->session, plugin);
    if (plugin->bridge)
        plugin->api->bridge_free(g_steal_pointer(&plugin->bridge));
}

void plugin_free(Plugin *plugin)
{
    plugin_stop(plugin);
    g_free(plugin);
}

gboolean plugin_receive(Plugin *plugin, const XmlNode *stanza)
{
    g_autofree char *text = xml_to_text(stanza);
    return plugin->bridge && plugin->api->receive(plugin->bridge, account_of(plugin), text);
}

void plugin_hear(Plugin *plugin, ParlourPeerKind kind, const char *peer, const char *text,
                 const XmlNode *message)
{
    g_autofree char *stanza = message ? xml_to_text(message) : NULL;
    if (plugin->bridge)
        plugin->api->hear(plugin->bridge, account_of(plugin), kind, peer, text, stanza);
}

void plugin_typed(Plugin *plugin, ParlourPeerKind kind, const char *peer, const char *text)
{
    if (plugin->bridge)
        plugin->api->typed(plugin->bridge, account_of(plugin), kind, peer, text);
}

void plugin_said(Plugin *plugin, const char *id, gboolean has_left)
{
    if (plugin->bridge)
        plugin->api->said(plugin->bridge, account_of(plugin), id, has_left);
}

gboolean plugin_awaits_messages(Plugin *plugin)
{
    return plugin->bridge && plugin->api->awaits_messages(plugin->bridge, account_of(plugin));
}

const ParlourMenuEntry *plugin_menu_entry(Plugin *plugin, ParlourPeerKind kind, gsize index)
{
    return plugin->bridge ? plugin->api->menu_entry(plugin->bridge, kind, index) : NULL;
}

void plugin_run(Plugin *plugin, const char *action, ParlourPeerKind kind, const char *peer)
{
    if (plugin->bridge)
        plugin->api->run(plugin->bridge, action, account_of(plugin), kind,
                         kind == PARLOUR_PEER_NONE ? NULL : peer);
}
