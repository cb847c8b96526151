#include "client/bot/tables.h"

#include "client/bot/behaviour.h"
#include "client/bot/report.h"
#include "client/bot/seat.h"

struct Tables {
    Core *core;
    const Options *options;
    void (*changed)(Match *match, void *data);
    void *data;
    GPtrArray *seats;
    int played;
};

/* An adjournment shields the opponent until they click, though our own click ends the offers. */
static gboolean is_adjourned(const MatchView *view)
{
    gboolean is_shielded = !view->by_chat && view->can_offer && !view->can_click && !view->claim_at;
    return view->phase == MATCH_PLAYING && (view->adjournment == OFFER_AGREED || is_shielded);
}

/* Of the games with `peer`, or of all for NULL. */
static Load count(const Tables *tables, const char *peer)
{
    Load load = {0};
    for (guint i = 0; i < tables->seats->len; i++) {
        const MatchView *view = match_view(seat_match(tables->seats->pdata[i]));
        if (view->phase == MATCH_INVITED || view->phase > MATCH_PLAYING ||
            (peer && g_strcmp0(peer, view->peer) != 0))
            continue;
        if (is_adjourned(view))
            load.adjourned++;
        else
            load.under_way++;
    }
    return load;
}

int tables_capacity(const Tables *tables)
{
    const Options *options = tables->options;
    return options->games ? CLAMP(options->games - tables->played, 0, options->max_games)
                          : options->max_games;
}

gboolean tables_are_done(const Tables *tables)
{
    for (guint i = 0; i < tables->seats->len; i++) {
        if (match_view(seat_match(tables->seats->pdata[i]))->series.played > 0)
            return FALSE;
    }
    return tables_capacity(tables) == 0;
}

int tables_under_way(const Tables *tables)
{
    return count(tables, NULL).under_way;
}

gboolean tables_have_room_for(const Tables *tables, const char *peer)
{
    return tables_under_way(tables) < tables_capacity(tables) &&
           behaviour_allows_another(count(tables, peer), tables->options->max_games);
}

static gboolean admits(const char *sender, void *tables)
{
    return tables_have_room_for(tables, sender);
}

static void answer_invitation(Tables *tables, Match *match)
{
    const MatchView *view = match_view(match);
    gboolean too_public = tables->options->unwatched && view->must_be_public;
    /* Another invitation may have taken the last place since this one was admitted. */
    if (!too_public && (view->series.played > 0 || tables_have_room_for(tables, view->peer)))
        match_accept(match, !tables->options->unwatched);
    else
        match_decline(match);
}

static void on_seat_changed(Seat *seat, void *data)
{
    Tables *tables = data;
    g_autoptr(Match) match = g_object_ref(seat_match(seat));
    const MatchView *view = match_view(match);
    if (view->phase == MATCH_INVITED)
        answer_invitation(tables, match);
    if (view->adjournment == OFFER_THEIRS &&
        count(tables, NULL).adjourned < BEHAVIOUR_MOST_ADJOURNED)
        match_offer_adjournment(match);
    if (view->trouble)
        report("%s: %s", view->peer, view->trouble);
    if (view->phase == MATCH_CLOSED && !view->superseded)
        report("%s: %s", view->peer, view->status);
    if (view->phase == MATCH_OVER) {
        report_result(&view->field, view->outcome);
        tables->played++;
        if (view->series_goes_on)
            match_rematch(match);
    }
    if (view->phase > MATCH_PLAYING || seat_is_deserted(seat))
        g_ptr_array_remove(tables->seats, seat);
    tables->changed(match, tables->data);
}

static void on_match(Tables *tables, Match *match)
{
    for (guint i = 0; i < tables->seats->len; i++) {
        if (seat_match(tables->seats->pdata[i]) == match)
            return;
    }
    g_ptr_array_add(tables->seats, seat_new(match, tables->options, on_seat_changed, tables));
}

Tables *tables_new(Core *core, const Options *options, void (*changed)(Match *match, void *data),
                   void *data)
{
    Tables *tables = g_new(Tables, 1);
    *tables = (Tables){.core = core,
                       .options = options,
                       .changed = changed,
                       .data = data,
                       .seats = g_ptr_array_new_with_free_func((GDestroyNotify)seat_free)};
    g_signal_connect_swapped(core, "present-match", G_CALLBACK(on_match), tables);
    core_set_admission(core, admits, tables);
    return tables;
}

void tables_free(Tables *tables)
{
    g_signal_handlers_disconnect_by_data(tables->core, tables);
    core_set_admission(tables->core, NULL, NULL);
    g_ptr_array_unref(tables->seats);
    g_free(tables);
}
