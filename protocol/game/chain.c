#include "protocol/game/chain.h"

#include <openssl/sha.h>
#include <string.h>
#include <unistd.h>

#define LINK_LABEL "parlour link"
#define SEED_LABEL "parlour deal"

/* Exactly the bytes that are hashed: byte arrays leave no padding, nor room for a terminator. */
typedef struct {
    char label[sizeof LINK_LABEL - 1];
    GameId id;
    char role;
    Link link;
} LinkInput;
G_STATIC_ASSERT(sizeof(LinkInput) == 12 + 16 + 1 + 32);

typedef struct {
    char label[sizeof SEED_LABEL - 1];
    GameId id;
    Link links[2];
} SeedInput;
G_STATIC_ASSERT(sizeof(SeedInput) == 12 + 16 + 32 + 32);

static void hash(const void *input, gsize length, guint8 digest[SHA256_DIGEST_LENGTH])
{
    if (!SHA256(input, length, digest))
        g_error("OpenSSL provides no SHA-256");
}

Link chain_descend(const GameId *id, Player owner, const Link *link, guint steps)
{
    LinkInput input = {.id = *id, .role = player_letter(owner), .link = *link};
    memcpy(input.label, LINK_LABEL, sizeof input.label);
    for (guint step = 0; step < steps; step++) {
        Link earlier;
        hash(&input, sizeof input, earlier.bytes);
        input.link = earlier;
    }
    return input.link;
}

void chain_expand(const GameId *id, Player owner, const Link *link, guint index, Link *links)
{
    links[index] = *link;
    for (guint n = index; n > 0; n--)
        links[n - 1] = chain_descend(id, owner, &links[n], 1);
}

Seed chain_seed(const GameId *id, const Link *a_link, const Link *b_link)
{
    SeedInput input = {.id = *id, .links = {*a_link, *b_link}};
    memcpy(input.label, SEED_LABEL, sizeof input.label);
    Seed seed;
    hash(&input, sizeof input, seed.bytes);
    return seed;
}

/* Straight from the kernel: starting OpenSSL's generator would hold a window up. */
void chain_fill_random(guint8 *bytes, gsize size)
{
    if (getentropy(bytes, size) != 0)
        g_error("The system's random generator failed");
}

Link chain_new_secret(void)
{
    Link secret;
    chain_fill_random(secret.bytes, sizeof secret.bytes);
    return secret;
}

GameId chain_new_id(void)
{
    GameId id;
    chain_fill_random(id.bytes, sizeof id.bytes);
    return id;
}
