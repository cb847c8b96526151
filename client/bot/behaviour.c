#include "client/bot/behaviour.h"

gboolean behaviour_allows_another(Load sender, int max_games)
{
    return sender.under_way + sender.adjourned < BEHAVIOUR_MOST_PER_SENDER &&
           sender.under_way < MAX(max_games / 2, 1);
}

char *behaviour_result_line(const Position *position, Outcome outcome)
{
    GString *line = g_string_new(NULL);
    g_string_printf(line, "A %u B %u", position->standing.score[PLAYER_A],
                    position->standing.score[PLAYER_B]);
    if (outcome.ending == ENDING_FIELD)
        return g_string_free(line, FALSE);
    g_string_append_printf(line, " %s", ending_name(outcome.ending));
    if (outcome.winner != PLAYER_NONE)
        g_string_append_printf(line, " winner %c", player_letter(outcome.winner));
    if (outcome.disputed)
        g_string_append(line, " disputed");
    return g_string_free(line, FALSE);
}
