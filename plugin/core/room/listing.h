/* A running duel, as one of its players describes it to the room. */
#pragma once

#include "protocol/game/terms.h"

typedef struct {
    char *id;
    char *host;    /* the nick of the player who listed it */
    char *partner; /* the other player's nick */
    char *names[2];
    GameTerms terms;
    guint score[2]; /* live, for the first few duels */
} Listing;

/* From a `listing` that `nick` sent; NULL if it is no good. */
Listing *listing_read(const XmlNode *element, const char *nick);
Listing *listing_copy(const Listing *listing);
void listing_free(Listing *listing);
