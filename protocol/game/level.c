#include "protocol/game/level.h"

#include <glib/gi18n-lib.h>

const char *const opponent_level_names[OPPONENT_LEVELS + 1] = {"easy", "medium", "greedy",
                                                               "expert"};

const char *opponent_level_name(OpponentLevel level)
{
    return opponent_level_names[level];
}

gboolean opponent_level_parse(const char *name, OpponentLevel *level, GError **error)
{
    for (guint i = 0; i < OPPONENT_LEVELS; i++) {
        if (g_ascii_strcasecmp(name, opponent_level_names[i]) == 0) {
            *level = (OpponentLevel)i;
            return TRUE;
        }
    }
    g_set_error(
        error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
        /* Translators: leave easy, medium, greedy and expert as they are typed, in English. */
        _("There is no level “%s”. Choose easy, medium, greedy or expert."), name);
    return FALSE;
}
