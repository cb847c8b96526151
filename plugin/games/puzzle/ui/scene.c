#include "plugin/games/puzzle/ui/scene.h"

#include <math.h>

#include "plugin/shell/board/animation.h"
#include "plugin/shell/board/paint.h"

#define INK 0x14161f
#define MARK_COLOUR 0xffd23f
/* The share of the mix by which the last tile sets off after the first. */
#define MIX_STAGGER 0.4

/* Where a tile is drawn, in cells and notches. */
typedef struct {
    double col, row, turns;
    double scale;
    gboolean lifted;
    gboolean marked;
} Pose;

static double between(double from, double to, double progress)
{
    return from + (to - from) * progress;
}

static Pose pose_at(const PuzzleBoard *board, int cell)
{
    int row = cell / board->rules.cols;
    return (Pose){
        .col = cell % board->rules.cols, .row = row, .turns = board->tiles[cell].turns, .scale = 1};
}

static void draw_number(const PuzzleScene *scene, cairo_t *cr, int number)
{
    char text[12];
    int width = 0, height = 0;
    g_snprintf(text, sizeof text, "%d", number);
    pango_layout_set_text(scene->numbers, text, -1);
    pango_layout_get_pixel_size(scene->numbers, &width, &height);
    int side = MIN(scene->cell_width, scene->cell_height), margin = MIN(side / 16, 6);
    int badge = MIN(MAX(width + height / 2, height), scene->cell_width);
    paint_rounded_rectangle(cr, margin, margin, badge, height, height / 4.0);
    paint_set_colour(cr, INK, 0.78);
    cairo_fill(cr);
    cairo_move_to(cr, margin + floor((badge - width) / 2.0), margin);
    paint_set_colour(cr, 0xffffff, 1);
    pango_cairo_show_layout(cr, scene->numbers);
}

/* A line of this width just inside the cell, `inset` from its edge. */
static void draw_frame(const PuzzleScene *scene, cairo_t *cr, int inset, int width)
{
    double offset = inset + width / 2.0;
    cairo_rectangle(cr, offset, offset, scene->cell_width - 2 * offset,
                    scene->cell_height - 2 * offset);
    cairo_set_line_width(cr, width);
    cairo_stroke(cr);
}

static void draw_mark(const PuzzleScene *scene, cairo_t *cr)
{
    /* Wider than the cursor's ring, which is drawn over it. */
    int width = CLAMP(MIN(scene->cell_width, scene->cell_height) / 6, 3, 10);
    paint_set_colour(cr, INK, 0.9);
    draw_frame(scene, cr, 0, width + 2);
    paint_set_colour(cr, MARK_COLOUR, 1);
    draw_frame(scene, cr, 1, width);
}

static void draw_shadow(const PuzzleScene *scene, cairo_t *cr)
{
    paint_set_colour(cr, INK, 0.1);
    for (int spread = 2; spread <= 8; spread += 2) {
        paint_rounded_rectangle(cr, -spread, -spread, scene->cell_width + 2 * spread,
                                scene->cell_height + 2 * spread, spread);
        cairo_fill(cr);
    }
}

/* About the cell's middle. Exact at right angles, so that a tile at rest is copied pixel for pixel.
 */
static void turn(const PuzzleScene *scene, cairo_t *cr, double notches, double scale)
{
    double angle = 2 * G_PI * notches / puzzle_rules_notches(&scene->play->board.rules);
    double sine = round(sin(angle) * 1e6) / 1e6 * scale;
    double cosine = round(cos(angle) * 1e6) / 1e6 * scale;
    cairo_translate(cr, scene->cell_width / 2.0, scene->cell_height / 2.0);
    cairo_transform(cr, &(cairo_matrix_t){cosine, sine, -sine, cosine, 0, 0});
    cairo_translate(cr, -scene->cell_width / 2.0, -scene->cell_height / 2.0);
}

static void draw_turned_disc(const PuzzleScene *scene, cairo_t *cr, GdkPoint origin, double notches)
{
    cairo_save(cr);
    paint_circle(cr, scene->cell_width / 2.0, scene->cell_height / 2.0,
                 MIN(scene->cell_width, scene->cell_height) / 2.0);
    turn(scene, cr, notches, 1);
    cairo_set_source_surface(cr, scene->picture, origin.x, origin.y);
    cairo_fill_preserve(cr);
    paint_set_colour(cr, INK, scene->play->cycle.level->grid ? 0.5 : 0);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
    cairo_restore(cr);
}

static void draw_tile(const PuzzleScene *scene, cairo_t *cr, int home, Pose pose)
{
    const PuzzleLevel *level = scene->play->cycle.level;
    int width = scene->cell_width, height = scene->cell_height;
    int home_col = home % scene->play->board.rules.cols;
    int home_row = home / scene->play->board.rules.cols;
    cairo_save(cr);
    gboolean has_disc = scene->play->board.rules.disc_angles > 0;
    GdkPoint origin = {-home_col * width, -home_row * height};
    cairo_translate(cr, pose.col * width, pose.row * height);
    turn(scene, cr, has_disc ? 0 : pose.turns, pose.scale);

    if (pose.lifted && !pose.marked)
        draw_shadow(scene, cr);
    cairo_rectangle(cr, 0, 0, width, height);
    cairo_clip(cr);
    cairo_set_source_surface(cr, scene->picture, origin.x, origin.y);
    cairo_paint_with_alpha(cr, pose.marked ? level->marked_opacity : 1);
    if (has_disc)
        draw_turned_disc(scene, cr, origin, pose.turns);
    if (level->grid) {
        paint_set_colour(cr, INK, MIN(width, height) < 40 ? 0.35 : 0.7);
        draw_frame(scene, cr, 0, 1);
        paint_set_colour(cr, 0xffffff, 0.3);
        draw_frame(scene, cr, 1, 1);
    }
    if (pose.marked)
        draw_mark(scene, cr);
    if (scene->numbers)
        draw_number(scene, cr, puzzle_rules_number(&scene->play->board.rules, home));
    cairo_restore(cr);
}

/* The hollow that the cells lie in, and the picture beneath them. */
static void draw_tray(const PuzzleScene *scene, cairo_t *cr)
{
    const PuzzleRules *rules = &scene->play->board.rules;
    paint_set_colour(cr, scene->dark ? 0x1b1c21 : 0xd5d3d0, 1);
    cairo_rectangle(cr, 0, 0, rules->cols * scene->cell_width, rules->rows * scene->cell_height);
    cairo_fill(cr);
    cairo_set_source_surface(cr, scene->picture, 0, 0);
    cairo_paint_with_alpha(cr, scene->play->cycle.level->backdrop_opacity);
}

static gboolean needs_drawing(const PuzzleScene *scene, const GdkRectangle *clip, Pose pose)
{
    GdkRectangle area = {(int)pose.col * scene->cell_width, (int)pose.row * scene->cell_height,
                         scene->cell_width, scene->cell_height};
    return gdk_rectangle_intersect(clip, &area, NULL);
}

static gboolean is_moved(const PuzzleMove *move, const PuzzleRules *rules, int cell)
{
    int stride = puzzle_move_stride(move, rules);
    for (int tiles = puzzle_move_count(move, rules); tiles >= 0; tiles--)
        if (cell == move->from + tiles * stride)
            return TRUE;
    return FALSE;
}

/* All but the dragged one, and those that `move` has in the air. */
static void draw_resting(const PuzzleScene *scene, cairo_t *cr, const PuzzleBoard *board,
                         const PuzzleMove *move)
{
    GdkRectangle clip;
    gdk_cairo_get_clip_rectangle(cr, &clip);
    draw_tray(scene, cr);
    for (int cell = 0; cell < puzzle_rules_cells(&board->rules); cell++) {
        Pose pose = pose_at(board, cell);
        pose.marked = cell == scene->play->marked;
        if (board->tiles[cell].home != puzzle_rules_missing(&board->rules) &&
            cell != scene->dragged && !(move && is_moved(move, &board->rules, cell)) &&
            needs_drawing(scene, &clip, pose))
            draw_tile(scene, cr, board->tiles[cell].home, pose);
    }
}

static void draw_flying(const PuzzleScene *scene, cairo_t *cr, PuzzleMove move, double progress)
{
    const PuzzleBoard *board = &scene->play->shown;
    if (board->tiles[move.from].home == puzzle_rules_missing(&board->rules))
        return;
    Pose pose = pose_at(board, move.from), goal = pose_at(board, move.to);
    pose.col = between(pose.col, goal.col, progress);
    pose.row = between(pose.row, goal.row, progress);
    pose.turns += move.turns * progress;
    pose.lifted = !board->rules.fifteen && !(move.turns && board->rules.disc_angles) &&
                  progress > 0 && progress < 1;
    pose.marked = move.turns && move.from == scene->play->marked;
    if (pose.lifted)
        pose.scale += sin(progress * G_PI) * (move.turns ? -0.15 : 0.06);
    draw_tile(scene, cr, board->tiles[move.from].home, pose);
}

static void draw_moving(const PuzzleScene *scene, cairo_t *cr, const PuzzleMove *move,
                        double progress)
{
    const PuzzleRules *rules = &scene->play->shown.rules;
    int stride = puzzle_move_stride(move, rules);
    if (rules->fifteen) {
        for (int cell = move->from; cell != move->to; cell += stride)
            draw_flying(scene, cr, (PuzzleMove){.from = cell, .to = cell + stride}, progress);
        return;
    }
    if (!move->turns)
        draw_flying(scene, cr, puzzle_move_reversed(move), progress);
    draw_flying(scene, cr, *move, move->dragged ? 1 : progress);
}

/* A little smaller than its cell, so that the one that it would swap with shows beneath. */
static void draw_dragged(const PuzzleScene *scene, cairo_t *cr)
{
    if (scene->dragged == PUZZLE_NO_CELL)
        return;
    const PuzzleBoard *board = &scene->play->board;
    if (scene->hovered != PUZZLE_NO_CELL && scene->hovered != scene->dragged) {
        Pose target = pose_at(board, scene->hovered);
        cairo_save(cr);
        cairo_translate(cr, target.col * scene->cell_width, target.row * scene->cell_height);
        draw_mark(scene, cr);
        cairo_restore(cr);
    }
    Pose pose = pose_at(board, scene->dragged);
    pose.col += (double)scene->drag.x / scene->cell_width;
    pose.row += (double)scene->drag.y / scene->cell_height;
    pose.scale = 0.85;
    pose.lifted = TRUE;
    draw_tile(scene, cr, board->tiles[scene->dragged].home, pose);
}

static void draw_mixing(const PuzzleScene *scene, cairo_t *cr, double mixed)
{
    const PuzzleBoard *board = &scene->play->shown;
    PuzzleBoard solved;
    puzzle_board_init(&solved, &board->rules);
    int cells = puzzle_rules_cells(&board->rules);
    draw_tray(scene, cr);
    for (int cell = 0; cell < cells; cell++) {
        int home = board->tiles[cell].home;
        double own = (mixed - MIX_STAGGER * home / cells) / (1 - MIX_STAGGER);
        double progress = animation_ease_in_out(CLAMP(own, 0, 1));
        Pose from = pose_at(&solved, home), to = pose_at(board, cell);
        Pose pose = {.col = between(from.col, to.col, progress),
                     .row = between(from.row, to.row, progress),
                     .turns = to.turns * progress,
                     .scale = 1 - 0.2 * sin(progress * G_PI)};
        if (home == puzzle_rules_missing(&board->rules))
            pose.scale = 1 - progress;
        if (pose.scale > 0.01)
            draw_tile(scene, cr, home, pose);
    }
}

static void fade_in_group(cairo_t *cr, double opacity)
{
    cairo_pop_group_to_source(cr);
    cairo_paint_with_alpha(cr, opacity);
}

static void draw_cells(const PuzzleScene *scene, cairo_t *cr)
{
    const PuzzlePlay *play = scene->play;
    double progress = 0;
    const PuzzleMove *move = puzzle_play_moving(play, &progress);
    progress = animation_ease_in_out(progress);
    if (!move) {
        draw_resting(scene, cr, &play->shown, NULL);
    } else if (move->turns ? play->cycle.level->fade_turn : play->cycle.level->fade_swap) {
        PuzzleBoard after = play->shown;
        puzzle_board_apply(&after, move);
        draw_resting(scene, cr, &play->shown, NULL);
        cairo_push_group(cr);
        draw_resting(scene, cr, &after, NULL);
        fade_in_group(cr, progress);
    } else {
        draw_resting(scene, cr, &play->shown, move);
        draw_moving(scene, cr, move, progress);
    }
}

/* Lights the cell under the pointer, if a click there would do something. */
static void draw_hover(const PuzzleScene *scene, cairo_t *cr)
{
    const PuzzlePlay *play = scene->play;
    PuzzleMove slide;
    int marked = PUZZLE_NO_CELL;
    if (scene->hovered == PUZZLE_NO_CELL || play->pending->len > 0 ||
        (play->board.rules.fifteen &&
         !puzzle_board_click(&play->board, scene->hovered, &marked, &slide)))
        return;
    Pose pose = pose_at(&play->board, scene->hovered);
    cairo_rectangle(cr, pose.col * scene->cell_width, pose.row * scene->cell_height,
                    scene->cell_width, scene->cell_height);
    paint_set_colour(cr, 0xffffff, 0.1);
    cairo_fill(cr);
}

void puzzle_scene_draw(const PuzzleScene *scene, cairo_t *cr)
{
    PuzzleStage stage = puzzle_cycle_stage(&scene->play->cycle);
    if (stage.opacity <= 0)
        return;
    if (stage.opacity < 1)
        cairo_push_group(cr);
    if (stage.picture < 1 && stage.mixed < 1) {
        draw_mixing(scene, cr, stage.mixed);
    } else if (stage.picture < 1) {
        draw_cells(scene, cr);
        draw_hover(scene, cr);
        draw_dragged(scene, cr);
    }
    cairo_set_source_surface(cr, scene->picture, 0, 0);
    cairo_paint_with_alpha(cr, stage.picture);
    if (stage.opacity < 1)
        fade_in_group(cr, stage.opacity);
}
