/* How many games the bot takes on, and how it prints a result. */
#pragma once

#include "protocol/game/record.h"

#define BEHAVIOUR_MOST_PER_SENDER 3
#define BEHAVIOUR_MOST_ADJOURNED 100

typedef struct {
    int under_way;
    int adjourned;
} Load;

/* Whether a sender who has these unfinished games may begin one more. */
gboolean behaviour_allows_another(Load sender, int max_games);
/* "A 26 B 21", followed by how the game ended unless that was on the field. Never translated. */
char *behaviour_result_line(const Position *position, Outcome outcome);
