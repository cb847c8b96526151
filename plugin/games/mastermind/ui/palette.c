#include "plugin/games/mastermind/ui/palette.h"

#include <glib/gi18n-lib.h>

#include "plugin/games/mastermind/ui/scene.h"
#include "plugin/shell/board/paint.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/window/widgets.h"

#define PALETTE_COLUMNS 4
#define MAX_RADIUS 32
#define CHOICE_KEY "mastermind-choice"

typedef struct {
    MastermindBoard *board;
    int colour;
    gboolean dragging;
} Choice;

static Choice *choice_of(gpointer button)
{
    return g_object_get_data(button, CHOICE_KEY);
}

/* The peg, with the digit that enters it at its foot. */
static gboolean draw_choice(GtkWidget *button, cairo_t *cr, Choice *choice)
{
    double width = gtk_widget_get_allocated_width(button);
    double height = gtk_widget_get_allocated_height(button);
    double radius = MIN(MIN(width * 0.31, height * 0.37), MAX_RADIUS);
    double x = width / 2 - radius * 0.25;
    gboolean usable = gtk_widget_is_sensitive(button);
    cairo_push_group(cr);
    pegs_draw(cr, x, height / 2, radius, choice->colour, mastermind_board_get_style(choice->board));
    char digit[] = {(char)('1' + choice->colour), '\0'};
    paint_set_colour(cr, theme_is_dark() ? 0xffffff : 0x000000, 0.75);
    scene_draw_text(button, cr, digit, x + radius * 1.25, height / 2 + radius * 0.7,
                    MAX(10, radius * 0.6));
    cairo_pop_group_to_source(cr);
    cairo_paint_with_alpha(cr, usable ? 1 : 0.35);
    return GDK_EVENT_PROPAGATE;
}

static void restyle_choice(GtkWidget *button, gpointer unused)
{
    Choice *choice = choice_of(button);
    PegsStyle style = mastermind_board_get_style(choice->board);
    g_autofree char *name =
        g_strdup_printf("%d, %s", choice->colour + 1, pegs_name(choice->colour, style));
    announce_set_name(button, name);
    gtk_widget_queue_draw(button);
}

static void choose(Choice *choice)
{
    mastermind_board_type_peg(choice->board, choice->colour);
}

static GtkWidget *choice_new(MastermindBoard *board, int colour)
{
    theme_add_css("button.mastermind-peg { padding: 0; min-width: 26px; min-height: 26px;"
                  "  outline: 2px solid @theme_fg_color; outline-offset: -2px; }");
    GtkWidget *button = gtk_button_new();
    gtk_button_set_relief(GTK_BUTTON(button), GTK_RELIEF_NONE);
    gtk_widget_set_focus_on_click(button, FALSE);
    widgets_styled(button, "mastermind-peg");
    Choice *choice = g_new0(Choice, 1);
    choice->board = board;
    choice->colour = colour;
    g_object_set_data_full(G_OBJECT(button), CHOICE_KEY, choice, g_free);
    g_signal_connect_after(button, "draw", G_CALLBACK(draw_choice), choice);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(choose), choice);
    restyle_choice(button, NULL);
    return button;
}

static void clear_peg(MastermindBoard *board)
{
    mastermind_board_set_peg(board, MASTERMIND_NO_PEG);
}

static void add_command(GtkGrid *grid, int column, const char *label, GCallback clicked,
                        MastermindBoard *board)
{
    GtkWidget *button = widgets_new_button(label, clicked, board);
    gtk_grid_attach(grid, button, column, CODE_COLOURS / PALETTE_COLUMNS, PALETTE_COLUMNS / 2, 1);
}

static GtkWidget *palette_new(MastermindBoard *board)
{
    GtkWidget *palette = gtk_popover_new(GTK_WIDGET(board));
    gtk_widget_set_direction(palette, GTK_TEXT_DIR_LTR);
    announce_set_name(palette, _("Palette"));
    g_signal_connect_swapped(palette, "key-press-event", G_CALLBACK(mastermind_board_type_key),
                             board);
    return palette;
}

static void palette_open(GtkWidget *palette, const GdkRectangle *area, int colour, gboolean held)
{
    GtkPopover *popover = GTK_POPOVER(palette);
    MastermindBoard *board = MASTERMIND_BOARD(gtk_popover_get_relative_to(popover));
    GtkWidget *last_choices = gtk_bin_get_child(GTK_BIN(palette));
    if (last_choices)
        gtk_widget_destroy(last_choices);
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "margin", 6, "row-spacing", 2, "column-spacing", 2,
                                 "column-homogeneous", TRUE, NULL);
    int size = CLAMP(area->height, 46, 3 * MAX_RADIUS);
    GtkWidget *choices[CODE_COLOURS];
    for (int i = 0; i < CODE_COLOURS; i++) {
        choices[i] = choice_new(board, i);
        gtk_widget_set_size_request(choices[i], size, size * 7 / 8);
        gtk_grid_attach(grid, choices[i], i % PALETTE_COLUMNS, i / PALETTE_COLUMNS, 1, 1);
    }
    if (colour != MASTERMIND_NO_PEG) {
        add_command(grid, 0, held ? C_("peg", "_Release") : C_("peg", "_Hold"),
                    G_CALLBACK(mastermind_board_toggle_hold), board);
        add_command(grid, PALETTE_COLUMNS / 2, C_("peg", "_Clear"), G_CALLBACK(clear_peg), board);
    }
    gboolean on_left = area->x < gtk_widget_get_allocated_width(GTK_WIDGET(board)) / 2;
    gtk_popover_set_position(popover, on_left ? GTK_POS_RIGHT : GTK_POS_LEFT);
    gtk_popover_set_pointing_to(popover, area);
    gtk_container_add(GTK_CONTAINER(palette), GTK_WIDGET(grid));
    gtk_widget_show_all(palette);
    gtk_widget_grab_focus(choices[MAX(colour, 0)]);
}

const PegChooser palette_chooser = {palette_new, palette_open};

static void drag_moved(GtkGestureDrag *gesture, double across, double down, Choice *choice)
{
    GtkWidget *button = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(gesture));
    double start_x = 0;
    double start_y = 0;
    gtk_gesture_drag_get_start_point(gesture, &start_x, &start_y);
    /* Until the pointer leaves the button upwards, this may still be a click. */
    if (!choice->dragging && start_y + down >= 0)
        return;
    choice->dragging = TRUE;
    gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
    int x = 0;
    int y = 0;
    gtk_widget_translate_coordinates(button, GTK_WIDGET(choice->board), (int)(start_x + across),
                                     (int)(start_y + down), &x, &y);
    mastermind_board_drag(choice->board, choice->colour, x, y);
}

static void drag_ended(GtkGestureDrag *gesture, double across, double down, Choice *choice)
{
    if (choice->dragging)
        mastermind_board_drop(choice->board);
    choice->dragging = FALSE;
}

GtkWidget *palette_tray_new(MastermindBoard *board)
{
    GtkWidget *tray = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "hexpand", TRUE, NULL);
    for (int colour = 0; colour < CODE_COLOURS; colour++) {
        GtkWidget *button = choice_new(board, colour);
        /* The keyboard has the digits, and is spared eight stops for Tab. */
        gtk_widget_set_can_focus(button, FALSE);
        GtkGesture *drag = gtk_gesture_drag_new(button);
        gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(drag), GTK_PHASE_CAPTURE);
        g_signal_connect(drag, "drag-update", G_CALLBACK(drag_moved), choice_of(button));
        g_signal_connect(drag, "drag-end", G_CALLBACK(drag_ended), choice_of(button));
        g_object_set_data_full(G_OBJECT(button), "mastermind-drag", drag, g_object_unref);
        gtk_container_add(GTK_CONTAINER(tray), button);
    }
    return tray;
}

void palette_tray_restyle(GtkWidget *tray)
{
    gtk_container_foreach(GTK_CONTAINER(tray), restyle_choice, NULL);
}
