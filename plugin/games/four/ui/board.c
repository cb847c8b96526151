#include "plugin/games/four/ui/board.h"

#include <glib/gi18n.h>

#include "plugin/games/four/rules/words.h"
#include "plugin/shell/board/animation.h"
#include "plugin/shell/board/paint.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/table/art.h"
#include "plugin/shell/table/latency.h"
#include "plugin/shell/table/wording.h"

/* As shares of a cell's side. */
#define RIM 0.12
#define HOLE_RADIUS 0.41
#define RESULT_HEIGHT 1.3

#define SMALLEST_CELL 26
#define LOWEST_RESULT 90
#define DROP_MS 300
#define GLOW_MS 350
#define GOLD 0xffc933

struct _FourBoard {
    BoardGrid parent;
    const Scene *scene;
    guint moves; /* those on show */
    int better;
    int lane_column;
    gboolean is_aimed_by_pointer;
    Animation drop;
    Animation glow;
};

G_DEFINE_FINAL_TYPE(FourBoard, four_board, BOARD_TYPE_GRID)

static guint move_chosen_signal;

/* In pixels. The lane is one cell high. */
typedef struct {
    int cell;
    int rim;
} Measures;

static Measures measure(int width, int height)
{
    int cell = MAX(SMALLEST_CELL, MIN(width / FOUR_COLUMNS, height / (FOUR_ROWS + 1)));
    for (;; cell--) {
        int rim = (int)(cell * RIM) + 1;
        if (cell == SMALLEST_CELL ||
            (FOUR_COLUMNS * cell + 2 * rim <= width && (FOUR_ROWS + 1) * cell + 2 * rim <= height))
            return (Measures){cell, rim};
    }
}

static Measures measures_of(void *board)
{
    return measure(gtk_widget_get_allocated_width(board), gtk_widget_get_allocated_height(board));
}

/* The result goes over the lane, which leaves the winning line in sight. */
BoardSize four_board_fit(const Position *position, int width, int height)
{
    Measures size = measure(width, height);
    width = FOUR_COLUMNS * size.cell + 2 * size.rim;
    height = (FOUR_ROWS + 1) * size.cell + 2 * size.rim;
    return (BoardSize){
        width, height, {0, 0, width, MAX(LOWEST_RESULT, (int)(size.cell * RESULT_HEIGHT))}};
}

/* Rows count from the top here, as a BoardGrid's do. */
static void get_cell_area(BoardGrid *grid, int column, int row, GdkRectangle *area)
{
    Measures size = measures_of(grid);
    *area = (GdkRectangle){size.rim + column * size.cell, size.rim + (row + 1) * size.cell,
                           size.cell, size.cell};
}

static const Grid *grid_of(const FourBoard *board)
{
    return position_grid(&board->scene->position);
}

static Discs cell_at(int column, int row)
{
    return disc_at((guint)column, (guint)(FOUR_ROWS - 1 - row));
}

/* Where the next disc would come to rest; -1 in a full column. */
static int landing_row(const FourBoard *board, int column)
{
    return FOUR_ROWS - 1 - (int)grid_height(grid_of(board), (guint)column);
}

static gboolean is_last(const FourBoard *board, int column, int row)
{
    return column == board->scene->position.last_move && row == landing_row(board, column) + 1;
}

static Discs winning_line(const FourBoard *board)
{
    return discs_in_line(grid_of(board)->of[PLAYER_A]) |
           discs_in_line(grid_of(board)->of[PLAYER_B]);
}

/* From here on, the unit is a cell, and the middle of the top left one is (0, 0). */

static void draw_ring(cairo_t *cr, double x, double y, double radius, double width)
{
    cairo_new_path(cr);
    paint_circle(cr, x, y, radius);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static void draw_discs(FourBoard *board, cairo_t *cr)
{
    double fallen = animation_progress(board->drop);
    double glow = winning_line(board) ? animation_progress(board->glow) : 0;
    for (int cell = 0; cell < FOUR_CELLS; cell++) {
        int column = cell % FOUR_COLUMNS;
        int row = cell / FOUR_COLUMNS;
        Player owner = grid_owner(grid_of(board), cell_at(column, row));
        double y = is_last(board, column, row) ? (row + 1) * fallen * fallen - 1 : row;
        double alpha = winning_line(board) & cell_at(column, row) ? 1 : 1 - 0.5 * glow;
        if (owner != PLAYER_NONE)
            art_disc(cr, owner, column, y, HOLE_RADIUS + 0.01, alpha);
    }
}

static void draw_frame(FourBoard *board, cairo_t *cr)
{
    cairo_save(cr);
    paint_rounded_rectangle(cr, -0.5 - RIM, -0.5 - RIM, FOUR_COLUMNS + 2 * RIM, FOUR_ROWS + 2 * RIM,
                            0.3);
    for (int row = 0; row < FOUR_ROWS; row++) {
        for (int column = 0; column < FOUR_COLUMNS; column++)
            paint_circle(cr, column, row, HOLE_RADIUS);
    }
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_EVEN_ODD);
    art_use_paper(GTK_WIDGET(board), cr);
    cairo_fill_preserve(cr);
    art_use_ink(GTK_WIDGET(board), cr, 0.26);
    cairo_fill(cr);
    cairo_restore(cr);
}

static void draw_better(FourBoard *board, cairo_t *cr)
{
    double x = board->better;
    double y = landing_row(board, board->better);
    art_disc(cr, board->scene->position.last_by, x, y, HOLE_RADIUS, 0.3);
    art_use_ink(GTK_WIDGET(board), cr, 1);
    cairo_move_to(cr, x - 0.2, y);
    cairo_line_to(cr, x - 0.05, y + 0.16);
    cairo_line_to(cr, x + 0.21, y - 0.16);
    cairo_set_line_width(cr, 0.09);
    cairo_stroke(cr);
}

static void draw_marks(FourBoard *board, cairo_t *cr)
{
    double glow = animation_progress(board->glow);
    for (int cell = 0; cell < FOUR_CELLS; cell++) {
        int column = cell % FOUR_COLUMNS;
        int row = cell / FOUR_COLUMNS;
        if (winning_line(board) & cell_at(column, row)) {
            paint_set_colour(cr, GOLD, glow);
            draw_ring(cr, column, row, HOLE_RADIUS + 0.02, 0.14);
        }
        if (is_last(board, column, row) && animation_progress(board->drop) == 1) {
            art_use_ink(GTK_WIDGET(board), cr, 1);
            draw_ring(cr, column, row, HOLE_RADIUS + 0.05, 0.07);
        }
    }
    if (board->better != NO_MOVE)
        draw_better(board, cr);
}

/* The column over which the player's disc hangs, or NO_MOVE. */
static int aimed_column(const FourBoard *board)
{
    const Scene *scene = board->scene;
    if (scene->pending_move != NO_MOVE)
        return scene->pending_move;
    return scene->can_move && board->lane_column != NO_MOVE &&
                   landing_row(board, board->lane_column) >= 0
               ? board->lane_column
               : NO_MOVE;
}

static void draw_numbers(FourBoard *board, cairo_t *cr, Measures size)
{
    for (int column = 0; column < FOUR_COLUMNS; column++) {
        char number[] = {(char)('1' + column), '\0'};
        art_use_ink(GTK_WIDGET(board), cr, landing_row(board, column) < 0 ? 0.25 : 0.72);
        art_text(GTK_WIDGET(board), cr,
                 &(ArtText){number, MAX(12, size.cell * 0.3), TRUE, PANGO_ALIGN_CENTER},
                 &(GdkRectangle){size.rim + column * size.cell, size.cell / 3, size.cell,
                                 size.cell * 2 / 3});
    }
    cairo_new_path(cr);
}

static void draw_board(BoardGrid *grid, cairo_t *cr)
{
    FourBoard *board = FOUR_BOARD(grid);
    Measures size = measures_of(board);
    draw_numbers(board, cr, size);
    cairo_translate(cr, size.rim + size.cell * 0.5, size.rim + size.cell * 1.5);
    cairo_scale(cr, size.cell, size.cell);
    int aimed = aimed_column(board);
    if (aimed != NO_MOVE) {
        art_disc(cr, grid_turn(grid_of(board)), aimed, -1 - RIM, HOLE_RADIUS, 1);
        art_disc(cr, grid_turn(grid_of(board)), aimed, landing_row(board, aimed), HOLE_RADIUS, 0.2);
    }
    draw_discs(board, cr);
    draw_frame(board, cr);
    draw_marks(board, cr);
}

void four_board_draw_icon(cairo_t *cr)
{
    static const char rows[][4] = {"..a", ".ab", "abb"};
    paint_set_colour(cr, 0x27324a, 1);
    paint_rounded_rectangle(cr, 0.03, 0.03, 0.94, 0.94, 0.18);
    cairo_fill(cr);
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            char disc = rows[row][column];
            paint_set_colour(cr, disc == 'a' ? GOLD : disc == 'b' ? 0xf0564a : 0x55627f, 1);
            paint_circle(cr, 0.22 + 0.28 * column, 0.22 + 0.28 * row, 0.115);
            cairo_fill(cr);
        }
    }
}

static char *describe_cell(BoardGrid *grid, int column, int row)
{
    FourBoard *board = FOUR_BOARD(grid);
    const char *names[2] = {board->scene->names[PLAYER_A], board->scene->names[PLAYER_B]};
    if (board->scene->me != PLAYER_NONE)
        names[board->scene->me] = C_("player", "You");
    g_autofree char *name =
        four_name_cell(grid_of(board), (guint)column, (guint)(FOUR_ROWS - 1 - row), names);
    const char *note = NULL;
    if (winning_line(board) & cell_at(column, row))
        note = _("in the winning line");
    else if (is_last(board, column, row))
        note = _("the last disc");
    else if (column == board->better && row == landing_row(board, column))
        note = _("the better move");
    return g_strjoin(", ", name, note, NULL);
}

static void activate_cell(BoardGrid *grid, int column, int row)
{
    FourBoard *board = FOUR_BOARD(grid);
    const Scene *scene = board->scene;
    g_autofree char *refusal = NULL;
    if (scene->can_move && landing_row(board, column) >= 0) {
        latency_pressed(GTK_WIDGET(board));
        g_signal_emit(board, move_chosen_signal, 0, (guint)column);
    } else if (scene->can_move) {
        refusal = g_strdup_printf(_("Column %d is full. Choose another."), column + 1);
    } else if (scene->me != PLAYER_NONE && !scene_is_over(scene) && !scene_is_my_turn(scene)) {
        refusal = wording_turn(scene->names[scene->position.standing.turn]);
    }
    if (refusal)
        announce(GTK_WIDGET(board), refusal);
}

static void aim(FourBoard *board, int column, gboolean by_pointer)
{
    if (column != board->lane_column)
        gtk_widget_queue_draw(GTK_WIDGET(board));
    board->lane_column = column;
    board->is_aimed_by_pointer = by_pointer;
}

static void cursor_moved(BoardGrid *grid)
{
    int column = 0;
    int row = 0;
    board_grid_get_cursor(grid, &column, &row);
    aim(FOUR_BOARD(grid), column, FALSE);
}

/* The lane counts as part of its column. */
static int column_at(GtkWidget *board, double x)
{
    Measures size = measures_of(board);
    return CLAMP((int)(x - size.rim) / size.cell, 0, FOUR_COLUMNS - 1);
}

static gboolean motion_notify(GtkWidget *widget, GdkEventMotion *event)
{
    aim(FOUR_BOARD(widget), column_at(widget, event->x), TRUE);
    return GDK_EVENT_PROPAGATE;
}

static gboolean leave_notify(GtkWidget *widget, GdkEventCrossing *event)
{
    if (FOUR_BOARD(widget)->is_aimed_by_pointer)
        aim(FOUR_BOARD(widget), NO_MOVE, TRUE);
    return GDK_EVENT_PROPAGATE;
}

static gboolean button_press(GtkWidget *widget, GdkEventButton *event)
{
    if (event->button != GDK_BUTTON_PRIMARY || event->type != GDK_BUTTON_PRESS)
        return GDK_EVENT_PROPAGATE;
    int column = column_at(widget, event->x);
    gtk_widget_grab_focus(widget);
    board_grid_activate(BOARD_GRID(widget), column,
                        MAX(0, landing_row(FOUR_BOARD(widget), column)));
    aim(FOUR_BOARD(widget), column, TRUE);
    return GDK_EVENT_STOP;
}

/* A digit only aims, since it may be the start of a line of chat. */
static gboolean key_press(GtkWidget *widget, GdkEventKey *event)
{
    int column = (int)gdk_keyval_to_unicode(event->keyval) - '1';
    if (event->state & (GDK_CONTROL_MASK | GDK_MOD1_MASK) || column < 0 || column >= FOUR_COLUMNS)
        return GTK_WIDGET_CLASS(four_board_parent_class)->key_press_event(widget, event);
    board_grid_set_cursor(BOARD_GRID(widget), column,
                          MAX(0, landing_row(FOUR_BOARD(widget), column)));
    aim(FOUR_BOARD(widget), column, FALSE);
    return GDK_EVENT_STOP;
}

TypedKind four_board_read_keys(const Position *position, const char *keys)
{
    return keys[0] >= '1' && keys[0] < '1' + FOUR_COLUMNS && !keys[1] ? TYPED_MOVE : TYPED_WORDS;
}

void four_board_update(GtkWidget *widget, gboolean is_hurried)
{
    FourBoard *board = FOUR_BOARD(widget);
    guint moves = board->scene->position.moves;
    if (moves == board->moves + 1) {
        latency_resolved(widget);
        board->drop = animation_start(widget, 0, DROP_MS);
        board->glow =
            winning_line(board) ? animation_start(widget, DROP_MS, GLOW_MS) : (Animation){0};
    } else if (moves != board->moves) {
        board->drop = board->glow = (Animation){0};
    }
    board->moves = moves;
    board_grid_changed(BOARD_GRID(board));
}

void four_board_set_better(GtkWidget *board, int column)
{
    FOUR_BOARD(board)->better = column;
}

void four_board_go_to_last_move(GtkWidget *widget)
{
    FourBoard *board = FOUR_BOARD(widget);
    int column = board->scene->position.last_move;
    if (column != NO_MOVE) {
        gtk_widget_grab_focus(widget);
        board_grid_set_cursor(BOARD_GRID(board), column, landing_row(board, column) + 1);
    }
}

static void four_board_class_init(FourBoardClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->key_press_event = key_press;
    widget_class->button_press_event = button_press;
    widget_class->motion_notify_event = motion_notify;
    widget_class->leave_notify_event = leave_notify;
    BoardGridClass *grid_class = BOARD_GRID_CLASS(class);
    grid_class->draw_board = draw_board;
    grid_class->describe_cell = describe_cell;
    grid_class->activate_cell = activate_cell;
    grid_class->get_cell_area = get_cell_area;
    grid_class->cursor_moved = cursor_moved;
    move_chosen_signal = g_signal_new("move-chosen", FOUR_TYPE_BOARD, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void four_board_init(FourBoard *board)
{
    board->better = NO_MOVE;
}

GtkWidget *four_board_new(const Scene *scene)
{
    FourBoard *board = g_object_new(FOUR_TYPE_BOARD, NULL);
    board->scene = scene;
    board_grid_set_size(BOARD_GRID(board), FOUR_COLUMNS, FOUR_ROWS);
    board_grid_set_cursor(BOARD_GRID(board), FOUR_COLUMNS / 2, FOUR_ROWS - 1);
    board->lane_column = NO_MOVE;
    announce_set_name(GTK_WIDGET(board), _("Board"));
    return GTK_WIDGET(board);
}
