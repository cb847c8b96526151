#include "plugin/core/pacer.h"

#include <string.h>

#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"

/* The allowance is in thousandths of a byte, so that each millisecond earns a whole number. */
#define SCALE ((gint64)1000)
#define FULL (PACER_BURST_BYTES * SCALE)
#define SPARE (FULL / 4)

struct Pacer {
    const PacerOutlet *outlet;
    void *data;
    GQueue waiting;
    gint64 allowance;
    gint64 counted_at;
    gint64 awaited; /* the least allowance that someone waits for */
    Alarm *alarm;
};

static gboolean has_allowance(Pacer *pacer, gint64 wanted)
{
    gint64 now = clock_now();
    gint64 earned = CLAMP(now - pacer->counted_at, 0, FULL) * PACER_BYTES_PER_SECOND;
    pacer->allowance = MIN(pacer->allowance + earned, FULL);
    pacer->counted_at = now;
    if (pacer->allowance >= wanted)
        return TRUE;
    pacer->awaited = MIN(pacer->awaited, wanted);
    alarm_set(pacer->alarm, now + (pacer->awaited - pacer->allowance) / PACER_BYTES_PER_SECOND + 1);
    return FALSE;
}

static void drain(Pacer *pacer)
{
    while (pacer->waiting.length > 0 && has_allowance(pacer, 0)) {
        g_autofree char *stanza = g_queue_pop_head(&pacer->waiting);
        pacer->allowance -= (gint64)strlen(stanza) * SCALE;
        pacer->outlet->send(stanza, pacer->data);
    }
}

static void on_alarm(void *data)
{
    Pacer *pacer = data;
    pacer->awaited = FULL;
    drain(pacer);
    pacer->outlet->ready(pacer->data);
}

Pacer *pacer_new(const PacerOutlet *outlet, void *data)
{
    Pacer *pacer = g_new0(Pacer, 1);
    *pacer = (Pacer){.outlet = outlet, .data = data, .allowance = FULL, .awaited = FULL};
    pacer->alarm = alarm_new(on_alarm, pacer);
    return pacer;
}

void pacer_free(Pacer *pacer)
{
    pacer_discard(pacer);
    alarm_free(pacer->alarm);
    g_free(pacer);
}

gboolean pacer_is_clear(Pacer *pacer)
{
    return pacer_is_empty(pacer) && has_allowance(pacer, 0);
}

gboolean pacer_has_spare(Pacer *pacer)
{
    return pacer_is_empty(pacer) && has_allowance(pacer, SPARE);
}

void pacer_send(Pacer *pacer, char *stanza)
{
    g_queue_push_tail(&pacer->waiting, stanza);
    drain(pacer);
}

gboolean pacer_is_empty(const Pacer *pacer)
{
    return pacer->waiting.length == 0;
}

void pacer_discard(Pacer *pacer)
{
    g_queue_clear_full(&pacer->waiting, g_free);
}
