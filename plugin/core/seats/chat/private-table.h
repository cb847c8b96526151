/* A game that a bot deals between two guests, each in their own private chat or on a page. The one
 * who asked for it has the own seat. Guests are contacts or occupants. */
#pragma once

#include "plugin/core/pairing/match-list.h"
#include "plugin/core/seats/chat/chat-seat.h"

/* Whom `speaker` means by what follows `play`: an address, or a nick in the speaker's room. A new
 * string, which may be the bot's own address; NULL if it names nobody. */
char *private_table_read_invitee(const Account *account, const char *speaker, const char *typed);
/* A new sentence on why that invitation is not to be sent, or NULL. */
char *private_table_object(MatchList *list, const char *inviter, const char *invitee);
/* For match_list_add(). `last` is the game of these two that it follows, or NULL. NULL if the
 * invitation cannot be noted. */
Match *private_table_new(MatchList *list, const char *inviter, const char *invitee,
                         const GameTerms *terms, const Match *last);
/* A new string: who faces that guest, if the match is such a table; or NULL. */
char *private_table_opponent(const Match *match, const char *guest);
/* For each private line to the bot. */
void private_table_note_line(const Account *account, const char *speaker, GuestMeaning meaning);

/* At each milestone of any match, since an invitation may be accepted on a page. */
void private_table_note_start(Match *match);
