/* One account's matches: whom we ring, who may ring us, and which match a message is for. */
#pragma once

#include "plugin/core/match/owning.h"

typedef struct MatchList MatchList;
typedef void (*MatchListPresent)(Match *match, void *data);

MatchList *match_list_new(Account *account, const Policy *policy, MatchListPresent present,
                          void *data);
void match_list_free(MatchList *list);

/* Takes up the unfinished duels that are not put away. */
void match_list_load(MatchList *list);
/* These three are core_challenge(), core_resume() and core_find_match(). */
void match_list_call(MatchList *list, PeerKind kind, const char *address, const char *label,
                     Terms terms, Player role);
void match_list_resume(MatchList *list, const char *peer);
Match *match_list_find(MatchList *list, MatchPhase phase, const char *peer);
Activity match_list_activity(const MatchList *list);

/* For matches that others start. Adding takes `match` over, and pumps it. */
typedef gboolean (*MatchTest)(const Match *match, const void *data);
void match_list_add(MatchList *list, Match *match);
/* The newest that passes, or NULL. */
Match *match_list_search(const MatchList *list, MatchTest test, const void *data);
/* NULL if it is damaged, or another process has it. */
Match *match_list_take_up(MatchList *list, const ShelvedDuel *kept);
/* Whether the limits allow `sender` another match. */
gboolean match_list_has_room(const MatchList *list, const char *sender);

typedef enum {
    GATE_ASK,
    GATE_IGNORE,
    GATE_ACCEPT,
} GateAnswer;

/* Decides on each new challenge before the player's settings do. NULL asks about all. */
typedef GateAnswer (*MatchListGate)(const Terms *terms, const Origin *origin, void *data);
void match_list_set_gate(MatchList *list, MatchListGate gate, void *data);

/* Of Match. Working on one may add or drop another, so for that take the copy. */
const GPtrArray *match_list_all(const MatchList *list);
GPtrArray *match_list_hold_all(const MatchList *list);
/* These two open no window before the duel starts. They give the match, or NULL. */
Match *match_list_call_quietly(MatchList *list, PeerKind kind, const char *peer, Terms terms);
/* For an open challenge. `ours`, which may be NULL, is given up for it and goes on as that duel. */
Match *match_list_accept_quietly(MatchList *list, const Message *challenge, const Origin *origin,
                                 Match *ours, gboolean watchable);
