/* The one list of games, in the order of the home window. It includes no game, so every part may
 * read it.
 *
 *     GAME(id, duel, window, words...)
 *
 * With `duel` YES the game can be played by two, and defines `id_rules`. With `window` YES it
 * defines `const Game id_game`; with BOTH that is its solo form, and `id_duel_game` its form for
 * two. The words are fields of a ListedGame. */
#pragma once

#include <stdbool.h>

/* clang-format off */
#define FOR_EACH_GAME(GAME)                                                                        \
    GAME(minefield, YES, YES,                                                                      \
         .solo = {"practice", N_("Practise MineField"), N_("Play MineField against the computer.")}, \
         .challenge = {N_("Challenge to MineField"), N_("Challenge the Room to MineField")})      \
    GAME(four, YES, YES,                                                                           \
         .solo = {"four", N_("Practise Four in a Row"),                                            \
                  N_("Play Four in a Row against the computer.")},                                 \
         .challenge = {N_("Challenge to Four in a Row"),                                           \
                       N_("Challenge the Room to Four in a Row")})                                 \
    GAME(mastermind, YES, BOTH, .solo = {"mastermind", N_("Mastermind"), N_("Play Mastermind.")},  \
         .challenge = {N_("Challenge to a Mastermind Race"),                                       \
                       N_("Challenge the Room to a Mastermind Race")})                             \
    GAME(puzzle, NO, YES, .solo = {"puzzle", N_("Puzzle"), N_("Solve a picture puzzle.")})
/* clang-format on */

/* GAME_IF(duel, code) is the code for a game with YES in that column, and otherwise nothing. */
#define GAME_IF(column, ...) GAME_IF_##column(__VA_ARGS__)
#define GAME_IF_YES(...) __VA_ARGS__
#define GAME_IF_NO(...)

#define GAME_HAS_ONE_FORM_NO true
#define GAME_HAS_ONE_FORM_YES true
#define GAME_HAS_ONE_FORM_BOTH false

/* What a chat client shows of a game, untranslated. A game may lack either part. */
typedef struct {
    const char *id;
    bool is_duel;
    bool is_practice; /* its solo entry plays the duel against the computer */
    const char *challenge_action;
    struct {
        const char *command; /* typed after "/parlour" */
        const char *label;
        const char *help;
    } solo;
    struct {
        const char *label;
        const char *room_label;
    } challenge;
} ListedGame;

/* const ListedGame games[] = {FOR_EACH_GAME(LISTED_GAME)}; */
#define LISTED_GAME(name, duel, window, ...)                                                       \
    {.id = #name,                                                                                  \
     GAME_IF(duel, .is_duel = true, .is_practice = GAME_HAS_ONE_FORM_##window,                     \
             .challenge_action = "challenge --game " #name, ) __VA_ARGS__},
