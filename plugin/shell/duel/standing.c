#include "plugin/shell/duel/standing.h"

#include <glib/gi18n.h>

#include "plugin/core/clock.h"
#include "plugin/core/match/status.h"
#include "plugin/shell/table/games.h"

gint64 standing_moment(gint64 core_time)
{
    return core_time ? g_get_monotonic_time() + (core_time - clock_now()) * G_TIME_SPAN_MILLISECOND
                     : 0;
}

char *standing_tally(const MatchView *view)
{
    guint won = view->head_to_head.won;
    guint drawn = view->head_to_head.drawn;
    guint lost = view->head_to_head.lost;
    if (view->terms.best_of > 1 || won + drawn + lost == 0) {
        return status_describe_series(&view->terms, view->series, view->names, view->me);
    }
    /* Translators: the player's duels against this opponent. There is little room. */
    return drawn ? g_strdup_printf(_("Won %u, drawn %u, lost %u"), won, drawn, lost)
                 : g_strdup_printf(_("So far: won %u, lost %u"), won, lost);
}

char *standing_lateness(const Position *position, const guint late_clicks[2],
                        const char *const names[2], Player me)
{
    if (me != PLAYER_NONE && position->standing.turn == me && late_clicks[me] > 1) {
        return g_strdup(_("If your time runs out again, you resign."));
    }
    if (position->moves == 0 || late_clicks[position->last_by] == 0) {
        return NULL;
    }
    const GameTable *game = game_table_of(position->rules);
    const char *name = position->last_by == me ? NULL : names[position->last_by];
    if (game->describe_lateness) {
        return game->describe_lateness(name);
    }
    return name ? g_strdup_printf(_("%s ran out of time, so a move was made at random."), name)
                : g_strdup(_("Your time ran out, so a move was made at random."));
}

char *standing_note(const MatchView *view)
{
    g_autoptr(GPtrArray) parts = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    if (view->by_chat) {
        g_ptr_array_add(parts, g_strdup(_("Played by chat: this computer runs the game for both")));
    } else if (!game_terms_are_classic(&view->terms)) {
        g_ptr_array_add(parts, game_terms_describe(&view->terms));
    }
    if (view->by_link) {
        g_ptr_array_add(parts, g_strdup(_("Played through a link")));
    }
    if (view->onlookers > 0) {
        g_ptr_array_add(parts,
                        g_strdup_printf(ngettext("%u watching", "%u watching", view->onlookers),
                                        view->onlookers));
    } else if (view->room && view->watchable) {
        g_ptr_array_add(parts, g_strdup_printf(_("Can be watched in %s"), view->room));
    }
    return parts->len > 0 ? g_strjoinv(" · ", (char **)parts->pdata) : NULL;
}
