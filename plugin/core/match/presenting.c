#include "plugin/core/match/presenting.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/jid.h"
#include "plugin/core/clock.h"
#include "plugin/core/disk/history.h"
#include "plugin/core/match/narration.h"

/* A greeting takes a round trip; only a longer silence is worth a word. */
#define SILENCE_TIME (3 * DUEL_SECOND)
#define KEY_PARKED "parked"
#define KEY_TURN_NOTED "turn-noted"
#define KEY_END_NOTED "end-noted"

struct Presenting {
    MatchParts parts;
    char *label;
    WindowState window;
    gboolean wants_window;
    gboolean asked_for;
    gint64 silent_at;   /* when an unheard peer becomes worth a word */
    MatchPhase tallied; /* the phase that `tally` was read in */
    HeadToHead tally;
    MatchView view; /* its strings are interned */
};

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

static void view_clear(MatchView *view)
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
    if (is_mine && is_theirs && (proposal == PROPOSAL_DRAW || duel_is_excused(duel, me)))
        return OFFER_AGREED;
    return is_mine ? OFFER_MINE : is_theirs ? OFFER_THEIRS : OFFER_NONE;
}

MatchPhase phase_of(const Duel *duel)
{
    static const MatchPhase phases[] = {
        [STAGE_CALLING] = MATCH_CALLING, [STAGE_INVITED] = MATCH_INVITED,
        [STAGE_JOINING] = MATCH_JOINING, [STAGE_STARTED] = MATCH_PLAYING,
        [STAGE_CLOSED] = MATCH_CLOSED,
    };
    return duel_is_finished(duel) ? MATCH_OVER : phases[duel_state(duel)->stage];
}

gboolean presenting_was_parked(const Storing *storing)
{
    return storing_get_flag(storing, KEY_PARKED);
}

Presenting *presenting_new(const MatchParts *parts, const char *label)
{
    Presenting *presenting = g_new0(Presenting, 1);
    presenting->parts = *parts;
    presenting->label = player_name_clean(label);
    presenting->window = presenting_was_parked(parts->storing) || duel_state(parts->duel)->is_kept
                             ? WINDOW_PARKED
                             : WINDOW_NONE;
    presenting->silent_at = DUEL_NEVER;
    return presenting;
}

void presenting_free(Presenting *presenting)
{
    view_clear(&presenting->view);
    g_free(presenting->label);
    g_free(presenting);
}

static char *peer_name(const Presenting *presenting)
{
    const DuelState *state = duel_state(presenting->parts.duel);
    const char *name = state->sides[player_other(state->me)].name;
    if (*name || *presenting->label)
        return g_strdup(*name ? name : presenting->label);
    PeerKind kind;
    const char *peer = routing_peer(presenting->parts.routing, &kind);
    g_autofree char *local = jid_local(peer);
    return player_name_clean(kind == PEER_OCCUPANT ? jid_resource(peer) : local);
}

static void describe_parties(const MatchParts *parts, const char *name, MatchView *view)
{
    const DuelState *state = duel_state(parts->duel);
    gboolean in_room = routing_is_in_room(parts->routing);
    view->me = state->me;
    view->names[state->me] = intern(state->sides[state->me].name);
    view->names[player_other(state->me)] = intern(name);
    view->account = intern(account_address(parts->account));
    view->peer = intern(routing_peer(parts->routing, NULL));
    view->room = intern(in_room ? routing_counterpart(parts->routing) : NULL);
    view->id = intern_and_free(game_id_to_text(&state->id));
    if (state->terms.is_rematch)
        view->rematch_of = intern_and_free(game_id_to_text(&state->terms.rematch_of));
    view->terms.shape = state->terms.game.shape;
    view->terms.clock = state->terms.game.clock;
    view->terms.best_of = state->terms.game.best_of;
    view->series = state->terms.series;
    view->superseded = state->close_reason == CLOSE_CHANGED;
    view->kept = state->is_kept && state->stage == STAGE_CALLING;
    view->open_challenge = state->terms.open;
    view->watchable = in_room && state->terms.watchable;
    view->must_be_public = state->terms.is_public;
}

static gint64 time_or_zero(gint64 time)
{
    return time == DUEL_NEVER ? 0 : time;
}

static void describe_play(const MatchParts *parts, MatchView *view)
{
    const Duel *duel = parts->duel;
    gboolean is_online = routing_is_online(parts->routing);
    memcpy(&view->field, duel_field(duel), sizeof view->field);
    view->pending_cell = duel_pending_cell(duel);
    view->can_click = is_online && duel_can_click(duel);
    view->can_offer = is_online && duel_can_propose(duel);
    view->can_claim = routing_may_claim(parts->routing);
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
        view->unfound = duel_last_layout(duel);
    }
}

/* The records are read as the game starts, and again once its own is among them. */
static void describe_head_to_head(Presenting *presenting, MatchView *view)
{
    if (!view->rematch_of || view->terms.best_of > 1)
        return;
    gboolean is_recorded =
        view->phase == MATCH_OVER && !storing_is_behind(presenting->parts.storing);
    if ((view->phase == MATCH_PLAYING || is_recorded) && view->phase != presenting->tallied) {
        presenting->tallied = view->phase;
        g_autofree char *opponent = storing_opponent(presenting->parts.storing);
        presenting->tally = history_against(opponent);
    }
    view->head_to_head.won = presenting->tally.won;
    view->head_to_head.drawn = presenting->tally.drawn;
    view->head_to_head.lost = presenting->tally.lost;
}

static void note(const MatchParts *parts, const char *line)
{
    PeerKind kind;
    const char *peer = routing_peer(parts->routing, &kind);
    const DuelState *state = duel_state(parts->duel);
    /* Until it becomes a game, a challenge to a whole room is the room's news. */
    if (state->terms.open && state->stage != STAGE_STARTED)
        account_note(parts->account, PEER_ROOM, routing_counterpart(parts->routing), line);
    else
        account_note(parts->account, kind, peer, line);
}

static gboolean is_hushed(const Presenting *presenting, const MatchView *view)
{
    return duel_state(presenting->parts.duel)->terms.is_quiet && view->phase != MATCH_PLAYING &&
           view->phase != MATCH_OVER && !presenting->asked_for && !view->ask_public &&
           !view->trouble;
}

/* The conversation gets a line when a match begins, and one when it ends. */
static void note_milestones(Presenting *presenting, const MatchView *next)
{
    const MatchParts *parts = &presenting->parts;
    const MatchView *last = &presenting->view;
    gboolean is_open = presenting->window == WINDOW_OPEN;
    gboolean is_parked = presenting->window == WINDOW_PARKED;
    /* A kept challenge is told of again when it rings, and not whenever it is loaded. */
    gboolean is_new =
        next->phase <= MATCH_INVITED && (is_parked ? last->kept && !next->kept : !last->status);
    gboolean has_closed = next->phase == MATCH_CLOSED && last->phase != MATCH_CLOSED &&
                          (is_open || (is_parked && last->status)) && !next->superseded;
    gboolean has_ended =
        next->phase == MATCH_OVER && !storing_get_flag(parts->storing, KEY_END_NOTED);
    if (has_ended) {
        storing_set_flag(parts->storing, KEY_END_NOTED, TRUE);
        presenting->wants_window = !is_open;
    }
    if (is_new && !is_hushed(presenting, next)) {
        g_autofree char *terms = game_terms_describe(&next->terms);
        g_autofree char *line = g_strdup_printf("%s (%s)", next->status, terms);
        note(parts, game_terms_are_classic(&next->terms) ? next->status : line);
    } else if (has_closed || has_ended) {
        /* Translators: the game's name, then a sentence that says how it ended. */
        g_autofree char *line = g_strdup_printf(_("MineField: %s"), next->status);
        note(parts, line);
    }
}

/* A board that was put away stays closed, so the conversation has to say that it is waited for. */
static void note_turn(Presenting *presenting, const MatchView *next)
{
    gboolean is_waited_for = next->can_click && !next->by_chat;
    Storing *storing = presenting->parts.storing;
    if (presenting->window != WINDOW_PARKED || !is_waited_for ||
        storing_get_flag(storing, KEY_TURN_NOTED))
        return;
    storing_set_flag(storing, KEY_TURN_NOTED, TRUE);
    const char *name = next->names[player_other(next->me)];
    g_autofree char *line = g_strdup_printf(
        _("MineField: %s has played on, and it is your turn. Challenge them to open the board."),
        name);
    note(&presenting->parts, line);
}

gboolean presenting_refresh(Presenting *presenting, gint64 next_game_at, guint onlookers)
{
    const MatchParts *parts = &presenting->parts;
    /* A duel read from disk shows once all of it is dealt again. */
    if (!presenting->view.status && duel_wants_deal(parts->duel, NULL))
        return FALSE;
    if (duel_peer_is_heard(parts->duel) || !routing_peer_is_around(parts->routing))
        presenting->silent_at = DUEL_NEVER;
    else if (presenting->silent_at == DUEL_NEVER)
        presenting->silent_at = clock_now() + SILENCE_TIME;

    g_autofree char *name = peer_name(presenting);
    MatchView view;
    memset(&view, 0, sizeof view);
    view.phase = phase_of(parts->duel);
    describe_parties(parts, name, &view);
    describe_play(parts, &view);
    describe_head_to_head(presenting, &view);
    view.next_game_at = time_or_zero(next_game_at);
    view.onlookers = onlookers;
    view.asked_for = presenting->asked_for;
    view.no_parlour = routing_nobody_rings(parts->routing);
    view.by_chat = duel_is_by_chat(parts->duel);
    view.offers_chat = account_can_say(parts->account) && routing_only_chat_reaches(parts->routing);
    view.ask_public = routing_needs_public(parts->routing);
    view.status =
        intern_and_free(match_narration_status(parts, name, clock_now() >= presenting->silent_at));
    view.trouble = intern_and_free(match_narration_trouble(parts));
    note_milestones(presenting, &view);
    note_turn(presenting, &view);

    /* The strings are interned and the padding is zero, so equal views have equal bytes. */
    gboolean has_changed = memcmp((char *)&view, (char *)&presenting->view, sizeof view) != 0;
    view_clear(&presenting->view);
    memcpy(&presenting->view, &view, sizeof view);
    return has_changed;
}

const MatchView *presenting_view(const Presenting *presenting)
{
    return &presenting->view;
}

gint64 presenting_deadline(const Presenting *presenting)
{
    gint64 now = clock_now();
    gint64 claim_at = duel_claim_time(presenting->parts.duel);
    return MIN(claim_at > now ? claim_at : DUEL_NEVER,
               presenting->silent_at > now ? presenting->silent_at : DUEL_NEVER);
}

WindowState presenting_window(const Presenting *presenting)
{
    return presenting->window;
}

void presenting_set_window(Presenting *presenting, WindowState window)
{
    presenting->asked_for &= presenting->window != WINDOW_OPEN || window == WINDOW_OPEN;
    presenting->wants_window &= window != WINDOW_OPEN;
    presenting->window = window;
    if (window == WINDOW_PARKED)
        storing_set_flag(presenting->parts.storing, KEY_TURN_NOTED,
                         duel_can_click(presenting->parts.duel));
    storing_set_flag(presenting->parts.storing, KEY_PARKED, window == WINDOW_PARKED);
}

void presenting_want_window(Presenting *presenting, gboolean is_asked_for)
{
    presenting->wants_window = TRUE;
    presenting->asked_for |= is_asked_for;
}

gboolean presenting_wants_window(const Presenting *presenting)
{
    const Duel *duel = presenting->parts.duel;
    MatchPhase phase = phase_of(duel);
    gboolean is_under_way =
        phase < MATCH_PLAYING ||
        (phase == MATCH_PLAYING && duel_peer_is_heard(duel) && !duel_is_over(duel));
    return presenting->view.status && !is_hushed(presenting, &presenting->view) &&
           (presenting->wants_window || (presenting->window == WINDOW_NONE && is_under_way));
}
