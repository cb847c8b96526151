/* What everyone in a room reads about its evening. Each gives a new string. */
#pragma once

#include "protocol/evening/overview.h"

/* Translators: a member of a room types this to take an open challenge or enter a tournament. */
#define ROOM_JOIN_WORD NC_("guest types", "join")
/* Translators: a member of a room types this for links to the games that are being played. */
#define ROOM_WATCH_WORD NC_("guest types", "watch")

/* What a bot in the room does for members who have no Parlour. */
typedef enum {
    ROOM_HAS_NO_BOT,
    ROOM_BOT_SEATS,
    ROOM_BOT_SEATS_AND_SHOWS,
} RoomBot;

/* These two name the words that the bot hears. */
char *room_line_waiting(const char *nick, const GameTerms *terms, RoomBot bot);
char *room_line_call(const char *nick, const GameTerms *terms, RoomBot bot);
char *room_line_watch(const Rules *rules, const char *one, const char *other, const char *link);
/* The tournament's table, with its winner once it has one; for NULL, tonight's. NULL if that is
 * empty. */
char *room_line_table(const Overview *overview, const Tournament *tournament);
