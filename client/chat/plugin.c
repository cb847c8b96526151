#include "client/chat/plugin.h"

#include <glib/gi18n.h>
#include <gmodule.h>

#include "base/installed.h"
#include "client/chat/inbox.h"
#include "config.h"

/* Everything that this program calls. */
#define NEEDED_API_SIZE (offsetof(ParlourApi, run) + sizeof(((ParlourApi *)NULL)->run))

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
    if (api && api->size >= NEEDED_API_SIZE) {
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

static void send_stanza(const char *account, const char *stanza, void *data)
{
    session_send_text(((Chat *)data)->session, stanza);
}

/* A room that we have left has no conversation to write in. */
static Conversation *conversation_for(Chat *chat, ParlourPeerKind kind, const char *peer)
{
    return kind == PARLOUR_PEER_ROOM ? chat_find(chat, peer) : chat_open(chat, kind, peer);
}

static void note(const char *account, ParlourPeerKind kind, const char *peer, const char *text,
                 void *chat)
{
    Conversation *conversation = conversation_for(chat, kind, peer);
    if (conversation)
        conversation_add_note(conversation, text);
}

static void say(const char *account, ParlourPeerKind kind, const char *peer, const char *text,
                void *chat)
{
    Conversation *conversation = conversation_for(chat, kind, peer);
    if (conversation)
        inbox_send(conversation, text);
}

static void show_conversation(const char *account, ParlourPeerKind kind, const char *peer,
                              void *data)
{
    Chat *chat = data;
    chat_show(chat, conversation_for(chat, kind, peer));
    gtk_window_present(chat->window);
}

static void problem(const char *text, void *chat)
{
    chat_report(chat, text);
}

static bool is_contact(const char *account, const char *address, void *data)
{
    return contacts_lists(((Chat *)data)->roster, address);
}

static const char *contact_name(const char *account, const char *address, void *data)
{
    const Contact *contact = contacts_find(((Chat *)data)->roster, address);
    return contact ? contact->name : NULL;
}

static void live_changed(bool live, void *data)
{
    ((Chat *)data)->playing = live;
}

void plugin_attach(Chat *chat)
{
    static const ParlourHost host = {
        .size = sizeof host,
        .send = send_stanza,
        .note = note,
        .chat = say,
        .show_conversation = show_conversation,
        .problem = problem,
        .is_contact = is_contact,
        .contact_name = contact_name,
        .live_changed = live_changed,
    };
    if (chat->api)
        chat->bridge = chat->api->bridge_new(&host, chat);
}

void plugin_detach(Chat *chat)
{
    if (chat->bridge)
        chat->api->bridge_free(g_steal_pointer(&chat->bridge));
}

void plugin_set_online(Chat *chat, gboolean online)
{
    if (chat->bridge && online)
        chat->api->account_online(chat->bridge, session_full_address(chat->session), NULL);
    else if (chat->bridge)
        chat->api->account_offline(chat->bridge, chat_address(chat));
}

gboolean plugin_receive(Chat *chat, const XmlNode *stanza)
{
    g_autofree char *text = xml_to_text(stanza);
    return chat->bridge && chat->api->receive(chat->bridge, chat_address(chat), text);
}

const ParlourMenuEntry *plugin_menu_entry(Chat *chat, ParlourPeerKind kind, gsize index)
{
    return chat->bridge ? chat->api->menu_entry(chat->bridge, kind, index) : NULL;
}

void plugin_run(Chat *chat, const char *action, ParlourPeerKind kind, const char *peer)
{
    if (chat->bridge)
        chat->api->run(chat->bridge, action, chat_address(chat), kind,
                       kind == PARLOUR_PEER_NONE ? NULL : peer);
}
