/* Drives one Duel: gives it the time, the disk, the network and a dealer. */
#include "plugin/core/internal.h"

/* A match that nobody looks at stays this long, to hear the answers to what it sent. */
#define LINGER_TIME (4 * DUEL_SECOND)
/* A step that nothing waits for is stored after the window has drawn it. */
#define LAZY_STORE_TIME 50

static guint changed_signal;

G_DEFINE_FINAL_TYPE(Match, match, G_TYPE_OBJECT)

static void match_finalize(GObject *object)
{
    Match *match = PARLOUR_MATCH(object);
    view_clear(&match->view);
    duel_free(match->duel);
    g_hash_table_unref(match->called);
    g_free(match->counterpart);
    g_free(match->address);
    g_free(match->label);
    g_free(match->storage_error);
    G_OBJECT_CLASS(match_parent_class)->finalize(object);
}

static void match_class_init(MatchClass *class)
{
    G_OBJECT_CLASS(class)->finalize = match_finalize;
    changed_signal =
        g_signal_new("changed", MATCH_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void match_init(Match *match)
{
    match->called = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    match->store_at = DUEL_NEVER;
    match->silent_at = DUEL_NEVER;
}

static void on_wake(void *data)
{
    match_pump(data);
}

Match *match_new(Account *account, Duel *duel, const char *counterpart, gboolean in_room)
{
    Match *match = g_object_new(MATCH_TYPE, NULL);
    match->account = account;
    match->duel = duel;
    match->counterpart = g_strdup(counterpart);
    match->in_room = in_room;
    match->dealer = dealer_new(account->core->state_limit, on_wake, match);
    match->alarm = alarm_new(on_wake, match);
    g_ptr_array_add(account->matches, match);
    match_linger(match);
    return match;
}

void match_detach(Match *match)
{
    g_clear_pointer(&match->dealer, dealer_free);
    g_clear_pointer(&match->alarm, alarm_free);
    g_clear_pointer(&match->store, store_close);
    Account *account = g_steal_pointer(&match->account);
    g_ptr_array_remove(account->matches, match);
}

void match_linger(Match *match)
{
    match->lingers_until = clock_now() + LINGER_TIME;
}

MatchPhase match_phase(const Match *match)
{
    static const MatchPhase phases[] = {
        [STAGE_CALLING] = MATCH_CALLING, [STAGE_INVITED] = MATCH_INVITED,
        [STAGE_JOINING] = MATCH_JOINING, [STAGE_STARTED] = MATCH_PLAYING,
        [STAGE_CLOSED] = MATCH_CLOSED,
    };
    /* A click that is still to be dealt may yet finish the field and change the result. */
    gboolean is_over = duel_is_over(match->duel) && !duel_wants_deal(match->duel, NULL);
    return is_over ? MATCH_OVER : phases[duel_state(match->duel)->stage];
}

gboolean match_is_live(const Match *match)
{
    return match->lingers_until != 0 || (match->presented && match_phase(match) <= MATCH_PLAYING);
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

static void store_and_send(Match *match)
{
    gint64 now = clock_now();
    gboolean is_urgent = duel_has_message(match->duel) && !match->storage_error;
    if (!storing_is_behind(match))
        match->store_at = DUEL_NEVER;
    else if (is_urgent || now >= match->store_at)
        storing_store(match);
    else if (match->store_at == DUEL_NEVER)
        match->store_at = now + LAZY_STORE_TIME;
    if (duel_has_message(match->duel) && pacer_is_clear(match->account->pacer))
        routing_send(match);
}

static void note(Match *match, const char *line)
{
    PeerKind kind;
    const char *peer = routing_peer(match, &kind);
    account_note(match->account, kind, peer, line);
}

/* The conversation gets a line when a match begins, and one when it ends. */
static void note_milestones(Match *match, MatchPhase before, gboolean is_first_view)
{
    MatchPhase phase = match->view.phase;
    gboolean is_new = phase <= MATCH_INVITED && is_first_view;
    gboolean has_closed = phase == MATCH_CLOSED && before != phase && match->presented;
    gboolean has_ended = phase == MATCH_OVER && !match->end_noted;
    if (has_ended) {
        match->end_noted = match->needs_storing = TRUE;
        match->wants_presenting = !match->presented;
        match->pump_again = TRUE;
    }
    if (is_new) {
        note(match, match->view.status);
    } else if (has_closed || has_ended) {
        /* Translators: the game's name, then a sentence that says how it ended. */
        g_autofree char *line = g_strdup_printf(_("MineField: %s"), match->view.status);
        note(match, line);
    }
}

static gboolean calls_for_window(const Match *match)
{
    MatchPhase phase = match_phase(match);
    if (phase > MATCH_PLAYING || match->presented || match->parked)
        return FALSE;
    return phase != MATCH_PLAYING ||
           (duel_peer_is_heard(match->duel) && !duel_is_over(match->duel));
}

static void tell_player(Match *match)
{
    /* A duel read from disk shows once all of it is dealt again. */
    if (!match->view.status && duel_wants_deal(match->duel, NULL))
        return;
    MatchPhase before = match->view.phase;
    gboolean is_first_view = !match->view.status;
    gboolean has_changed = view_refresh(match);
    note_milestones(match, before, is_first_view);
    gboolean presents = match->wants_presenting || calls_for_window(match);
    if (has_changed)
        g_signal_emit(match, changed_signal, 0);
    if (!presents || !match->account || match->account->core->no_display)
        return;
    match->wants_presenting = FALSE;
    match->presented = TRUE;
    match->needs_storing |= match->parked;
    match->parked = FALSE;
    core_present(match->account->core, match);
}

static gboolean can_be_dropped(const Match *match)
{
    /* An offline account lets go, so that another chat client can take the duel up. */
    gboolean is_dormant = duel_is_settled(match->duel) || match->parked || !match->account->online;
    return is_dormant && !match->presented && match->lingers_until == 0 &&
           !storing_is_behind(match) && !duel_wants_deal(match->duel, NULL);
}

static gint64 next_wake(const Match *match)
{
    const gint64 times[] = {
        duel_deadline(match->duel),
        invitations_deadline(match),
        view_deadline(match),
        onlookers_deadline(match),
        match->store_at,
        match->lingers_until ? match->lingers_until : DUEL_NEVER,
    };
    gint64 earliest = DUEL_NEVER;
    for (gsize i = 0; i < G_N_ELEMENTS(times); i++)
        earliest = MIN(earliest, times[i]);
    return earliest;
}

static void work(Match *match)
{
    gint64 now = clock_now();
    if (match->lingers_until != 0 && now >= match->lingers_until) {
        match->lingers_until = 0;
        if (duel_has_message(match->duel) || duel_wants_deal(match->duel, NULL))
            match_linger(match);
    }
    duel_tick(match->duel, now);
    invitations_tick(match);
    /* An answer leaves before we deal: the peer is waiting for it. */
    store_and_send(match);
    deal(match);
    onlookers_serve(match);
    tell_player(match);
    if (match->account)
        store_and_send(match);
}

void match_pump(Match *match)
{
    match->pump_again = TRUE;
    if (match->pumping || !match->account)
        return;
    g_object_ref(match);
    g_autoptr(Core) core = g_object_ref(match->account->core);
    match->pumping = TRUE;
    while (match->pump_again && match->account) {
        match->pump_again = FALSE;
        work(match);
    }
    match->pumping = FALSE;
    if (match->account && can_be_dropped(match))
        match_detach(match);
    else if (match->account)
        alarm_set(match->alarm, next_wake(match));
    core_check_activity(core);
    g_object_unref(match);
}

void match_pump_soon(Match *match)
{
    if (match->pumping)
        match->pump_again = TRUE;
    else if (match->account)
        alarm_set(match->alarm, 0);
}

void match_receive(Match *match, const Message *message, const Origin *origin)
{
    if (message->kind == MESSAGE_RINGING || message->kind == MESSAGE_DECLINE) {
        invitations_hear_reply(match, message, origin);
        match_pump(match);
        return;
    }
    const DuelState *state = duel_state(match->duel);
    guint clicks_before = state->count;
    Receipt receipt = duel_receive(match->duel, message, clock_now());
    if (receipt == RECEIPT_FRESH)
        routing_set_address(match, origin->from);
    if (receipt != RECEIPT_IGNORED || message->kind == MESSAGE_ACCEPT)
        match_linger(match);
    /* An opponent who plays on starts the clock again, so the player has to see it. */
    if (match->parked && receipt != RECEIPT_IGNORED && message->kind == MESSAGE_PLAY &&
        message->progress.count > clicks_before) {
        match->parked = FALSE;
        match->needs_storing = TRUE;
    }
    match_pump(match);
}
