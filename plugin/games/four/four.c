#include <glib/gi18n.h>
#include <stdlib.h>

#include "plugin/core/practice/practice.h"
#include "plugin/games/four/engine/judgement.h"
#include "plugin/games/four/rules/words.h"
#include "plugin/games/four/ui/board.h"
#include "plugin/games/four/ui/review.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/practice/practice-window.h"

#define EXIT_USAGE 2

static const GameRule RULES[] = {
    {N_("The goal"),
     N_("Take turns to drop a disc into a column. Four of yours in a line win: across, up or diagonally. A full board is a draw.")},
    {N_("The board"),
     N_("The first player’s discs are plain, and the second player’s have a dot. The last disc has a ring round it.")},
    {N_("Review"),
     N_("After a game, the review goes to the move that lost it. A tick marks the move that would have held.")},
    {0},
};

static const GameShortcut SHORTCUTS[] = {
    {N_("Move over the board"), "Left Right Up Down", NULL},
    {N_("Go to a column"), "1...7", NULL},
    {N_("Drop a disc"), "Return space", NULL},
    {N_("Go to the last move"), "<Control>l", "win.last-move"},
    {N_("Have a screen reader say the score"), "<Control>i", "win.read-score"},
    {N_("New game or rematch"), "<Control>n", "win.new"},
    {N_("Offer or accept a draw"), "<Control>d", "win.draw"},
    {N_("Chat with the opponent"), "<Control>t", "win.chat"},
    {N_("Review the finished game"), "<Control>r", "win.review"},
    {N_("Export the record"), "<Control>s", "win.export"},
    {N_("Review: previous move"), "<Control>Left", "win.previous"},
    {N_("Review: next move"), "<Control>Right", "win.next"},
    {N_("Review: start of the game"), "<Control>Home", "win.first"},
    {N_("Review: end of the game"), "<Control>End", "win.last"},
    {N_("Review: the losing move"), "<Control>Down", "win.losing-move"},
    {0},
};

static const GameMenuItem MENU[] = {
    {.label = N_("_New Game"), .action = "win.new"},
    {.label = N_("_Level"), .submenu = practice_level_items},
    {.label = N_("S_tatistics"), .action = "win.statistics"},
    {.label = N_("Offer a _Draw"), .action = "win.draw", .starts_section = TRUE},
    {.label = N_("Ad_journ"), .action = "win.adjourn"},
    {.label = N_("_Claim the Win"), .action = "win.claim"},
    {.label = N_("Resi_gn"), .action = "win.resign"},
    {.label = N_("Re_view"), .action = "win.review", .starts_section = TRUE},
    {.label = N_("E_xport the Record…"), .action = "win.export"},
    {0},
};

static char *level_option;
static char *solve_option;

static const GOptionEntry OPTIONS[] = {
    {"level", 0, 0, G_OPTION_ARG_STRING, (void *)&level_option,
     N_("The computer's level from the next game on: easy, medium, greedy (shown as Hard) or expert"),
     N_("LEVEL")},
    {"solve", 0, 0, G_OPTION_ARG_STRING, (void *)&solve_option,
     N_("Print win, draw or loss for the player on turn after these columns, such as 4453"),
     N_("COLUMNS")},
    {0},
};

static int refuse(const GError *error)
{
    g_printerr("parlour: %s\n", error->message);
    return EXIT_USAGE;
}

static int solve(const char *columns)
{
    g_autoptr(GError) error = NULL;
    Grid grid;
    if (!grid_parse(&grid, columns, &error))
        return refuse(error);
    g_autoptr(Solver) solver = solver_new(SOLVER_NO_LIMIT, NULL);
    g_print("%s\n", value_name(solver_value(solver, &grid)));
    return EXIT_SUCCESS;
}

static int run(char **arguments)
{
    g_autofree char *columns = g_steal_pointer(&solve_option);
    g_autofree char *name = g_steal_pointer(&level_option);
    g_autoptr(GError) error = NULL;
    OpponentLevel level = OPPONENT_EASY;
    if (name && !opponent_level_parse(name, &level, &error))
        return refuse(error);
    if (columns)
        return solve(columns);
    if (!app_need_display())
        return EXIT_FAILURE;
    if (name)
        practice_choose_level(&four_rules, level);
    practice_window_present(&four_rules);
    return EXIT_SUCCESS;
}

static const GameCommand COMMANDS[] = {
    {.name = "four",
     .summary = N_("Play Four in a Row against the computer"),
     .options = OPTIONS,
     .run = run},
    {0},
};

static void open_game(const char *path)
{
    practice_window_open(&four_rules, path);
}

static char *describe_saved(const char *path)
{
    return practice_window_describe_saved(&four_rules, path);
}

static char *describe_move(const Scene *scene, Player reader)
{
    return four_describe_move(&scene->position, scene->names, reader);
}

static const GameTable TABLE = {
    .board_new = four_board_new,
    .board_update = four_board_update,
    .board_fit = four_board_fit,
    .board_go_to_last_move = four_board_go_to_last_move,
    .read_keys = four_board_read_keys,
    .describe_move = describe_move,
    .describe_goal = four_describe_goal,
    .review = four_review_open,
    .record_text = four_record_text,
};

const Game four_game = {
    .id = "four",
    .title = N_("Four in a Row"),
    .tagline = N_("Line up four discs first"),
    .draw_icon = four_board_draw_icon,
    .rules = RULES,
    .shortcuts = SHORTCUTS,
    .menu = MENU,
    .commands = COMMANDS,
    .table = &TABLE,
    .open = open_game,
    .saved_games = "four-practice-autosave",
    .describe_saved = describe_saved,
};
