#include "plugin/games/puzzle/rules/likeness.h"

#include <glib/gi18n.h>
#include <math.h>

#define CHANNELS 3
/* Of 255. Covers JPEG's noise, and is about what an eye can tell between cells that lie apart. */
#define TOLERANCE 8
#define SAMPLES_ACROSS_PICTURE 320
#define MAX_PICTURE_RATIO 6.0
/* The most mixed of this many shuffles is dealt, so that a small board is never nearly solved. */
#define CANDIDATES 4
/* If one tile stands out, at least half of all shuffles look unsolved. */
#define MAX_ATTEMPTS 64

struct PuzzleLikeness {
    PuzzleRules rules;
    int side;        /* each tile is averaged down to side x side samples */
    guint8 *samples; /* tile by tile, row by row */
};

PuzzleArea puzzle_likeness_crop(const PuzzleRules *rules, int width, int height)
{
    double ratio = CLAMP((double)width / height, 1 / MAX_PICTURE_RATIO, MAX_PICTURE_RATIO);
    if (rules->turn_step == 1)
        ratio = (double)rules->cols / rules->rows;
    double kept_width = MIN(width, height * ratio), kept_height = MIN(height, width / ratio);
    return (PuzzleArea){(width - kept_width) / 2, (height - kept_height) / 2, kept_width,
                        kept_height};
}

/* Weighs pixels by how much of them is covered, so that a turned area gives the same colour. */
static void average(const PuzzlePixels *pixels, PuzzleArea area, guint8 *colour)
{
    double sum[CHANNELS] = {0}, right = area.x + area.width, bottom = area.y + area.height;
    int end_x = MIN((int)ceil(right), pixels->width),
        end_y = MIN((int)ceil(bottom), pixels->height);
    for (int y = (int)area.y; y < end_y; y++) {
        const guint8 *row = pixels->bytes + (size_t)y * pixels->stride;
        double height = MIN(y + 1, bottom) - MAX(y, area.y);
        for (int x = (int)area.x; x < end_x; x++) {
            double weight = height * (MIN(x + 1, right) - MAX(x, area.x));
            for (int channel = 0; channel < CHANNELS; channel++)
                sum[channel] += weight * row[x * CHANNELS + channel];
        }
    }
    for (int channel = 0; channel < CHANNELS; channel++)
        colour[channel] = (guint8)lround(sum[channel] / (area.width * area.height));
}

static guint8 *sample_at(const PuzzleLikeness *likeness, int tile, int x, int y)
{
    return likeness->samples +
           (size_t)((tile * likeness->side + y) * likeness->side + x) * CHANNELS;
}

static void sample_tile(PuzzleLikeness *likeness, const PuzzlePixels *pixels, int tile,
                        PuzzleArea area)
{
    /* The outermost pixels are blended with the neighbours when a picture is scaled. */
    double rim = MIN(area.width, area.height) >= 12 ? 1.5 : 0;
    double width = (area.width - 2 * rim) / likeness->side;
    double height = (area.height - 2 * rim) / likeness->side;
    for (int y = 0; y < likeness->side; y++)
        for (int x = 0; x < likeness->side; x++)
            average(
                pixels,
                (PuzzleArea){area.x + rim + x * width, area.y + rim + y * height, width, height},
                sample_at(likeness, tile, x, y));
}

PuzzleLikeness *puzzle_likeness_new(const PuzzlePixels *pixels, const PuzzleRules *rules)
{
    PuzzleLikeness *likeness = g_new0(PuzzleLikeness, 1);
    likeness->rules = *rules;
    likeness->side = MIN(SAMPLES_ACROSS_PICTURE / MAX(rules->cols, rules->rows), 48);
    likeness->samples =
        g_malloc_n(puzzle_rules_cells(rules), (size_t)likeness->side * likeness->side * CHANNELS);

    PuzzleArea crop = puzzle_likeness_crop(rules, pixels->width, pixels->height);
    double width = crop.width / rules->cols, height = crop.height / rules->rows;
    for (int row = 0; row < rules->rows; row++)
        for (int col = 0; col < rules->cols; col++)
            sample_tile(likeness, pixels, row * rules->cols + col,
                        (PuzzleArea){crop.x + col * width, crop.y + row * height, width, height});
    return likeness;
}

void puzzle_likeness_free(PuzzleLikeness *likeness)
{
    g_free(likeness->samples);
    g_free(likeness);
}

const PuzzleRules *puzzle_likeness_rules(const PuzzleLikeness *likeness)
{
    return &likeness->rules;
}

static const guint8 *disc_sample(const PuzzleLikeness *likeness, PuzzleTile tile, int x, int y)
{
    double middle = (likeness->side - 1) / 2.0, right = x - middle, down = y - middle;
    if (hypot(right, down) > middle)
        return sample_at(likeness, tile.home, x, y);
    double angle = 2 * G_PI * tile.turns / likeness->rules.disc_angles;
    return sample_at(likeness, tile.home,
                     (int)lround(middle + right * cos(angle) + down * sin(angle)),
                     (int)lround(middle - right * sin(angle) + down * cos(angle)));
}

/* The sample that shows at (x, y) of a turned tile. */
static const guint8 *turned_sample(const PuzzleLikeness *likeness, PuzzleTile tile, int x, int y)
{
    if (likeness->rules.disc_angles)
        return disc_sample(likeness, tile, x, y);
    int last = likeness->side - 1;
    const int xs[] = {x, y, last - x, last - y}, ys[] = {y, last - x, last - y, x};
    return sample_at(likeness, tile.home, xs[tile.turns], ys[tile.turns]);
}

gboolean puzzle_likeness_fit(const PuzzleLikeness *likeness, PuzzleTile tile, int cell)
{
    if (tile.home == cell && tile.turns == 0)
        return TRUE;
    int missing = puzzle_rules_missing(&likeness->rules);
    if (tile.home == missing || cell == missing)
        return FALSE;
    for (int y = 0; y < likeness->side; y++) {
        for (int x = 0; x < likeness->side; x++) {
            const guint8 *shown = turned_sample(likeness, tile, x, y);
            const guint8 *wanted = sample_at(likeness, cell, x, y);
            for (int channel = 0; channel < CHANNELS; channel++)
                if (abs(shown[channel] - wanted[channel]) > TOLERANCE)
                    return FALSE;
        }
    }
    return TRUE;
}

int puzzle_likeness_count_wrong(const PuzzleLikeness *likeness, const PuzzleBoard *board)
{
    int wrong = 0;
    for (int cell = 0; cell < puzzle_rules_cells(&board->rules); cell++)
        wrong += !puzzle_likeness_fit(likeness, board->tiles[cell], cell);
    return wrong;
}

gboolean puzzle_likeness_shuffle(const PuzzleLikeness *likeness, GRand *random, PuzzleBoard *board,
                                 GError **error)
{
    PuzzleBoard trial = {.rules = likeness->rules};
    int most = 0;
    for (int attempt = 0; attempt < (most ? CANDIDATES : MAX_ATTEMPTS); attempt++) {
        puzzle_board_scatter(&trial, random);
        int wrong = puzzle_likeness_count_wrong(likeness, &trial);
        if (wrong > most) {
            most = wrong;
            *board = trial;
        }
    }
    if (!most)
        g_set_error_literal(error, PUZZLE_ERROR, PUZZLE_ERROR_TOO_PLAIN,
                            _("This picture is too plain: however it is shuffled, it looks the "
                              "same. Choose another picture or other rules."));
    return most > 0;
}
