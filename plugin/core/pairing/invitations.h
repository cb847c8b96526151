/* What other Parlours send: who may challenge us, and which match a message is for. */
#pragma once

#include "plugin/core/pairing/match-list.h"

typedef struct Invitations Invitations;

typedef enum {
    GATE_ASK,
    GATE_IGNORE,
    GATE_ACCEPT,
} GateAnswer;
/* Decides on each new challenge before the player's settings do. */
typedef GateAnswer (*InvitationGate)(const Terms *terms, const Origin *origin, void *data);

Invitations *invitations_new(MatchList *list);
void invitations_free(Invitations *invitations);
/* NULL asks about all. */
void invitations_set_gate(Invitations *invitations, InvitationGate gate, void *data);

/* Whether the limits allow `sender` another match. */
gboolean invitations_have_room(const MatchList *list, const char *sender);
/* For an open challenge; it opens no window before the duel starts. `ours`, which may be NULL, is
 * given up for it and goes on as that duel. Gives the match, or NULL. */
Match *invitation_accept_quietly(MatchList *list, const Message *challenge, const Origin *origin,
                                 Match *ours, gboolean watchable);
