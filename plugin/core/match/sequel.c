#include "plugin/core/match/sequel.h"

#include "plugin/core/clock.h"

/* To look at the finished field in. */
#define PAUSE_TIME (10 * DUEL_SECOND)
#define UNSEEN_PAUSE_TIME DUEL_SECOND
/* Whoever clicks first next calls first, so that the two challenges seldom cross. */
#define STAGGER DUEL_SECOND
#define KEY_HELD "series-held"
#define KEY_ENDED "series-ended"

struct Sequel {
    MatchParts parts;
    gint64 due_at;
    gboolean is_asked_for;
    gboolean has_called; /* since the peer last came */
};

Sequel *sequel_new(const MatchParts *parts)
{
    return g_memdup2(&(Sequel){.parts = *parts, .due_at = DUEL_NEVER}, sizeof(Sequel));
}

gboolean sequel_tick(Sequel *sequel, gboolean is_shown)
{
    const MatchParts *parts = &sequel->parts;
    if (!duel_is_finished(parts->duel))
        return FALSE;
    gboolean is_open =
        duel_series_goes_on(parts->duel) && !storing_get_flag(parts->storing, KEY_ENDED);
    storing_set_flag(parts->storing, MATCH_KEY_SERIES_OPEN, is_open);
    gboolean can_call = routing_is_online(parts->routing) && routing_peer_is_around(parts->routing);
    sequel->has_called &= can_call;
    if (!is_open || !can_call || sequel->has_called || !duel_is_settled(parts->duel) ||
        storing_get_flag(parts->storing, KEY_HELD))
        sequel->due_at = DUEL_NEVER;
    else if (sequel->due_at == DUEL_NEVER)
        sequel->due_at = clock_now() + (is_shown ? PAUSE_TIME : UNSEEN_PAUSE_TIME) +
                         (duel_state(parts->duel)->me == PLAYER_A ? STAGGER : 0);
    if (clock_now() < sequel->due_at && !sequel->is_asked_for)
        return FALSE;
    sequel->is_asked_for = FALSE;
    sequel->due_at = DUEL_NEVER;
    sequel->has_called = TRUE;
    return TRUE;
}

gint64 sequel_deadline(const Sequel *sequel)
{
    return sequel->due_at;
}

void sequel_hurry(Sequel *sequel)
{
    sequel->is_asked_for = TRUE;
}

void sequel_hold(Sequel *sequel)
{
    if (duel_series_goes_on(sequel->parts.duel))
        storing_set_flag(sequel->parts.storing, KEY_HELD, TRUE);
}

void sequel_end(Sequel *sequel)
{
    storing_set_flag(sequel->parts.storing, KEY_ENDED, TRUE);
}
