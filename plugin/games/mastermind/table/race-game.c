/* What the shell needs to know about the Mastermind race. */
#include <glib/gi18n-lib.h>
#include <string.h>

#include "plugin/games/mastermind/race/race.h"
#include "plugin/games/mastermind/race/wording.h"
#include "plugin/games/mastermind/table/race-board.h"
#include "plugin/games/mastermind/table/race-review.h"
#include "plugin/games/mastermind/ui/pegs.h"
#include "plugin/shell/practice/table-game.h"

static const GameRule rules[] = {
    {N_("The goal"),
     N_("Each player breaks a code of their own: five pegs in eight colours, which may repeat. You "
        "guess in turn, and the fewer guesses win. If the first player solves it, the second has "
        "one more guess. Solving in the same round, or not at all in twelve, is a draw.")},
    {N_("Guessing"),
     N_("Fill the large column: click a cell and choose a peg, click the pegs under the board, or "
        "type the digits 1 to 8. Then choose Evaluate, or press Enter.")},
    {N_("The answer"),
     N_("Under the column you get a black dot for each peg that is right in colour and place, and "
        "a grey dot for each that is right in colour only. The dots do not say which pegs they "
        "stand for.")},
    {N_("Fair play"),
     N_("Neither computer knows either code. Each answer is settled by a toss that both sides "
        "make together, with the odds of a code chosen at the start.")},
    {0},
};

static const GameShortcut shortcuts[] = {
    {N_("Set a peg"), "1...8", NULL},
    {N_("Evaluate the guess"), "Return", NULL},
    {N_("Move between cells"), "Left Right Up Down", NULL},
    {N_("Open the palette, or reuse an earlier peg"), "space", NULL},
    {N_("Remove a peg"), "BackSpace Delete", NULL},
    TABLE_SHORTCUTS,
    {0},
};

static const GameMenuItem menu[] = {
    TABLE_MENU_PRACTICE,
    TABLE_MENU_PLAYING,
    TABLE_MENU_FINISHED,
    {0},
};

static TypedKind read_keys(const Position *position, const char *keys)
{
    return keys[strspn(keys, "12345678")] ? TYPED_WORDS : TYPED_PIECES;
}

static char *describe_move(const Scene *scene, Player reader)
{
    return race_describe_guess(&scene->position, scene->position.last_by, scene->names, reader);
}

static void draw_icon(cairo_t *cr)
{
    static const int colours[] = {0, 2, 3, 5, 1};
    cairo_save(cr);
    cairo_scale(cr, 0.01, 0.01);
    /* Two rows, of which one is ahead. */
    for (int i = 0; i < 5; i++)
        pegs_draw(cr, 17 + 33 * (i % 3), i < 3 ? 30 : 70, 16, colours[i], PEGS_BOTH);
    cairo_restore(cr);
}

static void open_game(const char *path)
{
    practice_window_open(&mastermind_rules, path);
}

static char *describe_saved(const char *path)
{
    return practice_window_describe_saved(&mastermind_rules, path);
}

static int run(char **arguments)
{
    return table_game_run(&mastermind_rules, NULL);
}

static const GOptionEntry options[] = {
    TABLE_OPTION_LEVEL,
    {0},
};

static const GameCommand commands[] = {
    {.name = "race",
     .summary = N_("Race the computer at Mastermind"),
     .options = options,
     .run = run},
    {0},
};

static const GameTable table = {
    .board_new = race_board_new,
    .board_update = race_board_update,
    .board_fit = race_board_fit,
    .board_go_to_last_move = race_board_go_to_last_move,
    .read_keys = read_keys,
    .describe_move = describe_move,
    .describe_goal = race_describe_goal,
    .review = race_review_open,
    .record_text = race_review_text,
};

const Game mastermind_duel_game = {
    .id = "mastermind",
    .title = N_("Mastermind Race"),
    .tagline = N_("Be the first to break your code"),
    .draw_icon = draw_icon,
    .rules = rules,
    .shortcuts = shortcuts,
    .menu = menu,
    .commands = commands,
    .table = &table,
    .open = open_game,
    .saved_games = "mastermind-practice-autosave",
    .describe_saved = describe_saved,
};
