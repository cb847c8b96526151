#include "plugin/core/match/ringing.h"

#include "plugin/core/clock.h"

/* Long enough for a terminal client to notice the stanza and start the game process. */
#define RING_TIME (6 * DUEL_SECOND)

struct Ringing {
    GHashTable *replies; /* device -> CLOSE_NONE while it rings, or why it does not */
    gint64 due_at;
    gboolean has_rung;
};

Ringing *ringing_new(void)
{
    Ringing *ringing = g_new0(Ringing, 1);
    ringing->replies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ringing_restart(ringing);
    return ringing;
}

void ringing_free(Ringing *ringing)
{
    g_hash_table_unref(ringing->replies);
    g_free(ringing);
}

void ringing_restart(Ringing *ringing)
{
    g_hash_table_remove_all(ringing->replies);
    ringing->due_at = clock_now() + RING_TIME;
}

void ringing_hear(Ringing *ringing, const Message *reply, const char *device)
{
    CloseReason reason = CLOSE_NONE;
    if (reply->kind == MESSAGE_DECLINE) {
        reason = close_reason_from_name(xml_get(reply->element, "reason"));
        if (!close_reason_is_refusal(reason))
            reason = CLOSE_DECLINED;
    }
    ringing->has_rung = TRUE;
    /* Devices that share a nick share an address too: one that rings is not silenced by another. */
    gpointer earlier = NULL;
    if (reason != CLOSE_DECLINED &&
        g_hash_table_lookup_extended(ringing->replies, device, NULL, &earlier) &&
        GPOINTER_TO_INT(earlier) == CLOSE_NONE)
        return;
    g_hash_table_insert(ringing->replies, g_strdup(device), GINT_TO_POINTER(reason));
}

void ringing_note_departure(Ringing *ringing, const char *device)
{
    if (g_hash_table_contains(ringing->replies, device))
        g_hash_table_insert(ringing->replies, g_strdup(device), GINT_TO_POINTER(CLOSE_PEER_LEFT));
}

void ringing_note_arrival(Ringing *ringing, const char *device)
{
    g_hash_table_remove(ringing->replies, device);
}

void ringing_correct(const Ringing *ringing, GPtrArray *devices)
{
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, ringing->replies);
    for (gpointer device, reason; g_hash_table_iter_next(&iter, &device, &reason);) {
        guint index = 0;
        if (g_ptr_array_find_with_equal_func(devices, device, g_str_equal, &index))
            g_ptr_array_remove_index(devices, index);
        if (GPOINTER_TO_INT(reason) == CLOSE_NONE)
            g_ptr_array_add(devices, g_strdup(device));
    }
}

/* A device that cannot play speaks only for itself, so its refusal stands once none rings. */
CloseReason ringing_verdict(const Ringing *ringing, guint devices)
{
    CloseReason verdict = CLOSE_NONE;
    gboolean may_ring =
        g_hash_table_size(ringing->replies) < devices && clock_now() < ringing->due_at;
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, ringing->replies);
    for (gpointer reason; g_hash_table_iter_next(&iter, NULL, &reason);) {
        verdict = GPOINTER_TO_INT(reason);
        if (verdict == CLOSE_DECLINED)
            return verdict;
        may_ring |= verdict == CLOSE_NONE;
    }
    return may_ring ? CLOSE_NONE : verdict;
}

gboolean ringing_is_silent(const Ringing *ringing)
{
    return !ringing->has_rung && clock_now() >= ringing->due_at;
}

gint64 ringing_deadline(const Ringing *ringing)
{
    return ringing->due_at > clock_now() ? ringing->due_at : DUEL_NEVER;
}
