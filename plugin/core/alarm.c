#include "plugin/core/alarm.h"

#include "plugin/core/clock.h"

struct Alarm {
    GSource source;
    gint64 time;
    AlarmRing ring;
    void *data;
};

static gboolean prepare(GSource *source, int *timeout)
{
    gint64 time = ((Alarm *)source)->time;
    *timeout = time == ALARM_OFF ? -1 : (int)CLAMP(time - clock_now(), 0, G_MAXINT);
    return *timeout == 0;
}

static gboolean check(GSource *source)
{
    return clock_now() >= ((Alarm *)source)->time;
}

static gboolean dispatch(GSource *source, GSourceFunc unused, gpointer unused_data)
{
    Alarm *alarm = (Alarm *)source;
    alarm->time = ALARM_OFF;
    alarm->ring(alarm->data);
    return G_SOURCE_CONTINUE;
}

Alarm *alarm_new(AlarmRing ring, void *data)
{
    static GSourceFuncs functions = {.prepare = prepare, .check = check, .dispatch = dispatch};
    Alarm *alarm = (Alarm *)g_source_new(&functions, sizeof *alarm);
    alarm->time = ALARM_OFF;
    alarm->ring = ring;
    alarm->data = data;
    g_source_attach(&alarm->source, NULL);
    return alarm;
}

void alarm_free(Alarm *alarm)
{
    g_source_destroy(&alarm->source);
    g_source_unref(&alarm->source);
}

void alarm_set(Alarm *alarm, gint64 time)
{
    alarm->time = time;
}
