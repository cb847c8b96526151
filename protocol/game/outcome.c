#include "protocol/game/outcome.h"

#include <glib/gi18n-lib.h>

const char *const ending_names[ENDINGS] = {
    [ENDING_FIELD] = "field",     [ENDING_LIMIT] = "limit", [ENDING_DRAW] = "draw",
    [ENDING_RESIGN] = "resign",   [ENDING_CLAIM] = "claim", [ENDING_FAULT] = "fault",
    [ENDING_DISPUTE] = "dispute", [ENDING_LAPSE] = "lapse",
};

const char *ending_name(Ending ending)
{
    return ending < ENDINGS ? ending_names[ending] : NULL;
}

Ending ending_from_name(const char *name)
{
    for (guint ending = ENDING_FIELD; ending < ENDING_LAPSE; ending++)
        if (g_strcmp0(name, ending_names[ending]) == 0)
            return (Ending)ending;
    return ENDING_NONE;
}

static gboolean asserts_win(Ending ending)
{
    return ending == ENDING_CLAIM || ending == ENDING_FAULT || ending == ENDING_DISPUTE;
}

Outcome outcome_resolve(const Playthrough *game, const Ending declared[2])
{
    const GameStanding *standing = &game->position.standing;
    if (standing->is_over)
        return (Outcome){.ending = ENDING_FIELD, .winner = standing->leader};
    if (game->is_stuck)
        return (Outcome){.ending = ENDING_LIMIT, .winner = standing->leader};
    if (declared[PLAYER_A] == ENDING_LAPSE || declared[PLAYER_B] == ENDING_LAPSE)
        return (Outcome){.ending = ENDING_LAPSE, .winner = PLAYER_NONE};
    if (declared[PLAYER_A] == ENDING_DRAW || declared[PLAYER_B] == ENDING_DRAW)
        return (Outcome){.ending = ENDING_DRAW, .winner = PLAYER_NONE};
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        if (declared[player] == ENDING_RESIGN)
            return (Outcome){.ending = ENDING_RESIGN, .winner = player_other(player)};
    }
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        if (!asserts_win(declared[player]))
            continue;
        if (declared[player] == ENDING_DISPUTE || asserts_win(declared[player_other(player)]))
            return (Outcome){.ending = ENDING_DISPUTE, .winner = PLAYER_NONE, .disputed = TRUE};
        return (Outcome){.ending = declared[player], .winner = player};
    }
    return (Outcome){.ending = ENDING_NONE, .winner = PLAYER_NONE};
}

/* Nobody is "you", so the loser is named too. */
static char *describe_to_onlooker(const Outcome *outcome, const Position *position,
                                  const char *const names[2])
{
    Player first = outcome->winner == PLAYER_B ? PLAYER_B : PLAYER_A;
    const char *winner = names[first];
    const char *loser = names[player_other(first)];
    guint high = position->standing.score[first];
    guint low = position->standing.score[player_other(first)];
    gboolean has_points = position->rules->has_points;
    if (outcome->disputed)
        return g_strdup_printf(_("The game between %s and %s ended in dispute."), winner, loser);
    if (outcome->winner == PLAYER_NONE)
        return has_points
                   ? g_strdup_printf(_("%s and %s drew, %u to %u."), winner, loser, high, low)
                   : g_strdup_printf(_("%s and %s drew."), winner, loser);
    if (outcome->ending == ENDING_RESIGN)
        return g_strdup_printf(_("%s wins: %s resigned."), winner, loser);
    if (outcome->ending == ENDING_CLAIM || outcome->ending == ENDING_FAULT)
        return g_strdup_printf(_("%s claimed the win against %s."), winner, loser);
    return has_points
               ? g_strdup_printf(_("%s wins against %s, %u to %u."), winner, loser, high, low)
               : g_strdup_printf(_("%s wins against %s."), winner, loser);
}

static char *describe_score(const Outcome *outcome, const Position *position, Player reader,
                            const char *other)
{
    guint own = position->standing.score[reader];
    guint theirs = position->standing.score[player_other(reader)];
    gboolean has_points = position->rules->has_points;
    if (outcome->winner == reader)
        return has_points ? g_strdup_printf(_("You win, %u to %u."), own, theirs)
                          : g_strdup(_("You win."));
    if (outcome->winner == PLAYER_NONE)
        return has_points ? g_strdup_printf(_("A draw, %u to %u."), own, theirs)
                          : g_strdup(_("A draw."));
    return has_points ? g_strdup_printf(_("%s wins, %u to %u."), other, theirs, own)
                      : g_strdup_printf(_("%s wins."), other);
}

char *outcome_describe(const Outcome *outcome, const Position *position, const char *const names[2],
                       Player reader)
{
    if (outcome->ending == ENDING_LAPSE)
        return g_strdup_printf(
            _("The game between %s and %s has lapsed after 30 days without a move. Nobody wins."),
            names[PLAYER_A], names[PLAYER_B]);
    if (reader == PLAYER_NONE)
        return describe_to_onlooker(outcome, position, names);
    const char *other = names[player_other(reader)];
    gboolean has_won = outcome->winner == reader;
    if (outcome->disputed && outcome->ending == ENDING_CLAIM)
        return g_strdup_printf(
            _("Disputed: you claimed the win, and %s contests that. It counts as your win."),
            other);
    if (outcome->disputed)
        return g_strdup_printf(_("Disputed: %s claims the win, but your records do not bear that "
                                 "out. It counts as your win."),
                               other);
    switch (outcome->ending) {
    case ENDING_FIELD:
        return describe_score(outcome, position, reader, other);
    case ENDING_LIMIT: {
        g_autofree char *score = describe_score(outcome, position, reader, other);
        /* Translators: %s is a sentence with the score. */
        return g_strdup_printf(
            _("The field has grown too complex to deal, so the score stands. %s"), score);
    }
    case ENDING_DRAW:
        return g_strdup(_("A draw, by agreement."));
    case ENDING_RESIGN:
        return g_strdup_printf(has_won ? _("You win: %s resigned.") : _("%s wins: you resigned."),
                               other);
    case ENDING_CLAIM:
        return g_strdup_printf(has_won ? _("You win: %s kept you waiting too long.")
                                       : _("%s wins: you were away for too long."),
                               other);
    default:
        return has_won ? g_strdup_printf(_("You win: %s broke the rules."), other)
                       : describe_to_onlooker(outcome, position, names);
    }
}
