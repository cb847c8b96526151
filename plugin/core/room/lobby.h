/* One room's evening as a window or a bot sees it: who waits, the results and the tournament.
 *
 * Signals:
 *   "changed" (): anything below may be new. It is emitted from the main loop, and a handler may
 *   make any of these calls.
 *   "replay" (const Record *): after lobby_ask_for_replay(). It is NULL if nobody here has it.
 */
#pragma once

#include "plugin/core/match/match.h"
#include "plugin/core/room/room-duels.h"
#include "protocol/evening/evening.h"

/* Someone else's open challenge. */
typedef struct {
    char *nick;
    GameTerms terms;
    gboolean watchable;
    gint64 seen_at; /* on clock_now() */
} Seek;

#define LOBBY_TYPE (lobby_get_type())
G_DECLARE_FINAL_TYPE(Lobby, lobby, PARLOUR, LOBBY, GObject)

/* That of the room in which the match is played, or NULL. */
Lobby *lobby_of_match(Match *match);
const char *lobby_room(Lobby *lobby);
/* Ours, or NULL while we are not in the room. */
const char *lobby_nick(Lobby *lobby);
gboolean lobby_may_speak(Lobby *lobby);
/* How many others are in the room, with Parlour or without. */
guint lobby_count_occupants(Lobby *lobby);
/* A sentence on what stands in the way, or NULL. */
const char *lobby_trouble(Lobby *lobby);
/* A new reference to a list of the running duels, which asks the room for them. */
RoomDuels *lobby_open_room_duels(Lobby *lobby);
void lobby_show_conversation(Lobby *lobby);
/* As transcript_open(), with the room. */
Transcript *lobby_open_transcript(Lobby *lobby);
/* Of a game in the evening's overview. */
void lobby_ask_for_replay(Lobby *lobby, const GameId *duel);

/* Of Seek, the oldest first. */
const GPtrArray *lobby_seeks(Lobby *lobby);
/* Our open challenge, or NULL. */
Match *lobby_own_seek(Lobby *lobby);
gboolean lobby_is_joining(Lobby *lobby);
/* These two open no window until the duel starts, and take the place of our open challenge. */
void lobby_seek(Lobby *lobby, const GameTerms *terms, gboolean watchable);
void lobby_accept(Lobby *lobby, const char *nick, gboolean watchable);
void lobby_challenge(Lobby *lobby, const char *nick, const GameTerms *terms, gboolean watchable);

/* To look at. Choices go through the two calls after it. */
Evening *lobby_evening(Lobby *lobby);
/* `choice` is evening_enter(), evening_withdraw(), evening_start() or evening_take_offer(). */
void lobby_choose(Lobby *lobby, void (*choice)(Evening *evening));
void lobby_call_tournament(Lobby *lobby, const GameTerms *terms, guint places, gboolean with_bots);
/* Says a table in the room: the tournament's, or for NULL tonight's. */
void lobby_post_table(Lobby *lobby, const Tournament *tournament);

/* Whoever was presented a lobby calls this when done with it. A challenge made by lobby_seek() is
 * withdrawn. A player stays in a tournament, and is presented the lobby again for each game. */
void lobby_release(Lobby *lobby);
