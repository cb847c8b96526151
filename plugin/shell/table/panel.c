#include "plugin/shell/table/panel.h"

#include <glib/gi18n.h>
#include <math.h>

#include "plugin/shell/board/animation.h"
#include "plugin/shell/board/paint.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/people/face.h"
#include "plugin/shell/table/art.h"
#include "plugin/shell/table/games.h"
#include "plugin/shell/table/wording.h"

/* A tall panel is designed at this size, and scaled. */
#define TALL_WIDTH 190.0
#define TALL_HEIGHT 215.0
#define TALL_FROM 100
#define PIPS_IN_ROW 13
#define BOUNCE_MS 380

struct _DuelPanel {
    GtkDrawingArea parent;
    const Scene *scene;
    Player player;
    char *shown; /* all that was last drawn, in words */
    guint score;
    Animation bounce;
};

G_DEFINE_FINAL_TYPE(DuelPanel, duel_panel, GTK_TYPE_DRAWING_AREA)

typedef struct {
    GdkRectangle mark;
    GdkRectangle name;
    GdkRectangle caption; /* empty where there is no room */
    GdkRectangle score;
    GdkRectangle symbol;
    GdkRectangle run; /* likewise */
    GdkRectangle clock;
    GdkRectangle progress;
    guint progress_rows;
} Places;

static Places place_tall(int width, int height)
{
    double unit = MIN(width / TALL_WIDTH, height / TALL_HEIGHT);
    int pad = (int)(16 * unit);
    int inner = width - 2 * pad;
    int mark = (int)(30 * unit);
    int symbol = (int)(52 * unit);
    int caption = (int)MAX(15, 18 * unit);
    int progress = (int)(23 * unit);
    int top = pad + mark + (int)(4 * unit) + caption;
    int pill = (int)MAX(17, 26 * unit);
    int bottom = height - pad - progress - pad * 2 / 3 - pill;
    int middle = (top + bottom) / 2;
    int score = (int)(68 * unit);
    int clock = pill * 5 / 2;
    return (Places){
        .mark = {pad, pad, mark, mark},
        .name = {pad + mark + pad / 2, pad - mark / 7, inner - mark, mark + mark / 7 * 2},
        .caption = {pad, top - caption, inner + pad / 2, caption},
        .score = {pad, middle - score / 2, inner - symbol, score},
        .symbol = {width - pad - symbol, middle - symbol / 2, symbol, symbol},
        .run = {pad, bottom, inner - clock, pill},
        .clock = {width - pad - clock, bottom, clock, pill},
        .progress = {pad, height - pad - progress, inner, progress},
        .progress_rows = 2,
    };
}

static Places place_low(int width, int height, gboolean has_clock)
{
    int pad = 8;
    int line = (height - 2 * pad - 8) / 2;
    int start = pad + line + 4;
    int score = line * 7 / 4;
    int text = width - start - pad - score;
    return (Places){
        .mark = {pad, pad - 2, line, line},
        .name = {start, pad - 2, text, line},
        .symbol = {pad, pad + line, line, line},
        .caption = {start, pad + line, has_clock ? 0 : text, line - 2},
        .clock = {start, pad + line, line * 5 / 2, line},
        .score = {width - pad - score, pad + 2, score, 2 * line - 6},
        .progress = {pad, height - pad - 6, width - 2 * pad, 6},
        .progress_rows = 1,
    };
}

/* 0 where no score is shown. */
static guint goal_of(const DuelPanel *panel)
{
    const GameTable *game = scene_table(panel->scene);
    return game->points_to_win ? game->points_to_win(&panel->scene->position) : 0;
}

/* Empty in a game that counts nothing down. */
static char *describe_left(const Scene *scene)
{
    const GameTable *game = scene_table(scene);
    return game->describe_left ? game->describe_left(&scene->position) : g_strdup("");
}

static gboolean is_on_turn(const DuelPanel *panel)
{
    return !scene_is_over(panel->scene) && panel->scene->position.standing.turn == panel->player;
}

static gboolean is_winner(const DuelPanel *panel)
{
    return scene_winner(panel->scene) == panel->player;
}

static void draw_card(DuelPanel *panel, cairo_t *cr, int width, int height)
{
    double radius = MIN(14, height / 6.0);
    gboolean lit = is_on_turn(panel) || is_winner(panel);
    paint_rounded_rectangle(cr, 1, 1, width - 2, height - 2, radius);
    if (lit) {
        art_use_player_colour(cr, panel->player, 0.14);
        cairo_fill_preserve(cr);
        art_use_player_colour(cr, panel->player, 1);
        cairo_set_line_width(cr, 2);
        cairo_stroke(cr);
    } else {
        art_use_ink(GTK_WIDGET(panel), cr, 0.055);
        cairo_fill(cr);
    }
}

/* One pip for each point that it takes to win. */
static void draw_progress(DuelPanel *panel, cairo_t *cr, const Places *places)
{
    const Position *position = &panel->scene->position;
    const GdkRectangle *box = &places->progress;
    guint goal = MAX(1, goal_of(panel));
    guint across =
        MAX(MIN(goal, PIPS_IN_ROW), (goal + places->progress_rows - 1) / places->progress_rows);
    double gap = places->progress_rows > 1 ? MAX(2, round(box->height / 8.0)) : 1;
    double step = (box->width + gap) / across;
    double rise = (box->height + gap) / places->progress_rows;
    for (int won = 0; won <= 1; won++) {
        guint score = position->standing.score[panel->player];
        for (guint pip = won ? 0 : score; pip < (won ? score : goal); pip++) {
            guint row = pip / across;
            double width = step - gap;
            double height = rise - gap;
            paint_rounded_rectangle(cr, box->x + step * (pip % across), box->y + rise * row, width,
                                    height, MIN(width, height) * 0.32);
        }
        if (won) {
            art_use_player_colour(cr, panel->player, 1);
        } else {
            art_use_ink(GTK_WIDGET(panel), cr, 0.14);
        }
        cairo_fill(cr);
    }
}

static const char *name_of(const DuelPanel *panel)
{
    const Scene *scene = panel->scene;
    return panel->player == scene->me ? C_("player", "You") : scene->names[panel->player];
}

static void draw_names(DuelPanel *panel, cairo_t *cr, const Places *places)
{
    GtkWidget *widget = GTK_WIDGET(panel);
    const char *caption = panel->scene->captions[panel->player];
    ArtText text = {name_of(panel), MAX(13, places->mark.height * 0.6), TRUE, PANGO_ALIGN_LEFT};
    art_use_ink(widget, cr, 1);
    art_text(widget, cr, &text, &places->name);
    if (caption && places->caption.width > 0) {
        text = (ArtText){caption, MAX(11, places->caption.height * 0.7), FALSE, PANGO_ALIGN_LEFT};
        art_use_ink(widget, cr, 0.72);
        art_text(widget, cr, &text, &places->caption);
    }
}

static void draw_score(DuelPanel *panel, cairo_t *cr, const Places *places)
{
    GtkWidget *widget = GTK_WIDGET(panel);
    const Position *position = &panel->scene->position;
    const GdkRectangle *box = &places->score;
    gboolean tall = places->progress_rows > 1;
    double progress = animation_progress(panel->bounce);
    g_autofree char *score = g_strdup_printf("%u", position->standing.score[panel->player]);
    ArtText text = {score, box->height * 0.78, TRUE, tall ? PANGO_ALIGN_LEFT : PANGO_ALIGN_RIGHT};
    GdkRectangle lifted = *box;
    lifted.y -= (int)(box->height * 0.16 * sin(G_PI * animation_ease_out(progress)));
    if (progress < 1) {
        art_use_player_colour(cr, panel->player, 1);
    } else {
        art_use_ink(widget, cr, 1);
    }
    int taken = art_text(widget, cr, &text, &lifted);
    if (tall) {
        g_autofree char *goal = g_strdup_printf("\u2009/\u2009%u", goal_of(panel));
        text = (ArtText){goal, box->height * 0.22, FALSE, PANGO_ALIGN_LEFT};
        art_use_ink(widget, cr, 0.72);
        art_text(widget, cr, &text,
                 &(GdkRectangle){box->x + taken, box->y + box->height * 2 / 5, box->width,
                                 box->height * 3 / 5});
    }
}

/* NULL unless the player has just scored twice or more. */
static char *describe_run(const DuelPanel *panel)
{
    guint run = panel->scene->position.last_by == panel->player ? panel->scene->run : 0;
    /* Translators: of points scored. There is little room. */
    return run > 1 ? g_strdup_printf(ngettext("%u in a row", "%u in a row", run), run) : NULL;
}

static gboolean clock_runs(const DuelPanel *panel)
{
    return is_on_turn(panel) && panel->scene->deadline;
}

static guint seconds_of(const DuelPanel *panel)
{
    return clock_runs(panel) ? panel->scene->seconds_left : panel->scene->clock;
}

/* Near its end it turns inside out and gains an exclamation mark. */
static void draw_clock(DuelPanel *panel, cairo_t *cr, const GdkRectangle *box)
{
    GtkWidget *widget = GTK_WIDGET(panel);
    guint seconds = seconds_of(panel);
    gboolean is_short = clock_runs(panel) && scene_time_is_short(panel->scene);
    g_autofree char *time =
        g_strdup_printf("%u:%02u%s", seconds / 60, seconds % 60, is_short ? "!" : "");
    if (is_short) {
        art_pill(widget, cr, time, box, PLAYER_NONE);
        return;
    }
    cairo_save(cr);
    paint_rounded_rectangle(cr, box->x, box->y, box->width, box->height, box->height / 2.0);
    cairo_clip(cr);
    art_use_ink(widget, cr, 0.08);
    cairo_paint(cr);
    if (clock_runs(panel)) {
        art_use_player_colour(cr, panel->player, 0.3);
        cairo_rectangle(cr, box->x, box->y, (double)box->width * seconds / panel->scene->clock,
                        box->height);
        cairo_fill(cr);
    }
    cairo_restore(cr);
    art_use_ink(widget, cr, clock_runs(panel) ? 1 : 0.6);
    art_text(widget, cr,
             &(ArtText){time, box->height * 0.62, clock_runs(panel), PANGO_ALIGN_CENTER}, box);
}

static gboolean has_clock(const DuelPanel *panel)
{
    return panel->scene->clock > 0 && !scene_is_over(panel->scene);
}

static void draw_mark(DuelPanel *panel, cairo_t *cr, const GdkRectangle *box)
{
    double half = box->width / 2.0;
    if (scene_table(panel->scene)->has_flags) {
        art_badge(cr, SKIN_MARK_FIRST + panel->player, box->x, box->y, box->width);
    } else {
        art_disc(cr, panel->player, box->x + half, box->y + half, half * 0.9, 1);
    }
}

static void draw_turn(DuelPanel *panel, cairo_t *cr, const GdkRectangle *box)
{
    if (scene_table(panel->scene)->has_flags) {
        art_badge(cr, SKIN_TURN_FIRST + panel->player, box->x, box->y, box->width);
        return;
    }
    art_use_player_colour(cr, panel->player, 1);
    cairo_move_to(cr, box->x + box->width * 0.25, box->y + box->width * 0.2);
    cairo_rel_line_to(cr, box->width * 0.55, box->width * 0.3);
    cairo_rel_line_to(cr, box->width * -0.55, box->width * 0.3);
    cairo_fill(cr);
}

/* A person has a face, with their side's mark at its corner. */
static void draw_portrait(DuelPanel *panel, cairo_t *cr, const GdkRectangle *box)
{
    const Scene *scene = panel->scene;
    if (!scene->account) {
        draw_mark(panel, cr, box);
        return;
    }
    int size = box->width * 6 / 5, mark = MAX(12, size / 2);
    int x = box->x + box->width - size, y = box->y + (box->height - size) / 2;
    Face face = {scene->account, scene->peers[panel->player], scene->names[panel->player]};
    cairo_save(cr);
    cairo_translate(cr, x, y);
    face_draw(&face, GTK_WIDGET(panel), cr, size);
    cairo_restore(cr);
    draw_mark(panel, cr,
              &(GdkRectangle){x + size - mark * 3 / 4, y + size - mark * 7 / 8, mark, mark});
}

static void draw_player(DuelPanel *panel, cairo_t *cr, int width, int height)
{
    GtkWidget *widget = GTK_WIDGET(panel);
    Places places = height >= TALL_FROM ? place_tall(width, height)
                                        : place_low(width, height, has_clock(panel));
    draw_card(panel, cr, width, height);
    draw_portrait(panel, cr, &places.mark);
    if (is_winner(panel)) {
        art_badge(cr, SKIN_VICTORY, places.symbol.x, places.symbol.y, places.symbol.width);
    } else if (is_on_turn(panel)) {
        draw_turn(panel, cr, &places.symbol);
    }
    draw_names(panel, cr, &places);
    if (goal_of(panel) > 0) {
        draw_score(panel, cr, &places);
        draw_progress(panel, cr, &places);
    }
    if (has_clock(panel)) {
        draw_clock(panel, cr, &places.clock);
    }
    g_autofree char *run = describe_run(panel);
    if (run && places.run.width > 0) {
        art_use_ink(widget, cr, 1);
        art_text(widget, cr, &(ArtText){run, places.run.height * 0.58, TRUE, PANGO_ALIGN_LEFT},
                 &places.run);
    }
}

static void draw_middle(DuelPanel *panel, cairo_t *cr, int width, int height)
{
    GtkWidget *widget = GTK_WIDGET(panel);
    const Scene *scene = panel->scene;
    const GameTable *game = scene_table(scene);
    art_use_ink(widget, cr, 1);
    if (!game->count_left) {
        if (scene->tally && width >= 2 * height) {
            art_text(
                widget, cr,
                &(ArtText){scene->tally, CLAMP(height * 0.22, 11, 20), TRUE, PANGO_ALIGN_CENTER},
                &(GdkRectangle){0, 0, width, height});
        }
        return;
    }
    if (width < 2 * height) {
        g_autofree char *count = g_strdup_printf("%u", game->count_left(&scene->position));
        art_text(widget, cr, &(ArtText){count, 17, TRUE, PANGO_ALIGN_CENTER},
                 &(GdkRectangle){0, height / 2, width, height / 2 - 6});
        game->draw_left(cr, width / 2.0, height * 0.32, 10);
        return;
    }
    /* The series or the head-to-head takes one more line, or two. */
    int line = scene->tally ? height * 5 / 12 : height * 2 / 3;
    int top = scene->tally ? 0 : (height - line) / 2;
    int pad = width / 12;
    double size = CLAMP(height * 0.22, 11, 20);
    int start = pad + (int)(size * 2.2);
    g_autofree char *left = describe_left(scene);
    game->draw_left(cr, pad + size * 0.8, top + line / 2.0, size * 0.75);
    art_text(widget, cr, &(ArtText){left, size, FALSE, PANGO_ALIGN_LEFT},
             &(GdkRectangle){start, top, width - start, line});
    if (scene->tally) {
        art_text(widget, cr, &(ArtText){scene->tally, size, TRUE, PANGO_ALIGN_LEFT},
                 &(GdkRectangle){pad, line, width - pad, height - line});
    }
}

static gboolean draw(GtkWidget *widget, cairo_t *cr)
{
    DuelPanel *panel = DUEL_PANEL(widget);
    int width = gtk_widget_get_allocated_width(widget);
    int height = gtk_widget_get_allocated_height(widget);
    if (panel->player == PLAYER_NONE) {
        draw_middle(panel, cr, width, height);
    } else {
        draw_player(panel, cr, width, height);
    }
    return GDK_EVENT_PROPAGATE;
}

static char *describe(const DuelPanel *panel)
{
    const Position *position = &panel->scene->position;
    if (panel->player == PLAYER_NONE) {
        return describe_left(panel->scene);
    }
    const char *name = name_of(panel);
    guint score = position->standing.score[panel->player];
    guint goal = goal_of(panel);
    if (goal == 0) {
        return is_winner(panel)    ? g_strdup_printf(_("%s, winner"), name)
               : is_on_turn(panel) ? g_strdup_printf(_("%s, on turn"), name)
                                   : g_strdup(name);
    }
    if (is_winner(panel)) {
        /* Translators: a player's panel, as in "Alice: 26 of 26, winner". */
        return g_strdup_printf(_("%s: %u of %u, winner"), name, score, goal);
    }
    if (is_on_turn(panel)) {
        /* Translators: a player's panel, as in "Alice: 12 of 26, on turn". */
        return g_strdup_printf(_("%s: %u of %u, on turn"), name, score, goal);
    }
    /* Translators: a player's panel, as in "Alice: 12 of 26". */
    return g_strdup_printf(_("%s: %u of %u"), name, score, goal);
}

/* A line for each of the caption, the run and the clock. */
static char *describe_further(const DuelPanel *panel)
{
    const Scene *scene = panel->scene;
    if (panel->player == PLAYER_NONE) {
        return g_strdup(scene->tally ? scene->tally : "");
    }
    GString *text = g_string_new(scene->captions[panel->player]);
    g_autofree char *run = describe_run(panel);
    if (run) {
        g_string_append_printf(text, "\n%s", run);
    }
    if (has_clock(panel) && clock_runs(panel)) {
        g_autofree char *time = wording_seconds_left(seconds_of(panel));
        g_string_append_printf(text, "\n%s", time);
    }
    return g_strchug(g_string_free(text, FALSE));
}

static void answer_score(DuelPanel *panel)
{
    GtkWidget *widget = GTK_WIDGET(panel);
    guint score = panel->scene->position.standing.score[panel->player];
    if (score == panel->score + 1) {
        panel->bounce = animation_start(widget, 0, BOUNCE_MS);
    } else if (panel->scene->pending_move != NO_MOVE) {
        /* So that no frame is under way when the result comes. */
        panel->bounce = (Animation){0};
        animation_stop(widget);
    }
    panel->score = score;
}

void duel_panel_update(DuelPanel *panel)
{
    GtkWidget *widget = GTK_WIDGET(panel);
    AtkObject *accessible = gtk_widget_get_accessible(widget);
    if (panel->player != PLAYER_NONE) {
        answer_score(panel);
    }
    g_autofree char *name = describe(panel);
    g_autofree char *further = describe_further(panel);
    g_autofree char *shown =
        g_strdup_printf("%s\n%s\n%u", name, further, panel->scene->clock * has_clock(panel));
    if (g_strcmp0(shown, panel->shown) == 0) {
        return;
    }
    g_free(panel->shown);
    panel->shown = g_steal_pointer(&shown);
    atk_object_set_description(accessible, further);
    if (g_strcmp0(name, atk_object_get_name(accessible)) != 0) {
        announce_set_name(widget, name);
    }
    gtk_widget_queue_draw(widget);
}

/* For a name or a caption that had to be cut short. */
static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tip)
{
    AtkObject *accessible = gtk_widget_get_accessible(widget);
    g_autofree char *text = g_strjoin("\n", atk_object_get_name(accessible),
                                      atk_object_get_description(accessible), NULL);
    gtk_tooltip_set_text(tip, g_strchomp(text));
    return TRUE;
}

static void finalize(GObject *object)
{
    g_free(DUEL_PANEL(object)->shown);
    G_OBJECT_CLASS(duel_panel_parent_class)->finalize(object);
}

static void duel_panel_class_init(DuelPanelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->draw = draw;
    GTK_WIDGET_CLASS(class)->query_tooltip = query_tooltip;
}

static void duel_panel_init(DuelPanel *panel)
{
    atk_object_set_role(gtk_widget_get_accessible(GTK_WIDGET(panel)), ATK_ROLE_LABEL);
    /* So that a problem can be shown over it. */
    gtk_widget_set_has_window(GTK_WIDGET(panel), FALSE);
    gtk_widget_set_has_tooltip(GTK_WIDGET(panel), TRUE);
}

GtkWidget *duel_panel_new(const Scene *scene, Player player)
{
    DuelPanel *panel = g_object_new(DUEL_TYPE_PANEL, NULL);
    panel->scene = scene;
    panel->player = player;
    face_follow(GTK_WIDGET(panel));
    duel_panel_update(panel);
    return GTK_WIDGET(panel);
}
