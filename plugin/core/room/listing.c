#include "plugin/core/room/listing.h"

#include "protocol/game/attributes.h"

Listing *listing_read(const XmlNode *element, const char *nick)
{
    guint64 scores[2];
    GameTerms terms;
    if (!xml_get(element, "with") || !game_terms_read(&terms, element) ||
        !attribute_get_number(element, "a-score", MAX_SCORE, &scores[PLAYER_A]) ||
        !attribute_get_number(element, "b-score", MAX_SCORE, &scores[PLAYER_B]))
        return NULL;
    Listing *listing = g_new0(Listing, 1);
    *listing = (Listing){
        .id = g_strdup(xml_get(element, "id")),
        .host = g_strdup(nick),
        .partner = g_strdup(xml_get(element, "with")),
        .names = {player_name_clean(xml_get(element, "a-name")),
                  player_name_clean(xml_get(element, "b-name"))},
        .terms = terms,
        .score = {(guint)scores[PLAYER_A], (guint)scores[PLAYER_B]},
    };
    return listing;
}

Listing *listing_copy(const Listing *listing)
{
    Listing *copy = g_memdup2(listing, sizeof *listing);
    copy->id = g_strdup(listing->id);
    copy->host = g_strdup(listing->host);
    copy->partner = g_strdup(listing->partner);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++)
        copy->names[player] = g_strdup(listing->names[player]);
    return copy;
}

void listing_free(Listing *listing)
{
    g_free(listing->id);
    g_free(listing->host);
    g_free(listing->partner);
    g_free(listing->names[PLAYER_A]);
    g_free(listing->names[PLAYER_B]);
    g_free(listing);
}
