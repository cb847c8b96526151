#include "plugin/core/match/narration.h"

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
    [FAULT_NONE] = N_("You win: %s broke the rules."),
    [FAULT_LINK] = N_("You win: %s broke the rules with a false share of the coin toss."),
    [FAULT_HISTORY] = N_("You win: %s broke the rules by changing the moves so far."),
    [FAULT_TURN] = N_("You win: %s broke the rules by clicking out of turn."),
    [FAULT_CELL] = N_("You win: %s broke the rules by clicking a cell that is not closed."),
    [FAULT_DRAW] = N_("You win: %s broke the rules by accepting a draw that was not on offer."),
    [FAULT_ENDING] = N_("You win: %s broke the rules by calling an unfinished field finished."),
};

static const char *close_reason_format(const MatchParts *match)
{
    const DuelState *state = duel_state(match->duel);
    if (state->guests == GUESTS_BOTH)
        return _("The table closed before a game began.");
    if (state->guests == GUESTS_PEER && state->close_reason == CLOSE_EXPIRED && state->calling)
        return _("%s did not answer within a week.");
    if (state->is_kept && state->close_reason == CLOSE_EXPIRED)
        return _("%s did not come online with Parlour within 30 days.");
    if (state->terms.open && state->close_reason == CLOSE_TAKEN)
        return _("Someone else accepted the challenge from %s first.");
    if (routing_is_in_room(match->routing) && state->close_reason == CLOSE_PEER_LEFT)
        return _("%s left the room.");
    const char *as_caller = close_reasons[state->close_reason].as_caller;
    const char *as_called = close_reasons[state->close_reason].as_called;
    const char *format = (state->calling && as_caller) || !as_called ? as_caller : as_called;
    return format ? _(format) : "";
}

static const char *calling_format(const MatchParts *match)
{
    if (routing_needs_public(match->routing))
        return _("This room forbids private messages, so a duel with %s would be public.");
    if (duel_state(match->duel)->terms.open)
        return _("Waiting for someone in the room to accept…");
    if (duel_is_by_chat(match->duel))
        return _("%s has the rules in the chat. The game opens when they answer.");
    if (duel_state(match->duel)->is_kept && !routing_peer_is_around(match->routing))
        return _("%s is offline. The challenge is kept, and rings when you are both online.");
    if (routing_nobody_rings(match->routing))
        return _("%s does not seem to have Parlour.");
    return _("Waiting for %s to accept…");
}

static const char *absence_format(const MatchParts *match, gboolean is_silent)
{
    if (!routing_is_online(match->routing) &&
        !(account_is_online(match->account) && routing_is_in_room(match->routing)))
        return _("You are offline; the game is kept.");
    if (!routing_is_online(match->routing))
        return _("You are not in the room; the game is kept.");
    if (storing_error(match->storing))
        return _("The game is paused until it can be saved.");
    if (duel_peer_is_heard(match->duel))
        return NULL;
    if (!routing_peer_is_around(match->routing))
        return routing_is_in_room(match->routing) ? _("%s is not in the room; the game is kept.")
                                                  : _("%s is offline; the game is kept.");
    return is_silent ? _("Waiting for %s to come back; the game is kept.") : NULL;
}

static const char *playing_format(const MatchParts *match, gboolean is_silent)
{
    const char *absence = absence_format(match, is_silent);
    if (absence)
        return absence;
    gboolean is_my_turn = duel_field(match->duel)->turn == duel_state(match->duel)->me;
    return is_my_turn ? _("Your turn.") : _("It is %s’s turn.");
}

static char *describe_score(const MatchParts *match, const Outcome *outcome, const char *name)
{
    Player me = duel_state(match->duel)->me;
    guint mine = duel_field(match->duel)->score[me];
    guint theirs = duel_field(match->duel)->score[player_other(me)];
    g_autofree char *result = NULL;
    if (outcome->winner == me)
        result = g_strdup_printf(_("You win, %u to %u."), mine, theirs);
    else if (outcome->winner == PLAYER_NONE)
        result = g_strdup_printf(_("A draw, %u to %u."), mine, theirs);
    else
        result = g_strdup_printf(_("%s wins, %u to %u."), name, theirs, mine);
    if (outcome->ending == ENDING_FIELD)
        return g_steal_pointer(&result);
    /* Translators: %s is a sentence with the score. */
    return g_strdup_printf(_("The field has grown too complex to deal, so the score stands. %s"),
                           result);
}

static const char *ending_format(const MatchParts *match, const Outcome *outcome)
{
    const DuelState *state = duel_state(match->duel);
    gboolean has_won = outcome->winner == state->me;
    if (outcome->ending == ENDING_FAULT)
        return _(faults[state->fault]);
    if (outcome->disputed && outcome->ending == ENDING_CLAIM)
        return _("Disputed: you claimed the win, and %s contests that. It counts as your win.");
    if (outcome->disputed)
        return _("Disputed: %s claims the win, but your records do not bear that out. It counts "
                 "as your win.");
    if (outcome->ending == ENDING_RESIGN &&
        state->sides[player_other(outcome->winner)].late_clicks == DUEL_LATE_CLICKS)
        return has_won ? _("You win: %s ran out of time three times in a row.")
                       : _("%s wins: you ran out of time three times in a row.");
    if (outcome->ending == ENDING_RESIGN)
        return has_won ? _("You win: %s resigned.") : _("%s wins: you resigned.");
    if (outcome->ending == ENDING_CLAIM)
        return has_won ? _("You win: %s kept you waiting too long.")
                       : _("%s wins: you were away for too long.");
    return _("A draw, by agreement.");
}

static char *describe_invitation(const MatchParts *match, const char *name)
{
    const Terms *terms = &duel_state(match->duel)->terms;
    const char *peer = routing_peer(match->routing, NULL);
    /* Translators: in these four, a player's name and then their address. */
    if (terms->open)
        return g_strdup_printf(_("%s (%s) challenges anyone in the room to MineField."), name,
                               peer);
    if (terms->series.played > 0)
        return g_strdup_printf(_("%s (%s) asks for the next game of your series at MineField."),
                               name, peer);
    if (terms->is_rematch)
        return g_strdup_printf(_("%s (%s) asks for a rematch at MineField."), name, peer);
    return g_strdup_printf(_("%s (%s) challenges you to MineField."), name, peer);
}

char *match_narration_status(const MatchParts *match, const char *name, gboolean is_silent)
{
    Outcome outcome = duel_outcome(match->duel);
    switch (duel_state(match->duel)->stage) {
    case STAGE_CALLING:
        return g_strdup_printf(calling_format(match), name);
    case STAGE_INVITED:
        return describe_invitation(match, name);
    case STAGE_JOINING:
        return g_strdup_printf(routing_needs_public(match->routing)
                                   ? calling_format(match)
                                   : _("Starting the game with %s…"),
                               name);
    case STAGE_STARTED:
        if (!duel_is_finished(match->duel))
            return g_strdup_printf(playing_format(match, is_silent), name);
        if (outcome.ending == ENDING_FIELD || outcome.ending == ENDING_LIMIT)
            return describe_score(match, &outcome, name);
        return g_strdup_printf(ending_format(match, &outcome), name);
    default:
        return g_strdup_printf(close_reason_format(match), name);
    }
}

char *match_narration_trouble(const MatchParts *match)
{
    if (storing_error(match->storing))
        /* Translators: %s is a sentence that says why the game cannot be saved. */
        return g_strdup_printf(_("Nothing is sent until the game can be saved. %s"),
                               storing_error(match->storing));
    if (duel_state(match->duel)->stage != STAGE_STARTED || duel_is_finished(match->duel))
        return NULL;
    if (routing_is_blocked(match->routing))
        return g_strdup(_(close_reasons[CLOSE_NO_WAY].as_caller));
    if (routing_needs_public(match->routing))
        return g_strdup(_("This room forbids private messages, so the duel can only go on in "
                          "public."));
    return NULL;
}

char *match_narration_result(const Outcome *outcome, const Field *field, const char *const names[2])
{
    Player first = outcome->winner == PLAYER_B ? PLAYER_B : PLAYER_A;
    const char *winner = names[first];
    const char *loser = names[player_other(first)];
    guint high = field->score[first];
    guint low = field->score[player_other(first)];
    if (outcome->disputed)
        return g_strdup_printf(_("The game between %s and %s ended in dispute."), winner, loser);
    if (outcome->winner == PLAYER_NONE)
        return g_strdup_printf(_("%s and %s drew, %u to %u."), winner, loser, high, low);
    if (outcome->ending == ENDING_RESIGN)
        return g_strdup_printf(_("%s wins: %s resigned."), winner, loser);
    if (outcome->ending == ENDING_CLAIM || outcome->ending == ENDING_FAULT)
        return g_strdup_printf(_("%s claimed the win against %s."), winner, loser);
    return g_strdup_printf(_("%s wins against %s, %u to %u."), winner, loser, high, low);
}
