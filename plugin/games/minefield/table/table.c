#include "plugin/games/minefield/table/table.h"

#include "plugin/games/minefield/table/art.h"
#include "plugin/games/minefield/table/banner.h"
#include "plugin/games/minefield/table/frame.h"
#include "plugin/games/minefield/table/panel.h"
#include "plugin/games/minefield/table/ticker.h"
#include "plugin/shell/skin/skin.h"

#define PANELS 3
#define BORDER 10
#define TOP_ROW_HEIGHT 62
#define TOP_COUNTER_WIDTH 44
#define TOP_ROW_WIDTH 600 /* where there is room, even over a smaller board */
#define NARROWEST_COLUMN 140
#define COLUMN_PERCENT 32 /* of the board's side */
#define WIDEST_COLUMN_PERCENT 50
#define SMALLEST_WIDTH 400
#define NARROWEST_ASIDE 210
#define WIDEST_ASIDE 340
#define ASIDE_FROM 760

struct _MineTable {
    GtkFixed parent;
    Scene scene;
    GPtrArray *strings; /* those of the scene */
    Player near;        /* whose panel is the lower, or the left */
    GtkWidget *board;
    GtkWidget *panels[PANELS]; /* by Player; PLAYER_NONE counts the mines */
    GtkWidget *banner;
    GtkWidget *problem_bar;
    GtkWidget *aside;
};

G_DEFINE_FINAL_TYPE(MineTable, mine_table, GTK_TYPE_FIXED)

typedef struct {
    GdkRectangle board;
    GdkRectangle near;
    GdkRectangle counter;
    GdkRectangle far;
    GdkRectangle problem;
    GdkRectangle aside;
} Arrangement;

/* The board takes what it can; what is left goes to the aside, and then to the names. */
static Arrangement arrange_beside(FieldShape shape, int width, int height, gboolean has_aside)
{
    int aside = has_aside ? NARROWEST_ASIDE + BORDER : 0;
    int shared = width - BORDER - aside;
    int room = MIN(MIN(height, shared - NARROWEST_COLUMN), shared * 100 / (100 + COLUMN_PERCENT));
    int side = frame_fit(shape, room).side;
    int column = MAX(NARROWEST_COLUMN, side * COLUMN_PERCENT / 100);
    int spare = MAX(0, shared - side - column);
    int more_aside = has_aside ? MIN(spare * 2 / 3, WIDEST_ASIDE - NARROWEST_ASIDE) : 0;
    aside += more_aside;
    column = MAX(column, MIN(column + spare - more_aside, side * WIDEST_COLUMN_PERCENT / 100));
    int x = (width - column - BORDER - side - aside) / 2;
    int y = (height - side) / 2;
    int card = (side - MAX(34, side / 9)) / 2;
    return (Arrangement){
        .board = {x + column + BORDER, y, side, side},
        .far = {x, y, column, card},
        .counter = {x, y + card, column, side - 2 * card},
        .near = {x, y + side - card, column, card},
        .problem = {x, y, column, 0},
        .aside = {x + column + side + 2 * BORDER, y, aside - BORDER, side},
    };
}

static Arrangement arrange_above(FieldShape shape, int width, int height)
{
    int side = frame_fit(shape, MIN(width, height - TOP_ROW_HEIGHT - BORDER / 2)).side;
    int row = MIN(width, MAX(side, TOP_ROW_WIDTH));
    int card = (row - TOP_COUNTER_WIDTH) / 2;
    int x = (width - row) / 2;
    int y = (height - side - TOP_ROW_HEIGHT - BORDER / 2) / 2;
    return (Arrangement){
        .board = {(width - side) / 2, y + TOP_ROW_HEIGHT + BORDER / 2, side, side},
        .near = {x, y, card, TOP_ROW_HEIGHT},
        .counter = {x + card, y, row - 2 * card, TOP_ROW_HEIGHT},
        .far = {x + row - card, y, card, TOP_ROW_HEIGHT},
        .problem = {0, -BORDER, width, 0},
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
    FieldShape shape = table->scene.field.shape;
    gtk_widget_set_allocation(widget, allocation);
    int width = allocation->width - 2 * BORDER;
    int height = allocation->height - 2 * BORDER;
    gboolean has_aside = table->aside && width >= ASIDE_FROM;
    Arrangement best = arrange_beside(shape, width, height, has_aside);
    Arrangement above = arrange_above(shape, width, height);
    if (!has_aside && (best.far.x < 0 || best.board.width < above.board.width)) {
        best = above;
    }
    place(table->board, best.board, allocation);
    place(table->panels[table->near], best.near, allocation);
    place(table->panels[PLAYER_NONE], best.counter, allocation);
    place(table->panels[player_other(table->near)], best.far, allocation);
    place(table->problem_bar, best.problem, allocation);

    Frame frame = frame_fit(shape, best.board.width);
    GdkRectangle field = frame_field_area(&frame);
    field.x += best.board.x;
    field.y += best.board.y;
    place(table->banner, field, allocation);
    if (table->aside) {
        gtk_widget_set_child_visible(table->aside, has_aside);
        place(table->aside, best.aside, allocation);
    }
}

static void get_preferred_width(GtkWidget *widget, int *minimum, int *natural)
{
    *minimum = *natural = SMALLEST_WIDTH;
}

static void get_preferred_height(GtkWidget *widget, int *minimum, int *natural)
{
    *minimum = *natural =
        frame_fit(FIELD_CLASSIC, 0).side + TOP_ROW_HEIGHT + BORDER / 2 + 2 * BORDER;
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
    table->scene.tally = keep(table->strings, scene->tally);
    mine_board_update(MINE_BOARD(table->board));
}

void mine_table_tick(MineTable *table)
{
    Scene *scene = &table->scene;
    scene->seconds_left = MIN(scene->clock, ticker_seconds_until(scene->deadline));
    for (int index = 0; index < PANELS; index++) {
        mine_panel_update(MINE_PANEL(table->panels[index]));
    }
}

void mine_table_show(MineTable *table, const Scene *scene)
{
    mine_table_show_cells(table, scene);
    board_grid_rename_cells(BOARD_GRID(table->board));
    mine_board_update_band(MINE_BOARD(table->board));
    mine_table_tick(table);
    /* An onlooker has the first player at the top. */
    Player near = scene->me == PLAYER_NONE ? PLAYER_B : scene->me;
    if (near != table->near) {
        table->near = near;
        gtk_widget_queue_allocate(GTK_WIDGET(table));
    }
}

void mine_table_show_result(MineTable *table)
{
    mine_banner_update(MINE_BANNER(table->banner));
}

void mine_table_set_aside(MineTable *table, GtkWidget *aside)
{
    table->aside = aside;
    gtk_container_add(GTK_CONTAINER(table), aside);
    gtk_widget_show_all(aside);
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

static gboolean uncover_field(MineTable *table, GdkEventKey *event)
{
    if (!event->is_modifier) {
        gtk_widget_hide(table->banner);
    }
    return GDK_EVENT_PROPAGATE;
}

static void mine_table_init(MineTable *table)
{
    Field field;
    field_init(&field, FIELD_CLASSIC);
    table->scene = scene_of(&field, (const char *[]){"", ""}, NULL);
    for (Player player = PLAYER_A; player <= PLAYER_NONE; player++) {
        table->panels[player] = mine_panel_new(&table->scene, player);
        gtk_container_add(GTK_CONTAINER(table), table->panels[player]);
    }
    table->board = mine_board_new(&table->scene);
    gtk_container_add(GTK_CONTAINER(table), table->board);
    table->banner = mine_banner_new(&table->scene);
    gtk_container_add(GTK_CONTAINER(table), table->banner);
    g_signal_connect_swapped(table->board, "key-press-event", G_CALLBACK(uncover_field), table);
}

GtkWidget *mine_table_new(GtkWidget *problem_bar)
{
    MineTable *table = g_object_new(MINE_TYPE_TABLE, "expand", TRUE, NULL);
    table->problem_bar = problem_bar;
    gtk_container_add(GTK_CONTAINER(table), problem_bar);
    skin_watch(GTK_WIDGET(table));
    return GTK_WIDGET(table);
}
