/* The duels that can be watched in one room.
 *
 * RoomDuels and Watch each have one signal, "changed" ().
 * Each stays live for as long as someone holds a reference to it.
 */
#pragma once

#include <glib-object.h>

#include "plugin/core/room/listing.h"
#include "plugin/core/transcript.h"
#include "protocol/game/record.h"

typedef struct {
    gboolean ready; /* FALSE until the field has come */
    const char *names[2];
    const char *status; /* a translated sentence */
    GameTerms terms;
    Series series; /* with this game, once it is over */
    Position position;
    Outcome outcome;
    guint late_clicks[2];
    gint64 clock_ends_at; /* on clock_now(), for the player on turn; or 0 */
} WatchView;

#define ROOM_DUELS_TYPE (room_duels_get_type())
G_DECLARE_FINAL_TYPE(RoomDuels, room_duels, PARLOUR, ROOM_DUELS, GObject)

#define WATCH_TYPE (watch_get_type())
G_DECLARE_FINAL_TYPE(Watch, watch, PARLOUR, WATCH, GObject)

RoomDuels *room_duels_new(Account *account, const char *room);
/* Keeps the first listings' scores live, for which their players must show the room each click. */
void room_duels_follow_scores(RoomDuels *room_duels);
const char *room_duels_room(RoomDuels *room_duels);
/* The bare address of ours that is in the room. */
const char *room_duels_account(RoomDuels *room_duels);
/* Of Listing; valid until the next "changed". */
const GPtrArray *room_duels_listings(RoomDuels *room_duels);
/* A sentence to show while the list is empty: still asking, none running, or why not. */
const char *room_duels_status(RoomDuels *room_duels);
/* A new reference. It counts among the duel's onlookers, and follows its players to a rematch. */
Watch *room_duels_watch(RoomDuels *room_duels, const Listing *listing);
/* As transcript_open(), with the room. */
Transcript *room_duels_open_transcript(RoomDuels *room_duels);

/* Through the room or, from a visitor, to its occupants one by one. */
void room_duels_ask_room(Account *account, const char *room, const XmlNode *question);

/* One that is not `attended` is only for its score. */
Watch *watch_new(Account *account, const char *room, const Listing *listing, gboolean attended);
/* The duel that it shows now. */
const char *watch_id(Watch *watch);
const WatchView *watch_view(Watch *watch);
/* The view's status anew, in the language of the moment. */
char *watch_describe(const Watch *watch);
/* Each is the game so far, or NULL until it is ready. */
const Playthrough *watch_game(const Watch *watch);
Record *watch_to_record(Watch *watch);
