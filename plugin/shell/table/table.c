#include "plugin/shell/table/table.h"

#include "plugin/shell/skin/skin.h"
#include "plugin/shell/table/art.h"
#include "plugin/shell/table/banner.h"
#include "plugin/shell/table/games.h"
#include "plugin/shell/table/panel.h"
#include "plugin/shell/table/ticker.h"

#define PANELS 3
#define BORDER 10
#define TOP_ROW_HEIGHT 62
#define TOP_COUNTER_WIDTH 44
#define LOWEST_COUNTER 48
#define TOP_ROW_WIDTH 600 /* where there is room, even over a smaller board */
#define NARROWEST_COLUMN 140
#define COLUMN_PERCENT 32 /* of the board's side */
#define WIDEST_COLUMN_PERCENT 50
#define SMALLEST_WIDTH 340
#define NARROWEST_ASIDE 210
#define WIDEST_ASIDE 340
#define ASIDE_FROM 760

struct _DuelTable {
    GtkFixed parent;
    Scene scene;
    GPtrArray *strings; /* those of the scene */
    Player near;        /* whose panel is the lower, or the left */
    GtkWidget *board;
    GtkWidget *panels[PANELS]; /* by Player; PLAYER_NONE is between them */
    GtkWidget *banner;
    GtkWidget *problem_bar;
    GtkWidget *aside;
    int least_height; /* of the first variant's board */
};

G_DEFINE_FINAL_TYPE(DuelTable, duel_table, GTK_TYPE_FIXED)

typedef struct {
    GdkRectangle board;
    GdkRectangle near;
    GdkRectangle counter;
    GdkRectangle far;
    GdkRectangle problem;
    GdkRectangle aside;
} Arrangement;

static BoardSize fit(const Scene *scene, int width, int height)
{
    return scene_table(scene)->board_fit(&scene->position, width, height);
}

/* The board takes what it can; what is left goes to the aside, and then to the names. */
static Arrangement arrange_beside(const Scene *scene, int width, int height, gboolean has_aside)
{
    int aside = has_aside ? NARROWEST_ASIDE + BORDER : 0;
    int shared = width - BORDER - aside;
    BoardSize board =
        fit(scene, MIN(shared - NARROWEST_COLUMN, shared * 100 / (100 + COLUMN_PERCENT)), height);
    int side = MIN(board.width, board.height);
    int column = MAX(NARROWEST_COLUMN, side * COLUMN_PERCENT / 100);
    int spare = MAX(0, shared - board.width - column);
    int more_aside = has_aside ? MIN(spare * 2 / 3, WIDEST_ASIDE - NARROWEST_ASIDE) : 0;
    aside += more_aside;
    column = MAX(column, MIN(column + spare - more_aside, side * WIDEST_COLUMN_PERCENT / 100));
    int x = (width - column - BORDER - board.width - aside) / 2;
    int y = (height - board.height) / 2;
    int card = (board.height - MAX(LOWEST_COUNTER, side / 9)) / 2;
    return (Arrangement){
        .board = {x + column + BORDER, y, board.width, board.height},
        .far = {x, y, column, card},
        .counter = {x, y + card, column, board.height - 2 * card},
        .near = {x, y + board.height - card, column, card},
        .problem = {x, y, column, 0},
        .aside = {x + column + board.width + 2 * BORDER, y, aside - BORDER, board.height},
    };
}

static Arrangement arrange_above(const Scene *scene, int width, int height)
{
    BoardSize board = fit(scene, width, height - TOP_ROW_HEIGHT - BORDER / 2);
    int row = MIN(width, MAX(board.width, TOP_ROW_WIDTH));
    int card = (row - TOP_COUNTER_WIDTH) / 2;
    int x = (width - row) / 2;
    int y = (height - board.height - TOP_ROW_HEIGHT - BORDER / 2) / 2;
    return (Arrangement){
        .board = {(width - board.width) / 2, y + TOP_ROW_HEIGHT + BORDER / 2, board.width,
                  board.height},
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
    DuelTable *table = DUEL_TABLE(widget);
    const Scene *scene = &table->scene;
    gtk_widget_set_allocation(widget, allocation);
    int width = allocation->width - 2 * BORDER;
    int height = allocation->height - 2 * BORDER;
    gboolean has_aside = table->aside && width >= ASIDE_FROM;
    Arrangement best = arrange_beside(scene, width, height, has_aside);
    Arrangement above = arrange_above(scene, width, height);
    if (!has_aside && (best.far.x < 0 || best.board.width < above.board.width)) {
        best = above;
    }
    place(table->board, best.board, allocation);
    place(table->panels[table->near], best.near, allocation);
    place(table->panels[PLAYER_NONE], best.counter, allocation);
    place(table->panels[player_other(table->near)], best.far, allocation);
    place(table->problem_bar, best.problem, allocation);

    GdkRectangle field = fit(scene, best.board.width, best.board.height).field;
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
        DUEL_TABLE(widget)->least_height + TOP_ROW_HEIGHT + BORDER / 2 + 2 * BORDER;
}

static const char *keep(GPtrArray *strings, const char *text)
{
    char *copy = g_strdup(text);
    g_ptr_array_add(strings, copy);
    return copy;
}

static void take_scene(DuelTable *table, const Scene *scene)
{
    g_clear_pointer(&table->strings, g_ptr_array_unref);
    table->strings = g_ptr_array_new_with_free_func(g_free);
    table->scene = *scene;
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        table->scene.names[player] = keep(table->strings, scene->names[player]);
        table->scene.captions[player] = keep(table->strings, scene->captions[player]);
        table->scene.peers[player] = keep(table->strings, scene->peers[player]);
    }
    table->scene.account = keep(table->strings, scene->account);
    table->scene.series_result = keep(table->strings, scene->series_result);
    table->scene.tally = keep(table->strings, scene->tally);
}

void duel_table_show_cells(DuelTable *table, const Scene *scene)
{
    take_scene(table, scene);
    scene_table(scene)->board_update(table->board, TRUE);
}

void duel_table_tick(DuelTable *table)
{
    Scene *scene = &table->scene;
    scene->seconds_left = MIN(scene->clock, ticker_seconds_until(scene->deadline));
    for (int index = 0; index < PANELS; index++) {
        duel_panel_update(DUEL_PANEL(table->panels[index]));
    }
}

void duel_table_show(DuelTable *table, const Scene *scene)
{
    const GameTable *game = scene_table(scene);
    take_scene(table, scene);
    table->scene.run = game->count_run ? game->count_run(scene) : 0;
    game->board_update(table->board, FALSE);
    duel_table_tick(table);
    skin_swap_sides(GTK_WIDGET(table), scene->me == PLAYER_B);
    /* An onlooker has the first player at the top. */
    Player near = scene->me == PLAYER_NONE ? PLAYER_B : scene->me;
    if (near != table->near) {
        table->near = near;
        gtk_widget_queue_allocate(GTK_WIDGET(table));
    }
}

void duel_table_show_result(DuelTable *table)
{
    duel_banner_update(DUEL_BANNER(table->banner));
}

void duel_table_set_aside(DuelTable *table, GtkWidget *aside)
{
    table->aside = aside;
    gtk_container_add(GTK_CONTAINER(table), aside);
    gtk_widget_show_all(aside);
}

const Scene *duel_table_get_scene(DuelTable *table)
{
    return &table->scene;
}

GtkWidget *duel_table_get_board(DuelTable *table)
{
    return table->board;
}

static void finalize(GObject *object)
{
    g_clear_pointer(&DUEL_TABLE(object)->strings, g_ptr_array_unref);
    G_OBJECT_CLASS(duel_table_parent_class)->finalize(object);
}

static void duel_table_class_init(DuelTableClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->size_allocate = size_allocate;
    widget_class->get_preferred_width = get_preferred_width;
    widget_class->get_preferred_height = get_preferred_height;
}

static gboolean uncover_field(DuelTable *table, GdkEventKey *event)
{
    if (!event->is_modifier) {
        gtk_widget_hide(table->banner);
    }
    return GDK_EVENT_PROPAGATE;
}

static void duel_table_init(DuelTable *table)
{
}

GtkWidget *duel_table_new(const Rules *rules, GtkWidget *problem_bar)
{
    DuelTable *table = g_object_new(DUEL_TYPE_TABLE, "expand", TRUE, NULL);
    Position start;
    position_start(&start, rules, 0);
    table->scene = scene_of(&start, (const char *[]){"", ""}, &(Outcome){0});
    table->least_height = fit(&table->scene, 0, 0).height;
    for (Player player = PLAYER_A; player <= PLAYER_NONE; player++) {
        table->panels[player] = duel_panel_new(&table->scene, player);
        gtk_container_add(GTK_CONTAINER(table), table->panels[player]);
    }
    table->board = game_table_of(rules)->board_new(&table->scene);
    gtk_container_add(GTK_CONTAINER(table), table->board);
    table->banner = duel_banner_new(&table->scene);
    gtk_container_add(GTK_CONTAINER(table), table->banner);
    g_signal_connect_swapped(table->board, "key-press-event", G_CALLBACK(uncover_field), table);

    table->problem_bar = problem_bar;
    gtk_container_add(GTK_CONTAINER(table), problem_bar);
    skin_watch(GTK_WIDGET(table));
    return GTK_WIDGET(table);
}
