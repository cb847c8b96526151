#include "tests/games/puzzle/drawing.h"

#define SIDE 4

static void draw_pixel(guint8 *pixel, int cell, const char *letters, int x, int y)
{
    int colour = letters ? letters[cell] : cell;
    gboolean corner = !letters || g_ascii_isupper(letters[cell]);
    gboolean stripe = letters && letters[cell] == '=';
    pixel[0] = (guint8)(colour % 20 * 12);
    pixel[1] = (guint8)(colour / 20 * 12);
    pixel[2] = (corner && x < 2 && y < 2) || (stripe && (y == 1 || y == 2)) ? 255 : 0;
}

PuzzleLikeness *drawing_looks(const PuzzleRules *rules, const char *letters)
{
    int width = rules->cols * SIDE, height = rules->rows * SIDE;
    g_autofree guint8 *bytes = g_malloc_n((gsize)width * height, 3);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            draw_pixel(bytes + (gsize)(y * width + x) * 3, y / SIDE * rules->cols + x / SIDE,
                       letters, x % SIDE, y % SIDE);
    return puzzle_likeness_new(&(PuzzlePixels){bytes, width, height, width * 3}, rules);
}
