#include "plugin/core/seats/chat/narration.h"

#include <glib/gi18n-lib.h>

#include "plugin/core/seats/chat/board-text.h"

static const char *name_of(const Duel *duel, Player player)
{
    return duel_state(duel)->sides[player].name;
}

static const char *own_name(const Duel *duel)
{
    return name_of(duel, duel_state(duel)->me);
}

static const Rules *rules_of(const Duel *duel)
{
    return duel_position(duel)->rules;
}

static char *trust(const Duel *duel, Player reader)
{
    if (reader == PLAYER_NONE)
        return g_strdup(_("I toss the coin for both players."));
    return g_strdup_printf(_("%s’s computer tosses the coin for both of you."), own_name(duel));
}

/* Takes over `opening` and `closing`. */
static char *around_rules(const Duel *duel, Player reader, char *opening, char *closing)
{
    g_autofree char *first = opening;
    g_autofree char *last = closing;
    g_autofree char *how = rules_of(duel)->explain(duel_position(duel));
    g_autofree char *coin = trust(duel, reader);
    return g_strdup_printf("%s\n%s %s%s%s", first, how, coin, last ? "\n" : "", last ? last : "");
}

char *guest_narration_invitation(const Duel *duel, Player reader)
{
    const char *name = own_name(duel);
    const char *pitch = _(rules_of(duel)->pitch);
    if (reader == PLAYER_NONE) {
        /* Translators: here and below, the last %s is a game, such as "MineField, a Minesweeper
         * duel". */
        char *opening = g_strdup_printf(_("%s wants to play %s."), name, pitch);
        return around_rules(
            duel, reader, opening,
            g_strdup_printf(_("Write “%s” to be the opponent."), guest_input_word(GUEST_PLAY)));
    }
    char *answer = g_strdup_printf(_("Answer “%s” to play, or “%s”."), guest_input_word(GUEST_YES),
                                   guest_input_word(GUEST_NO));
    if (!duel_state(duel)->terms.is_rematch)
        return around_rules(duel, reader,
                            g_strdup_printf(_("%s invites you to %s in this chat."), name, pitch),
                            answer);
    g_autofree char *closing = answer;
    g_autofree char *opening =
        g_strdup_printf(_("%s asks for a rematch at %s."), name, rules_title(rules_of(duel)));
    return g_strjoin(" ", opening, closing, NULL);
}

char *guest_narration_welcome(const Duel *duel, Player reader)
{
    return around_rules(duel, reader, g_strdup_printf(_("This is %s."), _(rules_of(duel)->pitch)),
                        NULL);
}

char *guest_narration_request_refused(void)
{
    return g_strdup(_("There can be no game just now. Try again later."));
}

char *guest_narration_how_to_move(const Duel *duel, Player reader)
{
    const char *hint = _(rules_of(duel)->move_hint);
    const char *help = guest_input_word(GUEST_HELP);
    if (reader != PLAYER_NONE)
        /* Translators: how to move, such as "send a cell, such as C7", and a word to type. */
        return g_strdup_printf(_("Your turn: %s. “%s” tells more."), hint, help);
    return g_strdup_printf(_("%s begins: %s. “%s” tells more."), name_of(duel, duel_turn(duel)),
                           hint, help);
}

char *guest_narration_help(const Duel *duel)
{
    g_autofree char *how = rules_of(duel)->explain(duel_position(duel));
    /* Translators: the rules, how to move, and then the words that a guest can type. */
    return g_strdup_printf(_("%s\n"
                             "%s\n"
                             "“%s” shows the board again\n"
                             "“%s” or “%s” chooses how it looks\n"
                             "“%s” offers a draw, or accepts one\n"
                             "“%s” gives up\n"
                             "Anything else is just chat. There is no hurry."),
                           how, _(rules_of(duel)->move_help), guest_input_word(GUEST_BOARD),
                           guest_input_word(GUEST_TEXT), guest_input_word(GUEST_PICTURE),
                           guest_input_word(GUEST_DRAW), guest_input_word(GUEST_RESIGN));
}

static char *describe_status(const Duel *duel, Player reader)
{
    const char *const names[2] = {name_of(duel, PLAYER_A), name_of(duel, PLAYER_B)};
    Outcome outcome = duel_outcome(duel);
    if (duel_is_over(duel))
        return outcome_describe(&outcome, duel_position(duel), names, reader);
    if (duel_turn(duel) == reader)
        return g_strdup(_("Your turn."));
    return g_strdup_printf(_("It is %s’s turn."), names[duel_turn(duel)]);
}

Board *guest_narration_board(const Duel *duel, Player reader, guint since)
{
    g_autofree char *status = guest_make_plain(describe_status(duel, reader));
    return board_describe(duel_game(duel), &(BoardRequest){.names = {name_of(duel, PLAYER_A),
                                                                     name_of(duel, PLAYER_B)},
                                                           .reader = reader,
                                                           .is_over = duel_is_over(duel),
                                                           .winner = duel_outcome(duel).winner,
                                                           .status = status,
                                                           .since = since});
}

char *guest_narration_turn_over(const Duel *duel, Player reader, guint since)
{
    if (duel_position(duel)->moves == 0)
        return g_strdup_printf(_("The game is on. %s begins."), name_of(duel, duel_turn(duel)));
    g_autoptr(Board) board = guest_narration_board(duel, reader, since);
    return g_strjoin(" ", board->news, board->status, NULL);
}

char *guest_narration_result(const Duel *duel, Player reader)
{
    g_autofree char *result = describe_status(duel, reader);
    /* Translators: a sentence with the result, and the word that a guest types. */
    return g_strdup_printf(_("%s Write “%s” for another game."), result,
                           guest_input_word(GUEST_PLAY));
}

char *guest_narration_draw_offer(const Duel *duel, Player reader, Player by)
{
    if (by == reader)
        return g_strdup_printf(_("You offered %s a draw."), name_of(duel, player_other(by)));
    return g_strdup_printf(_("%s offers a draw. Write “%s” to accept."), name_of(duel, by),
                           guest_input_word(GUEST_DRAW));
}

char *guest_narration_out_of_turn(const Duel *duel)
{
    return g_strdup_printf(_("Not yet: it is %s’s turn."), name_of(duel, duel_turn(duel)));
}
