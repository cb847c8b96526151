#include "protocol/evening/fact.h"

#include <string.h>

#include "base/jid.h"
#include "protocol/game/attributes.h"
#include "protocol/game/level.h"

#define LATEST_DATE G_GUINT64_CONSTANT(99999999999)

static const char *const kind_names[FACT_OTHER] = {
    [FACT_NAME] = "name",   [FACT_GAME] = "game",   [FACT_CALL] = "call",
    [FACT_ENTRY] = "entry", [FACT_START] = "start", [FACT_ABSENT] = "absent",
};

void attribute_set_key(XmlNode *node, const char *name, const PublicKey *key)
{
    attribute_set_bytes(node, name, key->bytes, sizeof key->bytes);
}

gboolean attribute_get_key(const XmlNode *node, const char *name, PublicKey *key)
{
    return attribute_get_bytes(node, name, key->bytes, sizeof key->bytes);
}

const char *attribute_get_level(const XmlNode *node)
{
    const char *const *name = opponent_level_names;
    while (*name && !xml_is(node, "bot", *name))
        name++;
    return *name;
}

int fact_ref_compare(const FactRef *one, const FactRef *other)
{
    return memcmp(one->bytes, other->bytes, sizeof one->bytes);
}

gboolean fact_ref_is_set(const FactRef *ref)
{
    return fact_ref_compare(ref, &(FactRef){0}) != 0;
}

static gboolean get_date(const XmlNode *element, const char *name, gint64 *date)
{
    guint64 seconds = 0;
    gboolean is_good = attribute_get_number(element, name, LATEST_DATE, &seconds);
    *date = (gint64)seconds;
    return is_good;
}

static gboolean get_count(const XmlNode *element, const char *name, guint most, guint *count)
{
    guint64 number = 0;
    gboolean is_good = attribute_get_number(element, name, most, &number);
    *count = (guint)number;
    return is_good;
}

static Player get_player(const XmlNode *element, const char *name)
{
    if (xml_is(element, name, "A"))
        return PLAYER_A;
    return xml_is(element, name, "B") ? PLAYER_B : PLAYER_NONE;
}

static gboolean read_game(const XmlNode *element, Fact *fact)
{
    const char *game = xml_get(element, "game");
    fact->terms.rules = game ? rules_find(game) : rules_nth(0);
    fact->side = get_player(element, "side");
    fact->outcome.ending = ending_from_name(xml_get(element, "how"));
    fact->outcome.disputed = fact->outcome.ending == ENDING_DISPUTE;
    fact->outcome.winner = fact->outcome.disputed ? PLAYER_NONE : get_player(element, "winner");
    if (fact->side == PLAYER_NONE || !attribute_get_id(element, "duel", &fact->duel) ||
        !attribute_get_key(element, "against", &fact->other) ||
        SAME_BYTES(&fact->key, &fact->other) ||
        (xml_get(element, "in") && !attribute_get_id(element, "in", &fact->about)))
        return FALSE;
    return !xml_get(element, "how") ||
           (fact->outcome.ending != ENDING_NONE &&
            get_count(element, "a", MAX_SCORE, &fact->score[PLAYER_A]) &&
            get_count(element, "b", MAX_SCORE, &fact->score[PLAYER_B]));
}

static gboolean read_start(const XmlNode *element, Fact *fact)
{
    PublicKey keys[TOURNAMENT_MOST];
    guint size = 0;
    if (!attribute_get_id(element, "call", &fact->about) ||
        !game_terms_read(&fact->terms, element) ||
        !attribute_get_list(element, "players", (guint8 *)keys, sizeof keys, &size) ||
        size % sizeof *keys != 0 || size < TOURNAMENT_FEWEST * sizeof *keys)
        return FALSE;
    fact->places = size / sizeof *keys;
    for (guint i = 0; i < fact->places; i++) {
        for (guint j = 0; j < i; j++) {
            if (SAME_BYTES(&keys[i], &keys[j]))
                return FALSE;
        }
    }
    fact->players = g_memdup2(keys, size);
    return TRUE;
}

static gboolean read_details(const XmlNode *element, Fact *fact)
{
    switch (fact->kind) {
    case FACT_NAME:
        fact->name = player_name_clean(xml_get(element, "nick"));
        return *fact->name != '\0';
    case FACT_GAME:
        return read_game(element, fact);
    case FACT_CALL:
        return game_terms_read(&fact->terms, element) &&
               get_count(element, "places", TOURNAMENT_MOST, &fact->places) &&
               fact->places >= TOURNAMENT_FEWEST;
    case FACT_ENTRY:
        fact->entry = attribute_flag(element, "out") ? ENTRY_OUT : ENTRY_IN;
        return attribute_get_id(element, "call", &fact->about);
    case FACT_START:
        return read_start(element, fact);
    case FACT_ABSENT:
        return attribute_get_id(element, "in", &fact->about) &&
               attribute_get_key(element, "who", &fact->other) &&
               get_date(element, "entry", &fact->entry_date);
    default:
        return FALSE;
    }
}

/* The signature covers neither children nor text, so they are not passed on. */
static XmlNode *copy_attributes(const XmlNode *element)
{
    XmlNode *copy = xml_new(element->name, NS_DUEL);
    for (guint i = 0; i < element->attributes->len; i += 2)
        xml_set(copy, element->attributes->pdata[i], element->attributes->pdata[i + 1]);
    return copy;
}

static FactRef ref_of(const char *signature)
{
    guint8 digest[32];
    gsize size = sizeof digest;
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA256);
    g_checksum_update(hash, (const guint8 *)signature, -1);
    g_checksum_get_digest(hash, digest, &size);
    FactRef ref;
    memcpy(ref.bytes, digest, sizeof ref.bytes);
    return ref;
}

Fact *fact_read(const XmlNode *element)
{
    g_autoptr(Fact) fact = g_new0(Fact, 1);
    const char *signature = xml_get(element, "sig");
    if (!signature || xml_get(element, "room") || !attribute_get_key(element, "key", &fact->key) ||
        !get_date(element, "at", &fact->date))
        return NULL;
    fact->element = copy_attributes(element);
    g_autofree char *text = xml_to_text(fact->element);
    fact->size = strlen(text);
    if (fact->size > FACT_MAX_BYTES)
        return NULL;
    fact->ref = ref_of(signature);
    while (fact->kind < FACT_OTHER && !g_str_equal(kind_names[fact->kind], element->name))
        fact->kind++;
    if (!read_details(element, fact))
        fact->kind = FACT_OTHER;
    return g_steal_pointer(&fact);
}

/* The room is signed but not sent: a fact is then worthless in any other. */
static XmlNode *with_room(const XmlNode *element, const char *room)
{
    XmlNode *copy = xml_copy(element);
    xml_set(copy, "room", room);
    return copy;
}

gboolean fact_is_signed(const Fact *fact, const char *room)
{
    g_autoptr(XmlNode) whole = with_room(fact->element, room);
    return signature_is_good(whole, &fact->key);
}

XmlNode *fact_element_new(FactKind kind)
{
    return xml_new(kind_names[kind], NS_DUEL);
}

Fact *fact_sign(XmlNode *element, const Signer *signer, const char *room, gint64 date)
{
    g_autoptr(XmlNode) owned = element;
    PublicKey key = signer_public_key(signer);
    attribute_set_key(element, "key", &key);
    attribute_set_number(element, "at", (guint64)date);
    g_autoptr(XmlNode) whole = with_room(element, room);
    signer_sign(signer, whole);
    xml_set(element, "sig", xml_get(whole, "sig"));
    return fact_read(element);
}

void fact_free(Fact *fact)
{
    xml_free(fact->element);
    g_free(fact->name);
    g_free(fact->players);
    g_free(fact);
}
