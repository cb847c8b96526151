#include "plugin/games/puzzle/ui/view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "plugin/games/puzzle/ui/canvas.h"
#include "plugin/games/puzzle/ui/narration.h"
#include "plugin/games/puzzle/ui/scene.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/window/screen.h"

#define MARGIN 8
#define MIN_CELL_HEIGHT 21
#define MIN_CELL_WIDTH 28

struct _PuzzleView {
    BoardGrid parent;
    const PuzzlePlay *play;
    PuzzleCanvas *canvas;
    gboolean numbered;
    /* Where a press may begin a drag, the first button acts when it is let go. */
    int pressed; /* a cell, or PUZZLE_NO_CELL */
    gboolean dragging;
    GdkPoint press, pointer;
};

G_DEFINE_FINAL_TYPE(PuzzleView, puzzle_view, BOARD_TYPE_GRID)

/* Cells are whole pixels, so that their edges are sharp. */
static void get_cell_area(BoardGrid *grid, int column, int row, GdkRectangle *area)
{
    PuzzleView *view = PUZZLE_VIEW(grid);
    int width = gtk_widget_get_allocated_width(GTK_WIDGET(view));
    int height = gtk_widget_get_allocated_height(GTK_WIDGET(view));
    if (!view->play) {
        *area = (GdkRectangle){0};
        return;
    }
    const PuzzleRules *rules = &view->play->board.rules;
    PuzzleArea crop = puzzle_canvas_crop(view->canvas);
    double zoom = MIN((width - 2 * MARGIN) / crop.width, (height - 2 * MARGIN) / crop.height);
    area->width = MAX((int)(crop.width * zoom / rules->cols + 1e-6), 1);
    area->height = MAX((int)(crop.height * zoom / rules->rows + 1e-6), 1);
    area->x = (width - area->width * rules->cols) / 2 + column * area->width;
    area->y = (height - area->height * rules->rows) / 2 + row * area->height;
}

static PangoLayout *layout_for_numbers(PuzzleView *view, const GdkRectangle *cell)
{
    PangoLayout *layout = gtk_widget_create_pango_layout(GTK_WIDGET(view), NULL);
    g_autoptr(PangoFontDescription) font = pango_font_description_new();
    int side = MIN(cell->width, cell->height);
    pango_font_description_set_weight(font, side < 28 ? PANGO_WEIGHT_NORMAL : PANGO_WEIGHT_BOLD);
    pango_font_description_set_absolute_size(font,
                                             MIN(CLAMP(side / 6, 10, 22), side / 2) * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    return layout;
}

static void draw_board(BoardGrid *grid, cairo_t *cr)
{
    PuzzleView *view = PUZZLE_VIEW(grid);
    if (!view->play)
        return;
    const PuzzleRules *rules = &view->play->board.rules;
    GdkRectangle first;
    get_cell_area(grid, 0, 0, &first);
    int column = 0, row = 0;
    gboolean hovering = board_grid_get_hover(grid, &column, &row);
    g_autoptr(PangoLayout) numbers = view->numbered ? layout_for_numbers(view, &first) : NULL;
    PuzzleScene scene = {
        .play = view->play,
        .picture = puzzle_canvas_surface(
            view->canvas, (GtkRequisition){first.width * rules->cols, first.height * rules->rows}),
        .cell_width = first.width,
        .cell_height = first.height,
        .hovered = hovering ? row * rules->cols + column : PUZZLE_NO_CELL,
        .dragged = view->dragging && rules->swap ? view->pressed : PUZZLE_NO_CELL,
        .drag = {view->pointer.x - view->press.x, view->pointer.y - view->press.y},
        .dark = theme_is_dark(),
        .numbers = numbers,
    };
    cairo_save(cr);
    cairo_translate(cr, first.x, first.y);
    puzzle_scene_draw(&scene, cr);
    cairo_restore(cr);
}

static char *describe_cell(BoardGrid *grid, int column, int row)
{
    const PuzzlePlay *play = PUZZLE_VIEW(grid)->play;
    return play ? puzzle_narration_cell(play, row * play->board.rules.cols + column) : g_strdup("");
}

static void activate_cell(BoardGrid *grid, int column, int row)
{
    g_signal_emit_by_name(grid, "cell-clicked", row * board_grid_get_columns(grid) + column);
}

static void end_press(PuzzleView *view)
{
    if (view->dragging)
        gtk_widget_queue_draw(GTK_WIDGET(view));
    view->pressed = PUZZLE_NO_CELL;
    view->dragging = FALSE;
}

/* Under fifteen rules an arrow slides whichever cell can go its way, and Ctrl frees the cursor. */
static gboolean take_arrow(PuzzleView *view, const GdkEventKey *event)
{
    guint key = event->keyval;
    int across = (key == GDK_KEY_Right || key == GDK_KEY_KP_Right) -
                 (key == GDK_KEY_Left || key == GDK_KEY_KP_Left);
    int down = (key == GDK_KEY_Down || key == GDK_KEY_KP_Down) -
               (key == GDK_KEY_Up || key == GDK_KEY_KP_Up);
    if (!view->play || !view->play->board.rules.fifteen || (!across && !down) ||
        event->state & GDK_MOD1_MASK)
        return FALSE;
    BoardGrid *grid = BOARD_GRID(view);
    int cols = view->play->board.rules.cols, gap = puzzle_board_gap(&view->play->board);
    int column = 0, row = 0;
    board_grid_get_cursor(grid, &column, &row);
    if (event->state & GDK_CONTROL_MASK)
        board_grid_set_cursor(grid, column + across, row + down);
    else
        board_grid_activate(grid, gap % cols - across, gap / cols - down);
    return TRUE;
}

static gboolean on_key_press(GtkWidget *widget, GdkEventKey *event)
{
    if (event->keyval == GDK_KEY_Escape) {
        end_press(PUZZLE_VIEW(widget));
        g_signal_emit_by_name(widget, "unmark");
        return TRUE;
    }
    return take_arrow(PUZZLE_VIEW(widget), event) ||
           GTK_WIDGET_CLASS(puzzle_view_parent_class)->key_press_event(widget, event);
}

static int cell_at(PuzzleView *view, double x, double y)
{
    int column = 0, row = 0;
    if (!board_grid_find_cell(BOARD_GRID(view), x, y, &column, &row))
        return PUZZLE_NO_CELL;
    return row * board_grid_get_columns(BOARD_GRID(view)) + column;
}

static gboolean on_button_press(GtkWidget *widget, GdkEventButton *event)
{
    PuzzleView *view = PUZZLE_VIEW(widget);
    if (event->button == GDK_BUTTON_SECONDARY) {
        end_press(view);
        g_signal_emit_by_name(widget, "unmark");
        return TRUE;
    }
    if (event->type != GDK_BUTTON_PRESS || event->button != GDK_BUTTON_PRIMARY || !view->play ||
        !(view->play->board.rules.swap || view->play->board.rules.fifteen) ||
        !puzzle_play_takes_moves(view->play))
        return GTK_WIDGET_CLASS(puzzle_view_parent_class)->button_press_event(widget, event);
    gtk_widget_grab_focus(widget);
    view->pressed = cell_at(view, event->x, event->y);
    view->press = (GdkPoint){(int)event->x, (int)event->y};
    return TRUE;
}

static gboolean on_motion(GtkWidget *widget, GdkEventMotion *event)
{
    PuzzleView *view = PUZZLE_VIEW(widget);
    view->pointer = (GdkPoint){(int)event->x, (int)event->y};
    view->dragging |= view->pressed != PUZZLE_NO_CELL &&
                      gtk_drag_check_threshold(widget, view->press.x, view->press.y,
                                               view->pointer.x, view->pointer.y);
    if (view->dragging)
        gtk_widget_queue_draw(widget);
    return GTK_WIDGET_CLASS(puzzle_view_parent_class)->motion_notify_event(widget, event);
}

static gboolean on_button_release(GtkWidget *widget, GdkEventButton *event)
{
    PuzzleView *view = PUZZLE_VIEW(widget);
    if (event->button != GDK_BUTTON_PRIMARY || view->pressed == PUZZLE_NO_CELL)
        return FALSE;
    int from = view->pressed, to = view->dragging ? cell_at(view, event->x, event->y) : from;
    int cols = board_grid_get_columns(BOARD_GRID(view));
    end_press(view);
    if (to == from) {
        board_grid_activate(BOARD_GRID(view), to % cols, to / cols);
    } else if (to != PUZZLE_NO_CELL) {
        board_grid_set_cursor(BOARD_GRID(view), to % cols, to / cols);
        g_signal_emit_by_name(widget, "cell-dragged", from, to);
    }
    return TRUE;
}

static void dispose(GObject *object)
{
    g_clear_pointer(&PUZZLE_VIEW(object)->canvas, puzzle_canvas_free);
    G_OBJECT_CLASS(puzzle_view_parent_class)->dispose(object);
}

static void puzzle_view_class_init(PuzzleViewClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GTK_WIDGET_CLASS(class)->key_press_event = on_key_press;
    GTK_WIDGET_CLASS(class)->button_press_event = on_button_press;
    GTK_WIDGET_CLASS(class)->motion_notify_event = on_motion;
    GTK_WIDGET_CLASS(class)->button_release_event = on_button_release;
    BoardGridClass *grid = BOARD_GRID_CLASS(class);
    grid->draw_board = draw_board;
    grid->describe_cell = describe_cell;
    grid->activate_cell = activate_cell;
    grid->get_cell_area = get_cell_area;
    g_signal_new("cell-clicked", PUZZLE_TYPE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_INT);
    g_signal_new("cell-dragged", PUZZLE_TYPE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 2, G_TYPE_INT, G_TYPE_INT);
    g_signal_new("unmark", PUZZLE_TYPE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void puzzle_view_init(PuzzleView *view)
{
    view->pressed = PUZZLE_NO_CELL;
    announce_set_name(GTK_WIDGET(view), _("Puzzle board"));
}

PuzzleView *puzzle_view_new(void)
{
    return g_object_new(PUZZLE_TYPE_VIEW, NULL);
}

void puzzle_view_show(PuzzleView *view, const PuzzlePlay *play, GdkPixbuf *picture)
{
    view->play = play;
    end_press(view);
    if (play) {
        g_clear_pointer(&view->canvas, puzzle_canvas_free);
        view->canvas = puzzle_canvas_new(GTK_WIDGET(view), play, picture);
        const PuzzleRules *rules = &play->board.rules;
        board_grid_set_size(BOARD_GRID(view), rules->cols, rules->rows);
        gtk_widget_set_size_request(GTK_WIDGET(view),
                                    screen_usual_width(rules->cols * MIN_CELL_WIDTH + 2 * MARGIN),
                                    rules->rows * MIN_CELL_HEIGHT + 2 * MARGIN);
    }
    board_grid_changed(BOARD_GRID(view));
}

GtkWidget *puzzle_view_picture_new(PuzzleView *view)
{
    return puzzle_canvas_widget(view->canvas);
}

void puzzle_view_set_numbered(PuzzleView *view, gboolean numbered)
{
    view->numbered = numbered;
    gtk_widget_queue_draw(GTK_WIDGET(view));
}
