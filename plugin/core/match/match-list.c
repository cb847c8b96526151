#include "plugin/core/match/match-list.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/jid.h"
#include "plugin/core/clock.h"
#include "plugin/core/match/entering.h"

#define OPEN_INVITATIONS_PER_SENDER 3
#define OPEN_INVITATIONS 20
/* Withdrawing each one at once would otherwise get round the limits above. */
#define UNACCEPTED_PER_MINUTE 10
#define SENDERS_PER_MINUTE 1000
/* The two sides count down to the next game of a series from slightly different moments. */
#define NEXT_GAME_SLACK (3 * DUEL_SECOND)

struct MatchList {
    Account *account;
    const Policy *policy;
    MatchListPresent present;
    void *data;
    MatchListGate gate;
    void *gate_data;
    GPtrArray *matches;
    guint turn;           /* which match sends first when the pacer lets us */
    GHashTable *inviters; /* sender -> invitations since `inviters_since` */
    gint64 inviters_since;
    GHashTable *reported; /* ids of files that the player has been told about */
};

static void on_wants_window(Match *match, MatchList *list)
{
    list->present(match, list->data);
}

static gboolean take_up_existing(MatchList *list, const char *peer, const Terms *terms);

static void invite_guest_again(MatchList *list, Match *last)
{
    const char *peer = match_peer(last, NULL);
    const MatchView *view = match_view(last);
    if (take_up_existing(list, peer, &duel_state(match_duel(last))->terms))
        return;
    Entrant entrant =
        entering_entrant(list->account, list->policy, account_room(list->account, peer));
    Duel *duel = entering_invite_guest(&entrant, view->names[player_other(view->me)],
                                       view->field.shape, match_duel(last));
    match_list_add(list, match_new_by_chat(list->account, list->policy, duel, peer, last));
}

static void on_wants_rematch(Match *match, MatchList *list)
{
    if (duel_is_by_chat(match_duel(match))) {
        invite_guest_again(list, match);
        return;
    }
    Terms terms = duel_next_terms(match_duel(match));
    Player role = player_other(duel_state(match_duel(match))->me);
    PeerKind kind;
    const char *peer = match_peer(match, &kind);
    match_list_call(list, kind, peer, match_view(match)->names[role], terms, role);
}

static void on_accepted(Match *match, MatchList *list)
{
    g_hash_table_remove(list->inviters, match_peer(match, NULL));
}

static Match *find_open(MatchList *list, const GameId *id, const char *peer);

static void on_changed(Match *match, MatchList *list)
{
    const DuelState *state = duel_state(match_duel(match));
    gboolean is_refused =
        state->close_reason == CLOSE_DECLINED || state->close_reason == CLOSE_CANCELLED;
    if (!state->terms.is_rematch || !(state->stage == STAGE_STARTED || is_refused))
        return;
    g_signal_handlers_disconnect_by_func(match, on_changed, list);
    Match *last = find_open(list, &state->terms.rematch_of, match_peer(match, NULL));
    if (last && match_awaits_next_game(last))
        match_end_series(last);
}

static void drop(Match *match, MatchList *list)
{
    g_signal_handlers_disconnect_by_data(match, list);
    match_detach(match);
    g_ptr_array_remove(list->matches, match);
}

static Match *adopt(MatchList *list, Match *match)
{
    g_ptr_array_add(list->matches, match);
    g_signal_connect(match, "wants-window", G_CALLBACK(on_wants_window), list);
    g_signal_connect(match, "wants-rematch", G_CALLBACK(on_wants_rematch), list);
    g_signal_connect(match, "accepted", G_CALLBACK(on_accepted), list);
    g_signal_connect(match, "changed", G_CALLBACK(on_changed), list);
    g_signal_connect(match, "dormant", G_CALLBACK(drop), list);
    return match;
}

void match_list_add(MatchList *list, Match *match)
{
    match_pump(adopt(list, match));
}

static gpointer hold(gconstpointer match, gpointer unused)
{
    return g_object_ref((gpointer)match);
}

const GPtrArray *match_list_all(const MatchList *list)
{
    return list->matches;
}

GPtrArray *match_list_hold_all(const MatchList *list)
{
    return g_ptr_array_copy(list->matches, hold, NULL);
}

static Match *find_by_id(const MatchList *list, const GameId *id)
{
    for (guint i = 0; i < list->matches->len; i++) {
        if (SAME_BYTES(&duel_state(match_duel(list->matches->pdata[i]))->id, id))
            return list->matches->pdata[i];
    }
    return NULL;
}

static Match *find_with(const MatchList *list, const char *peer, MatchPhase phase)
{
    for (guint i = 0; i < list->matches->len; i++) {
        Match *match = list->matches->pdata[i];
        gboolean is_ours = duel_state(match_duel(match))->guests != GUESTS_BOTH;
        if (is_ours && match_phase(match) == phase && g_str_equal(match_peer(match, NULL), peer))
            return match;
    }
    return NULL;
}

static void load_all(MatchList *list, const char *peer, gboolean parked_too);

Match *match_list_find(MatchList *list, MatchPhase phase, const char *peer)
{
    /* A kept challenge rests on the shelf. */
    if (phase == MATCH_CALLING && account_is_online(list->account))
        load_all(list, peer, TRUE);
    g_autofree char *wanted = peer ? jid_normalise(peer) : NULL;
    for (guint i = list->matches->len; i-- > 0;) {
        Match *match = list->matches->pdata[i];
        if (match_phase(match) == phase && (!wanted || match_is_with(match, wanted)))
            return match;
    }
    return NULL;
}

Match *match_list_search(const MatchList *list, MatchTest test, const void *data)
{
    for (guint i = list->matches->len; i-- > 0;) {
        if (test(list->matches->pdata[i], data))
            return list->matches->pdata[i];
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

static Match *load(MatchList *list, const ShelvedDuel *kept, gboolean parked_too)
{
    /* Answering clicks that the player cannot see would run down their clock. */
    if (list->policy->no_display)
        return NULL;
    g_autoptr(GError) error = NULL;
    Match *match = match_load(list->account, list->policy, kept, parked_too, &error);
    /* Another chat client drives the duel, or has just moved it: nothing is wrong. */
    if (error && !g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_AGAIN) &&
        !g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT) &&
        g_hash_table_add(list->reported, g_strdup(kept->id)))
        account_report(list->account, error->message);
    Match *stand_in = match ? find_by_id(list, &duel_state(match_duel(match))->id) : NULL;
    if (stand_in)
        drop(stand_in, list);
    return match ? adopt(list, match) : NULL;
}

Match *match_list_take_up(MatchList *list, const ShelvedDuel *kept)
{
    GameId id;
    Match *match = game_id_from_text(kept->id, &id) ? find_by_id(list, &id) : NULL;
    return match ? match : load(list, kept, TRUE);
}

/* The unfinished duels with `peer`, or with anyone for NULL. */
static void load_all(MatchList *list, const char *peer, gboolean parked_too)
{
    g_autoptr(GArray) duels = shelf_list(account_address(list->account), SHELF_OPEN);
    for (guint i = 0; i < duels->len; i++) {
        const ShelvedDuel *kept = &g_array_index(duels, ShelvedDuel, i);
        GameId id;
        if ((peer && !shelf_is_with(kept, peer)) || !game_id_from_text(kept->id, &id))
            continue;
        const Match *known = find_by_id(list, &id);
        if ((known && !match_is_stand_in(known)) || load(list, kept, FALSE) || !parked_too)
            continue;
        Match *parked = load(list, kept, TRUE);
        /* A guest who was left to sleep is woken by their own next move. */
        if (parked && !peer && list->policy->takes_guests && duel_is_by_chat(match_duel(parked)))
            drop(parked, list);
    }
}

/* One that is running, or else on the open shelf. */
static Match *find_open(MatchList *list, const GameId *id, const char *peer)
{
    Match *match = find_by_id(list, id);
    g_autofree char *text = game_id_to_text(id);
    g_autofree char *path = shelf_path(account_address(list->account), SHELF_OPEN, peer, text);
    ShelvedDuel kept = shelf_duel(peer, text);
    return match || !g_file_test(path, G_FILE_TEST_EXISTS) ? match : load(list, &kept, TRUE);
}

void match_list_load(MatchList *list)
{
    load_all(list, NULL, FALSE);
}

void match_list_resume(MatchList *list, const char *peer)
{
    g_autofree char *bare = peer ? jid_bare(peer) : NULL;
    load_all(list, peer, TRUE);
    g_autoptr(GPtrArray) matches = match_list_hold_all(list);
    for (guint i = 0; i < matches->len; i++) {
        Match *match = matches->pdata[i];
        gboolean is_kept =
            match_phase(match) == MATCH_CALLING && duel_state(match_duel(match))->is_kept;
        /* One that is over also counts as playing while it is being dealt again. */
        if ((match_phase(match) != MATCH_PLAYING && !is_kept) || duel_is_over(match_duel(match)))
            continue;
        /* A contact who reappears may be on another device: wait until their Parlour answers. */
        if (!bare)
            match_ask_for(match);
        else if (match_is_with(match, bare))
            match_wake(match);
    }
}

/* Challenging someone with whom something is under way takes that up instead. */
static gboolean take_up_existing(MatchList *list, const char *peer, const Terms *terms)
{
    load_all(list, peer, TRUE);
    for (MatchPhase phase = MATCH_CALLING; phase <= MATCH_PLAYING; phase++) {
        Match *match = find_with(list, peer, phase);
        if (!match)
            continue;
        const Terms *theirs = &duel_state(match_duel(match))->terms;
        if (phase == MATCH_INVITED && !theirs->is_public &&
            game_terms_equal(&theirs->game, &terms->game))
            match_accept(match, terms->watchable);
        if (!terms->is_rematch || !match_is_shown(match))
            match_ask_for(match);
        return TRUE;
    }
    for (guint i = 0; i < list->matches->len && !terms->is_rematch; i++) {
        Match *match = list->matches->pdata[i];
        if (match_awaits_next_game(match) && g_str_equal(match_peer(match, NULL), peer)) {
            match_call_next_game(match);
            return TRUE;
        }
    }
    return FALSE;
}

static gboolean can_call(Account *account, PeerKind kind, const char *peer)
{
    const Membership *room = account_room(account, peer);
    g_autofree char *problem = NULL;
    g_autofree char *bare = jid_bare(peer);
    if (kind != PEER_CONTACT && !room)
        problem = g_strdup_printf(_("You are not in the room %s."), bare);
    else if (room ? g_strcmp0(jid_resource(peer), room->nick) == 0
                  : g_str_equal(peer, account_address(account)))
        problem = g_strdup(_("You cannot challenge yourself. Try practice against the computer."));
    else if (kind == PEER_OCCUPANT && !presence_has(account_presence(account), peer))
        problem = g_strdup_printf(_("%s is not in the room."), jid_resource(peer));
    if (problem)
        account_report(account, problem);
    return !problem;
}

void match_list_call(MatchList *list, PeerKind kind, const char *address, const char *label,
                     Terms terms, Player role)
{
    g_autofree char *peer = kind == PEER_OCCUPANT ? jid_normalise(address) : jid_bare(address);
    if (take_up_existing(list, peer, &terms) || !can_call(list->account, kind, peer))
        return;
    match_pump(adopt(
        list, match_new_challenge(list->account, list->policy, kind, peer, label, terms, role)));
}

Match *match_list_call_quietly(MatchList *list, PeerKind kind, const char *peer, Terms terms)
{
    terms.is_quiet = TRUE;
    if (!find_with(list, peer, MATCH_CALLING))
        match_list_call(list, kind, peer, NULL, terms, PLAYER_A);
    return find_with(list, peer, MATCH_CALLING);
}

static gboolean is_known_id(const MatchList *list, const Message *challenge)
{
    gboolean is_known = find_by_id(list, &challenge->id) != NULL;
    for (Shelf shelf = SHELF_OPEN; shelf <= SHELF_SETTLED && !is_known; shelf++) {
        g_autoptr(GArray) duels = shelf_list(account_address(list->account), shelf);
        for (guint i = 0; i < duels->len; i++)
            is_known |= xml_is(challenge->element, "id", g_array_index(duels, ShelvedDuel, i).id);
    }
    return is_known;
}

static gboolean may_invite(Inviters inviters, const Origin *origin)
{
    switch (inviters) {
    case INVITERS_KNOWN:
        return origin->from_contact || origin->route != ROUTE_DIRECT;
    case INVITERS_CONTACTS:
        return origin->from_contact && origin->route == ROUTE_DIRECT;
    default:
        return inviters == INVITERS_ANYONE;
    }
}

static gboolean is_too_many(const MatchList *list, const char *sender)
{
    guint invited = 0;
    guint by_sender = 0;
    for (guint i = 0; i < list->matches->len; i++) {
        const Match *match = list->matches->pdata[i];
        MatchPhase phase = match_phase(match);
        invited += phase == MATCH_INVITED;
        by_sender += phase == MATCH_INVITED && g_str_equal(match_peer(match, NULL), sender);
    }
    return invited >= OPEN_INVITATIONS || by_sender >= OPEN_INVITATIONS_PER_SENDER ||
           (list->policy->admits && !list->policy->admits(sender, list->policy->admission_data));
}

gboolean match_list_has_room(const MatchList *list, const char *sender)
{
    return !is_too_many(list, sender) && !list->policy->no_display;
}

/* Accepting one of the sender's invitations forgives the count. */
static gboolean is_too_often(MatchList *list, const char *sender)
{
    if (clock_now() - list->inviters_since > DUEL_MINUTE) {
        g_hash_table_remove_all(list->inviters);
        list->inviters_since = clock_now();
    }
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(list->inviters, sender));
    if (count >= UNACCEPTED_PER_MINUTE || g_hash_table_size(list->inviters) >= SENDERS_PER_MINUTE)
        return TRUE;
    g_hash_table_insert(list->inviters, g_strdup(sender), GUINT_TO_POINTER(count + 1));
    return FALSE;
}

static CloseReason screen(MatchList *list, const Message *challenge, const Origin *origin,
                          const char *sender)
{
    if (!may_invite(list->policy->inviters, origin))
        return CLOSE_NOT_ALLOWED;
    if (is_too_many(list, sender) || is_too_often(list, sender))
        return CLOSE_BUSY;
    if (is_known_id(list, challenge))
        return CLOSE_KNOWN_ID;
    return list->policy->no_display ? CLOSE_NO_DISPLAY : CLOSE_NONE;
}

static void refuse(Account *account, const Message *challenge, const Origin *origin,
                   const char *sender, CloseReason close_reason)
{
    if (close_reason == CLOSE_NONE || attribute_flag(challenge->element, "open") ||
        !pacer_has_spare(account_pacer(account)))
        return;
    g_autoptr(XmlNode) decline = duel_refusal(&challenge->id, close_reason);
    account_send(account, decline, origin->route,
                 origin->route == ROUTE_ROOM ? origin->bare : origin->from);
    if (close_reason != CLOSE_NO_DISPLAY)
        return;
    g_autofree char *line = g_strdup_printf(
        _("%s challenged you to MineField. It was declined, because there is no display to play on."),
        sender);
    account_note(account, origin->route == ROUTE_DIRECT ? PEER_CONTACT : PEER_OCCUPANT, sender,
                 line);
}

static gboolean is_for_us(const Account *account, const XmlNode *challenge, const Origin *origin)
{
    gboolean is_open = attribute_flag(challenge, "open");
    if (origin->route != ROUTE_ROOM)
        return !is_open && !attribute_flag(challenge, "public") &&
               !(origin->route == ROUTE_DIRECT && xml_get(challenge, "nick"));
    return is_open || xml_is(challenge, "to", account_room(account, origin->from)->nick);
}

static gboolean are_same_game(const Terms *one, const Terms *other)
{
    return game_terms_equal(&one->game, &other->game) &&
           memcmp(&one->series, &other->series, sizeof one->series) == 0;
}

/* A series goes on only from the score that our own last game gives. */
static gboolean follows(const Duel *next, const Match *last)
{
    Terms expected = duel_next_terms(match_duel(last));
    return are_same_game(&duel_state(next)->terms, &expected) &&
           duel_state(next)->me != duel_state(match_duel(last))->me;
}

/* Takes `duel` over. */
static Match *accept_unasked(MatchList *list, Duel *duel, const Origin *origin, gboolean watchable)
{
    duel_set_quiet(duel);
    Match *match = adopt(list, match_new_invitation(list->account, list->policy, duel, origin));
    match_accept(match, watchable);
    return match;
}

Match *match_list_accept_quietly(MatchList *list, const Message *challenge, const Origin *origin,
                                 Match *ours, gboolean watchable)
{
    /* Its invitation may be on show, or have been declined. */
    Match *known = find_by_id(list, &challenge->id);
    if (known && match_is_with(known, origin->from) && !duel_has_secrets(match_duel(known))) {
        g_autoptr(Match) held = g_object_ref(known);
        match_accept(known, watchable);
        if (match_phase(known) == MATCH_JOINING)
            return known;
        drop(known, list);
    }
    CloseReason refusal;
    g_autoptr(Duel) duel = duel_new_invitation(challenge, FIELD_CLASSIC, clock_now(), &refusal);
    if (!duel || is_known_id(list, challenge))
        return NULL;
    if (!ours)
        return accept_unasked(list, g_steal_pointer(&duel), origin, watchable);
    duel_set_quiet(duel);
    match_yield(ours, g_steal_pointer(&duel), origin);
    return ours;
}

void match_list_set_gate(MatchList *list, MatchListGate gate, void *data)
{
    list->gate = gate;
    list->gate_data = data;
}

static void receive_challenge(MatchList *list, const Message *challenge, const Origin *origin)
{
    if (!is_for_us(list->account, challenge->element, origin))
        return;
    const char *sender = origin->route == ROUTE_DIRECT ? origin->bare : origin->from;
    CloseReason close_reason = CLOSE_NONE;
    g_autoptr(Duel) duel =
        duel_new_invitation(challenge, FIELD_CLASSIC, clock_now(), &close_reason);
    Match *ours = duel ? find_with(list, sender, MATCH_CALLING) : NULL;
    const DuelState *mine = ours ? duel_state(match_duel(ours)) : NULL;
    if (mine && !duel_is_by_chat(match_duel(ours)) &&
        mine->terms.is_public == duel_state(duel)->terms.is_public &&
        are_same_game(&mine->terms, &duel_state(duel)->terms) && !duel_state(duel)->terms.open &&
        !is_known_id(list, challenge)) {
        /* Both asked to play, so neither need be asked again: the lower id is the game. */
        if (memcmp(mine->id.bytes, challenge->id.bytes, sizeof mine->id) > 0)
            match_yield(ours, g_steal_pointer(&duel), origin);
        return;
    }
    gboolean is_sequel = duel && duel_state(duel)->terms.series.played > 0;
    Match *last = is_sequel ? find_open(list, &duel_state(duel)->terms.rematch_of, sender) : NULL;
    /* Its end is on its way, or it is being dealt again. The challenge will be repeated. */
    if (last && match_phase(last) == MATCH_PLAYING)
        return;
    GateAnswer answer = duel && !is_sequel && list->gate
                            ? list->gate(&duel_state(duel)->terms, origin, list->gate_data)
                            : GATE_ASK;
    if (answer == GATE_IGNORE)
        return;
    if (answer == GATE_ACCEPT && !is_known_id(list, challenge)) {
        accept_unasked(list, g_steal_pointer(&duel), origin, TRUE);
        return;
    }
    if (duel)
        close_reason = screen(list, challenge, origin, sender);
    /* A series has its place already. */
    if (close_reason == CLOSE_BUSY && last && match_awaits_next_game(last) &&
        !is_known_id(list, challenge))
        close_reason = CLOSE_NONE;
    if (is_sequel && close_reason == CLOSE_NONE &&
        !(last && match_is_with(last, origin->bare) && follows(duel, last)))
        close_reason = CLOSE_INVALID;
    if (!duel || close_reason != CLOSE_NONE) {
        refuse(list->account, challenge, origin, sender, close_reason);
        return;
    }
    gint64 due_at = last && match_is_shown(last) ? match_view(last)->next_game_at : 0;
    g_autoptr(Match) match = g_object_ref(adopt(
        list, match_new_invitation(list->account, list->policy, g_steal_pointer(&duel), origin)));
    if (due_at != 0 && due_at <= clock_now() + NEXT_GAME_SLACK)
        match_accept(match, duel_state(match_duel(last))->terms.watchable);
    else
        match_pump(match);
}

static void pass_to_match(MatchList *list, const Message *message, const Origin *origin)
{
    Match *match = find_by_id(list, &message->id);
    const char *id = xml_get(message->element, "id");
    if ((!match || match_is_stand_in(match)) &&
        shelf_exists(account_address(list->account), origin->from, id)) {
        ShelvedDuel kept = shelf_duel(origin->from, id);
        Match *loaded = load(list, &kept, TRUE);
        match = loaded ? loaded : match;
        if (!match)
            return;
    }
    if (message->kind == MESSAGE_CHALLENGE &&
        !(match && duel_came_from(match_duel(match), message)))
        receive_challenge(list, message, origin);
    else if (match)
        match_receive(match, message, origin);
}

static void on_message(MatchList *list, const Message *message, const Origin *origin)
{
    const Membership *room = account_room(list->account, origin->from);
    if (message->kind == MESSAGE_LIST || message->kind == MESSAGE_WATCH) {
        for (guint i = 0; room && i < list->matches->len; i++) {
            if (match_is_with(list->matches->pdata[i], origin->bare))
                match_receive(list->matches->pdata[i], message, origin);
        }
    } else if (message->kind != MESSAGE_LISTING && message->kind != MESSAGE_SNAPSHOT &&
               !(room && g_str_equal(jid_resource(origin->from), room->nick))) {
        pass_to_match(list, message, origin);
    }
}

static void on_pacer_ready(MatchList *list)
{
    g_autoptr(GPtrArray) matches = match_list_hold_all(list);
    guint first = ++list->turn;
    for (guint i = 0; i < matches->len; i++)
        match_pump(matches->pdata[(first + i) % matches->len]);
}

MatchList *match_list_new(Account *account, const Policy *policy, MatchListPresent present,
                          void *data)
{
    MatchList *list = g_new0(MatchList, 1);
    *list = (MatchList){
        .account = account,
        .policy = policy,
        .present = present,
        .data = data,
        .matches = g_ptr_array_new_with_free_func(g_object_unref),
        .inviters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
    };
    g_signal_connect_swapped(account, "message", G_CALLBACK(on_message), list);
    g_signal_connect_swapped(account, "ready", G_CALLBACK(on_pacer_ready), list);
    return list;
}

void match_list_free(MatchList *list)
{
    g_signal_handlers_disconnect_by_data(list->account, list);
    while (list->matches->len > 0)
        drop(list->matches->pdata[0], list);
    g_ptr_array_unref(list->matches);
    g_hash_table_unref(list->inviters);
    g_hash_table_unref(list->reported);
    g_free(list);
}
