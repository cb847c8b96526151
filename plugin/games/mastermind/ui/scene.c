#include "plugin/games/mastermind/ui/scene.h"

#include <math.h>

#include "plugin/shell/board/paint.h"
#include "plugin/shell/desktop/theme.h"

/* Lengths in units: the width of an ordinary column. */
#define WIDE_COLUMN 1.5
#define SECRET_GAP 0.3
#define SIDE_MARGIN 0.25
#define NUMBER_HEIGHT 0.75
#define ANSWER_HEIGHT 1.4
#define BOTTOM_MARGIN 0.1
#define MIN_ROW 1.22
#define MAX_ROW 1.6
#define HEADLINE_WIDTH 6.6
#define HEADLINE_HEIGHT 2.2
/* In pixels: a widget that has no size yet still gets cells. */
#define LEAST_WIDTH 200
#define LEAST_HEIGHT 100
#define CONFETTI 56
#define GOLD 0xf5b211

typedef struct {
    unsigned ink, accent, warning, plate, cover;
} Tints;

/* Answers lie on a pale plate in both themes, so that black stays black and grey stays grey. */
static const Tints light = {0x241f31, 0x1c71d8, 0xc64600, 0xffffff, 0x4d5468};
static const Tints dark = {0xffffff, 0x78aeed, 0xffa348, 0xe4e3e0, 0x5d667e};

/* In whole pixels, so that edges are sharp. */
typedef struct {
    int unit, wide, row, answer;
    int left, top;
    int wide_column, secret_column;
} Metrics;

typedef struct {
    const Scene *scene;
    const Tints *tints;
    Metrics metrics;
    GtkWidget *widget;
    cairo_t *cr;
} Canvas;

int scene_secret_column(const Mastermind *game)
{
    return mastermind_columns(game->setup.level);
}

static Metrics measure(const Mastermind *game, GtkWidget *widget)
{
    int width = MAX(gtk_widget_get_allocated_width(widget), LEAST_WIDTH);
    int height = MAX(gtk_widget_get_allocated_height(widget), LEAST_HEIGHT);
    Metrics m = {.secret_column = scene_secret_column(game)};
    m.wide_column =
        game->guess_count - (mastermind_state(game) != MASTERMIND_PLAYING && !game->given_up);
    double across = m.secret_column - 1 + 2 * WIDE_COLUMN + SECRET_GAP;
    double trim = NUMBER_HEIGHT + ANSWER_HEIGHT + BOTTOM_MARGIN;
    m.unit = (int)MIN(width / (across + 2 * SIDE_MARGIN), height / (trim + CODE_PEGS * MIN_ROW));
    m.wide = (int)(m.unit * WIDE_COLUMN);
    m.answer = (int)(m.unit * ANSWER_HEIGHT);
    m.row = (int)MIN((height - trim * m.unit) / CODE_PEGS, MAX_ROW * m.unit);
    m.left = (int)((width - across * m.unit) / 2);
    m.top = (int)((height - trim * m.unit - CODE_PEGS * m.row) / 2 + NUMBER_HEIGHT * m.unit);
    return m;
}

static gboolean is_wide(const Metrics *m, int column)
{
    return column == m->wide_column || column == m->secret_column;
}

static GdkRectangle cell_area(const Metrics *m, int column, int row)
{
    GdkRectangle area = {.x = m->left + column * m->unit,
                         .y = m->top + row * m->row,
                         .width = is_wide(m, column) ? m->wide : m->unit,
                         .height = row == SCENE_ANSWER_ROW ? m->answer : m->row};
    if (column > m->wide_column)
        area.x += m->wide - m->unit;
    if (column < m->secret_column)
        return area;
    area.x += (int)(SECRET_GAP * m->unit);
    return row == SCENE_ANSWER_ROW ? (GdkRectangle){0} : area;
}

GdkRectangle scene_cell_area(const Mastermind *game, GtkWidget *widget, int column, int row)
{
    Metrics metrics = measure(game, widget);
    return cell_area(&metrics, column, row);
}

static double middle_x(GdkRectangle area)
{
    return area.x + area.width / 2.0;
}

static double middle_y(GdkRectangle area)
{
    return area.y + area.height / 2.0;
}

static double peg_radius(const Metrics *m, int column)
{
    return is_wide(m, column) ? 0.44 * MIN(m->row, m->wide) : 0.39 * m->unit;
}

void scene_draw_text(GtkWidget *widget, cairo_t *cr, const char *text, double x, double y,
                     double size)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(widget, text);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_size_new_absolute((int)size * PANGO_SCALE));
    pango_layout_set_attributes(layout, attributes);
    int width = 0;
    int height = 0;
    pango_layout_get_pixel_size(layout, &width, &height);
    cairo_move_to(cr, round(x - width / 2.0), round(y - height / 2.0));
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
}

static void fill(const Canvas *canvas, unsigned colour, double alpha)
{
    paint_set_colour(canvas->cr, colour, alpha);
    cairo_fill(canvas->cr);
}

static void stroke(const Canvas *canvas, unsigned colour, double alpha, double width)
{
    paint_set_colour(canvas->cr, colour, alpha);
    cairo_set_line_width(canvas->cr, width);
    cairo_stroke(canvas->cr);
}

/* The pixels that stay clear on each side of a column. */
static double gutter(const Metrics *m)
{
    return MAX(1, round(m->unit * 0.04));
}

static void trace_column(const Canvas *canvas, int column, int last_row, double inset)
{
    const Metrics *m = &canvas->metrics;
    GdkRectangle last = cell_area(m, column, last_row);
    double top = m->top - gutter(m) + inset;
    double side = gutter(m) + inset;
    double bottom = last.y + last.height + (last_row < SCENE_ANSWER_ROW ? gutter(m) : 0) - inset;
    paint_rounded_rectangle(canvas->cr, last.x + side, top, last.width - 2 * side, bottom - top,
                            m->unit * 0.26 - inset);
}

static void draw_peg(const Canvas *canvas, int column, int place, int colour)
{
    GdkRectangle area = cell_area(&canvas->metrics, column, place);
    pegs_draw(canvas->cr, middle_x(area), middle_y(area), peg_radius(&canvas->metrics, column),
              colour, canvas->scene->style);
}

/* All black dots come before all grey ones, whichever pegs earned them. */
static void draw_answer(const Canvas *canvas, int column)
{
    const Metrics *m = &canvas->metrics;
    cairo_t *cr = canvas->cr;
    GdkRectangle area = cell_area(m, column, SCENE_ANSWER_ROW);
    double inset = 2 * gutter(m);
    paint_rounded_rectangle(cr, area.x + inset, area.y + gutter(m), area.width - 2 * inset,
                            area.height - inset, m->unit * 0.22);
    fill(canvas, canvas->tints->plate, 1);

    CodeScore answer = mastermind_answer(canvas->scene->game, column);
    gboolean newest = column == canvas->scene->game->guess_count - 1;
    double shown = newest ? animation_ease_out(animation_progress(canvas->scene->answering)) : 1;
    double pitch = m->unit * 0.39;
    for (int dot = 0; dot < answer.black + answer.grey; dot++) {
        int line = dot / 2;
        double x = middle_x(area) + (dot == CODE_PEGS - 1 ? 0 : dot % 2 - 0.5) * pitch;
        paint_circle(cr, x, middle_y(area) + (line - 1) * pitch, pitch * 0.43 * shown);
        if (dot < answer.black) {
            fill(canvas, 0x000000, 1);
            continue;
        }
        paint_set_colour(cr, 0xb4b4b4, 1);
        cairo_fill(cr);
        paint_circle(cr, x, middle_y(area) + (line - 1) * pitch, pitch * 0.39 * shown);
        stroke(canvas, 0x777777, shown, pitch * 0.08);
    }
}

static void draw_padlock(const Canvas *canvas, double x, double y, double radius)
{
    cairo_t *cr = canvas->cr;
    paint_circle(cr, x, y, radius);
    fill(canvas, 0xffffff, 1);
    paint_circle(cr, x, y, radius * 0.86);
    fill(canvas, light.ink, 1);
    cairo_rectangle(cr, x - 0.42 * radius, y - 0.1 * radius, 0.84 * radius, 0.6 * radius);
    fill(canvas, 0xffffff, 1);
    paint_circle(cr, x, y - 0.2 * radius, 0.27 * radius);
    stroke(canvas, 0xffffff, 1, 0.16 * radius);
}

static void draw_tick(const Canvas *canvas, GdkRectangle area)
{
    cairo_t *cr = canvas->cr;
    double size = canvas->metrics.unit * 0.32;
    cairo_move_to(cr, middle_x(area) - size, middle_y(area));
    cairo_rel_line_to(cr, 0.7 * size, 0.7 * size);
    cairo_rel_line_to(cr, 1.3 * size, -1.4 * size);
    stroke(canvas, canvas->tints->accent, 1, size * 0.36);
}

static void draw_draft(const Canvas *canvas, int column)
{
    const Mastermind *game = canvas->scene->game;
    const Metrics *m = &canvas->metrics;
    double radius = peg_radius(m, column);
    for (int place = 0; place < CODE_PEGS; place++) {
        GdkRectangle area = cell_area(m, column, place);
        gboolean lit = place == canvas->scene->lit_place;
        paint_circle(canvas->cr, middle_x(area), middle_y(area), radius);
        fill(canvas, canvas->tints->accent, lit ? 0.4 : 0.14);
        paint_circle(canvas->cr, middle_x(area), middle_y(area), radius - (lit ? 0 : gutter(m)));
        stroke(canvas, canvas->tints->accent, 0.9, gutter(m) * (lit ? 3 : 1.4));
        if (place == canvas->scene->next_place) {
            paint_circle(canvas->cr, middle_x(area), middle_y(area), radius * 0.25);
            fill(canvas, canvas->tints->accent, 1);
        }
        if (game->draft[place] != MASTERMIND_NO_PEG)
            draw_peg(canvas, column, place, game->draft[place]);
        if (game->held[place]) {
            draw_padlock(canvas, middle_x(area) + 0.78 * radius, middle_y(area) + 0.6 * radius,
                         0.5 * radius);
        }
    }
    if (mastermind_pegs_set(game) == CODE_PEGS)
        draw_tick(canvas, cell_area(m, column, SCENE_ANSWER_ROW));
}

static void draw_holes(const Canvas *canvas, int column)
{
    for (int place = 0; place < CODE_PEGS; place++) {
        GdkRectangle area = cell_area(&canvas->metrics, column, place);
        paint_circle(canvas->cr, middle_x(area), middle_y(area), canvas->metrics.unit * 0.13);
    }
    fill(canvas, canvas->tints->ink, 0.16);
}

static void draw_column(const Canvas *canvas, int column)
{
    const Mastermind *game = canvas->scene->game;
    const Metrics *m = &canvas->metrics;
    const Tints *tints = canvas->tints;
    gboolean made = column < game->guess_count;
    gboolean wide = column == m->wide_column;
    trace_column(canvas, column, SCENE_ANSWER_ROW, 0);
    if (wide && (made || !canvas->scene->is_read_only))
        fill(canvas, tints->accent, 0.17);
    else
        fill(canvas, tints->ink, made ? 0.11 : 0.05);

    g_autofree char *number = g_strdup_printf("%d", column + 1);
    paint_set_colour(canvas->cr, tints->ink, wide ? 1 : 0.7);
    scene_draw_text(canvas->widget, canvas->cr, number, middle_x(cell_area(m, column, 0)),
                    m->top - m->unit * 0.36, MAX(10, m->unit * 0.36));
    if (made) {
        for (int place = 0; place < CODE_PEGS; place++)
            draw_peg(canvas, column, place, code_peg(game->guesses[column], place));
        draw_answer(canvas, column);
    } else if (wide && !game->given_up && !canvas->scene->is_read_only) {
        draw_draft(canvas, column);
    } else {
        draw_holes(canvas, column);
    }
    if (column == canvas->scene->contradicted) {
        trace_column(canvas, column, SCENE_ANSWER_ROW, 0);
        stroke(canvas, tints->warning, 1, 2 * gutter(m));
    }
}

static void draw_cover(const Canvas *canvas, double lifted)
{
    const Metrics *m = &canvas->metrics;
    cairo_t *cr = canvas->cr;
    cairo_save(cr);
    trace_column(canvas, m->secret_column, CODE_PEGS - 1, 0);
    cairo_clip(cr);
    cairo_translate(cr, 0, -lifted * (CODE_PEGS * m->row + 2 * gutter(m)));
    trace_column(canvas, m->secret_column, CODE_PEGS - 1, 0);
    fill(canvas, canvas->tints->cover, 1);
    paint_set_colour(cr, 0xffffff, 0.9);
    for (int place = 0; place < CODE_PEGS; place++) {
        GdkRectangle area = cell_area(m, m->secret_column, place);
        scene_draw_text(canvas->widget, cr, "?", middle_x(area), middle_y(area), m->unit * 0.7);
    }
    cairo_restore(cr);
}

static void draw_secret(const Canvas *canvas)
{
    const Mastermind *game = canvas->scene->game;
    int column = canvas->metrics.secret_column;
    if (mastermind_state(game) == MASTERMIND_PLAYING) {
        draw_cover(canvas, 0);
        return;
    }
    trace_column(canvas, column, CODE_PEGS - 1, 0);
    fill(canvas, canvas->tints->cover, 0.3);
    for (int place = 0; place < CODE_PEGS; place++)
        draw_peg(canvas, column, place, code_peg(game->setup.secret, place));
    double lifted = animation_ease_in_out(animation_progress(canvas->scene->revealing));
    if (lifted < 1)
        draw_cover(canvas, lifted);
}

/* Gold around a win, and after a loss a frame that draws the eye to the secret. */
static void draw_ending(const Canvas *canvas, double shown)
{
    const Metrics *m = &canvas->metrics;
    gboolean won = mastermind_state(canvas->scene->game) == MASTERMIND_WON;
    if (won)
        trace_column(canvas, m->wide_column, SCENE_ANSWER_ROW, 0);
    trace_column(canvas, m->secret_column, CODE_PEGS - 1, 0);
    stroke(canvas, won ? GOLD : canvas->tints->accent, shown, 3 * gutter(m));
}

/* Over the columns that were not needed, and only if there are enough of them. */
static void draw_headline(const Canvas *canvas, double shown)
{
    const Metrics *m = &canvas->metrics;
    cairo_t *cr = canvas->cr;
    gboolean won = mastermind_state(canvas->scene->game) == MASTERMIND_WON;
    GdkRectangle wide = cell_area(m, m->wide_column, 0),
                 last = cell_area(m, m->secret_column - 1, 0);
    double right = last.x + last.width, left = wide.x + wide.width;
    double width = HEADLINE_WIDTH * m->unit, height = HEADLINE_HEIGHT * m->unit;
    if (right - left < width)
        return;
    cairo_save(cr);
    cairo_push_group(cr);
    cairo_translate(cr, round((left + right) / 2),
                    round(m->top + (CODE_PEGS * m->row + (1 - shown) * m->unit) / 2));
    paint_rounded_rectangle(cr, -width / 2, -height / 2, width, height, m->unit * 0.4);
    paint_set_colour(cr, won ? GOLD : light.ink, 1);
    cairo_fill_preserve(cr);
    stroke(canvas, 0xffffff, 0.9, 2 * gutter(m));

    g_autoptr(PangoLayout) layout =
        gtk_widget_create_pango_layout(canvas->widget, canvas->scene->headline);
    g_autoptr(PangoFontDescription) font = pango_font_description_new();
    pango_font_description_set_weight(font, PANGO_WEIGHT_BOLD);
    pango_font_description_set_absolute_size(font, m->unit * 0.66 * PANGO_SCALE);
    pango_layout_set_font_description(layout, font);
    pango_layout_set_width(layout, (int)(width * PANGO_SCALE));
    pango_layout_set_alignment(layout, PANGO_ALIGN_CENTER);
    int text_height = 0;
    pango_layout_get_pixel_size(layout, NULL, &text_height);
    cairo_move_to(cr, -width / 2, round(-text_height / 2.0));
    paint_set_colour(cr, won ? light.ink : 0xffffff, 1);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
    cairo_pop_group_to_source(cr);
    cairo_paint_with_alpha(cr, shown);
    cairo_restore(cr);
}

/* The secret's pegs, thrown up from the winning column. */
static void draw_confetti(const Canvas *canvas, double time)
{
    const Metrics *m = &canvas->metrics;
    GdkRectangle start = cell_area(m, m->wide_column, CODE_PEGS / 2);
    double width = gtk_widget_get_allocated_width(canvas->widget);
    double height = gtk_widget_get_allocated_height(canvas->widget);
    Code secret = canvas->scene->game->setup.secret;
    g_autoptr(GRand) random = g_rand_new_with_seed(secret);
    for (int i = 0; i < CONFETTI; i++) {
        double landing = g_rand_double_range(random, 0, width),
               throw = g_rand_double_range(random, 1, 3);
        double flown = time * g_rand_double_range(random, 1, 1.6);
        pegs_draw(canvas->cr, middle_x(start) + (landing - middle_x(start)) * flown,
                  middle_y(start) + height * flown * ((throw +0.7) * flown - throw),
                  m->unit * g_rand_double_range(random, 0.16, 0.3), code_peg(secret, i % CODE_PEGS),
                  canvas->scene->style);
    }
}

void scene_draw(const Scene *scene, GtkWidget *widget, cairo_t *cr)
{
    Canvas canvas = {.scene = scene,
                     .tints = theme_is_dark() ? &dark : &light,
                     .metrics = measure(scene->game, widget),
                     .widget = widget,
                     .cr = cr};
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    for (int column = 0; column < canvas.metrics.secret_column; column++)
        draw_column(&canvas, column);
    draw_secret(&canvas);
    double revealed = animation_ease_out(animation_progress(scene->revealing));
    double cheered = animation_progress(scene->cheering);
    if (mastermind_state(scene->game) != MASTERMIND_PLAYING)
        draw_ending(&canvas, revealed);
    if (cheered > 0 && cheered < 1)
        draw_confetti(&canvas, cheered);
    if (scene->headline)
        draw_headline(&canvas, revealed);
    if (scene->dragged_colour != MASTERMIND_NO_PEG) {
        pegs_draw(cr, scene->drag_x, scene->drag_y,
                  peg_radius(&canvas.metrics, canvas.metrics.wide_column), scene->dragged_colour,
                  scene->style);
    }
}
