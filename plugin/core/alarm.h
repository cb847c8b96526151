/* A timer on clock_now() that can be moved. Unset, it never wakes the process. */
#pragma once

#include <glib.h>

#define ALARM_OFF G_MAXINT64

typedef struct Alarm Alarm;
typedef void (*AlarmRing)(void *data);

Alarm *alarm_new(AlarmRing ring, void *data);
void alarm_free(Alarm *alarm);
/* It rings once. */
void alarm_set(Alarm *alarm, gint64 time);
