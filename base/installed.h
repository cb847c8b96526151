/* Finds Parlour's own files from where this code is, so that any prefix works, even moved. */
#pragma once

/* Where the file is, or ought to be. `configured` is its full path as meson would install it, and
 * `built` its path within a build folder. */
char *installed_find(const char *configured, const char *built);

/* Where `target` is now, given that the folder `configured` has come to be at `actual`. */
char *installed_moved(const char *target, const char *configured, const char *actual);
