#include "plugin/shell/board/board-accessible.h"

#include <gtk/gtk-a11y.h>

G_DEFINE_INTERFACE(BoardCells, board_cells, GTK_TYPE_WIDGET)

static void board_cells_default_init(BoardCellsInterface *cells)
{
}

#define BOARD_TYPE_CELL (board_cell_get_type())
G_DECLARE_FINAL_TYPE(BoardCell, board_cell, BOARD, CELL, AtkObject)

struct _BoardCell {
    AtkObject parent;
    GtkAccessible *board; /* NULL once the cell is gone */
    int index;
    int column;
    int row;
    char *name; /* as last given out */
};

typedef struct {
    GtkWidgetAccessible parent;
    GPtrArray *cells; /* each made when first asked for */
    BoardCell *focused;
} BoardAccessible;

typedef GtkWidgetAccessibleClass BoardAccessibleClass;

static void cell_action_init(AtkActionIface *action);
static void cell_component_init(AtkComponentIface *component);
static void board_component_init(AtkComponentIface *component);

G_DEFINE_TYPE_WITH_CODE(BoardCell, board_cell, ATK_TYPE_OBJECT,
                        G_IMPLEMENT_INTERFACE(ATK_TYPE_ACTION, cell_action_init)
                            G_IMPLEMENT_INTERFACE(ATK_TYPE_COMPONENT, cell_component_init))
G_DEFINE_TYPE_WITH_CODE(BoardAccessible, board_accessible, GTK_TYPE_WIDGET_ACCESSIBLE,
                        G_IMPLEMENT_INTERFACE(ATK_TYPE_COMPONENT, board_component_init))

/* NULL once the widget is gone or going. */
static BoardGrid *grid_of(void *board)
{
    GtkWidget *widget = board ? gtk_accessible_get_widget(board) : NULL;
    return widget && gtk_widget_get_parent(widget) ? (BoardGrid *)widget : NULL;
}

/* Returns whether it is a new one. */
static gboolean update_name(BoardCell *cell)
{
    BoardGrid *grid = grid_of(cell->board);
    if (!grid)
        return FALSE;
    g_autofree char *old = cell->name;
    cell->name = BOARD_CELLS_GET_IFACE(grid)->describe_cell(grid, cell->column, cell->row);
    return g_strcmp0(old, cell->name) != 0;
}

static const char *cell_get_name(AtkObject *object)
{
    BoardCell *cell = BOARD_CELL(object);
    if (!cell->name)
        update_name(cell);
    return cell->name;
}

static AtkObject *cell_get_parent(AtkObject *object)
{
    return ATK_OBJECT(BOARD_CELL(object)->board);
}

static int cell_get_index(AtkObject *object)
{
    return BOARD_CELL(object)->index;
}

static AtkStateSet *cell_ref_state_set(AtkObject *object)
{
    BoardCell *cell = BOARD_CELL(object);
    BoardGrid *grid = grid_of(cell->board);
    AtkStateSet *states = atk_state_set_new();
    if (!grid) {
        atk_state_set_add_state(states, ATK_STATE_DEFUNCT);
        return states;
    }
    atk_state_set_add_state(states, ATK_STATE_FOCUSABLE);
    atk_state_set_add_state(states, ATK_STATE_VISIBLE);
    if (gtk_widget_is_sensitive(GTK_WIDGET(grid))) {
        atk_state_set_add_state(states, ATK_STATE_ENABLED);
        atk_state_set_add_state(states, ATK_STATE_SENSITIVE);
    }
    if (gtk_widget_get_mapped(GTK_WIDGET(grid)))
        atk_state_set_add_state(states, ATK_STATE_SHOWING);
    if (((BoardAccessible *)cell->board)->focused == cell)
        atk_state_set_add_state(states, ATK_STATE_FOCUSED);
    return states;
}

static void cell_finalize(GObject *object)
{
    g_free(BOARD_CELL(object)->name);
    G_OBJECT_CLASS(board_cell_parent_class)->finalize(object);
}

static void board_cell_class_init(BoardCellClass *class)
{
    G_OBJECT_CLASS(class)->finalize = cell_finalize;
    ATK_OBJECT_CLASS(class)->get_name = cell_get_name;
    ATK_OBJECT_CLASS(class)->get_parent = cell_get_parent;
    ATK_OBJECT_CLASS(class)->get_index_in_parent = cell_get_index;
    ATK_OBJECT_CLASS(class)->ref_state_set = cell_ref_state_set;
}

static void board_cell_init(BoardCell *cell)
{
    ATK_OBJECT(cell)->role = ATK_ROLE_PUSH_BUTTON;
}

static int cell_count_actions(AtkAction *action)
{
    return 1;
}

static const char *cell_name_action(AtkAction *action, int index)
{
    return index == 0 ? "click" : NULL;
}

static gboolean cell_click(AtkAction *action, int index)
{
    BoardCell *cell = BOARD_CELL(action);
    BoardGrid *grid = grid_of(cell->board);
    if (index != 0 || !grid || !gtk_widget_is_sensitive(GTK_WIDGET(grid)))
        return FALSE;
    gtk_widget_grab_focus(GTK_WIDGET(grid));
    BOARD_CELLS_GET_IFACE(grid)->activate(grid, cell->column, cell->row);
    return TRUE;
}

static void cell_action_init(AtkActionIface *action)
{
    action->get_n_actions = cell_count_actions;
    action->get_name = cell_name_action;
    action->get_localized_name = cell_name_action;
    action->do_action = cell_click;
}

static void cell_get_extents(AtkComponent *component, int *x, int *y, int *width, int *height,
                             AtkCoordType relative_to)
{
    BoardCell *cell = BOARD_CELL(component);
    BoardGrid *grid = grid_of(cell->board);
    GdkRectangle area = {0};
    *x = *y = 0;
    if (grid) {
        BOARD_CELLS_GET_IFACE(grid)->get_cell_area(grid, cell->column, cell->row, &area);
        if (relative_to != ATK_XY_PARENT)
            atk_component_get_extents(ATK_COMPONENT(cell->board), x, y, NULL, NULL, relative_to);
    }
    *x += area.x;
    *y += area.y;
    *width = area.width;
    *height = area.height;
}

static gboolean cell_grab_focus(AtkComponent *component)
{
    BoardCell *cell = BOARD_CELL(component);
    BoardGrid *grid = grid_of(cell->board);
    if (!grid)
        return FALSE;
    BOARD_CELLS_GET_IFACE(grid)->set_cursor(grid, cell->column, cell->row);
    gtk_widget_grab_focus(GTK_WIDGET(grid));
    return TRUE;
}

static void cell_component_init(AtkComponentIface *component)
{
    component->get_extents = cell_get_extents;
    component->grab_focus = cell_grab_focus;
}

static int count_cells(AtkObject *object)
{
    BoardGrid *grid = grid_of(object);
    return grid ? BOARD_CELLS_GET_IFACE(grid)->get_columns(grid) *
                      BOARD_CELLS_GET_IFACE(grid)->get_rows(grid)
                : 0;
}

static AtkObject *ref_cell(AtkObject *object, int index)
{
    BoardAccessible *self = (BoardAccessible *)object;
    if (index < 0 || index >= count_cells(object))
        return NULL;
    g_ptr_array_set_size(self->cells, count_cells(object));
    if (!self->cells->pdata[index]) {
        BoardGrid *grid = grid_of(self);
        int columns = BOARD_CELLS_GET_IFACE(grid)->get_columns(grid);
        BoardCell *cell = g_object_new(BOARD_TYPE_CELL, NULL);
        cell->board = GTK_ACCESSIBLE(self);
        cell->index = index;
        cell->column = index % columns;
        cell->row = index / columns;
        self->cells->pdata[index] = cell;
    }
    return g_object_ref(self->cells->pdata[index]);
}

static AtkObject *ref_cell_at(AtkComponent *component, int x, int y, AtkCoordType relative_to)
{
    BoardGrid *grid = grid_of(component);
    GdkPoint origin = {0};
    GdkPoint cell = {0};
    atk_component_get_extents(component, &origin.x, &origin.y, NULL, NULL, relative_to);
    if (!grid || !BOARD_CELLS_GET_IFACE(grid)->find_cell(grid, (double)x - origin.x,
                                                         (double)y - origin.y, &cell.x, &cell.y))
        return NULL;
    return ref_cell(ATK_OBJECT(component),
                    cell.y * BOARD_CELLS_GET_IFACE(grid)->get_columns(grid) + cell.x);
}

static void board_component_init(AtkComponentIface *component)
{
    component->ref_accessible_at_point = ref_cell_at;
}

static void drop_cell(void *data)
{
    BoardCell *cell = data;
    if (!cell)
        return;
    cell->board = NULL;
    atk_object_notify_state_change(data, ATK_STATE_DEFUNCT, TRUE);
    g_object_unref(cell);
}

static void board_initialize(AtkObject *object, void *widget)
{
    ATK_OBJECT_CLASS(board_accessible_parent_class)->initialize(object, widget);
    object->role = ATK_ROLE_PANEL;
}

static void board_finalize(GObject *object)
{
    g_ptr_array_unref(((BoardAccessible *)object)->cells);
    G_OBJECT_CLASS(board_accessible_parent_class)->finalize(object);
}

static void board_accessible_class_init(BoardAccessibleClass *class)
{
    G_OBJECT_CLASS(class)->finalize = board_finalize;
    ATK_OBJECT_CLASS(class)->initialize = board_initialize;
    ATK_OBJECT_CLASS(class)->get_n_children = count_cells;
    ATK_OBJECT_CLASS(class)->ref_child = ref_cell;
}

static void board_accessible_init(BoardAccessible *self)
{
    self->cells = g_ptr_array_new_with_free_func(drop_cell);
}

void board_accessible_resized(AtkObject *accessible)
{
    BoardAccessible *self = (BoardAccessible *)accessible;
    gboolean was_seen = self->cells->len > 0;
    self->focused = NULL;
    for (int i = (int)self->cells->len - 1; i >= 0; i--) {
        if (self->cells->pdata[i])
            g_signal_emit_by_name(self, "children-changed::remove", i, self->cells->pdata[i]);
    }
    g_ptr_array_set_size(self->cells, 0);
    for (int i = 0; was_seen && i < count_cells(accessible); i++) {
        g_autoptr(AtkObject) cell = ref_cell(accessible, i);
        g_signal_emit_by_name(self, "children-changed::add", i, cell);
    }
    board_accessible_focus_changed(accessible);
}

void board_accessible_cells_changed(AtkObject *accessible)
{
    BoardAccessible *self = (BoardAccessible *)accessible;
    for (guint i = 0; i < self->cells->len; i++) {
        BoardCell *cell = self->cells->pdata[i];
        if (cell && cell->name && update_name(cell))
            g_object_notify(G_OBJECT(cell), "accessible-name");
    }
}

void board_accessible_focus_changed(AtkObject *accessible)
{
    BoardAccessible *self = (BoardAccessible *)accessible;
    BoardGrid *grid = grid_of(self);
    g_autoptr(AtkObject) cell = NULL;
    if (grid && gtk_widget_has_focus(GTK_WIDGET(grid))) {
        GdkPoint cursor;
        BOARD_CELLS_GET_IFACE(grid)->get_cursor(grid, &cursor.x, &cursor.y);
        cell = ref_cell(accessible,
                        cursor.y * BOARD_CELLS_GET_IFACE(grid)->get_columns(grid) + cursor.x);
    }

    BoardCell *last = self->focused;
    self->focused = BOARD_CELL(cell);
    if (last == self->focused)
        return;
    if (last)
        atk_object_notify_state_change(ATK_OBJECT(last), ATK_STATE_FOCUSED, FALSE);
    if (cell) {
        atk_object_notify_state_change(cell, ATK_STATE_FOCUSED, TRUE);
        g_signal_emit_by_name(self, "active-descendant-changed", cell);
    }
}
