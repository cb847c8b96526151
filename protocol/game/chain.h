/* Hash chains: each player's half of the coin toss behind every move. */
#pragma once

#include <glib.h>

#include "protocol/game/player.h"

#define CHAIN_LENGTH 256

typedef struct {
    guint8 bytes[16];
} GameId;

typedef struct {
    guint8 bytes[32];
} Link;

typedef struct {
    guint8 bytes[32];
} Seed;

/* The link `steps` places before `link`. Link 256 is the secret, link 0 the commitment. */
Link chain_descend(const GameId *id, Player owner, const Link *link, guint steps);
/* Fills links[0] to links[index], given that `link` is link number `index`. */
void chain_expand(const GameId *id, Player owner, const Link *link, guint index, Link *links);
Seed chain_seed(const GameId *id, const Link *a_link, const Link *b_link);
/* From the system's generator; aborts if that fails, since no fair game is possible then. */
void chain_fill_random(guint8 *bytes, gsize size); /* up to 256 */
Link chain_new_secret(void);
GameId chain_new_id(void);
