#include <glib/gi18n.h>
#include <stdlib.h>

#include "plugin/core/practice/practice.h"
#include "plugin/games/minefield/review/replay-text.h"
#include "plugin/games/minefield/review/review-window.h"
#include "plugin/games/minefield/rules/position.h"
#include "plugin/games/minefield/table/board.h"
#include "plugin/games/minefield/table/mine-art.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/practice/practice-window.h"
#include "protocol/signing.h"

#define EXIT_USAGE 2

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
    {N_("Go to the last move"), "<Control>l", "win.last-move"},
    {N_("Have a screen reader say the score"), "<Control>i", "win.read-score"},
    {N_("New game or rematch"), "<Control>n", "win.new"},
    {N_("Offer or accept a draw"), "<Control>d", "win.draw"},
    {N_("Chat with the opponent"), "<Control>t", "win.chat"},
    {N_("Review the finished game"), "<Control>r", "win.review"},
    {N_("Export the record"), "<Control>s", "win.export"},
    {N_("Review: previous click"), "<Control>Left", "win.previous"},
    {N_("Review: next click"), "<Control>Right", "win.next"},
    {N_("Review: start of the game"), "<Control>Home", "win.first"},
    {N_("Review: end of the game"), "<Control>End", "win.last"},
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
    {.label = N_("_New Game"), .action = "win.new"},
    {.label = N_("_Level"), .submenu = practice_level_items},
    {.label = N_("_Field"), .submenu = FIELDS},
    {.label = N_("S_tatistics"), .action = "win.statistics"},
    {.label = N_("Offer a _Draw"), .action = "win.draw", .starts_section = TRUE},
    {.label = N_("Ad_journ"), .action = "win.adjourn"},
    {.label = N_("_Claim the Win"), .action = "win.claim"},
    {.label = N_("Resi_gn"), .action = "win.resign"},
    {.label = N_("Re_view"), .action = "win.review", .starts_section = TRUE},
    {.label = N_("Show the _Odds"), .action = "win.odds"},
    {.label = N_("E_xport the Record…"), .action = "win.export"},
    {0},
};

static char *level_option;
static char *field_option;

static const GOptionEntry PRACTICE_OPTIONS[] = {
    {"level", 0, 0, G_OPTION_ARG_STRING, (void *)&level_option,
     N_("The computer's level from the next game on: easy, medium, greedy (shown as Hard) or expert"),
     N_("LEVEL")},
    {"field", 0, 0, G_OPTION_ARG_STRING, (void *)&field_option,
     N_("The field to play on: classic or quick"), N_("FIELD")},
    {0},
};

static void open_game(const char *path)
{
    practice_window_open(&minefield_rules, path);
}

static void *load_openssl(void *unused)
{
    signer_free(signer_new(&(PrivateKey){0}));
    return NULL;
}

/* A game's first signature loads OpenSSL's tables, which can be done while GTK reads its theme. */
static gboolean open_display_to_play(void)
{
    GThread *loader = g_thread_new("openssl", load_openssl, NULL);
    gboolean is_open = app_need_display();
    g_thread_join(loader);
    return is_open;
}

static int run_practice(char **arguments)
{
    g_autofree char *name = g_steal_pointer(&level_option);
    g_autoptr(GError) error = NULL;
    g_autofree char *field = g_steal_pointer(&field_option);
    OpponentLevel level = OPPONENT_EASY;
    FieldShape shape = FIELD_CLASSIC;
    if ((name && !opponent_level_parse(name, &level, &error)) ||
        (field && !field_shape_parse(field, &shape, &error))) {
        g_printerr("parlour: %s\n", error->message);
        return EXIT_USAGE;
    }
    if (!open_display_to_play()) {
        return EXIT_FAILURE;
    }
    if (name) {
        practice_choose_level(&minefield_rules, level);
    }

    if (field) {
        practice_window_present_on(&minefield_rules, field_shape_variant(shape));
    } else {
        practice_window_present(&minefield_rules);
    }
    return EXIT_SUCCESS;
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
