#include <glib/gi18n.h>

#include "plugin/games/minefield/review/replay-text.h"
#include "plugin/games/minefield/review/review-window.h"
#include "plugin/games/minefield/rules/position.h"
#include "plugin/games/minefield/table/board.h"
#include "plugin/games/minefield/table/mine-art.h"
#include "plugin/shell/practice/table-game.h"

static const GameRule RULES[] = {
    {N_("The goal"),
     N_("Two players hunt for 50 mines on one field of 16 by 16 cells. The first "
        "to find 26 wins. At 25 each the game is a draw. The quick field is 10 by 10 with 19 mines, and 10 of them win.")},
    {N_("A turn"), N_("Open any closed cell. A mine scores a point and gets your mark, and you go "
                      "on. Any other cell passes the turn.")},
    {N_("The numbers"),
     N_("An opened cell shows how many of its eight neighbours are mines, found ones included. A "
        "cell with none stays blank and opens all its neighbours, which often hands your opponent "
        "sure mines.")},
    {N_("Fair play"), N_("Neither computer knows where the mines are. Each click is settled by a "
                         "toss that both sides make together, with the odds of a field mined at "
                         "the start.")},
    {N_("Draws and pauses"),
     N_("Only the player on turn can accept a draw, and a click declines it. After 2 minutes "
        "with no answer to a click, or 10 with no move, the waiting player may claim the win, "
        "unless both agreed to adjourn.")},
    {N_("Review"), N_("After a game, the review judges each click by the chance of winning that it "
                      "lost. A star marks the better cell, and Try Again plays on from there. A "
                      "number on a closed cell is its chance of a mine in percent.")},
    {0},
};

static const GameShortcut SHORTCUTS[] = {
    {N_("Move over the field"), "Left Right Up Down", NULL},
    {N_("Go to a column"), "a...p", NULL},
    {N_("Go to a row, from 1 to 16"), "1...9", NULL},
    {N_("Open the cell"), "Return space", NULL},
    TABLE_SHORTCUTS,
    TABLE_SHORTCUTS_STEPPER,
    {N_("Review: next mistake"), "<Control>Down", "win.next-mistake"},
    {N_("Review: previous mistake"), "<Control>Up", "win.previous-mistake"},
    {N_("Review: try the click again"), "<Control>Return", "win.retry"},
    {0},
};

static const GameMenuItem FIELDS[] = {
    {.label = N_("_Classic Field"), .action = "win.field::classic"},
    {.label = N_("_Quick Field"), .action = "win.field::quick"},
    {0},
};

static const GameMenuItem MENU[] = {
    TABLE_MENU_PRACTICE,
    {.label = N_("_Field"), .submenu = FIELDS},
    TABLE_MENU_PLAYING,
    TABLE_MENU_FINISHED,
    {.label = N_("Show the _Odds"), .action = "win.odds"},
    {0},
};

static char *field_option;

static const GOptionEntry PRACTICE_OPTIONS[] = {
    TABLE_OPTION_LEVEL,
    {"field", 0, 0, G_OPTION_ARG_STRING, (void *)&field_option,
     N_("The field to play on: classic or quick"), N_("FIELD")},
    {0},
};

static void open_game(const char *path)
{
    practice_window_open(&minefield_rules, path);
}

static int run_practice(char **arguments)
{
    g_autofree char *field = g_steal_pointer(&field_option);
    return table_game_run(&minefield_rules, field);
}

static const GameCommand COMMANDS[] = {
    {
        .name = "minefield",
        .summary = N_("Play MineField against the computer"),
        .options = PRACTICE_OPTIONS,
        .run = run_practice,
    },
    {0},
};

static char *describe_saved(const char *path)
{
    return practice_window_describe_saved(&minefield_rules, path);
}

static const GameTable TABLE = {
    .board_new = mine_board_new,
    .board_update = mine_board_update,
    .board_fit = mine_board_fit,
    .board_go_to_last_move = mine_board_go_to_last_move,
    .read_keys = field_scene_read_keys,
    .describe_move = field_scene_describe_move,
    .describe_goal = field_scene_describe_goal,
    .has_flags = TRUE,
    .points_to_win = field_scene_points_to_win,
    .count_run = field_scene_count_run,
    .count_left = field_scene_count_left,
    .describe_left = field_scene_describe_left,
    .draw_left = art_mine_shape,
    .describe_lateness = field_scene_describe_lateness,
    .won_by_margin = N_("Level on points, and ahead on mines found."),
    .variants = FIELDS,
    .review = review_window_open,
    .record_text = replay_text,
};

const Game minefield_game = {
    .id = "minefield",
    .title = N_("MineField"),
    .tagline = N_("Be the first to find 26 mines"),
    .draw_icon = art_icon,
    .rules = RULES,
    .shortcuts = SHORTCUTS,
    .menu = MENU,
    .commands = COMMANDS,
    .table = &TABLE,
    .open = open_game,
    .saved_games = "minefield-autosave",
    .describe_saved = describe_saved,
};
