#include "plugin/core/pacer.h"

#include <string.h>

#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"

/* The allowance is in thousandths of a byte, so that each millisecond earns a whole number. */
#define SCALE ((gint64)1000)
#define FULL (PACER_BURST_BYTES * SCALE)
#define SPARE (FULL / 4)
/* Turns leave this much untouched, so that a duel's move never waits behind them. */
#define RESERVE (FULL / 3)

typedef struct {
    PacerTurn take;
    void *data;
    GDestroyNotify forget;
} Waiter;

struct Pacer {
    const PacerOutlet *outlet;
    void *data;
    GQueue waiting;
    GQueue waiters;     /* for a turn */
    const void *served; /* whose turn it is now */
    gboolean was_refused;
    gint64 allowance;
    gint64 counted_at;
    gint64 awaited; /* the least allowance that someone waits for */
    Alarm *alarm;
};

static void earn(Pacer *pacer)
{
    gint64 now = clock_now();
    gint64 earned = CLAMP(now - pacer->counted_at, 0, FULL) * PACER_BYTES_PER_SECOND;
    pacer->allowance = MIN(pacer->allowance + earned, FULL);
    pacer->counted_at = now;
}

static gboolean has_allowance(Pacer *pacer, gint64 wanted)
{
    earn(pacer);
    if (pacer->allowance >= wanted)
        return TRUE;
    pacer->awaited = MIN(pacer->awaited, wanted);
    alarm_set(pacer->alarm,
              pacer->counted_at + (pacer->awaited - pacer->allowance) / PACER_BYTES_PER_SECOND + 1);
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

static void waiter_free(void *data)
{
    Waiter *waiter = data;
    if (waiter->forget)
        waiter->forget(waiter->data);
    g_free(waiter);
}

static gboolean has_turn_to_give(Pacer *pacer)
{
    return pacer_is_empty(pacer) && has_allowance(pacer, RESERVE);
}

static void give_turns(Pacer *pacer)
{
    while (pacer->waiters.length > 0 && has_turn_to_give(pacer)) {
        Waiter *waiter = g_queue_pop_head(&pacer->waiters);
        pacer->served = waiter->data;
        waiter->take(waiter->data);
        pacer->served = NULL;
        waiter_free(waiter);
    }
}

static void on_alarm(void *data)
{
    Pacer *pacer = data;
    gboolean is_news = pacer->was_refused || !pacer_is_empty(pacer);
    pacer->awaited = FULL;
    pacer->was_refused = FALSE;
    drain(pacer);
    give_turns(pacer);
    if (is_news || pacer->waiters.length == 0)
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

static gboolean offers(Pacer *pacer, gint64 wanted)
{
    gboolean has_room = pacer_is_empty(pacer) && has_allowance(pacer, wanted);
    pacer->was_refused |= !has_room;
    return has_room;
}

gboolean pacer_is_clear(Pacer *pacer)
{
    return offers(pacer, 0);
}

gboolean pacer_has_spare(Pacer *pacer)
{
    return offers(pacer, SPARE);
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
    g_queue_clear_full(&pacer->waiters, waiter_free);
}

static int is_other_than(const void *waiter, const void *data)
{
    return ((const Waiter *)waiter)->data != data;
}

gboolean pacer_take_turn(Pacer *pacer, PacerTurn take, void *data, GDestroyNotify forget)
{
    if (pacer->served == data) {
        pacer->served = NULL;
        return TRUE;
    }
    if (has_turn_to_give(pacer) && pacer->waiters.length == 0)
        return TRUE;
    if (!g_queue_find_custom(&pacer->waiters, data, is_other_than))
        g_queue_push_tail(&pacer->waiters,
                          g_memdup2(&(Waiter){take, data, forget}, sizeof(Waiter)));
    return FALSE;
}

void pacer_leave_queue(Pacer *pacer, const void *data)
{
    GList *link = g_queue_find_custom(&pacer->waiters, data, is_other_than);
    if (!link)
        return;
    waiter_free(link->data);
    g_queue_delete_link(&pacer->waiters, link);
}

gboolean pacer_has_waiters(const Pacer *pacer)
{
    return pacer->waiters.length > 0;
}

void pacer_charge(Pacer *pacer, gssize bytes)
{
    earn(pacer);
    pacer->allowance = MIN(pacer->allowance - bytes * SCALE, FULL);
    if (bytes < 0 && pacer->waiters.length > 0)
        alarm_set(pacer->alarm, 0);
}
