#include "plugin/games/minefield/table/effects.h"

#include <math.h>

#include "plugin/shell/board/paint.h"
#include "plugin/shell/table/art.h"

#define POP_MS 480
#define WAVE_MS 400
#define POP_REACH 2    /* cells beyond the mine */
#define GREATEST_RUN 6 /* a longer one pops no harder */

static gboolean is_pop(const Effects *effects)
{
    const Field *field = &effects->scene->field;
    return cell_is_mine(field->cells[field->last_cell]);
}

static void redraw(const Effects *effects)
{
    const GdkRectangle *reach = &effects->reach;
    gtk_widget_queue_draw_area(effects->board, reach->x, reach->y, reach->width, reach->height);
}

static gboolean on_tick(GtkWidget *widget, GdkFrameClock *clock, void *data)
{
    Effects *effects = data;
    /* The first frame is the one that the player waits for, and has the opened cells alone. */
    if (effects->frames++ > 0) {
        redraw(effects);
    }
    if (animation_progress(effects->animation) < 1) {
        return G_SOURCE_CONTINUE;
    }
    effects->tick = 0;
    return G_SOURCE_REMOVE;
}

/* Not animation_start(), which would redraw the whole board for the sake of one cell. */
void effects_start(Effects *effects, const Frame *frame)
{
    if (!animation_enabled(effects->board) || !gtk_widget_get_mapped(effects->board)) {
        return;
    }
    GdkRectangle reach = frame_cell_area(frame, effects->scene->field.last_cell);
    int beyond = is_pop(effects) ? POP_REACH * frame->cell : 0;
    effects->reach = (GdkRectangle){reach.x - beyond, reach.y - beyond, reach.width + 2 * beyond,
                                    reach.height + 2 * beyond};
    for (int cell = 0; cell < frame->count * frame->count; cell++) {
        GdkRectangle area = frame_cell_area(frame, cell);
        if (effects->opened[cell]) {
            gdk_rectangle_union(&effects->reach, &area, &effects->reach);
        }
    }
    gint64 length = (is_pop(effects) ? POP_MS : WAVE_MS) * G_TIME_SPAN_MILLISECOND;
    effects->animation = (Animation){g_get_monotonic_time(), length};
    effects->frames = 0;
    effects->tick = gtk_widget_add_tick_callback(effects->board, on_tick, effects, NULL);
}

void effects_stop(Effects *effects)
{
    if (effects->tick) {
        gtk_widget_remove_tick_callback(effects->board, effects->tick);
        effects->tick = 0;
        redraw(effects);
    }
    effects->animation = (Animation){0};
}

static void draw_wave(const Effects *effects, const Frame *frame, cairo_t *cr, double progress)
{
    const Field *field = &effects->scene->field;
    GdkRectangle origin = frame_cell_area(frame, field->last_cell);
    double farthest = hypot(effects->reach.width, effects->reach.height);
    for (int cell = 0; cell < frame->count * frame->count; cell++) {
        GdkRectangle area = frame_cell_area(frame, cell);
        double delay = 0.6 * hypot(area.x - origin.x, area.y - origin.y) / farthest;
        double age = (progress - delay) / (1 - delay);
        if (effects->opened[cell] && age > 0) {
            art_use_player_colour(cr, field->last_by, 0.45 * (1 - animation_ease_out(age)));
            cairo_rectangle(cr, area.x + 1, area.y + 1, area.width - 2, area.height - 2);
            cairo_fill(cr);
        }
    }
}

/* Around the origin, in cells. */
static void draw_burst(cairo_t *cr, Player finder, int run, double progress)
{
    double radius = 0.6 + (0.55 + 0.18 * run) * animation_ease_out(progress);
    art_use_player_colour(cr, finder, 1 - progress);
    cairo_set_line_width(cr, 0.14 * (1 - progress));
    paint_circle(cr, 0, 0, radius * 0.82);
    cairo_stroke(cr);
    int sparks = 4 + 2 * run;
    for (int spark = 0; spark < sparks; spark++) {
        double angle = 2 * G_PI * (spark + 0.5) / sparks;
        paint_circle(cr, radius * cos(angle), radius * sin(angle), 0.14 - 0.09 * progress);
    }
    cairo_fill(cr);
}

static void draw_run(const Effects *effects, const Frame *frame, cairo_t *cr, double progress)
{
    const FieldScene *scene = effects->scene;
    GdkRectangle area = frame_cell_area(frame, scene->field.last_cell);
    g_autofree char *count = g_strdup_printf("×%u", scene->trail.run);
    int away = (int)(area.height * (0.8 + 0.35 * animation_ease_out(progress)));
    gboolean is_top_row = scene->field.last_cell < frame->count;
    GdkRectangle box = {area.x - area.width / 8, area.y + area.height / 6, area.width * 5 / 4,
                        area.height * 2 / 3};
    box.y += is_top_row ? away : -away;
    art_pill(effects->board, cr, count, &box, scene->field.last_by);
}

static void draw_pop(const Effects *effects, const Frame *frame, cairo_t *cr, double progress)
{
    const Field *field = &effects->scene->field;
    GdkRectangle area = frame_cell_area(frame, field->last_cell);
    int run = (int)MIN(effects->scene->trail.run, GREATEST_RUN);
    double half = area.width / 2.0;
    cairo_save(cr);
    cairo_translate(cr, area.x + half, area.y + half);
    cairo_save(cr);
    cairo_scale(cr, area.width, area.width);
    draw_burst(cr, field->last_by, run, progress);
    cairo_restore(cr);
    if (progress < 0.6) {
        double size = 1 + (0.3 + 0.04 * run) * sin(G_PI * animation_ease_out(progress / 0.6));
        cairo_scale(cr, size, size);
        skin_draw(cr, SKIN_MARK_FIRST + field->last_by, -half, -half, area.width);
    }
    cairo_restore(cr);
    if (run > 1) {
        draw_run(effects, frame, cr, progress);
    }
}

void effects_draw(const Effects *effects, const Frame *frame, cairo_t *cr)
{
    double progress = animation_progress(effects->animation);
    if (progress < 1 && effects->frames > 1) {
        (is_pop(effects) ? draw_pop : draw_wave)(effects, frame, cr, progress);
    }
}
