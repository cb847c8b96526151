#include "plugin/games/mastermind/ui/narration.h"

#include <glib/gi18n-lib.h>

#include "plugin/games/mastermind/rules/share.h"

const char *mastermind_narration_level(MastermindLevel level)
{
    static const char *const names[MASTERMIND_LEVELS] = {N_("Beginner"), N_("Amateur"),
                                                         N_("Professional"), N_("Expert")};
    return _(names[level]);
}

char *mastermind_narration_progress(const Mastermind *game)
{
    return g_strdup_printf(_("Guess %1$d of %2$d"), game->guess_count + 1,
                           mastermind_columns(game->setup.level));
}

char *mastermind_narration_code(Code code, PegsStyle style)
{
    GString *text = g_string_new(pegs_name(code_peg(code, 0), style));
    for (int place = 1; place < CODE_PEGS; place++)
        g_string_append_printf(text, ", %s", pegs_name(code_peg(code, place), style));
    return g_string_free(text, FALSE);
}

static char *describe_answer(const Mastermind *game, int column)
{
    if (column >= game->guess_count)
        return g_strdup_printf(_("Guess %d, not evaluated"), column + 1);
    CodeScore answer = mastermind_answer(game, column);
    g_autofree char *black =
        /* Translators: dots in a Mastermind answer. */
        g_strdup_printf(ngettext("%d black", "%d black", answer.black), answer.black);
    g_autofree char *grey =
        /* Translators: dots in a Mastermind answer. */
        g_strdup_printf(ngettext("%d grey", "%d grey", answer.grey), answer.grey);
    /* Translators: "Guess 3, answer: 1 black, 2 grey". */
    return g_strdup_printf(_("Guess %1$d, answer: %2$s, %3$s"), column + 1, black, grey);
}

static char *describe_secret(const Mastermind *game, PegsStyle style, int place)
{
    if (mastermind_state(game) == MASTERMIND_PLAYING)
        return g_strdup_printf(_("Secret, peg %d: covered"), place + 1);
    return g_strdup_printf(_("Secret, peg %1$d: %2$s"), place + 1,
                           pegs_name(code_peg(game->setup.secret, place), style));
}

char *mastermind_narration_cell(const Mastermind *game, PegsStyle style, int column, int row)
{
    if (column == mastermind_columns(game->setup.level))
        return row < CODE_PEGS ? describe_secret(game, style, row) : g_strdup("");
    if (row == CODE_PEGS)
        return describe_answer(game, column);
    gboolean current = column == game->guess_count;
    int colour = current ? game->draft[row] : MASTERMIND_NO_PEG;
    if (column < game->guess_count)
        colour = code_peg(game->guesses[column], row);
    if (colour == MASTERMIND_NO_PEG)
        return g_strdup_printf(_("Guess %1$d, peg %2$d: empty"), column + 1, row + 1);
    const char *name = pegs_name(colour, style);
    if (current && game->held[row])
        return g_strdup_printf(_("Guess %1$d, peg %2$d: %3$s, held"), column + 1, row + 1, name);
    return g_strdup_printf(_("Guess %1$d, peg %2$d: %3$s"), column + 1, row + 1, name);
}

char *mastermind_narration_result(const Mastermind *game)
{
    if (game->given_up)
        return g_strdup(_("Game given up."));
    if (mastermind_state(game) == MASTERMIND_LOST)
        return g_strdup(_("Game lost: no guesses are left."));
    return g_strdup_printf(
        ngettext("Solved in %d guess!", "Solved in %d guesses!", game->guess_count),
        game->guess_count);
}

char *mastermind_narration_evaluation(const Mastermind *game, PegsStyle style)
{
    g_autofree char *secret = mastermind_narration_code(game->setup.secret, style);
    if (game->given_up)
        return g_strdup_printf(_("The secret was: %s."), secret);
    g_autofree char *answer = describe_answer(game, game->guess_count - 1);
    if (mastermind_state(game) != MASTERMIND_LOST)
        return g_strconcat(answer, ".", NULL);
    /* Translators: the answer to the last guess, then the five pegs of the secret. */
    return g_strdup_printf(_("%1$s. The secret was: %2$s."), answer, secret);
}

char *mastermind_narration_title(const Mastermind *game)
{
    /* Translators: a date such as 2027-01-31. */
    g_autofree char *name = *game->day ? g_strdup_printf(_("Game of %s"), game->day)
                                       : g_strdup(mastermind_narration_level(game->setup.level));
    /* Translators: %s is a level, such as "Beginner". */
    return game->helped ? g_strdup_printf(_("%s, with help"), name) : g_steal_pointer(&name);
}

const char *mastermind_narration_headline(const Mastermind *game)
{
    if (mastermind_state(game) == MASTERMIND_WON)
        return _("You cracked it!");
    return game->given_up ? _("Here is the secret") : _("No guesses left");
}

char *mastermind_narration_to_share(const Mastermind *game, gboolean first_try)
{
    g_autofree char *title = mastermind_narration_title(game),
                    *result = mastermind_narration_result(game);
    g_autofree char *tried =
        first_try ? g_strdup(title) : g_strdup_printf(_("%s, not at the first try"), title);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Parlour · %s\n%s\n%s", _("Mastermind"), tried, result);
    for (int column = 0; column < game->guess_count; column++) {
        CodeScore answer = mastermind_answer(game, column);
        g_string_append_c(text, '\n');
        for (int dot = 0; dot < CODE_PEGS; dot++)
            g_string_append(text, dot < answer.black                 ? "●"
                                  : dot < answer.black + answer.grey ? "○"
                                                                     : "·");
    }
    if (!*game->day) {
        g_autofree char *code = share_encode(game->setup);
        g_string_append_printf(text, "\n%s: %s", _("Game code"), code);
    }
    return g_string_free(text, FALSE);
}
