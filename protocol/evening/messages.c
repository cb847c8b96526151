/* What the programs in a room tell each other, from arriving to leaving. */
#include "protocol/evening/internal.h"

#include "base/jid.h"

#define MAX_COMPANIONS 500
/* However many come at once, they get one answer in this time. */
#define ANSWER_INTERVAL 2000
/* A difference between digests is mostly a message on its way. */
#define DOUBT_TIME 2000

void evening_arrive(Evening *evening, const char *nick, gboolean asks)
{
    Attendance *attendance = &evening->attendance;
    if (!attendance->nick) {
        attendance->arrived_at = evening->now;
        attendance->is_catching_up = TRUE;
        attendance->knows_present = FALSE;
        entrant_reset(evening);
    }
    g_free(attendance->nick);
    attendance->nick = g_strdup(nick);
    attendance->asks |= asks;
    attendance_speak_by(evening, evening->now);
}

void evening_depart(Evening *evening)
{
    Attendance *attendance = &evening->attendance;
    g_clear_pointer(&attendance->nick, g_free);
    g_ptr_array_set_size(attendance->companions, 0);
    exchange_forget(attendance->exchange, NULL);
    attendance->is_catching_up = FALSE;
    entrant_reset(evening);
}

/* Whoever fills the ledger must not thereby stop a tournament that we play in. */
static gboolean has_space_for(const Evening *evening, const Fact *fact, const Tournament *own)
{
    guint size = ledger_size(evening->store.ledger);
    return size < LEDGER_LIMIT || (size < 2 * LEDGER_LIMIT && own->stage == TOURNAMENT_RUNNING &&
                                   tournament_find(own, &fact->key) != TOURNAMENT_NOBODY);
}

/* Keeps the good facts among the children. With an `author`, only that key's. Counts them. */
static guint take_facts(Evening *evening, const XmlNode *message, const PublicKey *author)
{
    if (message->children->len == 0)
        return 0;
    Ledger *ledger = evening->store.ledger;
    const Tournament *latest = evening_own_tournament(evening);
    Tournament own = latest ? *latest : (Tournament){0};
    guint taken = 0;
    for (guint i = 0; i < message->children->len; i++) {
        g_autoptr(Fact) fact = fact_read(message->children->pdata[i]);
        if (!fact || (author && !SAME_BYTES(author, &fact->key)) ||
            !ledger_wants(ledger, fact, evening->date) || !has_space_for(evening, fact, &own) ||
            !fact_is_signed(fact, evening->room))
            continue;
        entrant_note_fact(evening, fact, author != NULL);
        ledger_add(ledger, g_steal_pointer(&fact));
        taken++;
    }
    if (taken > 0)
        fact_store_note_change(evening, UNSTORED_OTHERS);
    return taken;
}

static void note_companion(Evening *evening, const XmlNode *state, const char *nick,
                           const PublicKey *key)
{
    Attendance *attendance = &evening->attendance;
    Companion *companion = (Companion *)attendance_find(attendance, nick);
    if (!companion) {
        companion = g_new0(Companion, 1);
        companion->nick = g_strdup(nick);
        g_ptr_array_add(attendance->companions, companion);
    }
    companion->key = *key;
    companion->is_busy = attribute_flag(state, "busy");
    companion->level = attribute_get_level(state);
    if (!attribute_get_key(state, "ready", &companion->ready_for))
        companion->ready_for = (PublicKey){0};
    entrant_hear(evening, key);
}

static void receive_state(Evening *evening, const XmlNode *state, const char *nick)
{
    Attendance *attendance = &evening->attendance;
    const Ledger *ledger = evening->store.ledger;
    gboolean is_known = attendance_find(attendance, nick) != NULL;
    PublicKey key;
    if (!xml_is(state, "nick", nick) || !attribute_get_key(state, "key", &key) ||
        SAME_BYTES(&key, &evening->store.key) || !key_is_set(&key) ||
        (!is_known && attendance->companions->len >= MAX_COMPANIONS) ||
        !signature_is_good(state, &key))
        return;
    guint64 before = ledger_digest(ledger);
    take_facts(evening, state, &key);
    if (attribute_flag(state, "gone")) {
        evening_note_departure(evening, nick, NULL);
        return;
    }
    note_companion(evening, state, nick, &key);
    if (attribute_flag(state, "ask"))
        attendance_speak_by(evening, MAX(evening->now, attendance->spoke_at + ANSWER_INTERVAL));
    guint64 digest = 0;
    if (attribute_get_bytes(state, "digest", (guint8 *)&digest, sizeof digest))
        exchange_note_digest(attendance->exchange, nick, GUINT64_FROM_BE(digest),
                             before ^ ledger_digest(ledger),
                             evening->now + (attendance->is_catching_up ? 0 : DOUBT_TIME));
}

static void receive_facts(Evening *evening, const XmlNode *facts)
{
    Attendance *attendance = &evening->attendance;
    guint taken = take_facts(evening, facts, NULL);
    exchange_note_answer(attendance->exchange, facts, taken, evening->now);
    /* Others may lack them too, and the one who had them may leave. */
    attendance->owes_digest |= taken > 0;
    attendance->knows_present |= attribute_flag(facts, "past");
}

void evening_note_refusal(Evening *evening)
{
    exchange_ask_again(evening->attendance.exchange, evening->now);
}

gboolean evening_receive(Evening *evening, const XmlNode *element, const char *nick)
{
    Attendance *attendance = &evening->attendance;
    if (!attendance->nick || g_str_equal(nick, attendance->nick))
        return FALSE;
    gboolean is_for_us = xml_is(element, "to", attendance->nick);
    if (g_str_equal(element->name, "evening")) {
        receive_state(evening, element, nick);
    } else if (is_for_us && g_str_equal(element->name, "fetch")) {
        exchange_receive_fetch(attendance->exchange, nick, element);
    } else if (is_for_us && g_str_equal(element->name, "facts") &&
               exchange_has_asked(attendance->exchange, nick)) {
        receive_facts(evening, element);
    } else {
        return FALSE;
    }
    return TRUE;
}

static void attach_unsent(Evening *evening, XmlNode *state)
{
    GArray *unsent = evening->attendance.unsent;
    gsize size = 0;
    while (unsent->len > 0) {
        const Fact *fact = ledger_find(evening->store.ledger, &g_array_index(unsent, FactRef, 0));
        if (fact && (size += fact->size) > EXCHANGE_BATCH_BYTES)
            return;
        if (fact)
            xml_add(state, xml_copy(fact->element));
        g_array_remove_index(unsent, 0);
    }
    /* Half a ledger's digest would make everyone fetch from us what they already have. */
    evening->attendance.owes_digest = exchange_is_receiving(evening->attendance.exchange);
    if (evening->attendance.owes_digest)
        return;
    guint64 digest = GUINT64_TO_BE(ledger_digest(evening->store.ledger));
    attribute_set_bytes(state, "digest", (const guint8 *)&digest, sizeof digest);
}

static XmlNode *new_state(Evening *evening, gboolean is_last)
{
    Attendance *attendance = &evening->attendance;
    XmlNode *state = xml_new("evening", NS_DUEL);
    xml_set(state, "nick", attendance->nick);
    attribute_set_key(state, "key", &evening->store.key);
    attribute_set_flag(state, "ask", attendance->asks && !is_last);
    attribute_set_flag(state, "gone", is_last);
    attribute_set_flag(state, "busy", attendance->is_busy);
    xml_set(state, "bot", evening->level);
    if (key_is_set(&evening->entrance.ready_for))
        attribute_set_key(state, "ready", &evening->entrance.ready_for);
    xml_set(state, "missing", entrant_name_missing(evening));
    attach_unsent(evening, state);
    signer_sign(evening->store.signer, state);
    attendance->asks = FALSE;
    attendance->spoke_at = evening->now;
    attendance->speak_at = attendance->unsent->len > 0 ? evening->now : EVENING_NEVER;
    return state;
}

XmlNode *evening_next_message(Evening *evening)
{
    if (!evening->attendance.nick)
        return NULL;
    if (evening->now >= evening->attendance.speak_at)
        return new_state(evening, FALSE);
    return exchange_next_question(evening->attendance.exchange, evening->now);
}

gboolean evening_has_answer(const Evening *evening)
{
    return exchange_has_answer(evening->attendance.exchange);
}

XmlNode *evening_next_answer(Evening *evening)
{
    return exchange_next_answer(evening->attendance.exchange);
}

XmlNode *evening_farewell(Evening *evening)
{
    return evening->attendance.nick ? new_state(evening, TRUE) : NULL;
}
