#include "tests/games/puzzle/player.h"

#include "tests/games/puzzle/drawing.h"

PuzzlePlay *player_start(const char *album_text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PuzzleAlbum) album = puzzle_album_read(album_text, NULL, NULL, &error);
    g_assert_no_error(error);
    PuzzlePlay *play = puzzle_play_new(album, 0, 7);
    play->attended = TRUE;
    player_set_up(play);
    return play;
}

void player_set_up(PuzzlePlay *play)
{
    if (!play->likeness)
        g_assert_true(
            puzzle_play_set_up(play, drawing_looks(&play->board.rules, NULL), play->now, NULL));
}

void player_wait(PuzzlePlay *play, int ms)
{
    puzzle_play_advance(play, play->now + ms);
}

void player_settle(PuzzlePlay *play)
{
    for (int rest; (rest = puzzle_play_rest(play)) != PUZZLE_FOREVER;)
        player_wait(play, MAX(rest, 1));
}

void player_solve(PuzzlePlay *play)
{
    g_assert_true(puzzle_play_takes_moves(play));
    for (int cell = 0; !play->complete; cell++) {
        const PuzzleTile *tile = &play->board.tiles[cell];
        while (tile->turns || tile->home != cell) {
            int target = tile->turns ? cell : tile->home;
            puzzle_play_unmark(play);
            if (play->board.rules.swap)
                puzzle_play_click(play, cell);
            g_assert_true(puzzle_play_click(play, target));
        }
    }
}
