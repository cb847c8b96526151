/* Sums a match up for its window. */
#include "plugin/core/internal.h"

/* A greeting takes a round trip; only a longer silence is worth a word. */
#define SILENCE_TIME (3 * DUEL_SECOND)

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

static const char *intern(const char *text)
{
    return text ? g_ref_string_new_intern(text) : NULL;
}

static const char *intern_and_free(char *text)
{
    const char *interned = intern(text);
    g_free(text);
    return interned;
}

static OfferState offer_state(const Duel *duel, Proposal proposal)
{
    Player me = duel_state(duel)->me;
    gboolean is_mine = duel_offer_stands(duel, me, proposal);
    gboolean is_theirs = duel_offer_stands(duel, player_other(me), proposal);
    if (is_mine && is_theirs)
        return OFFER_AGREED;
    return is_mine ? OFFER_MINE : is_theirs ? OFFER_THEIRS : OFFER_NONE;
}

static void describe_parties(const Match *match, MatchView *view)
{
    const DuelState *state = duel_state(match->duel);
    view->me = state->me;
    view->names[state->me] = intern(state->sides[state->me].name);
    view->names[player_other(state->me)] = intern_and_free(match_narration_peer_name(match));
    view->account = intern(match->account->address);
    view->peer = intern(routing_peer(match, NULL));
    view->room = intern(match->in_room ? match->counterpart : NULL);
    view->id = intern_and_free(game_id_to_text(&state->id));
    if (state->terms.is_rematch)
        view->rematch_of = intern_and_free(game_id_to_text(&state->terms.rematch_of));
    view->asked_for = match->asked_for;
    view->open_challenge = state->terms.open;
    view->watchable = match->in_room && state->terms.watchable;
    view->must_be_public = state->terms.is_public;
}

static void describe_play(const Match *match, MatchView *view)
{
    const Duel *duel = match->duel;
    gboolean is_online = routing_is_online(match);
    memcpy(&view->field, duel_field(duel), sizeof view->field);
    view->pending_cell = duel_pending_cell(duel);
    view->can_click = is_online && duel_can_click(duel);
    view->can_offer = is_online && duel_can_propose(duel);
    view->can_claim = clock_now() >= duel_claim_time(duel);
    view->draw = offer_state(duel, PROPOSAL_DRAW);
    view->adjournment = offer_state(duel, PROPOSAL_ADJOURN);
    view->peer_present = is_online && duel_peer_is_heard(duel);
    view->outcome.winner = PLAYER_NONE;
    if (view->phase == MATCH_OVER) {
        view->outcome = duel_outcome(duel);
        view->unfound = duel_last_layout(duel);
    }
}

gboolean view_refresh(Match *match)
{
    if (duel_peer_is_heard(match->duel) || !routing_peer_is_around(match))
        match->silent_at = DUEL_NEVER;
    else if (match->silent_at == DUEL_NEVER)
        match->silent_at = clock_now() + SILENCE_TIME;

    MatchView view;
    memset(&view, 0, sizeof view);
    view.phase = match_phase(match);
    describe_parties(match, &view);
    describe_play(match, &view);
    view.no_parlour = invitations_nobody_rings(match);
    view.ask_public = routing_needs_public(match);
    view.status = intern_and_free(match_narration_status(match));
    view.trouble = intern_and_free(match_narration_trouble(match));

    /* The strings are interned and the padding is zero, so equal views have equal bytes. */
    gboolean has_changed = memcmp((char *)&view, (char *)&match->view, sizeof view) != 0;
    view_clear(&match->view);
    memcpy(&match->view, &view, sizeof view);
    return has_changed;
}

gint64 view_deadline(const Match *match)
{
    gint64 now = clock_now();
    gint64 claim_at = duel_claim_time(match->duel);
    return MIN(claim_at > now ? claim_at : DUEL_NEVER,
               match->silent_at > now ? match->silent_at : DUEL_NEVER);
}
