#include "plugin/games/puzzle/rules/cycle.h"

static int motion(const PuzzleCycle *cycle, int length)
{
    return cycle->still ? 0 : length;
}

static int length_of(const PuzzleCycle *cycle, PuzzleState state)
{
    const PuzzleLevel *level = cycle->level;
    switch (state) {
    case PUZZLE_BEG:
        return level->beg_ms;
    case PUZZLE_OPEN:
        return motion(cycle, level->open_ms);
    case PUZZLE_START:
        return level->start_ms;
    case PUZZLE_MIX:
        return motion(cycle, level->mix_ms);
    case PUZZLE_FINAL:
        return level->final_ms;
    case PUZZLE_CLOSE:
        return motion(cycle, level->close_ms);
    case PUZZLE_HINT:
        return level->hint_in_ms + level->hint_stay_ms + level->hint_out_ms;
    case PUZZLE_INIT:
    case PUZZLE_CHECK:
        return 0;
    default:
        return PUZZLE_FOREVER;
    }
}

static double fraction(int spent, int length)
{
    return spent >= length ? 1 : (double)MAX(spent, 0) / MAX(length, 1);
}

static double hint_strength(const PuzzleCycle *cycle)
{
    if (cycle->state != PUZZLE_HINT)
        return 0;
    if (cycle->still)
        return 1;
    return MIN(fraction(cycle->spent, cycle->level->hint_in_ms),
               fraction(puzzle_cycle_left(cycle), cycle->level->hint_out_ms));
}

void puzzle_cycle_enter(PuzzleCycle *cycle, PuzzleState state)
{
    if (state == PUZZLE_HINT && cycle->state == PUZZLE_HINT) {
        cycle->spent = (int)(hint_strength(cycle) * cycle->level->hint_in_ms);
        return;
    }
    cycle->interrupted = cycle->state;
    cycle->interrupted_spent = cycle->spent;
    cycle->state = state;
    cycle->spent = 0;
}

int puzzle_cycle_left(const PuzzleCycle *cycle)
{
    int length = length_of(cycle, cycle->state);
    return length == PUZZLE_FOREVER ? length : MAX(length - cycle->spent, 0);
}

void puzzle_cycle_leave(PuzzleCycle *cycle, gboolean solved)
{
    static const PuzzleState following[PUZZLE_N_STATES] = {
        [PUZZLE_INIT] = PUZZLE_BEG,    [PUZZLE_BEG] = PUZZLE_OPEN,    [PUZZLE_OPEN] = PUZZLE_START,
        [PUZZLE_START] = PUZZLE_MIX,   [PUZZLE_MIX] = PUZZLE_WAIT1,   [PUZZLE_WAIT1] = PUZZLE_CHECK,
        [PUZZLE_CHECK] = PUZZLE_WAIT1, [PUZZLE_FINAL] = PUZZLE_CLOSE, [PUZZLE_CLOSE] = PUZZLE_END,
        [PUZZLE_END] = PUZZLE_END,
    };
    if (cycle->state == PUZZLE_HINT) {
        cycle->state = cycle->interrupted;
        cycle->spent = cycle->interrupted_spent;
    } else if (cycle->state == PUZZLE_CHECK && solved) {
        puzzle_cycle_enter(cycle, PUZZLE_FINAL);
    } else {
        puzzle_cycle_enter(cycle, following[cycle->state]);
    }
}

PuzzleState puzzle_cycle_beneath(const PuzzleCycle *cycle)
{
    return cycle->state == PUZZLE_HINT ? cycle->interrupted : cycle->state;
}

int puzzle_cycle_rest(const PuzzleCycle *cycle)
{
    int left = puzzle_cycle_left(cycle);
    if (cycle->state == PUZZLE_OPEN || cycle->state == PUZZLE_MIX || cycle->state == PUZZLE_CLOSE)
        return 0;
    if (cycle->state != PUZZLE_HINT || cycle->still)
        return left;
    return cycle->spent < cycle->level->hint_in_ms ? 0 : MAX(left - cycle->level->hint_out_ms, 0);
}

PuzzleStage puzzle_cycle_stage(const PuzzleCycle *cycle)
{
    PuzzleState state = puzzle_cycle_beneath(cycle);
    int spent = cycle->state == PUZZLE_HINT ? cycle->interrupted_spent : cycle->spent;
    double done = fraction(spent, length_of(cycle, state)), hint = hint_strength(cycle);
    gboolean cut_up = state == PUZZLE_MIX || state == PUZZLE_WAIT1 || state == PUZZLE_CHECK;

    double visible = 1;
    if (state == PUZZLE_INIT || state == PUZZLE_BEG || state == PUZZLE_END)
        visible = 0;
    else if (state == PUZZLE_OPEN)
        visible = done;
    else if (state == PUZZLE_CLOSE)
        visible = 1 - done;
    return (PuzzleStage){
        .opacity = cycle->level->opacity * (visible + (1 - visible) * hint),
        .picture = cut_up ? hint : 1,
        .mixed = state == PUZZLE_MIX ? done : 1,
    };
}
