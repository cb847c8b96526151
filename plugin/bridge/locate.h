/* Finds the game program from where this library is, so that any prefix works, even moved. */
#pragma once

/* $PARLOUR_PROGRAM if it is set. Otherwise where `parlour` is, or ought to be. */
char *locate_program(void);

/* Where `target` is now, given that the folder `configured` has come to be at `actual`. */
char *locate_moved(const char *target, const char *configured, const char *actual);
