#include "plugin/core/seats/wire/ring-replies.h"

#include "plugin/core/clock.h"

/* Long enough for a terminal client to notice the stanza and start the game process. */
#define RING_TIME (6 * DUEL_SECOND)

struct RingReplies {
    GHashTable *replies; /* device -> CLOSE_NONE while it rings, or why it does not */
    gint64 due_at;
    gboolean has_rung;
};

RingReplies *ring_replies_new(void)
{
    RingReplies *replies = g_new0(RingReplies, 1);
    replies->replies = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ring_replies_restart(replies);
    return replies;
}

void ring_replies_free(RingReplies *replies)
{
    g_hash_table_unref(replies->replies);
    g_free(replies);
}

void ring_replies_restart(RingReplies *replies)
{
    g_hash_table_remove_all(replies->replies);
    replies->due_at = clock_now() + RING_TIME;
}

void ring_replies_hear(RingReplies *replies, const Message *reply, const char *device)
{
    CloseReason reason = CLOSE_NONE;
    if (reply->kind == MESSAGE_DECLINE) {
        reason = close_reason_from_name(xml_get(reply->element, "reason"));
        if (!close_reason_is_refusal(reason))
            reason = CLOSE_DECLINED;
    }
    replies->has_rung = TRUE;
    /* Devices that share a nick share an address too: one that rings is not silenced by another. */
    gpointer earlier = NULL;
    if (reason != CLOSE_DECLINED &&
        g_hash_table_lookup_extended(replies->replies, device, NULL, &earlier) &&
        GPOINTER_TO_INT(earlier) == CLOSE_NONE)
        return;
    g_hash_table_insert(replies->replies, g_strdup(device), GINT_TO_POINTER(reason));
}

void ring_replies_note_departure(RingReplies *replies, const char *device)
{
    if (g_hash_table_contains(replies->replies, device))
        g_hash_table_insert(replies->replies, g_strdup(device), GINT_TO_POINTER(CLOSE_PEER_LEFT));
}

void ring_replies_note_arrival(RingReplies *replies, const char *device)
{
    g_hash_table_remove(replies->replies, device);
}

void ring_replies_correct(const RingReplies *replies, GPtrArray *devices)
{
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, replies->replies);
    for (gpointer device, reason; g_hash_table_iter_next(&iter, &device, &reason);) {
        guint index = 0;
        if (g_ptr_array_find_with_equal_func(devices, device, g_str_equal, &index))
            g_ptr_array_remove_index(devices, index);
        if (GPOINTER_TO_INT(reason) == CLOSE_NONE)
            g_ptr_array_add(devices, g_strdup(device));
    }
}

/* A device that cannot play speaks only for itself, so its refusal stands once none rings. */
CloseReason ring_replies_verdict(const RingReplies *replies, guint devices)
{
    CloseReason verdict = CLOSE_NONE;
    gboolean may_ring =
        g_hash_table_size(replies->replies) < devices && clock_now() < replies->due_at;
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, replies->replies);
    for (gpointer reason; g_hash_table_iter_next(&iter, NULL, &reason);) {
        verdict = GPOINTER_TO_INT(reason);
        if (verdict == CLOSE_DECLINED)
            return verdict;
        may_ring |= verdict == CLOSE_NONE;
    }
    return may_ring ? CLOSE_NONE : verdict;
}

gboolean ring_replies_is_silent(const RingReplies *replies)
{
    return !replies->has_rung && clock_now() >= replies->due_at;
}

gint64 ring_replies_deadline(const RingReplies *replies)
{
    return replies->due_at > clock_now() ? replies->due_at : DUEL_NEVER;
}
