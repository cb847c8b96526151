/* One account's matches. Those that are awake are in memory; the rest sleep on disk, and are woken
 * through the index by what concerns them.
 *
 * Signals:
 *   "added" (Match *): a match is new or has been woken. It has not been pumped yet.
 *   "milestone" (): as of any match, or one has gone to sleep.
 */
#pragma once

#include "plugin/core/choices.h"

#define MATCH_LIST_TYPE (match_list_get_type())
G_DECLARE_FINAL_TYPE(MatchList, match_list, PARLOUR, MATCH_LIST, GObject)

typedef gboolean (*MatchTest)(const Match *match, const void *data);

MatchList *match_list_new(Account *account, const Policy *policy);
Account *match_list_account(const MatchList *list);
const Policy *match_list_policy(const MatchList *list);
Activity match_list_activity(const MatchList *list);

/* Takes `match` over. Only the second pumps it. */
Match *match_list_adopt(MatchList *list, Match *match);
void match_list_add(MatchList *list, Match *match);
/* Puts it to sleep. */
void match_list_drop(MatchList *list, Match *match);

/* Of those that are awake. Working on one may add or drop another, so for that take the copy. */
const GPtrArray *match_list_all(const MatchList *list);
GPtrArray *match_list_hold_all(const MatchList *list);
/* The newest that passes, or NULL. */
Match *match_list_search(const MatchList *list, MatchTest test, const void *data);
Match *match_list_find_id(const MatchList *list, const GameId *id);
/* One in which the account itself plays that peer, or NULL. */
Match *match_list_find_with(const MatchList *list, const char *peer, MatchPhase phase);

/* After logging in: wakes those that have work left, and no other. */
void match_list_wake_pending(MatchList *list);
/* The unfinished ones with this contact or in this room, or for NULL all that the owner plays. */
void match_list_wake_peer(MatchList *list, const char *peer);
void match_list_wake_guest(MatchList *list, const char *guest, gboolean in_public);
/* The IndexEntry of each unfinished game that has this key among its guests. */
GArray *match_list_find_keyed(MatchList *list, guint64 key);
/* Finished or not. NULL if it is damaged, or another process has it. */
Match *match_list_wake(MatchList *list, const DuelName *kept);
/* One that is awake, or else unfinished; or NULL. */
Match *match_list_wake_id(MatchList *list, const GameId *id, const char *peer);
/* Closed, and with no file: another chat client may have one of the same game. */
gboolean match_is_stand_in(const Match *match);
