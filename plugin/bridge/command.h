/* Reads what the player typed after "/parlour". */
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
    ParlourPeerKind kind;
    char *peer;
} Command;

/* Gives NULL, or a new sentence that says what is wrong with the line. */
char *command_read(const char *line, const CommandPlace *place, Command *command);
void command_clear(Command *command);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Command, command_clear)
