#include "plugin/core/seats/chat/dialogue/narration.h"

#include <glib/gi18n-lib.h>

#include "plugin/core/seats/chat/dialogue/board-text.h"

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

static char *trust(const Duel *duel, gboolean only_deals)
{
    if (only_deals)
        return g_strdup(_("I run the game for both players."));
    return g_strdup_printf(_("%s’s computer runs the game for both of you."), own_name(duel));
}

/* Takes over `opening` and `closing`. */
static char *around_rules(const Duel *duel, gboolean only_deals, char *opening, char *closing)
{
    g_autofree char *first = opening;
    g_autofree char *last = closing;
    g_autofree char *how = rules_of(duel)->explain(duel_position(duel));
    g_autofree char *dealer = trust(duel, only_deals);
    return g_strdup_printf("%s\n%s %s%s%s", first, how, dealer, last ? "\n" : "", last ? last : "");
}

char *guest_narration_invitation(const Duel *duel, Player reader, gboolean only_deals)
{
    const char *name = own_name(duel);
    const char *pitch = _(rules_of(duel)->pitch);
    if (reader == PLAYER_NONE) {
        /* Translators: here and below, the last %s is a game, such as "MineField, a Minesweeper
         * duel". */
        char *opening = g_strdup_printf(_("%s wants to play %s."), name, pitch);
        return around_rules(
            duel, only_deals, opening,
            g_strdup_printf(_("Write “%s” to be the opponent."), guest_input_word(GUEST_PLAY)));
    }
    char *answer = g_strdup_printf(_("Answer “%s” to play, or “%s”."), guest_input_word(GUEST_YES),
                                   guest_input_word(GUEST_NO));
    if (!duel_state(duel)->terms.is_rematch)
        return around_rules(duel, only_deals,
                            g_strdup_printf(_("%s invites you to %s in this chat."), name, pitch),
                            answer);
    g_autofree char *closing = answer;
    g_autofree char *opening =
        g_strdup_printf(_("%s asks for a rematch at %s."), name, rules_title(rules_of(duel)));
    return g_strjoin(" ", opening, closing, NULL);
}

char *guest_narration_invitation_stands(const Duel *duel)
{
    return g_strdup_printf(_("If that was meant for %s, write “%s” to begin."),
                           rules_title(rules_of(duel)), guest_input_word(GUEST_PLAY));
}

char *guest_narration_welcome(const Duel *duel, gboolean only_deals)
{
    /* Translators: how to move, such as "send a cell, such as C7", and a word to type. */
    char *closing = g_strdup_printf(_("To move, %s. “%s” tells more."),
                                    _(rules_of(duel)->move_hint), guest_input_word(GUEST_HELP));
    return around_rules(duel, only_deals,
                        g_strdup_printf(_("This is %s."), _(rules_of(duel)->pitch)), closing);
}

char *guest_narration_invited(const Duel *duel)
{
    /* Translators: a name, a game's title, and a word to type. */
    return g_strdup_printf(_("I have invited %s to %s, and will tell you when they answer. “%s” "
                             "takes the invitation back."),
                           name_of(duel, player_other(duel_state(duel)->me)),
                           rules_title(rules_of(duel)), guest_input_word(GUEST_RESIGN));
}

char *guest_narration_not_taken_up(const Duel *duel)
{
    const char *name = name_of(duel, player_other(duel_state(duel)->me));
    switch (duel_state(duel)->close_reason) {
    case CLOSE_EXPIRED:
        return g_strdup_printf(_("%s did not answer within a week."), name);
    case CLOSE_UNREACHABLE:
        return g_strdup_printf(_("The invitation did not reach %s."), name);
    default:
        return g_strdup_printf(_("There will be no game with %s this time."), name);
    }
}

char *guest_narration_request_refused(void)
{
    return g_strdup(_("There can be no game just now. Try again later."));
}

char *guest_narration_how_to_move(const Duel *duel, Player reader)
{
    const char *name = name_of(duel, duel_turn(duel));
    const char *hint = _(rules_of(duel)->move_hint);
    const char *help = guest_input_word(GUEST_HELP);
    if (reader == PLAYER_NONE && duel_position(duel)->moves == 0)
        return g_strdup_printf(_("%s begins: %s. “%s” tells more."), name, hint, help);
    /* Translators: a name; how to move, such as "send a cell, such as C7"; a word to type. */
    return g_strdup_printf(_("Your turn, %s: %s. “%s” tells more."), name, hint, help);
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
                             "“%s” ends reminders and invitations\n"
                             "Anything else is just chat. There is no hurry."),
                           how, _(rules_of(duel)->move_help), guest_input_word(GUEST_BOARD),
                           guest_input_word(GUEST_TEXT), guest_input_word(GUEST_PICTURE),
                           guest_input_word(GUEST_DRAW), guest_input_word(GUEST_RESIGN),
                           guest_input_word(GUEST_STOP));
}

static char *describe_status(const Duel *duel, Player reader)
{
    const char *const names[2] = {name_of(duel, PLAYER_A), name_of(duel, PLAYER_B)};
    Outcome outcome = duel_outcome(duel);
    if (duel_is_over(duel))
        return outcome_describe(&outcome, duel_position(duel), names, PLAYER_NONE);
    if (reader != PLAYER_NONE && duel_turn(duel) == reader)
        return g_strdup_printf(_("Your turn, %s."), names[reader]);
    return g_strdup_printf(_("It is %s’s turn."), names[duel_turn(duel)]);
}

Board *guest_narration_board(const Duel *duel, Player reader, guint since)
{
    g_autofree char *status = guest_make_plain(describe_status(duel, reader));
    return board_describe(duel_game(duel), &(BoardRequest){.names = {name_of(duel, PLAYER_A),
                                                                     name_of(duel, PLAYER_B)},
                                                           .reader = PLAYER_NONE,
                                                           .is_over = duel_is_over(duel),
                                                           .winner = duel_outcome(duel).winner,
                                                           .status = status,
                                                           .since = since});
}

char *guest_narration_turn_over(const Duel *duel, const char *report)
{
    if (duel_position(duel)->moves == 0)
        return g_strdup_printf(_("The game is on. %s begins."), name_of(duel, duel_turn(duel)));
    g_autofree char *status = describe_status(duel, PLAYER_NONE);
    return report ? g_strjoin(" ", report, status, NULL) : g_steal_pointer(&status);
}

static char *describe_games(const Duel *duel, const GamesSoFar *so_far)
{
    Player own = duel_state(duel)->me;
    Player other = player_other(own);
    if (so_far->drawn > 0)
        return g_strdup_printf(_("Games so far: %s %u, %s %u, drawn %u."), name_of(duel, own),
                               so_far->won, name_of(duel, other), so_far->lost, so_far->drawn);
    return g_strdup_printf(_("Games so far: %s %u, %s %u."), name_of(duel, own), so_far->won,
                           name_of(duel, other), so_far->lost);
}

char *guest_narration_result(const Duel *duel, const GamesSoFar *so_far)
{
    g_autofree char *status = describe_status(duel, PLAYER_NONE);
    g_autofree char *games =
        so_far->won + so_far->drawn + so_far->lost > 0 ? describe_games(duel, so_far) : NULL;
    g_autofree char *result = g_strjoin(" ", status, games, NULL);
    /* Translators: a sentence with the result, and the word that a guest types. */
    return g_strdup_printf(_("%s Write “%s” for another game."), result,
                           guest_input_word(GUEST_PLAY));
}

char *guest_narration_draw_offer(const Duel *duel, Player reader, Player by)
{
    if (by == reader)
        return g_strdup_printf(_("%s has offered %s a draw."), name_of(duel, by),
                               name_of(duel, player_other(by)));
    return g_strdup_printf(_("%s offers a draw. Write “%s” to accept."), name_of(duel, by),
                           guest_input_word(GUEST_DRAW));
}

char *guest_narration_out_of_turn(const Duel *duel)
{
    return g_strdup_printf(_("Not yet: it is %s’s turn."), name_of(duel, duel_turn(duel)));
}

char *guest_narration_suggestion(const char *moves)
{
    g_autofree char *shown = g_utf8_strup(moves, -1);
    /* Translators: a move, such as F6, and the word that a guest types. */
    return g_strdup_printf(_("Did you mean %s? Answer “%s”, or send another move."), shown,
                           guest_input_word(GUEST_YES));
}

char *guest_narration_edit_too_late(void)
{
    return g_strdup(_("That move was played already, so the edit changes nothing."));
}

char *guest_narration_send_again(void)
{
    return g_strdup(_("Your last message did not reach the game. Send it again."));
}

char *guest_narration_reminder(const Duel *duel)
{
    Player turn = duel_turn(duel);
    /* Translators: the guest's name, the opponent's, a game's title, and two words to type. */
    return g_strdup_printf(_("Your turn, %s: %s is waiting for your move at %s. “%s” shows the "
                             "game, and “%s” ends reminders."),
                           name_of(duel, turn), name_of(duel, player_other(turn)),
                           rules_title(rules_of(duel)), guest_input_word(GUEST_BOARD),
                           guest_input_word(GUEST_STOP));
}

char *guest_narration_cannot_save(void)
{
    return g_strdup(_("The game cannot be saved here just now, so it is paused. If no answer "
                      "follows, send your move again later."));
}
