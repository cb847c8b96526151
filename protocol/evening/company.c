/* The other programs in the room: what they say of themselves, and what we tell them. */
#include "protocol/evening/internal.h"

#include "base/jid.h"

#define COMPANY_LIMIT 500
/* However many come at once, they get one answer in this time. */
#define ANSWER_INTERVAL 2000
/* Long enough for a game process to start and answer. */
#define GREETING_TIME 3000
#define LONGEST_CATCHING_UP 120000
/* A difference between digests is mostly a message on its way. */
#define DOUBT_TIME 2000
#define SHARING_DELAY 5000

static void companion_free(Companion *companion)
{
    g_free(companion->nick);
    g_free(companion);
}

void company_init(Company *company, const Ledger *ledger)
{
    *company = (Company){
        .companions = g_ptr_array_new_with_free_func((GDestroyNotify)companion_free),
        .exchange = exchange_new(ledger),
        .unsent = g_array_new(FALSE, FALSE, sizeof(FactRef)),
        .speak_at = EVENING_NEVER,
    };
}

void company_clear(Company *company)
{
    g_free(company->nick);
    g_ptr_array_unref(company->companions);
    exchange_free(company->exchange);
    g_array_unref(company->unsent);
}

const GPtrArray *evening_company(const Evening *evening)
{
    return evening->company.companions;
}

const Companion *company_find(const Company *company, const char *nick)
{
    for (guint i = 0; i < company->companions->len; i++) {
        const Companion *companion = company->companions->pdata[i];
        if (g_str_equal(companion->nick, nick))
            return companion;
    }
    return NULL;
}

const Companion *evening_companion(const Evening *evening, const PublicKey *key)
{
    const GPtrArray *companions = evening->company.companions;
    for (guint i = companions->len; i-- > 0;) {
        const Companion *companion = companions->pdata[i];
        if (SAME_BYTES(&companion->key, key))
            return companion;
    }
    return NULL;
}

void company_speak_by(Evening *evening, gint64 time)
{
    evening->company.speak_at = MIN(evening->company.speak_at, time);
}

void company_announce(Evening *evening, const FactRef *ref)
{
    g_array_append_vals(evening->company.unsent, ref, 1);
    company_speak_by(evening, evening->now);
}

void evening_arrive(Evening *evening, const char *nick, gboolean asks)
{
    Company *company = &evening->company;
    if (!company->nick) {
        company->arrived_at = evening->now;
        company->is_catching_up = TRUE;
        entrant_reset(evening);
    }
    g_free(company->nick);
    company->nick = g_strdup(nick);
    company->asks |= asks;
    company_speak_by(evening, evening->now);
}

void evening_depart(Evening *evening)
{
    Company *company = &evening->company;
    g_clear_pointer(&company->nick, g_free);
    g_ptr_array_set_size(company->companions, 0);
    exchange_forget(company->exchange, NULL);
    company->is_catching_up = FALSE;
    entrant_reset(evening);
}

void evening_note_departure(Evening *evening, const char *nick, const char *new_nick)
{
    Company *company = &evening->company;
    Companion *companion = (Companion *)company_find(company, nick);
    exchange_forget(company->exchange, nick);
    if (!companion || !new_nick || company_find(company, new_nick)) {
        g_ptr_array_remove(company->companions, companion);
        return;
    }
    g_free(companion->nick);
    companion->nick = g_strdup(new_nick);
}

static void note_companion(Evening *evening, const XmlNode *state, const char *nick,
                           const PublicKey *key)
{
    Company *company = &evening->company;
    Companion *companion = (Companion *)company_find(company, nick);
    if (!companion) {
        companion = g_new0(Companion, 1);
        companion->nick = g_strdup(nick);
        g_ptr_array_add(company->companions, companion);
    }
    companion->key = *key;
    companion->is_busy = attribute_flag(state, "busy");
    if (!attribute_get_key(state, "ready", &companion->ready_for))
        companion->ready_for = (PublicKey){0};
    entrant_hear(evening, key);
}

static void receive_state(Evening *evening, const XmlNode *state, const char *nick)
{
    Company *company = &evening->company;
    const Ledger *ledger = evening->books.ledger;
    gboolean is_known = company_find(company, nick) != NULL;
    PublicKey key;
    if (!xml_is(state, "nick", nick) || !attribute_get_key(state, "key", &key) ||
        SAME_BYTES(&key, &evening->books.key) || !key_is_set(&key) ||
        (!is_known && company->companions->len >= COMPANY_LIMIT) || !signature_is_good(state, &key))
        return;
    guint64 before = ledger_digest(ledger);
    books_take(evening, state, &key);
    if (attribute_flag(state, "gone")) {
        evening_note_departure(evening, nick, NULL);
        return;
    }
    note_companion(evening, state, nick, &key);
    if (attribute_flag(state, "ask"))
        company_speak_by(evening, MAX(evening->now, company->spoke_at + ANSWER_INTERVAL));
    guint64 digest = 0;
    if (attribute_get_bytes(state, "digest", (guint8 *)&digest, sizeof digest))
        exchange_note_digest(company->exchange, nick, GUINT64_FROM_BE(digest),
                             before ^ ledger_digest(ledger),
                             evening->now + (company->is_catching_up ? 0 : DOUBT_TIME));
}

void evening_note_refusal(Evening *evening)
{
    exchange_ask_again(evening->company.exchange, evening->now);
}

gboolean evening_receive(Evening *evening, const XmlNode *element, const char *nick)
{
    Company *company = &evening->company;
    if (!company->nick || g_str_equal(nick, company->nick))
        return FALSE;
    gboolean is_for_us = xml_is(element, "to", company->nick);
    if (g_str_equal(element->name, "evening")) {
        receive_state(evening, element, nick);
    } else if (is_for_us && g_str_equal(element->name, "fetch")) {
        exchange_receive_fetch(company->exchange, nick, element);
    } else if (is_for_us && g_str_equal(element->name, "facts") &&
               exchange_receive_facts(company->exchange, nick, element, evening->now)) {
        guint64 before = ledger_digest(evening->books.ledger);
        books_take(evening, element, NULL);
        /* Others may lack them too, and the one who had them may leave. */
        if (ledger_digest(evening->books.ledger) != before)
            company_speak_by(evening, evening->now + SHARING_DELAY);
    } else {
        return FALSE;
    }
    return TRUE;
}

static gint64 caught_up_time(const Company *company)
{
    gboolean lacks_facts = exchange_deadline(company->exchange) != EVENING_NEVER;
    return company->arrived_at + (lacks_facts ? LONGEST_CATCHING_UP : GREETING_TIME);
}

void company_act(Evening *evening)
{
    if (evening->now >= caught_up_time(&evening->company))
        evening->company.is_catching_up = FALSE;
}

gboolean evening_is_catching_up(const Evening *evening)
{
    return evening->company.is_catching_up;
}

static void attach_unsent(Evening *evening, XmlNode *state)
{
    GArray *unsent = evening->company.unsent;
    gsize size = 0;
    while (unsent->len > 0) {
        const Fact *fact = ledger_find(evening->books.ledger, &g_array_index(unsent, FactRef, 0));
        if (fact && (size += fact->size) > EXCHANGE_BATCH_BYTES)
            return;
        if (fact)
            xml_add(state, xml_copy(fact->element));
        g_array_remove_index(unsent, 0);
    }
    guint64 digest = GUINT64_TO_BE(ledger_digest(evening->books.ledger));
    attribute_set_bytes(state, "digest", (const guint8 *)&digest, sizeof digest);
}

static XmlNode *new_state(Evening *evening, gboolean is_last)
{
    Company *company = &evening->company;
    XmlNode *state = xml_new("evening", NS_DUEL);
    xml_set(state, "nick", company->nick);
    attribute_set_key(state, "key", &evening->books.key);
    attribute_set_flag(state, "ask", company->asks && !is_last);
    attribute_set_flag(state, "gone", is_last);
    attribute_set_flag(state, "busy", company->is_busy);
    if (key_is_set(&evening->entrance.ready_for))
        attribute_set_key(state, "ready", &evening->entrance.ready_for);
    xml_set(state, "missing", entrant_name_missing(evening));
    attach_unsent(evening, state);
    signer_sign(evening->books.signer, state);
    company->asks = FALSE;
    company->spoke_at = evening->now;
    company->speak_at = company->unsent->len > 0 ? evening->now : EVENING_NEVER;
    return state;
}

XmlNode *evening_next_message(Evening *evening)
{
    if (!evening->company.nick)
        return NULL;
    if (evening->now >= evening->company.speak_at)
        return new_state(evening, FALSE);
    return exchange_next_question(evening->company.exchange, evening->now);
}

gboolean evening_has_answer(const Evening *evening)
{
    return exchange_has_answer(evening->company.exchange);
}

XmlNode *evening_next_answer(Evening *evening)
{
    return exchange_next_answer(evening->company.exchange);
}

XmlNode *evening_farewell(Evening *evening)
{
    return evening->company.nick ? new_state(evening, TRUE) : NULL;
}

gint64 evening_deadline(const Evening *evening)
{
    const Company *company = &evening->company;
    if (!company->nick)
        return EVENING_NEVER;
    gint64 deadline = MIN(company->speak_at, exchange_deadline(company->exchange));
    if (company->is_catching_up)
        deadline = MIN(deadline, caught_up_time(company));
    return MIN(deadline, evening->entrance.deadline);
}
