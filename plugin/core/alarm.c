/* All alarms share one source, since the main loop visits every source in each of its rounds, and
 * a bot has an alarm for each game that is awake. */
#include "plugin/core/alarm.h"

#include "plugin/core/clock.h"

struct Alarm {
    gint64 time;
    AlarmRing ring;
    void *data;
    GSequenceIter *place; /* in `waiting` or `due`; NULL while it is off */
};

static GSequence *waiting; /* the earliest first */
static GSequence *due;     /* in this round; one that is set again meanwhile waits for the next */

static Alarm *first_of(GSequence *alarms)
{
    return g_sequence_is_empty(alarms) ? NULL : g_sequence_get(g_sequence_get_begin_iter(alarms));
}

static gboolean prepare(GSource *source, int *timeout)
{
    const Alarm *next = first_of(waiting);
    *timeout = next ? (int)CLAMP(next->time - clock_now(), 0, G_MAXINT) : -1;
    return *timeout == 0;
}

static gboolean check(GSource *source)
{
    int timeout = 0;
    return prepare(source, &timeout);
}

static gboolean dispatch(GSource *source, GSourceFunc unused, gpointer unused_data)
{
    gint64 now = clock_now();
    for (Alarm *alarm; (alarm = first_of(waiting)) && alarm->time <= now;)
        g_sequence_move(alarm->place, g_sequence_get_end_iter(due));
    for (Alarm *alarm; (alarm = first_of(due));) {
        alarm_set(alarm, ALARM_OFF);
        alarm->ring(alarm->data);
    }
    return G_SOURCE_CONTINUE;
}

static void start(void)
{
    static GSourceFuncs functions = {.prepare = prepare, .check = check, .dispatch = dispatch};
    waiting = g_sequence_new(NULL);
    due = g_sequence_new(NULL);
    g_autoptr(GSource) source = g_source_new(&functions, sizeof(GSource));
    g_source_set_can_recurse(source, TRUE);
    g_source_attach(source, NULL);
}

Alarm *alarm_new(AlarmRing ring, void *data)
{
    if (!waiting)
        start();
    return g_memdup2(&(Alarm){.time = ALARM_OFF, .ring = ring, .data = data}, sizeof(Alarm));
}

void alarm_free(Alarm *alarm)
{
    alarm_set(alarm, ALARM_OFF);
    g_free(alarm);
}

static int compare(const void *one, const void *other, void *unused)
{
    gint64 first = ((const Alarm *)one)->time;
    gint64 second = ((const Alarm *)other)->time;
    return (first > second) - (first < second);
}

void alarm_set(Alarm *alarm, gint64 time)
{
    g_clear_pointer(&alarm->place, g_sequence_remove);
    alarm->time = time;
    if (time != ALARM_OFF)
        alarm->place = g_sequence_insert_sorted(waiting, alarm, compare, NULL);
}
