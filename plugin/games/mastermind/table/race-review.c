#include "plugin/games/mastermind/table/race-review.h"

#include <glib/gi18n-lib.h>

#include "plugin/games/mastermind/race/race.h"
#include "plugin/games/mastermind/race/wording.h"
#include "plugin/games/mastermind/rules/hint.h"
#include "plugin/games/mastermind/ui/board.h"
#include "plugin/games/mastermind/ui/options.h"
#include "plugin/games/mastermind/ui/review.h"
#include "plugin/shell/table/games.h"
#include "plugin/shell/table/replay/replay.h"
#include "plugin/shell/window/game-window.h"
#include "plugin/shell/window/widgets.h"

#define PEG_SIZE 18
#define BOARD_HEIGHT 190

static gboolean replay(const Record *record, Position *last, GError **error)
{
    g_autoptr(GArray) positions = record_replay(record, error);
    if (positions)
        *last = g_array_index(positions, Position, positions->len - 1);
    return positions != NULL;
}

static GtkWidget *lane_new(const Lane *lane, const char *name)
{
    PegsStyle style = mastermind_options_get().style;
    Mastermind solo = lane_as_solo(lane, TRUE);
    Mastermind *game = g_memdup2(&solo, sizeof solo);
    MastermindBoard *board = mastermind_board_new(game, NULL);
    g_object_set_data_full(G_OBJECT(board), "game", game, g_free);
    g_object_set(board, "width-request", MASTERMIND_BOARD_LEAST_WIDTH, "height-request",
                 BOARD_HEIGHT, "vexpand", FALSE, NULL);
    mastermind_board_set_editable(board, FALSE);
    mastermind_board_update(board, style, -1);

    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, WIDGETS_GAP);
    widgets_add(box, widgets_new_line(name));
    widgets_add(box, widgets_named(GTK_WIDGET(board), name));
    GtkWidget *table = mastermind_review_table_new(game, style, C_("review", "Guess"), PEG_SIZE);
    widgets_add(box, table);
    return box;
}

static char *describe_result(const Record *record, const Position *last)
{
    const char *const names[] = {record->names[PLAYER_A], record->names[PLAYER_B]};
    Outcome outcome = record->outcome;
    if (outcome.ending == ENDING_NONE && last->standing.is_over)
        outcome = (Outcome){.ending = ENDING_FIELD, .winner = last->standing.leader};
    return outcome.ending ? outcome_describe(&outcome, last, names, record->own) : NULL;
}

void race_review_open(Record *taken)
{
    g_autoptr(Record) record = taken;
    g_autoptr(GError) error = NULL;
    Position last;
    if (!replay(record, &last, &error)) {
        replay_refuse(error);
        return;
    }
    /* Side by side, or one under the other in a narrow window. */
    GtkWidget *lanes = g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                    "max-children-per-line", 2, "homogeneous", TRUE,
                                    "column-spacing", 40, "row-spacing", 12, NULL);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        g_autofree char *name = race_name_board(record->names[player], player == record->own);
        GtkWidget *lane = lane_new(race_lane(&last, player), name);
        gtk_widget_set_can_focus(gtk_widget_get_parent(widgets_add(lanes, lane)), FALSE);
    }
    GtkWidget *page = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing",
                                   12, "margin", WIDGETS_GAP, NULL);
    widgets_add(page, lanes);
    widgets_add(page,
                widgets_new_label(_("There were 32768 codes at first. Each hint follows from that "
                                    "player’s guesses before it, and a lucky guess can beat it. An "
                                    "unbroken code is shown as one of those that still fit."),
                                  "dim-label"));

    GameWindow *window = game_window_new(game_of(record->rules));
    g_autofree char *result = describe_result(record, &last);
    gtk_window_set_title(GTK_WINDOW(window), _("Review"));
    game_window_set_content(window, widgets_new_scroller(page));
    game_window_set_status(window, result);
    game_window_remember_size(window, "mastermind-review", 860, 580);
    gtk_window_present(GTK_WINDOW(window));
}

static void append_comparison(GString *text, const Lane *lane, guint round)
{
    Mastermind game = lane_as_solo(lane, FALSE);
    HintComparison comparison = hint_compare(&game, (int)round);
    char hint[CODE_PEGS + 1];
    code_to_digits(comparison.hint, hint);
    g_string_append_printf(text, " %5u %s %5u", comparison.left, hint, comparison.hint_left);
}

char *race_review_text(const Record *record, gboolean review, GError **error)
{
    Position last;
    if (!replay(record, &last, error))
        return NULL;
    GString *text = g_string_new(NULL);
    for (guint move = 0; move < last.moves; move++) {
        Player player = move % 2 ? PLAYER_B : PLAYER_A;
        const Lane *lane = race_lane(&last, player);
        guint round = move / 2;
        char guess[CODE_PEGS + 1];
        code_to_digits(lane->guesses[round], guess);
        CodeScore answer = lane_answer(lane, round);
        g_string_append_printf(text, "%-2u %c %s %d %d", round + 1, player_letter(player), guess,
                               answer.black, answer.grey);
        if (review)
            append_comparison(text, lane, round);
        g_string_append_c(text, '\n');
    }
    if (!review)
        g_string_append_printf(text, "A %u B %u\n", last.standing.score[PLAYER_A],
                               last.standing.score[PLAYER_B]);
    return g_string_free(text, FALSE);
}
