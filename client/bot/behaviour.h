/* How the bot behaves at the board, apart from its choice of cell. */
#pragma once

#include "protocol/dealing/record.h"

#define BEHAVIOUR_MOST_PER_SENDER 3
#define BEHAVIOUR_MOST_ADJOURNED 100
#define BEHAVIOUR_IDLE_DAYS 7

typedef struct {
    int under_way;
    int adjourned;
} Load;

/* Whether a sender who has these unfinished games may begin one more. */
gboolean behaviour_allows_another(Load sender, int max_games);
gboolean behaviour_accepts_draw(const Field *field, Player me);
/* The pace to keep under a clock of so many seconds, or of 0 for none. */
guint behaviour_pace_ms(guint wanted_ms, guint clock);
/* How long to take over the next click, for a pace of `pace_ms`. */
guint behaviour_pause_ms(const Field *field, guint pace_ms, GRand *rand);
/* "A 26 B 21", followed by how the game ended unless that was on the field. Never translated. */
char *behaviour_result_line(const Field *field, Outcome outcome);
