#include "client/bot/bot-games.h"

#include "client/bot/behaviour.h"
#include "client/bot/report.h"
#include "plugin/core/seats/page/page-seat.h"

struct BotGames {
    Core *core;
    const Options *options;
    void (*changed)(Match *match, void *data);
    void *data;
    GPtrArray *matches; /* that are awake, and have not ended */
    GPtrArray *stirred; /* that have changed since the last look */
    guint look;
    int played;
};

/* An adjournment shields the opponent until they click, though our own click ends the offers. */
static gboolean is_adjourned(const MatchView *view)
{
    gboolean is_shielded = !view->by_chat && view->can_offer && !view->can_move && !view->claim_at;
    return view->phase == MATCH_PLAYING && (view->adjournment == OFFER_AGREED || is_shielded);
}

/* Such a game sends next to nothing through the server. */
static gboolean is_on_pages(const Match *match)
{
    const PageSeat *own = page_seat_find(match, SEAT_OWN);
    const PageSeat *peer = page_seat_find(match, SEAT_PEER);
    return peer && page_seat_is_in_use(peer) && (!own || page_seat_is_in_use(own));
}

/* Of the games with `peer`, or of all for NULL. */
static Load count(const BotGames *games, const char *peer)
{
    Load load = {0};
    for (guint i = 0; i < games->matches->len; i++) {
        const MatchView *view = match_view(games->matches->pdata[i]);
        if (!view->status || view->is_quiet || view->phase == MATCH_INVITED ||
            view->phase > MATCH_PLAYING || (peer && g_strcmp0(peer, view->peer) != 0) ||
            is_on_pages(games->matches->pdata[i]))
            continue;
        if (is_adjourned(view))
            load.adjourned++;
        else
            load.under_way++;
    }
    return load;
}

int bot_games_capacity(const BotGames *games)
{
    const Options *options = games->options;
    return options->games ? CLAMP(options->games - games->played, 0, options->max_games)
                          : options->max_games;
}

gboolean bot_games_are_done(const BotGames *games)
{
    if (games->stirred->len > 0)
        return FALSE;
    for (guint i = 0; i < games->matches->len; i++) {
        if (match_view(games->matches->pdata[i])->series.played > 0)
            return FALSE;
    }
    return bot_games_capacity(games) == 0;
}

int bot_games_under_way(const BotGames *games)
{
    return count(games, NULL).under_way;
}

gboolean bot_games_have_room_for(const BotGames *games, const char *peer)
{
    return bot_games_under_way(games) < bot_games_capacity(games) &&
           behaviour_allows_another(count(games, peer), games->options->max_games);
}

static gboolean admits(const char *sender, void *games)
{
    return bot_games_have_room_for(games, sender);
}

static void answer_invitation(BotGames *games, Match *match)
{
    const MatchView *view = match_view(match);
    gboolean too_public = games->options->unwatched && view->must_be_public;
    /* Another invitation may have taken the last place since this one was admitted. */
    if (!too_public && (view->series.played > 0 || bot_games_have_room_for(games, view->peer)))
        match_accept(match, !games->options->unwatched);
    else
        match_decline(match);
}

static void review(BotGames *games, Match *match)
{
    const MatchView *view = match_view(match);
    if (view->phase == MATCH_INVITED && !view->is_quiet)
        answer_invitation(games, match);
    if (view->ask_public && view->phase != MATCH_PLAYING)
        (games->options->unwatched ? match_cancel : match_go_public)(match);
    if (view->adjournment == OFFER_THEIRS &&
        count(games, NULL).adjourned < BEHAVIOUR_MOST_ADJOURNED)
        match_offer_adjournment(match);
    if (view->trouble)
        report("%s: %s", view->peer, view->trouble);
    gboolean has_ended = view->phase > MATCH_PLAYING && g_ptr_array_remove(games->matches, match);
    if (has_ended && view->phase == MATCH_CLOSED && !view->superseded && !view->is_quiet)
        report("%s: %s", view->peer, view->status);
    if (has_ended && view->series_goes_on)
        match_rematch(match);
    games->changed(match, games->data);
}

static void look(void *data)
{
    BotGames *games = data;
    games->look = 0;
    while (games->stirred->len > 0) {
        g_autoptr(Match) match = g_ptr_array_steal_index(games->stirred, 0);
        review(games, match);
    }
}

static void on_changed(BotGames *games, Match *match)
{
    if (!g_ptr_array_find(games->stirred, match, NULL))
        g_ptr_array_add(games->stirred, g_object_ref(match));
    if (!games->look)
        games->look = g_timeout_add_once(0, look, games);
}

static void on_ended(BotGames *games, Match *match)
{
    report_result(&match_view(match)->position, match_view(match)->outcome);
    games->played++;
}

static void on_dormant(BotGames *games, Match *match)
{
    if (match_phase(match) <= MATCH_PLAYING && g_ptr_array_remove(games->matches, match))
        games->changed(NULL, games->data);
}

static void on_match(BotGames *games, Match *match)
{
    const Duel *duel = match_duel(match);
    /* A lent seat is its guest's, and has limits of its own. */
    if (duel_state(duel)->terms.is_lent)
        return;
    if (duel_state(duel)->stage != STAGE_CLOSED && !duel_is_settled(duel))
        g_ptr_array_add(games->matches, g_object_ref(match));
    g_object_connect(match, "swapped-signal::changed", on_changed, games, "swapped-signal::ended",
                     on_ended, games, "swapped-signal::dormant", on_dormant, games, NULL);
}

BotGames *bot_games_new(Core *core, const Options *options,
                        void (*changed)(Match *match, void *data), void *data)
{
    BotGames *games = g_new(BotGames, 1);
    *games = (BotGames){.core = core,
                        .options = options,
                        .changed = changed,
                        .data = data,
                        .matches = g_ptr_array_new_with_free_func(g_object_unref),
                        .stirred = g_ptr_array_new_with_free_func(g_object_unref)};
    g_signal_connect_swapped(core, "match-added", G_CALLBACK(on_match), games);
    core_set_admission(core, admits, games);
    return games;
}

void bot_games_leave(BotGames *games)
{
    for (guint i = 0; i < games->matches->len; i++) {
        Match *match = games->matches->pdata[i];
        if (!match_view(match)->by_chat && !match_view(match)->kept)
            match_cancel(match);
        match_decline(match);
        match_offer_adjournment(match);
    }
}

void bot_games_free(BotGames *games)
{
    g_clear_handle_id(&games->look, g_source_remove);
    g_ptr_array_unref(games->matches);
    g_ptr_array_unref(games->stirred);
    g_free(games);
}
