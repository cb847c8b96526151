#include "protocol/evening/overview.h"

#include "protocol/game/attributes.h"

#define TOURNAMENTS_WORKED_OUT 16

static guint hash_key(gconstpointer key)
{
    const guint8 *bytes = ((const PublicKey *)key)->bytes;
    return (guint)bytes[0] << 16 | (guint)bytes[1] << 8 | bytes[2];
}

static gboolean equal_keys(gconstpointer one, gconstpointer other)
{
    return SAME_BYTES((const PublicKey *)one, (const PublicKey *)other);
}

static GHashTable *collect_names(const Ledger *ledger)
{
    g_autoptr(GPtrArray) facts = ledger_list(ledger, FACT_NAME);
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) shared = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < facts->len; i++) {
        char *name = ((const Fact *)facts->pdata[i])->name;
        if (!g_hash_table_add(seen, name))
            g_hash_table_add(shared, name);
    }
    GHashTable *names = g_hash_table_new_full(hash_key, equal_keys, g_free, g_free);
    for (guint i = 0; i < facts->len; i++) {
        const Fact *fact = facts->pdata[i];
        const guint8 *tag = fact->key.bytes;
        g_hash_table_insert(names, g_memdup2(&fact->key, sizeof fact->key),
                            g_hash_table_contains(shared, fact->name)
                                ? g_strdup_printf("%s#%02x%02x", fact->name, tag[0], tag[1])
                                : g_strdup(fact->name));
    }
    return names;
}

static GHashTable *collect_levels(const Ledger *ledger)
{
    g_autoptr(GPtrArray) facts = ledger_list(ledger, FACT_NAME);
    GHashTable *levels = g_hash_table_new_full(hash_key, equal_keys, g_free, NULL);
    for (guint i = 0; i < facts->len; i++) {
        const Fact *fact = facts->pdata[i];
        g_hash_table_insert(levels, g_memdup2(&fact->key, sizeof fact->key),
                            (char *)attribute_get_level(fact->element));
    }
    return levels;
}

static int newest_first(gconstpointer one, gconstpointer other)
{
    gint64 gap = (*(const Fact *const *)other)->date - (*(const Fact *const *)one)->date;
    return (gap > 0) - (gap < 0);
}

/* The starts, and the calls that have none. Only a call's own signer can start it. */
static GPtrArray *list_origins(const Ledger *ledger)
{
    GPtrArray *origins = ledger_list(ledger, FACT_CALL);
    g_autoptr(GPtrArray) starts = ledger_list(ledger, FACT_START);
    for (guint i = 0; i < starts->len; i++) {
        Fact *start = starts->pdata[i];
        const Fact *call = ledger_find(ledger, &start->about);
        if (!call || call->kind != FACT_CALL || !SAME_BYTES(&call->key, &start->key) ||
            !game_terms_equal(&call->terms, &start->terms))
            continue;
        g_ptr_array_remove(origins, (void *)call);
        g_ptr_array_add(origins, start);
    }
    g_ptr_array_sort(origins, newest_first);
    return origins;
}

static GArray *derive_tournaments(const Ledger *ledger, const GArray *results, const PublicKey *own,
                                  gint64 date)
{
    GArray *tournaments = g_array_new(FALSE, FALSE, sizeof(Tournament));
    g_autoptr(GPtrArray) origins = list_origins(ledger);
    for (guint i = 0; i < origins->len; i++) {
        const Fact *origin = origins->pdata[i];
        const FactRef *call = origin->kind == FACT_CALL ? &origin->ref : &origin->about;
        if (origin->date <= date - LEDGER_SHOWING_TIME ||
            (i >= TOURNAMENTS_WORKED_OUT && !ledger_entry(ledger, own, call)))
            continue;
        g_array_set_size(tournaments, tournaments->len + 1);
        tournament_derive(&g_array_index(tournaments, Tournament, tournaments->len - 1), origin,
                          ledger, results);
    }
    return tournaments;
}

Overview *overview_new(const Ledger *ledger, const PublicKey *own, gint64 date)
{
    Overview *overview = g_new0(Overview, 1);
    overview->results = results_collect(ledger, date);
    overview->table = results_tabulate(overview->results);
    overview->tournaments = derive_tournaments(ledger, overview->results, own, date);
    overview->dealt = dealt_tables_collect(ledger, date);
    overview->levels = collect_levels(ledger);
    overview->names = collect_names(ledger);
    return overview;
}

void overview_free(Overview *overview)
{
    g_array_unref(overview->results);
    g_array_unref(overview->table);
    g_array_unref(overview->tournaments);
    g_array_unref(overview->dealt);
    g_hash_table_unref(overview->levels);
    g_hash_table_unref(overview->names);
    g_free(overview);
}

const char *overview_name(const Overview *overview, const PublicKey *key)
{
    const char *name = g_hash_table_lookup(overview->names, key);
    return name ? name : "?";
}

const char *overview_level(const Overview *overview, const PublicKey *key)
{
    return g_hash_table_lookup(overview->levels, key);
}

const Result *overview_result(const Overview *overview, const GameId *duel)
{
    for (guint i = 0; i < overview->results->len; i++) {
        const Result *result = &g_array_index(overview->results, Result, i);
        if (SAME_BYTES(&result->duel, duel))
            return result;
    }
    return NULL;
}
