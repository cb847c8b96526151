#include "plugin/core/pairing/invitations.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/jid.h"
#include "plugin/core/clock.h"
#include "plugin/core/pairing/lending.h"
#include "plugin/core/pairing/seating.h"
#include "plugin/core/seats/window/window-seat.h"

#define OPEN_INVITATIONS_PER_SENDER 3
#define OPEN_INVITATIONS 20
/* Withdrawing each one at once would otherwise get round the limits above. */
#define UNACCEPTED_PER_MINUTE 10
#define SENDERS_PER_MINUTE 1000
/* The two sides count down to the next game of a series from slightly different moments. */
#define NEXT_GAME_SLACK (3 * DUEL_SECOND)
/* A challenge on new terms follows the withdrawal of the old at once, but a room may pace it. */
#define REVISION_TIME (20 * DUEL_SECOND)

struct Invitations {
    MatchList *list;
    InvitationGate gate;
    void *gate_data;
    GHashTable *inviters; /* sender -> invitations since `inviters_since` */
    gint64 inviters_since;
    char *reviser; /* who last withdrew an invitation to change its terms */
    gint64 revised_at;
};

/* A challenge that has just come. */
typedef struct {
    const Message *message;
    const Origin *origin;
    const char *sender; /* a bare address, or room/nick */
    Duel *duel;         /* until a match takes it over */
    Match *last;        /* the game before it in a series or a lent seat, or NULL */
} Incoming;

static gboolean is_known_id(const MatchList *list, const Message *challenge)
{
    gboolean is_known = match_list_find_id(list, &challenge->id) != NULL;
    for (DuelFolder which = DUELS_OPEN; which <= DUELS_SETTLED && !is_known; which++) {
        g_autoptr(GArray) duels =
            duel_folder_list(account_address(match_list_account(list)), which);
        for (guint i = 0; i < duels->len; i++)
            is_known |= xml_is(challenge->element, "id", g_array_index(duels, DuelName, i).id);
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
    for (guint i = 0; i < match_list_all(list)->len; i++) {
        const Match *match = match_list_all(list)->pdata[i];
        gboolean is_invited =
            match_phase(match) == MATCH_INVITED && !duel_state(match_duel(match))->terms.is_lent;
        invited += is_invited;
        by_sender += is_invited && g_str_equal(match_peer(match, NULL), sender);
    }
    return invited >= OPEN_INVITATIONS || by_sender >= OPEN_INVITATIONS_PER_SENDER ||
           (match_list_policy(list)->admits &&
            !match_list_policy(list)->admits(sender, match_list_policy(list)->admission_data));
}

gboolean invitations_have_room(const MatchList *list, const char *sender)
{
    return !is_too_many(list, sender) && !match_list_policy(list)->no_display;
}

/* Accepting one of the sender's invitations forgives the count. */
static gboolean is_too_often(Invitations *invitations, const char *sender)
{
    if (clock_now() - invitations->inviters_since > DUEL_MINUTE) {
        g_hash_table_remove_all(invitations->inviters);
        invitations->inviters_since = clock_now();
    }
    guint count = GPOINTER_TO_UINT(g_hash_table_lookup(invitations->inviters, sender));
    if (count >= UNACCEPTED_PER_MINUTE ||
        g_hash_table_size(invitations->inviters) >= SENDERS_PER_MINUTE)
        return TRUE;
    g_hash_table_insert(invitations->inviters, g_strdup(sender), GUINT_TO_POINTER(count + 1));
    return FALSE;
}

static gboolean are_same_game(const Terms *one, const Terms *other)
{
    return game_terms_equal(&one->game, &other->game) && one->is_lent == other->is_lent &&
           memcmp(&one->series, &other->series, sizeof one->series) == 0;
}

/* A series goes on only from the score that our own last game gives. */
static gboolean follows(const Duel *next, const Match *last)
{
    Terms expected = duel_next_terms(match_duel(last));
    return are_same_game(&duel_state(next)->terms, &expected) &&
           duel_state(next)->me != duel_state(match_duel(last))->me;
}

/* A series has its place already, and lent seats have limits of their own. */
static gboolean is_busy(Invitations *invitations, const Incoming *incoming)
{
    gboolean is_lent = duel_state(incoming->duel)->terms.is_lent;
    return ((!is_lent && is_too_many(invitations->list, incoming->sender)) ||
            is_too_often(invitations, incoming->sender)) &&
           !(incoming->last && match_awaits_next_game(incoming->last));
}

static CloseReason screen(Invitations *invitations, const Incoming *incoming)
{
    const Terms *terms = &duel_state(incoming->duel)->terms;
    const MatchList *list = invitations->list;
    const Policy *policy = match_list_policy(list);
    const Match *last = incoming->last;
    /* The player chose this guest, whoever holds their seat. */
    gboolean is_own_guest = terms->is_lent && last && policy->inviters != INVITERS_NOBODY;
    if (!is_own_guest && !may_invite(policy->inviters, incoming->origin))
        return CLOSE_NOT_ALLOWED;
    if (is_busy(invitations, incoming))
        return CLOSE_BUSY;
    if (is_known_id(list, incoming->message))
        return CLOSE_KNOWN_ID;
    if (policy->can_play && !policy->can_play(duel_position(incoming->duel)->rules))
        return CLOSE_UNSUPPORTED;
    if (policy->no_display)
        return CLOSE_NO_DISPLAY;
    if (terms->series.played > 0 &&
        !(last && match_is_with(last, incoming->origin->bare) && follows(incoming->duel, last)))
        return CLOSE_INVALID;
    return terms->is_lent ? lending_screen(invitations->list, terms, incoming->origin, last)
                          : CLOSE_NONE;
}

static void refuse(Account *account, const Incoming *incoming, CloseReason close_reason)
{
    const Origin *origin = incoming->origin;
    if (attribute_flag(incoming->message->element, "open") ||
        !pacer_has_spare(account_pacer(account)))
        return;
    g_autoptr(XmlNode) decline = duel_refusal(&incoming->message->id, close_reason);
    account_send(account, decline, origin->route,
                 origin->route == ROUTE_ROOM ? origin->bare : origin->from);
    if (close_reason != CLOSE_NO_DISPLAY)
        return;
    g_autofree char *line = g_strdup_printf(
        _("%s challenged you to %s. It was declined, because there is no display to play on."),
        incoming->sender, rules_title(duel_position(incoming->duel)->rules));
    account_note(account, origin->route == ROUTE_DIRECT ? PEER_CONTACT : PEER_OCCUPANT,
                 incoming->sender, line);
}

static gboolean is_for_us(const Account *account, const XmlNode *challenge, const Origin *origin)
{
    gboolean is_open = attribute_flag(challenge, "open");
    if (origin->route != ROUTE_ROOM)
        return !is_open && !attribute_flag(challenge, "public") &&
               !(origin->route == ROUTE_DIRECT && xml_get(challenge, "nick"));
    return is_open || xml_is(challenge, "to", account_room(account, origin->from)->nick);
}

/* Takes `duel` over. */
static Match *add_invitation(MatchList *list, Duel *duel, const Origin *origin)
{
    const char *peer = origin->route == ROUTE_DIRECT ? origin->bare : origin->from;
    Match *match = seating_new_match(match_list_account(list), match_list_policy(list), peer, duel);
    seating_seat_owner(match, match_list_policy(list));
    wire_seat_take(match, origin->from, origin->from_contact);
    return match_list_adopt(list, match);
}

static Match *accept_unasked(MatchList *list, Duel *duel, const Origin *origin, gboolean watchable)
{
    duel_set_quiet(duel);
    Match *match = add_invitation(list, duel, origin);
    match_accept(match, watchable);
    return match;
}

Match *invitation_accept_quietly(MatchList *list, const Message *challenge, const Origin *origin,
                                 Match *ours, gboolean watchable)
{
    /* Its invitation may be on show, or have been declined. */
    Match *known = match_list_find_id(list, &challenge->id);
    if (known && match_is_with(known, origin->from) && !duel_has_secrets(match_duel(known))) {
        g_autoptr(Match) held = g_object_ref(known);
        match_accept(known, watchable);
        if (match_phase(known) == MATCH_JOINING)
            return known;
        match_list_drop(list, known);
    }
    CloseReason refusal;
    g_autoptr(Duel) duel = duel_new_invitation(challenge, clock_now(), &refusal);
    if (!duel || duel_state(duel)->terms.is_lent || is_known_id(list, challenge))
        return NULL;
    if (!ours)
        return accept_unasked(list, g_steal_pointer(&duel), origin, watchable);
    duel_set_quiet(duel);
    match_yield(ours, g_steal_pointer(&duel), origin);
    return ours;
}

/* Both asked to play, so neither need be asked again: the lower id is the game. */
static gboolean settle_crossing(MatchList *list, Incoming *incoming)
{
    const DuelState *theirs = duel_state(incoming->duel);
    Match *ours = NULL;
    if (!theirs->terms.is_lent)
        ours = match_list_find_with(list, incoming->sender, MATCH_CALLING);
    else if (incoming->last)
        ours = lending_find_next(list, incoming->last, MATCH_CALLING);
    const DuelState *mine = ours ? duel_state(match_duel(ours)) : NULL;
    if (!mine || mine->is_local || mine->terms.is_public != theirs->terms.is_public ||
        !are_same_game(&mine->terms, &theirs->terms) || theirs->terms.open ||
        is_known_id(list, incoming->message))
        return FALSE;
    if (memcmp(mine->id.bytes, theirs->id.bytes, sizeof mine->id) > 0)
        match_yield(ours, g_steal_pointer(&incoming->duel), incoming->origin);
    return TRUE;
}

/* While the last game's end is on its way, or it is being dealt again, the challenge is ignored. It
 * will be repeated. */
static gboolean awaits_last_game(MatchList *list, Incoming *incoming)
{
    const Terms *terms = &duel_state(incoming->duel)->terms;
    if (terms->is_lent && terms->is_rematch)
        incoming->last = lending_find_last(list, terms, incoming->origin);
    else if (terms->series.played > 0)
        incoming->last = match_list_wake_id(list, &terms->rematch_of, incoming->sender);
    return incoming->last && match_phase(incoming->last) == MATCH_PLAYING;
}

static gboolean is_settled_at_gate(Invitations *invitations, Incoming *incoming)
{
    const Terms *terms = &duel_state(incoming->duel)->terms;
    GateAnswer answer = invitations->gate && terms->series.played == 0 && !terms->is_lent
                            ? invitations->gate(terms, incoming->origin, invitations->gate_data)
                            : GATE_ASK;
    if (answer != GATE_ACCEPT || is_known_id(invitations->list, incoming->message))
        return answer == GATE_IGNORE;
    accept_unasked(invitations->list, g_steal_pointer(&incoming->duel), incoming->origin, TRUE);
    return TRUE;
}

static Match *seat_incoming(MatchList *list, Incoming *incoming)
{
    Duel *duel = g_steal_pointer(&incoming->duel);
    if (!duel_state(duel)->terms.is_lent)
        return add_invitation(list, duel, incoming->origin);
    return incoming->last ? lending_follow(list, duel, incoming->last, incoming->origin)
                          : lending_hold_seat(list, duel, incoming->origin);
}

/* The next game of a series that the player is counting down to needs no answer of theirs. */
static void ask_player(const Invitations *invitations, Incoming *incoming)
{
    MatchList *list = invitations->list;
    Match *last = incoming->last;
    gint64 due_at = last && match_is_attended(last) ? match_view(last)->next_game_at : 0;
    g_autoptr(Match) match = g_object_ref(seat_incoming(list, incoming));
    if (g_strcmp0(invitations->reviser, incoming->sender) == 0 &&
        clock_now() - invitations->revised_at < REVISION_TIME)
        match_skip_note(match);
    if (due_at != 0 && due_at <= clock_now() + NEXT_GAME_SLACK)
        match_accept(match, duel_state(match_duel(last))->terms.watchable);
    else
        match_pump(match);
}

static void receive_challenge(Invitations *invitations, const Message *message,
                              const Origin *origin)
{
    MatchList *list = invitations->list;
    if (!is_for_us(match_list_account(list), message->element, origin))
        return;
    CloseReason refusal = CLOSE_NONE;
    Incoming incoming = {.message = message,
                         .origin = origin,
                         .sender = origin->route == ROUTE_DIRECT ? origin->bare : origin->from,
                         .duel = duel_new_invitation(message, clock_now(), &refusal)};
    if (incoming.duel && !awaits_last_game(list, &incoming) && !settle_crossing(list, &incoming) &&
        !is_settled_at_gate(invitations, &incoming)) {
        refusal = screen(invitations, &incoming);
        if (refusal == CLOSE_NONE)
            ask_player(invitations, &incoming);
    }
    if (refusal != CLOSE_NONE)
        refuse(match_list_account(list), &incoming, refusal);
    g_clear_pointer(&incoming.duel, duel_free);
}

static void deliver(Invitations *invitations, Match *match, const Message *message,
                    const Origin *origin)
{
    g_autoptr(Match) held = g_object_ref(match);
    gboolean was_invited = match_phase(match) == MATCH_INVITED;
    match_receive(match, message, origin);
    if (!was_invited || duel_state(match_duel(match))->close_reason != CLOSE_CHANGED)
        return;
    g_free(invitations->reviser);
    invitations->reviser = g_strdup(origin->route == ROUTE_DIRECT ? origin->bare : origin->from);
    invitations->revised_at = clock_now();
}

static void pass_to_match(Invitations *invitations, const Message *message, const Origin *origin)
{
    MatchList *list = invitations->list;
    Match *match = match_list_find_id(list, &message->id);
    const char *id = xml_get(message->element, "id");
    if ((!match || match_is_stand_in(match)) &&
        duel_file_exists(account_address(match_list_account(list)), origin->from, id)) {
        DuelName kept = duel_name(origin->from, id);
        match = match_list_wake(list, &kept);
        if (!match)
            return;
    }
    if (message->kind == MESSAGE_CHALLENGE &&
        !(match && duel_came_from(match_duel(match), message)))
        receive_challenge(invitations, message, origin);
    else if (match)
        deliver(invitations, match, message, origin);
}

static void on_message(Invitations *invitations, const Message *message, const Origin *origin)
{
    const GPtrArray *matches = match_list_all(invitations->list);
    const Membership *room = account_room(match_list_account(invitations->list), origin->from);
    if (message->kind == MESSAGE_LIST || message->kind == MESSAGE_WATCH) {
        for (guint i = 0; room && i < matches->len; i++) {
            if (match_is_with(matches->pdata[i], origin->bare))
                match_receive(matches->pdata[i], message, origin);
        }
    } else if (message->kind != MESSAGE_LISTING && message->kind != MESSAGE_SNAPSHOT &&
               !(room && g_str_equal(jid_resource(origin->from), room->nick))) {
        pass_to_match(invitations, message, origin);
    }
}

static void on_accepted(Match *match, Invitations *invitations)
{
    g_hash_table_remove(invitations->inviters, match_peer(match, NULL));
}

static void on_added(Invitations *invitations, Match *match)
{
    g_signal_connect(match, "accepted", G_CALLBACK(on_accepted), invitations);
}

Invitations *invitations_new(MatchList *list)
{
    Invitations *invitations = g_new(Invitations, 1);
    *invitations = (Invitations){
        .list = list, .inviters = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    g_signal_connect_swapped(match_list_account(list), "message", G_CALLBACK(on_message),
                             invitations);
    g_signal_connect_swapped(list, "added", G_CALLBACK(on_added), invitations);
    lending_serve(list);
    return invitations;
}

void invitations_free(Invitations *invitations)
{
    g_signal_handlers_disconnect_by_data(match_list_account(invitations->list), invitations);
    g_signal_handlers_disconnect_by_data(invitations->list, invitations);
    g_hash_table_unref(invitations->inviters);
    g_free(invitations->reviser);
    g_free(invitations);
}

void invitations_set_gate(Invitations *invitations, InvitationGate gate, void *data)
{
    invitations->gate = gate;
    invitations->gate_data = data;
}
