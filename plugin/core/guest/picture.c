#include "plugin/core/guest/picture.h"

#include <pango/pangocairo.h>

#include "plugin/core/guest/small-png.h"
#include "skins/builtin.h"
#include "skins/paint.h"

/* In pixels. Ten cells and sixteen both fill the field's side. */
#define WIDTH 600
#define FIELD_LEFT 60
#define FIELD_SIDE (WIDTH - 2 * FIELD_LEFT)
#define MARGIN 12
#define PANEL_HEIGHT 60
#define LETTERS_HEIGHT 44
#define FIELD_TOP (MARGIN + PANEL_HEIGHT + LETTERS_HEIGHT)
#define LINE_HEIGHT 36
#define HEIGHT (FIELD_TOP + FIELD_SIDE + 2 * LINE_HEIGHT + MARGIN + MARGIN / 2)

#define PAPER 0xffffff
#define INK 0x1b2330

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

/* The reader keeps the first colour and place from game to game. */
static int place_of(const GuestBoard *board, Player player)
{
    return player == (board->reader == PLAYER_B ? PLAYER_B : PLAYER_A) ? 0 : 1;
}

static void draw_panel(cairo_t *cr, const GuestBoard *board, Player player)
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
    stamp(cr, SKIN_MARK_FIRST + place, box.x + 8, box.y + 8, badge);
    cairo_restore(cr);

    g_autofree char *score = g_strdup_printf("%u", board->field.score[player]);
    paint_set_colour(cr, is_ahead ? PAPER : colour, 1);
    box.width -= MARGIN;
    write_text(cr, score, 42, PANGO_ALIGN_RIGHT, box);
    box.x += PANEL_HEIGHT;
    box.width -= PANEL_HEIGHT + digits;
    write_text(cr, board->labels[player], 28, PANGO_ALIGN_LEFT, box);
}

static void draw_coordinates(cairo_t *cr, FieldShape shape, int side)
{
    int size = MIN(34, side - 4);
    paint_set_colour(cr, INK, 1);
    for (int column = 0; column < shape.columns; column++) {
        const char letter[] = {(char)('A' + column), '\0'};
        Box box = {FIELD_LEFT + column * side, FIELD_TOP - LETTERS_HEIGHT, side, LETTERS_HEIGHT};
        write_text(cr, letter, size, PANGO_ALIGN_CENTER, box);
    }
    for (int row = 0; row < shape.rows; row++) {
        g_autofree char *number = g_strdup_printf("%d", row + 1);
        Box box = {0, FIELD_TOP + row * side, FIELD_LEFT - 6, side};
        write_text(cr, number, size, PANGO_ALIGN_RIGHT, box);
        box.x = WIDTH - box.width;
        write_text(cr, number, size, PANGO_ALIGN_LEFT, box);
    }
}

static void draw_cell(cairo_t *cr, const GuestBoard *board, guint cell, int side)
{
    guint8 content = board->field.cells[cell];
    int row = (int)(cell / board->field.shape.columns);
    double x = FIELD_LEFT + (int)(cell % board->field.shape.columns) * side;
    double y = FIELD_TOP + row * side;
    if (cell_is_mine(content))
        content = SKIN_MARK_FIRST + place_of(board, content == CELL_MINE_A ? PLAYER_A : PLAYER_B);
    stamp(cr, content, x, y, side);
    paint_set_colour(cr, INK, 1);
    if (content == CELL_CLOSED && board->unfound.mine[cell]) {
        paint_circle(cr, x + side / 2.0, y + side / 2.0, side * 0.18);
        cairo_fill(cr);
    }
    if (board->marked[cell]) {
        int line = side / 9;
        cairo_set_line_width(cr, line);
        paint_rounded_rectangle(cr, x + line / 2.0, y + line / 2.0, side - line, side - line,
                                side / 6.0);
        cairo_stroke(cr);
    }
}

static cairo_surface_t *draw(const GuestBoard *board)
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

    int side = FIELD_SIDE / MAX(board->field.shape.columns, board->field.shape.rows);
    draw_panel(cr, board, PLAYER_A);
    draw_panel(cr, board, PLAYER_B);
    draw_coordinates(cr, board->field.shape, side);
    for (guint cell = 0; cell < field_cell_count(&board->field); cell++)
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

void guest_picture_draw_async(const GuestBoard *board, GCancellable *cancellable,
                              GAsyncReadyCallback done, void *data)
{
    g_autoptr(GTask) task = g_task_new(NULL, cancellable, done, data);
    g_task_set_task_data(task, draw(board), (GDestroyNotify)cairo_surface_destroy);
    g_task_run_in_thread(task, compress);
}

GBytes *guest_picture_draw_finish(GAsyncResult *result)
{
    return g_task_propagate_pointer(G_TASK(result), NULL);
}
