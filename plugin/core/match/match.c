/* Drives one Duel: gives it the time, the disk and a dealer, and its seats their turns. */
#include "plugin/core/match/seat.h"

#include <glib/gi18n-lib.h>

#include "plugin/core/alarm.h"
#include "plugin/core/clock.h"
#include "plugin/core/disk/history.h"
#include "plugin/core/match/dealer.h"
#include "plugin/core/match/entrant.h"
#include "plugin/core/match/status.h"

#define LINGER_TIME (4 * DUEL_SECOND)
/* An alarm that is this late shows that the process has been held up. */
#define FROZEN_TIME (8 * DUEL_SECOND)
#define KEY_END_NOTED "end-noted"

/* A seat for each place, and then one that may be beside each. */
#define SEATS 4
#define BESIDE(place) ((place) + 2)

/* Calls that hook of every seat that has it. */
#define TELL_SEATS(match, hook, ...)                                                               \
    for (guint index = 0; index < SEATS; index++) {                                                \
        Seat *seat = (match)->seats[index];                                                        \
        if (seat && seat->kind->hook && (match)->pump != PUMP_DETACHED)                            \
            seat->kind->hook(__VA_ARGS__);                                                         \
    }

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
    MatchFile *file;
    Seat *seats[SEATS];
    Dealer *dealer;
    Alarm *alarm;

    Pump pump;
    gint64 lingers_until;
    gint64 worked_at;
    gint64 wakes_at;
    Activity activity; /* as of the last round */

    char *label;
    MatchView view;
    gboolean was_attended;
    MatchPhase tallied; /* the phase that `tally` was read in */
    HeadToHead tally;
};

G_DEFINE_FINAL_TYPE(Match, match, G_TYPE_OBJECT)

static void match_finalize(GObject *object)
{
    Match *match = PARLOUR_MATCH(object);
    for (guint i = 0; i < SEATS; i++) {
        if (match->seats[i])
            match->seats[i]->kind->free(match->seats[i]);
    }
    view_clear(&match->view);
    g_free(match->label);
    match_file_free(match->file);
    duel_free(match->duel);
    g_clear_object(&match->account);
    G_OBJECT_CLASS(match_parent_class)->finalize(object);
}

static void match_class_init(MatchClass *class)
{
    static const char *const names[] = {"changed",  "milestone",          "ended",
                                        "accepted", "wants-rematch",      "wants-window",
                                        "dormant",  "guest-wants-rematch"};
    G_OBJECT_CLASS(class)->finalize = match_finalize;
    for (gsize i = 0; i < G_N_ELEMENTS(names); i++)
        g_signal_new(names[i], MATCH_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

void match_linger(Match *match)
{
    match->lingers_until = clock_now() + LINGER_TIME;
    match->activity = ACTIVITY_BUSY | ACTIVITY_LIVE;
}

void match_pump_soon(Match *match)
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

static void match_init(Match *match)
{
    match->alarm = alarm_new(on_wake, match);
    match->worked_at = clock_now();
    match->wakes_at = DUEL_NEVER;
    match_linger(match);
}

Match *match_new(Account *account, const Policy *policy, Duel *duel, MatchFile *file)
{
    Match *match = g_object_new(MATCH_TYPE, NULL);
    g_set_object(&match->account, account);
    match->policy = policy;
    match->duel = duel;
    match->file = file;
    match->dealer = dealer_new(policy ? policy->work_limit : 0, on_wake, match);
    return match;
}

static void put_seat(Match *match, guint index, SeatPlace place, const SeatKind *kind, Seat *seat)
{
    Seat *old = match->seats[index];
    if (old && old->kind->stop)
        old->kind->stop(old);
    if (old)
        old->kind->free(old);
    *seat = (Seat){.kind = kind,
                   .place = place,
                   .match = match,
                   .duel = match->duel,
                   .file = match->file,
                   .account = match->account,
                   .policy = match->policy,
                   .group = place == SEAT_OWN ? OWN_SEAT_GROUP : PEER_SEAT_GROUP};
    match->seats[index] = seat;
}

void match_seat_beside(Match *match, SeatPlace place, const SeatKind *kind, Seat *seat)
{
    put_seat(match, BESIDE(place), place, kind, seat);
}

void match_seat(Match *match, SeatPlace place, const SeatKind *kind, Seat *seat)
{
    put_seat(match, place, place, kind, seat);
    g_key_file_set_string(match_file_keys(match->file), seat->group, SEAT_KEY_KIND, kind->name);
}

Seat *match_get_seat(const Match *match, SeatPlace place)
{
    return match->seats[place];
}

gboolean match_has_owner(const Match *match)
{
    return g_str_equal(match->seats[SEAT_OWN]->kind->name, SEAT_KIND_OWNER);
}

void *match_find_seat(const Match *match, SeatPlace place, const SeatKind *kind)
{
    Seat *beside = match->seats[BESIDE(place)];
    if (beside && beside->kind == kind)
        return beside;
    return match->seats[place]->kind == kind ? match->seats[place] : NULL;
}

void match_detach(Match *match)
{
    TELL_SEATS(match, stop, seat)
    match->pump = PUMP_DETACHED;
    match_file_flush(match->file);
    match_file_close(match->file);
    g_clear_pointer(&match->dealer, dealer_free);
    g_clear_pointer(&match->alarm, alarm_free);
}

void match_set_label(Match *match, const char *label)
{
    g_free(match->label);
    match->label = label && *label ? player_name_clean(label) : NULL;
}

void match_notice(Match *match, const PeerEvent *event)
{
    TELL_SEATS(match, notice, seat, event)
}

const MatchView *match_view(Match *match)
{
    return &match->view;
}

const Duel *match_duel(const Match *match)
{
    return match->duel;
}

const MatchFile *match_file(const Match *match)
{
    return match->file;
}

MatchPhase match_phase(const Match *match)
{
    return view_phase_of(match->duel);
}

const char *match_peer(const Match *match, PeerKind *kind)
{
    return match_file_peer(match->file, kind);
}

gboolean match_is_with(const Match *match, const char *address)
{
    return g_str_equal(address, match_file_counterpart(match->file)) ||
           g_strcmp0(address, match_file_address(match->file)) == 0 ||
           g_strcmp0(address, match_file_guest(match->file)) == 0;
}

Record *match_to_record(Match *match)
{
    return match_file_to_record(match->file);
}

Activity match_activity(const Match *match)
{
    return match->activity;
}

static SeatStatus status_of(const Seat *seat)
{
    SeatStatus status = {.deadline = DUEL_NEVER, .due_at = DUEL_NEVER};
    seat->kind->report(seat, &status);
    return status;
}

static void add_needs(SeatStatus *sum, const SeatStatus *more)
{
    sum->activity |= more->activity;
    sum->keeps_awake |= more->keeps_awake;
    sum->is_pending |= more->is_pending;
    sum->owes_ending |= more->owes_ending;
    sum->deadline = MIN(sum->deadline, more->deadline);
    sum->due_at = MIN(sum->due_at, more->due_at);
}

/* A player who is at the seat beside is reached there. */
static SeatStatus status_of_place(const Match *match, SeatPlace place)
{
    SeatStatus status = status_of(match->seats[place]);
    if (!match->seats[BESIDE(place)])
        return status;
    SeatStatus beside = status_of(match->seats[BESIDE(place)]);
    add_needs(&status, &beside);
    if (beside.attention == ATTENTION_PRESENT)
        status.reach = beside.reach;
    return status;
}

/* The attention is our own player's. */
static SeatStatus status_of_both(const Match *match)
{
    SeatStatus both = status_of_place(match, SEAT_OWN);
    SeatStatus peer = status_of_place(match, SEAT_PEER);
    both.reach = MAX(both.reach, peer.reach);
    add_needs(&both, &peer);
    return both;
}

Reach match_reach(const Match *match)
{
    return status_of_both(match).reach;
}

gboolean match_is_attended(const Match *match)
{
    return status_of(match->seats[SEAT_OWN]).attention == ATTENTION_PRESENT;
}

gint64 match_due_at(const Match *match, gboolean *is_pending)
{
    SeatStatus seats = status_of_both(match);
    *is_pending = seats.is_pending || duel_is_behind(match->duel);
    return seats.due_at;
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

void match_deal(Match *match)
{
    Duel *duel = match->duel;
    const void *prepared = NULL;
    while (duel_is_behind(duel) && dealer_get(match->dealer, duel_position(duel), &prepared))
        duel_step(duel, prepared, clock_now());
    dealer_prepare(match->dealer, match_phase(match) == MATCH_PLAYING ? duel_position(duel) : NULL);
}

static void store_and_send(Match *match)
{
    if (match->pump != PUMP_DETACHED)
        match_file_tick(match->file);
    TELL_SEATS(match, send, seat)
}

/* The records are read as a rematch starts, and again once its own is among them. */
static void count_earlier_games(Match *match)
{
    const Terms *terms = &duel_state(match->duel)->terms;
    MatchPhase phase = match_phase(match);
    gboolean is_recorded = phase == MATCH_OVER && !match_file_is_behind(match->file);
    if (!terms->is_rematch || terms->game.best_of > 1 || phase == match->tallied ||
        !(phase == MATCH_PLAYING || is_recorded))
        return;
    g_autofree char *opponent = match_file_opponent(match->file);
    match->tallied = phase;
    match->tally = history_against(opponent);
}

static char *describe_status(Match *match, const MatchView *view)
{
    char *status = status_describe_pause(view, match->file);
    for (SeatPlace place = SEAT_OWN; place <= SEAT_PEER && !status; place++) {
        Seat *seat = match->seats[place];
        status = seat->kind->explain ? seat->kind->explain(seat, view) : NULL;
    }
    return status ? status : status_describe(view, match->duel);
}

static void describe(Match *match, MatchView *view)
{
    /* The padding too, so that equal views have equal bytes. */
    memset(view, 0, sizeof *view);
    view->reach = match_reach(match);
    view_describe(view, match->duel, match->file, match->label);
    view->head_to_head.won = match->tally.won;
    view->head_to_head.drawn = match->tally.drawn;
    view->head_to_head.lost = match->tally.lost;
    TELL_SEATS(match, describe, seat, view)
    view->can_move &= view->is_ours;
    g_autofree char *status = describe_status(match, view);
    view_set_text(&view->status, status);
    if (match_file_error(match->file)) {
        /* Translators: %s is a sentence that says why the game cannot be saved. */
        g_autofree char *trouble = g_strdup_printf(
            _("Nothing is sent until the game can be saved. %s"), match_file_error(match->file));
        view_set_text(&view->trouble, trouble);
    }
    view->is_quiet = duel_state(match->duel)->terms.is_quiet && view->phase != MATCH_PLAYING &&
                     view->phase != MATCH_OVER && !view->asked_for && !view->ask_public &&
                     !view->trouble;
}

static void update_view(Match *match)
{
    count_earlier_games(match);
    MatchView view;
    describe(match, &view);
    const MatchView *last = &match->view;
    gboolean has_changed = memcmp((char *)&view, (const char *)last, sizeof view) != 0;
    gboolean is_milestone = view.id != last->id || view.phase != last->phase ||
                            view.peer_present != last->peer_present ||
                            view.outcome.winner != last->outcome.winner ||
                            view.outcome.disputed != last->outcome.disputed;
    view_clear(&match->view);
    memcpy(&match->view, &view, sizeof view);

    if (view.phase == MATCH_OVER && !match_file_get_flag(match->file, KEY_END_NOTED)) {
        match_file_set_flag(match->file, KEY_END_NOTED, TRUE);
        g_signal_emit_by_name(match, "ended");
    }
    if (has_changed)
        g_signal_emit_by_name(match, "changed");
    TELL_SEATS(match, show, seat)
    if (is_milestone || match->was_attended != match_is_attended(match))
        g_signal_emit_by_name(match, "milestone");
    match->was_attended = match_is_attended(match);
}

static gint64 own_clock_end(const Match *match)
{
    gint64 end = duel_clock_end(match->duel);
    return end != DUEL_NEVER && duel_can_move(match->duel, duel_state(match->duel)->me) &&
                   status_of(match->seats[SEAT_OWN]).attention != ATTENTION_AWAY
               ? end
               : DUEL_NEVER;
}

static void work(Match *match)
{
    catch_up(match);
    gint64 now = clock_now();
    if (match->lingers_until != 0 && now >= match->lingers_until) {
        match->lingers_until = 0;
        if (duel_has_message(match->duel) || duel_is_behind(match->duel))
            match_linger(match);
    }
    duel_tick(match->duel, now);
    if (now >= own_clock_end(match))
        duel_run_clock(match->duel, now);

    /* An answer leaves before we deal: the peer is waiting for it. */
    store_and_send(match);
    match_deal(match);
    TELL_SEATS(match, act, seat)
    if (duel_is_local(match->duel) && duel_is_finished(match->duel) && !match_owes_ending(match))
        duel_settle(match->duel);
    /* A duel read from disk shows once all of it is dealt again. */
    if (match->view.status || !duel_is_behind(match->duel))
        update_view(match);
    store_and_send(match);
}

gboolean match_owes_ending(const Match *match)
{
    return status_of_both(match).owes_ending;
}

static gint64 next_wake(const Match *match, const SeatStatus *seats)
{
    gint64 claim_at = duel_claim_time(match->duel);
    const gint64 times[] = {
        duel_deadline(match->duel),
        own_clock_end(match),
        match_file_deadline(match->file),
        seats->deadline,
        seats->due_at > match->worked_at ? seats->due_at : DUEL_NEVER,
        claim_at > clock_now() ? claim_at : DUEL_NEVER,
        match->lingers_until ? match->lingers_until : DUEL_NEVER,
    };
    gint64 earliest = DUEL_NEVER;
    for (gsize i = 0; i < G_N_ELEMENTS(times); i++)
        earliest = MIN(earliest, times[i]);
    return earliest;
}

static void rest(Match *match)
{
    SeatStatus seats = status_of_both(match);
    match->pump = PUMP_IDLE;
    match->wakes_at = MAX(next_wake(match, &seats), match->worked_at);
    alarm_set(match->alarm, match->wakes_at);
    match->activity = seats.activity | (match_file_is_behind(match->file) ? ACTIVITY_BUSY : 0) |
                      (match->lingers_until ? ACTIVITY_BUSY | ACTIVITY_LIVE : 0);
    /* An offline account lets go, so that another chat client can take the duel up. */
    gboolean may_sleep = duel_is_settled(match->duel) || !seats.keeps_awake ||
                         (match->account && !account_is_online(match->account));
    if (may_sleep && match->activity == 0 && !duel_is_behind(match->duel))
        g_signal_emit_by_name(match, "dormant");
}

void match_pump(Match *match)
{
    if (match->pump != PUMP_IDLE) {
        match_pump_soon(match);
        return;
    }
    g_object_ref(match);
    do {
        match->pump = PUMP_WORKING;
        work(match);
    } while (match->pump == PUMP_AGAIN);
    if (match->pump != PUMP_DETACHED)
        rest(match);
    if (match->account)
        account_tell_activity(match->account);
    g_object_unref(match);
}

gboolean match_is_ready_in(Match *match, MatchPhase phase)
{
    if (match->pump == PUMP_DETACHED || match_phase(match) != phase)
        return FALSE;
    catch_up(match);
    return TRUE;
}

void match_carry_out(Match *match)
{
    if (match->pump != PUMP_DETACHED)
        match_file_flush(match->file);
    match_pump(match);
}

Entrant match_new_entrant(const Match *match)
{
    if (duel_state(match->duel)->terms.is_lent && !match_file_guest(match->file))
        /* Translators: the name of whoever plays on a page, where no other is known. */
        return entrant_new(_("Guest"));
    return entrant_of_account(match->account, match->policy, match_peer(match, NULL));
}

void match_replace_duel(Match *match, CloseReason close_reason, Duel *next)
{
    duel_close(match->duel, close_reason);
    match_file_flush(match->file);
    TELL_SEATS(match, send, seat)
    match_file_close(match->file);
    duel_replace(match->duel, next);
}
