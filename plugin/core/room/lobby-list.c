#include "plugin/core/room/lobby-list.h"

#include "base/jid.h"
#include "plugin/core/alarm.h"
#include "plugin/core/disk/duel-folders.h"

struct LobbyList {
    Account *account;
    MatchList *matches;
    Invitations *invitations;
    const Policy *policy;
    LobbyListPresent present;
    void *data;
    GHashTable *lobbies; /* by room */
    Alarm *alarm;
    guint games; /* how many matches kept us busy at the last look */
};

static void on_wants_window(Lobby *lobby, LobbyList *list)
{
    lobby_show(lobby);
    list->present(lobby, FALSE, list->data);
}

static void on_dormant(Lobby *lobby, LobbyList *list)
{
    g_hash_table_remove(list->lobbies, lobby_room(lobby));
    account_release(list->account);
}

static void let_go(void *lobby)
{
    lobby_detach(lobby);
    g_object_unref(lobby);
}

static Lobby *find(const LobbyList *list, const char *room)
{
    return g_hash_table_lookup(list->lobbies, room);
}

static Lobby *add(LobbyList *list, const char *room)
{
    Lobby *lobby = lobby_new(list->account, list->matches, list->policy, room);
    g_hash_table_insert(list->lobbies, (char *)lobby_room(lobby), lobby);
    g_signal_connect(lobby, "wants-window", G_CALLBACK(on_wants_window), list);
    g_signal_connect(lobby, "dormant", G_CALLBACK(on_dormant), list);
    /* Last, since whoever hears of this may ask for the lobby. */
    account_hold(list->account);
    return lobby;
}

void lobby_list_open(LobbyList *list, const char *room)
{
    Lobby *lobby = find(list, room);
    if (!lobby)
        lobby = add(list, room);
    if (!lobby_is_shown(lobby))
        lobby_greet(lobby);
    lobby_show(lobby);
    list->present(lobby, TRUE, list->data);
}

static void wake_all(LobbyList *list)
{
    g_autoptr(GList) lobbies = g_hash_table_get_values(list->lobbies);
    for (GList *each = lobbies; each; each = each->next)
        lobby_wake(each->data);
}

static guint count_games(const LobbyList *list)
{
    const GPtrArray *matches = match_list_all(list->matches);
    guint games = 0;
    for (guint i = 0; i < matches->len; i++)
        games += match_keeps_player_busy(matches->pdata[i]);
    return games;
}

static void follow_matches(void *data)
{
    LobbyList *list = data;
    guint games = count_games(list);
    gboolean has_sat_down = games > list->games;
    list->games = games;
    g_autoptr(GPtrArray) matches = match_list_hold_all(list->matches);
    for (guint i = 0; i < matches->len; i++) {
        Match *match = matches->pdata[i];
        const MatchView *view = match_view(match);
        if (has_sat_down && view->open_challenge)
            match_cancel(match);
        if (lobby_cares_for(match) && !find(list, view->room))
            lobby_greet(add(list, view->room));
    }
    wake_all(list);
}

static void on_milestone(LobbyList *list)
{
    alarm_set(list->alarm, 0);
}

static void on_element(LobbyList *list, const XmlNode *element, const Origin *origin)
{
    const Membership *room = account_room(list->account, origin->from);
    if (!room || g_str_equal(jid_resource(origin->from), room->nick))
        return;
    Lobby *lobby = find(list, origin->bare);
    if (!lobby &&
        evening_file_is_wanted(account_address(list->account), origin->bare, room->nick, element))
        lobby = add(list, origin->bare);
    if (lobby)
        lobby_receive(lobby, element, origin);
}

static void on_peer_event(LobbyList *list, const PeerEvent *event)
{
    g_autoptr(GList) lobbies = g_hash_table_get_values(list->lobbies);
    for (GList *each = lobbies; each; each = each->next) {
        if (event_concerns(event, lobby_room(each->data)))
            lobby_notice(each->data, event);
    }
}

/* An open challenge rings only for someone who is free and does not see it in a list. */
static GateAnswer admit(const Terms *terms, const Origin *origin, void *data)
{
    const LobbyList *list = data;
    Lobby *lobby = origin->route == ROUTE_DIRECT ? NULL : find(list, origin->bare);
    if (terms->open) {
        Match *own = lobby ? lobby_own_seek(lobby) : NULL;
        gboolean is_paired = own && game_terms_equal(&match_view(own)->terms, &terms->game);
        return count_games(list) > 0 || is_paired || (lobby && lobby_is_shown(lobby)) ? GATE_IGNORE
                                                                                      : GATE_ASK;
    }
    return lobby && evening_expects(lobby_evening(lobby), jid_resource(origin->from), &terms->game)
               ? GATE_ACCEPT
               : GATE_ASK;
}

LobbyList *lobby_list_new(MatchList *matches, Invitations *invitations, LobbyListPresent present,
                          void *data)
{
    Account *account = match_list_account(matches);
    LobbyList *list = g_new0(LobbyList, 1);
    *list = (LobbyList){
        .account = account,
        .matches = matches,
        .invitations = invitations,
        .policy = match_list_policy(matches),
        .present = present,
        .data = data,
        .lobbies = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, let_go),
        .alarm = alarm_new(follow_matches, list),
    };
    invitations_set_gate(invitations, admit, list);
    g_signal_connect_swapped(matches, "milestone", G_CALLBACK(on_milestone), list);
    g_object_connect(account, "swapped-signal::element", on_element, list,
                     "swapped-signal::peer-event", on_peer_event, list, "swapped-signal::ready",
                     wake_all, list, NULL);
    return list;
}

void lobby_list_free(LobbyList *list)
{
    invitations_set_gate(list->invitations, NULL, NULL);
    g_signal_handlers_disconnect_by_data(list->matches, list);
    g_signal_handlers_disconnect_by_data(list->account, list);
    guint holds = g_hash_table_size(list->lobbies);
    g_hash_table_unref(list->lobbies);
    while (holds-- > 0)
        account_release(list->account);
    alarm_free(list->alarm);
    g_free(list);
}
