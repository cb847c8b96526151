#include "plugin/games/puzzle/ui/chooser.h"

#include <glib/gi18n.h>

#include "plugin/games/puzzle/files/picture.h"
#include "plugin/games/puzzle/rules/presets.h"
#include "plugin/games/puzzle/ui/widgets.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/window/dialog.h"

#define THUMBNAIL_WIDTH 120
#define THUMBNAIL_HEIGHT 90

typedef struct {
    GtkWindow *dialog;
    PuzzleLevel *level;
    GtkWidget *pictures[PUZZLE_N_BUILTINS];
    GtkWidget *modes[PUZZLE_N_MODES];
    GtkWidget *difficulties[PUZZLE_N_DIFFICULTIES];
    PuzzleChosen chosen;
    gpointer data;
} Chooser;

static void chooser_free(Chooser *chooser)
{
    puzzle_level_free(chooser->level);
    g_free(chooser);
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

static void finish(const char *picture, gpointer data)
{
    Chooser *chooser = data;
    puzzle_level_set(chooser->level, puzzle_key_find("res"), picture, NULL);
    puzzle_presets_apply(chooser->level, active_index(chooser->modes, PUZZLE_N_MODES),
                         active_index(chooser->difficulties, PUZZLE_N_DIFFICULTIES));
    chooser->chosen(chooser->level, chooser->data);
    gtk_widget_destroy(GTK_WIDGET(chooser->dialog));
}

static void on_start(Chooser *chooser)
{
    finish(puzzle_builtins[active_index(chooser->pictures, PUZZLE_N_BUILTINS)].picture, chooser);
}

static void on_own_picture(Chooser *chooser)
{
    puzzle_widgets_ask_for_file(chooser->dialog, PUZZLE_OPEN_PICTURE, finish, chooser);
}

static void on_album(Chooser *chooser)
{
    chooser->chosen(NULL, chooser->data);
    gtk_widget_destroy(GTK_WIDGET(chooser->dialog));
}

/* A headed row of buttons, of which one is down. */
static void add_choice(GtkWidget *page, const char *heading, GtkWidget **buttons, int count,
                       int active)
{
    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
    gtk_style_context_add_class(gtk_widget_get_style_context(row), "linked");
    announce_set_name(row, heading);
    for (int i = 0; i < count; i++) {
        buttons[i] = gtk_radio_button_new_from_widget(i ? GTK_RADIO_BUTTON(buttons[0]) : NULL);
        gtk_toggle_button_set_mode(GTK_TOGGLE_BUTTON(buttons[i]), FALSE);
        gtk_container_add(GTK_CONTAINER(row), buttons[i]);
    }
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(buttons[active]), TRUE);
    GtkWidget *group = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    gtk_container_add(GTK_CONTAINER(group),
                      g_object_new(GTK_TYPE_LABEL, "label", heading, "xalign", 0.0, NULL));
    gtk_container_add(GTK_CONTAINER(group), row);
    gtk_container_add(GTK_CONTAINER(page), group);
}

static void fill_picture_button(GtkWidget *button, const PuzzleBuiltin *builtin)
{
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    g_autoptr(GdkPixbuf) pixbuf =
        puzzle_picture_load(builtin->picture, 3 * THUMBNAIL_WIDTH, NULL, NULL);
    if (pixbuf) {
        GtkWidget *thumbnail = puzzle_widgets_picture(pixbuf);
        gtk_widget_set_size_request(thumbnail, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);
        gtk_container_add(GTK_CONTAINER(column), thumbnail);
    }
    gtk_container_add(GTK_CONTAINER(column), gtk_label_new(_(builtin->title)));
    gtk_container_add(GTK_CONTAINER(button), column);
}

static void add_choices(Chooser *chooser, GtkWidget *page)
{
    PuzzleRules rules = puzzle_rules_of(chooser->level);
    add_choice(page, _("Picture"), chooser->pictures, PUZZLE_N_BUILTINS,
               MAX(puzzle_presets_find_builtin(chooser->level->picture), 0));
    add_choice(page, _("Rules"), chooser->modes, PUZZLE_N_MODES, puzzle_presets_mode_of(&rules));
    add_choice(page, _("Difficulty"), chooser->difficulties, PUZZLE_N_DIFFICULTIES,
               puzzle_presets_difficulty_of(&rules));
    for (int i = 0; i < PUZZLE_N_BUILTINS; i++)
        fill_picture_button(chooser->pictures[i], &puzzle_builtins[i]);
    for (int i = 0; i < PUZZLE_N_MODES; i++) {
        gtk_button_set_label(GTK_BUTTON(chooser->modes[i]), _(puzzle_modes[i].title));
        g_signal_connect_swapped(chooser->modes[i], "toggled", G_CALLBACK(show_sizes), chooser);
    }
    show_sizes(chooser);
}

GtkWindow *puzzle_chooser_new(const PuzzleLevel *model, PuzzleChosen chosen, gpointer data)
{
    Chooser *chooser = g_new0(Chooser, 1);
    *chooser = (Chooser){.level = puzzle_level_copy(model), .chosen = chosen, .data = data};
    GtkWidget *page = puzzle_widgets_page();
    theme_add_css(".puzzle-choices .linked button { padding: 6px; }"
                  ".puzzle-choices .linked button:checked { font-weight: bold;"
                  "  box-shadow: inset 0 -3px @theme_selected_bg_color; }");
    gtk_style_context_add_class(gtk_widget_get_style_context(page), "puzzle-choices");
    add_choices(chooser, page);

    GtkWidget *row = g_object_new(GTK_TYPE_BOX, "spacing", 8, "margin-top", 8, NULL);
    GtkWidget *start = puzzle_widgets_button(_("_Start"), G_CALLBACK(on_start), chooser);
    gtk_container_add(
        GTK_CONTAINER(row),
        puzzle_widgets_button(_("Your _Own Picture…"), G_CALLBACK(on_own_picture), chooser));
    gtk_container_add(GTK_CONTAINER(row),
                      puzzle_widgets_button(_("Play the _Album"), G_CALLBACK(on_album), chooser));
    gtk_box_pack_end(GTK_BOX(row), start, FALSE, FALSE, 0);
    gtk_container_add(GTK_CONTAINER(page), row);

    chooser->dialog = dialog_new(_("New Puzzle"), page);
    gtk_window_set_resizable(chooser->dialog, FALSE);
    puzzle_widgets_make_default(start);
    g_object_set_data_full(G_OBJECT(chooser->dialog), "chooser", chooser,
                           (GDestroyNotify)chooser_free);
    return chooser->dialog;
}
