#include "plugin/games/minefield/engine/lookahead.h"

#include <math.h>

/* The share of the mines around a cascade that the next player collects. */
#define CASCADE_YIELD 0.7
/* The odds at which having to click is neither good nor bad, and the worth of better ones. */
#define EVEN_ODDS 0.3
#define ODDS_WORTH 0.5
/* Fewer sampled worlds than this say too little about which cell is likeliest. */
#define FEWEST_WORLDS 24

#define MAX_DEPTH 8
#define CASCADE_SAMPLES 16
/* A cell mined in every sampled world is sure, unless chance explains that this easily. */
#define COINCIDENCE 0.02
#define MARKED G_MAXUINT16

/* The game after some supposed clicks. */
typedef struct {
    Heap heap;
    Player turn;
    guint score[2];
    guint depth;
    guint turns; /* how many more times the turn may pass */
    /* Masks. Only cells by a number are in view: elsewhere a high count is the noise of sampling.
     */
    guint16 in_view[FIELD_MAX_CELLS];
    guint16 taken[FIELD_MAX_CELLS];
} Variation;

struct Lookahead {
    const Worlds *worlds;
    const double *odds;
    Outlook outlook;
    Variation start;
    double exposed[FIELD_MAX_CELLS]; /* negative until needed */
    const World **room;              /* for the heaps of each depth */
};

static void look_around(const Lookahead *lookahead, Variation *line, guint number)
{
    const Neighbours *around = &lookahead->worlds->around[number];
    for (guint i = 0; i < around->count; i++)
        line->in_view[around->cells[i]] = MARKED;
}

/* One free cell, sought from the middle on, stands for them all unless the counts are exact. */
static void look_at_free_cells(const Worlds *worlds, Variation *line)
{
    const Field *field = worlds->field;
    guint cells = field_cell_count(field);
    guint middle = (cells + field->shape.columns) / 2;
    for (guint step = 0; step < cells; step++) {
        guint cell = (middle + step) % cells;
        if (field->cells[cell] == CELL_CLOSED && !line->in_view[cell]) {
            line->in_view[cell] = MARKED;
            if (!worlds->complete)
                return;
        }
    }
}

Lookahead *lookahead_new(const Worlds *worlds, const double *odds, Outlook outlook)
{
    const Field *field = worlds->field;
    Lookahead *lookahead = g_new(Lookahead, 1);
    *lookahead = (Lookahead){
        .worlds = worlds,
        .odds = odds,
        .outlook = outlook,
        .start = {.heap = worlds->all,
                  .turn = field->turn,
                  .score = {field->score[0], field->score[1]}},
        .room = g_new(const World *, (gsize)MAX_DEPTH * worlds->all.count),
    };
    for (guint cell = 0; cell < field_cell_count(field); cell++) {
        lookahead->exposed[cell] = -1;
        if (cell_is_number(field->cells[cell]))
            look_around(lookahead, &lookahead->start, cell);
    }
    look_at_free_cells(worlds, &lookahead->start);
    return lookahead;
}

void lookahead_free(Lookahead *lookahead)
{
    if (!lookahead)
        return;
    g_free((gpointer)lookahead->room);
    g_free(lookahead);
}

static gboolean is_over(const Lookahead *lookahead, const Variation *line)
{
    const Field *field = lookahead->worlds->field;
    return MAX(line->score[0], line->score[1]) >= field_points_to_win(field) ||
           line->score[0] + line->score[1] >= field->shape.mines;
}

/* Our share of the points if `gainer` is about to gain so many mines. Being a chance rather than a
 * lead, it makes the expert careful when ahead and bold when behind. */
static double prospects(const Lookahead *lookahead, const Variation *line, Player gainer,
                        double gain)
{
    Player us = lookahead->start.turn;
    double lead = (double)line->score[us] - line->score[player_other(us)];
    if (is_over(lookahead, line))
        return lead == 0 ? 0.5 : lead > 0;

    double hidden = lookahead->worlds->field->shape.mines - line->score[0] - line->score[1];
    hidden = MAX(hidden - MAX(gain, 0), 0.5);
    lead += (gainer == us ? gain : -gain) + lookahead->outlook.edge * hidden;
    return 1 / (1 + exp(-lead / (lookahead->outlook.spread * sqrt(hidden))));
}

/* The mines that a zero at `cell` gives away. Some world must have one there. */
static double cascade_gift(Lookahead *lookahead, guint cell)
{
    if (lookahead->exposed[cell] < 0) {
        Heap all = lookahead->worlds->all;
        guint zeros = 0;
        guint mines = 0;
        for (guint n = 0; n < all.count && zeros < CASCADE_SAMPLES; n++) {
            if (all.worlds[n]->shows[cell] == 0) {
                zeros++;
                mines += worlds_exposed_mines(lookahead->worlds, all.worlds[n], cell);
            }
        }
        lookahead->exposed[cell] = (double)mines / zeros;
    }
    return CASCADE_YIELD * lookahead->exposed[cell];
}

static guint16 highest(const guint16 mines[FIELD_MAX_CELLS])
{
    guint16 most = 0;
    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++)
        most = MAX(most, mines[cell]);
    return most;
}

/* Scores the sure mines for the player on turn, and counts the mines under the other cells. */
static void take_sure_mines(const Lookahead *lookahead, Variation *line, guint16 *restrict mines)
{
    heap_count_mines(line->heap, mines);
    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++)
        mines[cell] &= line->in_view[cell] & ~line->taken[cell];
    if (highest(mines) < line->heap.count)
        return;

    for (guint cell = 0; cell < FIELD_MAX_CELLS; cell++) {
        if (mines[cell] < line->heap.count)
            continue;
        mines[cell] = 0;
        if (lookahead->worlds->complete || line->heap.count >= FEWEST_WORLDS ||
            pow(lookahead->odds[cell], line->heap.count) < COINCIDENCE) {
            line->taken[cell] = MARKED;
            line->score[line->turn]++;
        }
    }
}

static double judge_click(Lookahead *lookahead, const Variation *line, guint cell);

/* The other side is supposed to click the likeliest cell. We do so only where it pays. */
static double judge_line(Lookahead *lookahead, Variation *line)
{
    guint16 mines[FIELD_MAX_CELLS];
    take_sure_mines(lookahead, line, mines);
    guint16 most = highest(mines);
    gboolean exact = lookahead->worlds->complete;

    /* The highest of many sampled counts flatters, so a small sample is pulled towards 2 in 5. */
    double best_odds =
        exact ? (double)most / line->heap.count : (most + 2.0) / (line->heap.count + 5.0);
    double estimate = prospects(lookahead, line, line->turn, ODDS_WORTH * (best_odds - EVEN_ODDS));
    if (line->turns == 0 || line->depth == MAX_DEPTH || most == 0 || is_over(lookahead, line) ||
        (!exact && line->heap.count < FEWEST_WORLDS))
        return estimate;

    guint likeliest = 0;
    while (mines[likeliest] != most)
        likeliest++;
    double value = judge_click(lookahead, line, likeliest);
    return line->turn == lookahead->start.turn ? MAX(value, estimate) : value;
}

static double judge_outcome(Lookahead *lookahead, const Variation *line, guint cell, Heap heap)
{
    guint outcome = heap.worlds[0]->shows[cell];
    if (outcome == 0)
        return prospects(lookahead, line, player_other(line->turn), cascade_gift(lookahead, cell));

    Variation next = *line;
    next.heap = heap;
    next.depth++;
    next.taken[cell] = MARKED;
    if (outcome == WORLD_MINE) {
        next.score[line->turn]++;
    } else {
        next.turn = player_other(line->turn);
        next.turns -= line->depth > 0;
        look_around(lookahead, &next, cell);
    }
    return judge_line(lookahead, &next);
}

static double judge_click(Lookahead *lookahead, const Variation *line, guint cell)
{
    Heap parts[WORLD_OUTCOMES];
    const World **room = lookahead->room + (gsize)line->depth * lookahead->worlds->all.count;
    heap_split(line->heap, cell, room, parts);
    guint hits = parts[WORLD_MINE].count;
    guint misses = line->heap.count - hits;

    Variation missed;
    const Variation *before_miss = line;
    if (line->depth == 0 && lookahead->outlook.at_risk > 0) {
        missed = *line;
        missed.score[line->turn] -= lookahead->outlook.at_risk;
        missed.score[player_other(line->turn)] += lookahead->outlook.at_risk;
        before_miss = &missed;
    }
    double after_miss = 0;
    for (guint number = 0; number < WORLD_MINE; number++)
        if (parts[number].count > 0)
            after_miss += judge_outcome(lookahead, before_miss, cell, parts[number]) *
                          parts[number].count / misses;
    if (hits == 0)
        return after_miss;
    double after_hit = judge_outcome(lookahead, line, cell, parts[WORLD_MINE]);
    if (misses == 0)
        return after_hit;

    double odds = line->depth == 0 ? lookahead->odds[cell] : (double)hits / line->heap.count;
    return odds * after_hit + (1 - odds) * after_miss;
}

double lookahead_judge(Lookahead *lookahead, guint cell, guint worlds, guint turns)
{
    Variation line = lookahead->start;
    line.turns = turns;
    /* A complete list is in order, so its start is no fair sample. */
    if (!lookahead->worlds->complete)
        line.heap.count = MIN(line.heap.count, worlds);
    return judge_click(lookahead, &line, cell);
}
