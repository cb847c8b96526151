#include "plugin/core/room/room-duels.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/jid.h"
#include "plugin/core/account.h"
#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"
#include "protocol/duel/duel.h"

#define ASKING_TIME (3 * DUEL_SECOND)
#define SLOW_ASKING_TIME (15 * DUEL_SECOND)
#define LISTINGS_LIMIT 200
#define LISTINGS_PER_NICK 50
#define FOLLOWED_LIMIT 16
/* A visitor cannot ask the room, and asks this many occupants one by one. */
#define PRIVATE_QUESTIONS 80

struct _RoomDuels {
    GObject parent;
    Account *account;
    char *room;
    GPtrArray *listings;
    GHashTable *followers; /* Listing -> Watch */
    gboolean follows_scores;
    gboolean is_asking;
    Alarm *alarm;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE(RoomDuels, room_duels, G_TYPE_OBJECT)

static void room_duels_finalize(GObject *object)
{
    RoomDuels *room_duels = PARLOUR_ROOM_DUELS(object);
    g_hash_table_unref(room_duels->followers);
    account_release(room_duels->account);
    alarm_free(room_duels->alarm);
    g_ptr_array_unref(room_duels->listings);
    g_free(room_duels->room);
    G_OBJECT_CLASS(room_duels_parent_class)->finalize(object);
}

static void room_duels_class_init(RoomDuelsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = room_duels_finalize;
    changed_signal = g_signal_new("changed", ROOM_DUELS_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 0);
}

static void on_asking_over(void *data)
{
    RoomDuels *room_duels = data;
    room_duels->is_asking = FALSE;
    g_signal_emit(room_duels, changed_signal, 0);
}

static void room_duels_init(RoomDuels *room_duels)
{
    room_duels->listings = g_ptr_array_new_with_free_func((GDestroyNotify)listing_free);
    room_duels->followers = g_hash_table_new_full(NULL, NULL, NULL, g_object_unref);
    room_duels->alarm = alarm_new(on_asking_over, room_duels);
}

const char *room_duels_account(RoomDuels *room_duels)
{
    return account_address(room_duels->account);
}

const char *room_duels_room(RoomDuels *room_duels)
{
    return room_duels->room;
}

const GPtrArray *room_duels_listings(RoomDuels *room_duels)
{
    return room_duels->listings;
}

static const Membership *current_room(const RoomDuels *room_duels)
{
    return account_room(room_duels->account, room_duels->room);
}

const char *room_duels_status(RoomDuels *room_duels)
{
    const Membership *room = current_room(room_duels);
    if (!room)
        return _("You are not in the room.");
    if (!membership_may_speak(room) && room->forbids_private)
        return _("This room leaves no way to ask for its games: a visitor may not speak here, and "
                 "private messages cannot be used.");
    return room_duels->is_asking ? _("Asking the room for its games…")
                                 : _("No game that can be watched is running in this room.");
}

void room_duels_ask_room(Account *account, const char *room, const XmlNode *question)
{
    const Membership *membership = account_room(account, room);
    if (membership && membership_may_speak(membership)) {
        account_send(account, question, ROUTE_ROOM, room);
        return;
    }
    if (!membership || membership->forbids_private || !pacer_is_empty(account_pacer(account)))
        return;
    const Presence *presence = account_presence(account);
    g_autoptr(GPtrArray) occupants = presence_list(presence, room);
    guint asked = 0;
    for (guint i = 0; i < occupants->len && asked < PRIVATE_QUESTIONS; i++) {
        if (presence_is_visitor(presence, occupants->pdata[i]))
            continue;
        account_send(account, question, ROUTE_PRIVATE, occupants->pdata[i]);
        asked++;
    }
}

static void room_duels_refresh(RoomDuels *room_duels)
{
    g_autoptr(XmlNode) question = message_new(MESSAGE_LIST, NULL);
    g_hash_table_remove_all(room_duels->followers);
    g_ptr_array_set_size(room_duels->listings, 0);
    room_duels_ask_room(room_duels->account, room_duels->room, question);
    room_duels->is_asking = TRUE;
    gboolean is_slow = account_spares_room(room_duels->account, room_duels->room);
    alarm_set(room_duels->alarm, clock_now() + (is_slow ? SLOW_ASKING_TIME : ASKING_TIME));
    g_signal_emit(room_duels, changed_signal, 0);
}

static gboolean is_player_in(const Listing *listing, const char *nick)
{
    return g_str_equal(listing->host, nick) || g_str_equal(listing->partner, nick);
}

/* Only a listing's own players can replace or end it; anyone else's is one more entry. */
static gboolean find_listing(const RoomDuels *room_duels, const XmlNode *element, const char *nick,
                             guint *index)
{
    for (*index = 0; *index < room_duels->listings->len; ++*index) {
        const Listing *listing = room_duels->listings->pdata[*index];
        const char *with = xml_get(element, "with");
        if (xml_is(element, "id", listing->id) && is_player_in(listing, nick) &&
            (!with || is_player_in(listing, with)))
            return TRUE;
    }
    return FALSE;
}

static gboolean has_space_for(const RoomDuels *room_duels, const char *nick)
{
    guint by_nick = 0;
    for (guint i = 0; i < room_duels->listings->len; i++)
        by_nick += g_str_equal(((Listing *)room_duels->listings->pdata[i])->host, nick);
    return room_duels->listings->len < LISTINGS_LIMIT && by_nick < LISTINGS_PER_NICK;
}

static void on_score(RoomDuels *room_duels, Watch *watch)
{
    const WatchView *view = watch_view(watch);
    for (guint i = 0; i < room_duels->listings->len && view->ready; i++) {
        Listing *listing = room_duels->listings->pdata[i];
        guint score[2] = {view->position.standing.score[PLAYER_A],
                          view->position.standing.score[PLAYER_B]};
        if (g_hash_table_lookup(room_duels->followers, listing) != watch ||
            memcmp(listing->score, score, sizeof score) == 0)
            continue;
        memcpy(listing->score, score, sizeof score);
        g_signal_emit(room_duels, changed_signal, 0);
    }
}

/* A move does not say what it found, so a live score takes dealing the game as an onlooker does. */
static void follow_scores(RoomDuels *room_duels)
{
    for (guint i = 0;
         room_duels->follows_scores && i < MIN(room_duels->listings->len, FOLLOWED_LIMIT); i++) {
        Listing *listing = room_duels->listings->pdata[i];
        if (g_hash_table_contains(room_duels->followers, listing))
            continue;
        Watch *watch = watch_new(room_duels->account, room_duels->room, listing, FALSE);
        g_hash_table_insert(room_duels->followers, listing, watch);
        g_signal_connect_swapped(watch, "changed", G_CALLBACK(on_score), room_duels);
    }
    g_signal_emit(room_duels, changed_signal, 0);
}

static void remove_listing(RoomDuels *room_duels, guint index)
{
    g_hash_table_remove(room_duels->followers, room_duels->listings->pdata[index]);
    g_ptr_array_remove_index(room_duels->listings, index);
}

static void on_message(RoomDuels *room_duels, const Message *message, const Origin *origin)
{
    const char *nick = jid_resource(origin->from);
    if ((message->kind != MESSAGE_LISTING && message->kind != MESSAGE_END) ||
        origin->route != ROUTE_ROOM || !g_str_equal(origin->bare, room_duels->room))
        return;
    guint index = 0;
    gboolean is_known = find_listing(room_duels, message->element, nick, &index);
    gboolean is_listed = message->kind == MESSAGE_LISTING;
    if (is_known && is_listed && index < FOLLOWED_LIMIT)
        return;
    if (is_known)
        remove_listing(room_duels, index);
    Listing *listing =
        is_listed && has_space_for(room_duels, nick) ? listing_read(message->element, nick) : NULL;
    if (listing)
        g_ptr_array_insert(room_duels->listings, (int)index, listing);
    if (listing || is_known)
        follow_scores(room_duels);
}

static gboolean is_present(const RoomDuels *room_duels, const char *nick)
{
    g_autofree char *address = g_strjoin("/", room_duels->room, nick, NULL);
    return presence_has(account_presence(room_duels->account), address);
}

static void note_departure(RoomDuels *room_duels, const char *nick, const char *renamed)
{
    for (guint i = room_duels->listings->len; i-- > 0;) {
        Listing *listing = room_duels->listings->pdata[i];
        if (!is_player_in(listing, nick))
            continue;
        char **own = g_str_equal(listing->host, nick) ? &listing->host : &listing->partner;
        if (renamed) {
            g_free(*own);
            *own = g_strdup(jid_resource(renamed));
        } else if (!is_present(room_duels, listing->host) &&
                   !is_present(room_duels, listing->partner)) {
            remove_listing(room_duels, i);
            follow_scores(room_duels);
        }
    }
}

static void on_peer_event(RoomDuels *room_duels, const PeerEvent *event)
{
    if (!event_concerns(event, room_duels->room))
        return;
    if (event->kind == EVENT_SELF || event->kind == EVENT_BOUNCE)
        room_duels_refresh(room_duels);
    else if (event->kind == EVENT_DEPARTURE && jid_resource(event->from))
        note_departure(room_duels, jid_resource(event->from), event->renamed);
}

RoomDuels *room_duels_new(Account *account, const char *room)
{
    RoomDuels *room_duels = g_object_new(ROOM_DUELS_TYPE, NULL);
    room_duels->account = account_hold(account);
    room_duels->room = g_strdup(room);
    g_signal_connect_object(account, "message", G_CALLBACK(on_message), room_duels,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(account, "peer-event", G_CALLBACK(on_peer_event), room_duels,
                            G_CONNECT_SWAPPED);
    room_duels_refresh(room_duels);
    return room_duels;
}

void room_duels_follow_scores(RoomDuels *room_duels)
{
    room_duels->follows_scores = TRUE;
    follow_scores(room_duels);
}

Watch *room_duels_watch(RoomDuels *room_duels, const Listing *listing)
{
    return watch_new(room_duels->account, room_duels->room, listing, TRUE);
}

Transcript *room_duels_open_transcript(RoomDuels *room_duels)
{
    return transcript_open(room_duels->account, PEER_ROOM, room_duels->room);
}
