#include "client/chat/menus.h"

#include <glib/gi18n.h>

static void add_item(GMenu *menu, const char *label, const char *action, GVariant *target)
{
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
    g_menu_item_set_action_and_target_value(item, action, target);
    g_menu_append_item(menu, item);
}

static void add_peer_item(GMenu *menu, const char *label, const char *action, const char *address)
{
    add_item(menu, label, action, g_variant_new_string(address));
}

static GMenu *add_section(GMenu *menu)
{
    g_autoptr(GMenu) section = g_menu_new();
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
    return section;
}

static GMenu *new_with_games(Plugin *plugin, ParlourPeerKind kind, const char *address,
                             gboolean possible)
{
    GMenu *menu = g_menu_new();
    const ParlourMenuEntry *entry = NULL;
    for (gsize i = 0; (entry = plugin_menu_entry(plugin, kind, i)); i++)
        add_item(menu, entry->label, possible ? "win.play" : "win.cannot-play",
                 g_variant_new("(sis)", entry->action, kind, address));
    return menu;
}

GMenuModel *menus_new_add(void)
{
    GMenu *menu = g_menu_new();
    g_menu_append(menu, _("_Add Contact…"), "win.add-contact");
    g_menu_append(menu, _("_Join Room…"), "win.join-room");
    return G_MENU_MODEL(menu);
}

GMenuModel *menus_new_games(Plugin *plugin)
{
    return G_MENU_MODEL(new_with_games(plugin, PARLOUR_PEER_NONE, "", TRUE));
}

GMenuModel *menus_new_main(void)
{
    GMenu *menu = g_menu_new();
    g_menu_append(menu, _("_Help"), "win.help");
    g_menu_append(menu, _("A_bout Parlour Chat"), "win.about");
    GMenu *leaving = add_section(menu);
    g_menu_append(leaving, _("_Log Out"), "win.log-out");
    g_menu_append(leaving, _("_Quit"), "win.quit");
    return G_MENU_MODEL(menu);
}

GMenuModel *menus_new_for_peer(Plugin *plugin, ParlourPeerKind kind, const char *address,
                               const Contact *contact, gboolean reachable)
{
    GMenu *menu = new_with_games(plugin, kind, address, reachable);
    GMenu *own = add_section(menu);
    if (kind == PARLOUR_PEER_ROOM) {
        if (reachable)
            add_peer_item(own, _("Change _Nickname…"), "win.change-nick", address);
        add_peer_item(own, _("_Leave Room"), "win.close", address);
    } else if (kind == PARLOUR_PEER_CONTACT && contact && contact->listed) {
        if (!contact->we_see)
            add_peer_item(own, _("_Ask to See Their Status"), "win.befriend", address);
        add_peer_item(own, _("_Remove Contact…"), "win.ask-to-remove", address);
    } else {
        if (kind == PARLOUR_PEER_CONTACT)
            add_peer_item(own, _("_Add to Contacts"), "win.befriend", address);
        add_peer_item(own, _("_Close Conversation"), "win.close", address);
    }
    return G_MENU_MODEL(menu);
}

GMenuModel *menus_new_for_occupant(Plugin *plugin, Room *room, const char *address)
{
    if (g_strcmp0(jid_resource(address), room_view(room)->nick) == 0) {
        GMenu *menu = g_menu_new();
        add_peer_item(menu, _("Change _Nickname…"), "win.change-nick", room_view(room)->address);
        return G_MENU_MODEL(menu);
    }
    GMenu *menu = new_with_games(plugin, PARLOUR_PEER_OCCUPANT, address,
                                 room_view(room)->state == ROOM_JOINED);
    add_peer_item(add_section(menu), _("Send a _Private Message"), "win.whisper", address);
    return G_MENU_MODEL(menu);
}
