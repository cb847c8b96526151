#include "protocol/evening/exchange.h"

#include <stdlib.h>

#include "base/jid.h"
#include "protocol/game/attributes.h"

#define REMEMBERED_DIGESTS 256
#define TRIES 3
#define SILENCE_TIME 15000
/* One who answers drop by drop must not keep us from asking another, so time has to be earned. */
#define ANSWER_TIME 120000
#define TIME_FOR_NEW_FACT 1000
#define ANSWERS_AT_ONCE 16

/* Someone who may hold facts that we lack. */
typedef struct {
    char *nick;
    guint64 digest;
    gint64 ask_at;
    guint tries;
    gboolean is_drained; /* it has sent all that it had at that digest */
} Source;

/* The order of an answer. The past goes bucket by bucket, so that a second question gets only what
 * the first answer did not reach. */
typedef enum {
    TURN_TOURNAMENT,
    TURN_NAME,
    TURN_TOURNAMENT_GAME,
    TURN_PAST,
} Turn;

typedef struct {
    FactRef ref;
    guint turn;
} Owed;

typedef struct {
    char *nick;
    guint sent;
    guint count;
    Owed owed[];
} Answer;

struct Exchange {
    const Ledger *ledger;
    guint64 had[REMEMBERED_DIGESTS];
    guint had_next;
    GPtrArray *sources;
    char *asked; /* a nick, or NULL */
    guint64 asked_digest;
    gint64 gives_up_at;
    gint64 heard_at;
    gboolean is_receiving;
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
        return MIN(exchange->heard_at + SILENCE_TIME, exchange->gives_up_at);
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
    exchange->heard_at = now;
    exchange->gives_up_at = now + ANSWER_TIME;
    exchange->is_receiving = FALSE;

    XmlNode *fetch = xml_new("fetch", NS_DUEL);
    BucketSums sums = ledger_sums(exchange->ledger);
    xml_set(fetch, "to", source->nick);
    attribute_set_bytes(fetch, "have", sums.bytes, sizeof sums);
    return fetch;
}

gboolean exchange_has_asked(const Exchange *exchange, const char *nick)
{
    return g_strcmp0(nick, exchange->asked) == 0;
}

void exchange_note_answer(Exchange *exchange, const XmlNode *facts, guint new_facts, gint64 now)
{
    exchange->heard_at = now;
    exchange->gives_up_at += (gint64)new_facts * TIME_FOR_NEW_FACT;
    exchange->is_receiving = TRUE;
    if (!attribute_flag(facts, "more"))
        stop_asking(exchange, TRUE, now);
}

gboolean exchange_is_receiving(const Exchange *exchange)
{
    return exchange->asked && exchange->is_receiving;
}

static FactRef newest_call(const Ledger *ledger)
{
    g_autoptr(GPtrArray) calls = ledger_list(ledger, FACT_CALL);
    const Fact *newest = NULL;
    for (guint i = 0; i < calls->len; i++) {
        const Fact *call = calls->pdata[i];
        if (!newest || call->date > newest->date)
            newest = call;
    }
    return newest ? newest->ref : (FactRef){0};
}

static guint turn_of(const Ledger *ledger, const Fact *fact, const FactRef *call)
{
    if (fact->kind == FACT_NAME)
        return TURN_NAME;
    const Fact *origin = ledger_find(ledger, &fact->about);
    if (SAME_BYTES(&fact->ref, call) || (origin && SAME_BYTES(&origin->ref, call)))
        return TURN_TOURNAMENT;
    if (origin && origin->kind == FACT_START && SAME_BYTES(&origin->about, call))
        return TURN_TOURNAMENT_GAME;
    return TURN_PAST + bucket_of(&fact->ref);
}

static int compare_turns(const void *one, const void *other)
{
    return (int)((const Owed *)one)->turn - (int)((const Owed *)other)->turn;
}

void exchange_receive_fetch(Exchange *exchange, const char *nick, const XmlNode *fetch)
{
    const Ledger *ledger = exchange->ledger;
    BucketSums theirs;
    g_ptr_array_remove(exchange->answers, find(exchange->answers, nick));
    if (exchange->answers->len == ANSWERS_AT_ONCE ||
        !attribute_get_bytes(fetch, "have", theirs.bytes, sizeof theirs))
        return;
    BucketSums ours = ledger_sums(ledger);
    FactRef call = newest_call(ledger);
    Answer *answer = g_malloc0(sizeof *answer + ledger_size(ledger) * sizeof(Owed));
    answer->nick = g_strdup(nick);
    for (const Fact *fact = ledger_after(ledger, NULL); fact;
         fact = ledger_after(ledger, &fact->ref)) {
        if (bucket_differs(&ours, &theirs, &fact->ref))
            answer->owed[answer->count++] = (Owed){fact->ref, turn_of(ledger, fact, &call)};
    }
    qsort(answer->owed, answer->count, sizeof(Owed), compare_turns);
    g_ptr_array_add(exchange->answers, answer);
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
    for (gsize size = 0; answer->sent < answer->count; answer->sent++) {
        const Fact *fact = ledger_find(exchange->ledger, &answer->owed[answer->sent].ref);
        if (fact && (size += fact->size) > EXCHANGE_BATCH_BYTES)
            break;
        if (fact)
            xml_add(facts, xml_copy(fact->element));
    }
    if (answer->sent == answer->count) {
        free_with_nick(answer);
        return facts;
    }
    attribute_set_flag(facts, "more", TRUE);
    attribute_set_flag(facts, "past", answer->owed[answer->sent].turn >= TURN_PAST);
    g_ptr_array_add(exchange->answers, answer);
    return facts;
}
