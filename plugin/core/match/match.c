/* Drives one Duel: gives it the time, the disk, the network, a dealer and the player's choices. */
#include "plugin/core/match/owning.h"

#include "base/jid.h"
#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"
#include "plugin/core/match/dealer.h"
#include "plugin/core/match/entering.h"
#include "plugin/core/match/guests.h"
#include "plugin/core/match/onlookers.h"
#include "plugin/core/match/presenting.h"
#include "plugin/core/match/sequel.h"

/* A match that nobody looks at stays this long, to hear the answers to what it sent. */
#define LINGER_TIME (4 * DUEL_SECOND)
/* An alarm that is this late shows that the process has been held up. */
#define FROZEN_TIME (8 * DUEL_SECOND)

enum {
    CHANGED,
    WANTS_WINDOW,
    WANTS_REMATCH,
    ACCEPTED,
    DORMANT,
    SIGNALS,
};

typedef enum {
    PUMP_IDLE,
    PUMP_WORKING,
    PUMP_AGAIN, /* something happened while it was working */
    PUMP_DETACHED,
} Pump;

struct _Match {
    GObject parent;
    Account *account;
    const Policy *policy;
    Duel *duel;
    Storing *storing;
    Routing *routing;
    Onlookers *onlookers;
    Guests *guests;
    Presenting *presenting;
    Sequel *sequel;
    Dealer *dealer;
    Alarm *alarm;
    Pump pump;
    gboolean is_stuck; /* for want of a disk */
    gint64 lingers_until;
    gint64 worked_at;
    gint64 wakes_at;
};

static guint signals[SIGNALS];

G_DEFINE_FINAL_TYPE(Match, match, G_TYPE_OBJECT)

static void match_finalize(GObject *object)
{
    Match *match = PARLOUR_MATCH(object);
    presenting_free(match->presenting);
    guests_free(match->guests);
    g_free(match->sequel);
    onlookers_free(match->onlookers);
    routing_free(match->routing);
    storing_free(match->storing);
    duel_free(match->duel);
    g_object_unref(match->account);
    G_OBJECT_CLASS(match_parent_class)->finalize(object);
}

static void match_class_init(MatchClass *class)
{
    static const char *const names[SIGNALS] = {"changed", "wants-window", "wants-rematch",
                                               "accepted", "dormant"};
    G_OBJECT_CLASS(class)->finalize = match_finalize;
    for (guint i = 0; i < SIGNALS; i++)
        signals[i] = g_signal_new(names[i], MATCH_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
}

static void linger(Match *match)
{
    match->lingers_until = clock_now() + LINGER_TIME;
}

/* From the main loop, once for a burst of events. */
static void pump_soon(Match *match)
{
    if (match->pump == PUMP_IDLE)
        alarm_set(match->alarm, 0);
    else if (match->pump == PUMP_WORKING)
        match->pump = PUMP_AGAIN;
}

static void on_wake(void *data)
{
    match_pump(data);
}

static void on_news(Match *match, const News *news)
{
    if (!news_concerns(news, routing_counterpart(match->routing)))
        return;
    guests_notice(match->guests, news);
    if (routing_notice(match->routing, news))
        linger(match);
    pump_soon(match);
}

static void match_init(Match *match)
{
    match->alarm = alarm_new(on_wake, match);
    match->worked_at = clock_now();
    match->wakes_at = DUEL_NEVER;
    linger(match);
}

static MatchParts parts_of(const Match *match)
{
    return (MatchParts){.account = match->account,
                        .duel = match->duel,
                        .storing = match->storing,
                        .routing = match->routing};
}

static Match *assemble(Account *account, const Policy *policy, Duel *duel, Storing *storing,
                       const char *label)
{
    Match *match = g_object_new(MATCH_TYPE, NULL);
    match->account = g_object_ref(account);
    match->policy = policy;
    match->duel = duel;
    match->storing = storing;
    match->routing = routing_new(account, duel, storing);
    MatchParts parts = parts_of(match);
    match->onlookers = onlookers_new(&parts);
    match->guests = guests_new(&parts, on_wake, match);
    match->sequel = sequel_new(&parts);
    match->presenting = presenting_new(&parts, label);
    match->dealer = dealer_new(policy->state_limit, on_wake, match);
    g_signal_connect_swapped(account, "news", G_CALLBACK(on_news), match);
    return match;
}

Match *match_new_challenge(Account *account, const Policy *policy, PeerKind kind, const char *peer,
                           const char *label, Terms terms, Player role)
{
    Membership *room = kind == PEER_CONTACT ? NULL : account_room(account, peer);
    if (room) /* The owner may have changed that since. */
        room->forbids_private = FALSE;
    terms.open = kind == PEER_ROOM;
    terms.watchable = terms.watchable && room && membership_may_speak(room) &&
                      !presence_is_visitor(account_presence(account), peer);

    GameId id = chain_new_id();
    Entrant entrant = entering_entrant(account, policy, room);
    Duel *duel = duel_new_challenge(&id, role, &terms, &entrant, clock_now());
    g_autofree char *bare = jid_bare(peer);
    Match *match =
        assemble(account, policy, duel, storing_new(account_address(account), bare, duel), label);
    routing_aim(match->routing, room != NULL, kind == PEER_OCCUPANT ? peer : NULL, FALSE);
    presenting_want_window(match->presenting, FALSE);
    return match;
}

Match *match_new_invitation(Account *account, const Policy *policy, Duel *duel,
                            const Origin *origin)
{
    Storing *storing = storing_new(account_address(account), origin->bare, duel);
    Match *match = assemble(account, policy, duel, storing, NULL);
    routing_aim(match->routing, origin->route != ROUTE_DIRECT, origin->from, origin->from_contact);
    return match;
}

Match *match_new_by_chat(Account *account, const Policy *policy, Duel *duel, const char *guest,
                         const Match *last)
{
    g_autofree char *bare = jid_bare(guest);
    gboolean is_table = duel_state(duel)->guests == GUESTS_BOTH;
    Match *match =
        assemble(account, policy, duel, storing_new(account_address(account), bare, duel), NULL);
    gboolean in_room = jid_resource(guest) != NULL;
    routing_aim(match->routing, in_room, in_room && !is_table ? guest : NULL, FALSE);
    if (is_table)
        guests_seat_first(match->guests, guest);
    if (last)
        guests_follow(match->guests, last->guests);
    return match;
}

Match *match_load(Account *account, const Policy *policy, const ShelvedDuel *kept,
                  gboolean parked_too, GError **error)
{
    g_autoptr(Storing) storing = storing_open(account_address(account), kept, error);
    gboolean is_parked = storing && presenting_was_parked(storing);
    Duel *duel = storing && (parked_too || !is_parked) ? storing_load_duel(storing, error) : NULL;
    if (!duel)
        return NULL;
    /* It stood for as long as its player was waiting. */
    if (duel_state(duel)->stage == STAGE_CALLING && duel_state(duel)->terms.open)
        duel_close(duel, CLOSE_CANCELLED);
    Match *match = assemble(account, policy, duel, g_steal_pointer(&storing), NULL);
    routing_note_absence(match->routing);
    routing_refresh(match->routing);
    pump_soon(match);
    return match;
}

void match_detach(Match *match)
{
    match->pump = PUMP_DETACHED;
    storing_flush(match->storing);
    storing_close(match->storing);
    guests_stop(match->guests);
    g_clear_pointer(&match->dealer, dealer_free);
    g_clear_pointer(&match->alarm, alarm_free);
    g_signal_handlers_disconnect_by_data(match->account, match);
}

const Duel *match_duel(const Match *match)
{
    return match->duel;
}

MatchPhase match_phase(const Match *match)
{
    return phase_of(match->duel);
}

const char *match_peer(const Match *match, PeerKind *kind)
{
    return routing_peer(match->routing, kind);
}

gboolean match_is_with(const Match *match, const char *address)
{
    return g_str_equal(address, routing_counterpart(match->routing)) ||
           g_strcmp0(address, routing_address(match->routing)) == 0;
}

gboolean match_is_shown(const Match *match)
{
    return presenting_window(match->presenting) == WINDOW_OPEN;
}

static gboolean is_parked(const Match *match)
{
    return presenting_window(match->presenting) == WINDOW_PARKED;
}

Activity match_activity(const Match *match)
{
    if (match->lingers_until != 0 || guests_are_busy(match->guests) ||
        (match_is_shown(match) && match_phase(match) <= MATCH_PLAYING))
        return ACTIVITY_BUSY | ACTIVITY_LIVE;
    gboolean is_busy = match_is_shown(match) || storing_is_behind(match->storing) ||
                       sequel_deadline(match->sequel) != DUEL_NEVER;
    return is_busy ? ACTIVITY_BUSY : 0;
}

gboolean match_awaits_next_game(const Match *match)
{
    return storing_get_flag(match->storing, MATCH_KEY_SERIES_OPEN);
}

gboolean match_is_stand_in(const Match *match)
{
    return match_phase(match) == MATCH_CLOSED && !storing_has_file(match->storing);
}

/* Before anything is judged by the time: have we been asleep? */
static void catch_up(Match *match)
{
    gint64 now = clock_now();
    if (clock_woke_at() > match->worked_at || now - FROZEN_TIME > match->wakes_at)
        duel_note_absence(match->duel, now);
    match->worked_at = now;
    match->wakes_at = DUEL_NEVER;
}

static void deal(Match *match)
{
    Duel *duel = match->duel;
    Seed seed;
    const Layout *layout = NULL;
    while (duel_wants_deal(duel, &seed) &&
           dealer_draw(match->dealer, duel_field(duel), &seed, &layout))
        duel_dealt(duel, layout, clock_now());
    dealer_prepare(match->dealer, match_phase(match) == MATCH_PLAYING ? duel_field(duel) : NULL);
}

static void follow_disk(Match *match)
{
    gboolean is_stuck = storing_error(match->storing) != NULL;
    if (is_stuck == match->is_stuck)
        return;
    match->is_stuck = is_stuck;
    if (!is_stuck)
        routing_note_absence(match->routing);
    else if (!match_is_shown(match))
        presenting_want_window(match->presenting, FALSE);
    routing_refresh(match->routing);
    pump_soon(match);
}

static void store_and_send(Match *match)
{
    storing_tick(match->storing);
    follow_disk(match);
    if (!duel_has_message(match->duel) || !pacer_is_clear(account_pacer(match->account)))
        return;
    routing_send(match->routing);
    /* It ran out of reserved counters. */
    if (duel_has_message(match->duel))
        pump_soon(match);
}

static void tell_player(Match *match)
{
    if (presenting_refresh(match->presenting, sequel_deadline(match->sequel),
                           onlookers_count(match->onlookers)))
        g_signal_emit(match, signals[CHANGED], 0);
    if (match->pump == PUMP_DETACHED || match->policy->no_display ||
        !presenting_wants_window(match->presenting))
        return;
    presenting_set_window(match->presenting, WINDOW_OPEN);
    g_signal_emit(match, signals[WANTS_WINDOW], 0);
}

static void serve_guests(Match *match)
{
    while (guests_act(match->guests))
        deal(match);
    guests_speak(match->guests);
}

/* A player who has put the board away is not clicked for. */
static gint64 own_clock_end(const Match *match)
{
    return duel_can_click(match->duel) && !is_parked(match) ? duel_clock_end(match->duel)
                                                            : DUEL_NEVER;
}

static void work(Match *match)
{
    catch_up(match);
    gint64 now = clock_now();
    if (match->lingers_until != 0 && now >= match->lingers_until) {
        match->lingers_until = 0;
        if (duel_has_message(match->duel) || duel_wants_deal(match->duel, NULL))
            linger(match);
    }
    duel_tick(match->duel, now);
    if (now >= own_clock_end(match))
        duel_run_clock(match->duel, now);
    /* An answer leaves before we deal: the peer is waiting for it. */
    store_and_send(match);
    deal(match);
    serve_guests(match);
    routing_tick(match->routing);
    onlookers_serve(match->onlookers);
    gboolean calls_next_game = sequel_tick(match->sequel, match_is_shown(match));
    tell_player(match);
    if (match->pump != PUMP_DETACHED)
        store_and_send(match);
    if (calls_next_game)
        match_rematch(match);
}

static gboolean is_dormant(const Match *match)
{
    /* An offline account lets go, so that another chat client can take the duel up. */
    const DuelState *state = duel_state(match->duel);
    gboolean rings =
        state->stage == STAGE_CALLING && !state->is_kept && !duel_is_by_chat(match->duel);
    gboolean rests = duel_is_settled(match->duel) || (is_parked(match) && !rings) ||
                     !account_is_online(match->account);
    return rests && match_activity(match) == 0 && !duel_wants_deal(match->duel, NULL);
}

static gint64 next_wake(const Match *match)
{
    const gint64 times[] = {
        duel_deadline(match->duel),
        own_clock_end(match),
        sequel_deadline(match->sequel),
        storing_deadline(match->storing),
        routing_deadline(match->routing),
        onlookers_deadline(match->onlookers),
        presenting_deadline(match->presenting),
        match->lingers_until ? match->lingers_until : DUEL_NEVER,
    };
    gint64 earliest = DUEL_NEVER;
    for (gsize i = 0; i < G_N_ELEMENTS(times); i++)
        earliest = MIN(earliest, times[i]);
    return earliest;
}

void match_pump(Match *match)
{
    if (match->pump != PUMP_IDLE) {
        pump_soon(match);
        return;
    }
    g_object_ref(match);
    do {
        match->pump = PUMP_WORKING;
        work(match);
    } while (match->pump == PUMP_AGAIN);
    if (match->pump != PUMP_DETACHED) {
        match->pump = PUMP_IDLE;
        match->wakes_at = MAX(next_wake(match), match->worked_at);
        alarm_set(match->alarm, match->wakes_at);
        if (is_dormant(match))
            g_signal_emit(match, signals[DORMANT], 0);
    }
    account_tell_activity(match->account);
    g_object_unref(match);
}

void match_receive(Match *match, const Message *message, const Origin *origin)
{
    if (message->kind == MESSAGE_LIST || message->kind == MESSAGE_WATCH) {
        if (onlookers_receive(match->onlookers, message, origin->from))
            pump_soon(match);
        return;
    }
    catch_up(match);
    const DuelState *state = duel_state(match->duel);
    guint clicks_before = state->count;
    gboolean was_calling = state->stage == STAGE_CALLING;
    gboolean is_peers = routing_receive(match->routing, message, origin) != RECEIPT_IGNORED;
    if (is_peers || message->kind == MESSAGE_ACCEPT)
        linger(match);
    /* After an adjournment the opponent's click is how they take the duel up again. */
    gboolean plays_on =
        is_peers && message->kind == MESSAGE_PLAY && message->progress.count > clicks_before;
    if (is_parked(match) && ((was_calling && state->stage == STAGE_STARTED) ||
                             (plays_on && state->adjourned_at == (int)clicks_before)))
        presenting_set_window(match->presenting, WINDOW_NONE);
    match_pump(match);
}

void match_hear(Match *match, const char *speaker, const GuestInput *input, const char *id)
{
    /* A move brings back a board that was put away. */
    if (guests_hear(match->guests, speaker, input, id) && is_parked(match))
        presenting_set_window(match->presenting, WINDOW_NONE);
    linger(match);
    match_pump(match);
}

Recognition match_recognise(Match *match, const char *speaker, const GuestInput *input)
{
    return guests_recognise(match->guests, speaker, input);
}

gboolean match_has_guest(const Match *match, const char *speaker, gboolean in_public)
{
    return guests_include(match->guests, speaker, in_public);
}

gboolean match_has_heard(const Match *match, const char *id)
{
    return guests_have_heard(match->guests, id);
}

void match_replace_duel(Match *match, CloseReason close_reason, Duel *next)
{
    duel_close(match->duel, close_reason);
    storing_flush(match->storing);
    routing_send(match->routing);
    storing_close(match->storing);
    duel_replace(match->duel, next);
}

void match_yield(Match *match, Duel *theirs, const Origin *origin)
{
    gboolean watchable = duel_state(match->duel)->terms.watchable;
    match_replace_duel(match, CLOSE_CANCELLED, theirs);
    routing_aim(match->routing, origin->route != ROUTE_DIRECT, origin->from, origin->from_contact);
    match_accept(match, watchable);
}

void match_ask_for(Match *match)
{
    presenting_want_window(match->presenting, TRUE);
    linger(match);
    match_pump(match);
}

void match_wake(Match *match)
{
    /* A guest's phone comes and goes all day. */
    if (is_parked(match) && !duel_is_by_chat(match->duel) && match_phase(match) == MATCH_PLAYING)
        presenting_set_window(match->presenting, WINDOW_NONE);
    linger(match);
    pump_soon(match);
}

void match_call_next_game(Match *match)
{
    sequel_hurry(match->sequel);
    match_pump(match);
}

void match_end_series(Match *match)
{
    sequel_end(match->sequel);
    pump_soon(match);
}

void match_hold_series(Match *match)
{
    sequel_hold(match->sequel);
    match_pump(match);
}

static gboolean is_in(const Match *match, MatchPhase phase)
{
    return match->pump != PUMP_DETACHED && match_phase(match) == phase;
}

gboolean match_lend(Match *match, MatchPhase phase, MatchParts *parts)
{
    if (!is_in(match, phase))
        return FALSE;
    catch_up(match);
    *parts = parts_of(match);
    return TRUE;
}

Entrant match_new_entrant(const Match *match)
{
    return entering_entrant(match->account, match->policy, routing_room(match->routing));
}

void match_carry_out(Match *match)
{
    if (match->pump != PUMP_DETACHED)
        storing_flush(match->storing);
    match_pump(match);
}

const MatchView *match_view(Match *match)
{
    return presenting_view(match->presenting);
}

void match_accept(Match *match, gboolean watchable)
{
    if (!is_in(match, MATCH_INVITED))
        return;
    Entrant entrant = match_new_entrant(match);
    watchable = watchable || duel_state(match->duel)->terms.is_public;
    duel_accept(match->duel, &entrant, watchable && routing_may_speak(match->routing), clock_now());
    g_signal_emit(match, signals[ACCEPTED], 0);
    match_carry_out(match);
}

void match_rematch(Match *match)
{
    if (is_in(match, MATCH_OVER))
        g_signal_emit(match, signals[WANTS_REMATCH], 0);
}

void match_release(Match *match)
{
    if (match->pump == PUMP_DETACHED || !match_is_shown(match))
        return;
    MatchPhase phase = match_phase(match);
    gboolean is_kept = phase == MATCH_PLAYING ||
                       (phase == MATCH_CALLING &&
                        (duel_is_by_chat(match->duel) || duel_state(match->duel)->is_kept));
    sequel_hold(match->sequel);
    if (phase <= MATCH_INVITED && !is_kept) {
        duel_close(match->duel, phase == MATCH_CALLING ? CLOSE_CANCELLED : CLOSE_DECLINED);
    } else if (phase == MATCH_JOINING) {
        duel_close(match->duel, CLOSE_UNCONFIRMED);
    } else if (phase == MATCH_PLAYING) {
        duel_propose(match->duel, PROPOSAL_ADJOURN, clock_now());
    }
    presenting_set_window(match->presenting, is_kept ? WINDOW_PARKED : WINDOW_NONE);
    linger(match);
    match_carry_out(match);
}

Record *match_to_record(Match *match)
{
    return storing_to_record(match->storing);
}

Transcript *match_open_transcript(Match *match)
{
    PeerKind kind;
    const char *peer = match_peer(match, &kind);
    return transcript_open(match->account, kind, peer);
}
