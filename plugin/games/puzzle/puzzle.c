#include "plugin/games/puzzle/puzzle.h"

#include <glib/gi18n.h>

#include "plugin/games/puzzle/files/album-file.h"
#include "plugin/games/puzzle/files/picture.h"
#include "plugin/games/puzzle/files/store.h"
#include "plugin/games/puzzle/rules/presets.h"
#include "plugin/games/puzzle/ui/narration.h"
#include "plugin/games/puzzle/ui/window.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/board/paint.h"

static gboolean only_check;

/* One window a process, so that no two of them play the same saved game. */
static void open_puzzle(const char *path)
{
    static PuzzleWindow *window;
    gboolean is_new = !window;
    if (is_new) {
        window = puzzle_window_new();
        g_signal_connect(window, "destroy", G_CALLBACK(gtk_widget_destroyed), &window);
    }
    if (path)
        puzzle_next_game_file(window, path);
    else if (is_new)
        puzzle_next_game_usual(window);
    gtk_window_present(GTK_WINDOW(window));
}

static char *describe_unfinished(void)
{
    g_autofree char *path = puzzle_store_latest_game();
    g_autoptr(PuzzlePlay) play = path ? puzzle_store_peek_game(path) : NULL;
    return play ? puzzle_narration_title(play) : NULL;
}

/* Sets up each puzzle in the order of play, as far as the chain brings anything new. */
static gboolean check_pictures(const PuzzleAlbum *album, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(PuzzleAlbum) played = puzzle_album_copy(album);
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    int index = 0;
    for (guint step = 0; index >= 0 && step < 2 * album->len; step++) {
        const PuzzleLevel *level = played->pdata[index];
        PuzzleBoard board = {.rules = puzzle_rules_of(level)};
        g_autofree char *rules = puzzle_narration_rules(&board.rules);
        if (g_hash_table_add(seen, g_strconcat(rules, level->picture, NULL))) {
            g_autoptr(GdkPixbuf) picture =
                puzzle_picture_load(level->picture, PUZZLE_PICTURE_KEPT_SIDE, NULL, error);
            g_autoptr(PuzzleLikeness) likeness =
                picture ? puzzle_picture_looks(picture, &board.rules) : NULL;
            if (!likeness || !puzzle_likeness_shuffle(likeness, random, &board, error)) {
                g_prefix_error(error, "[%s] ", level->name);
                return FALSE;
            }
        }
        puzzle_album_set_property(played, index);
        index = puzzle_album_find(played, level->next);
    }
    return TRUE;
}

static int check(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PuzzleAlbum) album = puzzle_album_file_load(path, &error);
    if (!album || !check_pictures(album, &error)) {
        g_printerr("%s\n", error->message);
        return 1;
    }
    g_autofree char *text = puzzle_album_write(album);
    /* As UTF-8 in any locale, since the output is itself a .puzzle file. */
    fputs(text, stdout);
    return 0;
}

static int run(char **arguments)
{
    if (only_check && !arguments[0]) {
        g_printerr("%s\n", _("--check needs a .puzzle file."));
        return 2;
    }
    if (only_check)
        return check(arguments[0]);
    if (!app_need_display())
        return 1;
    open_puzzle(arguments[0]);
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
    {N_("Swapping"), N_("Click a cell to mark it, then another to swap the two. Escape or a "
                        "right-click takes the mark away.")},
    {N_("Turning"), N_("Click a cell to turn it clockwise. Where cells also swap, the first click "
                       "marks a cell and each further click on it turns it.")},
    {N_("Fifteen"), N_("The bottom-left cell is missing. Click a cell next to the gap to slide it "
                       "there.")},
    {N_("Your own pictures"),
     N_("Open a picture, drop it on the window or paste it. The hint shows "
        "it whole for a moment, and cell numbers make any puzzle easier.")},
    {0},
};

static const GameShortcut shortcuts[] = {
    {N_("Move the cursor"), "Left Right Up Down", NULL},
    {N_("Mark, swap, turn or slide a cell"), "Return space", NULL},
    {N_("Unmark the cell"), "Escape", NULL},
    {N_("Slide a cell that way (any arrow)"), "<Shift>Left", NULL},
    {N_("Undo"), "<Control>z", "win.undo"},
    {N_("Hint"), "h", "win.hint"},
    {N_("Cell numbers"), "n", "win.numbers"},
    {N_("New puzzle"), "<Control>n", "win.new"},
    {N_("Start again"), "<Control>r F5", "win.again"},
    {N_("Open a picture or a puzzle"), "<Control>o", "win.open"},
    {N_("Paste a picture"), "<Control>v", "win.paste"},
    {N_("Puzzle settings"), "<Control>e", "win.edit"},
    {0},
};

static const GameMenuItem menu[] = {
    {.label = N_("_New Puzzle…"), .action = "win.new"},
    {.label = N_("Start A_gain"), .action = "win.again"},
    {.label = N_("_Open…"), .action = "win.open"},
    {.label = N_("_Paste Picture"), .action = "win.paste"},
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
    {0},
};

static const GameCommand commands[] = {
    {.name = "puzzle",
     .arguments = N_("[PICTURE|FILE.puzzle]"),
     .summary = N_("Play the picture puzzle"),
     .options = options,
     .max_arguments = 1,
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
    .describe_unfinished = describe_unfinished,
};
