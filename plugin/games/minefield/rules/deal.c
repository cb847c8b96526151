/* Only the frontier is tabled. Free cells are all alike, so a binomial accounts for them, which
 * keeps the table small and most of its counts within one or two limbs. */
#include "plugin/games/minefield/rules/deal.h"

#include "plugin/games/minefield/rules/count.h"
#include "plugin/games/minefield/rules/sweep.h"

#include <string.h>

const gsize DEAL_STATE_LIMIT = 16000000;

/* A state's counts: the ways to finish the frontier with `fewest` mines, with one more, ... */
typedef struct {
    guint32 start;
    guint8 fewest;
    guint8 length; /* 0 if there is no way */
} Span;

/* The counts of one layer's states. */
typedef struct {
    Span *spans;
    guint32 *limbs;
    guint32 counts;
    guint width;   /* limbs to a count */
    gboolean full; /* a sum of two counts might need another limb */
} Tally;

struct DealTable {
    Field field;
    guint mines;
    Sweep sweep;
    Tally tallies[FIELD_MAX_CELLS + 1];
    Count total;
    gsize states;
};

static Span span_of(const Tally *tally, guint32 state)
{
    return state == SWEEP_DEAD_END ? (Span){0} : tally->spans[state];
}

static guint32 *count_at(const Tally *tally, guint32 index)
{
    return tally->limbs + (gsize)index * tally->width;
}

static Span span_before(const SweepState *state, const Tally *after)
{
    guint fewest = G_MAXUINT;
    guint end = 0;
    for (guint mine = 0; mine < 2; mine++) {
        Span next = span_of(after, state->next[mine]);
        if (next.length > 0) {
            fewest = MIN(fewest, next.fewest + mine);
            end = MAX(end, next.fewest + mine + next.length);
        }
    }
    return fewest < end ? (Span){0, (guint8)fewest, (guint8)(end - fewest)} : (Span){0};
}

static void add_counts(Tally *tally, Span span, const Tally *after, Span next, guint mine)
{
    if (next.length == 0)
        return;

    guint32 *sum = count_at(tally, span.start + next.fewest + mine - span.fewest);
    const guint32 *term = count_at(after, next.start);
    const guint width = tally->width;
    const guint term_width = after->width;
    guint32 tops = 0;
    for (guint k = 0; k < next.length; k++, sum += width, term += term_width) {
        guint64 carry = 0;
        for (guint i = 0; i < width; i++) {
            carry += (guint64)sum[i] + (i < term_width ? term[i] : 0);
            sum[i] = (guint32)carry;
            carry >>= 32;
        }
        tops |= sum[width - 1];
    }
    tally->full |= tops > G_MAXINT32;
}

/* Returns what the layer adds towards the state limit. */
static gsize plan_layer(Tally *tally, const SweepLayer *layer, const Tally *after)
{
    gsize states = 0;
    tally->width = after->width + (after->full ? 1 : 0);
    tally->spans = g_new(Span, layer->size);
    for (guint32 s = 0; s < layer->size; s++) {
        Span span = span_before(&layer->states[s], after);
        span.start = tally->counts;
        tally->spans[s] = span;
        tally->counts += span.length;
        states += MAX(span.length, 1U);
    }
    return states;
}

static void count_layer(Tally *tally, const SweepLayer *layer, const Tally *after)
{
    tally->limbs = g_new0(guint32, (gsize)MAX(tally->counts, 1) * tally->width);
    for (guint32 s = 0; s < layer->size; s++)
        for (guint mine = 0; mine < 2; mine++)
            add_counts(tally, tally->spans[s], after, span_of(after, layer->states[s].next[mine]),
                       mine);
}

static gboolean count_backwards(DealTable *table, gsize state_limit, GError **error)
{
    Tally *end = &table->tallies[table->sweep.length];
    *end = (Tally){.spans = g_new0(Span, 1), .limbs = g_new(guint32, 1), .counts = 1, .width = 1};
    end->spans[0].length = 1;
    end->limbs[0] = 1;
    for (guint i = table->sweep.length; i-- > 0;) {
        Tally *tally = &table->tallies[i];
        table->states += plan_layer(tally, &table->sweep.layers[i], tally + 1);
        if (table->states > state_limit)
            return sweep_fail(DEAL_ERROR_TOO_COMPLEX, error);
        count_layer(tally, &table->sweep.layers[i], tally + 1);
    }
    return TRUE;
}

/* The ways to share `mines` between the rest of the frontier and `free_cells`. */
static Count ways(const Tally *tally, guint32 state, guint free_cells, guint mines)
{
    Count sum = {0};
    Span span = span_of(tally, state);
    for (guint k = 0; k < span.length && span.fewest + k <= mines; k++)
        count_add_product(&sum, count_choose(free_cells, mines - span.fewest - k),
                          count_at(tally, span.start + k), tally->width);
    return sum;
}

DealTable *deal_table_new(const Field *field, gsize state_limit, GError **error)
{
    g_autoptr(DealTable) table = g_new0(DealTable, 1);
    table->field = *field;
    table->mines = field_mines_left(field);
    if (!sweep_init(&table->sweep, field, state_limit, error) ||
        !count_backwards(table, state_limit, error))
        return NULL;

    table->total = ways(&table->tallies[0], 0, table->sweep.free_cells, table->mines);
    if (count_is_zero(&table->total)) {
        sweep_fail(DEAL_ERROR_IMPOSSIBLE, error);
        return NULL;
    }
    return g_steal_pointer(&table);
}

void deal_table_free(DealTable *table)
{
    if (!table)
        return;
    for (guint i = 0; i <= table->sweep.length; i++) {
        g_free(table->tallies[i].spans);
        g_free(table->tallies[i].limbs);
    }
    sweep_clear(&table->sweep);
    g_free(table);
}

void deal_table_draw(const DealTable *table, const Seed *seed, Layout *layout)
{
    const Sweep *sweep = &table->sweep;
    Count index = count_from_seed(seed, &table->total);
    guint free_cells = sweep->free_cells;
    guint mines = table->mines;
    guint layer = 0;
    guint32 state = 0;

    *layout = (Layout){0};
    for (guint cell = 0; cell < field_cell_count(&table->field); cell++) {
        if (table->field.cells[cell] != CELL_CLOSED) {
            layout->mine[cell] = (guint8)cell_is_mine(table->field.cells[cell]);
            continue;
        }
        SweepState step = {{state, state}};
        if (layer < sweep->length && sweep->layers[layer].cell == cell)
            step = sweep->layers[layer++].states[state];
        else
            free_cells--;

        /* The layouts with no mine here come first. */
        Count without = ways(&table->tallies[layer], step.next[0], free_cells, mines);
        guint8 mine = count_try_subtract(&index, &without) ? 1 : 0;
        layout->mine[cell] = mine;
        mines -= mine;
        state = step.next[mine];
    }
}

char *deal_table_count(const DealTable *table)
{
    return count_to_text(&table->total);
}

double deal_table_layouts(const DealTable *table)
{
    return count_limbs_to_double(table->total.limbs, COUNT_LIMBS);
}

gsize deal_table_states(const DealTable *table)
{
    return table->states;
}

static double rough_count(const Tally *tally, guint32 index)
{
    return count_limbs_to_double(count_at(tally, index), tally->width);
}

/* The ways to put on the free cells what the frontier leaves over. */
static double rough_free_ways(const DealTable *table, guint frontier_mines)
{
    if (frontier_mines > table->mines)
        return 0;
    const Count *count = count_choose(table->sweep.free_cells, table->mines - frontier_mines);
    return count_limbs_to_double(count->limbs, COUNT_LIMBS);
}

/* A count's weight is the number of ways to fill in all that it leaves out: the frontier before it
 * and the free cells. Passes the weights of layer `i` on, and returns the odds of its cell. */
static double weigh_layer(const DealTable *table, guint i, const double *weights, double *passed)
{
    const SweepLayer *layer = &table->sweep.layers[i];
    const Tally *after = &table->tallies[i + 1];
    double layouts[2] = {0};
    for (guint32 s = 0; s < layer->size; s++) {
        Span span = table->tallies[i].spans[s];
        for (guint mine = 0; mine < 2; mine++) {
            Span next = span_of(after, layer->states[s].next[mine]);
            for (guint k = 0; k < next.length; k++) {
                double weight = weights[span.start + next.fewest + mine - span.fewest + k];
                passed[next.start + k] += weight;
                layouts[mine] += weight * rough_count(after, next.start + k);
            }
        }
    }
    return layouts[1] / (layouts[0] + layouts[1]);
}

static double free_cell_odds(const DealTable *table)
{
    if (table->sweep.free_cells == 0 || table->mines == 0)
        return 0;
    Count with = ways(&table->tallies[0], 0, table->sweep.free_cells - 1, table->mines - 1);
    return count_limbs_to_double(with.limbs, COUNT_LIMBS) / deal_table_layouts(table);
}

void deal_table_odds(const DealTable *table, double odds[FIELD_MAX_CELLS])
{
    double free_odds = free_cell_odds(table);
    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++) {
        gboolean closed =
            cell < field_cell_count(&table->field) && table->field.cells[cell] == CELL_CLOSED;
        odds[cell] = closed ? free_odds : 0;
    }

    Span first = table->tallies[0].spans[0];
    g_autofree double *weights = g_new0(double, first.length);
    for (guint k = 0; k < first.length; k++)
        weights[k] = rough_free_ways(table, first.fewest + k);
    for (guint i = 0; i < table->sweep.length; i++) {
        double *passed = g_new0(double, table->tallies[i + 1].counts);
        odds[table->sweep.layers[i].cell] = weigh_layer(table, i, weights, passed);
        g_free(weights);
        weights = passed;
    }
}

static double uniform(GRand *rand)
{
    return g_rand_int(rand) * 0x1p-32;
}

static double rough_ways(const Tally *tally, guint32 state, guint mines)
{
    Span span = span_of(tally, state);
    gboolean within = mines >= span.fewest && mines - span.fewest < span.length;
    return within ? rough_count(tally, span.start + mines - span.fewest) : 0;
}

static guint sample_frontier_mines(const DealTable *table, GRand *rand)
{
    Span first = table->tallies[0].spans[0];
    double rest = uniform(rand) * deal_table_layouts(table);
    guint chosen = first.fewest;
    for (guint k = 0; k < first.length && rest >= 0; k++) {
        double layouts = rough_count(table->tallies, k) * rough_free_ways(table, first.fewest + k);
        if (layouts > 0)
            chosen = first.fewest + k;
        rest -= layouts;
    }
    return chosen;
}

guint deal_table_sample(const DealTable *table, GRand *rand, guint8 mines[FIELD_MAX_MINES])
{
    const Sweep *sweep = &table->sweep;
    guint on_frontier = sample_frontier_mines(table, rand);
    guint placed = 0;
    guint32 state = 0;
    for (guint i = 0; placed < on_frontier; i++) {
        const guint32 *next = sweep->layers[i].states[state].next;
        double without = rough_ways(&table->tallies[i + 1], next[0], on_frontier - placed);
        double with = rough_ways(&table->tallies[i + 1], next[1], on_frontier - placed - 1);
        guint mine = with > 0 && (without == 0 || uniform(rand) * (with + without) < with);
        mines[placed] = sweep->layers[i].cell;
        placed += mine;
        state = next[mine];
    }

    guint8 spare[FIELD_MAX_CELLS];
    memcpy(spare, sweep->free, sizeof spare);
    for (guint left = sweep->free_cells; placed < table->mines; left--) {
        guint pick = (guint)(uniform(rand) * left);
        mines[placed++] = spare[pick];
        spare[pick] = spare[left - 1];
    }
    return placed;
}
