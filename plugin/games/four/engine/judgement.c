#include "plugin/games/four/engine/judgement.h"

#include <glib/gi18n-lib.h>

/* Earlier moves are slow to judge, and are looked at only to find the losing one. */
#define ALWAYS_JUDGED_FROM 8
#define POSITION_LIMIT 80000000

static const Position *position_at(const GArray *positions, guint moves)
{
    return &g_array_index(positions, Position, moves);
}

static Player mover_of(guint move)
{
    return move % 2 == 1 ? PLAYER_A : PLAYER_B;
}

/* FALSE once the solver has given up. */
static gboolean judge_move(Judgement *judgement, Solver *solver, const Grid *before, guint move)
{
    Value kept = -judgement->values[move];
    Value value = kept == VALUE_WIN ? VALUE_WIN : solver_value(solver, before);
    if (value == VALUE_UNKNOWN)
        return FALSE;
    if (value > kept) {
        judgement->better[move] = solver_find_move(solver, before, value, middle_first);
        if (judgement->better[move] == NO_MOVE)
            return FALSE;
        if (!judgement->losing_move && mover_of(move) == judgement->loser)
            judgement->losing_move = move;
    }
    judgement->values[move - 1] = value;
    return TRUE;
}

Judgement judge_game(const GArray *positions, const Outcome *outcome, GCancellable *cancellable)
{
    Judgement judgement = {.moves = positions->len - 1, .loser = PLAYER_NONE};
    for (guint move = 0; move <= FOUR_CELLS; move++) {
        judgement.values[move] = VALUE_UNKNOWN;
        judgement.better[move] = NO_MOVE;
    }
    g_autoptr(Solver) solver = solver_new(POSITION_LIMIT, cancellable);
    const Grid *last = position_grid(position_at(positions, judgement.moves));
    Value end = judgement.values[judgement.moves] = solver_value(solver, last);
    if (end == VALUE_UNKNOWN)
        return judgement;
    Player behind = end == VALUE_LOSS ? grid_turn(last) : player_other(grid_turn(last));
    gboolean has_lost = grid_winner(last) != PLAYER_NONE ||
                        (outcome->ending != ENDING_NONE && outcome->winner == player_other(behind));
    if (end != VALUE_DRAW && has_lost)
        judgement.loser = behind;
    for (guint move = judgement.moves; move > 0; move--) {
        gboolean is_wanted =
            move > ALWAYS_JUDGED_FROM || (judgement.loser != PLAYER_NONE && !judgement.losing_move);
        if (!is_wanted ||
            !judge_move(&judgement, solver, position_grid(position_at(positions, move - 1)), move))
            break;
    }
    return judgement;
}

static char *describe_better(const Judgement *judgement, guint move)
{
    int column = judgement->better[move] + 1;
    return judgement->values[move - 1] == VALUE_WIN
               ? g_strdup_printf(_("Column %d would have won."), column)
               : g_strdup_printf(_("Column %d would have held the draw."), column);
}

char *judgement_describe(const Judgement *judgement, const GArray *positions,
                         const char *const names[2], Player reader)
{
    guint move = judgement->losing_move;
    if (move) {
        g_autofree char *better = describe_better(judgement, move);
        int column = position_at(positions, move)->last_move + 1;
        if (judgement->loser == reader)
            /* Translators: %s is a sentence such as "Column 3 would have won." */
            return g_strdup_printf(_("You lost the game with move %u, in column %d. %s"), move,
                                   column, better);
        /* Translators: a player's name, and at the end a sentence such as "Column 3 would have
         * won." */
        return g_strdup_printf(_("%s lost the game with move %u, in column %d. %s"),
                               names[judgement->loser], move, column, better);
    }
    if (judgement->values[judgement->moves] == VALUE_UNKNOWN)
        return g_strdup(_("The game ended too early to be judged."));
    if (judgement->values[judgement->moves] == VALUE_DRAW)
        return g_strdup(_("No move lost this game: on the board it was a draw."));
    if (judgement->loser == PLAYER_NONE)
        return g_strdup(_("No move lost this game: it was not decided on the board."));
    while (judgement->values[move] == VALUE_UNKNOWN)
        move++;
    if (move == 0 && reader == PLAYER_A)
        return g_strdup(_("You moved first and made no mistake, which always wins."));
    if (move == 0)
        return g_strdup_printf(_("%s moved first and made no mistake, which always wins."),
                               names[PLAYER_A]);
    g_autofree char *lost =
        judgement->loser == reader
            ? g_strdup_printf(_("After move %u you could no longer save the game."), move)
            : g_strdup_printf(_("After move %u %s could no longer save the game."), move,
                              names[judgement->loser]);
    return g_strjoin(" ", lost,
                     _("The opening has too many possibilities to find the move that lost it."),
                     NULL);
}

char *judgement_describe_move(const Judgement *judgement, guint move, const char *const names[2],
                              Player reader)
{
    Value value = judgement->values[move];
    if (value == VALUE_UNKNOWN)
        return NULL;
    if (judgement->better[move] != NO_MOVE) {
        g_autofree char *better = describe_better(judgement, move);
        return g_strjoin(" ", value == VALUE_WIN ? _("That loses.") : _("That gives the win away."),
                         better, NULL);
    }
    if (value == VALUE_DRAW)
        return g_strdup(_("With best play it is a draw."));
    Player winner = mover_of(value == VALUE_WIN ? move + 1 : move);
    return winner == reader ? g_strdup(_("With best play you win."))
                            : g_strdup_printf(_("With best play %s wins."), names[winner]);
}

static void add_board(GString *text, const Position *last)
{
    for (guint row = FOUR_ROWS; row-- > 0;) {
        for (guint column = 0; column < FOUR_COLUMNS; column++) {
            Player owner = grid_owner(position_grid(last), disc_at(column, row));
            g_string_append_c(text, owner == PLAYER_NONE ? '.' : player_letter(owner));
        }
        g_string_append_c(text, '\n');
    }
    g_string_append_printf(text, "A %u B %u\n", last->standing.score[PLAYER_A],
                           last->standing.score[PLAYER_B]);
}

static void add_verdicts(GString *text, const GArray *positions, const Record *record)
{
    const char *const *names = (const char *const *)record->names;
    Judgement judgement = judge_game(positions, &record->outcome, NULL);
    for (guint move = 1; move <= judgement.moves; move++) {
        Value value = judgement.values[move];
        g_string_append_printf(text, "%-2u %c %d %s", move, player_letter(mover_of(move)),
                               position_at(positions, move)->last_move + 1,
                               value_name(value == VALUE_UNKNOWN ? value : -value));
        g_autofree char *better =
            judgement.better[move] != NO_MOVE ? describe_better(&judgement, move) : NULL;
        g_string_append_printf(text, "%s%s\n", better ? "  " : "", better ? better : "");
    }
    g_autofree char *summary = judgement_describe(&judgement, positions, names, PLAYER_NONE);
    g_string_append_printf(text, "%s\n", summary);
}

char *four_record_text(const Record *record, gboolean review, GError **error)
{
    g_autoptr(GArray) positions = record_replay(record, error);
    if (!positions)
        return NULL;
    GString *text = g_string_new(NULL);
    if (review)
        add_verdicts(text, positions, record);
    else
        add_board(text, position_at(positions, record->count));
    return g_string_free(text, FALSE);
}
