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

static void clear_board(PuzzlePlay *play)
{
    PuzzleRules rules = puzzle_rules_of(play->cycle.level);
    puzzle_board_init(&play->start, &rules);
    play->board = play->shown = play->start;
}

void puzzle_play_count_steps(PuzzlePlay *play)
{
    gboolean endless = FALSE;
    g_autoptr(GArray) route = puzzle_album_route(play->written, play->step, &endless);
    play->has_closing =
        puzzle_state_only_shows(g_array_index(route, PuzzleStop, route->len - 1).state);
    play->count = endless ? 0 : (int)route->len - play->has_closing;
}

/* Clears the table for a puzzle, which then waits for its picture. FALSE if there is none. */
static gboolean take_stage(PuzzlePlay *play, int step)
{
    g_autoptr(PuzzleAlbum) album = puzzle_album_copy(play->written);
    PuzzleStop stop = PUZZLE_FIRST_STOP;
    for (int passed = 0; passed < step; passed++)
        if (!puzzle_album_walk(album, &stop))
            return FALSE;
    g_clear_pointer(&play->album, g_ptr_array_unref);
    play->album = g_steal_pointer(&album);
    play->step = step;
    play->index = stop.index;
    play->cycle = (PuzzleCycle){
        .level = play->album->pdata[stop.index],
        .still = play->cycle.still,
        .state = stop.state,
        .interrupted = PUZZLE_END,
    };
    puzzle_play_count_steps(play);
    clear_board(play);
    g_clear_pointer(&play->likeness, puzzle_likeness_free);
    g_array_set_size(play->moves, 0);
    g_array_set_size(play->undone, 0);
    g_array_set_size(play->pending, 0);
    play->marked = PUZZLE_NO_CELL;
    play->dealt = play->clicked = play->complete = play->solved = FALSE;
    play->helped = play->repeated = FALSE;
    play->ms = play->move_spent = 0;
    play->hurry = 1;
    return TRUE;
}

static void clear_position(void *position)
{
    g_array_unref(((PuzzlePosition *)position)->moves);
}

PuzzlePlay *puzzle_play_new(const PuzzleAlbum *album, int step, guint32 seed)
{
    PuzzlePlay *play = g_new0(PuzzlePlay, 1);
    play->written = puzzle_album_copy(album);
    play->random = g_rand_new_with_seed(seed);
    play->done = g_string_new(NULL);
    play->skipped = g_array_new(FALSE, FALSE, sizeof(PuzzlePosition));
    g_array_set_clear_func(play->skipped, clear_position);
    play->moves = g_array_new(FALSE, FALSE, sizeof(PuzzleMove));
    play->undone = g_array_new(FALSE, FALSE, sizeof(PuzzleMove));
    play->pending = g_array_new(FALSE, FALSE, sizeof(PuzzleMove));
    if (!take_stage(play, step))
        take_stage(play, 0);
    for (int earlier = 0; earlier < play->step; earlier++)
        puzzle_play_set_done(play, earlier);
    return play;
}

void puzzle_play_free(PuzzlePlay *play)
{
    g_ptr_array_unref(play->written);
    g_ptr_array_unref(play->album);
    g_clear_pointer(&play->likeness, puzzle_likeness_free);
    g_rand_free(play->random);
    g_string_free(play->done, TRUE);
    g_array_unref(play->skipped);
    g_array_unref(play->moves);
    g_array_unref(play->undone);
    g_array_unref(play->pending);
    g_free(play->origin);
    g_free(play);
}

PuzzlePosition puzzle_play_position(const PuzzlePlay *play)
{
    return (PuzzlePosition){play->step, play->start,  play->moves,
                            play->ms,   play->helped, play->repeated};
}

/* A puzzle's size is settled for good by the first look at its picture. */
static void settle_size(PuzzlePlay *play, const PuzzleRules *rules)
{
    if (!play->cycle.level->fit)
        return;
    PuzzleLevel *levels[] = {play->album->pdata[play->index], play->written->pdata[play->index]};
    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        levels[i]->cols = rules->cols;
        levels[i]->rows = rules->rows;
        levels[i]->fit = FALSE;
    }
    clear_board(play);
}

gboolean puzzle_play_restore(PuzzlePlay *play, const PuzzlePosition *position)
{
    PuzzleBoard board = position->start;
    if (!puzzle_rules_equal(&board.rules, &play->start.rules) || !puzzle_board_is_solvable(&board))
        return FALSE;
    for (guint i = 0; i < position->moves->len; i++) {
        const PuzzleMove *move = &g_array_index(position->moves, PuzzleMove, i);
        if (!puzzle_board_allows(&board, move))
            return FALSE;
        puzzle_board_apply(&board, move);
    }
    settle_size(play, &board.rules);
    play->start = position->start;
    play->board = play->shown = board;
    g_array_append_vals(play->moves, position->moves->data, position->moves->len);
    play->dealt = TRUE;
    play->clicked = play->moves->len > 0;
    play->ms = position->ms;
    play->helped = position->helped;
    play->repeated = position->repeated;
    puzzle_cycle_enter(&play->cycle, PUZZLE_CHECK);
    return TRUE;
}

void puzzle_play_shelve(PuzzlePlay *play, const PuzzlePosition *position)
{
    PuzzlePosition copy = *position;
    copy.moves = g_array_copy(position->moves);
    g_array_append_val(play->skipped, copy);
}

void puzzle_play_unshelve(PuzzlePlay *play)
{
    for (guint i = play->skipped->len; i-- > 0;) {
        const PuzzlePosition *position = &g_array_index(play->skipped, PuzzlePosition, i);
        if (position->step != play->step)
            continue;
        if (!play->dealt)
            puzzle_play_restore(play, position);
        g_array_remove_index(play->skipped, i);
    }
}

gboolean puzzle_play_set_up(PuzzlePlay *play, PuzzleLikeness *likeness, gint64 now, GError **error)
{
    g_autoptr(PuzzleLikeness) owned = likeness;
    settle_size(play, puzzle_likeness_rules(likeness));
    if (!play->dealt && !puzzle_state_only_shows(puzzle_cycle_beneath(&play->cycle))) {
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

gboolean puzzle_play_is_of(const PuzzlePlay *play, const PuzzleAlbum *album, const char *origin)
{
    if (puzzle_play_day(play) || g_str_has_prefix(origin, PUZZLE_DAY_PREFIX))
        return g_strcmp0(play->origin, origin) == 0;
    if (album->len != play->written->len)
        return FALSE;
    g_autoptr(PuzzleAlbum) fitted = puzzle_album_fitted_like(album, play->written);
    return puzzle_album_equal(fitted, play->written);
}

const char *puzzle_play_day(const PuzzlePlay *play)
{
    gboolean daily = play->origin && g_str_has_prefix(play->origin, PUZZLE_DAY_PREFIX);
    return daily ? play->origin + strlen(PUZZLE_DAY_PREFIX) : NULL;
}

gboolean puzzle_play_has_step(const PuzzlePlay *play, int step)
{
    return step >= 0 && (play->count == 0 || step < play->count);
}

gboolean puzzle_play_is_done(const PuzzlePlay *play, int step)
{
    return (gsize)step < play->done->len && play->done->str[step] == '1';
}

void puzzle_play_set_done(PuzzlePlay *play, int step)
{
    while (play->done->len <= (gsize)step)
        g_string_append_c(play->done, '0');
    play->done->str[step] = '1';
}

int puzzle_play_count_done(const PuzzlePlay *play)
{
    int count = 0;
    for (const char *mark = play->done->str; *mark; mark++)
        count += *mark == '1';
    return count;
}

int puzzle_play_next_step(const PuzzlePlay *play)
{
    int step = play->step + 1;
    while (puzzle_play_is_done(play, step))
        step++;
    if (puzzle_play_has_step(play, step))
        return step;
    if (play->skipped->len > 0)
        return g_array_index(play->skipped, PuzzlePosition, 0).step;
    return play->has_closing ? play->count : -1;
}

void puzzle_play_go(PuzzlePlay *play, int step)
{
    PuzzlePosition position = puzzle_play_position(play);
    if (play->solved) {
        play->earlier = puzzle_play_total(play);
        play->earlier_helped |= play->helped;
    } else if (play->moves->len > 0) {
        puzzle_play_shelve(play, &position);
    }
    if (!take_stage(play, step))
        take_stage(play, 0);
    puzzle_play_unshelve(play);
}

void puzzle_play_restart(PuzzlePlay *play, gboolean same_shuffle)
{
    PuzzlePlay old = *play;
    play->likeness = NULL;
    take_stage(play, play->step);
    puzzle_cycle_enter(&play->cycle, same_shuffle ? PUZZLE_MIX : PUZZLE_START);
    if (same_shuffle) {
        play->start = play->board = play->shown = old.start;
        play->dealt = TRUE;
        play->helped = old.helped;
        play->repeated = old.repeated || old.clicked;
    }
    puzzle_play_set_up(play, old.likeness, play->now, NULL);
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
        puzzle_play_go(play, puzzle_play_next_step(play));
        return;
    }
    if (move_runs(play))
        finish_move(play);
    if (play->cycle.state == PUZZLE_CHECK && play->complete && play->pending->len == 0) {
        play->solved = TRUE;
        puzzle_play_set_done(play, play->step);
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

static void make_new_move(PuzzlePlay *play, const PuzzleMove *move)
{
    g_array_append_vals(play->moves, move, 1);
    g_array_set_size(play->undone, 0);
    make_move(play, move);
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
    make_new_move(play, &move);
    return TRUE;
}

gboolean puzzle_play_drag(PuzzlePlay *play, int from, int to)
{
    PuzzleMove move;
    if (!puzzle_play_takes_moves(play) || !puzzle_board_drag(&play->board, from, to, &move))
        return FALSE;
    play->clicked = TRUE;
    puzzle_play_unmark(play);
    make_new_move(play, &move);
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
    PuzzleMove move = g_array_index(play->moves, PuzzleMove, last);
    PuzzleMove back = puzzle_move_reversed(&move);
    move.dragged = FALSE;
    g_array_append_val(play->undone, move);
    g_array_set_size(play->moves, last);
    puzzle_play_unmark(play);
    make_move(play, &back);
}

gboolean puzzle_play_can_redo(const PuzzlePlay *play)
{
    return puzzle_play_takes_moves(play) && play->undone->len > 0;
}

void puzzle_play_redo(PuzzlePlay *play)
{
    if (!puzzle_play_can_redo(play))
        return;
    guint last = play->undone->len - 1;
    PuzzleMove move = g_array_index(play->undone, PuzzleMove, last);
    g_array_set_size(play->undone, last);
    g_array_append_val(play->moves, move);
    puzzle_play_unmark(play);
    make_move(play, &move);
}

void puzzle_play_hint(PuzzlePlay *play)
{
    play->helped |= puzzle_play_takes_moves(play);
    enter(play, PUZZLE_HINT);
}

gboolean puzzle_play_clock_runs(const PuzzlePlay *play)
{
    return play->attended && play->clicked && puzzle_play_takes_moves(play);
}

gboolean puzzle_play_is_under_way(const PuzzlePlay *play)
{
    if (play->solved)
        return puzzle_play_next_step(play) >= 0;
    if (puzzle_state_only_shows(puzzle_cycle_beneath(&play->cycle)))
        return FALSE;
    return play->step > 0 || play->moves->len > 0 || play->skipped->len > 0 ||
           (play->count != 1 && play->done->len > 0);
}

gboolean puzzle_play_is_over(const PuzzlePlay *play)
{
    return play->likeness && play->cycle.state == PUZZLE_END && !puzzle_play_is_under_way(play);
}

PuzzleScore puzzle_play_score(const PuzzlePlay *play)
{
    PuzzleScore score = {.ms = play->ms};
    for (guint i = 0; i < play->moves->len; i++)
        score.moves +=
            puzzle_move_count(&g_array_index(play->moves, PuzzleMove, i), &play->board.rules);
    return score;
}

PuzzleScore puzzle_play_total(const PuzzlePlay *play)
{
    return (PuzzleScore){play->earlier.moves + puzzle_play_score(play).moves,
                         play->earlier.ms + play->ms};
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
