#include "protocol/evening/tournament.h"

#include <string.h>

#include "protocol/game/attributes.h"

#define WIN_HALVES 2

int tournament_find(const Tournament *tournament, const PublicKey *key)
{
    for (guint i = 0; i < tournament->count; i++) {
        if (SAME_BYTES(&tournament->players[i].key, key))
            return (int)i;
    }
    return TOURNAMENT_NOBODY;
}

gboolean tournament_is_out(const Tournament *tournament, guint player)
{
    const Contender *contender = &tournament->players[player];
    return contender->entry == ENTRY_OUT || contender->noticed_by != 0;
}

const Pairing *tournament_pairing(const Tournament *tournament, guint one, guint other)
{
    for (guint i = 0; i < tournament->pairing_count; i++) {
        const guint *players = tournament->pairings[i].players;
        if ((players[0] == one && players[1] == other) ||
            (players[0] == other && players[1] == one))
            return &tournament->pairings[i];
    }
    return NULL;
}

guint pairing_opponent(const Pairing *pairing, guint player)
{
    return pairing->players[pairing->players[PLAYER_A] == player ? PLAYER_B : PLAYER_A];
}

guint pairing_starter(const Pairing *pairing)
{
    return pairing->players[pairing->games % 2];
}

static int compare_dates(gconstpointer one, gconstpointer other)
{
    gint64 gap = (*(const Fact *const *)one)->date - (*(const Fact *const *)other)->date;
    return (gap > 0) - (gap < 0);
}

static void admit(Tournament *tournament, const PublicKey *key, const Fact *entry)
{
    tournament->table[tournament->count].key = *key;
    tournament->players[tournament->count++] = (Contender){
        .key = *key,
        .entry = entry ? entry->entry : ENTRY_NONE,
        .entry_date = entry ? entry->date : 0,
    };
}

static void gather(Tournament *tournament, const Ledger *ledger)
{
    const Fact *own = ledger_entry(ledger, &tournament->organiser, &tournament->call);
    if (own && own->entry == ENTRY_OUT)
        tournament->stage = TOURNAMENT_CALLED_OFF;
    admit(tournament, &tournament->organiser, own);
    g_autoptr(GPtrArray) entries = ledger_list(ledger, FACT_ENTRY);
    g_ptr_array_sort(entries, compare_dates);
    for (guint i = 0; i < entries->len && tournament->count < TOURNAMENT_MOST; i++) {
        const Fact *entry = entries->pdata[i];
        if (entry != own && entry->entry == ENTRY_IN &&
            SAME_BYTES(&entry->about, &tournament->call))
            admit(tournament, &entry->key, entry);
    }
}

/* The circle method. With an odd number, whoever would meet the missing last player has a bye. */
static void schedule(Tournament *tournament)
{
    guint rounds = tournament->count - 1 + tournament->count % 2;
    for (guint round = 0; round < rounds; round++) {
        for (guint low = 0; low < tournament->count; low++) {
            for (guint high = low + 1; high < tournament->count; high++) {
                if ((high == rounds ? 2 * low : low + high) % rounds != round)
                    continue;
                gboolean low_starts = (low + high) % 2 == 1;
                tournament->pairings[tournament->pairing_count++] = (Pairing){
                    .players = {low_starts ? low : high, low_starts ? high : low},
                    .round = round + 1,
                };
            }
        }
    }
}

/* A notice is about one entry, so the absent player voids it by signing a new one. */
static void read_notices(Tournament *tournament, const Ledger *ledger)
{
    for (guint absent = 0; absent < tournament->count; absent++) {
        Contender *contender = &tournament->players[absent];
        for (guint signer = 0; signer < tournament->count; signer++) {
            const Fact *notice = ledger_notice(ledger, &tournament->players[signer].key,
                                               &tournament->start, &contender->key);
            if (notice && signer != absent && notice->entry_date == contender->entry_date)
                contender->noticed_by |= 1U << signer;
        }
    }
}

static void count_game(Tournament *tournament, const Result *result)
{
    int a = tournament_find(tournament, &result->players[PLAYER_A]);
    int b = tournament_find(tournament, &result->players[PLAYER_B]);
    if (a == TOURNAMENT_NOBODY || b == TOURNAMENT_NOBODY)
        return;
    Pairing *pairing = (Pairing *)tournament_pairing(tournament, (guint)a, (guint)b);
    if (pairing->state != PAIRING_OPEN)
        return;
    guint *halves = pairing->game_halves;
    guint seat = pairing->players[PLAYER_A] != (guint)a;
    halves[seat] += result_halves(result, PLAYER_A);
    halves[!seat] += result_halves(result, PLAYER_B);
    int margin = (int)result->score[PLAYER_A] - (int)result->score[PLAYER_B];
    tournament->table[a].margin += margin;
    tournament->table[b].margin -= margin;

    guint best_of = tournament->terms.best_of;
    if (++pairing->games < best_of && MAX(halves[0], halves[1]) <= best_of)
        return;
    pairing->state = PAIRING_PLAYED;
    for (guint i = 0; i < 2; i++)
        pairing->halves[i] =
            halves[i] == halves[!i] ? halves[i] > 0 : (halves[i] > halves[!i]) * WIN_HALVES;
}

/* The point goes only to one who signed the notice, and only against one who did enter. */
static void settle_unplayed(const Tournament *tournament, Pairing *pairing)
{
    gboolean claims[2];
    for (guint i = 0; i < 2; i++)
        claims[i] = tournament->players[pairing->players[!i]].noticed_by >> pairing->players[i] & 1;
    if (claims[0] != claims[1] &&
        tournament->players[pairing->players[claims[0]]].entry != ENTRY_NONE) {
        pairing->state = PAIRING_WALKOVER;
        pairing->halves[claims[1]] = WIN_HALVES;
    } else if (claims[0] || claims[1] ||
               (tournament_is_out(tournament, pairing->players[0]) &&
                tournament_is_out(tournament, pairing->players[1]))) {
        pairing->state = PAIRING_VOID;
    }
}

/* What a player is ranked by, each value under the tie-break that it stands for. */
typedef struct {
    int values[TIE_BREAK_ENTRY + 1];
    Standing standing;
} Merit;

static TieBreak first_difference(const Merit *one, const Merit *other)
{
    TieBreak rule = TIE_BREAK_NONE;
    while (rule < TIE_BREAK_ENTRY && one->values[rule] == other->values[rule])
        rule++;
    return rule;
}

static int compare_merits(const void *first, const void *second)
{
    const Merit *one = first;
    const Merit *other = second;
    TieBreak rule = first_difference(one, other);
    return other->values[rule] - one->values[rule];
}

static void rank(Tournament *tournament)
{
    const Standing *table = tournament->table;
    Merit merits[TOURNAMENT_MOST];
    for (guint i = 0; i < tournament->count; i++)
        merits[i] = (Merit){.standing = table[i],
                            .values = {[TIE_BREAK_NONE] = (int)table[i].halves,
                                       [TIE_BREAK_MARGIN] = table[i].margin,
                                       [TIE_BREAK_ENTRY] = -(int)i}};
    for (guint i = 0; i < 2 * tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i / 2];
        guint player = pairing->players[i % 2];
        guint opponent = pairing_opponent(pairing, player);
        guint halves = pairing->halves[i % 2];
        if (table[player].halves == table[opponent].halves)
            merits[player].values[TIE_BREAK_DIRECT] += (int)halves;
        merits[player].values[TIE_BREAK_STRENGTH] += (int)(halves * table[opponent].halves);
    }
    qsort(merits, tournament->count, sizeof *merits, compare_merits);
    for (guint i = 0; i < tournament->count; i++) {
        tournament->table[i] = merits[i].standing;
        tournament->table[i].rank = i + 1;
    }
    tournament->tie_break = first_difference(&merits[0], &merits[1]);
}

static void score(Tournament *tournament)
{
    guint open = 0;
    guint games = 0;
    for (guint i = 0; i < tournament->pairing_count; i++) {
        Pairing *pairing = &tournament->pairings[i];
        if (pairing->state == PAIRING_OPEN)
            settle_unplayed(tournament, pairing);
        open += pairing->state == PAIRING_OPEN;
        games += pairing->games;
        if (pairing->state == PAIRING_OPEN || pairing->state == PAIRING_VOID)
            continue;
        for (guint seat = 0; seat < 2; seat++)
            standing_add(&tournament->table[pairing->players[seat]], pairing->halves[seat],
                         pairing->halves[!seat]);
    }
    if (open > 0)
        tournament->stage = TOURNAMENT_RUNNING;
    else
        tournament->stage = games > 0 ? TOURNAMENT_FINISHED : TOURNAMENT_CALLED_OFF;
    rank(tournament);
}

void tournament_derive(Tournament *tournament, const Fact *origin, const Ledger *ledger,
                       const GArray *results)
{
    *tournament = (Tournament){
        .call = origin->kind == FACT_CALL ? origin->ref : origin->about,
        .organiser = origin->key,
        .date = origin->date,
        .terms = origin->terms,
        .places = origin->places,
        .bars_bots = attribute_flag(origin->element, "no-bots"),
    };
    if (origin->kind == FACT_CALL) {
        gather(tournament, ledger);
        return;
    }
    tournament->start = origin->ref;
    for (guint i = 0; i < origin->places; i++)
        admit(tournament, &origin->players[i],
              ledger_entry(ledger, &origin->players[i], &tournament->call));
    schedule(tournament);
    read_notices(tournament, ledger);
    for (guint i = 0; i < results->len; i++) {
        const Result *result = &g_array_index(results, Result, i);
        if (result_counts(result) && SAME_BYTES(&result->tournament, &tournament->start))
            count_game(tournament, result);
    }
    score(tournament);
}

/* An offer that someone has taken up is not withdrawn because a third player has come free. */
typedef enum {
    URGENCY_NONE,
    URGENCY_ONE_READY,
    URGENCY_BEGUN,
    URGENCY_BOTH_READY,
} Urgency;

static Urgency urgency_of(const Pairing *pairing, const Readiness *readiness)
{
    guint ready = 0;
    for (guint seat = 0; seat < 2; seat++)
        ready += readiness->ready_for[pairing->players[seat]] == (int)pairing->players[!seat];
    if (ready == 2)
        return URGENCY_BOTH_READY;
    if (pairing->games > 0)
        return URGENCY_BEGUN;
    return ready ? URGENCY_ONE_READY : URGENCY_NONE;
}

const Pairing *tournament_offer(const Tournament *tournament, const Readiness *readiness,
                                guint player)
{
    gboolean is_free[TOURNAMENT_MOST];
    for (guint i = 0; i < tournament->count; i++) {
        /* One who is ready for a player in a game is most likely the other half of that game. */
        int partner = readiness->ready_for[i];
        is_free[i] = readiness->is_free[i] && !tournament_is_out(tournament, i) &&
                     (partner == TOURNAMENT_NOBODY || readiness->is_free[partner]);
    }
    for (int urgency = URGENCY_BOTH_READY; urgency >= URGENCY_NONE; urgency--) {
        for (guint i = 0; i < tournament->pairing_count; i++) {
            const Pairing *pairing = &tournament->pairings[i];
            const guint *players = pairing->players;
            if (pairing->state != PAIRING_OPEN || !is_free[players[0]] || !is_free[players[1]] ||
                (int)urgency_of(pairing, readiness) != urgency)
                continue;
            if (players[0] == player || players[1] == player)
                return pairing;
            is_free[players[0]] = is_free[players[1]] = FALSE;
        }
    }
    return NULL;
}
