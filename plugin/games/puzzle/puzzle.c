#include "plugin/games/puzzle/puzzle.h"

#include <glib/gi18n.h>

#include "plugin/games/puzzle/files/check.h"
#include "plugin/games/puzzle/files/store.h"
#include "plugin/games/puzzle/ui/narration.h"
#include "plugin/games/puzzle/ui/window.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/app/share-dialog.h"
#include "plugin/shell/board/paint.h"

static gboolean only_check, daily;

/* A process has one window. `paths` ends with NULL. */
static void open_files(const char *const *paths, gboolean of_the_day)
{
    static PuzzleWindow *window;
    gboolean is_new = !window;
    if (is_new) {
        window = puzzle_window_new(&puzzle_game);
        puzzle_loading_attach(window);
        puzzle_actions_add(window);
        puzzle_import_accept_drops(window);
        puzzle_window_update(window);
        g_signal_connect(window, "destroy", G_CALLBACK(gtk_widget_destroyed), &window);
    }
    if (of_the_day)
        puzzle_next_game_daily(window);
    else if (*paths)
        puzzle_next_game_files(window, paths, NULL);
    else if (is_new)
        puzzle_next_game_usual(window);
    gtk_window_present(GTK_WINDOW(window));
}

static void open_puzzle(const char *path)
{
    open_files((const char *[]){path, NULL}, FALSE);
}

static char *describe_saved(const char *path)
{
    g_autoptr(PuzzlePlay) play = puzzle_store_peek_game(path);
    if (!play)
        return NULL;
    g_autofree char *title = puzzle_narration_title(play), *place = puzzle_narration_place(play);
    return g_strjoin(" · ", title, place, NULL);
}

static void open_daily(void)
{
    open_files((const char *[]){NULL}, TRUE);
}

static gboolean describe_result(const SoloResult *result, GameResultWords *words)
{
    PuzzleOutcome outcome;
    if (!puzzle_results_read(result, &outcome))
        return FALSE;
    *words = (GameResultWords){
        .what = puzzle_narration_subject(&outcome),
        .result = puzzle_narration_total(&outcome),
        .to_share = puzzle_narration_to_share(&outcome),
    };
    return TRUE;
}

static int run(char **arguments)
{
    if (daily && (only_check || arguments[0])) {
        g_printerr("%s\n", _("--daily takes no file."));
        return 2;
    }
    if (only_check && !arguments[0]) {
        g_printerr("%s\n", _("--check needs a .puzzle file."));
        return 2;
    }
    if (only_check)
        return puzzle_check((const char *const *)arguments);
    if (!app_need_display())
        return 1;
    open_files((const char *const *)arguments, daily);
    return 0;
}

/* A landscape in four cells, one of them on its way home. */
static void draw_icon(cairo_t *cr)
{
    for (int cell = 0; cell < 4; cell++) {
        double x = cell % 2 ? 0.52 : 0.08, y = cell < 2 ? 0.08 : 0.52;
        cairo_save(cr);
        if (cell == 1) {
            cairo_translate(cr, 0.75, 0.25);
            cairo_rotate(cr, 0.25);
            cairo_translate(cr, -0.72, -0.28);
        }
        paint_rounded_rectangle(cr, x, y, 0.4, 0.4, 0.06);
        cairo_clip(cr);
        paint_set_colour(cr, 0x5db2e0, 1);
        cairo_paint(cr);
        paint_set_colour(cr, 0xffd23f, 1);
        paint_circle(cr, 0.72, 0.28, 0.12);
        cairo_fill(cr);
        paint_set_colour(cr, 0x2f8f5f, 1);
        paint_circle(cr, 0.22, 0.86, 0.48);
        cairo_fill(cr);
        paint_set_colour(cr, 0x7cbf55, 1);
        paint_circle(cr, 0.8, 1.2, 0.55);
        cairo_fill(cr);
        cairo_restore(cr);
    }
}

static const GameRule rules[] = {
    {N_("The aim"), N_("A picture is cut into cells and shuffled. Put it back together. Cells that "
                       "look the same may change places.")},
    {N_("Swapping"),
     N_("Drag a cell onto another to swap the two. Or click one to mark it, and then "
        "the other. Escape or a right-click takes the mark away.")},
    {N_("Turning"), N_("Click a cell to turn it clockwise. Where cells also swap, the first click "
                       "marks a cell and each further click on it turns it.")},
    {N_("Fifteen"),
     N_("The bottom-left cell is missing. Click a cell beside the gap to slide it, drag a "
        "row towards the gap, or use the arrow keys.")},
    {N_("Your own pictures"),
     N_("Open pictures or a folder, drop them on the window or paste one. Several play in turn as "
        "an album, in which you can skip and go back.")},
    {N_("Help"),
     N_("The hint shows the whole picture for a moment, and cell numbers make any puzzle "
        "easier. Your bests count games with such help apart.")},
    {0},
};

static const GameShortcut shortcuts[] = {
    {N_("Move the cursor"), "Left Right Up Down", NULL},
    {N_("Mark, swap, turn or slide a cell"), "Return space", NULL},
    {N_("Unmark the cell"), "Escape", NULL},
    {N_("Fifteen: slide a cell that way"), "Left Right Up Down", NULL},
    {N_("Fifteen: move the cursor (any arrow)"), "<Control>Left", NULL},
    {N_("Undo"), "<Control>z", "win.undo"},
    {N_("Redo"), "<Control><Shift>z <Control>y", "win.redo"},
    {N_("Hint"), "h", "win.hint"},
    {N_("Cell numbers"), "n", "win.numbers"},
    {N_("New puzzle"), "<Control>n", "win.new"},
    {N_("Start again"), "<Control>r F5", "win.again"},
    {N_("Restart with the same shuffle"), "<Control><Shift>r <Shift>F5", "win.restart"},
    {N_("Skip this picture"), "<Alt>Right", "win.skip"},
    {N_("Back to the previous picture"), "<Alt>Left", "win.back"},
    {N_("Puzzle of the day"), "<Control>d", "win.daily"},
    {N_("Open a picture or a puzzle"), "<Control>o", "win.open"},
    {N_("Paste a picture"), "<Control>v", "win.paste"},
    {N_("Puzzle settings"), "<Control>e", "win.edit"},
    {0},
};

static const GameMenuItem menu[] = {
    {.label = N_("_New Puzzle…"), .action = "win.new"},
    {.label = N_("Puzzle of the _Day"), .action = "win.daily"},
    {.label = N_("Start A_gain"), .action = "win.again"},
    {.label = N_("_Restart with the Same Shuffle"), .action = "win.restart"},
    {.label = N_("_Open…"), .action = "win.open", .starts_section = TRUE},
    {.label = N_("Open a _Folder…"), .action = "win.folder"},
    {.label = N_("_Paste Picture"), .action = "win.paste"},
    {.label = N_("Edit the A_lbum…"), .action = "win.album"},
    {.label = N_("_Cell Numbers"), .action = "win.numbers", .starts_section = TRUE},
    {.label = N_("Pu_zzle Settings…"), .action = "win.edit"},
    {.label = N_("Personal _Bests"), .action = "win.bests"},
    {0},
};

static const GOptionEntry options[] = {
    {.long_name = "check",
     .arg = G_OPTION_ARG_NONE,
     .arg_data = &only_check,
     .description = N_("Print a .puzzle file’s settings as understood, and open no window")},
    {.long_name = "daily",
     .arg = G_OPTION_ARG_NONE,
     .arg_data = &daily,
     .description = N_("Play the game of the day")},
    {0},
};

static const GameCommand commands[] = {
    {.name = "puzzle",
     .arguments = N_("[PICTURE…|FOLDER|FILE.puzzle]"),
     .summary = N_("Play the picture puzzle"),
     .options = options,
     .max_arguments = G_MAXUINT,
     .run = run},
    {0},
};

const Game puzzle_game = {
    .id = "puzzle",
    .title = N_("Picture Puzzle"),
    .tagline = N_("Swap, turn or slide a picture back together"),
    .draw_icon = draw_icon,
    .rules = rules,
    .shortcuts = shortcuts,
    .menu = menu,
    .commands = commands,
    .open = open_puzzle,
    .saved_games = PUZZLE_STORE_GAMES,
    .describe_saved = describe_saved,
    .open_daily = open_daily,
    .describe_result = describe_result,
    .attach = share_dialog_attach,
};
