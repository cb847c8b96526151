/* Finds the games that count for the ladder: those between people that the bot has dealt, and its
 * rooms' signed results where it knows who played. */
#pragma once

#include "client/bot/bot-rooms.h"
#include "client/bot/ladder/ladder.h"

typedef struct Scorer Scorer;

Scorer *scorer_new(Core *core, const BotRooms *rooms, Ladder *ladder);
void scorer_free(Scorer *scorer);
/* Whose results that key signs in that room. Only the first that is said of a key holds. */
void scorer_note_player(Scorer *scorer, const char *room, const PublicKey *key, const char *person);
