#include "plugin/bridge/actions.h"

#include <glib/gi18n-lib.h>

static const struct {
    ParlourPeerKind kind;
    ParlourMenuEntry entry;
} menus[] = {
    {PARLOUR_PEER_CONTACT, {"challenge", N_("Challenge to MineField")}},
    {PARLOUR_PEER_OCCUPANT, {"challenge", N_("Challenge to MineField")}},
    {PARLOUR_PEER_ROOM, {"challenge", N_("Challenge the Room to MineField")}},
    {PARLOUR_PEER_ROOM, {"watch", N_("Watch a MineField Duel")}},
    {PARLOUR_PEER_NONE, {"mastermind", N_("Mastermind")}},
    {PARLOUR_PEER_NONE, {"puzzle", N_("Puzzle")}},
    {PARLOUR_PEER_NONE, {"practice", N_("Practise MineField")}},
    {PARLOUR_PEER_NONE, {"resume", N_("Unfinished Duels")}},
    {PARLOUR_PEER_NONE, {"settings", N_("Settings")}},
};

GArray *actions_build_menu(ParlourPeerKind kind)
{
    GArray *menu = g_array_new(FALSE, FALSE, sizeof(ParlourMenuEntry));
    for (gsize i = 0; i < G_N_ELEMENTS(menus); i++) {
        ParlourMenuEntry entry = {menus[i].entry.action, _(menus[i].entry.label)};
        if (menus[i].kind == kind)
            g_array_append_val(menu, entry);
    }
    return menu;
}

gboolean actions_exists(const char *action)
{
    static const char *const typed_only[] = {"accept", "decline", "cancel", NULL};
    for (gsize i = 0; i < G_N_ELEMENTS(menus); i++) {
        if (g_str_equal(menus[i].entry.action, action))
            return TRUE;
    }
    return g_strv_contains(typed_only, action);
}

const char *actions_check_peer(const char *action, ParlourPeerKind kind)
{
    if (g_str_equal(action, "challenge") && kind == PARLOUR_PEER_NONE)
        return _("Say whom to challenge, or do this in a conversation or a room.");
    if (g_str_equal(action, "watch") && kind != PARLOUR_PEER_ROOM)
        return _("Duels can be watched in rooms only. Do this in a room.");
    return NULL;
}
