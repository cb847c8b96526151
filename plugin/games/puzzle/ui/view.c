#include "plugin/games/puzzle/ui/view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "plugin/games/puzzle/ui/narration.h"
#include "plugin/games/puzzle/ui/scene.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/theme.h"

#define MARGIN 8
#define MIN_CELL_HEIGHT 21
#define MIN_CELL_WIDTH 28

struct _PuzzleView {
    BoardGrid parent;
    const PuzzlePlay *play;
    GdkPixbuf *picture;
    gboolean numbered;
    cairo_surface_t *scaled; /* the picture as drawn, for `scaled_size` in device pixels */
    GtkRequisition scaled_size;
};

G_DEFINE_FINAL_TYPE(PuzzleView, puzzle_view, BOARD_TYPE_GRID)

static PuzzleArea crop_of(const PuzzleView *view)
{
    return puzzle_likeness_crop(&view->play->board.rules, gdk_pixbuf_get_width(view->picture),
                                gdk_pixbuf_get_height(view->picture));
}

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
    PuzzleArea crop = crop_of(view);
    double zoom = MIN((width - 2 * MARGIN) / crop.width, (height - 2 * MARGIN) / crop.height);
    area->width = MAX((int)(crop.width * zoom / rules->cols + 1e-6), 1);
    area->height = MAX((int)(crop.height * zoom / rules->rows + 1e-6), 1);
    area->x = (width - area->width * rules->cols) / 2 + column * area->width;
    area->y = (height - area->height * rules->rows) / 2 + row * area->height;
}

static cairo_surface_t *scale_picture(PuzzleView *view, int width, int height)
{
    GdkWindow *window = gtk_widget_get_window(GTK_WIDGET(view));
    int factor = gtk_widget_get_scale_factor(GTK_WIDGET(view));
    GtkRequisition size = {width * factor, height * factor};
    if (view->scaled && size.width == view->scaled_size.width &&
        size.height == view->scaled_size.height)
        return view->scaled;

    PuzzleArea crop = crop_of(view);
    double across = size.width / crop.width, down = size.height / crop.height;
    g_autoptr(GdkPixbuf) pixbuf =
        gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, size.width, size.height);
    gdk_pixbuf_scale(view->picture, pixbuf, 0, 0, size.width, size.height, -crop.x * across,
                     -crop.y * down, across, down, GDK_INTERP_BILINEAR);

    /* Kept by the display server, so that a frame sends no pixels. */
    g_clear_pointer(&view->scaled, cairo_surface_destroy);
    view->scaled = gdk_window_create_similar_surface(window, CAIRO_CONTENT_COLOR, width, height);
    view->scaled_size = size;
    cairo_t *cr = cairo_create(view->scaled);
    cairo_scale(cr, 1.0 / factor, 1.0 / factor);
    gdk_cairo_set_source_pixbuf(cr, pixbuf, 0, 0);
    cairo_paint(cr);
    cairo_destroy(cr);
    return view->scaled;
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
        .picture = scale_picture(view, first.width * rules->cols, first.height * rules->rows),
        .cell_width = first.width,
        .cell_height = first.height,
        .hovered = hovering ? row * rules->cols + column : PUZZLE_NO_CELL,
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

/* Slides whichever cell can go in the arrow's direction. */
static gboolean slide(PuzzleView *view, guint key)
{
    int across = (key == GDK_KEY_Right) - (key == GDK_KEY_Left);
    int down = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);
    if (!view->play || !view->play->board.rules.fifteen || (!across && !down))
        return FALSE;
    const PuzzleRules *rules = &view->play->board.rules;
    int gap = puzzle_board_gap(&view->play->board);
    int column = gap % rules->cols - across, row = gap / rules->cols - down;
    if (column >= 0 && column < rules->cols && row >= 0 && row < rules->rows)
        board_grid_activate(BOARD_GRID(view), column, row);
    return TRUE;
}

static gboolean on_key_press(GtkWidget *widget, GdkEventKey *event)
{
    if (event->keyval == GDK_KEY_Escape) {
        g_signal_emit_by_name(widget, "unmark");
        return TRUE;
    }
    if (event->state & GDK_SHIFT_MASK && slide(PUZZLE_VIEW(widget), event->keyval))
        return TRUE;
    return GTK_WIDGET_CLASS(puzzle_view_parent_class)->key_press_event(widget, event);
}

static gboolean on_button_press(GtkWidget *widget, GdkEventButton *event)
{
    if (event->button != GDK_BUTTON_SECONDARY)
        return GTK_WIDGET_CLASS(puzzle_view_parent_class)->button_press_event(widget, event);
    g_signal_emit_by_name(widget, "unmark");
    return TRUE;
}

static void finalize(GObject *object)
{
    PuzzleView *view = PUZZLE_VIEW(object);
    g_clear_object(&view->picture);
    g_clear_pointer(&view->scaled, cairo_surface_destroy);
    G_OBJECT_CLASS(puzzle_view_parent_class)->finalize(object);
}

static void puzzle_view_class_init(PuzzleViewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->key_press_event = on_key_press;
    GTK_WIDGET_CLASS(class)->button_press_event = on_button_press;
    BoardGridClass *grid = BOARD_GRID_CLASS(class);
    grid->draw_board = draw_board;
    grid->describe_cell = describe_cell;
    grid->activate_cell = activate_cell;
    grid->get_cell_area = get_cell_area;
    g_signal_new("cell-clicked", PUZZLE_TYPE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_INT);
    g_signal_new("unmark", PUZZLE_TYPE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                 0);
}

static void puzzle_view_init(PuzzleView *view)
{
    announce_set_name(GTK_WIDGET(view), _("Puzzle board"));
}

PuzzleView *puzzle_view_new(void)
{
    return g_object_new(PUZZLE_TYPE_VIEW, NULL);
}

void puzzle_view_show(PuzzleView *view, const PuzzlePlay *play, GdkPixbuf *picture)
{
    view->play = play;
    g_set_object(&view->picture, picture);
    g_clear_pointer(&view->scaled, cairo_surface_destroy);
    if (play) {
        const PuzzleRules *rules = &play->board.rules;
        board_grid_set_size(BOARD_GRID(view), rules->cols, rules->rows);
        gtk_widget_set_size_request(GTK_WIDGET(view), rules->cols * MIN_CELL_WIDTH + 2 * MARGIN,
                                    rules->rows * MIN_CELL_HEIGHT + 2 * MARGIN);
    }
    board_grid_changed(BOARD_GRID(view));
}

void puzzle_view_set_numbered(PuzzleView *view, gboolean numbered)
{
    view->numbered = numbered;
    gtk_widget_queue_draw(GTK_WIDGET(view));
}
