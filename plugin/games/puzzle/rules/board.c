#include "plugin/games/puzzle/rules/board.h"

PuzzleRules puzzle_rules_of(const PuzzleLevel *level)
{
    int angles = level->fifteen || level->angles < 2 ? 0 : level->angles;
    return (PuzzleRules){
        .cols = level->cols,
        .rows = level->rows,
        .turn_step = angles == 2 ? 2 : angles > 0,
        .disc_angles = angles == 2 || angles == 4 ? 0 : angles,
        .swap = level->swap && !level->fifteen,
        .fifteen = level->fifteen,
    };
}

PuzzleRules puzzle_rules_for(const PuzzleLevel *level, int width, int height)
{
    PuzzleRules rules = puzzle_rules_of(level);
    if (level->fit && (width - height) * (level->cols - level->rows) < 0) {
        rules.cols = level->rows;
        rules.rows = level->cols;
    }
    return rules;
}

gboolean puzzle_rules_equal(const PuzzleRules *one, const PuzzleRules *other)
{
    return one->cols == other->cols && one->rows == other->rows &&
           one->turn_step == other->turn_step && one->swap == other->swap &&
           one->fifteen == other->fifteen && one->disc_angles == other->disc_angles;
}

int puzzle_rules_notches(const PuzzleRules *rules)
{
    return rules->disc_angles ? rules->disc_angles : 4;
}

int puzzle_rules_cells(const PuzzleRules *rules)
{
    return rules->cols * rules->rows;
}

int puzzle_rules_missing(const PuzzleRules *rules)
{
    return rules->fifteen ? (rules->rows - 1) * rules->cols : PUZZLE_NO_CELL;
}

int puzzle_rules_number(const PuzzleRules *rules, int home)
{
    return rules->fifteen && home > puzzle_rules_missing(rules) ? home : home + 1;
}

static int distance(const PuzzleRules *rules, int one, int other)
{
    return abs(one % rules->cols - other % rules->cols) +
           abs(one / rules->cols - other / rules->cols);
}

static gboolean has_cell(const PuzzleRules *rules, int cell)
{
    return cell >= 0 && cell < puzzle_rules_cells(rules);
}

void puzzle_board_init(PuzzleBoard *board, const PuzzleRules *rules)
{
    *board = (PuzzleBoard){.rules = *rules};
    for (int cell = 0; cell < puzzle_rules_cells(&board->rules); cell++)
        board->tiles[cell].home = (guint16)cell;
}

int puzzle_board_gap(const PuzzleBoard *board)
{
    int missing = puzzle_rules_missing(&board->rules);
    for (int cell = 0; cell < puzzle_rules_cells(&board->rules); cell++)
        if (board->tiles[cell].home == missing)
            return cell;
    return PUZZLE_NO_CELL;
}

gboolean puzzle_board_allows(const PuzzleBoard *board, const PuzzleMove *move)
{
    const PuzzleRules *rules = &board->rules;
    if (!has_cell(rules, move->from) || !has_cell(rules, move->to))
        return FALSE;
    if (move->from == move->to)
        return rules->turn_step && move->turns == rules->turn_step;
    if (move->turns)
        return FALSE;
    int cols = rules->cols;
    if (rules->fifteen)
        return move->to == puzzle_board_gap(board) &&
               (move->from % cols == move->to % cols || move->from / cols == move->to / cols);
    return rules->swap;
}

gboolean puzzle_board_click(const PuzzleBoard *board, int cell, int *marked, PuzzleMove *move)
{
    const PuzzleRules *rules = &board->rules;
    if (!has_cell(rules, cell))
        return FALSE;
    if (rules->fifteen) {
        *move = (PuzzleMove){.from = cell, .to = puzzle_board_gap(board)};
        if (puzzle_move_count(move, rules) > 1)
            return FALSE;
    } else if (!rules->swap || (*marked == cell && rules->turn_step)) {
        *move = (PuzzleMove){.from = cell, .to = cell, .turns = rules->turn_step};
    } else if (*marked == PUZZLE_NO_CELL) {
        *marked = cell;
        return FALSE;
    } else {
        *move = (PuzzleMove){.from = *marked, .to = cell};
        *marked = PUZZLE_NO_CELL;
    }
    return puzzle_board_allows(board, move);
}

gboolean puzzle_board_drag(const PuzzleBoard *board, int from, int to, PuzzleMove *move)
{
    const PuzzleRules *rules = &board->rules;
    if (!rules->fifteen) {
        *move = (PuzzleMove){.from = from, .to = to, .dragged = TRUE};
        return puzzle_board_allows(board, move);
    }
    *move = (PuzzleMove){.from = from, .to = puzzle_board_gap(board)};
    if (!puzzle_board_allows(board, move))
        return FALSE;
    int next = from + puzzle_move_stride(move, rules);
    return distance(rules, next, to) < distance(rules, from, to);
}

static void exchange(PuzzleBoard *board, int one, int other)
{
    PuzzleTile tile = board->tiles[one];
    board->tiles[one] = board->tiles[other];
    board->tiles[other] = tile;
}

void puzzle_board_apply(PuzzleBoard *board, const PuzzleMove *move)
{
    PuzzleTile *tile = &board->tiles[move->from];
    int notches = puzzle_rules_notches(&board->rules);
    tile->turns = (guint16)((tile->turns + move->turns + notches) % notches);
    int stride = puzzle_move_stride(move, &board->rules);
    for (int cell = move->to; cell != move->from; cell -= stride)
        exchange(board, cell, cell - stride);
}

int puzzle_move_count(const PuzzleMove *move, const PuzzleRules *rules)
{
    return rules->fifteen ? MAX(distance(rules, move->from, move->to), 1) : 1;
}

int puzzle_move_stride(const PuzzleMove *move, const PuzzleRules *rules)
{
    return (move->to - move->from) / puzzle_move_count(move, rules);
}

PuzzleMove puzzle_move_reversed(const PuzzleMove *move)
{
    return (PuzzleMove){.from = move->to, .to = move->from, .turns = -move->turns};
}

/* The number of swaps that bring every tile home. The tiles must be a permutation. */
static int count_swaps(const PuzzleBoard *board)
{
    PuzzleBoard sorted = *board;
    int swaps = 0;
    for (int cell = 0; cell < puzzle_rules_cells(&board->rules); cell++)
        for (; sorted.tiles[cell].home != cell; swaps++)
            exchange(&sorted, cell, sorted.tiles[cell].home);
    return swaps;
}

gboolean puzzle_board_is_solvable(const PuzzleBoard *board)
{
    const PuzzleRules *rules = &board->rules;
    gboolean seen[PUZZLE_MAX_CELLS] = {FALSE};
    for (int cell = 0; cell < puzzle_rules_cells(rules); cell++) {
        PuzzleTile tile = board->tiles[cell];
        if (!has_cell(rules, tile.home) || seen[tile.home] ||
            tile.turns >= puzzle_rules_notches(rules) ||
            tile.turns % (rules->turn_step ? rules->turn_step : 4) != 0 ||
            (!rules->swap && !rules->fifteen && tile.home != cell))
            return FALSE;
        seen[tile.home] = TRUE;
    }
    if (!rules->fifteen)
        return TRUE;
    /* A slide is one swap and moves the gap one step, so the two parities stay equal. */
    int steps = distance(rules, puzzle_board_gap(board), puzzle_rules_missing(rules));
    return (count_swaps(board) + steps) % 2 == 0;
}

void puzzle_board_scatter(PuzzleBoard *board, GRand *random)
{
    const PuzzleRules rules = board->rules;
    int cells = puzzle_rules_cells(&rules), notches = puzzle_rules_notches(&rules);
    puzzle_board_init(board, &rules);
    for (int cell = 1; (rules.swap || rules.fifteen) && cell < cells; cell++)
        exchange(board, cell, g_rand_int_range(random, 0, cell + 1));
    for (int cell = 0; rules.turn_step && cell < cells; cell++)
        board->tiles[cell].turns =
            (guint16)(g_rand_int_range(random, 0, notches) * rules.turn_step % notches);
    if (!rules.fifteen)
        return;
    exchange(board, puzzle_board_gap(board), puzzle_rules_missing(&rules));
    if (!puzzle_board_is_solvable(board))
        exchange(board, 0, 1);
}
