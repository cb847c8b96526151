/* Minimax over sets of worlds. A position's value is in half points for the player on turn, summed
 * over its worlds, so values are whole numbers and ties are exact. */
#include "plugin/games/minefield/engine/endgame.h"

#include <string.h>

#define SET_SIZE 64
#define WIN 2U
#define DRAW 1U

/* Of worlds, or of the cells that were closed at the start, each by its place in a list. */
typedef guint64 Set;

typedef struct {
    Set worlds;
    Set closed;
    guint score; /* of the player on turn */
    guint other_score;
} Position;

typedef struct {
    const Worlds *worlds;
    guint count;
    guint8 cells[SET_SIZE];
    Set around[SET_SIZE];
    Set showing[SET_SIZE][WORLD_OUTCOMES];
    GHashTable *solved; /* of Solved */
    guint visited;
    guint limit;
} Endgame;

typedef struct {
    Position position;
    guint value;
} Solved;

static Set only(guint member)
{
    return (Set)1 << member;
}

static guint first_of(Set set)
{
    return (guint)__builtin_ctzll(set);
}

static guint size_of(Set set)
{
    return (guint)__builtin_popcountll(set);
}

static guint position_hash(gconstpointer key)
{
    const Position *position = key;
    const guint64 golden = G_GUINT64_CONSTANT(0x9e3779b97f4a7c15);
    return (guint)(((position->worlds * golden + position->closed) * golden) >> 32) +
           position->score;
}

static gboolean position_equal(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(Position)) == 0;
}

static guint shown(const Endgame *endgame, Set worlds, guint cell)
{
    return endgame->worlds->all.worlds[first_of(worlds)]->shows[endgame->cells[cell]];
}

/* Opens `cell` as the first world has it, keeping the worlds that would have looked the same. */
static void open_cell(const Endgame *endgame, Position *position, guint cell)
{
    for (Set waiting = only(cell); waiting; waiting &= position->closed) {
        guint next = first_of(waiting);
        guint outcome = shown(endgame, position->worlds, next);
        position->worlds &= endgame->showing[next][outcome];
        position->closed &= ~only(next);
        if (outcome == 0)
            waiting |= endgame->around[next];
    }
}

static void take_sure_mines(const Endgame *endgame, Position *position)
{
    for (Set rest = position->closed; rest; rest &= rest - 1) {
        if ((position->worlds & ~endgame->showing[first_of(rest)][WORLD_MINE]) == 0) {
            position->closed &= ~only(first_of(rest));
            position->score++;
        }
    }
}

/* Cells that tell nothing, and that no cascade can reach, are all the same move: keep one. */
static Set distinct_moves(const Endgame *endgame, const Position *position)
{
    Set passes = 0;
    Set floodable = 0;
    for (Set rest = position->closed; rest; rest &= rest - 1) {
        guint cell = first_of(rest);
        const Set *showing = endgame->showing[cell];
        if (position->worlds & showing[0])
            floodable |= only(cell) | endgame->around[cell];
        if ((position->worlds & ~showing[shown(endgame, position->worlds, cell)]) == 0)
            passes |= only(cell);
    }
    passes &= ~floodable;
    return position->closed & ~(passes & (passes - 1));
}

static guint solve(Endgame *endgame, Position position);

/* Stops early, with a value no higher than `to_beat`, once the click cannot beat it. */
static guint solve_click(Endgame *endgame, const Position *position, guint cell, guint to_beat)
{
    guint value = 0;
    for (Set rest = position->worlds; rest && value + WIN * size_of(rest) > to_beat;) {
        Position next = {rest, position->closed, position->other_score, position->score};
        gboolean mine = shown(endgame, rest, cell) == WORLD_MINE;
        open_cell(endgame, &next, cell);
        if (mine) {
            next.score = position->score + 1;
            next.other_score = position->other_score;
            value += solve(endgame, next);
        } else {
            value += WIN * size_of(next.worlds) - solve(endgame, next);
        }
        rest &= ~next.worlds;
    }
    return value;
}

static guint solve(Endgame *endgame, Position position)
{
    const Field *field = endgame->worlds->field;
    guint worlds = size_of(position.worlds);
    take_sure_mines(endgame, &position);
    if (position.score >= field_points_to_win(field))
        return WIN * worlds;
    if (position.score + position.other_score == field->shape.mines)
        return DRAW * worlds;

    const Solved *known = g_hash_table_lookup(endgame->solved, &position);
    if (known)
        return known->value;
    if (++endgame->visited > endgame->limit)
        return 0;

    Solved solved = {position, 0};
    for (Set moves = distinct_moves(endgame, &position); moves; moves &= moves - 1) {
        guint value = solve_click(endgame, &position, first_of(moves), solved.value);
        solved.value = MAX(solved.value, value);
    }
    g_hash_table_add(endgame->solved, g_memdup2(&solved, sizeof solved));
    return solved.value;
}

static gboolean list_closed_cells(Endgame *endgame)
{
    const Field *field = endgame->worlds->field;
    for (guint cell = 0; cell < field_cell_count(field); cell++) {
        if (field->cells[cell] != CELL_CLOSED)
            continue;
        if (endgame->count == SET_SIZE)
            return FALSE;
        endgame->cells[endgame->count++] = (guint8)cell;
    }
    return TRUE;
}

static void describe_cell(Endgame *endgame, guint cell)
{
    Heap all = endgame->worlds->all;
    for (guint n = 0; n < all.count; n++)
        endgame->showing[cell][all.worlds[n]->shows[endgame->cells[cell]]] |= only(n);

    const Neighbours *around = &endgame->worlds->around[endgame->cells[cell]];
    for (guint other = 0; other < endgame->count; other++)
        if (memchr(around->cells, endgame->cells[other], around->count))
            endgame->around[cell] |= only(other);
}

gboolean endgame_solve(const Worlds *worlds, guint positions, double shares[FIELD_MAX_CELLS])
{
    Endgame endgame = {.worlds = worlds, .limit = positions};
    if (!worlds->complete || worlds->all.count > SET_SIZE || !list_closed_cells(&endgame))
        return FALSE;

    const Field *field = worlds->field;
    Position start = {0, 0, field->score[field->turn], field->score[player_other(field->turn)]};
    for (guint n = 0; n < worlds->all.count; n++)
        start.worlds |= only(n);
    for (guint cell = 0; cell < endgame.count; cell++) {
        start.closed |= only(cell);
        describe_cell(&endgame, cell);
    }

    endgame.solved = g_hash_table_new_full(position_hash, position_equal, g_free, NULL);
    for (guint cell = 0; cell < endgame.count; cell++)
        shares[endgame.cells[cell]] =
            (double)solve_click(&endgame, &start, cell, 0) / (WIN * worlds->all.count);
    g_hash_table_unref(endgame.solved);
    return endgame.visited <= positions;
}
