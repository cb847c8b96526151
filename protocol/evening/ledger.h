/* The facts that one program holds. What it keeps does not depend on the order in which they came,
 * so programs that have heard the same facts hold the same ledger. */
#pragma once

#include "protocol/evening/fact.h"

#define LEDGER_HOUR ((gint64)3600)
/* Twice what is shown, so that nothing on show has lost a part, whatever the signers' clocks. */
#define LEDGER_KEEPING_TIME (24 * LEDGER_HOUR)
#define LEDGER_SHOWING_TIME (12 * LEDGER_HOUR)
#define LEDGER_LIMIT 2000
#define LEDGER_BUCKETS 32
#define LEDGER_BUCKET_BYTES 3

typedef struct Ledger Ledger;

/* Short sums of the facts in each bucket, by which two programs find where they differ. */
typedef struct {
    guint8 bytes[LEDGER_BUCKETS * LEDGER_BUCKET_BYTES];
} BucketSums;

Ledger *ledger_new(void);
void ledger_free(Ledger *ledger);

/* Whether ledger_add() would keep it: it is new, of tonight, and not outdated. */
gboolean ledger_wants(const Ledger *ledger, const Fact *fact, gint64 date);
/* Takes over a fact that the ledger wants, and drops the one that it outdates. */
void ledger_add(Ledger *ledger, Fact *fact);
/* Whether any fact was too old to keep. */
gboolean ledger_lapse(Ledger *ledger, gint64 date);

guint ledger_size(const Ledger *ledger);
const Fact *ledger_find(const Ledger *ledger, const FactRef *ref);
/* In the order of their refs: the first after `ref`, or the very first for NULL. */
const Fact *ledger_after(const Ledger *ledger, const FactRef *ref);
/* In the order of their refs; the facts stay the ledger's. */
GPtrArray *ledger_list(const Ledger *ledger, FactKind kind);
const Fact *ledger_name(const Ledger *ledger, const PublicKey *key);
const Fact *ledger_entry(const Ledger *ledger, const PublicKey *key, const FactRef *call);
const Fact *ledger_notice(const Ledger *ledger, const PublicKey *key, const FactRef *start,
                          const PublicKey *absent);

guint64 ledger_digest(const Ledger *ledger);
BucketSums ledger_sums(const Ledger *ledger);
guint bucket_of(const FactRef *ref);
gboolean bucket_differs(const BucketSums *one, const BucketSums *other, const FactRef *ref);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Ledger, ledger_free)
