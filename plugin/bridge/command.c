#include "plugin/bridge/command.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/jid.h"
#include "plugin/games/list.h"

#define BLANKS " \t"

/* With the label as it is written here, and as it was last given out. */
typedef struct {
    const char *action;
    const char *label;
    ParlourPeerKind kind;
    ParlourMenuEntry translated;
} Entry;

static const ListedGame games[] = {FOR_EACH_GAME(LISTED_GAME)};

/* Room for the entries that name no game, and for all that each game can have. */
typedef struct {
    Entry entries[12 + 4 * G_N_ELEMENTS(games)];
    gsize count;
} EntryList;

static void add(EntryList *list, const char *action, const char *label, ParlourPeerKind kind)
{
    g_return_if_fail(list->count < G_N_ELEMENTS(list->entries));
    if (label)
        list->entries[list->count++] = (Entry){action, label, .kind = kind};
}

/* The games for one come before practice at a duel. */
static void add_solo_games(EntryList *list, gboolean as_help)
{
    for (int practice = FALSE; practice <= TRUE; practice++) {
        for (const ListedGame *game = games; game < games + G_N_ELEMENTS(games); game++) {
            if (game->is_practice == practice)
                add(list, game->solo.command, as_help ? game->solo.help : game->solo.label,
                    PARLOUR_PEER_NONE);
        }
    }
}

static EntryList *get_commands(void)
{
    static EntryList list;
    if (list.count)
        return &list;
    add(&list, "challenge",
        N_("Challenge a contact or an occupant; --game chooses the game. With no name: the contact of this window, or anybody in this room."),
        PARLOUR_PEER_NONE);
    add(&list, "new", N_("Choose the opponent, the game and the terms, and then challenge."),
        PARLOUR_PEER_NONE);
    add(&list, "accept", N_("Accept an invitation."), PARLOUR_PEER_NONE);
    add(&list, "decline", N_("Decline an invitation."), PARLOUR_PEER_NONE);
    add(&list, "cancel", N_("Withdraw your challenge."), PARLOUR_PEER_NONE);
    add(&list, "watch",
        N_("Open the room’s window: who waits, who plays, the table and the tournament."),
        PARLOUR_PEER_NONE);
    add(&list, "resume", N_("Open your unfinished duels."), PARLOUR_PEER_NONE);
    add(&list, "history", N_("Show the duels that you have played."), PARLOUR_PEER_NONE);
    add_solo_games(&list, TRUE);
    add(&list, "settings", N_("Open Parlour's settings."), PARLOUR_PEER_NONE);
    return &list;
}

static EntryList *get_menus(void)
{
    static EntryList list;
    if (list.count)
        return &list;
    for (gsize i = 0; i < G_N_ELEMENTS(games); i++) {
        /* The first game is meant where none is named. */
        const char *action = i == 0 ? "challenge" : games[i].challenge_action;
        add(&list, action, games[i].challenge.label, PARLOUR_PEER_CONTACT);
        add(&list, action, games[i].challenge.label, PARLOUR_PEER_OCCUPANT);
        add(&list, action, games[i].challenge.room_label, PARLOUR_PEER_ROOM);
    }
    for (ParlourPeerKind kind = PARLOUR_PEER_NONE; kind <= PARLOUR_PEER_ROOM; kind++)
        add(&list, "new", N_("Challenge…"), kind);
    add(&list, "watch", N_("Games in the Room"), PARLOUR_PEER_ROOM);
    add_solo_games(&list, FALSE);
    add(&list, "resume", N_("Unfinished Duels"), PARLOUR_PEER_NONE);
    add(&list, "history", N_("History"), PARLOUR_PEER_NONE);
    add(&list, "settings", N_("Settings"), PARLOUR_PEER_NONE);
    return &list;
}

static const ParlourMenuEntry *find_entry(EntryList *list, ParlourPeerKind kind, size_t index)
{
    for (Entry *entry = list->entries; entry < list->entries + list->count; entry++) {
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
    return find_entry(get_menus(), kind, index);
}

const ParlourMenuEntry *command_help_entry(ParlourBridge *bridge, size_t index)
{
    return find_entry(get_commands(), PARLOUR_PEER_NONE, index);
}

static gboolean has_action(const EntryList *list, const char *action)
{
    for (gsize i = 0; i < list->count; i++) {
        if (g_str_equal(list->entries[i].action, action))
            return TRUE;
    }
    return FALSE;
}

gboolean command_exists(const char *action)
{
    return has_action(get_commands(), action) || has_action(get_menus(), action);
}

const char *command_check_peer(const char *action, ParlourPeerKind kind)
{
    if (g_str_has_prefix(action, "challenge") && kind == PARLOUR_PEER_NONE)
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

static char *describe_usage(void)
{
    EntryList solo = {0};
    add_solo_games(&solo, TRUE);
    g_autoptr(GString) words = g_string_new(NULL);
    for (gsize i = 0; i < solo.count; i++)
        g_string_append_printf(words, "%s%s", i ? ", " : "", solo.entries[i].action);
    /* Translators: the words after /parlour are typed as they are; WHO is a nick or an address,
     * and %s is a list of more such words. */
    return g_strdup_printf(
        _("/parlour challenge [WHO] [--game GAME] [--field classic|quick] [--clock SECONDS] [--best-of N], new, accept, decline, cancel, watch, resume, history, %s or settings"),
        words->str);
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
        return describe_usage();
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
