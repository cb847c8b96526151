/* The core's public face: settings, and finding the account that a call is about. */
#include "plugin/core/core.h"

#include <glib/gi18n-lib.h>

#include "base/jid.h"
#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"
#include "plugin/core/disk/respelling.h"
#include "plugin/core/disk/sweeping.h"
#include "plugin/core/pairing/challenges.h"
#include "plugin/core/room/lobby-list.h"
#include "plugin/core/seats/chat/guest-router.h"
#include "plugin/core/seats/page/link-list.h"

/* After the window that the process was started for, and before it may leave. */
#define FIRST_SWEEP_TIME 900
#define SWEEP_INTERVAL (24 * 60 * DUEL_MINUTE)

enum {
    MATCH_ADDED,
    PRESENT_MATCH,
    PRESENT_LOBBY,
    PROBLEM,
    ACTIVITY_CHANGED,
    SIGNALS,
};

/* All that goes on in one account. */
typedef struct {
    Account *account;
    MatchList *matches;
    Invitations *invitations;
    GuestRouter *router;
    Alarm *sweep;
    LobbyList *lobbies;
} Entry;

struct _Core {
    GObject parent;
    const CoreHost *host;
    void *host_data;
    GHashTable *accounts; /* bare address -> Entry */
    Policy policy;
    Activity activity; /* as last announced */
};

static guint signals[SIGNALS];

G_DEFINE_FINAL_TYPE(Core, core, G_TYPE_OBJECT)

static void core_dispose(GObject *object)
{
    g_hash_table_remove_all(PARLOUR_CORE(object)->accounts);
    G_OBJECT_CLASS(core_parent_class)->dispose(object);
}

static void core_finalize(GObject *object)
{
    Core *core = PARLOUR_CORE(object);
    g_hash_table_unref(core->accounts);
    g_free(core->policy.own_guest);
    g_free(core->policy.player_name);
    G_OBJECT_CLASS(core_parent_class)->finalize(object);
}

static guint add_signal(const char *name, GType parameter)
{
    return g_signal_new(name, CORE_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                        parameter == G_TYPE_NONE ? 0 : 1, parameter);
}

static void core_class_init(CoreClass *class)
{
    G_OBJECT_CLASS(class)->dispose = core_dispose;
    G_OBJECT_CLASS(class)->finalize = core_finalize;
    signals[MATCH_ADDED] = add_signal("match-added", MATCH_TYPE);
    signals[PRESENT_MATCH] = add_signal("present-match", MATCH_TYPE);
    signals[PRESENT_LOBBY] = g_signal_new("present-lobby", CORE_TYPE, G_SIGNAL_RUN_LAST, 0, NULL,
                                          NULL, NULL, G_TYPE_NONE, 2, LOBBY_TYPE, G_TYPE_BOOLEAN);
    signals[PROBLEM] = add_signal("problem", G_TYPE_STRING);
    signals[ACTIVITY_CHANGED] = add_signal("activity-changed", G_TYPE_NONE);
}

static void entry_free(Entry *entry)
{
    guest_router_free(entry->router);
    lobby_list_free(entry->lobbies);
    invitations_free(entry->invitations);
    g_object_unref(entry->matches);
    alarm_free(entry->sweep);
    account_close(entry->account);
    g_object_unref(entry->account);
    g_free(entry);
}

static void core_init(Core *core)
{
    core->accounts =
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify)entry_free);
}

Core *core_new(const CoreHost *host, void *data)
{
    Core *core = g_object_new(CORE_TYPE, NULL);
    core->host = host;
    core->host_data = data;
    return core;
}

void core_set_player_name(Core *core, const char *name)
{
    g_free(core->policy.player_name);
    core->policy.player_name = player_name_clean(name);
}

void core_set_inviters(Core *core, Inviters inviters)
{
    core->policy.inviters = inviters;
}

void core_set_admission(Core *core, Admission admits, void *data)
{
    core->policy.admits = admits;
    core->policy.admission_data = data;
}

void core_set_games(Core *core, GameFilter can_play)
{
    core->policy.can_play = can_play;
}

void core_set_no_display(Core *core, gboolean no_display)
{
    core->policy.no_display = no_display;
}

void core_set_inviting(Core *core, InviteFilter may_invite, void *data)
{
    core->policy.may_invite = may_invite;
    core->policy.inviting_data = data;
}

void core_set_takes_guests(Core *core, gboolean takes_guests)
{
    core->policy.takes_guests = takes_guests;
}

void core_set_computer(Core *core, const ComputerManner *computer)
{
    core->policy.computer = computer;
}

void core_set_own_guest(Core *core, const char *occupant)
{
    g_free(core->policy.own_guest);
    core->policy.own_guest = g_strdup(occupant);
}

void core_set_painter(Core *core, BoardPainter paint_board)
{
    core->policy.paint_board = paint_board;
}

void core_set_pages(Core *core, const PageHost *pages)
{
    core->policy.pages = pages;
}

void core_set_work_limit(Core *core, gsize limit)
{
    core->policy.work_limit = limit;
}

static Activity current_activity(Core *core)
{
    Activity activity = 0;
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, core->accounts);
    for (Entry *entry; g_hash_table_iter_next(&iter, NULL, (gpointer *)&entry);) {
        activity |= match_list_activity(entry->matches);
        if (!pacer_is_empty(account_pacer(entry->account)))
            activity |= ACTIVITY_BUSY;
        if (account_is_held(entry->account))
            activity |= ACTIVITY_BUSY | ACTIVITY_LIVE;
    }
    return activity;
}

static void check_activity(Core *core)
{
    Activity activity = current_activity(core);
    if (activity == core->activity)
        return;
    core->activity = activity;
    g_signal_emit(core, signals[ACTIVITY_CHANGED], 0);
}

static void present(Match *match, void *core)
{
    g_signal_emit(core, signals[PRESENT_MATCH], 0, match);
}

static void on_match_added(Core *core, Match *match)
{
    g_signal_connect(match, "wants-window", G_CALLBACK(present), core);
    g_signal_emit(core, signals[MATCH_ADDED], 0, match);
}

static void present_lobby(Lobby *lobby, gboolean is_asked_for, void *core)
{
    g_signal_emit(core, signals[PRESENT_LOBBY], 0, lobby, is_asked_for);
}

static void report(Core *core, const char *problem)
{
    g_signal_emit(core, signals[PROBLEM], 0, problem);
}

static Entry *find_entry(Core *core, const char *address)
{
    g_autofree char *bare = jid_bare(address);
    return g_hash_table_lookup(core->accounts, bare);
}

static void sweep(void *data)
{
    const Entry *entry = data;
    gint64 now = g_get_real_time() / G_USEC_PER_SEC;
    sweep_files(account_address(entry->account), now);
    link_list_sweep(account_address(entry->account), now);
    alarm_set(entry->sweep, clock_now() + SWEEP_INTERVAL);
}

static Entry *add_entry(Core *core, const char *address)
{
    Entry *entry = g_new0(Entry, 1);
    Account *account = entry->account = account_new(core->host, core->host_data, address);
    entry->matches = match_list_new(account, &core->policy);
    challenges_serve(entry->matches);
    entry->invitations = invitations_new(entry->matches);
    entry->router = guest_router_new(entry->matches);
    g_signal_connect_swapped(entry->matches, "added", G_CALLBACK(on_match_added), core);
    entry->sweep = alarm_new(sweep, entry);
    alarm_set(entry->sweep, clock_now() + FIRST_SWEEP_TIME);
    entry->lobbies = lobby_list_new(entry->matches, entry->invitations, present_lobby, core);
    g_signal_connect_object(account, "problem", G_CALLBACK(report), core, G_CONNECT_SWAPPED);
    g_signal_connect_object(account, "activity", G_CALLBACK(check_activity), core,
                            G_CONNECT_SWAPPED);
    g_hash_table_insert(core->accounts, (char *)account_address(account), entry);
    return entry;
}

/* For what the player asked for, who must be told why nothing happens. */
static Entry *require_online(Core *core, const char *address)
{
    Entry *entry = find_entry(core, address);
    if (entry && account_is_online(entry->account))
        return entry;
    g_autofree char *problem = g_strdup_printf(_("The account %s is offline."), address);
    report(core, problem);
    return NULL;
}

void core_account_online(Core *core, const char *full_address, const char *nickname)
{
    Entry *entry = find_entry(core, full_address);
    if (!entry)
        entry = add_entry(core, full_address);
    respelling_move_duels(full_address);
    account_connect(entry->account, nickname);
    match_list_wake_pending(entry->matches);
    check_activity(core);
}

void core_account_offline(Core *core, const char *account)
{
    Entry *entry = find_entry(core, account);
    if (entry)
        account_disconnect(entry->account);
}

void core_receive(Core *core, const char *account, const char *stanza, gboolean from_contact)
{
    Entry *entry = find_entry(core, account);
    if (entry)
        account_receive(entry->account, stanza, from_contact);
}

void core_hear(Core *core, const char *account, const ChatLine *line)
{
    Entry *entry = find_entry(core, account);
    if (entry)
        account_hear(entry->account, line);
}

void core_tell_fate(Core *core, const char *account, const char *ticket, FateKind kind)
{
    Entry *entry = find_entry(core, account);
    if (entry)
        account_tell_fate(entry->account, ticket, kind);
}

void core_answer(Core *core, const char *account, const char *ticket, const Answer *answer)
{
    Entry *entry = find_entry(core, account);
    if (entry)
        account_answer(entry->account, ticket, answer);
}

void core_set_sees_presence(Core *core, const char *account, const char *contact, gboolean sees)
{
    Entry *entry = find_entry(core, account);
    if (entry)
        account_set_sees_presence(entry->account, contact, sees);
}

GPtrArray *core_list_online(Core *core)
{
    GPtrArray *online = g_ptr_array_new();
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, core->accounts);
    for (Entry *entry; g_hash_table_iter_next(&iter, NULL, (gpointer *)&entry);) {
        if (account_is_online(entry->account))
            g_ptr_array_add(online, entry->account);
    }
    return online;
}

void core_chat(Core *core, const char *account, PeerKind kind, const char *peer, const char *text)
{
    Entry *entry = require_online(core, account);
    if (entry)
        account_chat(entry->account, kind, peer, text);
}

Match *core_challenge(Core *core, const char *account, PeerKind kind, const char *peer,
                      const char *label, gboolean watchable, const GameTerms *terms)
{
    Entry *entry = require_online(core, account);
    return entry ? challenge_send(entry->matches, kind, peer, label,
                                  (Terms){.game = *terms, .watchable = watchable}, PLAYER_A)
                 : NULL;
}

void core_resume(Core *core, const char *account, const char *peer)
{
    Entry *entry = find_entry(core, account);
    g_autofree char *bare = peer && jid_resource(peer) ? jid_bare(peer) : NULL;
    if (!entry || !account_is_online(entry->account))
        return;
    /* A kept challenge rings once it is awake. */
    if (bare)
        match_list_wake_peer(entry->matches, bare);
    else
        challenges_resume(entry->matches, peer);
    check_activity(core);
}

void core_open_lobby(Core *core, const char *account, const char *room)
{
    Entry *entry = require_online(core, account);
    g_autofree char *bare = jid_bare(room);
    if (entry)
        lobby_list_open(entry->lobbies, bare);
}

MatchList *core_matches(Core *core, const char *account)
{
    const Entry *entry = find_entry(core, account);
    return entry ? entry->matches : NULL;
}

Match *core_find_match(Core *core, const char *account, MatchPhase phase, const char *peer)
{
    Entry *entry = find_entry(core, account);
    if (!entry)
        return NULL;
    /* A kept challenge sleeps. */
    if (phase == MATCH_CALLING && account_is_online(entry->account))
        match_list_wake_peer(entry->matches, peer);
    g_autofree char *wanted = peer ? jid_normalise(peer) : NULL;
    const GPtrArray *matches = match_list_all(entry->matches);
    for (guint i = matches->len; i-- > 0;) {
        Match *match = matches->pdata[i];
        if (match_phase(match) == phase && (!wanted || match_is_with(match, wanted)))
            return match;
    }
    return NULL;
}

gboolean core_is_busy(Core *core)
{
    return (current_activity(core) & ACTIVITY_BUSY) != 0;
}

static gboolean entry_waits_for_room(void *address, void *entry, void *unused)
{
    return account_waits_for_room(((const Entry *)entry)->account);
}

gboolean core_waits_for_room(Core *core)
{
    return g_hash_table_find(core->accounts, entry_waits_for_room, NULL) != NULL;
}

gboolean core_is_live(Core *core)
{
    return (current_activity(core) & ACTIVITY_LIVE) != 0;
}
