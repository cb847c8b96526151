/* Whatever a picture's file holds, what is found in it lies within it. */
#include <stdint.h>

#include "plugin/games/puzzle/files/container.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    PuzzleContainer found = puzzle_container_read(data, size);
    g_assert_true(found.orientation >= 0 && found.orientation <= 8);
    g_assert_true(!found.profile ||
                  (found.profile >= data && found.profile + found.profile_size <= data + size));
    return 0;
}
