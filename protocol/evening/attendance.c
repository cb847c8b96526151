/* The other programs in the room: who they are, and when we owe them a message. */
#include "protocol/evening/internal.h"

/* Long enough for a game process to start and answer. */
#define GREETING_TIME 3000
#define LONGEST_CATCHING_UP 120000
#define SHARING_DELAY 5000

static void companion_free(Companion *companion)
{
    g_free(companion->nick);
    g_free(companion);
}

void attendance_init(Attendance *attendance, const Ledger *ledger)
{
    *attendance = (Attendance){
        .companions = g_ptr_array_new_with_free_func((GDestroyNotify)companion_free),
        .exchange = exchange_new(ledger),
        .unsent = g_array_new(FALSE, FALSE, sizeof(FactRef)),
        .speak_at = EVENING_NEVER,
    };
}

void attendance_clear(Attendance *attendance)
{
    g_free(attendance->nick);
    g_ptr_array_unref(attendance->companions);
    exchange_free(attendance->exchange);
    g_array_unref(attendance->unsent);
}

const GPtrArray *evening_company(const Evening *evening)
{
    return evening->attendance.companions;
}

const Companion *attendance_find(const Attendance *attendance, const char *nick)
{
    for (guint i = 0; i < attendance->companions->len; i++) {
        const Companion *companion = attendance->companions->pdata[i];
        if (g_str_equal(companion->nick, nick))
            return companion;
    }
    return NULL;
}

const Companion *evening_companion(const Evening *evening, const PublicKey *key)
{
    const GPtrArray *companions = evening->attendance.companions;
    for (guint i = companions->len; i-- > 0;) {
        const Companion *companion = companions->pdata[i];
        if (SAME_BYTES(&companion->key, key))
            return companion;
    }
    return NULL;
}

void attendance_speak_by(Evening *evening, gint64 time)
{
    evening->attendance.speak_at = MIN(evening->attendance.speak_at, time);
}

void attendance_announce(Evening *evening, const FactRef *ref)
{
    g_array_append_vals(evening->attendance.unsent, ref, 1);
    attendance_speak_by(evening, evening->now);
}

void evening_note_departure(Evening *evening, const char *nick, const char *new_nick)
{
    Attendance *attendance = &evening->attendance;
    Companion *companion = (Companion *)attendance_find(attendance, nick);
    exchange_forget(attendance->exchange, nick);
    if (!companion || !new_nick || attendance_find(attendance, new_nick)) {
        g_ptr_array_remove(attendance->companions, companion);
        return;
    }
    g_free(companion->nick);
    companion->nick = g_strdup(new_nick);
}

static gint64 caught_up_time(const Attendance *attendance)
{
    gboolean lacks_facts =
        !attendance->knows_present && exchange_deadline(attendance->exchange) != EVENING_NEVER;
    return attendance->arrived_at + (lacks_facts ? LONGEST_CATCHING_UP : GREETING_TIME);
}

void attendance_act(Evening *evening)
{
    if (evening->now >= caught_up_time(&evening->attendance))
        evening->attendance.is_catching_up = FALSE;
    if (evening->attendance.owes_digest && !exchange_is_receiving(evening->attendance.exchange))
        attendance_speak_by(evening, evening->now + SHARING_DELAY);
}

gboolean evening_is_catching_up(const Evening *evening)
{
    return evening->attendance.is_catching_up;
}

gint64 evening_deadline(const Evening *evening)
{
    const Attendance *attendance = &evening->attendance;
    if (!attendance->nick)
        return EVENING_NEVER;
    gint64 deadline = MIN(attendance->speak_at, exchange_deadline(attendance->exchange));
    if (attendance->is_catching_up)
        deadline = MIN(deadline, caught_up_time(attendance));
    return MIN(deadline, MIN(evening->entrance.deadline, evening->herald.due));
}
