#include "plugin/games/puzzle/rules/play.h"

static void tell(const PuzzlePlay *play)
{
    if (play->entered)
        play->entered(play->cycle.state, play->data);
}

static void enter(PuzzlePlay *play, PuzzleState state)
{
    puzzle_cycle_enter(&play->cycle, state);
    tell(play);
}

static int next_index(const PuzzlePlay *play)
{
    return puzzle_album_find(play->album, play->cycle.level->next);
}

/* Clears the table for a puzzle, which then waits for its picture. */
static void take_stage(PuzzlePlay *play, int index, PuzzleState state)
{
    play->index = index;
    play->cycle = (PuzzleCycle){
        .level = play->album->pdata[index],
        .still = play->cycle.still,
        .state = state,
        .interrupted = PUZZLE_END,
    };
    g_clear_pointer(&play->likeness, puzzle_likeness_free);
    PuzzleRules rules = puzzle_rules_of(play->cycle.level);
    puzzle_board_init(&play->start, &rules);
    play->board = play->shown = play->start;
    g_array_set_size(play->moves, 0);
    play->marked = PUZZLE_NO_CELL;
    play->dealt = play->clicked = play->complete = play->solved = FALSE;
    play->ms = 0;
}

static void go_to_next(PuzzlePlay *play)
{
    play->earlier = puzzle_play_total(play);
    play->step++;
    take_stage(play, next_index(play), play->cycle.level->next_state);
}

static PuzzlePlay *play_new_at_first(const PuzzleAlbum *album, guint32 seed)
{
    PuzzlePlay *play = g_new0(PuzzlePlay, 1);
    play->written = puzzle_album_copy(album);
    play->album = puzzle_album_copy(album);
    play->random = g_rand_new_with_seed(seed);
    play->moves = g_array_new(FALSE, FALSE, sizeof(PuzzleMove));
    play->pending = g_array_new(FALSE, FALSE, sizeof(PuzzleMove));
    play->hurry = 1;
    take_stage(play, 0, PUZZLE_BEG);
    return play;
}

PuzzlePlay *puzzle_play_new(const PuzzleAlbum *album, int step, guint32 seed)
{
    g_autoptr(PuzzlePlay) play = play_new_at_first(album, seed);
    while (play->step < step) {
        puzzle_album_set_property(play->album, play->index);
        if (next_index(play) < 0)
            return play_new_at_first(album, seed);
        go_to_next(play);
    }
    return g_steal_pointer(&play);
}

void puzzle_play_free(PuzzlePlay *play)
{
    g_ptr_array_unref(play->written);
    g_ptr_array_unref(play->album);
    g_clear_pointer(&play->likeness, puzzle_likeness_free);
    g_rand_free(play->random);
    g_array_unref(play->moves);
    g_array_unref(play->pending);
    g_free(play);
}

gboolean puzzle_play_restore(PuzzlePlay *play, const PuzzleBoard *start, const GArray *moves)
{
    if (!puzzle_rules_equal(&start->rules, &play->start.rules) || !puzzle_board_is_solvable(start))
        return FALSE;
    PuzzleBoard board = *start;
    for (guint i = 0; i < moves->len; i++) {
        const PuzzleMove *move = &g_array_index(moves, PuzzleMove, i);
        if (!puzzle_board_allows(&board, move))
            return FALSE;
        puzzle_board_apply(&board, move);
    }
    play->start = *start;
    play->board = play->shown = board;
    g_array_append_vals(play->moves, moves->data, moves->len);
    play->dealt = TRUE;
    play->clicked = moves->len > 0;
    puzzle_cycle_enter(&play->cycle, PUZZLE_CHECK);
    return TRUE;
}

/* Another puzzle may put this one straight into a state that only shows its picture. */
static gboolean only_shows_picture(PuzzleState state)
{
    return state == PUZZLE_FINAL || state == PUZZLE_CLOSE || state == PUZZLE_END ||
           state == PUZZLE_HINT;
}

gboolean puzzle_play_set_up(PuzzlePlay *play, PuzzleLikeness *likeness, gint64 now, GError **error)
{
    g_autoptr(PuzzleLikeness) owned = likeness;
    if (!play->dealt && !only_shows_picture(puzzle_cycle_beneath(&play->cycle))) {
        if (!puzzle_level_check_rules(play->cycle.level, error) ||
            !puzzle_likeness_shuffle(likeness, play->random, &play->start, error))
            return FALSE;
        play->board = play->shown = play->start;
        play->dealt = TRUE;
    }
    play->likeness = g_steal_pointer(&owned);
    play->complete = play->dealt && puzzle_likeness_count_wrong(likeness, &play->board) == 0;
    play->now = now;
    tell(play);
    return TRUE;
}

gboolean puzzle_play_adopt(PuzzlePlay *play, const PuzzleAlbum *album)
{
    g_autoptr(PuzzlePlay) other = puzzle_play_new(album, play->step, 0);
    if (play->solved || other->step != play->step || other->index != play->index ||
        !puzzle_rules_equal(&other->board.rules, &play->board.rules) ||
        !g_str_equal(other->cycle.level->picture, play->cycle.level->picture))
        return FALSE;
    g_ptr_array_unref(play->written);
    g_ptr_array_unref(play->album);
    play->written = g_ptr_array_ref(other->written);
    play->album = g_ptr_array_ref(other->album);
    play->cycle.level = play->album->pdata[play->index];
    return TRUE;
}

static const PuzzleMove *current_move(const PuzzlePlay *play)
{
    if (puzzle_cycle_beneath(&play->cycle) != PUZZLE_WAIT1 || play->pending->len == 0)
        return NULL;
    return &g_array_index(play->pending, PuzzleMove, 0);
}

static gboolean move_runs(const PuzzlePlay *play)
{
    return play->cycle.state == PUZZLE_WAIT1 && play->pending->len > 0;
}

static int pause_length(const PuzzlePlay *play)
{
    return play->cycle.level->pause_ms / play->hurry;
}

static int move_length(const PuzzlePlay *play)
{
    const PuzzleLevel *level = play->cycle.level;
    if (play->cycle.still)
        return 0;
    return (current_move(play)->turns ? level->turn_ms : level->swap_ms) / play->hurry;
}

static int time_left(const PuzzlePlay *play)
{
    if (!play->likeness)
        return PUZZLE_FOREVER;
    if (move_runs(play))
        return MAX(pause_length(play) + move_length(play) - play->move_spent, 0);
    if (play->cycle.state == PUZZLE_END && !puzzle_play_is_over(play))
        return 0;
    return puzzle_cycle_left(&play->cycle);
}

static void finish_move(PuzzlePlay *play)
{
    puzzle_board_apply(&play->shown, current_move(play));
    g_array_remove_index(play->pending, 0);
    play->move_spent = 0;
    play->hurry = MAX((int)play->pending->len, 1);
}

static void finish_state(PuzzlePlay *play)
{
    if (play->cycle.state == PUZZLE_END) {
        go_to_next(play);
        return;
    }
    if (move_runs(play))
        finish_move(play);
    if (play->cycle.state == PUZZLE_CHECK && play->complete && play->pending->len == 0) {
        play->solved = TRUE;
        puzzle_album_set_property(play->album, play->index);
    }
    puzzle_cycle_leave(&play->cycle, play->solved);
    tell(play);
}

void puzzle_play_advance(PuzzlePlay *play, gint64 now)
{
    gint64 passed = MAX(now - play->now, 0);
    play->now = now;
    if (puzzle_play_clock_runs(play))
        play->ms += passed;
    for (int left; (left = time_left(play)) != PUZZLE_FOREVER; passed -= left) {
        if (passed < left) {
            *(move_runs(play) ? &play->move_spent : &play->cycle.spent) += (int)passed;
            return;
        }
        finish_state(play);
    }
}

int puzzle_play_rest(const PuzzlePlay *play)
{
    if (!play->likeness)
        return PUZZLE_FOREVER;
    if (move_runs(play))
        return MAX(pause_length(play) - play->move_spent, 0);
    return puzzle_cycle_rest(&play->cycle);
}

gboolean puzzle_play_takes_moves(const PuzzlePlay *play)
{
    PuzzleState state = puzzle_cycle_beneath(&play->cycle);
    return play->likeness && !play->complete &&
           (state == PUZZLE_MIX || state == PUZZLE_WAIT1 || state == PUZZLE_CHECK);
}

static void make_move(PuzzlePlay *play, const PuzzleMove *move)
{
    puzzle_board_apply(&play->board, move);
    g_array_append_vals(play->pending, move, 1);
    play->complete = puzzle_likeness_count_wrong(play->likeness, &play->board) == 0;
    if (play->complete)
        puzzle_play_unmark(play);
}

gboolean puzzle_play_click(PuzzlePlay *play, int cell)
{
    if (play->likeness && (play->cycle.state == PUZZLE_OPEN || play->cycle.state == PUZZLE_START)) {
        enter(play, PUZZLE_MIX);
        return FALSE;
    }
    if (!puzzle_play_takes_moves(play))
        return FALSE;
    play->clicked = TRUE;
    PuzzleMove move;
    if (!puzzle_board_click(&play->board, cell, &play->marked, &move))
        return FALSE;
    g_array_append_val(play->moves, move);
    make_move(play, &move);
    return TRUE;
}

void puzzle_play_unmark(PuzzlePlay *play)
{
    play->marked = PUZZLE_NO_CELL;
}

gboolean puzzle_play_can_undo(const PuzzlePlay *play)
{
    return puzzle_play_takes_moves(play) && play->moves->len > 0;
}

void puzzle_play_undo(PuzzlePlay *play)
{
    if (!puzzle_play_can_undo(play))
        return;
    guint last = play->moves->len - 1;
    PuzzleMove back = puzzle_move_reversed(&g_array_index(play->moves, PuzzleMove, last));
    g_array_set_size(play->moves, last);
    puzzle_play_unmark(play);
    make_move(play, &back);
}

void puzzle_play_hint(PuzzlePlay *play)
{
    enter(play, PUZZLE_HINT);
}

gboolean puzzle_play_clock_runs(const PuzzlePlay *play)
{
    return play->attended && play->clicked && puzzle_play_takes_moves(play);
}

gboolean puzzle_play_is_under_way(const PuzzlePlay *play)
{
    if (play->solved)
        return next_index(play) >= 0;
    if (only_shows_picture(puzzle_cycle_beneath(&play->cycle)))
        return FALSE;
    return play->step > 0 || play->moves->len > 0;
}

gboolean puzzle_play_is_over(const PuzzlePlay *play)
{
    return play->likeness && play->cycle.state == PUZZLE_END && !puzzle_play_is_under_way(play);
}

PuzzleScore puzzle_play_score(const PuzzlePlay *play)
{
    return (PuzzleScore){.moves = play->moves->len, .ms = play->ms};
}

PuzzleScore puzzle_play_total(const PuzzlePlay *play)
{
    return (PuzzleScore){play->earlier.moves + play->moves->len, play->earlier.ms + play->ms};
}

const PuzzleMove *puzzle_play_moving(const PuzzlePlay *play, double *progress)
{
    const PuzzleMove *move = current_move(play);
    if (move) {
        double spent = play->move_spent - pause_length(play);
        *progress = CLAMP(spent / MAX(move_length(play), 1), 0, 1);
    }
    return move;
}
