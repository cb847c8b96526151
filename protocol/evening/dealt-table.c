#include "protocol/evening/dealt-table.h"

#include <string.h>

#include "base/jid.h"
#include "protocol/game/attributes.h"

#define TABLE "table"

static const char *const name_keys[2] = {"a-name", "b-name"};
static const char *const score_keys[2] = {"a", "b"};

XmlNode *dealt_table_write(const DealtTable *table)
{
    XmlNode *element = xml_new(TABLE, NS_DUEL);
    gboolean is_over = table->outcome.ending != ENDING_NONE;
    attribute_set_id(element, "duel", &table->duel);
    game_terms_write(&table->terms, element);
    if (is_over)
        xml_set(element, "how", ending_name(table->outcome.ending));
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        xml_set(element, name_keys[player], table->names[player]);
        if (is_over)
            attribute_set_number(element, score_keys[player], table->score[player]);
        if (is_over && table->outcome.winner == player)
            xml_set(element, "winner", (char[]){player_letter(player), '\0'});
    }
    return element;
}

static gboolean read_table(const Fact *fact, DealtTable *table)
{
    const XmlNode *element = fact->element;
    *table = (DealtTable){
        .dealer = fact->key,
        .date = fact->date,
        .outcome = {.ending = ending_from_name(xml_get(element, "how")), .winner = PLAYER_NONE},
    };
    if (!g_str_equal(element->name, TABLE) || !attribute_get_id(element, "duel", &table->duel) ||
        !game_terms_read(&table->terms, element))
        return FALSE;
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        guint64 score = 0;
        attribute_get_number(element, score_keys[player], MAX_SCORE, &score);
        table->score[player] = (guint)score;
        table->names[player] = player_name_clean(xml_get(element, name_keys[player]));
        if (xml_is(element, "winner", (char[]){player_letter(player), '\0'}))
            table->outcome.winner = player;
    }
    return TRUE;
}

static void clear_table(void *data)
{
    DealtTable *table = data;
    g_free((char *)table->names[PLAYER_A]);
    g_free((char *)table->names[PLAYER_B]);
}

const DealtTable *dealt_tables_find(const GArray *tables, const PublicKey *dealer,
                                    const GameId *duel)
{
    for (guint i = 0; i < tables->len; i++) {
        const DealtTable *table = &g_array_index(tables, DealtTable, i);
        if (SAME_BYTES(&table->duel, duel) && SAME_BYTES(&table->dealer, dealer))
            return table;
    }
    return NULL;
}

static int compare_dates(gconstpointer one, gconstpointer other)
{
    gint64 gap = ((const DealtTable *)one)->date - ((const DealtTable *)other)->date;
    return (gap > 0) - (gap < 0);
}

GArray *dealt_tables_collect(const Ledger *ledger, gint64 date)
{
    GArray *tables = g_array_new(FALSE, FALSE, sizeof(DealtTable));
    g_array_set_clear_func(tables, clear_table);
    g_autoptr(GPtrArray) facts = ledger_list(ledger, FACT_OTHER);
    for (guint i = 0; i < facts->len; i++) {
        const Fact *fact = facts->pdata[i];
        DealtTable table;
        if (fact->date <= date - LEDGER_SHOWING_TIME || !read_table(fact, &table))
            continue;
        DealtTable *held = (DealtTable *)dealt_tables_find(tables, &table.dealer, &table.duel);
        if (!held) {
            g_array_append_val(tables, table);
        } else if (held->outcome.ending == ENDING_NONE) {
            clear_table(held);
            *held = table;
        } else {
            clear_table(&table);
        }
    }
    g_array_sort(tables, compare_dates);
    return tables;
}
