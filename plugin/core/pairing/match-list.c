#include "plugin/core/pairing/match-list.h"

#include <string.h>

#include "base/jid.h"
#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"
#include "plugin/core/disk/game-index.h"
#include "plugin/core/pairing/seating.h"

/* So that thousands which fall due together neither fill the memory nor hold up a game. */
#define WAKE_BATCH 20
#define WAKE_INTERVAL (5 * DUEL_SECOND)

struct _MatchList {
    GObject parent;
    Account *account;
    const Policy *policy;
    GameIndex *index;
    GPtrArray *matches;
    Alarm *alarm;
    gint64 woke_batch_at;
    guint turn;           /* which match sends first when the pacer lets us */
    GHashTable *reported; /* ids of files that the player has been told about */
};

G_DEFINE_FINAL_TYPE(MatchList, match_list, G_TYPE_OBJECT)

Account *match_list_account(const MatchList *list)
{
    return list->account;
}

const Policy *match_list_policy(const MatchList *list)
{
    return list->policy;
}

const GPtrArray *match_list_all(const MatchList *list)
{
    return list->matches;
}

static void *hold(const void *match, void *unused)
{
    return g_object_ref((void *)match);
}

GPtrArray *match_list_hold_all(const MatchList *list)
{
    return g_ptr_array_copy(list->matches, hold, NULL);
}

Match *match_list_search(const MatchList *list, MatchTest test, const void *data)
{
    for (guint i = list->matches->len; i-- > 0;) {
        if (test(list->matches->pdata[i], data))
            return list->matches->pdata[i];
    }
    return NULL;
}

static gboolean has_id(const Match *match, const void *id)
{
    return SAME_BYTES(&duel_state(match_duel(match))->id, (const GameId *)id);
}

Match *match_list_find_id(const MatchList *list, const GameId *id)
{
    return match_list_search(list, has_id, id);
}

Match *match_list_find_with(const MatchList *list, const char *peer, MatchPhase phase)
{
    for (guint i = 0; i < list->matches->len; i++) {
        Match *match = list->matches->pdata[i];
        if (match_phase(match) == phase && g_str_equal(match_peer(match, NULL), peer) &&
            match_has_owner(match))
            return match;
    }
    return NULL;
}

Activity match_list_activity(const MatchList *list)
{
    Activity activity = 0;
    for (guint i = 0; i < list->matches->len; i++)
        activity |= match_activity(list->matches->pdata[i]);
    return activity;
}

gboolean match_is_stand_in(const Match *match)
{
    return match_phase(match) == MATCH_CLOSED && !match_file_exists(match_file(match));
}

static void set_alarm(MatchList *list)
{
    gint64 due_at = account_is_online(list->account) ? game_index_next_due(list->index) : ALARM_OFF;
    alarm_set(list->alarm, MAX(due_at, list->woke_batch_at + WAKE_INTERVAL));
}

/* While a match is awake its entry says that it is pending, which is right after a crash. */
static IndexEntry entry_of_awake(const Match *match)
{
    DuelName name = match_file_name(match_file(match));
    IndexEntry entry = game_index_entry_of(&name, match_file_keys(match_file(match)));
    entry.is_own_turn = duel_turn(match_duel(match)) == duel_state(match_duel(match))->me;
    entry.is_pending = TRUE;
    return entry;
}

static void tell_milestone(MatchList *list)
{
    g_signal_emit_by_name(list, "milestone");
}

void match_list_drop(MatchList *list, Match *match)
{
    g_signal_handlers_disconnect_by_data(match, list);
    MatchFile *file = match_get_seat(match, SEAT_OWN)->file;
    gboolean is_pending = FALSE;
    gint64 due_at = match_due_at(match, &is_pending);
    /* For an index that has to be made anew, which can work out a lapse but no other time. */
    gboolean can_lapse = duel_is_local(match_duel(match)) && match_phase(match) == MATCH_PLAYING;
    if (match_file_is_open(file))
        match_file_set_flag(file, MATCH_KEY_IDLE,
                            !is_pending && (due_at == DUEL_NEVER || can_lapse));
    match_file_flush(file);
    if (match_file_exists(match_file(match))) {
        IndexEntry entry = entry_of_awake(match);
        entry.due_at = due_at;
        entry.is_pending = is_pending;
        entry.is_gone = !match_file_is_open(match_file(match));
        game_index_put(list->index, &entry);
        if (entry.due_at != INDEX_NEVER)
            set_alarm(list);
    }
    match_detach(match);
    g_ptr_array_remove(list->matches, match);
    tell_milestone(list);
}

Match *match_list_adopt(MatchList *list, Match *match)
{
    g_ptr_array_add(list->matches, match);
    g_object_connect(match, "swapped-signal::dormant", match_list_drop, list,
                     "swapped-signal::milestone", tell_milestone, list, NULL);
    g_signal_emit_by_name(list, "added", match);
    return match;
}

void match_list_add(MatchList *list, Match *match)
{
    match_pump(match_list_adopt(list, match));
}

static Match *load(MatchList *list, const DuelName *kept)
{
    /* Answering moves that the player cannot see would run down their clock. */
    if (list->policy->no_display)
        return NULL;
    g_autoptr(GError) error = NULL;
    Match *match = seating_load_match(list->account, list->policy, kept, &error);
    /* Another chat client drives the duel, or has just moved it: nothing is wrong. */
    if (error && !g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_AGAIN) &&
        !g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT) &&
        g_hash_table_add(list->reported, g_strdup(kept->id)))
        account_report(list->account, error->message);
    if (!match)
        return NULL;
    Match *stand_in = match_list_find_id(list, &duel_state(match_duel(match))->id);
    if (stand_in)
        match_list_drop(list, stand_in);
    IndexEntry entry = entry_of_awake(match);
    entry.is_gone = !match_file_is_open(match_file(match));
    game_index_put(list->index, &entry);
    return match_list_adopt(list, match);
}

Match *match_list_wake(MatchList *list, const DuelName *kept)
{
    GameId id;
    Match *known = game_id_from_text(kept->id, &id) ? match_list_find_id(list, &id) : NULL;
    Match *loaded = known && !match_is_stand_in(known) ? NULL : load(list, kept);
    return loaded ? loaded : known;
}

Match *match_list_wake_id(MatchList *list, const GameId *id, const char *peer)
{
    Match *match = match_list_find_id(list, id);
    g_autofree char *text = game_id_to_text(id);
    g_autofree char *path = duel_file_path(account_address(list->account), DUELS_OPEN, peer, text);
    DuelName kept = duel_name(peer, text);
    return match || !g_file_test(path, G_FILE_TEST_EXISTS) ? match : load(list, &kept);
}

static void wake_where(MatchList *list, IndexTest test, const void *data)
{
    g_autoptr(GArray) entries = game_index_find(list->index, test, data);
    for (guint i = 0; i < entries->len; i++)
        match_list_wake(list, &g_array_index(entries, IndexEntry, i).name);
}

static gboolean is_pending(const IndexEntry *entry, const void *unused)
{
    return entry->is_pending;
}

void match_list_wake_pending(MatchList *list)
{
    game_index_check(list->index);
    wake_where(list, is_pending, NULL);
    set_alarm(list);
}

static gboolean is_with(const IndexEntry *entry, const void *like)
{
    return g_str_equal(entry->name.peer_key, ((const DuelName *)like)->peer_key);
}

/* A bot's guests, however many, are woken by their own next move. */
static gboolean is_owners(const IndexEntry *entry, const void *policy)
{
    return !((const Policy *)policy)->takes_guests || !(entry->guests[0] || entry->guests[1]);
}

void match_list_wake_peer(MatchList *list, const char *peer)
{
    if (!peer) {
        wake_where(list, is_owners, list->policy);
        return;
    }
    /* Another chat client may have begun a duel that is in no index yet. */
    game_index_check(list->index);
    DuelName like = duel_name(peer, "");
    wake_where(list, is_with, &like);
    /* A guest in a lent seat is filed under the lender. */
    match_list_wake_guest(list, peer, FALSE);
}

static gboolean has_guest(const IndexEntry *entry, const void *data)
{
    const guint64 *key = data;
    return entry->guests[0] == *key || entry->guests[1] == *key;
}

void match_list_wake_guest(MatchList *list, const char *guest, gboolean in_public)
{
    guint64 key = game_index_key(guest, in_public);
    wake_where(list, has_guest, &key);
}

GArray *match_list_find_keyed(MatchList *list, guint64 key)
{
    game_index_check(list->index);
    return game_index_find(list->index, has_guest, &key);
}

static gboolean is_due(const IndexEntry *entry, const void *now)
{
    return entry->due_at <= *(const gint64 *)now;
}

static void on_due(void *data)
{
    MatchList *list = data;
    list->woke_batch_at = clock_now();
    g_autoptr(GArray) entries = game_index_find(list->index, is_due, &list->woke_batch_at);
    for (guint i = 0; i < MIN(entries->len, WAKE_BATCH); i++) {
        IndexEntry *entry = &g_array_index(entries, IndexEntry, i);
        if (match_list_wake(list, &entry->name))
            continue;
        /* It is gone, or whoever has it keeps its time. */
        entry->due_at = INDEX_NEVER;
        entry->is_pending = TRUE;
        game_index_put(list->index, entry);
    }
    set_alarm(list);
}

static gboolean is_pending_with(const IndexEntry *entry, const void *like)
{
    return entry->is_pending && is_with(entry, like);
}

static gboolean is_pending_for(const IndexEntry *entry, const void *key)
{
    return entry->is_pending && has_guest(entry, key);
}

static void wake_concerned(MatchList *list, const PeerEvent *event)
{
    if (!event->bare || !account_room(list->account, event->bare))
        return;
    if (event->kind == EVENT_SELF) {
        DuelName like = duel_name(event->bare, "");
        wake_where(list, is_pending_with, &like);
    } else if (event->kind == EVENT_ARRIVAL) {
        guint64 key = game_index_key(event->from, FALSE);
        wake_where(list, is_pending_for, &key);
    } else if (event->kind == EVENT_DEPARTURE) {
        match_list_wake_guest(list, event->from, TRUE);
        if (event->renamed)
            match_list_wake_guest(list, event->from, FALSE);
    }
}

static void on_peer_event(MatchList *list, const PeerEvent *event)
{
    wake_concerned(list, event);
    g_autoptr(GPtrArray) matches = match_list_hold_all(list);
    for (guint i = 0; i < matches->len; i++)
        match_notice(matches->pdata[i], event);
    if (!account_is_online(list->account))
        set_alarm(list);
}

static void on_pacer_ready(MatchList *list)
{
    g_autoptr(GPtrArray) matches = match_list_hold_all(list);
    guint first = ++list->turn;
    for (guint i = 0; i < matches->len; i++)
        match_pump(matches->pdata[(first + i) % matches->len]);
}

static void match_list_finalize(GObject *object)
{
    MatchList *list = PARLOUR_MATCH_LIST(object);
    g_ptr_array_unref(list->matches);
    g_hash_table_unref(list->reported);
    game_index_free(list->index);
    alarm_free(list->alarm);
    G_OBJECT_CLASS(match_list_parent_class)->finalize(object);
}

static void match_list_dispose(GObject *object)
{
    MatchList *list = PARLOUR_MATCH_LIST(object);
    g_signal_handlers_disconnect_by_data(list->account, list);
    while (list->matches->len > 0)
        match_list_drop(list, list->matches->pdata[0]);
    G_OBJECT_CLASS(match_list_parent_class)->dispose(object);
}

static void match_list_class_init(MatchListClass *class)
{
    G_OBJECT_CLASS(class)->dispose = match_list_dispose;
    G_OBJECT_CLASS(class)->finalize = match_list_finalize;
    g_signal_new("added", MATCH_LIST_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                 MATCH_TYPE);
    g_signal_new("milestone", MATCH_LIST_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void match_list_init(MatchList *list)
{
    list->matches = g_ptr_array_new_with_free_func(g_object_unref);
    list->reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    list->alarm = alarm_new(on_due, list);
}

MatchList *match_list_new(Account *account, const Policy *policy)
{
    MatchList *list = g_object_new(MATCH_LIST_TYPE, NULL);
    list->account = account;
    list->policy = policy;
    list->index = game_index_new(account_address(account));
    g_object_connect(account, "swapped-signal::peer-event", on_peer_event, list,
                     "swapped-signal::ready", on_pacer_ready, list, NULL);
    return list;
}
