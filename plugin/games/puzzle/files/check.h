/* `parlour puzzle --check`. */
#pragma once

/* Prints the album that `paths`, which ends with NULL, would play, or what is wrong with it.
 * Returns the exit status. */
int puzzle_check(const char *const *paths);
