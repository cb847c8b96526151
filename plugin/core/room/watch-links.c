#include "plugin/core/room/watch-links.h"

#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"
#include "plugin/core/room/room-lines.h"
#include "plugin/core/seats/chat/room-table.h"
#include "plugin/core/seats/page/link-list.h"
#include "plugin/core/seats/page/page-seat.h"

#define IDLE_TIME (2 * PAGE_OPEN_TIME)
/* More than a room can list, so that only the links of past games are forgotten. */
#define MOST_LINKS 256
#define MOST_DESCRIBED 10

struct WatchLink {
    WatchLinks *links;
    char *salt;
    char *token;
    char *page_id;
    Listing *listing; /* of the duel that it leads to now, which may be a rematch */
    Watch *watch;     /* or NULL */
    gint64 visited_at;
};

struct WatchLinks {
    MatchList *matches;
    Account *account;
    const PageHost *host;
    RoomDuels *duels;
    GPtrArray *all; /* of WatchLink, the oldest first */
    Alarm *alarm;
    void (*changed)(void *data);
    void *data;
};

/* Of WatchLinks. */
static GPtrArray *rooms_of(Account *account)
{
    GPtrArray *rooms = g_object_get_data(G_OBJECT(account), "watch-links");
    if (!rooms) {
        rooms = g_ptr_array_new();
        g_object_set_data_full(G_OBJECT(account), "watch-links", rooms,
                               (GDestroyNotify)g_ptr_array_unref);
    }
    return rooms;
}

static void link_free(void *data)
{
    WatchLink *link = data;
    g_clear_object(&link->watch);
    listing_free(link->listing);
    g_free(link->salt);
    g_free(link->token);
    g_free(link->page_id);
    g_free(link);
}

/* The same after a restart, whichever of the two lists the duel then. */
static char *salt_of(const WatchLinks *links, const Listing *listing)
{
    gboolean is_sorted = strcmp(listing->host, listing->partner) < 0;
    return g_strjoin("\n", room_duels_room(links->duels), listing->id,
                     is_sorted ? listing->host : listing->partner,
                     is_sorted ? listing->partner : listing->host, NULL);
}

static const Listing *find_listing(const WatchLinks *links, const char *id)
{
    const GPtrArray *listings = room_duels_listings(links->duels);
    for (guint i = 0; i < listings->len; i++) {
        if (g_str_equal(((const Listing *)listings->pdata[i])->id, id))
            return listings->pdata[i];
    }
    return NULL;
}

static void forget_oldest(WatchLinks *links)
{
    guint index = 0;
    while (index + 1 < links->all->len &&
           find_listing(links, ((WatchLink *)links->all->pdata[index])->listing->id))
        index++;
    g_ptr_array_remove_index(links->all, index);
}

static WatchLink *link_for(const WatchLinks *links, const Listing *listing)
{
    g_autofree char *salt = salt_of(links, listing);
    for (guint i = 0; i < links->all->len; i++) {
        if (g_str_equal(((WatchLink *)links->all->pdata[i])->salt, salt))
            return links->all->pdata[i];
    }
    return NULL;
}

static void add_link(WatchLinks *links, const Listing *listing)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *salt = salt_of(links, listing);
    char *token = link_list_token(account_address(links->account), salt, &error);
    if (!token) {
        account_report(links->account, error->message);
        return;
    }
    if (links->all->len == MOST_LINKS)
        forget_oldest(links);
    WatchLink link = {.links = links,
                      .salt = g_steal_pointer(&salt),
                      .token = token,
                      .page_id = token_digest(token),
                      .listing = listing_copy(listing)};
    g_ptr_array_add(links->all, g_memdup2(&link, sizeof link));
}

static void on_listings(WatchLinks *links)
{
    const GPtrArray *listings = room_duels_listings(links->duels);
    for (guint i = 0; i < listings->len; i++) {
        if (!link_for(links, listings->pdata[i]))
            add_link(links, listings->pdata[i]);
    }
    links->changed(links->data);
}

/* One that has seen the end is kept for its last board, and costs the room nothing. */
static gboolean is_following(const WatchLink *link)
{
    return link->watch && watch_view(link->watch)->outcome.ending == ENDING_NONE;
}

static void leave_unseen(void *data)
{
    WatchLinks *links = data;
    gint64 next = ALARM_OFF;
    for (guint i = 0; i < links->all->len; i++) {
        WatchLink *link = links->all->pdata[i];
        if (is_following(link) && clock_now() >= link->visited_at + IDLE_TIME)
            g_clear_object(&link->watch);
        else if (is_following(link))
            next = MIN(next, link->visited_at + IDLE_TIME);
    }
    alarm_set(links->alarm, next);
}

/* Players change their nicks, and go on to a rematch. */
static void update_listing(WatchLink *link, const char *id)
{
    const Listing *listing = find_listing(link->links, id);
    if (!listing)
        return;
    Listing *copy = listing_copy(listing);
    listing_free(link->listing);
    link->listing = copy;
}

static void on_watch_changed(WatchLink *link)
{
    update_listing(link, watch_id(link->watch));
    alarm_set(link->links->alarm, 0);
    link->links->host->changed(link->page_id, link->links->host->data);
}

static gboolean begin_watching(WatchLink *link)
{
    WatchLinks *links = link->links;
    guint followed = 0;
    for (guint i = 0; i < links->all->len; i++)
        followed += is_following(links->all->pdata[i]);
    if (followed >= WATCH_LINKS_MOST_FOLLOWED)
        return FALSE;
    update_listing(link, link->listing->id);
    link->watch = room_duels_watch(links->duels, link->listing);
    link->visited_at = clock_now();
    g_signal_connect_swapped(link->watch, "changed", G_CALLBACK(on_watch_changed), link);
    alarm_set(links->alarm, 0);
    return TRUE;
}

static WatchLink *visit(WatchLink *link)
{
    if (!link->watch && !begin_watching(link))
        return NULL;
    /* One that got no answer about a running duel is left to lapse, so that the next asks anew. */
    if (watch_view(link->watch)->ready || !find_listing(link->links, watch_id(link->watch)))
        link->visited_at = clock_now();
    return link;
}

WatchLink *watch_link_visit(Account *account, const char *page_id)
{
    const GPtrArray *rooms = rooms_of(account);
    for (guint room = 0; room < rooms->len; room++) {
        const GPtrArray *all = ((WatchLinks *)rooms->pdata[room])->all;
        for (guint i = 0; i < all->len; i++) {
            if (g_str_equal(((WatchLink *)all->pdata[i])->page_id, page_id))
                return visit(all->pdata[i]);
        }
    }
    return NULL;
}

const char *watch_link_page_id(const WatchLink *link)
{
    return link->page_id;
}

Watch *watch_link_watch(const WatchLink *link)
{
    return link->watch;
}

char *watch_links_describe(const WatchLinks *links)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    const GPtrArray *listings = room_duels_listings(links->duels);
    for (guint i = 0; i < listings->len && lines->len < MOST_DESCRIBED; i++) {
        const Listing *listing = listings->pdata[i];
        const WatchLink *link = link_for(links, listing);
        g_autofree char *url = link ? g_strconcat(links->host->url, "#", link->token, NULL) : NULL;
        /* By nick: a player's free choice of name is not ours to say. */
        if (url)
            g_ptr_array_add(
                lines, room_line_watch(listing->terms.rules, listing->host, listing->partner, url));
    }
    const GPtrArray *matches = match_list_all(links->matches);
    for (guint i = 0; i < matches->len && lines->len < MOST_DESCRIBED; i++) {
        char *line = room_table_offer_watching(matches->pdata[i], room_duels_room(links->duels));
        if (line)
            g_ptr_array_add(lines, line);
    }
    if (lines->len == 0)
        return NULL;
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("\n", (char **)lines->pdata);
}

WatchLinks *watch_links_new(MatchList *matches, const char *room, void (*changed)(void *data),
                            void *data)
{
    WatchLinks *links = g_new(WatchLinks, 1);
    *links = (WatchLinks){.matches = matches,
                          .account = match_list_account(matches),
                          .host = match_list_policy(matches)->pages,
                          .duels = room_duels_new(match_list_account(matches), room),
                          .all = g_ptr_array_new_with_free_func(link_free),
                          .alarm = alarm_new(leave_unseen, links),
                          .changed = changed,
                          .data = data};
    g_signal_connect_swapped(links->duels, "changed", G_CALLBACK(on_listings), links);
    g_ptr_array_add(rooms_of(links->account), links);
    return links;
}

void watch_links_free(WatchLinks *links)
{
    g_ptr_array_remove(rooms_of(links->account), links);
    g_ptr_array_unref(links->all);
    g_object_unref(links->duels);
    alarm_free(links->alarm);
    g_free(links);
}
