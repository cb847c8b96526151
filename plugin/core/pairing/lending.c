#include "plugin/core/pairing/lending.h"

#include <glib/gstdio.h>

#include "plugin/core/clock.h"
#include "plugin/core/disk/game-index.h"
#include "plugin/core/pairing/seating.h"
#include "plugin/core/seats/page/page-seat.h"

static void offer_link(MatchList *list, Match *match)
{
    PageSeat *page = page_seat_find(match, SEAT_OWN);
    if (!page || match_phase(match) != MATCH_INVITED || !duel_state(match_duel(match))->is_kept)
        return;
    g_autoptr(GError) error = NULL;
    g_autofree char *link = page_seat_link(page, LINK_PLAYS, &error);
    if (link)
        wire_seat_offer_link(match, link);
    else
        account_report(match_list_account(list), error->message);
}

void lending_serve(MatchList *list)
{
    g_signal_connect(list, "added", G_CALLBACK(offer_link), NULL);
}

static const char *sender_of(const Origin *origin)
{
    return origin->route == ROUTE_DIRECT ? origin->bare : origin->from;
}

/* A new nick brings no new seats, where the room shows who is behind it. */
static const char *borrower_of(const MatchList *list, const Origin *origin)
{
    const Presence *presence = account_presence(match_list_account(list));
    const char *real = presence_real_address(presence, origin->from);
    return real ? real : sender_of(origin);
}

Match *lending_find_last(MatchList *list, const Terms *rematch, const Origin *origin)
{
    g_autofree char *id = game_id_to_text(&rematch->rematch_of);
    DuelName name = duel_name(origin->bare, id);
    Match *last = duel_file_exists(account_address(match_list_account(list)), origin->bare, id)
                      ? match_list_wake(list, &name)
                      : NULL;
    if (!last || !duel_state(match_duel(last))->terms.is_lent ||
        duel_state(match_duel(last))->stage != STAGE_STARTED)
        return NULL;
    return origin->route == ROUTE_DIRECT || match_is_with(last, origin->from) ? last : NULL;
}

Match *lending_find_next(const MatchList *list, const Match *last, MatchPhase phase)
{
    for (guint i = 0; i < match_list_all(list)->len; i++) {
        Match *match = match_list_all(list)->pdata[i];
        const Terms *terms = &duel_state(match_duel(match))->terms;
        if (match_phase(match) == phase && terms->is_lent && terms->is_rematch &&
            SAME_BYTES(&terms->rematch_of, &duel_state(match_duel(last))->id))
            return match;
    }
    return NULL;
}

/* A game with no clock never ends by itself, so one that both have left must not hold a place. */
static gboolean is_abandoned(const MatchList *list, const DuelName *name)
{
    g_autofree char *path =
        duel_file_path_of(account_address(match_list_account(list)), DUELS_OPEN, name);
    GStatBuf status;
    return g_stat(path, &status) != 0 ||
           g_get_real_time() / G_USEC_PER_SEC - status.st_mtime > DUEL_KEPT_TIME / DUEL_SECOND;
}

static gboolean is_at_limit(MatchList *list, const char *borrower, guint limit)
{
    g_autoptr(GArray) seats = match_list_find_keyed(list, game_index_loan_key(borrower));
    guint in_use = seats->len;
    for (guint i = 0; i < seats->len && in_use >= limit; i++)
        in_use -= is_abandoned(list, &g_array_index(seats, IndexEntry, i).name);
    return in_use >= limit;
}

CloseReason lending_screen(MatchList *list, const Terms *terms, const Origin *origin,
                           const Match *last)
{
    if (terms->is_rematch ? !last : !match_list_policy(list)->pages)
        return CLOSE_UNSUPPORTED;
    /* The link must stay with a game that has begun. */
    if (last && lending_find_next(list, last, MATCH_PLAYING))
        return CLOSE_BUSY;
    /* A series has its place already. */
    if (last && (match_file_guest(match_file(last)) || terms->series.played > 0))
        return CLOSE_NONE;
    return is_at_limit(list, borrower_of(list, origin), LENT_SEATS_PER_PLAYER) ||
                   is_at_limit(list, NULL, LENT_SEATS)
               ? CLOSE_BUSY
               : CLOSE_NONE;
}

static Match *new_match(MatchList *list, const char *peer, Duel *duel)
{
    return seating_new_match(match_list_account(list), match_list_policy(list), peer, duel);
}

static MatchFile *file_of(const Match *match)
{
    return match_get_seat(match, SEAT_OWN)->file;
}

Match *lending_hold_seat(MatchList *list, Duel *duel, const Origin *origin)
{
    Match *match = new_match(list, sender_of(origin), duel);
    Entrant guest = match_new_entrant(match);
    duel_hold_seat(duel, &guest, clock_now());
    page_seat_take(match, SEAT_OWN, PAGE_HANDED_ON);
    match_file_set_text(file_of(match), MATCH_KEY_BORROWER, borrower_of(list, origin));
    wire_seat_take(match, origin->from, origin->from_contact);
    return match_list_adopt(list, match);
}

static void hand_down(Match *match, const Match *last, const char *key)
{
    g_autofree char *value = match_file_get_text(match_file(last), key);
    if (value)
        match_file_set_text(file_of(match), key, value);
}

Match *lending_follow(MatchList *list, Duel *duel, Match *last, const Origin *origin)
{
    const MatchFile *before = match_file(last);
    const DuelState *earlier = duel_state(match_duel(last));
    gboolean in_room = match_file_is_in_room(before);
    const char *peer = in_room ? match_file_address(before) : match_file_counterpart(before);
    PageSeat *page = page_seat_find(last, SEAT_OWN);
    Match *match = new_match(list, peer, duel);
    if (page) {
        page_seat_follow(match, SEAT_OWN, page);
        hand_down(match, last, MATCH_KEY_BORROWER);
    } else {
        seating_seat_owner(match, match_list_policy(list));
        duel_name_guest(duel, earlier->sides[player_other(earlier->me)].name);
        match_file_set_lender(file_of(match), peer, match_peer(last, NULL));
        hand_down(match, last, MATCH_KEY_REAL_ADDRESS);
        hand_down(match, last, MATCH_KEY_OCCUPANT);
    }
    if (origin)
        wire_seat_take(match, origin->from, origin->from_contact);
    else
        wire_seat_take(match, in_room ? peer : NULL, FALSE);
    return match_list_adopt(list, match);
}

void lending_call_next(MatchList *list, Match *last)
{
    for (MatchPhase phase = MATCH_CALLING; phase <= MATCH_PLAYING; phase++) {
        Match *next = lending_find_next(list, last, phase);
        if (next) {
            match_accept(next, FALSE);
            return;
        }
    }
    Terms terms = duel_next_terms(match_duel(last));
    GameId id = chain_new_id();
    Entrant entrant = match_new_entrant(last);
    Player role = player_other(duel_state(match_duel(last))->me);
    Match *match = lending_follow(
        list, duel_new_challenge(&id, role, &terms, &entrant, clock_now()), last, NULL);
    match_want_window(match);
    match_pump(match);
}
