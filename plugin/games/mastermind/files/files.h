/* Mastermind on disk. Every error's message is a sentence that names the file. */
#pragma once

#include "plugin/games/mastermind/rules/game.h"

#define FILES_SUFFIX ".mastermind"
/* The family of save slots. */
#define FILES_AUTOSAVES "mastermind-autosave"

/* A game that the player keeps. On error, loading leaves `game` and the file as they were. */
gboolean files_load_game(const char *path, Mastermind *game, GError **error);
gboolean files_save_game(const char *path, const Mastermind *game, GError **error);

/* FALSE with no error if there is no unfinished game. A damaged autosave is set aside. */
gboolean files_load_autosave(const char *path, Mastermind *game, GError **error);
/* The same without touching or reporting anything. */
gboolean files_peek_autosave(const char *path, Mastermind *game);
/* NULL removes the autosave. */
gboolean files_autosave(const char *path, const Mastermind *game, GError **error);

/* For stats.h. NULL on error. */
GKeyFile *files_load_statistics(GError **error);
/* `first_try` is FALSE for a game that was finished or tried before, which is not counted. */
gboolean files_record_result(const Mastermind *game, gboolean *first_try, GError **error);
