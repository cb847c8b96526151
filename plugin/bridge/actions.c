#include "plugin/bridge/actions.h"

#include <glib/gi18n-lib.h>

static const ParlourMenuEntry commands[] = {
    {"challenge", N_("Challenge a contact or an occupant to MineField. With no name: the contact "
                     "of this window, or anybody in this room.")},
    {"accept", N_("Accept an invitation.")},
    {"decline", N_("Decline an invitation.")},
    {"cancel", N_("Withdraw your challenge.")},
    {"watch", N_("List the duels in this room, to watch one.")},
    {"resume", N_("Open your unfinished duels.")},
    {"mastermind", N_("Play Mastermind.")},
    {"puzzle", N_("Solve a picture puzzle.")},
    {"practice", N_("Play MineField against the computer.")},
    {"settings", N_("Open Parlour's settings.")},
};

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

GArray *actions_build_commands(void)
{
    GArray *translated = g_array_new(FALSE, FALSE, sizeof(ParlourMenuEntry));
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        ParlourMenuEntry entry = {commands[i].action, _(commands[i].label)};
        g_array_append_val(translated, entry);
    }
    return translated;
}

gboolean actions_exists(const char *action)
{
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(commands[i].action, action))
            return TRUE;
    }
    return FALSE;
}

const char *actions_check_peer(const char *action, ParlourPeerKind kind)
{
    if (g_str_equal(action, "challenge") && kind == PARLOUR_PEER_NONE)
        return _("Say whom to challenge, or do this in a conversation or a room.");
    if (g_str_equal(action, "watch") && kind != PARLOUR_PEER_ROOM)
        return _("Duels can be watched in rooms only. Do this in a room.");
    return NULL;
}
