#include "plugin/core/room-pacer.h"

#include <string.h>

#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"

/* Programs that wait for the same moment must hear each other before they send. */
#define SPREAD_TIME 1500
/* Neither a crowd nor a flood may silence a player for so long that they count as gone. */
#define LONGEST_WAIT 60000
#define LONGEST_WAIT_SPREADS 30
#define SHARING_TIME 120000
#define MOST_BOOKED (5 * ROOM_PACE)
/* Whoever has a line for people sends within this time of the pause's end, and others after it. */
#define LINES_LEAD (SPREAD_TIME / 2)
/* Such an element is followed by a line that we do not hear, and so costs more. */
#define LINE_ALLOWANCE 1000
#define WAITING_LIMIT 100
#define REMEMBERED_POSTS 8

struct RoomPacer {
    char *room;
    const RoomOutlet *outlet;
    void *data;
    Alarm *alarm;
    GQueue waiting;
    GQueue sent;
    gboolean is_member;
    gboolean was_refused;
    gint64 booked_until; /* when the messages so far will have been paid for */
    /* The same with a line or a refusal, which not everybody counts. Booked on top of what the
     * others go on to send, it would put us behind them at every turn. */
    gint64 unheard_until;
    gint64 shared_until;
    gint64 line_slot_at; /* in the pause that others leave after our last element, or 0 */
    gint64 spread;
    gint64 waits_since;
};

static void post_free(void *data)
{
    Post *post = data;
    g_free(post->text);
    g_free(post->ticket);
    g_free(post->topic);
    g_free(post);
}

static gint64 paid_at(const RoomPacer *pacer)
{
    return MAX(pacer->booked_until, pacer->unheard_until);
}

static void book(RoomPacer *pacer, gint64 time, gboolean is_unheard)
{
    gint64 now = clock_now();
    gint64 from = MAX(is_unheard ? paid_at(pacer) : pacer->booked_until, now);
    *(is_unheard ? &pacer->unheard_until : &pacer->booked_until) =
        MIN(from + time, now + MOST_BOOKED);
    pacer->spread = g_random_int_range(0, SPREAD_TIME);
    pacer->line_slot_at = 0;
}

/* The limit takes a tenth more for each further line. */
static gint64 cost_of(const Post *post)
{
    gint64 cost = ROOM_PACE;
    for (const char *each = post->text; (each = strchr(each, '\n')); each++)
        cost += ROOM_PACE / 10;
    return cost;
}

static Post *first_line(const RoomPacer *pacer)
{
    const GList *link = pacer->waiting.head;
    while (link && ((const Post *)link->data)->topic)
        link = link->next;
    return link ? link->data : NULL;
}

static gint64 due_time(const RoomPacer *pacer, const Post *post)
{
    if (!room_pacer_is_slow(pacer) || (post->rank == POST_PRESSING && !pacer->was_refused))
        return 0;
    gint64 paid = paid_at(pacer);
    if (post->rank == POST_SPARE)
        return MAX(paid + LINES_LEAD + SPREAD_TIME / 4, pacer->waits_since) + pacer->spread;
    /* With the room to ourselves, a line need not be spread, and may follow its picture at once. */
    if (!post->topic && clock_now() >= pacer->shared_until && !pacer->was_refused)
        return paid - ROOM_PACE;
    if (!post->topic && pacer->line_slot_at > pacer->waits_since)
        return pacer->line_slot_at;
    gint64 turn = first_line(pacer) ? MAX(paid, pacer->waits_since) + pacer->spread / 2
                                    : MAX(paid + LINES_LEAD, pacer->waits_since) + pacer->spread;
    return MIN(turn, pacer->waits_since + LONGEST_WAIT + LONGEST_WAIT_SPREADS * pacer->spread);
}

/* Other programs do not hear a line, so several would take the same turn. It lets an element go
 * first, which they do hear. */
static Post *next_post(const RoomPacer *pacer)
{
    Post *first = pacer->waiting.head ? pacer->waiting.head->data : NULL;
    if (!first)
        return NULL;
    if (pacer->line_slot_at > pacer->waits_since)
        return first->rank != POST_PRESSING && first_line(pacer) ? first_line(pacer) : first;
    for (const GList *link = pacer->waiting.head; link; link = link->next) {
        Post *post = link->data;
        if (post->topic && post->rank != POST_SPARE)
            return post;
    }
    return first;
}

static void drain(RoomPacer *pacer)
{
    Post *post;
    while ((post = next_post(pacer)) && clock_now() >= due_time(pacer, post)) {
        g_queue_remove(&pacer->waiting, post);
        g_queue_push_head(&pacer->sent, post);
        if (pacer->sent.length > REMEMBERED_POSTS)
            post_free(g_queue_pop_tail(&pacer->sent));
        book(pacer, cost_of(post), !post->topic);
        pacer->waits_since = clock_now();
        pacer->line_slot_at = post->topic ? clock_now() + ROOM_PACE / 2 : 0;
        pacer->outlet->send(pacer->room, post, pacer->data);
    }
    alarm_set(pacer->alarm, post ? due_time(pacer, post) : ALARM_OFF);
}

static void on_alarm(void *data)
{
    RoomPacer *pacer = data;
    drain(pacer);
    pacer->outlet->ready(pacer->data);
}

RoomPacer *room_pacer_new(const char *room, const RoomOutlet *outlet, void *data)
{
    RoomPacer *pacer = g_new(RoomPacer, 1);
    *pacer = (RoomPacer){.room = g_strdup(room), .outlet = outlet, .data = data};
    pacer->spread = g_random_int_range(0, SPREAD_TIME);
    pacer->alarm = alarm_new(on_alarm, pacer);
    return pacer;
}

void room_pacer_free(RoomPacer *pacer)
{
    g_queue_clear_full(&pacer->waiting, post_free);
    g_queue_clear_full(&pacer->sent, post_free);
    alarm_free(pacer->alarm);
    g_free(pacer->room);
    g_free(pacer);
}

void room_pacer_set_member(RoomPacer *pacer, gboolean is_member)
{
    pacer->is_member = is_member;
}

gboolean room_pacer_is_slow(const RoomPacer *pacer)
{
    return !pacer->is_member || pacer->was_refused;
}

static GList *find_topic(const RoomPacer *pacer, const char *topic)
{
    GList *link = topic ? pacer->waiting.head : NULL;
    while (link && g_strcmp0(((const Post *)link->data)->topic, topic) != 0)
        link = link->next;
    return link;
}

/* Behind its equals, or before them if it has had its turn once. */
static void line_up(RoomPacer *pacer, Post *post, gboolean is_repeat)
{
    const Post *first = g_queue_peek_head(&pacer->waiting);
    if (!first || (first->rank == POST_SPARE && post->rank != POST_SPARE))
        pacer->waits_since = clock_now();
    GList *next = pacer->waiting.head;
    while (next && ((const Post *)next->data)->rank < post->rank + (is_repeat ? 0 : 1))
        next = next->next;
    g_queue_insert_before(&pacer->waiting, next, post);
}

void room_pacer_post(RoomPacer *pacer, Post post)
{
    Post *kept = g_memdup2(&post, sizeof post);
    GList *outdated = find_topic(pacer, post.topic);
    if (outdated) {
        post_free(outdated->data);
        outdated->data = kept;
    } else if (pacer->waiting.length < WAITING_LIMIT || post.rank < POST_ORDINARY) {
        line_up(pacer, kept, FALSE);
    } else {
        post_free(kept);
    }
    drain(pacer);
}

gboolean room_pacer_holds(const RoomPacer *pacer, const char *topic)
{
    return topic ? find_topic(pacer, topic) != NULL : pacer->waiting.length > 0;
}

void room_pacer_count(RoomPacer *pacer, gboolean is_by_member)
{
    /* Members keep to no pace, and would leave us no turn. */
    if (is_by_member && !pacer->was_refused)
        return;
    pacer->shared_until = clock_now() + SHARING_TIME;
    gboolean leads_line = clock_now() < pacer->booked_until + LINES_LEAD;
    book(pacer, ROOM_PACE, FALSE);
    if (leads_line)
        pacer->unheard_until = MAX(pacer->unheard_until, pacer->booked_until + LINE_ALLOWANCE);
}

static int lacks_id(const void *data, const void *id)
{
    const Post *post = data;
    return !strstr(post->ticket ? post->ticket : post->text, id);
}

gboolean room_pacer_note_refusal(RoomPacer *pacer, const char *id)
{
    pacer->was_refused = TRUE;
    book(pacer, 2 * ROOM_PACE, TRUE);
    GList *link = g_queue_find_custom(&pacer->sent, id, lacks_id);
    Post *post = link ? link->data : NULL;
    gboolean is_known = g_queue_remove(&pacer->sent, post);
    if (post && find_topic(pacer, post->topic))
        post_free(post);
    else if (post)
        line_up(pacer, post, TRUE);
    drain(pacer);
    return is_known;
}
