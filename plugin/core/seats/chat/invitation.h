/* The duels that a game by chat begins with: each one game, with no clock. */
#pragma once

#include "plugin/core/match/match.h"

/* A guest's phone may be asleep for days. */
#define GUEST_INVITATION_TIME (DUEL_MINUTE * 60 * 24 * 7)
#define GUEST_TABLE_TIME (10 * DUEL_MINUTE)

/* `last` is the duel before this one, or NULL. */
Duel *guest_invitation_new(const Entrant *entrant, const char *guest_name, const GameTerms *terms,
                           const Duel *last);
/* The guest has asked, and it awaits our answer. */
Duel *guest_request_new(const char *guest_name, const GameTerms *terms, const Duel *last);
/* Between two guests, each in their own chat. */
Duel *guest_private_table_new(const char *inviter_name, const char *invitee_name, Player inviter,
                              const GameTerms *terms, const Duel *last);
/* Between the occupant with this nick and whoever answers. */
Duel *guest_table_new(const char *nick, const GameTerms *terms);

/* Withdraws the challenge, and invites the peer to play in their ordinary chat. */
void match_play_by_chat(Match *match, guint variant);
