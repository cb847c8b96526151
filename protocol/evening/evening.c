/* An evening's lifetime, the facts about our own duels, and its file. */
#include "protocol/evening/internal.h"

#include <openssl/crypto.h>

#define GROUP "Evening"

Evening *evening_new(const char *room, const PrivateKey *key)
{
    Evening *evening = g_new0(Evening, 1);
    FactStore *store = &evening->store;
    evening->room = g_strdup(room);
    store->private_key = *key;
    store->signer = signer_new(key);
    store->key = signer_public_key(store->signer);
    store->ledger = ledger_new();
    attendance_init(&evening->attendance, store->ledger);
    entrant_reset(evening);
    evening->herald.due = EVENING_NEVER;
    return evening;
}

void evening_free(Evening *evening)
{
    attendance_clear(&evening->attendance);
    g_clear_pointer(&evening->store.overview, overview_free);
    ledger_free(evening->store.ledger);
    signer_free(evening->store.signer);
    g_free(evening->room);
    OPENSSL_cleanse(evening, sizeof *evening);
    g_free(evening);
}

static gboolean has_own_facts(const Evening *evening)
{
    const Ledger *ledger = evening->store.ledger;
    const Fact *fact = ledger_after(ledger, NULL);
    while (fact && (fact->kind == FACT_NAME || !SAME_BYTES(&fact->key, &evening->store.key)))
        fact = ledger_after(ledger, &fact->ref);
    return fact != NULL;
}

/* Only one who has signed something needs a name, and it must not lapse before the rest. */
static void sign_name(Evening *evening)
{
    const FactStore *store = &evening->store;
    const Fact *held = ledger_name(store->ledger, &store->key);
    g_autofree char *name = player_name_clean(evening->attendance.nick);
    gboolean is_new = held && (!g_str_equal(held->name, name) ||
                               g_strcmp0(attribute_get_level(held->element), evening->level) != 0);
    gboolean is_needed = evening->attendance.unsent->len > 0 &&
                         (!held || held->date < evening->date - LEDGER_SHOWING_TIME / 2);
    if (!*name || (!is_new && !is_needed))
        return;
    XmlNode *element = fact_element_new(FACT_NAME);
    xml_set(element, "nick", name);
    xml_set(element, "bot", evening->level);
    fact_store_sign(evening, element, fact_store_date_after(evening, held));
}

void evening_act(Evening *evening)
{
    attendance_act(evening);
    entrant_act(evening);
    herald_act(evening);
    sign_name(evening);
}

void evening_set_level(Evening *evening, OpponentLevel level)
{
    evening->level = opponent_level_name(level);
}

void evening_set_busy(Evening *evening, gboolean is_busy)
{
    if (is_busy == evening->attendance.is_busy)
        return;
    evening->attendance.is_busy = is_busy;
    /* The opponent will name our key as soon as it hears this. */
    if (is_busy)
        evening->store.unstored = UNSTORED_OWN;
    attendance_speak_by(evening, evening->now);
}

gboolean evening_is_busy(const Evening *evening)
{
    return evening->attendance.is_busy;
}

static XmlNode *new_game(const OwnDuel *duel, const PublicKey *opponent, const FactRef *start)
{
    XmlNode *element = fact_element_new(FACT_GAME);
    attribute_set_id(element, "duel", &duel->id);
    xml_set(element, "side", (char[]){player_letter(duel->me), '\0'});
    attribute_set_key(element, "against", opponent);
    if (duel->terms.rules && duel->terms.rules != rules_nth(0))
        xml_set(element, "game", duel->terms.rules->id);
    if (start && fact_ref_is_set(start))
        attribute_set_id(element, "in", start);
    const Outcome *outcome = &duel->outcome;
    if (outcome->ending == ENDING_NONE)
        return element;
    xml_set(element, "how", ending_name(outcome->disputed ? ENDING_DISPUTE : outcome->ending));
    if (outcome->winner != PLAYER_NONE && !outcome->disputed)
        xml_set(element, "winner", (char[]){player_letter(outcome->winner), '\0'});
    attribute_set_number(element, "a", duel->score[PLAYER_A]);
    attribute_set_number(element, "b", duel->score[PLAYER_B]);
    return element;
}

static gboolean says_outcome(const Fact *fact, const Outcome *outcome)
{
    if (outcome->ending == ENDING_NONE || outcome->disputed)
        return outcome->ending == ENDING_NONE || fact->outcome.disputed;
    return fact->outcome.ending != ENDING_NONE && !fact->outcome.disputed &&
           fact->outcome.winner == outcome->winner;
}

void evening_note_duel(Evening *evening, const OwnDuel *duel)
{
    const FactStore *store = &evening->store;
    const Companion *peer =
        duel->opponent ? attendance_find(&evening->attendance, duel->opponent) : NULL;
    /* Only a key that is in a game is sure to have been stored by its owner. */
    gboolean knows_peer = peer && peer->is_busy;
    const Fact *own = NULL;
    g_autoptr(GPtrArray) games = ledger_list(store->ledger, FACT_GAME);
    for (guint i = 0; i < games->len; i++) {
        const Fact *game = games->pdata[i];
        if (!SAME_BYTES(&game->duel, &duel->id))
            continue;
        knows_peer |= peer && SAME_BYTES(&game->key, &peer->key);
        if (!SAME_BYTES(&game->key, &store->key))
            continue;
        if (says_outcome(game, &duel->outcome))
            return;
        own = game;
    }
    if (own) {
        fact_store_sign(evening, new_game(duel, &own->other, &own->about), own->date);
    } else if (knows_peer) {
        const Tournament *tournament = entrant_tournament_for(evening, duel, &peer->key);
        fact_store_sign(evening, new_game(duel, &peer->key, tournament ? &tournament->start : NULL),
                        evening->date);
    }
}

void evening_note_table(Evening *evening, const DealtTable *table)
{
    const DealtTable *held =
        dealt_tables_find(evening_overview(evening)->dealt, &evening->store.key, &table->duel);
    gboolean is_news =
        !held || (held->outcome.ending == ENDING_NONE && table->outcome.ending != ENDING_NONE);
    if (is_news && !evening_is_full(evening))
        fact_store_sign(evening, dealt_table_write(table), evening->date);
}

Unstored evening_unstored(const Evening *evening)
{
    return evening->store.unstored;
}

gboolean evening_save(Evening *evening, GKeyFile *file)
{
    FactStore *store = &evening->store;
    store->unstored = UNSTORED_NOTHING;
    if (!evening->attendance.is_busy && !has_own_facts(evening))
        return FALSE;
    g_autofree char *key = g_base64_encode(store->private_key.bytes, sizeof store->private_key);
    g_key_file_set_string(file, GROUP, "key", key);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (const Fact *fact = ledger_after(store->ledger, NULL); fact;
         fact = ledger_after(store->ledger, &fact->ref))
        g_ptr_array_add(texts, xml_to_text(fact->element));
    gsize count = texts->len;
    g_ptr_array_add(texts, NULL);
    g_key_file_set_string_list(file, GROUP, "facts", (const char *const *)texts->pdata, count);
    return TRUE;
}

/* The signatures were checked when the facts came. */
Evening *evening_load(const char *room, GKeyFile *file, gint64 date)
{
    g_autofree char *text = g_key_file_get_string(file, GROUP, "key", NULL);
    g_auto(GStrv) facts = g_key_file_get_string_list(file, GROUP, "facts", NULL, NULL);
    gsize size = 0;
    g_autofree PrivateKey *key = text ? (PrivateKey *)g_base64_decode(text, &size) : NULL;
    if (!key || size != sizeof *key || !facts)
        return NULL;
    g_autoptr(Evening) evening = evening_new(room, key);
    for (char **each = facts; *each; each++) {
        g_autoptr(XmlNode) element = xml_parse(*each, -1, NULL);
        g_autoptr(Fact) fact = element ? fact_read(element) : NULL;
        if (!fact)
            return NULL;
        if (ledger_wants(evening->store.ledger, fact, date))
            ledger_add(evening->store.ledger, g_steal_pointer(&fact));
    }
    gboolean has_lapsed = ledger_size(evening->store.ledger) < g_strv_length(facts);
    fact_store_note_change(evening, has_lapsed ? UNSTORED_OTHERS : UNSTORED_NOTHING);
    return g_steal_pointer(&evening);
}
