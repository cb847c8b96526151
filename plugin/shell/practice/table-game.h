/* What every game for two has in its menu, its shortcuts and its command. A game lists these
 * between its own lines. */
#pragma once

#include "plugin/shell/practice/practice-window.h"

/* clang-format off */
#define TABLE_SHORTCUTS                                                                            \
    {N_("Go to the last move"), "<Control>l", "win.last-move"},                                    \
    {N_("Have a screen reader say the score"), "<Control>i", "win.read-score"},                    \
    {N_("New game or rematch"), "<Control>n", "win.new"},                                          \
    {N_("Offer or accept a draw"), "<Control>d", "win.draw"},                                      \
    {N_("Chat with the opponent"), "<Control>t", "win.chat"},                                      \
    {N_("Review the finished game"), "<Control>r", "win.review"},                                  \
    {N_("Export the record"), "<Control>s", "win.export"}

/* For a review that has a stepper. */
#define TABLE_SHORTCUTS_STEPPER                                                                    \
    {N_("Review: previous move"), "<Control>Left", "win.previous"},                                \
    {N_("Review: next move"), "<Control>Right", "win.next"},                                       \
    {N_("Review: start of the game"), "<Control>Home", "win.first"},                               \
    {N_("Review: end of the game"), "<Control>End", "win.last"}

/* A menu's three sections. */
#define TABLE_MENU_PRACTICE                                                                        \
    {.label = N_("_New Game"), .action = "win.new"},                                               \
    {.label = N_("S_tatistics"), .action = "win.statistics"},                                      \
    {.label = N_("_Level"), .submenu = practice_level_items}

#define TABLE_MENU_PLAYING                                                                         \
    {.label = N_("Offer a _Draw"), .action = "win.draw", .starts_section = TRUE},                  \
    {.label = N_("Ad_journ"), .action = "win.adjourn"},                                            \
    {.label = N_("_Claim the Win"), .action = "win.claim"},                                        \
    {.label = N_("Resi_gn"), .action = "win.resign"}

#define TABLE_MENU_FINISHED                                                                        \
    {.label = N_("Re_view"), .action = "win.review", .starts_section = TRUE},                      \
    {.label = N_("E_xport the Record…"), .action = "win.export"}

#define TABLE_OPTION_LEVEL                                                                         \
    {"level", 0, 0, G_OPTION_ARG_STRING, (void *)&table_game_level,                                \
     N_("The computer's level from the next game on: easy, medium, greedy (shown as Hard) or expert"), \
     N_("LEVEL")}
/* clang-format on */

extern char *table_game_level;

/* For the command's `run`: opens practice at that level, and on `field` unless it is NULL. */
int table_game_run(const Rules *rules, const char *field);
/* Prints what is wrong with an option, and returns the exit status. */
int table_game_refuse(const GError *error);
