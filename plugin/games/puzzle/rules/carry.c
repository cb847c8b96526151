/* Carrying a game over into an album that has changed. */
#include "plugin/games/puzzle/rules/play.h"

typedef struct {
    const PuzzleAlbum *album;
    GArray *route;
} Way;

static const PuzzleLevel *level_at(const Way *way, guint step)
{
    if (step >= way->route->len)
        return NULL;
    const PuzzleStop *stop = &g_array_index(way->route, PuzzleStop, step);
    return puzzle_state_only_shows(stop->state) ? NULL : way->album->pdata[stop->index];
}

/* Where the puzzle of an old step now is, or -1. */
static int find_step(const Way *old, const Way *new, int step)
{
    const PuzzleLevel *level = level_at(old, step), *same_place = level_at(new, step);
    if (level && same_place && g_str_equal(same_place->name, level->name))
        return step;
    int renamed = -1;
    for (int other = 0; level && level_at(new, other); other++) {
        const PuzzleLevel *candidate = level_at(new, other);
        if (g_str_equal(candidate->name, level->name))
            return other;
        if (renamed < 0 && g_str_equal(candidate->picture, level->picture) &&
            puzzle_album_find(old->album, candidate->name) < 0)
            renamed = other;
    }
    return renamed;
}

static void carry_progress(const PuzzlePlay *play, const Way *old, const Way *new,
                           PuzzlePlay *carried)
{
    g_string_truncate(carried->done, 0);
    for (int step = 0; step < (int)play->done->len; step++) {
        int found = puzzle_play_is_done(play, step) ? find_step(old, new, step) : -1;
        if (found >= 0)
            puzzle_play_set_done(carried, found);
    }
    for (guint i = 0; i < play->skipped->len; i++) {
        PuzzlePosition position = g_array_index(play->skipped, PuzzlePosition, i);
        position.step = find_step(old, new, position.step);
        if (position.step >= 0)
            puzzle_play_shelve(carried, &position);
    }
    carried->earlier = play->solved ? puzzle_play_total(play) : play->earlier;
    carried->earlier_helped = play->earlier_helped || (play->solved && play->helped);
}

PuzzlePlay *puzzle_play_carry(const PuzzlePlay *play, const PuzzleAlbum *album, gboolean *whole)
{
    g_autoptr(PuzzleAlbum) fitted = puzzle_album_fitted_like(album, play->written);
    int furthest = MAX(play->step, (int)play->done->len);
    g_autoptr(GArray) old_route = puzzle_album_route(play->written, furthest, NULL);
    g_autoptr(GArray) new_route = puzzle_album_route(fitted, furthest, NULL);
    const Way old = {play->written, old_route}, new = {fitted, new_route};

    int step = find_step(&old, &new, play->step);
    PuzzlePlay *carried = puzzle_play_new(fitted, MAX(step, 0), g_rand_int(play->random));
    carry_progress(play, &old, &new, carried);
    *whole = step >= 0 && !play->solved &&
             g_str_equal(carried->cycle.level->picture, play->cycle.level->picture) &&
             puzzle_rules_equal(&carried->board.rules, &play->board.rules);
    PuzzlePosition position = puzzle_play_position(play);
    if (*whole && play->dealt)
        puzzle_play_restore(carried, &position);
    else if ((step < 0 || play->solved) && puzzle_play_is_done(carried, carried->step))
        puzzle_play_go(carried, MAX(puzzle_play_next_step(carried), 0));
    puzzle_play_unshelve(carried);
    return carried;
}

gboolean puzzle_play_adopt(PuzzlePlay *play, const PuzzleAlbum *album)
{
    gboolean whole = FALSE;
    g_autoptr(PuzzlePlay) other = puzzle_play_carry(play, album, &whole);
    if (!whole)
        return FALSE;
    PuzzlePlay old = *play;
    play->written = other->written;
    play->album = other->album;
    play->done = other->done;
    play->skipped = other->skipped;
    other->written = old.written;
    other->album = old.album;
    other->done = old.done;
    other->skipped = old.skipped;
    play->step = other->step;
    play->index = other->index;
    play->cycle.level = play->album->pdata[play->index];
    puzzle_play_count_steps(play);
    return TRUE;
}
