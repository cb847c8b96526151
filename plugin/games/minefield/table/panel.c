#include "plugin/games/minefield/table/panel.h"

#include <glib/gi18n.h>
#include <math.h>

#include "plugin/games/minefield/table/art.h"
#include "plugin/games/minefield/table/narration.h"
#include "plugin/shell/board/paint.h"
#include "plugin/shell/desktop/announce.h"

/* A tall panel is designed at this size, and scaled. */
#define TALL_WIDTH 190.0
#define TALL_HEIGHT 190.0
#define TALL_FROM 100

struct _MinePanel {
    GtkDrawingArea parent;
    const Scene *scene;
    Player player;
    char *shown; /* the description of what was last drawn */
};

G_DEFINE_FINAL_TYPE(MinePanel, mine_panel, GTK_TYPE_DRAWING_AREA)

typedef struct {
    GdkRectangle mark;
    GdkRectangle name;
    GdkRectangle caption; /* empty where there is no room */
    GdkRectangle score;
    GdkRectangle symbol;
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
    int middle = (top + height - pad - progress - pad / 2) / 2;
    int score = (int)(64 * unit);
    return (Places){
        .mark = {pad, pad, mark, mark},
        .name = {pad + mark + pad / 2, pad, inner - mark - pad / 2, mark},
        .caption = {pad, top - caption, inner, caption},
        .score = {pad, middle - score / 2, inner - symbol, score},
        .symbol = {width - pad - symbol, middle - symbol / 2, symbol, symbol},
        .progress = {pad, height - pad - progress, inner, progress},
        .progress_rows = 2,
    };
}

static Places place_low(int width, int height)
{
    int pad = 8;
    int line = (height - 2 * pad - 8) / 2;
    int score = 2 * line;
    int start = pad + line + 4;
    int text = width - start - pad - score;
    return (Places){
        .mark = {pad, pad - 2, line, line},
        .name = {start, pad - 2, text, line},
        .symbol = {pad, pad + line, line, line},
        .caption = {start, pad + line, text, line - 2},
        .score = {width - pad - score, pad + 2, score, score - 6},
        .progress = {pad, height - pad - 6, width - 2 * pad, 6},
        .progress_rows = 1,
    };
}

static gboolean is_on_turn(const MinePanel *panel)
{
    return !scene_is_over(panel->scene) && panel->scene->field.turn == panel->player;
}

static gboolean is_winner(const MinePanel *panel)
{
    return scene_winner(panel->scene) == panel->player;
}

static void draw_card(MinePanel *panel, cairo_t *cr, int width, int height)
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
static void draw_progress(MinePanel *panel, cairo_t *cr, const Places *places)
{
    const Field *field = &panel->scene->field;
    const GdkRectangle *box = &places->progress;
    guint goal = field_points_to_win(field);
    guint across = (goal + places->progress_rows - 1) / places->progress_rows;
    double gap = places->progress_rows > 1 ? MAX(2, round(box->height / 8.0)) : 1;
    double step = (box->width + gap) / across;
    double rise = (box->height + gap) / places->progress_rows;
    for (int won = 0; won <= 1; won++) {
        guint score = field->score[panel->player];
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

static void draw_words(MinePanel *panel, cairo_t *cr, const Places *places)
{
    GtkWidget *widget = GTK_WIDGET(panel);
    const Scene *scene = panel->scene;
    gboolean tall = places->progress_rows > 1;
    g_autofree char *score = g_strdup_printf("%u", scene->field.score[panel->player]);
    art_use_ink(widget, cr, 1);
    ArtText text = {scene->names[panel->player], MAX(13, places->name.height * 0.56), TRUE,
                    PANGO_ALIGN_LEFT};
    art_text(widget, cr, &text, &places->name);
    text = (ArtText){score, places->score.height * 0.8, TRUE,
                     tall ? PANGO_ALIGN_LEFT : PANGO_ALIGN_RIGHT};
    int taken = art_text(widget, cr, &text, &places->score);

    art_use_ink(widget, cr, 0.72);
    if (scene->captions[panel->player]) {
        text = (ArtText){scene->captions[panel->player], MAX(11, places->caption.height * 0.7),
                         FALSE, PANGO_ALIGN_LEFT};
        art_text(widget, cr, &text, &places->caption);
    }
    if (tall) {
        const GdkRectangle *box = &places->score;
        g_autofree char *goal =
            g_strdup_printf("\u2009/\u2009%u", field_points_to_win(&scene->field));
        text = (ArtText){goal, box->height * 0.23, FALSE, PANGO_ALIGN_LEFT};
        art_text(widget, cr, &text,
                 &(GdkRectangle){box->x + taken, box->y + box->height * 2 / 5, box->width,
                                 box->height * 3 / 5});
    }
}

static void draw_player(MinePanel *panel, cairo_t *cr, int width, int height)
{
    Places places = height >= TALL_FROM ? place_tall(width, height) : place_low(width, height);
    draw_card(panel, cr, width, height);
    art_badge(cr, SKIN_MARK_FIRST + panel->player, places.mark.x, places.mark.y, places.mark.width);
    if (is_winner(panel) || is_on_turn(panel)) {
        art_badge(cr, is_winner(panel) ? SKIN_VICTORY : SKIN_TURN_FIRST + panel->player,
                  places.symbol.x, places.symbol.y, places.symbol.width);
    }
    draw_words(panel, cr, &places);
    draw_progress(panel, cr, &places);
}

static void draw_mines_left(MinePanel *panel, cairo_t *cr, int width, int height)
{
    GtkWidget *widget = GTK_WIDGET(panel);
    art_use_ink(widget, cr, 1);
    if (width < 2 * height) {
        g_autofree char *count = g_strdup_printf("%u", field_mines_left(&panel->scene->field));
        art_text(widget, cr, &(ArtText){count, 17, TRUE, PANGO_ALIGN_CENTER},
                 &(GdkRectangle){0, height / 2, width, height / 2 - 6});
        art_mine_shape(cr, width / 2.0, height * 0.32, 10);
        return;
    }
    int pad = width * 16 / (int)TALL_WIDTH;
    int mine = width * 30 / (int)TALL_WIDTH;
    int start = pad + mine + pad / 2;
    art_text(widget, cr, &(ArtText){panel->shown, MAX(11, mine * 0.48), FALSE, PANGO_ALIGN_LEFT},
             &(GdkRectangle){start, 0, width - start, height});
    art_mine_shape(cr, pad + mine / 2.0, height / 2.0, mine * 0.4);
}

static gboolean draw(GtkWidget *widget, cairo_t *cr)
{
    MinePanel *panel = MINE_PANEL(widget);
    int width = gtk_widget_get_allocated_width(widget);
    int height = gtk_widget_get_allocated_height(widget);
    if (panel->player == PLAYER_NONE) {
        draw_mines_left(panel, cr, width, height);
    } else {
        draw_player(panel, cr, width, height);
    }
    return GDK_EVENT_PROPAGATE;
}

static char *describe(const MinePanel *panel)
{
    const Field *field = &panel->scene->field;
    if (panel->player == PLAYER_NONE) {
        return narration_mines_left(field);
    }
    const char *name = panel->scene->names[panel->player];
    guint score = field->score[panel->player];
    guint goal = field_points_to_win(field);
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

void mine_panel_update(MinePanel *panel)
{
    GtkWidget *widget = GTK_WIDGET(panel);
    AtkObject *accessible = gtk_widget_get_accessible(widget);
    const char *caption =
        panel->player == PLAYER_NONE ? NULL : panel->scene->captions[panel->player];
    if (g_strcmp0(caption ? caption : "", atk_object_get_description(accessible)) != 0) {
        atk_object_set_description(accessible, caption ? caption : "");
        gtk_widget_queue_draw(widget);
    }
    g_autofree char *description = describe(panel);
    if (g_strcmp0(description, panel->shown) != 0) {
        g_free(panel->shown);
        panel->shown = g_steal_pointer(&description);
        announce_set_name(widget, panel->shown);
        gtk_widget_queue_draw(widget);
    }
}

/* For a name or a caption that had to be cut short. */
static gboolean query_tooltip(GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tip)
{
    const char *caption = atk_object_get_description(gtk_widget_get_accessible(widget));
    g_autofree char *text = g_strjoin("\n", MINE_PANEL(widget)->shown, caption, NULL);
    gtk_tooltip_set_text(tip, g_strchomp(text));
    return TRUE;
}

static void finalize(GObject *object)
{
    g_free(MINE_PANEL(object)->shown);
    G_OBJECT_CLASS(mine_panel_parent_class)->finalize(object);
}

static void mine_panel_class_init(MinePanelClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->draw = draw;
    GTK_WIDGET_CLASS(class)->query_tooltip = query_tooltip;
}

static void mine_panel_init(MinePanel *panel)
{
    atk_object_set_role(gtk_widget_get_accessible(GTK_WIDGET(panel)), ATK_ROLE_LABEL);
    gtk_widget_set_has_tooltip(GTK_WIDGET(panel), TRUE);
}

GtkWidget *mine_panel_new(const Scene *scene, Player player)
{
    MinePanel *panel = g_object_new(MINE_TYPE_PANEL, NULL);
    panel->scene = scene;
    panel->player = player;
    mine_panel_update(panel);
    return GTK_WIDGET(panel);
}
