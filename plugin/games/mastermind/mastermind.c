/* What the shell needs to know about Mastermind. */
#include <glib/gi18n-lib.h>
#include <stdlib.h>

#include "base/save-slot.h"
#include "plugin/games/mastermind/files/files.h"
#include "plugin/games/mastermind/files/results.h"
#include "plugin/games/mastermind/ui/narration.h"
#include "plugin/games/mastermind/ui/window.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/app/share-dialog.h"

extern const Game mastermind_game;

static const GameRule rules[] = {
    {N_("The secret"),
     N_("The computer hides five pegs in the box on the right. There are eight colours, and a "
        "colour may come more than once. Find the secret before the columns run out: a beginner "
        "has 15 guesses, an amateur 14, a professional 13 and an expert 12.")},
    {N_("Guessing"),
     N_("Fill the large column: click a cell and choose a peg, click the pegs under the board, or "
        "type the digits 1 to 8. Then choose Evaluate, or press Enter.")},
    {N_("The answer"),
     N_("Under the column you get a black dot for each peg that is right in colour and place, and "
        "a grey dot for each that is right in colour only. The dots do not say which pegs they "
        "stand for.")},
    {N_("Reusing pegs"),
     N_("Drag a peg from an earlier guess, or click it to use it in the same place again. "
        "Right-click a peg, or press H, to hold it for the next guesses.")},
    {N_("Assistance"),
     N_("The game can count the codes that still fit, warn you when a guess contradicts an "
        "earlier answer, and give hints. The statistics count games with such help apart.")},
    {0},
};

static const GameShortcut shortcuts[] = {
    {N_("Set a peg"), "1...8", NULL},
    {N_("Evaluate the guess"), "Return", NULL},
    {N_("Move between cells"), "Left Right Up Down", NULL},
    {N_("Open the palette, or reuse an earlier peg"), "space", NULL},
    {N_("Remove a peg"), "BackSpace Delete", NULL},
    {N_("Hold a peg for the next guess"), "h", "win.hold"},
    {N_("Hint"), "<Control>h", "win.hint"},
    {N_("New game"), "<Control>n", "win.new"},
    {N_("Game of the day"), "<Control>d", "win.daily"},
    {N_("Review the finished game"), "<Control>r", "win.review"},
    {N_("Save the game"), "<Control>s", "win.save"},
    {N_("Load a game"), "<Control>o", "win.load"},
    {0},
};

static const GameMenuItem level_menu[] = {
    {.label = N_("_Beginner (15 Guesses)"), .action = "win.level::beginner"},
    {.label = N_("_Amateur (14 Guesses)"), .action = "win.level::amateur"},
    {.label = N_("_Professional (13 Guesses)"), .action = "win.level::professional"},
    {.label = N_("_Expert (12 Guesses)"), .action = "win.level::expert"},
    {0},
};

static const GameMenuItem assistance_menu[] = {
    {.label = N_("_Hint"), .action = "win.hint"},
    {.label = N_("_Count the Codes That Fit"), .action = "win.count", .starts_section = TRUE},
    {.label = N_("_Warn of Contradictions"), .action = "win.warn"},
    {0},
};

static const GameMenuItem pegs_menu[] = {
    {.label = N_("Colours _and Patterns"), .action = "win.pegs::both"},
    {.label = N_("_Colours"), .action = "win.pegs::colours"},
    {.label = N_("_Patterns"), .action = "win.pegs::patterns"},
    {0},
};

static const GameMenuItem friends_menu[] = {
    {.label = N_("_Share This Game…"), .action = "win.share"},
    {.label = N_("_Play a Friend’s Game…"), .action = "win.friend"},
    {0},
};

static const GameMenuItem menu[] = {
    {.label = N_("_New Game"), .action = "win.new"},
    {.label = N_("Game of the _Day"), .action = "win.daily"},
    {.label = N_("_Give Up"), .action = "win.give-up"},
    {.label = N_("Sa_ve…"), .action = "win.save"},
    {.label = N_("L_oad…"), .action = "win.load"},
    {.label = N_("_Friends"), .submenu = friends_menu},
    {.label = N_("S_tatistics"), .action = "win.statistics"},
    {.label = N_("_Level"), .submenu = level_menu, .starts_section = TRUE},
    {.label = N_("Ass_istance"), .submenu = assistance_menu},
    {.label = N_("_Pegs"), .submenu = pegs_menu},
    {.label = N_("_Modal Dialogs"), .action = "win.modal"},
    {0},
};

static void draw_icon(cairo_t *cr)
{
    static const int colours[] = {0, 2, 5, 3};
    for (int i = 0; i < 4; i++) {
        /* Pegs choose their rim by their size in pixels, so draw them at a typical one. */
        cairo_save(cr);
        cairo_scale(cr, 0.01, 0.01);
        pegs_draw(cr, i % 2 ? 74 : 26, i < 2 ? 26 : 74, 22, colours[i], PEGS_BOTH);
        cairo_restore(cr);
    }
}

static gboolean daily;

/* A process has one window. */
static MastermindWindow *get_window(void)
{
    static MastermindWindow *window;
    if (!window) {
        window = mastermind_window_new(&mastermind_game);
        g_signal_connect(window, "destroy", G_CALLBACK(gtk_widget_destroyed), &window);
    }
    return window;
}

static void open_window(const char *path)
{
    MastermindWindow *window = get_window();
    gboolean is_slot = path && save_slot_belongs(FILES_AUTOSAVES, path);
    if (is_slot)
        mastermind_window_resume(window, path);
    gtk_window_present(GTK_WINDOW(window));
    if (path && !is_slot)
        mastermind_window_load(path, window);
}

static char *describe_saved(const char *path)
{
    Mastermind game;
    if (!files_peek_autosave(path, &game) || mastermind_state(&game) != MASTERMIND_PLAYING)
        return NULL;
    g_autofree char *progress = mastermind_narration_progress(&game);
    g_autofree char *title = *game.day ? mastermind_narration_title(&game) : NULL;
    return g_strjoin(" · ", progress, title, NULL);
}

static void open_daily(void)
{
    mastermind_window_play_daily(get_window());
    open_window(NULL);
}

static gboolean describe_result(const SoloResult *result, GameResultWords *words)
{
    Mastermind game;
    gboolean first_try = FALSE;
    if (!mastermind_results_read(result, &game, &first_try))
        return FALSE;
    *words = (GameResultWords){
        .what = mastermind_narration_title(&game),
        .result = mastermind_narration_result(&game),
        .to_share = mastermind_narration_to_share(&game, first_try),
    };
    return TRUE;
}

static int run(char **arguments)
{
    if (daily && arguments[0]) {
        g_printerr("%s\n", _("--daily takes no file."));
        return 2;
    }
    if (!app_need_display())
        return EXIT_FAILURE;
    if (daily)
        open_daily();
    else
        open_window(arguments[0]);
    return EXIT_SUCCESS;
}

static const GOptionEntry options[] = {
    {"daily", 0, 0, G_OPTION_ARG_NONE, &daily, N_("Play the game of the day"), NULL},
    {0},
};

static const GameCommand commands[] = {
    {.name = "mastermind",
     .arguments = N_("[FILE]"),
     .summary = N_("Play Mastermind, or go on with a saved game"),
     .options = options,
     .max_arguments = 1,
     .run = run},
    {0},
};

const Game mastermind_game = {
    .id = "mastermind",
    .title = N_("Mastermind"),
    .tagline = N_("Break the code of five pegs"),
    .draw_icon = draw_icon,
    .rules = rules,
    .shortcuts = shortcuts,
    .menu = menu,
    .commands = commands,
    .open = open_window,
    .saved_games = FILES_AUTOSAVES,
    .describe_saved = describe_saved,
    .open_daily = open_daily,
    .describe_result = describe_result,
    .attach = share_dialog_attach,
};
