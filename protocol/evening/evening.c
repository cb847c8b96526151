/* An evening's lifetime, and the facts that it holds, signs and stores. */
#include "protocol/evening/internal.h"

#include <openssl/crypto.h>

#define GROUP "Evening"
/* Old results leave a window that stays open with the first event after this many seconds. */
#define OVERVIEW_LIFETIME 60

Evening *evening_new(const char *room, const PrivateKey *key)
{
    Evening *evening = g_new0(Evening, 1);
    Books *books = &evening->books;
    evening->room = g_strdup(room);
    books->private_key = *key;
    books->signer = signer_new(key);
    books->key = signer_public_key(books->signer);
    books->ledger = ledger_new();
    company_init(&evening->company, books->ledger);
    entrant_reset(evening);
    return evening;
}

void evening_free(Evening *evening)
{
    company_clear(&evening->company);
    g_clear_pointer(&evening->books.overview, overview_free);
    ledger_free(evening->books.ledger);
    signer_free(evening->books.signer);
    g_free(evening->room);
    OPENSSL_cleanse(evening, sizeof *evening);
    g_free(evening);
}

static void note_change(Evening *evening, Unstored unstored)
{
    g_clear_pointer(&evening->books.overview, overview_free);
    evening->books.unstored = MAX(evening->books.unstored, unstored);
    exchange_note_own_digest(evening->company.exchange);
}

void evening_set_time(Evening *evening, gint64 now, gint64 date)
{
    Books *books = &evening->books;
    evening->now = now;
    evening->date = date;
    if (ABS(date - books->overview_date) < OVERVIEW_LIFETIME)
        return;
    books->overview_date = date;
    g_clear_pointer(&books->overview, overview_free);
    if (ledger_lapse(books->ledger, date))
        note_change(evening, UNSTORED_OTHERS);
}

const PublicKey *evening_key(const Evening *evening)
{
    return &evening->books.key;
}

const Overview *evening_overview(Evening *evening)
{
    Books *books = &evening->books;
    if (!books->overview)
        books->overview = overview_new(books->ledger, &books->key, evening->date);
    return books->overview;
}

gboolean evening_is_full(const Evening *evening)
{
    return ledger_size(evening->books.ledger) >= LEDGER_LIMIT;
}

gint64 books_date_after(const Evening *evening, const Fact *earlier)
{
    return earlier ? MAX(evening->date, earlier->date + 1) : evening->date;
}

FactRef books_sign(Evening *evening, XmlNode *element, gint64 date)
{
    Books *books = &evening->books;
    g_autoptr(Fact) fact = fact_sign(element, books->signer, evening->room, date);
    if (!fact || !ledger_wants(books->ledger, fact, evening->date))
        return (FactRef){0};
    FactRef ref = fact->ref;
    ledger_add(books->ledger, g_steal_pointer(&fact));
    note_change(evening, UNSTORED_OWN);
    company_announce(evening, &ref);
    return ref;
}

/* Whoever fills the ledger must not thereby stop a tournament that we play in. */
static gboolean has_space_for(const Evening *evening, const Fact *fact, const Tournament *own)
{
    guint size = ledger_size(evening->books.ledger);
    return size < LEDGER_LIMIT || (size < 2 * LEDGER_LIMIT && own->stage == TOURNAMENT_RUNNING &&
                                   tournament_find(own, &fact->key) != TOURNAMENT_NOBODY);
}

void books_take(Evening *evening, const XmlNode *message, const PublicKey *author)
{
    if (message->children->len == 0)
        return;
    Ledger *ledger = evening->books.ledger;
    const Tournament *latest = evening_own_tournament(evening);
    Tournament own = latest ? *latest : (Tournament){0};
    guint64 before = ledger_digest(ledger);
    for (guint i = 0; i < message->children->len; i++) {
        g_autoptr(Fact) fact = fact_read(message->children->pdata[i]);
        if (!fact || (author && !SAME_BYTES(author, &fact->key)) ||
            !ledger_wants(ledger, fact, evening->date) || !has_space_for(evening, fact, &own) ||
            !fact_is_signed(fact, evening->room))
            continue;
        entrant_note_fact(evening, fact, author != NULL);
        ledger_add(ledger, g_steal_pointer(&fact));
    }
    if (ledger_digest(ledger) != before)
        note_change(evening, UNSTORED_OTHERS);
}

static gboolean has_own_facts(const Evening *evening)
{
    const Ledger *ledger = evening->books.ledger;
    const Fact *fact = ledger_after(ledger, NULL);
    while (fact && (fact->kind == FACT_NAME || !SAME_BYTES(&fact->key, &evening->books.key)))
        fact = ledger_after(ledger, &fact->ref);
    return fact != NULL;
}

/* Only one who has signed something needs a name, and it must not lapse before the rest. */
static void sign_name(Evening *evening)
{
    const Books *books = &evening->books;
    const Fact *held = ledger_name(books->ledger, &books->key);
    g_autofree char *name = player_name_clean(evening->company.nick);
    gboolean is_new = held && !g_str_equal(held->name, name);
    gboolean is_needed = evening->company.unsent->len > 0 &&
                         (!held || held->date < evening->date - LEDGER_SHOWING_TIME / 2);
    if (!*name || (!is_new && !is_needed))
        return;
    XmlNode *element = fact_element_new(FACT_NAME);
    xml_set(element, "nick", name);
    books_sign(evening, element, books_date_after(evening, held));
}

void evening_act(Evening *evening)
{
    company_act(evening);
    entrant_act(evening);
    sign_name(evening);
}

void evening_set_busy(Evening *evening, gboolean is_busy)
{
    if (is_busy == evening->company.is_busy)
        return;
    evening->company.is_busy = is_busy;
    /* The opponent will name our key as soon as it hears this. */
    if (is_busy)
        evening->books.unstored = UNSTORED_OWN;
    company_speak_by(evening, evening->now);
}

gboolean evening_is_busy(const Evening *evening)
{
    return evening->company.is_busy;
}

static XmlNode *new_game(const OwnDuel *duel, const PublicKey *opponent, const FactRef *start)
{
    XmlNode *element = fact_element_new(FACT_GAME);
    attribute_set_id(element, "duel", &duel->id);
    xml_set(element, "side", (char[]){player_letter(duel->me), '\0'});
    attribute_set_key(element, "against", opponent);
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
    const Books *books = &evening->books;
    const Companion *peer = duel->opponent ? company_find(&evening->company, duel->opponent) : NULL;
    /* Only a key that is in a game is sure to have been stored by its owner. */
    gboolean knows_peer = peer && peer->is_busy;
    const Fact *own = NULL;
    g_autoptr(GPtrArray) games = ledger_list(books->ledger, FACT_GAME);
    for (guint i = 0; i < games->len; i++) {
        const Fact *game = games->pdata[i];
        if (!SAME_BYTES(&game->duel, &duel->id))
            continue;
        knows_peer |= peer && SAME_BYTES(&game->key, &peer->key);
        if (!SAME_BYTES(&game->key, &books->key))
            continue;
        if (says_outcome(game, &duel->outcome))
            return;
        own = game;
    }
    if (own) {
        books_sign(evening, new_game(duel, &own->other, &own->about), own->date);
    } else if (knows_peer) {
        const Tournament *tournament = entrant_tournament_for(evening, duel, &peer->key);
        books_sign(evening, new_game(duel, &peer->key, tournament ? &tournament->start : NULL),
                   evening->date);
    }
}

Unstored evening_unstored(const Evening *evening)
{
    return evening->books.unstored;
}

gboolean evening_save(Evening *evening, GKeyFile *file)
{
    Books *books = &evening->books;
    books->unstored = UNSTORED_NOTHING;
    if (!evening->company.is_busy && !has_own_facts(evening))
        return FALSE;
    g_autofree char *key = g_base64_encode(books->private_key.bytes, sizeof books->private_key);
    g_key_file_set_string(file, GROUP, "key", key);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free);
    for (const Fact *fact = ledger_after(books->ledger, NULL); fact;
         fact = ledger_after(books->ledger, &fact->ref))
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
        if (ledger_wants(evening->books.ledger, fact, date))
            ledger_add(evening->books.ledger, g_steal_pointer(&fact));
    }
    gboolean has_lapsed = ledger_size(evening->books.ledger) < g_strv_length(facts);
    note_change(evening, has_lapsed ? UNSTORED_OTHERS : UNSTORED_NOTHING);
    return g_steal_pointer(&evening);
}
