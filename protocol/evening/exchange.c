#include "protocol/evening/exchange.h"

#include "base/jid.h"
#include "protocol/game/attributes.h"

#define REMEMBERED_DIGESTS 256
#define TRIES 3
#define SILENCE_TIME 15000
/* One who answers drop by drop must not keep us from asking another. */
#define LONGEST_ANSWER 120000
#define ANSWERS_AT_ONCE 16

/* Someone who may hold facts that we lack. */
typedef struct {
    char *nick;
    guint64 digest;
    gint64 ask_at;
    guint tries;
    gboolean is_drained; /* it has sent all that it had at that digest */
} Source;

typedef struct {
    char *nick;
    BucketSums theirs;
    BucketSums ours;
    gboolean has_begun;
    FactRef last_sent;
} Answer;

struct Exchange {
    const Ledger *ledger;
    guint64 had[REMEMBERED_DIGESTS];
    guint had_next;
    GPtrArray *sources;
    char *asked; /* a nick, or NULL */
    guint64 asked_digest;
    gint64 asked_at;
    gint64 heard_at;
    GPtrArray *answers;
};

/* Sources and answers both begin with their nick. */
static void free_with_nick(void *item)
{
    g_free(*(char **)item);
    g_free(item);
}

static void *find(const GPtrArray *items, const char *nick)
{
    for (guint i = 0; i < items->len; i++) {
        if (g_str_equal(*(char **)items->pdata[i], nick))
            return items->pdata[i];
    }
    return NULL;
}

Exchange *exchange_new(const Ledger *ledger)
{
    Exchange *exchange = g_new0(Exchange, 1);
    exchange->ledger = ledger;
    exchange->sources = g_ptr_array_new_with_free_func(free_with_nick);
    exchange->answers = g_ptr_array_new_with_free_func(free_with_nick);
    return exchange;
}

void exchange_free(Exchange *exchange)
{
    g_ptr_array_unref(exchange->sources);
    g_ptr_array_unref(exchange->answers);
    g_free(exchange->asked);
    g_free(exchange);
}

/* A ledger only grows, so one that equals an earlier state of ours has nothing for us. */
static gboolean have_had(const Exchange *exchange, guint64 digest)
{
    for (guint i = 0; i < REMEMBERED_DIGESTS; i++) {
        if (exchange->had[i] == digest)
            return TRUE;
    }
    return digest == 0;
}

void exchange_note_own_digest(Exchange *exchange)
{
    guint64 digest = ledger_digest(exchange->ledger);
    exchange->had[exchange->had_next++ % REMEMBERED_DIGESTS] = digest;
    for (guint i = exchange->sources->len; i-- > 0;) {
        if (((const Source *)exchange->sources->pdata[i])->digest == digest)
            g_ptr_array_remove_index(exchange->sources, i);
    }
}

void exchange_note_digest(Exchange *exchange, const char *nick, guint64 digest, guint64 just_added,
                          gint64 when)
{
    Source *source = find(exchange->sources, nick);
    /* The second case is a message that crossed another's on its way. */
    if (have_had(exchange, digest) || have_had(exchange, digest ^ just_added)) {
        g_ptr_array_remove(exchange->sources, source);
        return;
    }
    if (!source) {
        source = g_memdup2(&(Source){.nick = g_strdup(nick), .ask_at = when}, sizeof *source);
        g_ptr_array_add(exchange->sources, source);
    }
    if (source->is_drained && source->digest == digest)
        return;
    if (source->is_drained || source->tries >= TRIES)
        source->ask_at = when;
    source->is_drained = FALSE;
    source->digest = digest;
    source->tries = 0;
}

void exchange_forget(Exchange *exchange, const char *nick)
{
    if (nick) {
        g_ptr_array_remove(exchange->sources, find(exchange->sources, nick));
        g_ptr_array_remove(exchange->answers, find(exchange->answers, nick));
    } else {
        g_ptr_array_set_size(exchange->sources, 0);
        g_ptr_array_set_size(exchange->answers, 0);
    }
    if (!nick || g_strcmp0(nick, exchange->asked) == 0)
        g_clear_pointer(&exchange->asked, g_free);
}

static Source *next_source(const Exchange *exchange)
{
    Source *best = NULL;
    for (guint i = 0; i < exchange->sources->len; i++) {
        Source *source = exchange->sources->pdata[i];
        if (!source->is_drained && source->tries < TRIES &&
            (!best || source->ask_at < best->ask_at))
            best = source;
    }
    return best;
}

gint64 exchange_deadline(const Exchange *exchange)
{
    if (exchange->asked)
        return MIN(exchange->heard_at + SILENCE_TIME, exchange->asked_at + LONGEST_ANSWER);
    const Source *source = next_source(exchange);
    return source ? source->ask_at : G_MAXINT64;
}

/* Whoever was asked last goes to the back of the line. */
static void stop_asking(Exchange *exchange, gboolean is_answered, gint64 now)
{
    g_autofree char *nick = g_steal_pointer(&exchange->asked);
    Source *source = find(exchange->sources, nick);
    if (!source)
        return;
    source->is_drained = is_answered && source->digest == exchange->asked_digest;
    source->ask_at = now;
}

void exchange_ask_again(Exchange *exchange, gint64 now)
{
    if (exchange->asked)
        stop_asking(exchange, FALSE, now);
}

XmlNode *exchange_next_question(Exchange *exchange, gint64 now)
{
    if (exchange->asked && now >= exchange_deadline(exchange))
        stop_asking(exchange, FALSE, now);
    if (now < exchange_deadline(exchange))
        return NULL;
    Source *source = next_source(exchange);
    source->tries++;
    exchange->asked = g_strdup(source->nick);
    exchange->asked_digest = source->digest;
    exchange->asked_at = exchange->heard_at = now;

    XmlNode *fetch = xml_new("fetch", NS_DUEL);
    BucketSums sums = ledger_sums(exchange->ledger);
    xml_set(fetch, "to", source->nick);
    attribute_set_bytes(fetch, "have", sums.bytes, sizeof sums);
    return fetch;
}

gboolean exchange_receive_facts(Exchange *exchange, const char *nick, const XmlNode *facts,
                                gint64 now)
{
    if (g_strcmp0(nick, exchange->asked) != 0)
        return FALSE;
    exchange->heard_at = now;
    if (!attribute_flag(facts, "more"))
        stop_asking(exchange, TRUE, now);
    return TRUE;
}

void exchange_receive_fetch(Exchange *exchange, const char *nick, const XmlNode *fetch)
{
    Answer answer = {.ours = ledger_sums(exchange->ledger)};
    g_ptr_array_remove(exchange->answers, find(exchange->answers, nick));
    if (exchange->answers->len == ANSWERS_AT_ONCE ||
        !attribute_get_bytes(fetch, "have", answer.theirs.bytes, sizeof answer.theirs))
        return;
    answer.nick = g_strdup(nick);
    g_ptr_array_add(exchange->answers, g_memdup2(&answer, sizeof answer));
}

gboolean exchange_has_answer(const Exchange *exchange)
{
    return exchange->answers->len > 0;
}

XmlNode *exchange_next_answer(Exchange *exchange)
{
    if (!exchange_has_answer(exchange))
        return NULL;
    Answer *answer = g_ptr_array_steal_index(exchange->answers, 0);
    XmlNode *facts = xml_new("facts", NS_DUEL);
    xml_set(facts, "to", answer->nick);
    gsize size = 0;
    const Fact *fact =
        ledger_after(exchange->ledger, answer->has_begun ? &answer->last_sent : NULL);
    for (; fact; fact = ledger_after(exchange->ledger, &fact->ref)) {
        if (!bucket_differs(&answer->ours, &answer->theirs, &fact->ref))
            continue;
        if ((size += fact->size) > EXCHANGE_BATCH_BYTES)
            break;
        xml_add(facts, xml_copy(fact->element));
        answer->has_begun = TRUE;
        answer->last_sent = fact->ref;
    }
    attribute_set_flag(facts, "more", fact != NULL);
    if (fact)
        g_ptr_array_add(exchange->answers, answer);
    else
        free_with_nick(answer);
    return facts;
}
