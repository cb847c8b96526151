#include "client/bot/seat.h"

#include "client/bot/behaviour.h"

#define DAY_S (24 * 60 * 60)
#define EXPIRY_CHECK_S 3600
#define GUEST_PATIENCE_MS 120000

struct Seat {
    Match *match;
    const Options *options;
    void (*changed)(Seat *seat, void *data);
    void *data;
    GRand *rand;
    guint wake_up;
    guint expiry;
    guint patience;
    gboolean is_deserted;

    /* The click that is being prepared: first chosen, then held back until it is due. */
    GCancellable *thinking;
    guint for_click;
    gint64 due;
    int cell;
    guint pause;
};

static void stop_thinking(Seat *seat)
{
    g_cancellable_cancel(seat->thinking);
    g_clear_object(&seat->thinking);
    g_clear_handle_id(&seat->pause, g_source_remove);
}

static void click(void *data)
{
    Seat *seat = data;
    seat->pause = 0;
    stop_thinking(seat);
    if (match_view(seat->match)->field.clicks == seat->for_click)
        match_click(seat->match, seat->cell);
}

static void on_chosen(GObject *source, GAsyncResult *result, void *data)
{
    int cell = opponent_choose_finish(result, NULL);
    if (cell == FIELD_NO_CELL)
        return;
    Seat *seat = data;
    seat->cell = cell;
    seat->pause =
        g_timeout_add_once(MAX(seat->due - g_get_monotonic_time(), 0) / 1000, click, seat);
}

static void think(Seat *seat, const Field *field)
{
    if (seat->thinking && seat->for_click == field->clicks)
        return;
    stop_thinking(seat);
    seat->thinking = g_cancellable_new();
    seat->for_click = field->clicks;
    guint pace_ms = behaviour_pace_ms(seat->options->pace_ms, match_view(seat->match)->terms.clock);
    seat->due =
        g_get_monotonic_time() + (gint64)behaviour_pause_ms(field, pace_ms, seat->rand) * 1000;
    opponent_choose_async(seat->options->level, field, g_rand_int(seat->rand), seat->thinking,
                          on_chosen, seat);
}

/* Nobody can claim against a player who left by agreement, so it is we who give the game up. */
static gboolean check_expiry(void *data)
{
    Seat *seat = data;
    g_autoptr(Record) record = match_to_record(seat->match);
    if ((g_get_real_time() / G_USEC_PER_SEC - record->date) / DAY_S >= BEHAVIOUR_IDLE_DAYS)
        match_resign(seat->match);
    return G_SOURCE_CONTINUE;
}

static void play(Seat *seat, const MatchView *view)
{
    /* A click would end the adjournment, and let us claim against someone who went in peace. */
    gboolean resting = view->adjournment == OFFER_AGREED && !view->peer_present;
    if (!view->can_click || resting)
        stop_thinking(seat);
    if (!seat->expiry && !view->by_chat) {
        seat->expiry = g_timeout_add_seconds(EXPIRY_CHECK_S, check_expiry, seat);
        check_expiry(seat);
    }
    if (view->can_claim)
        match_claim(seat->match);
    else if (view->can_click && view->draw == OFFER_THEIRS &&
             behaviour_accepts_draw(&view->field, view->me))
        match_offer_draw(seat->match);
    else if (view->can_click && !resting)
        think(seat, &view->field);
}

static void on_deserted(void *data)
{
    Seat *seat = data;
    seat->patience = 0;
    seat->is_deserted = TRUE;
    seat->changed(seat, seat->data);
}

static void on_wake_up(void *data)
{
    Seat *seat = data;
    seat->wake_up = 0;
    const MatchView *view = match_view(seat->match);
    g_clear_handle_id(&seat->patience, g_source_remove);
    if (view->by_chat && !view->can_click)
        seat->patience = g_timeout_add_once(GUEST_PATIENCE_MS, on_deserted, seat);
    if (view->phase == MATCH_PLAYING)
        play(seat, view);
    else if (view->ask_public && seat->options->unwatched)
        match_cancel(seat->match);
    else if (view->ask_public)
        match_go_public(seat->match);
    seat->changed(seat, seat->data);
}

static void on_changed(Seat *seat)
{
    if (!seat->wake_up)
        seat->wake_up = g_timeout_add_once(0, on_wake_up, seat);
}

Seat *seat_new(Match *match, const Options *options, void (*changed)(Seat *seat, void *data),
               void *data)
{
    Seat *seat = g_new0(Seat, 1);
    seat->match = g_object_ref(match);
    seat->options = options;
    seat->changed = changed;
    seat->data = data;
    seat->rand = g_rand_new();
    g_signal_connect_swapped(match, "changed", G_CALLBACK(on_changed), seat);
    on_changed(seat);
    return seat;
}

void seat_free(Seat *seat)
{
    g_signal_handlers_disconnect_by_data(seat->match, seat);
    g_clear_handle_id(&seat->wake_up, g_source_remove);
    g_clear_handle_id(&seat->expiry, g_source_remove);
    g_clear_handle_id(&seat->patience, g_source_remove);
    stop_thinking(seat);
    match_release(seat->match);
    g_object_unref(seat->match);
    g_rand_free(seat->rand);
    g_free(seat);
}

Match *seat_match(Seat *seat)
{
    return seat->match;
}

gboolean seat_is_deserted(const Seat *seat)
{
    return seat->is_deserted;
}
