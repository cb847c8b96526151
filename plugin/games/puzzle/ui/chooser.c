#include "plugin/games/puzzle/ui/chooser.h"

#include <glib/gi18n.h>

#include "plugin/games/puzzle/files/album-file.h"
#include "plugin/games/puzzle/files/recent.h"
#include "plugin/games/puzzle/rules/presets.h"
#include "plugin/games/puzzle/ui/widgets.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"

#define THUMBNAIL_WIDTH 120
#define THUMBNAIL_HEIGHT 90

#define ROW PUZZLE_N_BUILTINS

typedef struct {
    GtkWindow *dialog;
    PuzzleWindow *window;
    PuzzleLevel *level;
    GStrv recent;
    int n_recent;
    GtkWidget *pictures[2 * ROW]; /* the built-in ones, and then the recent */
    GtkWidget *modes[PUZZLE_N_MODES];
    GtkWidget *difficulties[PUZZLE_N_DIFFICULTIES];
} Chooser;

static void chooser_free(Chooser *chooser)
{
    puzzle_level_free(chooser->level);
    g_strfreev(chooser->recent);
    g_free(chooser);
}

static const char *picture_at(const Chooser *chooser, int index)
{
    return index < ROW ? puzzle_builtins[index].picture : chooser->recent[index - ROW];
}

static int active_index(GtkWidget *const *buttons, int count)
{
    int index = 0;
    while (index < count - 1 && !gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(buttons[index])))
        index++;
    return index;
}

static void show_sizes(Chooser *chooser)
{
    const PuzzleMode *mode = &puzzle_modes[active_index(chooser->modes, PUZZLE_N_MODES)];
    for (int i = 0; i < PUZZLE_N_DIFFICULTIES; i++) {
        g_autofree char *label = g_strdup_printf("%s, %d × %d", _(puzzle_difficulties[i]),
                                                 mode->sizes[i].cols, mode->sizes[i].rows);
        gtk_button_set_label(GTK_BUTTON(chooser->difficulties[i]), label);
    }
}

static const PuzzleLevel *read_rules(Chooser *chooser)
{
    puzzle_presets_apply(chooser->level, active_index(chooser->modes, PUZZLE_N_MODES),
                         active_index(chooser->difficulties, PUZZLE_N_DIFFICULTIES));
    return chooser->level;
}

static void on_start(Chooser *chooser)
{
    const char *picture =
        picture_at(chooser, active_index(chooser->pictures, ROW + chooser->n_recent));
    puzzle_next_game_picture(chooser->window, picture, read_rules(chooser));
    gtk_widget_destroy(GTK_WIDGET(chooser->dialog));
}

static void on_files_chosen(const char *const *paths, gpointer data)
{
    Chooser *chooser = data;
    puzzle_next_game_files(chooser->window, paths, read_rules(chooser));
    gtk_widget_destroy(GTK_WIDGET(chooser->dialog));
}

static void on_own_pictures(Chooser *chooser)
{
    puzzle_widgets_ask_for_files(chooser->dialog, PUZZLE_OPEN_PICTURES, on_files_chosen, chooser);
}

static void on_folder(Chooser *chooser)
{
    puzzle_widgets_ask_for_files(chooser->dialog, PUZZLE_OPEN_FOLDER, on_files_chosen, chooser);
}

static void on_album(Chooser *chooser)
{
    g_autoptr(PuzzleAlbum) album = puzzle_album_file_builtin();
    puzzle_next_game_album(chooser->window, album, PUZZLE_BUILTIN_PREFIX "tour", FALSE);
    gtk_widget_destroy(GTK_WIDGET(chooser->dialog));
}

static void on_daily(Chooser *chooser)
{
    puzzle_next_game_daily(chooser->window);
    gtk_widget_destroy(GTK_WIDGET(chooser->dialog));
}

/* A headed row of buttons, of which one is down, among them and any `fellow`'s. */
static GtkWidget *add_choice(GtkWidget *page, const char *heading, GtkWidget **buttons, int count,
                             GtkWidget *fellow)
{
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
    widgets_styled(row, "linked");
    announce_set_name(row, heading);
    for (int i = 0; i < count; i++) {
        fellow = buttons[i] = gtk_radio_button_new_from_widget(GTK_RADIO_BUTTON(fellow));
        gtk_toggle_button_set_mode(GTK_TOGGLE_BUTTON(buttons[i]), FALSE);
        gtk_container_add(GTK_CONTAINER(row), buttons[i]);
    }
    GtkWidget *group = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    gtk_container_add(GTK_CONTAINER(group),
                      g_object_new(GTK_TYPE_LABEL, "label", heading, "xalign", 0.0, NULL));
    gtk_container_add(GTK_CONTAINER(group), row);
    gtk_container_add(GTK_CONTAINER(page), group);
    return row;
}

static void press(GtkWidget *button)
{
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), TRUE);
}

static void add_pictures(Chooser *chooser, GtkWidget *page)
{
    int shrink = screen_is_narrow() ? 2 : 1;
    add_choice(page, _("Picture"), chooser->pictures, ROW, NULL);
    if (chooser->n_recent) {
        GtkWidget *row = add_choice(page, _("Recent pictures"), chooser->pictures + ROW,
                                    chooser->n_recent, chooser->pictures[0]);
        for (int i = chooser->n_recent; i < ROW; i++)
            gtk_container_add(GTK_CONTAINER(row), gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));
    }
    for (int i = 0; i < ROW + chooser->n_recent; i++) {
        const char *picture = picture_at(chooser, i);
        g_autofree char *title = puzzle_presets_picture_title(picture);
        GtkContainer *column = GTK_CONTAINER(gtk_box_new(GTK_ORIENTATION_VERTICAL, 4));
        gtk_container_add(column, puzzle_widgets_thumbnail(picture, THUMBNAIL_WIDTH / shrink,
                                                           THUMBNAIL_HEIGHT / shrink));
        GtkWidget *label = widgets_new_centred_label(title, NULL);
        g_object_set(label, "lines", 3, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars",
                     12 / shrink, NULL);
        gtk_container_add(column, label);
        gtk_container_add(GTK_CONTAINER(chooser->pictures[i]), GTK_WIDGET(column));
        if (g_str_equal(picture, chooser->level->picture))
            press(chooser->pictures[i]);
    }
}

static void add_rules(Chooser *chooser, GtkWidget *page)
{
    PuzzleRules rules = puzzle_rules_of(chooser->level);
    GtkWidget *rows[] = {
        add_choice(page, _("Rules"), chooser->modes, PUZZLE_N_MODES, NULL),
        add_choice(page, _("Difficulty"), chooser->difficulties, PUZZLE_N_DIFFICULTIES, NULL),
    };
    for (gsize i = 0; i < G_N_ELEMENTS(rows); i++)
        gtk_orientable_set_orientation(GTK_ORIENTABLE(rows[i]), screen_row_orientation());
    press(chooser->modes[puzzle_presets_mode_of(&rules)]);
    press(chooser->difficulties[puzzle_presets_difficulty_of(&rules)]);
    for (int i = 0; i < PUZZLE_N_MODES; i++) {
        gtk_button_set_label(GTK_BUTTON(chooser->modes[i]), _(puzzle_modes[i].title));
        g_signal_connect_swapped(chooser->modes[i], "toggled", G_CALLBACK(show_sizes), chooser);
    }
    show_sizes(chooser);
}

GtkWindow *puzzle_chooser_new(PuzzleWindow *window)
{
    Chooser *chooser = g_new0(Chooser, 1);
    *chooser = (Chooser){.window = window,
                         .level = puzzle_level_copy(window->own),
                         .recent = puzzle_recent_pictures()};
    chooser->n_recent = (int)MIN(g_strv_length(chooser->recent), ROW);
    GtkWidget *page = widgets_new_column();
    theme_add_css(".puzzle-choices .linked button { padding: 6px; }"
                  ".puzzle-choices .linked button:checked { font-weight: bold;"
                  "  box-shadow: inset 0 -3px @theme_selected_bg_color; }");
    widgets_styled(page, "puzzle-choices");
    add_pictures(chooser, page);
    GtkWidget *own = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    widgets_add(own,
                widgets_new_button(_("Your _Own Picture…"), G_CALLBACK(on_own_pictures), chooser));
    widgets_add(own, widgets_new_button(_("A Whole _Folder…"), G_CALLBACK(on_folder), chooser));
    gtk_container_add(GTK_CONTAINER(page), own);
    add_rules(chooser, page);

    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "orientation", screen_row_orientation(), "spacing",
                                  8, "margin-top", 8, NULL);
    GtkWidget *start = widgets_new_button(_("_Start"), G_CALLBACK(on_start), chooser);
    widgets_add(row, widgets_new_button(_("Puzzle of the _Day"), G_CALLBACK(on_daily), chooser));
    widgets_add(row, widgets_new_button(_("_Tour of Five Puzzles"), G_CALLBACK(on_album), chooser));
    gtk_box_pack_end(GTK_BOX(row), start, FALSE, FALSE, 0);
    gtk_container_add(GTK_CONTAINER(page), row);

    chooser->dialog = dialog_new(_("New Puzzle"), screen_scroller_new(page));
    gtk_window_set_resizable(chooser->dialog, FALSE);
    widgets_make_default(start);
    g_object_set_data_full(G_OBJECT(chooser->dialog), "chooser", chooser,
                           (GDestroyNotify)chooser_free);
    return chooser->dialog;
}
