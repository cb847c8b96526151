/* Plays albums on a fake clock. */
#pragma once

#include "plugin/games/puzzle/rules/play.h"

PuzzlePlay *player_start(const char *album_text);
/* Hands the play its picture, if it waits for one. */
void player_set_up(PuzzlePlay *play);
void player_wait(PuzzlePlay *play, int ms);
/* Waits until only a click or a picture can change anything. */
void player_settle(PuzzlePlay *play);
/* Makes the clicks that solve a puzzle of swaps or turns, with no time between them. */
void player_solve(PuzzlePlay *play);
