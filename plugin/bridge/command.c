#include "plugin/bridge/command.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/jid.h"

#define BLANKS " \t"

/* With the label as it is written here, and as it was last given out. */
typedef struct {
    const char *action;
    const char *label;
    ParlourPeerKind kind;
    ParlourMenuEntry translated;
} Entry;

static Entry commands[] = {
    {"challenge",
     .label = N_("Challenge a contact or an occupant to MineField. With no name: the contact "
                 "of this window, or anybody in this room.")},
    {"accept", .label = N_("Accept an invitation.")},
    {"decline", .label = N_("Decline an invitation.")},
    {"cancel", .label = N_("Withdraw your challenge.")},
    {"watch",
     .label = N_("Open the room’s window: who waits, who plays, the table and the tournament.")},
    {"resume", .label = N_("Open your unfinished duels.")},
    {"history", .label = N_("Show the duels that you have played.")},
    {"mastermind", .label = N_("Play Mastermind.")},
    {"puzzle", .label = N_("Solve a picture puzzle.")},
    {"practice", .label = N_("Play MineField against the computer.")},
    {"settings", .label = N_("Open Parlour's settings.")},
};

static Entry menus[] = {
    {"challenge", .label = N_("Challenge to MineField"), .kind = PARLOUR_PEER_CONTACT},
    {"challenge", .label = N_("Challenge to MineField"), .kind = PARLOUR_PEER_OCCUPANT},
    {"challenge", .label = N_("Challenge the Room to MineField"), .kind = PARLOUR_PEER_ROOM},
    {"watch", .label = N_("Games in the Room"), .kind = PARLOUR_PEER_ROOM},
    {"mastermind", .label = N_("Mastermind"), .kind = PARLOUR_PEER_NONE},
    {"puzzle", .label = N_("Puzzle"), .kind = PARLOUR_PEER_NONE},
    {"practice", .label = N_("Practise MineField"), .kind = PARLOUR_PEER_NONE},
    {"resume", .label = N_("Unfinished Duels"), .kind = PARLOUR_PEER_NONE},
    {"history", .label = N_("History"), .kind = PARLOUR_PEER_NONE},
    {"settings", .label = N_("Settings"), .kind = PARLOUR_PEER_NONE},
};

static const ParlourMenuEntry *find_entry(Entry *entries, gsize count, ParlourPeerKind kind,
                                          size_t index)
{
    for (Entry *entry = entries; entry < entries + count; entry++) {
        if (entry->kind == kind && index-- == 0) {
            entry->translated = (ParlourMenuEntry){entry->action, _(entry->label)};
            return &entry->translated;
        }
    }
    return NULL;
}

const ParlourMenuEntry *command_menu_entry(ParlourBridge *bridge, ParlourPeerKind kind,
                                           size_t index)
{
    return find_entry(menus, G_N_ELEMENTS(menus), kind, index);
}

const ParlourMenuEntry *command_help_entry(ParlourBridge *bridge, size_t index)
{
    return find_entry(commands, G_N_ELEMENTS(commands), PARLOUR_PEER_NONE, index);
}

gboolean command_exists(const char *action)
{
    for (gsize i = 0; i < G_N_ELEMENTS(commands); i++) {
        if (g_str_equal(commands[i].action, action))
            return TRUE;
    }
    return FALSE;
}

const char *command_check_peer(const char *action, ParlourPeerKind kind)
{
    if (g_str_equal(action, "challenge") && kind == PARLOUR_PEER_NONE)
        return _("Say whom to challenge, or do this in a conversation or a room.");
    if (g_str_equal(action, "watch") && kind != PARLOUR_PEER_ROOM)
        return _("Duels can be watched in rooms only. Do this in a room.");
    return NULL;
}

/* Completion puts quotes round a name with spaces, and a space after it. */
static char *unquote(const char *typed)
{
    g_autofree char *text = g_strstrip(g_strdup(typed));
    gsize length = strlen(text);
    gboolean quoted = length > 2 && text[0] == '"' && text[length - 1] == '"';
    return quoted ? g_strndup(text + 1, length - 2) : g_steal_pointer(&text);
}

static char *find_address(const char *who, const CommandPlace *place)
{
    g_autofree char *room = place->peer ? jid_bare(place->peer) : NULL;
    g_autofree char *occupant = room ? g_strjoin("/", room, who, NULL) : NULL;
    if (presence_membership(place->presence, room) && presence_has(place->presence, occupant))
        return g_steal_pointer(&occupant);
    const char *contact = place->host->contact_address
                              ? place->host->contact_address(place->account, who, place->host_data)
                              : NULL;
    return contact || strchr(who, '@') ? g_strdup(contact ? contact : who) : NULL;
}

static char *read_peer(const char *who, const CommandPlace *place, Command *command)
{
    g_autofree char *address = place->presence ? find_address(who, place) : g_strdup(who);
    if (!address)
        return g_strdup_printf(
            place->host->contact_address
                ? _("“%s” is not a contact's name, an address, or somebody in this room.")
                : _("“%s” is neither an address nor somebody in this room."),
            who);
    gboolean in_room = place->presence && presence_membership(place->presence, address);
    command->peer = in_room ? jid_normalise(address) : jid_bare(address);
    command->kind = PARLOUR_PEER_CONTACT;
    if (in_room)
        command->kind = jid_resource(address) ? PARLOUR_PEER_OCCUPANT : PARLOUR_PEER_ROOM;
    return NULL;
}

char *command_read(const char *line, const CommandPlace *place, Command *command)
{
    line += strspn(line, BLANKS);
    gsize length = strcspn(line, BLANKS);
    *command = (Command){.action = g_strndup(line, length), .kind = place->kind};
    g_autofree char *rest = g_strdup(line + length);
    char *flags = g_str_equal(command->action, "challenge") ? strstr(rest, " --") : NULL;
    if (flags) {
        command->terms = g_strdup(flags + 1);
        *flags = '\0';
    }
    g_autofree char *who = unquote(rest);
    if (!command_exists(command->action))
        /* Translators: the words after /parlour are typed as they are; WHO is a nick or an
         * address. */
        return g_strdup(_("/parlour challenge [WHO] [--field classic|quick] [--clock SECONDS] "
                          "[--best-of N], accept, decline, cancel, watch, resume, history, "
                          "mastermind, puzzle, practice or settings"));
    if (!place->account && (*who || g_str_equal(command->action, "challenge")))
        return g_strdup(_("Duels need an XMPP account that is online."));
    if (*who)
        return read_peer(who, place, command);
    command->peer = g_strdup(place->peer);
    return NULL;
}

void command_clear(Command *command)
{
    g_free(command->action);
    g_free(command->terms);
    g_free(command->peer);
}
