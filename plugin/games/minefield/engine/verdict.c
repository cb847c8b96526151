#include "plugin/games/minefield/engine/verdict.h"

#include "plugin/games/minefield/engine/judge.h"
#include "plugin/games/minefield/rules/deal.h"

#include <math.h>

/* The least loss of each grade, in whole points as they are shown. */
static const int LOSSES[GRADES] = {0, 1, 5, 10, 20};

/* Roughly the mines that each kind of difference is worth, for choosing the weightiest. */
#define MINE_WORTH 1.3
#define AREA_WORTH 4.0
#define REPLY_WORTH 0.6
#define LEAST_WEIGHT 0.03
/* So much is worth telling even when the game is decided, and no chance is left to lose. */
#define PLAIN_WEIGHT 0.25
/* So is a gift of this many sure mines, whoever is to blame. */
#define LARGE_GIFT 2

typedef struct {
    const Field *field;
    gboolean counted; /* FALSE past the state limit */
    double odds[FIELD_MAX_CELLS];
    guint sure;
} Situation;

static void position_init(Situation *position, const Field *field)
{
    g_autoptr(DealTable) table = deal_table_new(field, DEAL_STATE_LIMIT, NULL);
    *position = (Situation){.field = field, .counted = table != NULL};
    if (table)
        deal_table_odds(table, position->odds);
    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++)
        position->sure += position->odds[cell] == 1;
}

int verdict_points(double chance)
{
    if (chance <= 0 || chance >= 1)
        return chance <= 0 ? 0 : 100;
    return CLAMP((int)lround(100 * chance), 1, 99);
}

static Grade grade_of(const Verdict *verdict)
{
    int loss = verdict_points(verdict->best_chance) - verdict_points(verdict->chance);
    Grade grade = GRADE_BLUNDER;
    while (grade > GRADE_BEST && loss < LOSSES[grade])
        grade--;
    return grade;
}

/* Returns the weight of the reason that it chose. */
static double compare_stakes(Verdict *verdict, const Situation *after)
{
    const Stakes *own = &verdict->stakes;
    const Stakes *better = &verdict->better_stakes;
    const double weights[] = {
        [REASON_LONG_ODDS] = MINE_WORTH * (better->mine - own->mine),
        [REASON_RISKED_AREA] = AREA_WORTH * (own->empty_area - better->empty_area),
        [REASON_RISKED_GIFT] =
            own->gift > better->gift + LEAST_WEIGHT ? own->gift_mines - better->gift_mines : 0,
        [REASON_EASY_REPLY] = better->reply > 0 ? REPLY_WORTH * (own->reply - better->reply) : 0,
        [REASON_DEEPER] = LEAST_WEIGHT,
    };
    verdict->reason = REASON_DEEPER;
    for (Reason reason = REASON_LONG_ODDS; reason < REASON_DEEPER; reason++)
        if (weights[reason] > weights[verdict->reason])
            verdict->reason = reason;
    double weight = weights[verdict->reason];

    /* A risk that came true teaches best, provided that the expert's click ran less of it. */
    guint8 shown = after->field->cells[verdict->cell];
    Reason risk = shown == 0 ? REASON_RISKED_AREA : REASON_RISKED_GIFT;
    if (cell_is_number(shown) && after->sure > 0 && weights[risk] > MAX(LEAST_WEIGHT, weight / 5)) {
        verdict->reason = shown == 0 ? REASON_OPENED_AREA : REASON_GAVE_MINES;
        verdict->mines = after->sure;
    }
    return weight;
}

/* Returns the weight of the reason. */
static double find_reason(Verdict *verdict, const Situation *before, const Situation *after)
{
    if (before->sure > 0) {
        gboolean hit = after->field->turn == verdict->player;
        verdict->reason = hit ? REASON_RISKED_MINES : REASON_LEFT_MINES;
        verdict->mines = before->sure;
        verdict->stakes.mine = before->odds[verdict->cell];
        verdict->better_stakes.mine = 1;
        return INFINITY;
    }
    verdict->stakes = stakes_of(before->field, verdict->cell);
    verdict->better_stakes = stakes_of(before->field, verdict->better);
    return compare_stakes(verdict, after);
}

static Verdict judge_played(const Judge *judge, const Situation *before, const Situation *after)
{
    guint cell = (guint)after->field->last_cell;
    Verdict verdict = {
        .player = before->field->turn,
        .cell = cell,
        .better = cell,
        .best_chance = judge_chance(judge),
        .chance = judge_click(judge, before->field, before->odds, cell),
    };
    gboolean is_worse = verdict.chance < verdict.best_chance;
    gboolean passes_over = before->sure > 0 && before->odds[cell] < 1;
    gboolean gives =
        before->sure == 0 && after->sure >= LARGE_GIFT && after->field->turn != verdict.player;
    verdict.chance = MIN(verdict.chance, verdict.best_chance);
    verdict.grade = grade_of(&verdict);
    if (is_worse || passes_over) {
        Verdict explained = verdict;
        explained.better = judge_best(judge, before->field, before->odds);
        explained.grade = MAX(verdict.grade, GRADE_GOOD);
        gboolean is_plain = find_reason(&explained, before, after) >= PLAIN_WEIGHT;
        if (verdict.grade >= GRADE_INACCURACY || (gives ? explained.mines > 0 : is_plain))
            return explained;
    }
    if (gives) {
        verdict.reason = REASON_BAD_LUCK;
        verdict.mines = after->sure;
        verdict.stakes = stakes_of(before->field, cell);
    }
    return verdict;
}

static double chance_of_a(const Judge *judge, const Field *field)
{
    if (!judge)
        return field_leader(field) == PLAYER_NONE ? 0.5 : field_leader(field) == PLAYER_A;
    return field->turn == PLAYER_A ? judge_chance(judge) : 1 - judge_chance(judge);
}

Verdicts *verdicts_new(const GArray *fields, GCancellable *cancellable)
{
    g_autoptr(Verdicts) verdicts = g_new(Verdicts, 1);
    *verdicts =
        (Verdicts){fields->len - 1, g_new0(Verdict, fields->len), g_new0(double, fields->len)};
    g_autoptr(Judge) judge = NULL;
    Situation before = {0};
    for (guint n = 0; n < fields->len; n++) {
        if (g_cancellable_is_cancelled(cancellable))
            return NULL;
        Situation now;
        position_init(&now, &g_array_index(fields, Field, n));
        if (judge)
            verdicts->verdicts[n - 1] = judge_played(judge, &before, &now);

        gboolean goes_on = now.counted && !field_is_finished(now.field);
        gboolean took_sure_mine = judge && before.odds[now.field->last_cell] == 1;
        if (!goes_on || !took_sure_mine) {
            judge_free(judge);
            judge = goes_on ? judge_new(now.field, now.odds) : NULL;
        }
        verdicts->winning[n] = chance_of_a(judge, now.field);
        before = now;
    }
    return g_steal_pointer(&verdicts);
}

void verdicts_free(Verdicts *verdicts)
{
    if (!verdicts)
        return;
    g_free(verdicts->verdicts);
    g_free(verdicts->winning);
    g_free(verdicts);
}

guint verdicts_count(const Verdicts *verdicts, guint clicks, Player player, Grade grade)
{
    guint count = 0;
    for (guint n = 0; n < clicks; n++)
        count += verdicts->verdicts[n].player == player && verdicts->verdicts[n].grade == grade;
    return count;
}

static void judge_in_thread(GTask *task, gpointer source, gpointer fields,
                            GCancellable *cancellable)
{
    g_task_return_pointer(task, verdicts_new(fields, cancellable), (GDestroyNotify)verdicts_free);
}

void verdicts_new_async(GArray *fields, GCancellable *cancellable, GAsyncReadyCallback callback,
                        gpointer data)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, callback, data);
    g_task_set_task_data(task, g_array_ref(fields), (GDestroyNotify)g_array_unref);
    g_task_run_in_thread(task, judge_in_thread);
}

Verdicts *verdicts_new_finish(GAsyncResult *result)
{
    return g_task_propagate_pointer(G_TASK(result), NULL);
}
