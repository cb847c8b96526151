/* parlour-bot's command line, and the file that stands in for it. */
#pragma once

#include "client/xmpp/credentials.h"
#include "plugin/core/core.h"

typedef enum {
    INVITES_KNOWN,
    INVITES_ANYONE,
    INVITES_NOBODY,
} Invites;

typedef struct {
    char *address; /* bare */
    char *nick;
    char *password;     /* or NULL */
    gboolean is_needed; /* for --challenge or --tournament */
} RoomOption;

typedef struct {
    Credentials *account;
    char *name;
    char *status;   /* or NULL for the usual one */
    char *greeting; /* likewise */
    Invites invites;

    GPtrArray *rooms; /* of RoomOption; a tournament is held in the first */

    GSocketAddress *listen; /* for the web site, or NULL */
    char *url;              /* its address, which ends in a slash */

    char *rival; /* whom to challenge, or NULL */
    PeerKind rival_kind;
    GameTerms terms; /* of our own challenges */

    int games;      /* 0 for no end */
    int tournament; /* its number of players, or 0 */
    int max_games;
    ComputerManner computer;
    gboolean unwatched;
} Options;

/* Exits with a message after a mistake. */
Options *options_parse(char **arguments);
void options_free(Options *options);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Options, options_free)
