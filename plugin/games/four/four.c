#include <glib/gi18n.h>
#include <stdlib.h>

#include "plugin/games/four/engine/judgement.h"
#include "plugin/games/four/rules/words.h"
#include "plugin/games/four/ui/board.h"
#include "plugin/games/four/ui/review.h"
#include "plugin/shell/practice/table-game.h"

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
    TABLE_SHORTCUTS,
    TABLE_SHORTCUTS_STEPPER,
    {N_("Review: the losing move"), "<Control>Down", "win.losing-move"},
    {0},
};

static const GameMenuItem MENU[] = {
    TABLE_MENU_PRACTICE,
    TABLE_MENU_PLAYING,
    TABLE_MENU_FINISHED,
    {0},
};

static char *solve_option;

static const GOptionEntry OPTIONS[] = {
    TABLE_OPTION_LEVEL,
    {"solve", 0, 0, G_OPTION_ARG_STRING, (void *)&solve_option,
     N_("Print win, draw or loss for the player on turn after these columns, such as 4453"),
     N_("COLUMNS")},
    {0},
};

static int solve(const char *columns)
{
    g_autoptr(GError) error = NULL;
    Grid grid;
    if (!grid_parse(&grid, columns, &error))
        return table_game_refuse(error);
    g_autoptr(Solver) solver = solver_new(SOLVER_NO_LIMIT, NULL);
    g_print("%s\n", value_name(solver_value(solver, &grid)));
    return EXIT_SUCCESS;
}

static int run(char **arguments)
{
    g_autofree char *columns = g_steal_pointer(&solve_option);
    return columns ? solve(columns) : table_game_run(&four_rules, NULL);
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
