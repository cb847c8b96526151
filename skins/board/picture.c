#include "skins/board/picture.h"

#include <glib/gi18n-lib.h>
#include <pango/pangocairo.h>

#include "skins/board/small-png.h"
#include "skins/builtin.h"
#include "skins/paint.h"

/* In pixels. Ten cells and sixteen both fill the field's side. */
#define WIDTH 600
#define FIELD_LEFT 60
#define FIELD_SIDE (WIDTH - 2 * FIELD_LEFT)
#define MARGIN 12
#define SPLIT_SHIFT 10 /* of each half, from the middle */
#define PANEL_HEIGHT 60
#define LETTERS_HEIGHT 44
#define FIELD_TOP (MARGIN + PANEL_HEIGHT + LETTERS_HEIGHT)
#define LINE_HEIGHT 36
#define HEIGHT (FIELD_TOP + FIELD_SIDE + 2 * LINE_HEIGHT + MARGIN + MARGIN / 2)

#define PAPER 0xffffff
#define INK 0x1b2330
#define PLATE 0xf0f1f4
#define FRESH_PLATE 0xd9e8fc
#define GOLD 0xf5b211

static const BuiltinSkin *const skin = &builtin_light;

typedef struct {
    double x, y, width, height;
} Box;

static void write_text(cairo_t *cr, const char *text, int size, PangoAlignment align, Box box)
{
    g_autoptr(PangoLayout) layout = pango_cairo_create_layout(cr);
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans Bold");
    pango_layout_set_text(layout, text, -1);
    pango_layout_set_auto_dir(layout, FALSE);
    /* A long sentence shrinks a little before it is cut. */
    int width = 0;
    int height = 0;
    for (int tried = size; tried == size || (width > box.width && 4 * tried >= 3 * size); tried--) {
        pango_font_description_set_absolute_size(font, tried * PANGO_SCALE);
        pango_layout_set_font_description(layout, font);
        pango_layout_get_pixel_size(layout, &width, &height);
    }
    pango_layout_set_width(layout, (int)box.width * PANGO_SCALE);
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    pango_layout_set_alignment(layout, align);
    /* The news may tell of both players' turns, and then takes two small lines. */
    if (width > box.width && align == PANGO_ALIGN_CENTER) {
        pango_font_description_set_absolute_size(font, 0.62 * size * PANGO_SCALE);
        pango_layout_set_font_description(layout, font);
        pango_layout_set_height(layout, -2);
        pango_layout_get_pixel_size(layout, NULL, &height);
    }
    cairo_move_to(cr, box.x, (int)(box.y + (box.height - height) / 2));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

static void stamp(cairo_t *cr, SkinPicture picture, double x, double y, int size)
{
    cairo_save(cr);
    cairo_translate(cr, x, y);
    builtin_draw(skin, cr, picture, size);
    cairo_restore(cr);
}

static int place_of(const Board *board, Player player)
{
    return player == board_first_player(board) ? 0 : 1;
}

/* The first player's is solid and the second's a ring, so that they differ by more than colour. */
static void draw_disc(cairo_t *cr, int place, double x, double y, int side)
{
    paint_set_colour(cr, skin->colours[SKIN_COLOUR_FIRST + place], 1);
    paint_circle(cr, x + side / 2.0, y + side / 2.0, side * 0.42);
    cairo_fill(cr);
    paint_set_colour(cr, PAPER, place);
    paint_circle(cr, x + side / 2.0, y + side / 2.0, side * 0.17);
    cairo_fill(cr);
}

static void draw_piece(cairo_t *cr, Look look, int place, double x, double y, int side)
{
    if (look == LOOK_DISC)
        draw_disc(cr, place, x, y, side);
    else
        stamp(cr, SKIN_MARK_FIRST + place, x, y, side);
}

static void draw_panel(cairo_t *cr, const Board *board, Player player)
{
    const int badge = PANEL_HEIGHT - 16;
    const int digits = 64;
    int place = place_of(board, player);
    unsigned colour = skin->colours[SKIN_COLOUR_FIRST + place];
    gboolean is_ahead = board->ahead == player;
    Box box = {.y = MARGIN, .width = (WIDTH - 3 * MARGIN) / 2.0, .height = PANEL_HEIGHT};
    box.x = MARGIN + place * (box.width + MARGIN);
    paint_set_colour(cr, colour, is_ahead ? 1 : 0.1);
    paint_rounded_rectangle(cr, box.x, box.y, box.width, box.height, MARGIN);
    cairo_fill(cr);

    cairo_save(cr);
    paint_rounded_rectangle(cr, box.x + 8, box.y + 8, badge, badge, 8);
    cairo_clip(cr);
    paint_set_colour(cr, PAPER, 1);
    cairo_paint(cr);
    draw_piece(cr, board->piece, place, box.x + 8, box.y + 8, badge);
    cairo_restore(cr);

    g_autofree char *score = g_strdup_printf("%u", board->score[player]);
    paint_set_colour(cr, is_ahead ? PAPER : colour, 1);
    box.width -= MARGIN;
    if (board->has_points)
        write_text(cr, score, 42, PANGO_ALIGN_RIGHT, box);
    box.x += PANEL_HEIGHT;
    box.width -= PANEL_HEIGHT + digits;
    write_text(cr, player == board->reader ? C_("score", "You") : board->names[player], 28,
               PANGO_ALIGN_LEFT, box);
}

static void draw_labels(cairo_t *cr, const Board *board, int side)
{
    int size = board->is_split ? side / 2 : MIN(34, side - 4);
    paint_set_colour(cr, INK, 1);
    for (guint column = 0; column < board->columns; column++) {
        g_autofree char *label = board_label(board->column_labels, column);
        Box box = {FIELD_LEFT + column * side, FIELD_TOP - LETTERS_HEIGHT, side, LETTERS_HEIGHT};
        write_text(cr, label, size, PANGO_ALIGN_CENTER, box);
    }
    for (guint row = 0; row < board->rows; row++) {
        g_autofree char *label = board_label(board->row_labels, row);
        Box box = {0, FIELD_TOP + row * side, FIELD_LEFT - 6 - board->is_split * SPLIT_SHIFT, side};
        write_text(cr, label, size, PANGO_ALIGN_RIGHT, box);
        box.x = WIDTH - box.width;
        write_text(cr, label, size, PANGO_ALIGN_LEFT, box);
    }
}

static void draw_peg(cairo_t *cr, guint digit, double x, double y, int side)
{
    PegPaint paint = board_peg_paint(digit);
    paint_set_colour(cr, paint.colour, 1);
    paint_circle(cr, x + side / 2.0, y + side / 2.0, side * 0.46);
    cairo_fill(cr);
    paint_set_colour(cr, paint.ink, 1);
    write_text(cr, (char[]){(char)('0' + digit), '\0'}, side * 2 / 3, PANGO_ALIGN_CENTER,
               (Box){x, y, side, side});
}

/* They lie as a die's five. A grey one is hollow, which shows better when small. */
static void draw_marks(cairo_t *cr, const BoardCell *cell, double x, double y, int side)
{
    static const int places[BOARD_MARKS][2] = {{-1, -1}, {1, -1}, {0, 0}, {-1, 1}, {1, 1}};
    paint_set_colour(cr, cell->is_winning ? GOLD : cell->is_marked ? FRESH_PLATE : PLATE, 1);
    paint_rounded_rectangle(cr, x, y + 1, side, side - 2, side / 6.0);
    cairo_fill(cr);
    cairo_set_line_width(cr, side / 20.0);
    for (int mark = 0; mark < MIN(cell->value + cell->grey, BOARD_MARKS); mark++) {
        gboolean is_black = mark < cell->value;
        paint_circle(cr, x + side * (0.5 + 0.26 * places[mark][0]),
                     y + side * (0.5 + 0.26 * places[mark][1]), side * 0.14);
        paint_set_colour(cr, is_black ? INK : 0xc8c8c8, 1);
        cairo_fill_preserve(cr);
        paint_set_colour(cr, is_black ? INK : 0x707070, 1);
        cairo_stroke(cr);
    }
}

static void draw_look(cairo_t *cr, const Board *board, const BoardCell *cell, double x, double y,
                      int side)
{
    if (cell->owner != PLAYER_NONE) {
        draw_piece(cr, cell->look, place_of(board, cell->owner), x, y, side);
    } else if (cell->look == LOOK_HOLE) {
        paint_set_colour(cr, skin->closed, 0.45);
        paint_circle(cr, x + side / 2.0, y + side / 2.0, side * (board->keypad.keys ? 0.12 : 0.42));
        cairo_fill(cr);
    } else if (cell->look == LOOK_PEG) {
        draw_peg(cr, cell->value, x, y, side);
    } else if (cell->look == LOOK_MARKS) {
        draw_marks(cr, cell, x, y, side);
    } else if (cell->look != LOOK_NOTHING) {
        stamp(cr, cell->look == LOOK_NUMBER ? SKIN_BLANK + cell->value : SKIN_CLOSED, x, y, side);
    }
}

static void draw_cell(cairo_t *cr, const Board *board, guint index, int side)
{
    const BoardCell *cell = &board->cells[index];
    int row = (int)(index / board->columns);
    double x = FIELD_LEFT + (int)(index % board->columns) * side;
    double y = FIELD_TOP + row * side;
    if (board->is_split)
        x += index % board->columns < board->columns / 2 ? -SPLIT_SHIFT : SPLIT_SHIFT;
    draw_look(cr, board, cell, x, y, side);
    paint_set_colour(cr, INK, 1);
    if (cell->look == LOOK_MISSED) {
        paint_circle(cr, x + side / 2.0, y + side / 2.0, side * 0.18);
        cairo_fill(cr);
    }
    if ((cell->is_marked || cell->is_winning) && cell->look != LOOK_MARKS) {
        int line = side / 9;
        cairo_set_line_width(cr, line);
        paint_rounded_rectangle(cr, x + line / 2.0, y + line / 2.0, side - line, side - line,
                                cell->look == LOOK_DISC ? (side - line) / 2.0 : side / 6.0);
        cairo_stroke(cr);
    }
}

static cairo_surface_t *draw(const Board *board)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
    cairo_t *cr = cairo_create(surface);
    /* Coloured fringes would be wrong on a phone, and cost bytes. */
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_set_font_options(cr, options);
    cairo_font_options_destroy(options);
    paint_set_colour(cr, PAPER, 1);
    cairo_paint(cr);

    int side = FIELD_SIDE / (int)MAX(board->columns, board->rows);
    draw_panel(cr, board, PLAYER_A);
    draw_panel(cr, board, PLAYER_B);
    draw_labels(cr, board, side);
    for (guint cell = 0; cell < board->columns * board->rows; cell++)
        draw_cell(cr, board, cell, side);

    Box line = {MARGIN, FIELD_TOP + FIELD_SIDE + MARGIN / 2.0, WIDTH - 2 * MARGIN, LINE_HEIGHT};
    paint_set_colour(cr, INK, 1);
    write_text(cr, board->news, 26, PANGO_ALIGN_CENTER, line);
    line.y += LINE_HEIGHT;
    if (board->ahead != PLAYER_NONE)
        paint_set_colour(cr, skin->colours[SKIN_COLOUR_FIRST + place_of(board, board->ahead)], 1);
    write_text(cr, board->status, 30, PANGO_ALIGN_CENTER, line);
    cairo_destroy(cr);
    return surface;
}

/* Compressing takes longer than a frame. */
static void compress(GTask *task, void *source, void *surface, GCancellable *cancellable)
{
    g_task_return_pointer(task, small_png_from(surface), (GDestroyNotify)g_bytes_unref);
}

void board_picture_draw(const Board *board, GCancellable *cancellable, GAsyncReadyCallback done,
                        void *data)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, done, data);
    g_task_set_task_data(task, draw(board), (GDestroyNotify)cairo_surface_destroy);
    g_task_run_in_thread(task, compress);
}
