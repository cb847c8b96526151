#include "plugin/shell/table/wording.h"

#include <glib/gi18n.h>

char *wording_turn(const char *name)
{
    return g_strdup_printf(_("%s’s turn"), name);
}

char *wording_seconds_left(guint seconds)
{
    return g_strdup_printf(ngettext("%u second left", "%u seconds left", seconds), seconds);
}

char *wording_score(const guint8 *score, const char *const names[2])
{
    /* Translators: the score, as in "Alice 26, Bob 21". */
    return g_strdup_printf(C_("score", "%s %u, %s %u"), names[PLAYER_A], score[PLAYER_A],
                           names[PLAYER_B], score[PLAYER_B]);
}

char *wording_headline(const Outcome *outcome, const guint8 *score, const char *const names[2],
                       Player me)
{
    Player winner = outcome->winner;
    gboolean by_score =
        score && (outcome->ending == ENDING_FIELD || outcome->ending == ENDING_LIMIT);
    if (outcome->disputed || outcome->ending == ENDING_DISPUTE) {
        return g_strdup(_("Disputed"));
    }
    if (outcome->ending == ENDING_LAPSE) {
        return g_strdup(C_("a duel's result", "Lapsed"));
    }
    if (winner == PLAYER_NONE) {
        return by_score ? g_strdup_printf(_("A draw, %u each"), score[PLAYER_A])
                        : g_strdup(_("A draw"));
    }
    guint high = by_score ? score[winner] : 0;
    guint low = by_score ? score[player_other(winner)] : 0;
    if (winner == me) {
        return by_score ? g_strdup_printf(_("You win, %u to %u"), high, low)
                        : g_strdup(_("You win"));
    }
    return by_score ? g_strdup_printf(_("%s wins, %u to %u"), names[winner], high, low)
                    : g_strdup_printf(_("%s wins"), names[winner]);
}

const char *wording_cause(const Outcome *outcome)
{
    switch (outcome->disputed ? ENDING_DISPUTE : outcome->ending) {
    case ENDING_DRAW:
        return _("by agreement");
    case ENDING_RESIGN:
        return _("by resignation");
    case ENDING_CLAIM:
        return _("on time");
    case ENDING_FAULT:
        return _("by forfeit");
    default:
        return NULL;
    }
}

const char *wording_level(OpponentLevel level)
{
    static const char *const LEVELS[OPPONENT_LEVELS] = {
        /* Translators: the computer's levels. */
        [OPPONENT_EASY] = N_("Easy"),
        [OPPONENT_MEDIUM] = N_("Medium"),
        [OPPONENT_GREEDY] = N_("Hard"),
        [OPPONENT_EXPERT] = N_("Expert"),
    };
    return _(LEVELS[level]);
}
