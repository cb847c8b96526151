#include "plugin/games/minefield/table/board.h"

#include <glib/gi18n.h>

#include "plugin/games/minefield/table/art.h"
#include "plugin/games/minefield/table/cell-art.h"
#include "plugin/games/minefield/table/latency.h"
#include "plugin/games/minefield/table/narration.h"
#include "plugin/shell/board/animation.h"
#include "plugin/shell/board/paint.h"
#include "plugin/shell/desktop/announce.h"

#define SIDE 16
#define SMALLEST_CELL 16
#define GLOW_MS 320

struct _MineBoard {
    BoardGrid parent;
    const Scene *scene;
    CellLook looks[FIELD_MAX_CELLS];
    guint clicks;
    gboolean typed_one; /* the last key was a 1 that may begin a row from 10 to 16 */

    gboolean glowing[FIELD_MAX_CELLS];
    Animation glow;
    guint glow_tick;
};

G_DEFINE_FINAL_TYPE(MineBoard, mine_board, BOARD_TYPE_GRID)

static guint cell_chosen_signal;

typedef struct {
    int cell;
    int margin; /* for the labels, above and to the left */
    int rim;    /* of the field's colour, all round */
    int side;
} Metrics;

static Metrics metrics_for_cell(int cell)
{
    Metrics metrics = {cell, CLAMP(cell * 3 / 5, 15, 30), CLAMP(cell / 8, 2, 8), 0};
    metrics.side = metrics.margin + 2 * metrics.rim + SIDE * cell;
    return metrics;
}

static Metrics metrics_for_room(int room)
{
    int cell = MAX(room / SIDE, SMALLEST_CELL);
    while (cell > SMALLEST_CELL && metrics_for_cell(cell).side > room) {
        cell--;
    }
    return metrics_for_cell(cell);
}

static Metrics metrics_of(BoardGrid *grid)
{
    return metrics_for_room(gtk_widget_get_allocated_width(GTK_WIDGET(grid)));
}

int mine_board_fit(int room, int *margin)
{
    Metrics metrics = metrics_for_room(room);
    *margin = metrics.margin;
    return metrics.side;
}

static GdkRectangle area_of(const Metrics *metrics, int column, int row)
{
    int start = metrics->margin + metrics->rim;
    return (GdkRectangle){start + column * metrics->cell, start + row * metrics->cell,
                          metrics->cell, metrics->cell};
}

static void get_cell_area(BoardGrid *grid, int column, int row, GdkRectangle *area)
{
    Metrics metrics = metrics_of(grid);
    *area = area_of(&metrics, column, row);
}

static void draw_labels(GtkWidget *widget, cairo_t *cr, const Metrics *metrics)
{
    GdkRectangle clip;
    if (!gdk_cairo_get_clip_rectangle(cr, &clip) || MIN(clip.x, clip.y) >= metrics->margin) {
        return;
    }
    art_use_ink(widget, cr, 0.66);
    for (int index = 0; index < SIDE; index++) {
        char label[4] = {(char)('A' + index)};
        ArtText text = {label, CLAMP(metrics->cell * 0.34, 9, 17), FALSE, PANGO_ALIGN_CENTER};
        GdkRectangle cell = area_of(metrics, index, index);
        art_text(widget, cr, &text, &(GdkRectangle){cell.x, 0, cell.width, metrics->margin});
        g_snprintf(label, sizeof label, "%d", index + 1);
        art_text(widget, cr, &text, &(GdkRectangle){-2, cell.y, metrics->margin + 2, cell.height});
    }
}

static void draw_hover(MineBoard *board, cairo_t *cr, const Metrics *metrics)
{
    int column = 0;
    int row = 0;
    if (board->scene->can_click && board_grid_get_hover(BOARD_GRID(board), &column, &row) &&
        board->looks[row * SIDE + column].value == CELL_CLOSED) {
        GdkRectangle area = area_of(metrics, column, row);
        cell_art_draw_hover(cr, board->scene->field.turn, &area);
    }
}

static void draw_board(BoardGrid *grid, cairo_t *cr)
{
    MineBoard *board = MINE_BOARD(grid);
    Metrics metrics = metrics_of(grid);
    draw_labels(GTK_WIDGET(grid), cr, &metrics);

    int field_side = metrics.side - metrics.margin;
    art_use_skin_colour(cr, SKIN_COLOUR_FIELD, 1);
    paint_rounded_rectangle(cr, metrics.margin, metrics.margin, field_side, field_side,
                            metrics.rim * 2.4);
    cairo_fill(cr);

    GdkRectangle clip;
    gdk_cairo_get_clip_rectangle(cr, &clip);
    double glow = 1 - animation_ease_out(animation_progress(board->glow));
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        GdkRectangle area = area_of(&metrics, cell % SIDE, cell / SIDE);
        if (!gdk_rectangle_intersect(&area, &clip, NULL)) {
            continue;
        }
        cell_art_draw(GTK_WIDGET(grid), cr, &board->looks[cell], &area);
        if (board->glowing[cell] && glow > 0) {
            cell_art_draw_glow(cr, &board->looks[cell], board->scene->field.last_by, glow, &area);
        }
    }
    draw_hover(board, cr, &metrics);
}

static char *describe_cell(BoardGrid *grid, int column, int row)
{
    MineBoard *board = MINE_BOARD(grid);
    const Scene *scene = board->scene;
    guint cell = (guint)(row * SIDE + column);
    const CellLook *look = &board->looks[cell];
    g_autofree char *name = narration_cell_name(&scene->field, cell);
    if (look->pending != PLAYER_NONE) {
        /* Translators: %s is a cell's name, such as C7. */
        return g_strdup_printf(_("%s, being opened"), name);
    }
    if (look->percent >= 0) {
        /* Translators: a cell's name, such as C7, and a percentage. */
        return g_strdup_printf(_("%s, closed, %d%% chance of a mine"), name, look->percent);
    }
    if (look->unfound) {
        /* Translators: %s is a cell's name, such as C7. */
        return g_strdup_printf(_("%s, mine that nobody found"), name);
    }
    return narration_cell(&scene->field, cell, scene->names);
}

static void activate_cell(BoardGrid *grid, int column, int row)
{
    MineBoard *board = MINE_BOARD(grid);
    guint cell = (guint)(row * SIDE + column);
    if (board->scene->can_click && field_can_open(&board->scene->field, cell)) {
        latency_pressed(GTK_WIDGET(board));
        g_signal_emit(board, cell_chosen_signal, 0, cell);
    }
}

/* The key's Latin letter or digit, whichever keyboard layout is in use; or 0. */
static char latin_key(GtkWidget *widget, const GdkEventKey *event)
{
    gunichar typed = gdk_keyval_to_unicode(event->keyval);
    g_autofree guint *keyvals = NULL;
    int count = 0;
    if (typed > G_MAXINT8) {
        GdkKeymap *keymap = gdk_keymap_get_for_display(gtk_widget_get_display(widget));
        gdk_keymap_get_entries_for_keycode(keymap, event->hardware_keycode, NULL, &keyvals, &count);
    }
    for (int index = 0; index < count && typed > G_MAXINT8; index++) {
        typed = keyvals[index] ? gdk_keyval_to_unicode(keyvals[index]) : typed;
    }
    return typed <= G_MAXINT8 ? g_ascii_toupper((char)typed) : '\0';
}

/* Typing a cell's name, such as C7 or P16, takes the cursor there. */
static gboolean key_press(GtkWidget *widget, GdkEventKey *event)
{
    MineBoard *board = MINE_BOARD(widget);
    gboolean plain = !(event->state & (GDK_CONTROL_MASK | GDK_MOD1_MASK));
    char key = plain ? latin_key(widget, event) : '\0';
    gboolean after_one = board->typed_one;
    board->typed_one = event->is_modifier ? after_one : key == '1' && !after_one;

    int column = 0;
    int row = 0;
    board_grid_get_cursor(BOARD_GRID(board), &column, &row);
    if (key >= 'A' && key < 'A' + SIDE) {
        column = key - 'A';
    } else if (after_one && key >= '0' && key <= '0' + SIDE - 10) {
        row = 10 + key - '1';
    } else if (key >= '1' && key <= '9') {
        row = key - '1';
    } else {
        return GTK_WIDGET_CLASS(mine_board_parent_class)->key_press_event(widget, event);
    }
    board_grid_set_cursor(BOARD_GRID(board), column, row);
    return GDK_EVENT_STOP;
}

static void redraw_cell(MineBoard *board, int cell)
{
    board_grid_redraw_cell(BOARD_GRID(board), cell % SIDE, cell / SIDE);
}

static void redraw_glowing(MineBoard *board)
{
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        if (board->glowing[cell]) {
            redraw_cell(board, cell);
        }
    }
}

static void stop_glow(MineBoard *board)
{
    if (board->glow_tick) {
        gtk_widget_remove_tick_callback(GTK_WIDGET(board), board->glow_tick);
        board->glow_tick = 0;
        redraw_glowing(board);
    }
    board->glow = (Animation){0};
}

static gboolean on_glow_tick(GtkWidget *widget, GdkFrameClock *clock, void *data)
{
    MineBoard *board = MINE_BOARD(widget);
    redraw_glowing(board);
    if (animation_progress(board->glow) < 1) {
        return G_SOURCE_CONTINUE;
    }
    board->glow_tick = 0;
    return G_SOURCE_REMOVE;
}

/* Not animation_start(), which would redraw the whole board for the sake of one cell. */
static void start_glow(MineBoard *board)
{
    GtkWidget *widget = GTK_WIDGET(board);
    if (!animation_enabled(widget) || !gtk_widget_get_mapped(widget)) {
        return;
    }
    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        board->glowing[cell] = board->looks[cell].value != board->scene->field.cells[cell];
    }
    board->glow = (Animation){g_get_monotonic_time(), GLOW_MS * G_TIME_SPAN_MILLISECOND};
    board->glow_tick = gtk_widget_add_tick_callback(widget, on_glow_tick, NULL, NULL);
}

void mine_board_update(MineBoard *board)
{
    const Scene *scene = board->scene;
    if (scene->field.clicks != board->clicks || scene->pending_cell != FIELD_NO_CELL) {
        stop_glow(board);
    }
    if (scene->field.clicks == board->clicks + 1) {
        start_glow(board);
    }
    if (scene->field.clicks > board->clicks) {
        latency_resolved(GTK_WIDGET(board));
    }
    board->clicks = scene->field.clicks;

    for (int cell = 0; cell < SIDE * SIDE; cell++) {
        CellLook look = cell_art_look(scene, (guint)cell);
        if (memcmp(&look, &board->looks[cell], sizeof look) != 0) {
            board->looks[cell] = look;
            redraw_cell(board, cell);
        }
    }
    int column = 0;
    int row = 0;
    if (board_grid_get_hover(BOARD_GRID(board), &column, &row)) {
        board_grid_redraw_cell(BOARD_GRID(board), column, row);
    }
}

void mine_board_go_to_last_move(MineBoard *board)
{
    int cell = board->scene->field.last_cell;
    if (cell != FIELD_NO_CELL) {
        gtk_widget_grab_focus(GTK_WIDGET(board));
        board_grid_set_cursor(BOARD_GRID(board), cell % SIDE, cell / SIDE);
    }
}

static void mine_board_class_init(MineBoardClass *class)
{
    GTK_WIDGET_CLASS(class)->key_press_event = key_press;
    BoardGridClass *grid_class = BOARD_GRID_CLASS(class);
    grid_class->draw_board = draw_board;
    grid_class->describe_cell = describe_cell;
    grid_class->activate_cell = activate_cell;
    grid_class->get_cell_area = get_cell_area;
    cell_chosen_signal = g_signal_new("cell-chosen", MINE_TYPE_BOARD, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void mine_board_init(MineBoard *board)
{
}

GtkWidget *mine_board_new(const Scene *scene)
{
    MineBoard *board = g_object_new(MINE_TYPE_BOARD, NULL);
    board->scene = scene;
    board_grid_set_size(BOARD_GRID(board), SIDE, SIDE);
    mine_board_update(board);
    board_grid_set_cursor(BOARD_GRID(board), SIDE / 2 - 1, SIDE / 2 - 1);
    announce_set_name(GTK_WIDGET(board), _("Field"));
    return GTK_WIDGET(board);
}
