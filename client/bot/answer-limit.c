#include "client/bot/answer-limit.h"

#include "plugin/core/clock.h"
#include "protocol/duel/duel.h"

#define PERIOD (10 * DUEL_MINUTE)
#define SENDERS_A_PERIOD 200

struct AnswerLimit {
    GHashTable *answers; /* how many each has had since `since` */
    gint64 since;
};

AnswerLimit *answer_limit_new(void)
{
    AnswerLimit *limit = g_new0(AnswerLimit, 1);
    limit->answers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    return limit;
}

void answer_limit_free(AnswerLimit *limit)
{
    g_hash_table_unref(limit->answers);
    g_free(limit);
}

gboolean answer_limit_take(AnswerLimit *limit, const char *sender, guint most)
{
    if (clock_now() - limit->since >= PERIOD) {
        g_hash_table_remove_all(limit->answers);
        limit->since = clock_now();
    }
    guint had = GPOINTER_TO_UINT(g_hash_table_lookup(limit->answers, sender));
    if (had >= most || (had == 0 && g_hash_table_size(limit->answers) >= SENDERS_A_PERIOD))
        return FALSE;
    g_hash_table_insert(limit->answers, g_strdup(sender), GUINT_TO_POINTER(had + 1));
    return TRUE;
}
