#include "protocol/evening/results.h"

#include <string.h>

#include "protocol/game/attributes.h"

static const PublicKey *key_of(const Fact *fact, Player player)
{
    return fact->side == player ? &fact->key : &fact->other;
}

static int compare_keys(const PublicKey *one, const PublicKey *other)
{
    return memcmp(one->bytes, other->bytes, sizeof one->bytes);
}

/* Facts are about one game only if each player names the other, the duel and the tournament. */
static int compare_games(const Fact *one, const Fact *other)
{
    int order = fact_ref_compare(&one->duel, &other->duel);
    for (Player player = PLAYER_A; player <= PLAYER_B && order == 0; player++)
        order = compare_keys(key_of(one, player), key_of(other, player));
    return order ? order : fact_ref_compare(&one->about, &other->about);
}

static int compare_facts(gconstpointer one, gconstpointer other)
{
    return compare_games(*(const Fact *const *)one, *(const Fact *const *)other);
}

/* What one player has signed about one game. An honest one signs a single result, or two if the
 * endings crossed. */
typedef struct {
    gint64 date;
    const Fact *any;
    const Fact *naming[PLAYER_NONE + 1]; /* by the winner that it names */
} Testimony;

static void hear(Testimony *testimony, const Fact *fact)
{
    testimony->date = testimony->date ? MIN(testimony->date, fact->date) : fact->date;
    if (fact->outcome.ending == ENDING_NONE)
        return;
    testimony->any = fact;
    const Fact **named = &testimony->naming[fact->outcome.winner];
    if (!fact->outcome.disputed && !*named)
        *named = fact;
}

static void adopt(Result *result, ResultState state, const Fact *fact)
{
    result->state = state;
    result->outcome = fact->outcome;
    memcpy(result->score, fact->score, sizeof result->score);
}

/* The highest score for `player` that both have signed, which neither can move alone afterwards. */
static guint agreed_score(const Fact *const *facts, guint count, Player winner, Player player)
{
    guint highest[2] = {0};
    for (guint i = 0; i < count; i++) {
        const Fact *fact = facts[i];
        if (fact->outcome.ending != ENDING_NONE && fact->outcome.winner == winner)
            highest[fact->side] = MAX(highest[fact->side], fact->score[player]);
    }
    return MIN(highest[PLAYER_A], highest[PLAYER_B]);
}

static void judge(Result *result, const Testimony said[2], const Fact *const *facts, guint count)
{
    for (Player winner = PLAYER_A; winner <= PLAYER_NONE; winner++) {
        if (!said[PLAYER_A].naming[winner] || !said[PLAYER_B].naming[winner])
            continue;
        adopt(result, RESULT_AGREED, said[winner == PLAYER_B].naming[winner]);
        for (Player player = PLAYER_A; player <= PLAYER_B; player++)
            result->score[player] = agreed_score(facts, count, winner, player);
        return;
    }
    for (Player loser = PLAYER_A; loser <= PLAYER_B; loser++) {
        const Fact *concession = said[loser].naming[player_other(loser)];
        if (concession) {
            adopt(result, RESULT_AGREED, concession);
            return;
        }
    }
    const Fact *a = said[PLAYER_A].any;
    const Fact *b = said[PLAYER_B].any;
    if (a && b)
        *result = (Result){
            .state = RESULT_DISPUTED,
            .outcome = {.ending = ENDING_DISPUTE, .winner = PLAYER_NONE, .disputed = TRUE},
        };
    else if (a || b)
        adopt(result, RESULT_UNCONFIRMED, a ? a : b);
}

static void add_result(GArray *results, const Fact *const *facts, guint count, gint64 date)
{
    Testimony said[2] = {0};
    for (guint i = 0; i < count; i++)
        hear(&said[facts[i]->side], facts[i]);
    gint64 began = MAX(said[PLAYER_A].date, said[PLAYER_B].date);
    if (!said[PLAYER_A].date || !said[PLAYER_B].date || began <= date - LEDGER_SHOWING_TIME)
        return;
    Result result = {.outcome.winner = PLAYER_NONE};
    judge(&result, said, facts, count);
    result.duel = facts[0]->duel;
    result.rules = facts[0]->terms.rules;
    for (guint i = 1; i < count; i++) {
        if (facts[i]->terms.rules != result.rules)
            result.rules = NULL;
    }
    result.tournament = facts[0]->about;
    result.players[PLAYER_A] = *key_of(facts[0], PLAYER_A);
    result.players[PLAYER_B] = *key_of(facts[0], PLAYER_B);
    result.date = began;
    g_array_append_val(results, result);
}

static int compare_dates(gconstpointer one, gconstpointer other)
{
    gint64 gap = ((const Result *)one)->date - ((const Result *)other)->date;
    return (gap > 0) - (gap < 0);
}

/* GLib's sorts are stable, so that ties keep an order that is the same in every program. */
GArray *results_collect(const Ledger *ledger, gint64 date)
{
    g_autoptr(GPtrArray) list = ledger_list(ledger, FACT_GAME);
    g_ptr_array_sort(list, compare_facts);
    const Fact *const *facts = (const Fact *const *)list->pdata;
    GArray *results = g_array_new(FALSE, FALSE, sizeof(Result));
    for (guint first = 0, end = 0; first < list->len; first = end) {
        while (end < list->len && compare_games(facts[first], facts[end]) == 0)
            end++;
        add_result(results, facts + first, end - first, date);
    }
    g_array_sort(results, compare_dates);
    return results;
}

gboolean result_counts(const Result *result)
{
    return result->state == RESULT_AGREED || result->state == RESULT_DISPUTED;
}

guint result_halves(const Result *result, Player player)
{
    if (result->state != RESULT_AGREED)
        return 0;
    if (result->outcome.winner == PLAYER_NONE)
        return 1;
    return result->outcome.winner == player ? 2 : 0;
}

void standing_add(Standing *standing, guint own_halves, guint other_halves)
{
    standing->played++;
    standing->halves += own_halves;
    standing->wins += own_halves > other_halves;
    standing->draws += own_halves == other_halves && own_halves > 0;
    standing->losses += own_halves < other_halves;
}

static Standing *standing_of(GArray *table, const PublicKey *key)
{
    guint index = 0;
    while (index < table->len && !SAME_BYTES(&g_array_index(table, Standing, index).key, key))
        index++;
    if (index == table->len)
        g_array_append_vals(table, &(Standing){.key = *key}, 1);
    return &g_array_index(table, Standing, index);
}

static int compare_standings(gconstpointer first, gconstpointer second)
{
    const Standing *one = first;
    const Standing *other = second;
    if (one->halves != other->halves)
        return (int)other->halves - (int)one->halves;
    return (int)one->played - (int)other->played;
}

GArray *results_tabulate(const GArray *results)
{
    GArray *table = g_array_new(FALSE, FALSE, sizeof(Standing));
    for (guint i = 0; i < results->len; i++) {
        const Result *result = &g_array_index(results, Result, i);
        for (Player player = PLAYER_A; player <= PLAYER_B && result_counts(result); player++) {
            Player other = player_other(player);
            Standing *standing = standing_of(table, &result->players[player]);
            standing_add(standing, result_halves(result, player), result_halves(result, other));
            standing->margin += (int)result->score[player] - (int)result->score[other];
        }
    }
    g_array_sort(table, compare_standings);
    Standing *rows = (Standing *)(void *)table->data;
    for (guint i = 0; i < table->len; i++) {
        gboolean is_level = i > 0 && compare_standings(&rows[i - 1], &rows[i]) == 0;
        rows[i].rank = is_level ? rows[i - 1].rank : i + 1;
    }
    return table;
}

char *points_to_text(guint halves)
{
    return g_strdup_printf(halves % 2 ? "%u.5" : "%u", halves / 2);
}
