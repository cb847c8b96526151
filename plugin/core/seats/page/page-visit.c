#include "plugin/core/seats/page/page-visit.h"

#include <glib/gi18n-lib.h>

#include "plugin/core/clock.h"
#include "plugin/core/match/status.h"
#include "plugin/core/seats/page/link-list.h"

static PageSeat *find_seat(MatchList *matches, const DuelName *duel, const char *id)
{
    const Match *match = *duel->id ? match_list_wake(matches, duel) : NULL;
    for (SeatPlace place = SEAT_OWN; match && place <= SEAT_PEER; place++) {
        PageSeat *seat = page_seat_find(match, place);
        if (seat && g_strcmp0(page_seat_id(seat), id) == 0)
            return seat;
    }
    return NULL;
}

static PageSeat *find_page(MatchList *matches, const char *id)
{
    LinkTarget target;
    if (!link_list_find(account_address(match_list_account(matches)), id, &target))
        return NULL;
    PageSeat *seat = find_seat(matches, &target.duel, id);
    if (seat && match_phase(page_seat_base(seat)->match) != MATCH_CLOSED)
        return seat;
    PageSeat *earlier = find_seat(matches, &target.earlier, id);
    return earlier ? earlier : seat;
}

gboolean page_visit_begin(PageVisit *visit, MatchList *matches, const char *token, const char *key)
{
    g_autofree char *once = token_digest(token);
    g_autofree char *twice = token_digest(once);
    PageSeat *played = find_page(matches, twice);
    *visit = (PageVisit){.seat = played ? played : find_page(matches, once),
                         .access = played ? page_seat_access(played, key) : PAGE_WATCHING,
                         .key = key};
    if (!visit->seat)
        visit->watched = watch_link_visit(match_list_account(matches), once);
    return visit->seat || visit->watched;
}

const char *page_visit_id(const PageVisit *visit)
{
    return visit->seat ? page_seat_id(visit->seat) : watch_link_page_id(visit->watched);
}

void page_visit_note(const PageVisit *visit)
{
    if (visit->seat)
        page_seat_note_visit(visit->seat, visit->access);
}

gboolean page_visit_is_ready(const PageVisit *visit)
{
    return !visit->seat || match_view(page_seat_base(visit->seat)->match)->status != NULL;
}

Player page_visit_reader(const PageVisit *visit)
{
    return visit->access == PAGE_WATCHING ? PLAYER_NONE : seat_player(page_seat_base(visit->seat));
}

static gboolean is_challenged(const Seat *seat)
{
    MatchPhase phase = match_phase(seat->match);
    return seat->place == SEAT_OWN ? phase == MATCH_INVITED
                                   : phase == MATCH_CALLING && duel_is_local(seat->duel);
}

gboolean page_visit_allows(const PageVisit *visit, PageVerb verb)
{
    if (visit->access == PAGE_WATCHING)
        return FALSE;
    const Seat *seat = page_seat_base(visit->seat);
    const MatchView *view = match_view(seat->match);
    Player me = seat_player(seat);
    gboolean is_online = match_reach(seat->match) == REACH_ONLINE;
    if (visit->access == PAGE_OFFERED)
        return verb == PAGE_PLAY && view->phase < MATCH_OVER;
    switch (verb) {
    case PAGE_PLAY:
        return is_challenged(seat);
    case PAGE_MOVE:
        return is_online && duel_can_move(seat->duel, me) && !view->trouble;
    case PAGE_DRAW:
        return is_online && duel_can_propose(seat->duel) &&
               !duel_offer_stands(seat->duel, me, PROPOSAL_DRAW);
    case PAGE_RESIGN:
        return view->phase == MATCH_PLAYING && !duel_is_over(seat->duel);
    case PAGE_CLAIM:
        return seat->place == SEAT_OWN && view->can_claim;
    default:
        return view->phase == MATCH_OVER && !page_seat_wants_rematch(visit->seat);
    }
}

static gboolean is_up_to_date(const Seat *seat, const PageChoice *choice)
{
    const DuelState *state = duel_state(seat->duel);
    gboolean needs_position = choice->verb == PAGE_MOVE || choice->verb == PAGE_DRAW;
    return SAME_BYTES(&state->id, &choice->game) &&
           (!needs_position || choice->moves == state->count);
}

static void choose_in_play(const Seat *seat, const PageChoice *choice)
{
    Player me = seat_player(seat);
    if (choice->verb == PAGE_MOVE)
        duel_move(seat->duel, me, choice->move, clock_now());
    else if (choice->verb == PAGE_DRAW)
        duel_propose(seat->duel, me, PROPOSAL_DRAW, clock_now());
    else if (choice->verb == PAGE_RESIGN)
        duel_resign(seat->duel, me, clock_now());
    else
        duel_claim(seat->duel, clock_now());
    match_carry_out(seat->match);
}

void page_visit_choose(const PageVisit *visit, const PageChoice *choice)
{
    if (!page_visit_allows(visit, choice->verb))
        return;
    const Seat *seat = page_seat_base(visit->seat);
    g_autoptr(Match) match = g_object_ref(seat->match);
    if (!is_up_to_date(seat, choice))
        return;
    if (choice->verb == PAGE_REMATCH)
        page_seat_ask_rematch(visit->seat);
    else if (choice->verb == PAGE_PLAY && visit->key)
        page_seat_press_play(visit->seat, visit->key);
    else if (choice->verb != PAGE_PLAY && match_is_ready_in(match, MATCH_PLAYING))
        choose_in_play(seat, choice);
}

static char *describe_ending(const Seat *seat, const MatchView *view, Player reader)
{
    if (reader != view->me)
        return outcome_describe(&view->outcome, &view->position, view->names, reader);
    MatchView own = *view;
    own.is_ours = TRUE;
    return status_describe(&own, seat->duel);
}

static char *describe_status(const PageVisit *visit)
{
    const Seat *seat = page_seat_base(visit->seat);
    const MatchView *view = match_view(seat->match);
    Player reader = page_visit_reader(visit);
    const char *opponent = view->names[player_other(seat_player(seat))];
    Player turn = duel_turn(seat->duel);
    if (page_visit_allows(visit, PAGE_PLAY))
        return view->rematch_of ? g_strdup_printf(_("%s asks for a rematch at %s."), opponent,
                                                  rules_title(view->terms.rules))
                                /* Translators: a player's name, and a game's title. */
                                : g_strdup_printf(_("%s invites you to %s."), opponent,
                                                  rules_title(view->terms.rules));
    if (view->phase == MATCH_CLOSED)
        return g_strdup(_("This game never began."));
    if (view->phase == MATCH_OVER)
        return describe_ending(seat, view, reader);
    if (view->phase == MATCH_JOINING && reader != PLAYER_NONE)
        return g_strdup_printf(_("The game starts as soon as %s is online."), opponent);
    if (view->phase != MATCH_PLAYING)
        return reader == PLAYER_NONE ? g_strdup(_("The game has not begun yet."))
                                     : g_strdup_printf(_("Waiting for %s to accept…"), opponent);
    turn = turn == PLAYER_NONE ? view->position.standing.turn : turn;
    return turn == reader ? g_strdup(_("Your turn."))
                          : g_strdup_printf(_("It is %s’s turn."), view->names[turn]);
}

/* The news tells of the latest run of moves by one player. */
static guint start_of_last_run(const Playthrough *game)
{
    guint since = game->position.moves;
    while (since > 0 && game->movers[since - 1] == game->position.last_by)
        since--;
    return since;
}

static Board *watched_board(Watch *watch)
{
    const WatchView *view = watch_view(watch);
    const Playthrough *game = watch_game(watch);
    g_autofree Playthrough *unplayed = game ? NULL : g_new(Playthrough, 1);
    if (!game) {
        playthrough_init(unplayed, &(GameId){0}, view->terms.rules, view->terms.variant);
        game = unplayed;
    }
    g_autofree char *status = watch_describe(watch);
    return board_describe(game,
                          &(BoardRequest){.names = {view->names[PLAYER_A], view->names[PLAYER_B]},
                                          .reader = PLAYER_NONE,
                                          .is_over = view->outcome.ending != ENDING_NONE,
                                          .winner = view->outcome.winner,
                                          .status = status,
                                          .since = start_of_last_run(game)});
}

Board *page_visit_board(const PageVisit *visit)
{
    if (!visit->seat)
        return watched_board(watch_link_watch(visit->watched));
    const Seat *seat = page_seat_base(visit->seat);
    const MatchView *view = match_view(seat->match);
    const Playthrough *game = duel_game(seat->duel);
    g_autofree char *status = describe_status(visit);
    return board_describe(game,
                          &(BoardRequest){.names = {view->names[PLAYER_A], view->names[PLAYER_B]},
                                          .reader = page_visit_reader(visit),
                                          .is_over = view->phase == MATCH_OVER,
                                          .winner = view->outcome.winner,
                                          .status = status,
                                          .since = start_of_last_run(game)});
}

static char *notice_in_play(const Seat *seat, const MatchView *view)
{
    Player me = seat_player(seat);
    const char *opponent = view->names[player_other(me)];
    if (view->trouble)
        return g_strdup(_("The game is paused until it can be saved."));
    if (duel_offer_stands(seat->duel, player_other(me), PROPOSAL_DRAW))
        return g_strdup_printf(_("%s offers a draw."), opponent);
    if (duel_offer_stands(seat->duel, me, PROPOSAL_DRAW))
        return g_strdup_printf(_("You offered %s a draw."), opponent);
    if (!duel_is_local(seat->duel) && !view->peer_present)
        return g_strdup_printf(_("%s cannot be reached just now; the game is kept."), opponent);
    return NULL;
}

char *page_visit_notice(const PageVisit *visit)
{
    if (visit->access != PAGE_PLAYING)
        return visit->access == PAGE_WATCHING ? g_strdup(_("You are watching.")) : NULL;
    const Seat *seat = page_seat_base(visit->seat);
    const MatchView *view = match_view(seat->match);
    const char *opponent = view->names[player_other(seat_player(seat))];
    const PageSeat *theirs =
        page_seat_find(seat->match, seat->place == SEAT_OWN ? SEAT_PEER : SEAT_OWN);
    if (view->phase == MATCH_PLAYING)
        return notice_in_play(seat, view);
    if (page_seat_rematch_was_refused(visit->seat))
        return g_strdup(_("There can be no game just now. Try again later."));
    if (page_seat_wants_rematch(visit->seat))
        return g_strdup_printf(_("Waiting for %s to accept…"), opponent);
    if (theirs && page_seat_wants_rematch(theirs))
        return g_strdup_printf(_("%s asks for a rematch at %s."), opponent,
                               rules_title(view->terms.rules));
    return NULL;
}
