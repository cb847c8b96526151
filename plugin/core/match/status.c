#include "plugin/core/match/status.h"

#include <glib/gi18n-lib.h>

/* Translated formats are checked against their originals when the catalogue is built. */
#pragma GCC diagnostic ignored "-Wformat-nonliteral"

/* Each may hold one %s, for the other player's name. */
static const struct {
    const char *as_caller;
    const char *as_called;
} close_reasons[CLOSE_REASONS] = {
    [CLOSE_CANCELLED] = {.as_caller = N_("You cancelled the challenge."),
                         .as_called = N_("%s cancelled the challenge.")},
    [CLOSE_EXPIRED] = {.as_caller = N_("%s did not answer within two minutes."),
                       .as_called = N_("The challenge from %s has expired.")},
    [CLOSE_TAKEN] = {.as_called = N_("The challenge from %s was accepted on another device.")},
    [CLOSE_DECLINED] = {.as_caller = N_("%s declined the challenge."),
                        .as_called = N_("You declined the challenge.")},
    [CLOSE_BUSY] = {.as_caller = N_("%s is too busy for another challenge now. Try again later.")},
    [CLOSE_NOT_ALLOWED] = {.as_caller = N_("%s’s settings do not allow challenges from you.")},
    [CLOSE_NO_DISPLAY] = {.as_caller = N_("%s cannot play now: that chat client has no display.")},
    [CLOSE_UNSUPPORTED] = {.as_caller =
                               N_("%s has a version of Parlour that cannot play this game.")},
    [CLOSE_INVALID] = {.as_caller = N_("%s could not read the challenge.")},
    [CLOSE_KNOWN_ID] = {.as_caller =
                            N_("%s has a game with this identifier already. Challenge again.")},
    [CLOSE_PEER_LEFT] = {.as_caller = N_("%s went offline.")},
    [CLOSE_OFFLINE] = {.as_caller = N_("The challenge ended because you are no longer connected.")},
    [CLOSE_NO_WAY] = {.as_caller =
                          N_("This room leaves no way to play: a visitor may not speak here, and "
                             "private messages cannot be used.")},
    [CLOSE_NO_VOICE] =
        {.as_caller = N_(
             "You have no voice in this room, so you cannot challenge all of it. You can still challenge one occupant.")},
    [CLOSE_UNREACHABLE] =
        {.as_caller = N_(
             "The challenge was turned back: the server of %s cannot be reached, or does not allow it.")},
    [CLOSE_CHANGED] = {.as_called = N_("%s changed the terms.")},
    [CLOSE_UNCONFIRMED] = {.as_caller =
                               N_("%s did not confirm the game. It will open by itself if the "
                                  "confirmation still comes.")},
};

static const char *const faults[FAULTS] = {
    [FAULT_LINK] = N_("You win: %s broke the rules with a false share of the coin toss."),
    [FAULT_HISTORY] = N_("You win: %s broke the rules by changing the moves so far."),
    [FAULT_TURN] = N_("You win: %s broke the rules by moving out of turn."),
    [FAULT_CELL] = N_("You win: %s broke the rules with a move that is not allowed."),
    [FAULT_DRAW] = N_("You win: %s broke the rules by accepting a draw that was not on offer."),
    [FAULT_ENDING] = N_("You win: %s broke the rules by calling an unfinished game finished."),
};

char *status_describe_close(CloseReason reason, gboolean is_caller, const char *name)
{
    const char *as_caller = close_reasons[reason].as_caller;
    const char *as_called = close_reasons[reason].as_called;
    const char *format = (is_caller && as_caller) || !as_called ? as_caller : as_called;
    return g_strdup_printf(format ? _(format) : "", name);
}

char *status_describe_pause(const MatchView *view, const MatchFile *file)
{
    if (view->phase != MATCH_PLAYING)
        return NULL;
    if (view->reach == REACH_OFFLINE)
        return g_strdup(_("You are offline; the game is kept."));
    if (view->reach == REACH_OUT_OF_ROOM)
        return g_strdup(_("You are not in the room; the game is kept."));
    return match_file_error(file) ? g_strdup(_("The game is paused until it can be saved.")) : NULL;
}

static char *describe_invitation(const MatchView *view, const char *name)
{
    /* Translators: in these four, a player's name, their address, and a game's title. */
    const char *format = _("%s (%s) challenges you to %s.");
    if (view->open_challenge)
        format = _("%s (%s) challenges anyone in the room to %s.");
    else if (view->series.played > 0)
        format = _("%s (%s) asks for the next game of your series at %s.");
    else if (view->rematch_of)
        format = _("%s (%s) asks for a rematch at %s.");
    return g_strdup_printf(format, name, view->peer, rules_title(view->terms.rules));
}

static char *describe_ending(const MatchView *view, const DuelState *state, const char *name)
{
    const Outcome *outcome = &view->outcome;
    if (outcome->ending == ENDING_FAULT && faults[state->fault])
        return g_strdup_printf(_(faults[state->fault]), name);
    if (outcome->ending == ENDING_RESIGN &&
        view->late_clicks[player_other(outcome->winner)] == DUEL_LATE_CLICKS)
        return g_strdup_printf(outcome->winner == view->me
                                   ? _("You win: %s ran out of time three times in a row.")
                                   : _("%s wins: you ran out of time three times in a row."),
                               name);
    return outcome_describe(outcome, &view->position, view->names,
                            view->is_ours ? view->me : PLAYER_NONE);
}

char *status_describe(const MatchView *view, const Duel *duel)
{
    const DuelState *state = duel_state(duel);
    const char *name = view->names[player_other(view->me)];
    switch (view->phase) {
    case MATCH_CALLING:
        return g_strdup_printf(view->series.played > 0 ? _("The next game starts when %s is ready.")
                                                       : _("Waiting for %s to accept…"),
                               name);
    case MATCH_INVITED:
        return describe_invitation(view, name);
    case MATCH_JOINING:
        return g_strdup_printf(_("Starting the game with %s…"), name);
    case MATCH_PLAYING:
        return g_strdup_printf(
            duel_turn(duel) == view->me ? _("Your turn.") : _("It is %s’s turn."), name);
    case MATCH_OVER:
        return describe_ending(view, state, name);
    default:
        return status_describe_close(state->close_reason, state->calling, name);
    }
}

char *status_describe_series(const GameTerms *terms, Series series, const char *const names[2],
                             Player me)
{
    if (terms->best_of < 2)
        return NULL;
    Player leader = series.wins[PLAYER_B] > series.wins[PLAYER_A] ? PLAYER_B : PLAYER_A;
    guint high = series.wins[leader];
    guint low = series.wins[player_other(leader)];
    gboolean is_decided = series_is_decided(series, terms->best_of);
    if (high == low) {
        /* Translators: there is little room for the scores of a series. */
        return g_strdup_printf(is_decided ? _("Series drawn, %u–%u") : _("Series: %u–%u"), high,
                               low);
    }
    if (leader == me) {
        return g_strdup_printf(
            is_decided ? _("You win the series %u–%u") : _("Series: you lead %u–%u"), high, low);
    }
    return g_strdup_printf(is_decided ? _("%s wins the series %u–%u") : _("Series: %s leads %u–%u"),
                           names[leader], high, low);
}

char *status_describe_series_result(const MatchView *view)
{
    return view->phase == MATCH_OVER && series_is_decided(view->series, view->terms.best_of)
               ? status_describe_series(&view->terms, view->series, view->names, view->me)
               : NULL;
}

char *status_with_title(const Rules *rules, const char *sentence)
{
    /* Translators: a game's title, then a sentence about it. */
    return g_strdup_printf(_("%s: %s"), rules_title(rules), sentence);
}
