#include "plugin/core/match/view.h"

#include <string.h>

#include "base/jid.h"

static const gsize text_members[] = {
    offsetof(MatchView, names[PLAYER_A]),
    offsetof(MatchView, names[PLAYER_B]),
    offsetof(MatchView, account),
    offsetof(MatchView, peer),
    offsetof(MatchView, room),
    offsetof(MatchView, rematch_of),
    offsetof(MatchView, id),
    offsetof(MatchView, status),
    offsetof(MatchView, trouble),
};

void view_clear(MatchView *view)
{
    for (gsize i = 0; i < G_N_ELEMENTS(text_members); i++)
        g_clear_pointer(&G_STRUCT_MEMBER(char *, view, text_members[i]), g_ref_string_release);
}

/* Interned, so that equal views have equal bytes. */
void view_set_text(const char **member, const char *text)
{
    char *interned = text ? g_ref_string_new_intern(text) : NULL;
    if (*member)
        g_ref_string_release((char *)*member);
    *member = interned;
}

MatchPhase view_phase_of(const Duel *duel)
{
    static const MatchPhase phases[] = {
        [STAGE_CALLING] = MATCH_CALLING, [STAGE_INVITED] = MATCH_INVITED,
        [STAGE_JOINING] = MATCH_JOINING, [STAGE_STARTED] = MATCH_PLAYING,
        [STAGE_CLOSED] = MATCH_CLOSED,
    };
    return duel_is_finished(duel) ? MATCH_OVER : phases[duel_state(duel)->stage];
}

static OfferState offer_state(const Duel *duel, Proposal proposal)
{
    Player me = duel_state(duel)->me;
    gboolean is_mine = duel_offer_stands(duel, me, proposal);
    gboolean is_theirs = duel_offer_stands(duel, player_other(me), proposal);
    if (is_mine && is_theirs && (proposal == PROPOSAL_DRAW || duel_is_excused(duel, me)))
        return OFFER_AGREED;
    return is_mine ? OFFER_MINE : is_theirs ? OFFER_THEIRS : OFFER_NONE;
}

static char *peer_name(const Duel *duel, const MatchFile *file, const char *label)
{
    const DuelState *state = duel_state(duel);
    const char *name = state->sides[player_other(state->me)].name;
    if (*name || label)
        return g_strdup(*name ? name : label);
    PeerKind kind;
    const char *peer = match_file_peer(file, &kind);
    g_autofree char *local = jid_local(peer);
    return player_name_clean(kind == PEER_OCCUPANT ? jid_resource(peer) : local);
}

static void set_id(const char **member, const GameId *id)
{
    g_autofree char *text = game_id_to_text(id);
    view_set_text(member, text);
}

static void describe_parties(MatchView *view, const Duel *duel, const MatchFile *file,
                             const char *label)
{
    const DuelState *state = duel_state(duel);
    gboolean in_room = match_file_is_in_room(file) && !state->terms.is_lent;
    g_autofree char *name = peer_name(duel, file, label);
    g_autofree char *account = match_file_get_text(file, MATCH_KEY_ACCOUNT);
    view->me = state->me;
    view_set_text(&view->names[state->me], state->sides[state->me].name);
    view_set_text(&view->names[player_other(state->me)], name);
    view_set_text(&view->account, account);
    view_set_text(&view->peer, match_file_peer(file, NULL));
    view_set_text(&view->room, in_room ? match_file_counterpart(file) : NULL);
    set_id(&view->id, &state->id);
    if (state->terms.is_rematch)
        set_id(&view->rematch_of, &state->terms.rematch_of);
    view->terms.rules = state->terms.game.rules;
    view->terms.variant = state->terms.game.variant;
    view->terms.clock = state->terms.game.clock;
    view->terms.best_of = state->terms.game.best_of;
    view->series = state->terms.series;
    view->superseded = state->close_reason == CLOSE_CHANGED;
    view->kept = state->is_kept && state->stage == STAGE_CALLING;
    view->by_link = state->terms.is_lent;
    view->has_claims = duel_allows_claims(duel);
    view->open_challenge = state->terms.open;
    view->watchable = in_room && state->terms.watchable;
    view->must_be_public = state->terms.is_public;
}

static gint64 time_or_zero(gint64 time)
{
    return time == DUEL_NEVER ? 0 : time;
}

static void describe_play(MatchView *view, const Duel *duel)
{
    gboolean is_online = view->reach == REACH_ONLINE;
    memcpy(&view->position, duel_position(duel), sizeof view->position);
    view->pending_move = duel_pending_move(duel);
    view->can_move = is_online && duel_can_move(duel, view->me);
    view->can_offer = is_online && duel_can_propose(duel);
    view->claim_at = time_or_zero(duel_claim_time(duel));
    view->claimable_at = time_or_zero(duel_peer_claim_time(duel));
    view->clock_ends_at = time_or_zero(duel_clock_end(duel));
    for (Player player = PLAYER_A; player <= PLAYER_B; player++)
        view->late_clicks[player] = duel_state(duel)->sides[player].late_clicks;
    view->series_goes_on = duel_series_goes_on(duel);
    view->draw = offer_state(duel, PROPOSAL_DRAW);
    view->adjournment = offer_state(duel, PROPOSAL_ADJOURN);
    view->peer_present = is_online && duel_peer_is_heard(duel);
    view->outcome.winner = PLAYER_NONE;
    if (view->phase == MATCH_OVER) {
        view->outcome = duel_outcome(duel);
        view->series = series_after(view->series, &view->outcome);
    }
}

void view_describe(MatchView *view, const Duel *duel, const MatchFile *file, const char *label)
{
    view->phase = view_phase_of(duel);
    describe_parties(view, duel, file, label);
    describe_play(view, duel);
}
