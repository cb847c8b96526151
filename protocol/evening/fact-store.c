/* The facts that we hold and sign, and the overview that follows from them. */
#include "protocol/evening/internal.h"

/* Old results leave a window that stays open with the first event after this many seconds. */
#define OVERVIEW_LIFETIME 60

void fact_store_note_change(Evening *evening, Unstored unstored)
{
    g_clear_pointer(&evening->store.overview, overview_free);
    evening->store.unstored = MAX(evening->store.unstored, unstored);
    exchange_note_own_digest(evening->attendance.exchange);
}

void evening_set_time(Evening *evening, gint64 now, gint64 date)
{
    FactStore *store = &evening->store;
    evening->now = now;
    evening->date = date;
    if (ABS(date - store->overview_date) < OVERVIEW_LIFETIME)
        return;
    store->overview_date = date;
    g_clear_pointer(&store->overview, overview_free);
    if (ledger_lapse(store->ledger, date))
        fact_store_note_change(evening, UNSTORED_OTHERS);
}

const PublicKey *evening_key(const Evening *evening)
{
    return &evening->store.key;
}

const Overview *evening_overview(Evening *evening)
{
    FactStore *store = &evening->store;
    if (!store->overview)
        store->overview = overview_new(store->ledger, &store->key, evening->date);
    return store->overview;
}

gboolean evening_is_full(const Evening *evening)
{
    return ledger_size(evening->store.ledger) >= LEDGER_LIMIT;
}

gint64 fact_store_date_after(const Evening *evening, const Fact *earlier)
{
    return earlier ? MAX(evening->date, earlier->date + 1) : evening->date;
}

FactRef fact_store_sign(Evening *evening, XmlNode *element, gint64 date)
{
    FactStore *store = &evening->store;
    g_autoptr(Fact) fact = fact_sign(element, store->signer, evening->room, date);
    if (!fact || !ledger_wants(store->ledger, fact, evening->date))
        return (FactRef){0};
    FactRef ref = fact->ref;
    ledger_add(store->ledger, g_steal_pointer(&fact));
    fact_store_note_change(evening, UNSTORED_OWN);
    attendance_announce(evening, &ref);
    return ref;
}
