/* A depth-first search that answers one question: can the player on turn get at least this value?
 * See docs/developers/opponent.md. */
#include "plugin/games/four/engine/solver.h"

#define STRIDE (FOUR_ROWS + 1)
#define BOTTOM_ROW G_GUINT64_CONSTANT(0x40810204081)
#define ALL_CELLS (BOTTOM_ROW * 0x3f)
#define ODD_ROWS (BOTTOM_ROW * 0x15) /* counted from 1 */
#define EVEN_ROWS (BOTTOM_ROW * 0x2a)
#define SPARE_ROW (BOTTOM_ROW << FOUR_ROWS)

#define BUCKET_BITS 20
/* Nearer to the end, searching again is quicker than fetching from memory. */
#define REMEMBERED_BELOW 34
#define CANCEL_CHECK_MASK 0xffff

typedef struct {
    guint64 key : 49;
    gint64 least : 2;
    gint64 most : 2;
    guint64 work : 7; /* the logarithm of what it cost */
} Entry;

typedef struct {
    Entry dearest;
    Entry latest;
} Bucket;

struct Solver {
    Bucket *buckets;
    guint64 positions;
    guint64 limit;
    GCancellable *cancellable;
};

/* The player on turn cannot win at once. */
typedef struct {
    Discs own;
    Discs taken;
    Discs threats; /* the empty cells that would give the other player four */
    guint count;
} Node;

typedef struct {
    Node node;
    int promise;
} Child;

static inline Discs gaps_along(Discs discs, guint step)
{
    Discs after = discs << step & discs << 2 * step;
    Discs before = discs >> step & discs >> 2 * step;
    return (after & (discs << 3 * step | discs >> step)) |
           (before & (discs >> 3 * step | discs << step));
}

static inline Discs threats_of(Discs discs, Discs taken)
{
    Discs gaps = (discs << 1 & discs << 2 & discs << 3) | gaps_along(discs, STRIDE - 1) |
                 gaps_along(discs, STRIDE) | gaps_along(discs, STRIDE + 1);
    return gaps & ALL_CELLS & ~taken;
}

static inline Discs fours_along(Discs discs, guint step)
{
    Discs pairs = discs & discs >> step;
    return pairs & pairs >> 2 * step;
}

static inline gboolean has_four(Discs discs)
{
    return (fours_along(discs, 1) | fours_along(discs, STRIDE - 1) | fours_along(discs, STRIDE) |
            fours_along(discs, STRIDE + 1)) != 0;
}

static inline Discs playable(Discs taken)
{
    return (taken + BOTTOM_ROW) & ALL_CELLS;
}

/* In each column, the cells under the lowest of these; or all, if it has none. */
static inline Discs below(Discs cells)
{
    Discs stops = cells | SPARE_ROW;
    return (stops - BOTTOM_ROW) & ~stops;
}

static inline int count_cells(Discs cells)
{
    int count = 0;
    for (; cells; cells &= cells - 1)
        count++;
    return count;
}

/* The moves after which the other player cannot win at once. */
static inline Discs safe_moves(const Node *node)
{
    Discs moves = playable(node->taken);
    Discs forced = moves & node->threats;
    if (forced & (forced - 1))
        return 0;
    return (forced ? forced : moves) & ~(node->threats >> 1);
}

/* The most that the player on turn can get. With an even number of cells left, the other can answer
 * each disc in an odd row on top of it, and so is sure of every even cell that is not yet playable.
 */
static inline Value ceiling(const Node *node)
{
    Discs empty = ALL_CELLS & ~node->taken;
    if (node->count % 2 != 0)
        return has_four(node->own | empty) ? VALUE_WIN : VALUE_DRAW;
    Discs claimed = empty & EVEN_ROWS & ~playable(node->taken);
    if (has_four(node->own | (empty & ~claimed & below(node->threats & claimed))))
        return VALUE_WIN;
    return has_four((node->taken ^ node->own) | claimed) ? VALUE_LOSS : VALUE_DRAW;
}

/* A bit above each column's discs tells the other player's from empty cells. */
static inline guint64 key_of(const Node *node)
{
    return node->own + node->taken + BOTTOM_ROW;
}

static inline Bucket *bucket_of(const Solver *solver, guint64 key)
{
    return &solver->buckets[key * G_GUINT64_CONSTANT(0x9e3779b97f4a7c15) >> (64 - BUCKET_BITS)];
}

static inline Entry recall(const Solver *solver, const Node *node)
{
    guint64 key = key_of(node);
    const Bucket *bucket = bucket_of(solver, key);
    if (bucket->dearest.key == key)
        return bucket->dearest;
    return bucket->latest.key == key ? bucket->latest : (Entry){key, VALUE_LOSS, VALUE_WIN, 0};
}

static void remember(Solver *solver, const Node *node, Value goal, gboolean is_reached,
                     guint64 work)
{
    Entry entry = recall(solver, node);
    if (is_reached)
        entry.least = goal;
    else
        entry.most = goal - 1;
    entry.work = MAX((guint)entry.work, g_bit_storage(work));
    Bucket *bucket = bucket_of(solver, entry.key);
    if (entry.work < bucket->dearest.work) {
        bucket->latest = entry;
        return;
    }
    if (bucket->dearest.key != entry.key)
        bucket->latest = bucket->dearest;
    bucket->dearest = entry;
}

/* A guess, by which moves are tried: threats are good, most of all in the rows that fall to their
 * owner when the board fills up. */
static inline int promise_of(const Node *node, const Node *child)
{
    Discs threats = child->threats & ~(node->threats << 1);
    Discs own_rows = node->count % 2 == 0 ? ODD_ROWS : EVEN_ROWS;
    Discs next = playable(child->taken);
    return 4 * (count_cells(threats) + count_cells(threats & own_rows & ~next));
}

static gboolean is_stopped(const Solver *solver)
{
    return solver->positions > solver->limit;
}

/* Lists the moves that need a search, the most promising first. -1 if one reaches the goal with
 * none. */
static int list_children(const Solver *solver, const Node *node, Value goal, Child *children)
{
    int count = 0;
    Discs moves = safe_moves(node);
    for (guint i = 0; i < FOUR_COLUMNS; i++) {
        Discs move = moves & (Discs)0x3f << STRIDE * middle_first[i];
        if (!move)
            continue;
        Child child = {.node = {.own = node->taken ^ node->own,
                                .taken = node->taken | move,
                                .count = node->count + 1}};
        __builtin_prefetch(bucket_of(solver, key_of(&child.node)));
        child.node.threats = threats_of(node->own | move, child.node.taken);
        if (!safe_moves(&child.node) || -ceiling(&child.node) >= goal)
            return -1;
        child.promise =
            promise_of(node, &child.node) - ABS((int)middle_first[i] - FOUR_COLUMNS / 2);
        int place = count++;
        for (; place > 0 && children[place - 1].promise < child.promise; place--)
            children[place] = children[place - 1];
        children[place] = child;
    }
    return count;
}

/* `goal` is a draw or a win. The answer means nothing once the solver is stopped. */
static gboolean reaches(Solver *solver, const Node *node, Value goal)
{
    if (node->count >= FOUR_CELLS - 2)
        return goal == VALUE_DRAW && (node->count == FOUR_CELLS || safe_moves(node));
    guint64 before = solver->positions++;
    if ((before & CANCEL_CHECK_MASK) == 0 && g_cancellable_is_cancelled(solver->cancellable))
        solver->limit = 0;
    if (is_stopped(solver))
        return FALSE;

    gboolean is_remembered = node->count < REMEMBERED_BELOW;
    Entry known = is_remembered ? recall(solver, node) : (Entry){0, VALUE_LOSS, VALUE_WIN, 0};
    if (known.least >= goal || known.most < goal)
        return known.least >= goal;
    Child children[FOUR_COLUMNS];
    int count = list_children(solver, node, goal, children);
    if (count <= 0)
        return count < 0;
    gboolean is_reached = FALSE;
    for (int i = 0; is_remembered && count > 1 && i < count && !is_reached; i++)
        is_reached = -recall(solver, &children[i].node).most >= goal;
    for (int i = 0; i < count && !is_reached; i++)
        is_reached = !reaches(solver, &children[i].node, VALUE_WIN - goal);
    if (is_remembered && !is_stopped(solver))
        remember(solver, node, goal, is_reached, solver->positions - before);
    return is_reached;
}

static gboolean grid_reaches(Solver *solver, const Grid *grid, Value goal)
{
    Player turn = grid_turn(grid);
    Node node = {.own = grid->of[turn],
                 .taken = grid->of[PLAYER_A] | grid->of[PLAYER_B],
                 .count = grid->count};
    node.threats = threats_of(grid->of[player_other(turn)], node.taken);
    if (grid_winner(grid) != PLAYER_NONE)
        return FALSE;
    return (threats_of(node.own, node.taken) & playable(node.taken)) ||
           reaches(solver, &node, goal);
}

Value solver_value(Solver *solver, const Grid *grid)
{
    Value value = VALUE_WIN;
    while (value > VALUE_LOSS && !grid_reaches(solver, grid, value))
        value--;
    return is_stopped(solver) ? VALUE_UNKNOWN : value;
}

int solver_find_move(Solver *solver, const Grid *grid, Value value,
                     const guint columns[FOUR_COLUMNS])
{
    for (guint i = 0; i < FOUR_COLUMNS; i++) {
        if (grid_height(grid, columns[i]) == FOUR_ROWS)
            continue;
        Grid next = *grid;
        grid_drop(&next, columns[i]);
        if (value == VALUE_LOSS || !grid_reaches(solver, &next, VALUE_WIN - value))
            return is_stopped(solver) ? NO_MOVE : (int)columns[i];
    }
    return NO_MOVE;
}

const char *value_name(Value value)
{
    static const char *const names[] = {"loss", "draw", "win", "unknown"};
    return names[value - VALUE_LOSS];
}

guint64 solver_count_positions(const Solver *solver)
{
    return solver->positions;
}

Solver *solver_new(guint64 limit, GCancellable *cancellable)
{
    Solver *solver = g_new0(Solver, 1);
    solver->buckets = g_new0(Bucket, 1 << BUCKET_BITS);
    solver->limit = limit;
    g_set_object(&solver->cancellable, cancellable);
    return solver;
}

void solver_free(Solver *solver)
{
    g_clear_object(&solver->cancellable);
    g_free(solver->buckets);
    g_free(solver);
}
