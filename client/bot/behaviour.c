#include "client/bot/behaviour.h"

#define ENDGAME_MINES 10
#define FOLLOW_UP_SHARE 0.5
#define CLOCK_SHARE 0.25

gboolean behaviour_allows_another(Load sender, int max_games)
{
    return sender.under_way + sender.adjourned < BEHAVIOUR_MOST_PER_SENDER &&
           sender.under_way < MAX(max_games / 2, 1);
}

gboolean behaviour_accepts_draw(const Field *field, Player me)
{
    int lead = field->score[me] - field->score[player_other(me)];
    return lead < 0 || (lead == 0 && field_mines_left(field) <= ENDGAME_MINES);
}

guint behaviour_pace_ms(guint wanted_ms, guint clock)
{
    return clock ? MIN(wanted_ms, (guint)(clock * 1000 * CLOCK_SHARE)) : wanted_ms;
}

guint behaviour_pause_ms(const Field *field, guint pace_ms, GRand *rand)
{
    /* A person who has just found a mine has usually seen the next cell already. */
    gboolean follows_up = field->clicks > 0 && field->last_by == field->turn;
    return (guint)(pace_ms * (follows_up ? FOLLOW_UP_SHARE : 1) *
                   g_rand_double_range(rand, 0.6, 1.4));
}

char *behaviour_result_line(const Field *field, Outcome outcome)
{
    GString *line = g_string_new(NULL);
    g_string_printf(line, "A %u B %u", field->score[PLAYER_A], field->score[PLAYER_B]);
    if (outcome.ending == ENDING_FIELD)
        return g_string_free(line, FALSE);
    g_string_append_printf(line, " %s", ending_name(outcome.ending));
    if (outcome.winner != PLAYER_NONE)
        g_string_append_printf(line, " winner %c", player_letter(outcome.winner));
    if (outcome.disputed)
        g_string_append(line, " disputed");
    return g_string_free(line, FALSE);
}
