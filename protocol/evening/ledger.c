#include "protocol/evening/ledger.h"

#include <string.h>

#include "protocol/game/attributes.h"

/* Facts with the same subject say the same kind of thing, so that one may outdate another. */
typedef struct {
    gint64 date;
    guint32 kind;
    guint32 side;
    PublicKey key;
    PublicKey other;
    FactRef about;
    GameId duel;
} Subject;

struct Ledger {
    GTree *facts;    /* FactRef -> Fact, owned */
    GTree *subjects; /* Subject -> the Fact that has the last word on it */
    guint64 digest;
};

static int compare_refs(gconstpointer one, gconstpointer other, void *data)
{
    return fact_ref_compare(one, other);
}

static int compare_subjects(gconstpointer one, gconstpointer other, void *data)
{
    return memcmp(one, other, sizeof(Subject));
}

Ledger *ledger_new(void)
{
    Ledger *ledger = g_new0(Ledger, 1);
    ledger->facts = g_tree_new_full(compare_refs, NULL, NULL, (GDestroyNotify)fact_free);
    ledger->subjects = g_tree_new_full(compare_subjects, NULL, g_free, NULL);
    return ledger;
}

void ledger_free(Ledger *ledger)
{
    g_tree_unref(ledger->subjects);
    g_tree_unref(ledger->facts);
    g_free(ledger);
}

/* FALSE for the kinds that nothing outdates. */
static gboolean subject_of(const Fact *fact, Subject *subject)
{
    *subject =
        (Subject){.kind = fact->kind, .key = fact->key, .other = fact->other, .about = fact->about};
    if (fact->kind == FACT_GAME) {
        subject->date = fact->date;
        subject->side = fact->side;
        subject->duel = fact->duel;
    }
    return fact->kind != FACT_CALL && fact->kind != FACT_START && fact->kind != FACT_OTHER;
}

/* A result is never taken back: a signer's second one stands beside the first. */
static gboolean is_result(const Fact *fact)
{
    return fact->kind == FACT_GAME && fact->outcome.ending != ENDING_NONE;
}

static gboolean outdates(const Fact *fact, const Fact *held)
{
    if (is_result(fact) || is_result(held))
        return !is_result(held);
    if (fact->date != held->date)
        return fact->date > held->date;
    return fact_ref_compare(&fact->ref, &held->ref) > 0;
}

static gboolean is_kept(const Fact *fact, gint64 date)
{
    return fact->date > date - LEDGER_KEEPING_TIME && fact->date < date + LEDGER_SHOWING_TIME;
}

gboolean ledger_wants(const Ledger *ledger, const Fact *fact, gint64 date)
{
    if (!is_kept(fact, date) || ledger_find(ledger, &fact->ref))
        return FALSE;
    Subject subject;
    const Fact *held =
        subject_of(fact, &subject) ? g_tree_lookup(ledger->subjects, &subject) : NULL;
    return !held || is_result(fact) || outdates(fact, held);
}

static void toggle(Ledger *ledger, const Fact *fact)
{
    guint64 part = 0;
    memcpy(&part, fact->ref.bytes + sizeof part, sizeof part);
    ledger->digest ^= GUINT64_FROM_BE(part);
}

static void drop(Ledger *ledger, const Fact *fact)
{
    Subject subject;
    if (subject_of(fact, &subject))
        g_tree_remove(ledger->subjects, &subject);
    toggle(ledger, fact);
    FactRef ref = fact->ref;
    g_tree_remove(ledger->facts, &ref);
}

void ledger_add(Ledger *ledger, Fact *fact)
{
    Subject subject;
    if (subject_of(fact, &subject)) {
        const Fact *held = g_tree_lookup(ledger->subjects, &subject);
        if (held && outdates(fact, held))
            drop(ledger, held);
        g_tree_insert(ledger->subjects, g_memdup2(&subject, sizeof subject), fact);
    }
    toggle(ledger, fact);
    g_tree_insert(ledger->facts, &fact->ref, fact);
}

gboolean ledger_lapse(Ledger *ledger, gint64 date)
{
    g_autoptr(GPtrArray) lapsed = g_ptr_array_new();
    for (GTreeNode *node = g_tree_node_first(ledger->facts); node; node = g_tree_node_next(node)) {
        const Fact *fact = g_tree_node_value(node);
        if (fact->date <= date - LEDGER_KEEPING_TIME)
            g_ptr_array_add(lapsed, (void *)fact);
    }
    for (guint i = 0; i < lapsed->len; i++)
        drop(ledger, lapsed->pdata[i]);
    return lapsed->len > 0;
}

guint ledger_size(const Ledger *ledger)
{
    return (guint)g_tree_nnodes(ledger->facts);
}

const Fact *ledger_find(const Ledger *ledger, const FactRef *ref)
{
    return g_tree_lookup(ledger->facts, ref);
}

const Fact *ledger_after(const Ledger *ledger, const FactRef *ref)
{
    GTreeNode *node =
        ref ? g_tree_upper_bound(ledger->facts, ref) : g_tree_node_first(ledger->facts);
    return node ? g_tree_node_value(node) : NULL;
}

GPtrArray *ledger_list(const Ledger *ledger, FactKind kind)
{
    GPtrArray *list = g_ptr_array_new();
    for (GTreeNode *node = g_tree_node_first(ledger->facts); node; node = g_tree_node_next(node)) {
        Fact *fact = g_tree_node_value(node);
        if (fact->kind == kind)
            g_ptr_array_add(list, fact);
    }
    return list;
}

const Fact *ledger_name(const Ledger *ledger, const PublicKey *key)
{
    return g_tree_lookup(ledger->subjects, &(Subject){.kind = FACT_NAME, .key = *key});
}

const Fact *ledger_entry(const Ledger *ledger, const PublicKey *key, const FactRef *call)
{
    return g_tree_lookup(ledger->subjects,
                         &(Subject){.kind = FACT_ENTRY, .key = *key, .about = *call});
}

const Fact *ledger_notice(const Ledger *ledger, const PublicKey *key, const FactRef *start,
                          const PublicKey *absent)
{
    Subject subject = {.kind = FACT_ABSENT, .key = *key, .other = *absent, .about = *start};
    return g_tree_lookup(ledger->subjects, &subject);
}

guint64 ledger_digest(const Ledger *ledger)
{
    return ledger->digest;
}

guint bucket_of(const FactRef *ref)
{
    return ref->bytes[0] % LEDGER_BUCKETS;
}

static gsize bucket_offset(const FactRef *ref)
{
    return (gsize)bucket_of(ref) * LEDGER_BUCKET_BYTES;
}

BucketSums ledger_sums(const Ledger *ledger)
{
    BucketSums sums = {0};
    for (GTreeNode *node = g_tree_node_first(ledger->facts); node; node = g_tree_node_next(node)) {
        const FactRef *ref = g_tree_node_key(node);
        for (gsize i = 0; i < LEDGER_BUCKET_BYTES; i++)
            sums.bytes[bucket_offset(ref) + i] ^= ref->bytes[1 + i];
    }
    return sums;
}

gboolean bucket_differs(const BucketSums *one, const BucketSums *other, const FactRef *ref)
{
    gsize offset = bucket_offset(ref);
    return memcmp(one->bytes + offset, other->bytes + offset, LEDGER_BUCKET_BYTES) != 0;
}
