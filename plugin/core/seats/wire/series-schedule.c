#include "plugin/core/seats/wire/series-schedule.h"

#include "plugin/core/clock.h"

/* To look at the finished field in. */
#define PAUSE_TIME (10 * DUEL_SECOND)
#define UNSEEN_PAUSE_TIME DUEL_SECOND
/* Whoever clicks first next calls first, so that the two challenges seldom cross. */
#define STAGGER DUEL_SECOND
#define KEY_ENDED "series-ended"

struct SeriesSchedule {
    WireParts parts;
    gint64 due_at;
    gboolean is_asked_for;
    gboolean has_called; /* since the peer last came */
};

SeriesSchedule *series_schedule_new(const WireParts *parts)
{
    return g_memdup2(&(SeriesSchedule){.parts = *parts, .due_at = DUEL_NEVER},
                     sizeof(SeriesSchedule));
}

gboolean series_schedule_tick(SeriesSchedule *schedule, gboolean is_attended)
{
    const WireParts *parts = &schedule->parts;
    if (!duel_is_finished(parts->duel))
        return FALSE;
    gboolean is_open =
        duel_series_goes_on(parts->duel) && !match_file_get_flag(parts->file, KEY_ENDED);
    match_file_set_flag(parts->file, MATCH_KEY_SERIES_OPEN, is_open);
    gboolean can_call =
        peer_route_is_online(parts->route) && peer_route_peer_is_around(parts->route);
    schedule->has_called &= can_call;
    if (!is_open || !can_call || schedule->has_called || !duel_is_settled(parts->duel) ||
        match_file_get_flag(parts->file, MATCH_KEY_SERIES_HELD))
        schedule->due_at = DUEL_NEVER;
    else if (schedule->due_at == DUEL_NEVER)
        schedule->due_at = clock_now() + (is_attended ? PAUSE_TIME : UNSEEN_PAUSE_TIME) +
                           (duel_state(parts->duel)->me == PLAYER_A ? STAGGER : 0);
    if (clock_now() < schedule->due_at && !schedule->is_asked_for)
        return FALSE;
    schedule->is_asked_for = FALSE;
    schedule->due_at = DUEL_NEVER;
    schedule->has_called = TRUE;
    return TRUE;
}

gint64 series_schedule_deadline(const SeriesSchedule *schedule)
{
    return schedule->due_at;
}

void series_schedule_hurry(SeriesSchedule *schedule)
{
    schedule->is_asked_for = TRUE;
}

void series_schedule_hold(SeriesSchedule *schedule)
{
    if (duel_series_goes_on(schedule->parts.duel))
        match_file_set_flag(schedule->parts.file, MATCH_KEY_SERIES_HELD, TRUE);
}

void series_schedule_end(SeriesSchedule *schedule)
{
    match_file_set_flag(schedule->parts.file, KEY_ENDED, TRUE);
}
