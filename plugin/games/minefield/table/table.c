#include "plugin/games/minefield/table/table.h"

#include "plugin/games/minefield/table/art.h"
#include "plugin/games/minefield/table/panel.h"
#include "plugin/shell/skin/skin.h"

#define PANELS 3
#define BORDER 10
#define TOP_ROW_HEIGHT 62
#define TOP_COUNTER_WIDTH 44
#define TOP_ROW_WIDTH 480 /* where there is room, even over a smaller board */
#define NARROWEST_COLUMN 140
#define COLUMN_PERCENT 36 /* of the board's side */
#define SMALLEST_WIDTH 400

struct _MineTable {
    GtkFixed parent;
    Scene scene;
    GPtrArray *strings; /* those of the scene */
    GtkWidget *board;
    GtkWidget *panels[PANELS]; /* by Player; PLAYER_NONE counts the mines */
};

G_DEFINE_FINAL_TYPE(MineTable, mine_table, GTK_TYPE_FIXED)

typedef struct {
    GdkRectangle board;
    GdkRectangle panels[PANELS];
} Arrangement;

static int column_width(int side)
{
    return MAX(NARROWEST_COLUMN, side * COLUMN_PERCENT / 100);
}

static Arrangement arrange_beside(int width, int height)
{
    int margin = 0;
    int room = MIN(height, width - BORDER - NARROWEST_COLUMN);
    room = MIN(room, (width - BORDER) * 100 / (100 + COLUMN_PERCENT));
    int side = mine_board_fit(room, &margin);
    int column = column_width(side);
    int x = (width - column - BORDER - side) / 2;
    int y = (height - side) / 2;
    int counter = MAX(30, side / 9);
    int card = (side - margin - counter) / 2;
    return (Arrangement){
        .board = {x + column + BORDER, y, side, side},
        .panels[PLAYER_A] = {x, y + margin, column, card},
        .panels[PLAYER_NONE] = {x, y + margin + card, column, side - margin - 2 * card},
        .panels[PLAYER_B] = {x, y + side - card, column, card},
    };
}

static Arrangement arrange_above(int width, int height)
{
    int margin = 0;
    int side = mine_board_fit(MIN(width, height - TOP_ROW_HEIGHT - BORDER / 2), &margin);
    int row = MIN(width, MAX(side, TOP_ROW_WIDTH));
    int card = (row - TOP_COUNTER_WIDTH) / 2;
    int x = (width - row) / 2;
    int y = (height - side - TOP_ROW_HEIGHT - BORDER / 2) / 2;
    return (Arrangement){
        .board = {(width - side) / 2, y + TOP_ROW_HEIGHT + BORDER / 2, side, side},
        .panels[PLAYER_A] = {x, y, card, TOP_ROW_HEIGHT},
        .panels[PLAYER_NONE] = {x + card, y, row - 2 * card, TOP_ROW_HEIGHT},
        .panels[PLAYER_B] = {x + row - card, y, card, TOP_ROW_HEIGHT},
    };
}

static void place(GtkWidget *child, GdkRectangle area, const GtkAllocation *table)
{
    area.x += table->x + BORDER;
    area.y += table->y + BORDER;
    art_place(child, area);
}

static void size_allocate(GtkWidget *widget, GtkAllocation *allocation)
{
    MineTable *table = MINE_TABLE(widget);
    gtk_widget_set_allocation(widget, allocation);
    int width = allocation->width - 2 * BORDER;
    int height = allocation->height - 2 * BORDER;
    Arrangement beside = arrange_beside(width, height);
    Arrangement above = arrange_above(width, height);
    gboolean fits = beside.panels[PLAYER_A].x >= 0;
    const Arrangement *best = fits && beside.board.width >= above.board.width ? &beside : &above;
    place(table->board, best->board, allocation);
    for (int index = 0; index < PANELS; index++) {
        place(table->panels[index], best->panels[index], allocation);
    }
}

static void get_preferred_width(GtkWidget *widget, int *minimum, int *natural)
{
    *minimum = *natural = SMALLEST_WIDTH;
}

static void get_preferred_height(GtkWidget *widget, int *minimum, int *natural)
{
    int margin = 0;
    *minimum = *natural = mine_board_fit(0, &margin) + TOP_ROW_HEIGHT + BORDER / 2 + 2 * BORDER;
}

static const char *keep(GPtrArray *strings, const char *text)
{
    char *copy = g_strdup(text);
    g_ptr_array_add(strings, copy);
    return copy;
}

void mine_table_show_cells(MineTable *table, const Scene *scene)
{
    g_clear_pointer(&table->strings, g_ptr_array_unref);
    table->strings = g_ptr_array_new_with_free_func(g_free);
    table->scene = *scene;
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        table->scene.names[player] = keep(table->strings, scene->names[player]);
        table->scene.captions[player] = keep(table->strings, scene->captions[player]);
    }
    mine_board_update(MINE_BOARD(table->board));
}

void mine_table_show(MineTable *table, const Scene *scene)
{
    mine_table_show_cells(table, scene);
    board_grid_rename_cells(BOARD_GRID(table->board));
    for (int index = 0; index < PANELS; index++) {
        mine_panel_update(MINE_PANEL(table->panels[index]));
    }
}

const Scene *mine_table_get_scene(MineTable *table)
{
    return &table->scene;
}

MineBoard *mine_table_get_board(MineTable *table)
{
    return MINE_BOARD(table->board);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&MINE_TABLE(object)->strings, g_ptr_array_unref);
    G_OBJECT_CLASS(mine_table_parent_class)->finalize(object);
}

static void mine_table_class_init(MineTableClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->size_allocate = size_allocate;
    widget_class->get_preferred_width = get_preferred_width;
    widget_class->get_preferred_height = get_preferred_height;
}

static void mine_table_init(MineTable *table)
{
    Field field;
    field_init(&field, FIELD_STANDARD);
    table->scene = scene_of(&field, (const char *[]){"", ""}, NULL);
    for (Player player = PLAYER_A; player <= PLAYER_NONE; player++) {
        table->panels[player] = mine_panel_new(&table->scene, player);
        gtk_container_add(GTK_CONTAINER(table), table->panels[player]);
    }
    table->board = mine_board_new(&table->scene);
    gtk_container_add(GTK_CONTAINER(table), table->board);
}

GtkWidget *mine_table_new(void)
{
    GtkWidget *table = g_object_new(MINE_TYPE_TABLE, "expand", TRUE, NULL);
    skin_watch(table);
    return table;
}
