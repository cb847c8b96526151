#include "plugin/shell/board/board-grid.h"

#include "plugin/shell/board/board-accessible.h"
#include "plugin/shell/board/paint.h"
#include "plugin/shell/desktop/theme.h"

#define INK 0x14181f
#define PAPER 0xffffff

static const GdkPoint nowhere = {-1, -1};

typedef struct {
    int columns;
    int rows;
    GdkPoint cursor;
    GdkPoint hover;
    gboolean shows_cursor;
    guint focus_source;
} BoardGridPrivate;

static char *describe_cell(BoardGrid *grid, int column, int row)
{
    return BOARD_GRID_GET_CLASS(grid)->describe_cell(grid, column, row);
}

static void cells_init(BoardCellsInterface *cells)
{
    cells->get_columns = board_grid_get_columns;
    cells->get_rows = board_grid_get_rows;
    cells->describe_cell = describe_cell;
    cells->get_cell_area = board_grid_get_cell_area;
    cells->find_cell = board_grid_find_cell;
    cells->get_cursor = board_grid_get_cursor;
    cells->set_cursor = board_grid_set_cursor;
    cells->activate = board_grid_activate;
}

G_DEFINE_TYPE_WITH_CODE(BoardGrid, board_grid, GTK_TYPE_DRAWING_AREA,
                        G_ADD_PRIVATE(BoardGrid)
                            G_IMPLEMENT_INTERFACE(BOARD_TYPE_CELLS, cells_init))

static BoardGridPrivate *private_of(void *grid)
{
    return board_grid_get_instance_private(BOARD_GRID(grid));
}

static AtkObject *accessible_of(void *grid)
{
    return gtk_widget_get_accessible(GTK_WIDGET(grid));
}

static gboolean is_inside(BoardGrid *grid, int column, int row)
{
    BoardGridPrivate *self = private_of(grid);
    return column >= 0 && column < self->columns && row >= 0 && row < self->rows;
}

static void get_square_area(BoardGrid *grid, int column, int row, GdkRectangle *area)
{
    BoardGridPrivate *self = private_of(grid);
    int width = gtk_widget_get_allocated_width(GTK_WIDGET(grid));
    int height = gtk_widget_get_allocated_height(GTK_WIDGET(grid));
    int size = MAX(1, MIN(width / self->columns, height / self->rows));
    *area = (GdkRectangle){
        .x = (width - size * self->columns) / 2 + column * size,
        .y = (height - size * self->rows) / 2 + row * size,
        .width = size,
        .height = size,
    };
}

/* Four corners, unlike any ring that a game draws; in two tones, to show on any picture. */
static void draw_cursor(BoardGrid *grid, cairo_t *cr)
{
    BoardGridPrivate *self = private_of(grid);
    GdkRectangle area;
    board_grid_get_cell_area(grid, self->cursor.x, self->cursor.y, &area);
    int size = MIN(area.width, area.height);
    int thickness = CLAMP(size / 10, 2, 5);
    double inset = thickness / 2.0 + 1;
    int arm = size / 5;
    for (int corner = 0; size > 0 && corner < 4; corner++) {
        gboolean right = corner % 2;
        gboolean bottom = corner >= 2;
        double x = right ? area.x + area.width - inset : area.x + inset;
        double y = bottom ? area.y + area.height - inset : area.y + inset;
        cairo_move_to(cr, right ? x - arm : x + arm, y);
        cairo_line_to(cr, x, y);
        cairo_line_to(cr, x, bottom ? y - arm : y + arm);
    }
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_SQUARE);
    paint_set_colour(cr, theme_is_dark() ? INK : PAPER, 1);
    cairo_set_line_width(cr, thickness + 2);
    cairo_stroke_preserve(cr);
    paint_set_colour(cr, theme_is_dark() ? PAPER : INK, 1);
    cairo_set_line_width(cr, thickness);
    cairo_stroke(cr);
}

static gboolean draw(GtkWidget *widget, cairo_t *cr)
{
    BoardGrid *grid = BOARD_GRID(widget);
    cairo_save(cr);
    BOARD_GRID_GET_CLASS(grid)->draw_board(grid, cr);
    cairo_restore(cr);
    cairo_new_path(cr);
    if (private_of(grid)->shows_cursor && gtk_widget_has_focus(widget))
        draw_cursor(grid, cr);
    return GDK_EVENT_PROPAGATE;
}

static void show_cursor(BoardGrid *grid, gboolean shown)
{
    BoardGridPrivate *self = private_of(grid);
    if (self->shows_cursor != shown)
        board_grid_redraw_cell(grid, self->cursor.x, self->cursor.y);
    self->shows_cursor = shown;
}

/* To the next cell that way that has an area, or to the last such. */
static void move_cursor(BoardGrid *grid, GdkPoint step, gboolean all_the_way)
{
    GdkPoint target = private_of(grid)->cursor;
    for (GdkPoint at = target; is_inside(grid, at.x + step.x, at.y + step.y);) {
        at = (GdkPoint){at.x + step.x, at.y + step.y};
        GdkRectangle area;
        board_grid_get_cell_area(grid, at.x, at.y, &area);
        if (area.width <= 0 || area.height <= 0)
            continue;
        target = at;
        if (!all_the_way)
            break;
    }
    board_grid_set_cursor(grid, target.x, target.y);
}

static gboolean key_press_event(GtkWidget *widget, GdkEventKey *event)
{
    static const struct {
        guint key;
        guint keypad_key;
        GdkPoint step; /* none to activate */
        gboolean all_the_way;
    } keys[] = {
        {GDK_KEY_Left, GDK_KEY_KP_Left, {-1, 0}, FALSE},
        {GDK_KEY_Right, GDK_KEY_KP_Right, {1, 0}, FALSE},
        {GDK_KEY_Up, GDK_KEY_KP_Up, {0, -1}, FALSE},
        {GDK_KEY_Down, GDK_KEY_KP_Down, {0, 1}, FALSE},
        {GDK_KEY_Home, GDK_KEY_KP_Home, {-1, 0}, TRUE},
        {GDK_KEY_End, GDK_KEY_KP_End, {1, 0}, TRUE},
        {GDK_KEY_Page_Up, GDK_KEY_KP_Page_Up, {0, -1}, TRUE},
        {GDK_KEY_Page_Down, GDK_KEY_KP_Page_Down, {0, 1}, TRUE},
        {GDK_KEY_Return, GDK_KEY_KP_Enter, {0, 0}, FALSE},
        {GDK_KEY_space, GDK_KEY_KP_Space, {0, 0}, FALSE},
    };
    BoardGrid *grid = BOARD_GRID(widget);
    BoardGridPrivate *self = private_of(grid);
    gboolean is_plain = !(event->state & (GDK_CONTROL_MASK | GDK_MOD1_MASK));
    for (gsize i = 0; is_plain && i < G_N_ELEMENTS(keys); i++) {
        if (event->keyval != keys[i].key && event->keyval != keys[i].keypad_key)
            continue;
        show_cursor(grid, TRUE);
        if (keys[i].step.x || keys[i].step.y)
            move_cursor(grid, keys[i].step, keys[i].all_the_way);
        else
            board_grid_activate(grid, self->cursor.x, self->cursor.y);
        return GDK_EVENT_STOP;
    }
    return GTK_WIDGET_CLASS(board_grid_parent_class)->key_press_event(widget, event);
}

static gboolean button_press_event(GtkWidget *widget, GdkEventButton *event)
{
    BoardGrid *grid = BOARD_GRID(widget);
    if (event->button != GDK_BUTTON_PRIMARY)
        return GDK_EVENT_PROPAGATE;
    if (gtk_widget_get_focus_on_click(widget))
        gtk_widget_grab_focus(widget);
    /* A double click comes as two presses and then an event of its own. */
    GdkPoint cell;
    if (event->type == GDK_BUTTON_PRESS &&
        board_grid_find_cell(grid, event->x, event->y, &cell.x, &cell.y))
        board_grid_activate(grid, cell.x, cell.y);
    return GDK_EVENT_STOP;
}

static void set_hover(BoardGrid *grid, GdkPoint cell)
{
    BoardGridPrivate *self = private_of(grid);
    if (cell.x == self->hover.x && cell.y == self->hover.y)
        return;
    board_grid_redraw_cell(grid, self->hover.x, self->hover.y);
    board_grid_redraw_cell(grid, cell.x, cell.y);
    self->hover = cell;
}

static gboolean motion_notify_event(GtkWidget *widget, GdkEventMotion *event)
{
    GdkPoint cell = nowhere;
    board_grid_find_cell(BOARD_GRID(widget), event->x, event->y, &cell.x, &cell.y);
    set_hover(BOARD_GRID(widget), cell);
    return GDK_EVENT_PROPAGATE;
}

static gboolean leave_notify_event(GtkWidget *widget, GdkEventCrossing *event)
{
    set_hover(BOARD_GRID(widget), nowhere);
    return GDK_EVENT_PROPAGATE;
}

/* Sees every event, whichever of them a subclass keeps for itself. */
static gboolean any_event(GtkWidget *widget, GdkEvent *event)
{
    if (event->type == GDK_BUTTON_PRESS)
        show_cursor(BOARD_GRID(widget), FALSE);
    else if (event->type == GDK_KEY_PRESS && !event->key.is_modifier)
        show_cursor(BOARD_GRID(widget), TRUE);
    return GDK_EVENT_PROPAGATE;
}

static gboolean focus(GtkWidget *widget, GtkDirectionType direction)
{
    /* Tab brought it here, rather than the window's opening. */
    if (gtk_widget_get_mapped(widget))
        show_cursor(BOARD_GRID(widget), TRUE);
    return GTK_WIDGET_CLASS(board_grid_parent_class)->focus(widget, direction);
}

static gboolean report_focus(void *grid)
{
    private_of(grid)->focus_source = 0;
    board_accessible_focus_changed(accessible_of(grid));
    return G_SOURCE_REMOVE;
}

/* Later, because GTK has yet to report the board itself, and a screen reader goes by the last. */
static void focus_changed(BoardGrid *grid)
{
    BoardGridPrivate *self = private_of(grid);
    if (!self->focus_source)
        self->focus_source = g_idle_add_full(G_PRIORITY_LOW, report_focus, grid, NULL);
}

static void finalize(GObject *object)
{
    g_clear_handle_id(&private_of(object)->focus_source, g_source_remove);
    G_OBJECT_CLASS(board_grid_parent_class)->finalize(object);
}

static void board_grid_class_init(BoardGridClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->draw = draw;
    widget_class->event = any_event;
    widget_class->focus = focus;
    widget_class->key_press_event = key_press_event;
    widget_class->button_press_event = button_press_event;
    widget_class->motion_notify_event = motion_notify_event;
    widget_class->leave_notify_event = leave_notify_event;
    class->get_cell_area = get_square_area;
    gtk_widget_class_set_accessible_type(widget_class, board_accessible_get_type());
}

static void board_grid_init(BoardGrid *grid)
{
    private_of(grid)->hover = nowhere;
    gtk_widget_set_can_focus(GTK_WIDGET(grid), TRUE);
    gtk_widget_add_events(GTK_WIDGET(grid), GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK |
                                                GDK_POINTER_MOTION_MASK | GDK_LEAVE_NOTIFY_MASK);
    g_signal_connect(grid, "notify::has-focus", G_CALLBACK(focus_changed), NULL);
}

void board_grid_set_size(BoardGrid *grid, int columns, int rows)
{
    BoardGridPrivate *self = private_of(grid);
    if (columns == self->columns && rows == self->rows)
        return;
    self->columns = columns;
    self->rows = rows;
    self->cursor.x = MAX(0, MIN(self->cursor.x, columns - 1));
    self->cursor.y = MAX(0, MIN(self->cursor.y, rows - 1));
    self->hover = nowhere;
    board_accessible_resized(accessible_of(grid));
    gtk_widget_queue_draw(GTK_WIDGET(grid));
}

int board_grid_get_columns(BoardGrid *grid)
{
    return private_of(grid)->columns;
}

int board_grid_get_rows(BoardGrid *grid)
{
    return private_of(grid)->rows;
}

void board_grid_get_cell_area(BoardGrid *grid, int column, int row, GdkRectangle *area)
{
    *area = (GdkRectangle){0};
    if (is_inside(grid, column, row))
        BOARD_GRID_GET_CLASS(grid)->get_cell_area(grid, column, row, area);
}

gboolean board_grid_find_cell(BoardGrid *grid, double x, double y, int *column, int *row)
{
    BoardGridPrivate *self = private_of(grid);
    for (int i = 0; i < self->columns * self->rows; i++) {
        GdkRectangle area;
        board_grid_get_cell_area(grid, i % self->columns, i / self->columns, &area);
        if (x >= area.x && x < area.x + area.width && y >= area.y && y < area.y + area.height) {
            *column = i % self->columns;
            *row = i / self->columns;
            return TRUE;
        }
    }
    return FALSE;
}

gboolean board_grid_get_hover(BoardGrid *grid, int *column, int *row)
{
    *column = private_of(grid)->hover.x;
    *row = private_of(grid)->hover.y;
    return is_inside(grid, *column, *row);
}

void board_grid_get_cursor(BoardGrid *grid, int *column, int *row)
{
    *column = private_of(grid)->cursor.x;
    *row = private_of(grid)->cursor.y;
}

void board_grid_set_cursor(BoardGrid *grid, int column, int row)
{
    BoardGridPrivate *self = private_of(grid);
    if (!is_inside(grid, column, row) || (column == self->cursor.x && row == self->cursor.y))
        return;
    board_grid_redraw_cell(grid, self->cursor.x, self->cursor.y);
    board_grid_redraw_cell(grid, column, row);
    self->cursor = (GdkPoint){column, row};
    board_accessible_focus_changed(accessible_of(grid));
    if (BOARD_GRID_GET_CLASS(grid)->cursor_moved)
        BOARD_GRID_GET_CLASS(grid)->cursor_moved(grid);
}

void board_grid_activate(BoardGrid *grid, int column, int row)
{
    board_grid_set_cursor(grid, column, row);
    if (is_inside(grid, column, row) && BOARD_GRID_GET_CLASS(grid)->activate_cell)
        BOARD_GRID_GET_CLASS(grid)->activate_cell(grid, column, row);
}

void board_grid_redraw_cell(BoardGrid *grid, int column, int row)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(grid)))
        return;
    GdkRectangle area;
    board_grid_get_cell_area(grid, column, row, &area);
    if (area.width > 0 && area.height > 0)
        gtk_widget_queue_draw_area(GTK_WIDGET(grid), area.x, area.y, area.width, area.height);
}

void board_grid_changed(BoardGrid *grid)
{
    gtk_widget_queue_draw(GTK_WIDGET(grid));
    board_grid_rename_cells(grid);
}

void board_grid_rename_cells(BoardGrid *grid)
{
    board_accessible_cells_changed(accessible_of(grid));
}
