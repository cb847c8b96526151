/* An album that was read can be played from any step, and what we write of it reads the same. */
#include <stdint.h>

#include "plugin/games/puzzle/rules/play.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup((const char *)data, size);
    g_autoptr(PuzzleAlbum) album = text ? puzzle_album_read(text, NULL, NULL, NULL) : NULL;
    if (!album)
        return 0;
    g_autoptr(PuzzlePlay) play = puzzle_play_new(album, (int)(size % 4), 1);
    g_assert_true(puzzle_level_check_rules(play->cycle.level, NULL));

    g_autoptr(GError) error = NULL;
    g_autoptr(PuzzleAlbum) again = puzzle_album_reread(album, NULL, NULL, &error);
    g_assert_no_error(error);
    g_autofree char *first = puzzle_album_write(album), *second = puzzle_album_write(again);
    g_assert_cmpstr(first, ==, second);
    return 0;
}
