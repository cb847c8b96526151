/* One signed statement about a room's evening, which anyone may pass on. See
 * docs/reference/evening.md. */
#pragma once

#include "protocol/game/record.h"
#include "protocol/game/terms.h"
#include "protocol/signing.h"

#define FACT_MAX_BYTES 2048
#define TOURNAMENT_FEWEST 3
#define TOURNAMENT_MOST 16

typedef enum {
    FACT_NAME,
    FACT_GAME,
    FACT_CALL,
    FACT_ENTRY,
    FACT_START,
    FACT_ABSENT,
    FACT_OTHER, /* from a later version: kept and passed on, so that ledgers still agree */
} FactKind;

typedef enum {
    ENTRY_NONE,
    ENTRY_IN,
    ENTRY_OUT,
} EntryState;

/* The start of the hash of a fact's signature. */
typedef GameId FactRef;

/* Which of the fields after `size` mean anything depends on the kind. */
typedef struct {
    FactKind kind;
    XmlNode *element;
    FactRef ref;
    PublicKey key;
    gint64 date; /* Unix seconds, by the signer's clock */
    gsize size;  /* as text */

    char *name;
    FactRef about;   /* an entry's or a start's call; a game's or a notice's start, or zeros */
    PublicKey other; /* the opponent, or who is absent */
    GameId duel;
    Player side;
    Outcome outcome; /* ENDING_NONE while the game goes on */
    guint score[2];
    GameTerms terms;
    guint places;
    PublicKey *players; /* a start has `places` of them */
    EntryState entry;
    gint64 entry_date; /* of the entry that a notice of absence is about */
} Fact;

/* Signs an element that already has what its kind needs. Takes `element` over. */
Fact *fact_sign(XmlNode *element, const Signer *signer, const char *room, gint64 date);
XmlNode *fact_element_new(FactKind kind);
/* NULL if it is malformed. The signature is not checked. */
Fact *fact_read(const XmlNode *element);
gboolean fact_is_signed(const Fact *fact, const char *room);
void fact_free(Fact *fact);

int fact_ref_compare(const FactRef *one, const FactRef *other);
gboolean fact_ref_is_set(const FactRef *ref);
void attribute_set_key(XmlNode *node, const char *name, const PublicKey *key);
gboolean attribute_get_key(const XmlNode *node, const char *name, PublicKey *key);
/* The one of opponent_level_names that `bot` holds, or NULL. */
const char *attribute_get_level(const XmlNode *node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Fact, fact_free)
