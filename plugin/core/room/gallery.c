#include "plugin/core/room/gallery.h"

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

struct _Gallery {
    GObject parent;
    Account *account;
    char *room;
    GPtrArray *listings;
    GHashTable *followers; /* Listing -> Watch */
    gboolean is_asking;
    Alarm *alarm;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE(Gallery, gallery, G_TYPE_OBJECT)

static void gallery_finalize(GObject *object)
{
    Gallery *gallery = PARLOUR_GALLERY(object);
    g_hash_table_unref(gallery->followers);
    account_release(gallery->account);
    alarm_free(gallery->alarm);
    g_ptr_array_unref(gallery->listings);
    g_free(gallery->room);
    G_OBJECT_CLASS(gallery_parent_class)->finalize(object);
}

static void gallery_class_init(GalleryClass *class)
{
    G_OBJECT_CLASS(class)->finalize = gallery_finalize;
    changed_signal = g_signal_new("changed", GALLERY_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
}

static void on_asking_over(void *data)
{
    Gallery *gallery = data;
    gallery->is_asking = FALSE;
    g_signal_emit(gallery, changed_signal, 0);
}

static void gallery_init(Gallery *gallery)
{
    gallery->listings = g_ptr_array_new_with_free_func((GDestroyNotify)listing_free);
    gallery->followers = g_hash_table_new_full(NULL, NULL, NULL, g_object_unref);
    gallery->alarm = alarm_new(on_asking_over, gallery);
}

const char *gallery_room(Gallery *gallery)
{
    return gallery->room;
}

const GPtrArray *gallery_listings(Gallery *gallery)
{
    return gallery->listings;
}

static const Membership *current_room(const Gallery *gallery)
{
    return account_room(gallery->account, gallery->room);
}

const char *gallery_status(Gallery *gallery)
{
    const Membership *room = current_room(gallery);
    if (!room)
        return _("You are not in the room.");
    if (!membership_may_speak(room) && room->forbids_private)
        return _("This room leaves no way to ask for its games: a visitor may not speak here, and "
                 "private messages cannot be used.");
    return gallery->is_asking ? _("Asking the room for its games…")
                              : _("No game that can be watched is running in this room.");
}

void gallery_ask_room(Account *account, const char *room, const XmlNode *question)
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

static void gallery_refresh(Gallery *gallery)
{
    g_autoptr(XmlNode) question = message_new(MESSAGE_LIST, NULL);
    g_hash_table_remove_all(gallery->followers);
    g_ptr_array_set_size(gallery->listings, 0);
    gallery_ask_room(gallery->account, gallery->room, question);
    gallery->is_asking = TRUE;
    gboolean is_slow = account_spares_room(gallery->account, gallery->room);
    alarm_set(gallery->alarm, clock_now() + (is_slow ? SLOW_ASKING_TIME : ASKING_TIME));
    g_signal_emit(gallery, changed_signal, 0);
}

static gboolean is_player_in(const Listing *listing, const char *nick)
{
    return g_str_equal(listing->host, nick) || g_str_equal(listing->partner, nick);
}

/* Only a listing's own players can replace or end it; anyone else's is one more entry. */
static gboolean find_listing(const Gallery *gallery, const XmlNode *element, const char *nick,
                             guint *index)
{
    for (*index = 0; *index < gallery->listings->len; ++*index) {
        const Listing *listing = gallery->listings->pdata[*index];
        const char *with = xml_get(element, "with");
        if (xml_is(element, "id", listing->id) && is_player_in(listing, nick) &&
            (!with || is_player_in(listing, with)))
            return TRUE;
    }
    return FALSE;
}

static gboolean has_space_for(const Gallery *gallery, const char *nick)
{
    guint by_nick = 0;
    for (guint i = 0; i < gallery->listings->len; i++)
        by_nick += g_str_equal(((Listing *)gallery->listings->pdata[i])->host, nick);
    return gallery->listings->len < LISTINGS_LIMIT && by_nick < LISTINGS_PER_NICK;
}

static void on_score(Gallery *gallery, Watch *watch)
{
    const WatchView *view = watch_view(watch);
    for (guint i = 0; i < gallery->listings->len && view->ready; i++) {
        Listing *listing = gallery->listings->pdata[i];
        guint score[2] = {view->field.score[PLAYER_A], view->field.score[PLAYER_B]};
        if (g_hash_table_lookup(gallery->followers, listing) != watch ||
            memcmp(listing->score, score, sizeof score) == 0)
            continue;
        memcpy(listing->score, score, sizeof score);
        g_signal_emit(gallery, changed_signal, 0);
    }
}

/* A move does not say what it found, so a live score takes dealing the game as an onlooker does. */
static void follow_scores(Gallery *gallery)
{
    for (guint i = 0; i < MIN(gallery->listings->len, FOLLOWED_LIMIT); i++) {
        Listing *listing = gallery->listings->pdata[i];
        if (g_hash_table_contains(gallery->followers, listing))
            continue;
        Watch *watch = watch_new(gallery->account, gallery->room, listing, FALSE);
        g_hash_table_insert(gallery->followers, listing, watch);
        g_signal_connect_swapped(watch, "changed", G_CALLBACK(on_score), gallery);
    }
    g_signal_emit(gallery, changed_signal, 0);
}

static void remove_listing(Gallery *gallery, guint index)
{
    g_hash_table_remove(gallery->followers, gallery->listings->pdata[index]);
    g_ptr_array_remove_index(gallery->listings, index);
}

static void on_message(Gallery *gallery, const Message *message, const Origin *origin)
{
    const char *nick = jid_resource(origin->from);
    if ((message->kind != MESSAGE_LISTING && message->kind != MESSAGE_END) ||
        origin->route != ROUTE_ROOM || !g_str_equal(origin->bare, gallery->room))
        return;
    guint index = 0;
    gboolean is_known = find_listing(gallery, message->element, nick, &index);
    gboolean is_listed = message->kind == MESSAGE_LISTING;
    if (is_known && is_listed && index < FOLLOWED_LIMIT)
        return;
    if (is_known)
        remove_listing(gallery, index);
    Listing *listing =
        is_listed && has_space_for(gallery, nick) ? listing_read(message->element, nick) : NULL;
    if (listing)
        g_ptr_array_insert(gallery->listings, (int)index, listing);
    if (listing || is_known)
        follow_scores(gallery);
}

static gboolean is_present(const Gallery *gallery, const char *nick)
{
    g_autofree char *address = g_strjoin("/", gallery->room, nick, NULL);
    return presence_has(account_presence(gallery->account), address);
}

static void note_departure(Gallery *gallery, const char *nick, const char *renamed)
{
    for (guint i = gallery->listings->len; i-- > 0;) {
        Listing *listing = gallery->listings->pdata[i];
        if (!is_player_in(listing, nick))
            continue;
        char **own = g_str_equal(listing->host, nick) ? &listing->host : &listing->partner;
        if (renamed) {
            g_free(*own);
            *own = g_strdup(jid_resource(renamed));
        } else if (!is_present(gallery, listing->host) && !is_present(gallery, listing->partner)) {
            remove_listing(gallery, i);
            follow_scores(gallery);
        }
    }
}

static void on_news(Gallery *gallery, const News *news)
{
    if (!news_concerns(news, gallery->room))
        return;
    if (news->kind == NEWS_SELF || news->kind == NEWS_BOUNCE)
        gallery_refresh(gallery);
    else if (news->kind == NEWS_DEPARTURE && jid_resource(news->from))
        note_departure(gallery, jid_resource(news->from), news->renamed);
}

Gallery *gallery_new(Account *account, const char *room)
{
    Gallery *gallery = g_object_new(GALLERY_TYPE, NULL);
    gallery->account = account_hold(account);
    gallery->room = g_strdup(room);
    g_signal_connect_object(account, "message", G_CALLBACK(on_message), gallery, G_CONNECT_SWAPPED);
    g_signal_connect_object(account, "news", G_CALLBACK(on_news), gallery, G_CONNECT_SWAPPED);
    gallery_refresh(gallery);
    return gallery;
}

Watch *gallery_watch(Gallery *gallery, const Listing *listing)
{
    return watch_new(gallery->account, gallery->room, listing, TRUE);
}
