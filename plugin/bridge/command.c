#include "plugin/bridge/command.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/jid.h"
#include "plugin/bridge/actions.h"

#define BLANKS " \t"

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
    g_autofree char *who = unquote(line + length);
    if (!actions_exists(command->action))
        /* Translators: the words after /parlour are typed as they are; WHO is a nick or an
         * address. */
        return g_strdup(_("/parlour challenge [WHO], accept, decline, cancel, watch, resume, "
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
    g_free(command->peer);
}
