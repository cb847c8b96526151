/* Every duel of one process, over any number of accounts. Stanzas and the player's choices go
 * in; stanzas, lines for the conversation and things to show come out. It runs on the default
 * main context and draws nothing.
 *
 * Signals:
 *   "match-added" (Match *): a match is new, or has been woken.
 *   "present-match" (Match *): show this match, or raise its window if it has one.
 *   "present-lobby" (Lobby *, gboolean is_asked_for): likewise for a room's evening.
 *   "problem" (const char *): a sentence for the player that belongs to no match.
 *   "activity-changed" (): core_is_busy() or core_is_live() may have changed.
 */
#pragma once

#include "base/settings.h"
#include "plugin/core/choices.h"
#include "plugin/core/host.h"
#include "plugin/core/pairing/match-list.h"
#include "plugin/core/policy.h"
#include "plugin/core/transcript.h"

#define CORE_TYPE (core_get_type())
G_DECLARE_FINAL_TYPE(Core, core, PARLOUR, CORE, GObject)

/* `host` must outlive the core. */
Core *core_new(const CoreHost *host, void *data);

/* NULL or "" means the account's or room's nickname. It applies from the next game on. */
void core_set_player_name(Core *core, const char *name);
void core_set_inviters(Core *core, Inviters inviters);
/* Declines invitations as busy when `admits`, which may be NULL, says no. */
void core_set_admission(Core *core, Admission admits, void *data);
/* Declines every invitation for want of a display. */
void core_set_no_display(Core *core, gboolean no_display);
/* Declines a challenge to any other game as unsupported. */
void core_set_games(Core *core, GameFilter can_play);
/* Anyone may ask for a duel by chat, and occupants for a table in a room. Otherwise only a former
 * guest may, for a rematch. */
void core_set_takes_guests(Core *core, gboolean takes_guests);
/* Whom a guest may have invited to a game between the two of them. */
void core_set_inviting(Core *core, InviteFilter may_invite, void *data);
/* The computer plays for every account, in place of a window. `computer` must outlive the core. */
void core_set_computer(Core *core, const ComputerManner *computer);
/* This occupant plays for every account, by chat, in place of a window. */
void core_set_own_guest(Core *core, const char *occupant);
/* Without one, a guest's boards go as text. */
void core_set_painter(Core *core, BoardPainter paint_board);
/* Guests get links to play on. `pages` must outlive the core. */
void core_set_pages(Core *core, const PageHost *pages);
/* For tests. Both sides of a duel must have the same. */
void core_set_work_limit(Core *core, gsize limit);

/* Also takes up the account's kept duels. `nickname` may be NULL. */
void core_account_online(Core *core, const char *full_address, const char *nickname);
void core_account_offline(Core *core, const char *account);
/* Any <presence/> or <iq/>, and any <message/> that is an error or has a child in NS_DUEL.
 * `from_contact` says whether the sender is in the roster. */
void core_receive(Core *core, const char *account, const char *stanza, gboolean from_contact);
void core_hear(Core *core, const char *account, const ChatLine *line);
/* To CoreHost.say. */
void core_tell_fate(Core *core, const char *account, const char *ticket, FateKind kind);
/* To CoreHost.ask. */
void core_answer(Core *core, const char *account, const char *ticket, const Answer *answer);
/* Before a challenge: whether the account would have been told if that contact were online. */
void core_set_sees_presence(Core *core, const char *account, const char *contact, gboolean sees);
/* The accounts that are online, as in account.h, in an array that does not own them. */
GPtrArray *core_list_online(Core *core);
/* Sends an ordinary message from the player, or says why not. */
void core_chat(Core *core, const char *account, PeerKind kind, const char *peer, const char *text);

/* A challenge to PEER_ROOM is open to all. `label` is what the player calls the peer, or NULL.
 * An unfinished duel with that peer is presented instead of a new one, and then it gives NULL. */
Match *core_challenge(Core *core, const char *account, PeerKind kind, const char *peer,
                      const char *label, gboolean watchable, const GameTerms *terms);
/* Takes up the unfinished duels with this contact or in this room, and presents each once the
 * opponent answers. NULL presents them all at once. The full address of a contact's further
 * device only makes a kept challenge ring. */
void core_resume(Core *core, const char *account, const char *peer);
/* Presents the room's lobby. */
void core_open_lobby(Core *core, const char *account, const char *room);
/* NULL until the account has been online. */
MatchList *core_matches(Core *core, const char *account);
/* The newest match in that phase, with that peer unless it is NULL; or NULL. */
Match *core_find_match(Core *core, const char *account, MatchPhase phase, const char *peer);

/* Whether leaving now would cut something short. */
gboolean core_is_busy(Core *core);
/* Whether something for everyone in a room has yet to have its turn. */
gboolean core_waits_for_room(Core *core);
/* Whether a game is being played or watched, or an invitation is open. */
gboolean core_is_live(Core *core);
