/* A game as a key file: the format of both saved games and the autosave. */
#pragma once

#include "plugin/games/mastermind/rules/game.h"

#define SAVE_VERSION 1
#define SAVE_MAX_BYTES 65536

#define SAVE_ERROR (save_error_quark())
GQuark save_error_quark(void);

typedef enum {
    SAVE_ERROR_FOREIGN,
    SAVE_ERROR_DAMAGED,
    SAVE_ERROR_NEWER,
} SaveError;

Mastermind save_game_of_day(const char *date);
GKeyFile *save_to_key_file(const Mastermind *game);

/* On error these leave `game` as it was, and give the cause without naming the file. */
gboolean save_from_key_file(GKeyFile *file, Mastermind *game, GError **error);
gboolean save_parse(const char *data, gsize length, Mastermind *game, GError **error);
