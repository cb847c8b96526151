#include "plugin/games/minefield/table/cell-art.h"

#include <math.h>

#include "plugin/games/minefield/table/mine-art.h"
#include "plugin/games/minefield/table/narration.h"
#include "plugin/shell/board/paint.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/table/art.h"

#define CORNER 0.18

CellLook cell_art_look(const FieldScene *scene, guint cell)
{
    const Field *field = &scene->field;
    gboolean closed = field->cells[cell] == CELL_CLOSED;
    return (CellLook){
        .value = field->cells[cell],
        .unfound = closed && scene->unfound.mine[cell],
        .last = field->last_cell == (int)cell,
        .mark = scene->trail.marks[cell],
        .marked = scene->trail.marks[cell] == TRAIL_SPREAD ? scene->trail.marked : PLAYER_NONE,
        .pending = closed && scene->table->pending_move == (int)cell ? field->turn : PLAYER_NONE,
        .next = scene->notes.next_cell == (int)cell ? field->turn : PLAYER_NONE,
        .percent =
            closed && scene->notes.has_odds ? narration_percent(scene->notes.odds[cell]) : -1,
        .plain = scene->notes.has_odds && scene->notes.odds[cell] == scene->notes.base_rate,
        .better = scene->notes.better_cell == (int)cell,
    };
}

static void outline(cairo_t *cr, const GdkRectangle *area, double inset)
{
    double size = area->width - 2 * inset;
    paint_rounded_rectangle(cr, area->x + inset, area->y + inset, size, size, size * CORNER);
}

static double gap(const GdkRectangle *area)
{
    return MAX(1, round(area->width / 32.0));
}

static void stroke_ring(cairo_t *cr, const GdkRectangle *area)
{
    double width = MAX(2, round(area->width / 11.0));
    outline(cr, area, width / 2);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

/* Still, so that no frame is under way when the result comes. */
static void draw_pending(cairo_t *cr, Player player, const GdkRectangle *area)
{
    art_use_player_colour(cr, player, 1);
    for (int dot = -1; dot <= 1; dot++) {
        paint_circle(cr, area->x + area->width * (0.5 + dot * 0.2), area->y + area->height / 2.0,
                     area->width * 0.065);
        cairo_fill(cr);
    }
    stroke_ring(cr, area);
}

/* In a hue that neither player has, and so that lightness alone gives the order. */
static void use_heat(cairo_t *cr, int percent)
{
    static const double LIGHT[][3] = {{0.84, 0.83, 0.91}, {0.52, 0.06, 0.50}};
    static const double DARK[][3] = {{0.29, 0.29, 0.40}, {0.98, 0.62, 0.95}};
    const double(*ends)[3] = theme_is_dark() ? DARK : LIGHT;
    double part = percent / 100.0;
    double mixed[3];
    for (int channel = 0; channel < 3; channel++) {
        mixed[channel] = ends[0][channel] + (ends[1][channel] - ends[0][channel]) * part;
    }
    cairo_set_source_rgb(cr, mixed[0], mixed[1], mixed[2]);
}

static void draw_odds(GtkWidget *board, cairo_t *cr, int percent, const GdkRectangle *area)
{
    use_heat(cr, percent);
    outline(cr, area, gap(area));
    cairo_fill(cr);
    gboolean on_dark = theme_is_dark() ? percent < 42 : percent >= 60;
    paint_set_colour(cr, on_dark ? 0xffffff : 0x140a18,
                     percent == 0   ? 0.45
                     : percent < 30 ? 0.85
                                    : 1);
    if (percent == 100) {
        art_mine_shape(cr, area->x + area->width / 2.0, area->y + area->height / 2.0,
                       area->width * 0.3);
        return;
    }
    char digits[sizeof "-2147483648"];
    g_snprintf(digits, sizeof digits, "%d", percent);
    ArtText text = {digits, MAX(9, area->width * 0.36), percent >= 30, PANGO_ALIGN_CENTER};
    art_text(board, cr, &text, area);
}

static void draw_next(cairo_t *cr, Player player, const GdkRectangle *area)
{
    double dash = area->width / 6.0;
    paint_set_colour(cr, 0xffffff, 1);
    stroke_ring(cr, area);
    cairo_set_dash(cr, (double[]){dash, dash / 2}, 2, 0);
    art_use_player_colour(cr, player, 1);
    stroke_ring(cr, area);
    cairo_set_dash(cr, NULL, 0, 0);
}

/* A ring, and a star in the corner, where it leaves the number to be read. */
static void draw_better(cairo_t *cr, const GdkRectangle *area)
{
    guint32 green = theme_is_dark() ? 0x4be07a : 0x00843d;
    double radius = area->width * 0.2;
    paint_set_colour(cr, green, 1);
    stroke_ring(cr, area);
    for (int point = 0; point < 10; point++) {
        double reach = point % 2 ? radius * 0.45 : radius;
        cairo_line_to(cr, area->x + area->width - radius + reach * sin(point * G_PI / 5),
                      area->y + radius - reach * cos(point * G_PI / 5));
    }
    cairo_close_path(cr);
    cairo_set_line_width(cr, MAX(2, radius / 3));
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke_preserve(cr);
    paint_set_colour(cr, 0xffffff, 1);
    cairo_fill(cr);
}

/* Rings for the marked turn's clicks, the last one heavy; a dot on what they opened besides; and
 * a folded corner for the other player's last click. */
static void draw_trail(cairo_t *cr, const CellLook *look, const GdkRectangle *area)
{
    double size = area->width;
    art_use_skin_colour(cr, SKIN_COLOUR_LAST_MOVE, 1);
    if (look->mark == TRAIL_CLICKED && look->last) {
        stroke_ring(cr, area);
    } else if (look->mark == TRAIL_CLICKED) {
        double width = MAX(1.5, size / 16);
        outline(cr, area, gap(area) / 2 + width / 2);
        cairo_set_line_width(cr, width);
        cairo_stroke(cr);
    } else if (look->mark == TRAIL_SPREAD) {
        paint_circle(cr, area->x + size * 0.17, area->y + size * 0.17, MAX(1.2, size * 0.06));
        cairo_fill(cr);
        art_use_player_colour(cr, look->marked, 0.13);
        outline(cr, area, gap(area));
        cairo_fill(cr);
    } else if (look->mark == TRAIL_OTHER) {
        cairo_move_to(cr, area->x + size - gap(area), area->y + size - gap(area));
        cairo_rel_line_to(cr, -0.36 * size, 0);
        cairo_rel_line_to(cr, 0.36 * size, -0.36 * size);
        cairo_close_path(cr);
        cairo_fill_preserve(cr);
        art_use_skin_colour(cr, SKIN_COLOUR_FIELD, 1);
        cairo_set_line_width(cr, 1);
        cairo_stroke(cr);
    }
}

void cell_art_draw(GtkWidget *board, cairo_t *cr, const CellLook *look, const GdkRectangle *area)
{
    G_STATIC_ASSERT((int)CELL_CLOSED == (int)SKIN_CLOSED);
    G_STATIC_ASSERT((int)CELL_MINE_B == (int)SKIN_MARK_SECOND);
    gboolean pending = look->pending != PLAYER_NONE;
    skin_draw(cr, pending ? SKIN_BLANK : (SkinPicture)look->value, area->x, area->y, area->width);
    if (pending) {
        draw_pending(cr, look->pending, area);
    } else if (look->percent >= 0 && !look->plain) {
        draw_odds(board, cr, look->percent, area);
    } else if (look->unfound) {
        art_mine(cr, area->x + area->width / 2.0, area->y + area->height / 2.0, area->width * 0.27,
                 theme_is_dark());
    }
    if (look->next != PLAYER_NONE) {
        draw_next(cr, look->next, area);
    }
    draw_trail(cr, look, area);
    if (look->better) {
        draw_better(cr, area);
    }
}

void cell_art_draw_hover(cairo_t *cr, Player player, const GdkRectangle *area)
{
    art_use_player_colour(cr, player, 0.35);
    outline(cr, area, gap(area));
    cairo_fill(cr);
}
