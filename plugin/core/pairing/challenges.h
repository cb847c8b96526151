/* The games that our own player asks for: a challenge, a rematch, or one that is unfinished. */
#pragma once

#include "plugin/core/pairing/match-list.h"

/* From now on, answers each match's wish for a rematch. */
void challenges_serve(MatchList *list);
/* As core_challenge(). */
Match *challenge_send(MatchList *list, PeerKind kind, const char *address, const char *label,
                      Terms terms, Player role);
/* It opens no window before the duel starts. */
Match *challenge_send_quietly(MatchList *list, PeerKind kind, const char *peer, Terms terms);
/* As core_resume(). */
void challenges_resume(MatchList *list, const char *peer);
