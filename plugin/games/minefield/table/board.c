#include "plugin/games/minefield/table/board.h"

#include <glib/gi18n.h>

#include "plugin/games/minefield/table/cell-art.h"
#include "plugin/games/minefield/table/effects.h"
#include "plugin/games/minefield/table/narration.h"
#include "plugin/shell/board/paint.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/table/art.h"
#include "plugin/shell/table/latency.h"

#define REPLY_MS 1400

struct _MineBoard {
    BoardGrid parent;
    FieldScene scene;
    CellLook looks[FIELD_MAX_CELLS];
    guint clicks;
    Player band[2];     /* the mover and the viewer that the band was drawn for */
    gboolean typed_one; /* the last key was a 1 that may begin a row from 10 to 16 */
    Effects effects;

    /* To a click out of turn. */
    char *reply;
    GdkRectangle reply_area;
    guint reply_timer;
};

G_DEFINE_FINAL_TYPE(MineBoard, mine_board, BOARD_TYPE_GRID)

static guint move_chosen_signal;

static int side_of(const MineBoard *board)
{
    return board->scene.field.shape.columns;
}

static Frame frame_of(MineBoard *board)
{
    return frame_fit(board->scene.field.shape, gtk_widget_get_allocated_width(GTK_WIDGET(board)));
}

static void get_cell_area(BoardGrid *grid, int column, int row, GdkRectangle *area)
{
    Frame frame = frame_of(MINE_BOARD(grid));
    *area = frame_cell_area(&frame, row * frame.count + column);
}

static void draw_hover(MineBoard *board, cairo_t *cr, const Frame *frame)
{
    int column = 0;
    int row = 0;
    if (board->scene.table->can_move && board_grid_get_hover(BOARD_GRID(board), &column, &row) &&
        board->looks[row * frame->count + column].value == CELL_CLOSED) {
        GdkRectangle area = frame_cell_area(frame, row * frame->count + column);
        cell_art_draw_hover(cr, board->scene.field.turn, &area);
    }
}

/* The clip's extents alone would take in the whole field for two cells far apart. */
static gboolean is_exposed(const cairo_rectangle_list_t *clip, const GdkRectangle *area)
{
    for (int index = 0; index < clip->num_rectangles; index++) {
        const cairo_rectangle_t *part = &clip->rectangles[index];
        if (part->x < area->x + area->width && area->x < part->x + part->width &&
            part->y < area->y + area->height && area->y < part->y + part->height) {
            return TRUE;
        }
    }
    return clip->status != CAIRO_STATUS_SUCCESS;
}

static void draw_board(BoardGrid *grid, cairo_t *cr)
{
    MineBoard *board = MINE_BOARD(grid);
    Frame frame = frame_of(board);
    GdkRectangle clip;
    GdkRectangle field = frame_field_area(&frame);
    gdk_cairo_get_clip_rectangle(cr, &clip);
    if (MIN(clip.x, clip.y) <= field.x ||
        MAX(clip.x + clip.width, clip.y + clip.height) >= field.x + field.width) {
        frame_draw_band(&frame, GTK_WIDGET(grid), cr, &board->scene);
    }
    art_use_skin_colour(cr, SKIN_COLOUR_FIELD, 1);
    paint_rounded_rectangle(cr, field.x, field.y, field.width, field.height, frame.rim * 2.4);
    cairo_fill(cr);

    cairo_rectangle_list_t *exposed = cairo_copy_clip_rectangle_list(cr);
    for (int cell = 0; cell < frame.count * frame.count; cell++) {
        GdkRectangle area = frame_cell_area(&frame, cell);
        if (is_exposed(exposed, &area)) {
            cell_art_draw(GTK_WIDGET(grid), cr, &board->looks[cell], &area);
        }
    }
    cairo_rectangle_list_destroy(exposed);
    draw_hover(board, cr, &frame);
    effects_draw(&board->effects, &frame, cr);
    if (board->reply) {
        art_pill(GTK_WIDGET(grid), cr, board->reply, &board->reply_area, PLAYER_NONE);
    }
}

static char *describe_cell(BoardGrid *grid, int column, int row)
{
    MineBoard *board = MINE_BOARD(grid);
    const FieldScene *scene = &board->scene;
    guint cell = (guint)(row * side_of(board) + column);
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
    if (scene->table->me != PLAYER_NONE && look->value == CELL_MINE_A + (int)scene->table->me) {
        /* Translators: %s is a cell's name, such as C7. */
        return g_strdup_printf(_("%s, mine found by you"), name);
    }
    return narration_cell(&scene->field, cell, scene->table->names);
}

static void redraw_reply(MineBoard *board)
{
    const GdkRectangle *area = &board->reply_area;
    gtk_widget_queue_draw_area(GTK_WIDGET(board), area->x, area->y, area->width, area->height);
}

static void drop_reply(void *data)
{
    MineBoard *board = data;
    g_clear_handle_id(&board->reply_timer, g_source_remove);
    if (board->reply) {
        g_clear_pointer(&board->reply, g_free);
        redraw_reply(board);
    }
}

/* Beside the cell, which is where the player is looking. */
static void reply_to_click(MineBoard *board, int cell)
{
    const FieldScene *scene = &board->scene;
    drop_reply(board);
    board->reply = scene_is_my_turn(scene->table)
                       ? g_strdup(_("The game is paused"))
                       : wording_turn(scene->table->names[scene->field.turn]);
    Frame frame = frame_of(board);
    GdkRectangle area = frame_cell_area(&frame, cell);
    int height = CLAMP(frame.cell * 4 / 5, 20, 30);
    int width = MIN(frame.side, height + height * (int)g_utf8_strlen(board->reply, -1) * 2 / 5);
    board->reply_area = (GdkRectangle){
        CLAMP(area.x + (area.width - width) / 2, 0, frame.side - width),
        area.y >= height + 2 ? area.y - height - 2 : area.y + area.height + 2, width, height};
    board->reply_timer = g_timeout_add_once(REPLY_MS, drop_reply, board);
    redraw_reply(board);
    announce(GTK_WIDGET(board), board->reply);
}

static void activate_cell(BoardGrid *grid, int column, int row)
{
    MineBoard *board = MINE_BOARD(grid);
    const FieldScene *scene = &board->scene;
    int cell = row * side_of(board) + column;
    if (!field_can_open(&scene->field, (guint)cell)) {
        return;
    }
    if (scene->table->can_move) {
        latency_pressed(GTK_WIDGET(board));
        g_signal_emit(board, move_chosen_signal, 0, (guint)cell);
    } else if (scene->table->me != PLAYER_NONE && !scene_is_over(scene->table) &&
               !scene->notes.has_odds && scene->table->pending_move == FIELD_NO_CELL) {
        reply_to_click(board, cell);
    }
}

/* Typing a cell's name, such as C7 or P16, takes the cursor there. */
static gboolean key_press(GtkWidget *widget, GdkEventKey *event)
{
    MineBoard *board = MINE_BOARD(widget);
    gboolean plain = !(event->state & (GDK_CONTROL_MASK | GDK_MOD1_MASK));
    gunichar typed = gdk_keyval_to_unicode(event->keyval);
    char key = plain && typed <= G_MAXINT8 ? g_ascii_toupper((char)typed) : '\0';
    gboolean after_one = board->typed_one;
    board->typed_one = event->is_modifier ? after_one : key == '1' && !after_one;

    int column = 0;
    int row = 0;
    board_grid_get_cursor(BOARD_GRID(board), &column, &row);
    if (key >= 'A' && key < 'A' + side_of(board)) {
        column = key - 'A';
    } else if (after_one && key >= '0' && key <= '0' + side_of(board) - 10) {
        row = 10 + key - '1';
    } else if (key >= '1' && key <= '9') {
        row = key - '1';
    } else {
        return GTK_WIDGET_CLASS(mine_board_parent_class)->key_press_event(widget, event);
    }
    board_grid_set_cursor(BOARD_GRID(board), column, row);
    return GDK_EVENT_STOP;
}

static void follow_shape(MineBoard *board)
{
    int side = side_of(board);
    if (side != board_grid_get_columns(BOARD_GRID(board))) {
        effects_stop(&board->effects);
        board_grid_set_size(BOARD_GRID(board), side, side);
        board_grid_set_cursor(BOARD_GRID(board), side / 2 - 1, side / 2 - 1);
        gtk_widget_queue_resize(GTK_WIDGET(board));
    }
}

static void follow_clicks(MineBoard *board)
{
    const FieldScene *scene = &board->scene;
    guint clicks = scene->field.clicks;
    /* So that no frame is under way when the result comes. */
    if (clicks != board->clicks || scene->table->pending_move != FIELD_NO_CELL) {
        effects_stop(&board->effects);
    }
    if (clicks == board->clicks + 1) {
        for (guint cell = 0; cell < field_cell_count(&scene->field); cell++) {
            board->effects.opened[cell] = board->looks[cell].value != scene->field.cells[cell];
        }
        Frame frame = frame_of(board);
        effects_start(&board->effects, &frame);
    }
    if (clicks > board->clicks) {
        latency_resolved(GTK_WIDGET(board));
    }
    board->clicks = clicks;
}

static void update_cells(MineBoard *board)
{
    BoardGrid *grid = BOARD_GRID(board);
    int side = side_of(board);
    follow_shape(board);
    follow_clicks(board);
    if (board->scene.table->can_move || scene_is_over(board->scene.table)) {
        drop_reply(board);
    }
    for (int cell = 0; cell < side * side; cell++) {
        CellLook look = cell_art_look(&board->scene, (guint)cell);
        if (memcmp(&look, &board->looks[cell], sizeof look) != 0) {
            board->looks[cell] = look;
            board_grid_redraw_cell(grid, cell % side, cell / side);
        }
    }
    int column = 0;
    int row = 0;
    if (board_grid_get_hover(grid, &column, &row)) {
        board_grid_redraw_cell(grid, column, row);
    }
}

static void update_band(MineBoard *board)
{
    const FieldScene *scene = &board->scene;
    Player mover = scene_is_over(scene->table) ? PLAYER_NONE : scene->field.turn;
    if (mover != board->band[0] || scene->table->me != board->band[1]) {
        board->band[0] = mover;
        board->band[1] = scene->table->me;
        Frame frame = frame_of(board);
        frame_redraw_band(&frame, GTK_WIDGET(board));
    }
}

/* The band costs more than the cells do, so a result goes first. */
void mine_board_update(GtkWidget *widget, gboolean is_hurried)
{
    MineBoard *board = MINE_BOARD(widget);
    field_scene_follow(&board->scene);
    update_cells(board);
    if (!is_hurried) {
        board_grid_rename_cells(BOARD_GRID(board));
        update_band(board);
    }
}

void mine_board_set_notes(GtkWidget *widget, const FieldNotes *notes)
{
    MINE_BOARD(widget)->scene.notes = *notes;
}

BoardSize mine_board_fit(const Position *position, int width, int height)
{
    Frame frame = frame_fit(position_field(position)->shape, MIN(width, height));
    return (BoardSize){frame.side, frame.side, frame_field_area(&frame)};
}

void mine_board_go_to_last_move(GtkWidget *widget)
{
    MineBoard *board = MINE_BOARD(widget);
    int cell = board->scene.field.last_cell;
    if (cell != FIELD_NO_CELL) {
        gtk_widget_grab_focus(GTK_WIDGET(board));
        board_grid_set_cursor(BOARD_GRID(board), cell % side_of(board), cell / side_of(board));
    }
}

static void destroy(GtkWidget *widget)
{
    drop_reply(widget);
    GTK_WIDGET_CLASS(mine_board_parent_class)->destroy(widget);
}

static void mine_board_class_init(MineBoardClass *class)
{
    GTK_WIDGET_CLASS(class)->key_press_event = key_press;
    GTK_WIDGET_CLASS(class)->destroy = destroy;
    BoardGridClass *grid_class = BOARD_GRID_CLASS(class);
    grid_class->draw_board = draw_board;
    grid_class->describe_cell = describe_cell;
    grid_class->activate_cell = activate_cell;
    grid_class->get_cell_area = get_cell_area;
    move_chosen_signal = g_signal_new("move-chosen", MINE_TYPE_BOARD, G_SIGNAL_RUN_LAST, 0, NULL,
                                      NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void mine_board_init(MineBoard *board)
{
}

GtkWidget *mine_board_new(const Scene *scene)
{
    MineBoard *board = g_object_new(MINE_TYPE_BOARD, NULL);
    board->scene = (FieldScene){.table = scene, .notes = FIELD_NO_NOTES};
    board->effects = (Effects){.board = GTK_WIDGET(board), .scene = &board->scene};
    mine_board_update(GTK_WIDGET(board), TRUE);
    announce_set_name(GTK_WIDGET(board), _("Field"));
    return GTK_WIDGET(board);
}
