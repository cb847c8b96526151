#include "protocol/guest/narration.h"

#include <glib/gi18n-lib.h>

static Player reader_of(const Duel *duel)
{
    const DuelState *state = duel_state(duel);
    return state->guests == GUESTS_BOTH ? PLAYER_NONE : player_other(state->me);
}

static const char *name_of(const Duel *duel, Player player)
{
    return duel_state(duel)->sides[player].name;
}

static const char *own_name(const Duel *duel)
{
    return name_of(duel, duel_state(duel)->me);
}

static char *rules(const Duel *duel)
{
    guint goal = field_points_to_win(duel_field(duel));
    return g_strdup_printf(_("Take turns to open cells. A mine scores a point, and you go again. A "
                             "number counts the mines around it. First to %u wins."),
                           goal);
}

static char *trust(const Duel *duel)
{
    if (reader_of(duel) == PLAYER_NONE)
        return g_strdup(_("I toss the coin for both players."));
    return g_strdup_printf(_("%s’s computer tosses the coin for both of you."), own_name(duel));
}

/* Takes over `opening` and `closing`. */
static char *around_rules(const Duel *duel, char *opening, char *closing)
{
    g_autofree char *first = opening;
    g_autofree char *last = closing;
    g_autofree char *how = rules(duel);
    g_autofree char *coin = trust(duel);
    return g_strdup_printf("%s\n%s %s%s%s", first, how, coin, last ? "\n" : "", last ? last : "");
}

char *guest_narration_invitation(const Duel *duel)
{
    const char *name = own_name(duel);
    if (reader_of(duel) == PLAYER_NONE) {
        return around_rules(
            duel, g_strdup_printf(_("%s wants to play MineField, a Minesweeper duel."), name),
            g_strdup_printf(_("Write “%s” to be the opponent."), guest_input_word(GUEST_PLAY)));
    }
    char *answer = g_strdup_printf(_("Answer “%s” to play, or “%s”."), guest_input_word(GUEST_YES),
                                   guest_input_word(GUEST_NO));
    if (!duel_state(duel)->terms.is_rematch) {
        return around_rules(
            duel,
            g_strdup_printf(_("%s invites you to MineField, a Minesweeper duel in this chat."),
                            name),
            answer);
    }
    g_autofree char *closing = answer;
    g_autofree char *opening = g_strdup_printf(_("%s asks for a rematch at MineField."), name);
    return g_strjoin(" ", opening, closing, NULL);
}

char *guest_narration_welcome(const Duel *duel)
{
    return around_rules(duel, g_strdup(_("This is MineField, a Minesweeper duel.")), NULL);
}

char *guest_narration_request_refused(void)
{
    return g_strdup(_("There can be no game just now. Try again later."));
}

char *guest_narration_how_to_move(const Duel *duel)
{
    const char *help = guest_input_word(GUEST_HELP);
    if (reader_of(duel) != PLAYER_NONE)
        return g_strdup_printf(_("Your turn: send a cell, such as C7. “%s” tells more."), help);
    return g_strdup_printf(_("%s begins: send a cell, such as C7. “%s” tells more."),
                           name_of(duel, duel_field(duel)->turn), help);
}

char *guest_narration_help(const Duel *duel)
{
    g_autofree char *how = rules(duel);
    /* Translators: the rules, then the words that a guest can type. */
    return g_strdup_printf(_("%s\n"
                             "Send a cell, such as C7, or several: C7 D8.\n"
                             "“%s” shows the board again\n"
                             "“%s” or “%s” chooses how it looks\n"
                             "“%s” offers a draw, or accepts one\n"
                             "“%s” gives up\n"
                             "Anything else is just chat. There is no hurry."),
                           how, guest_input_word(GUEST_BOARD), guest_input_word(GUEST_TEXT),
                           guest_input_word(GUEST_PICTURE), guest_input_word(GUEST_DRAW),
                           guest_input_word(GUEST_RESIGN));
}

/* The last player's clicks in a row: mines, and perhaps one miss after them. */
typedef struct {
    guint first;
    guint mines;
    gboolean has_missed;
} Run;

static Run last_run(const Duel *duel, guint since)
{
    const Field *field = duel_field(duel);
    const guint8 *clicks = duel_state(duel)->cells;
    Run run = {.has_missed = cell_is_number(field->cells[field->last_cell])};
    run.first = field->clicks - 1;
    while (run.first > since && cell_is_mine(field->cells[clicks[run.first - 1]]))
        run.first--;
    run.mines = field->clicks - run.first - (run.has_missed ? 1 : 0);
    return run;
}

static char *last_cell_name(const Field *field)
{
    return field_cell_name(field, (guint)field->last_cell);
}

static char *describe_own_run(const Field *field, Run run)
{
    g_autofree char *cell = last_cell_name(field);
    guint nearby = field->cells[field->last_cell];
    g_autofree char *found = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "You found %u mine.", "You found %u mines.", run.mines),
        run.mines);
    if (!run.has_missed)
        return g_steal_pointer(&found);
    /* Translators: %s is a cell's name, such as C7. */
    char *miss = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%s has %u mine nearby.", "%s has %u mines nearby.", nearby),
        cell, nearby);
    if (run.mines == 0)
        return miss;
    g_autofree char *second = miss;
    return g_strjoin(" ", found, second, NULL);
}

static char *describe_run(const Duel *duel, Run run)
{
    const Field *field = duel_field(duel);
    if (field->last_by == reader_of(duel))
        return describe_own_run(field, run);
    const char *name = name_of(duel, field->last_by);
    g_autofree char *cell = last_cell_name(field);
    if (!run.has_missed)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "%s found %u mine.", "%s found %u mines.", run.mines),
            name, run.mines);
    if (run.mines == 0)
        /* Translators: a player's name, and a cell's. */
        return g_strdup_printf(_("%s opened %s."), name, cell);
    return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%s found %u mine, then opened %s.",
                                       "%s found %u mines, then opened %s.", run.mines),
                           name, run.mines, cell);
}

static char *whose_turn(const Duel *duel)
{
    Player turn = duel_field(duel)->turn;
    if (turn == reader_of(duel))
        return g_strdup(_("Your turn."));
    return g_strdup_printf(_("It is %s’s turn."), name_of(duel, turn));
}

static char *who_won(const Duel *duel)
{
    Outcome outcome = duel_outcome(duel);
    const guint8 *score = duel_field(duel)->score;
    if (outcome.winner == PLAYER_NONE)
        return g_strdup_printf(_("A draw, %u to %u."), score[PLAYER_A], score[PLAYER_B]);
    Player loser = player_other(outcome.winner);
    const char *winner = name_of(duel, outcome.winner);
    if (outcome.ending == ENDING_RESIGN && loser == reader_of(duel))
        return g_strdup_printf(_("%s wins: you resigned."), winner);
    if (outcome.ending == ENDING_RESIGN && outcome.winner == reader_of(duel))
        return g_strdup_printf(_("You win: %s resigned."), name_of(duel, loser));
    if (outcome.ending == ENDING_RESIGN)
        return g_strdup_printf(_("%s wins: %s resigned."), winner, name_of(duel, loser));
    if (outcome.winner == reader_of(duel))
        return g_strdup_printf(_("You win, %u to %u."), score[outcome.winner], score[loser]);
    return g_strdup_printf(_("%s wins, %u to %u."), winner, score[outcome.winner], score[loser]);
}

GuestBoard *guest_narration_board(const Duel *duel, guint since)
{
    const Field *field = duel_field(duel);
    gboolean is_over = duel_is_over(duel);
    GuestBoard *board = g_new0(GuestBoard, 1);
    board->field = *field;
    board->reader = reader_of(duel);
    board->ahead = is_over ? duel_outcome(duel).winner : field->turn;
    board->status = guest_make_plain(is_over ? who_won(duel) : whose_turn(duel));
    for (Player player = PLAYER_A; player <= PLAYER_B; player++)
        board->labels[player] =
            g_strdup(player == board->reader ? C_("score", "You") : name_of(duel, player));
    if (field->clicks == 0) {
        board->news = g_strdup_printf(_("First to %u mines wins."), field_points_to_win(field));
        return board;
    }
    if (is_over)
        board->unfound = *duel_last_layout(duel);
    /* A board that is asked for again tells of the whole turn again. */
    Run run = last_run(duel, since < field->clicks ? since : 0);
    board->news = describe_run(duel, run);
    for (guint click = run.first; click < field->clicks; click++)
        board->marked[duel_state(duel)->cells[click]] = TRUE;
    return board;
}

char *guest_narration_turn_over(const Duel *duel, guint since)
{
    if (duel_field(duel)->clicks == 0)
        return g_strdup_printf(_("The game is on. %s begins."), own_name(duel));
    g_autofree char *news = describe_run(duel, last_run(duel, since));
    g_autofree char *turn = whose_turn(duel);
    return g_strjoin(" ", news, turn, NULL);
}

char *guest_narration_result(const Duel *duel)
{
    g_autofree char *result = who_won(duel);
    /* Translators: a sentence with the result, and the word that a guest types. */
    return g_strdup_printf(_("%s Write “%s” for another game."), result,
                           guest_input_word(GUEST_PLAY));
}

char *guest_narration_draw_offer(const Duel *duel, Player by)
{
    if (by == reader_of(duel))
        return g_strdup_printf(_("You offered %s a draw."), own_name(duel));
    return g_strdup_printf(_("%s offers a draw. Write “%s” to accept."), name_of(duel, by),
                           guest_input_word(GUEST_DRAW));
}

char *guest_narration_out_of_turn(const Duel *duel)
{
    return g_strdup_printf(_("Not yet: it is %s’s turn."), name_of(duel, duel_field(duel)->turn));
}

char *guest_narration_off_field(const Duel *duel, TypedCell cell)
{
    const Field *field = duel_field(duel);
    g_autofree char *corner = field_cell_name(field, field_cell_count(field) - 1);
    /* Translators: %c%u is a cell's name, such as K12, and %s that of the last one. */
    return g_strdup_printf(_("There is no %c%u: the cells go from A1 to %s."), cell.letter,
                           cell.number, corner);
}

char *guest_narration_already_open(TypedCell cell)
{
    /* Translators: %c%u is a cell's name, such as C7. */
    return g_strdup_printf(_("%c%u is open already. Choose a closed cell."), cell.letter,
                           cell.number);
}
