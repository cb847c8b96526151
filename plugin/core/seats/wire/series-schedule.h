/* Between two games of a series: when the next is called. The file of the finished game stays
 * in the open folder until then, which is how a series outlasts a restart. */
#pragma once

#include "plugin/core/seats/wire/parts.h"

typedef struct SeriesSchedule SeriesSchedule;

/* To be freed with g_free(). */
SeriesSchedule *series_schedule_new(const WireParts *parts);
/* TRUE, once, when the next game is to be called. */
gboolean series_schedule_tick(SeriesSchedule *schedule, gboolean is_attended);
/* When that will be, or DUEL_NEVER. */
gint64 series_schedule_deadline(const SeriesSchedule *schedule);
/* A player asks for it. */
void series_schedule_hurry(SeriesSchedule *schedule);
/* From now on only a player calls it. */
void series_schedule_hold(SeriesSchedule *schedule);
/* The next game has begun, or a player has refused it. */
void series_schedule_end(SeriesSchedule *schedule);
