/* What the player can ask for, from a menu or after "/parlour". */
#pragma once

#include "base/presence.h"
#include "plugin/bridge/parlour.h"

/* Where it was typed. */
typedef struct {
    const ParlourHost *host;
    void *host_data;
    const char *account;      /* NULL in a conversation that is not XMPP */
    const Presence *presence; /* NULL while the account is offline */
    ParlourPeerKind kind;
    const char *peer;
} CommandPlace;

typedef struct {
    char *action;
    char *terms; /* of a challenge, unread; or NULL */
    ParlourPeerKind kind;
    char *peer;
} Command;

/* As in ParlourApi. */
const ParlourMenuEntry *command_menu_entry(ParlourBridge *bridge, ParlourPeerKind kind,
                                           size_t index);
const ParlourMenuEntry *command_help_entry(ParlourBridge *bridge, size_t index);
gboolean command_exists(const char *action);
/* Why the action does not go with that kind of peer, or NULL if it does. */
const char *command_check_peer(const char *action, ParlourPeerKind kind);

/* Gives NULL, or a new sentence that says what is wrong with the line. */
char *command_read(const char *line, const CommandPlace *place, Command *command);
void command_clear(Command *command);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Command, command_clear)
