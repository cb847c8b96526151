#include "plugin/shell/table/banner.h"

#include <glib/gi18n.h>
#include <math.h>

#include "plugin/shell/board/animation.h"
#include "plugin/shell/board/paint.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/table/art.h"
#include "plugin/shell/table/wording.h"

#define DELAY_MS 260 /* for the last move to be seen */
#define ENTRY_MS 320
#define CONFETTI_MS 1900
#define CONFETTI 90
#define SHADOW 5
/* A click that was meant for a cell must not sweep the result away. */
#define STEADY_TIME (700 * G_TIME_SPAN_MILLISECOND)

struct _DuelBanner {
    GtkDrawingArea parent;
    const Scene *scene;
    char *headline;
    gint64 shown_at;
    Animation entry;
    Animation confetti;
};

G_DEFINE_FINAL_TYPE(DuelBanner, duel_banner, GTK_TYPE_DRAWING_AREA)

static gboolean is_victory(const Scene *scene)
{
    Player winner = scene_winner(scene);
    return winner != PLAYER_NONE && !scene->outcome.disputed &&
           (winner == scene->me || scene->me == PLAYER_NONE);
}

/* Thrown from the middle of a square of side 1. The same pieces every time: nobody can tell. */
static void draw_confetti(cairo_t *cr, Player winner, double time)
{
    static const unsigned COLOURS[] = {0xffc933, 0xff6f91, 0x3ecf8e};
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    for (guint piece = 0; piece < CONFETTI; piece++) {
        double angle = g_rand_double_range(dice, 0, 2 * G_PI);
        double flown = g_rand_double_range(dice, 0.15, 0.62) * (1 - exp(-7 * time));
        double spin = g_rand_double_range(dice, -14, 14) * time;
        double alpha = MIN(1, 4 * (1 - time));
        cairo_save(cr);
        cairo_translate(cr, 0.5 + flown * cos(angle),
                        0.42 + flown * sin(angle) + 0.45 * time * time);
        cairo_rotate(cr, angle + spin);
        cairo_rectangle(cr, -0.012, -0.007, 0.024, 0.004 + 0.010 * fabs(cos(spin)));
        cairo_restore(cr);
        if (piece % 2) {
            paint_set_colour(cr, COLOURS[piece % G_N_ELEMENTS(COLOURS)], alpha);
        } else {
            art_use_player_colour(cr, winner, alpha);
        }
        cairo_fill(cr);
    }
}

static char *word_game(const Scene *scene)
{
    return wording_headline(&scene->outcome, scene_points(scene), scene->names, scene->me);
}

static void draw_card(DuelBanner *banner, cairo_t *cr, int side)
{
    GtkWidget *widget = GTK_WIDGET(banner);
    const Scene *scene = banner->scene;
    gboolean victory = is_victory(scene);
    const char *cause = wording_cause(&scene->outcome);
    /* Under a series' result stands the score of its last game. */
    g_autofree char *game = scene_points(scene) ? word_game(scene) : NULL;
    const char *rest = scene->series_result ? game : scene->tally;
    g_autofree char *both = cause && rest ? g_strjoin(" · ", rest, cause, NULL) : NULL;
    const char *detail = both ? both : cause ? cause : rest;
    int line = MAX(24, side / (victory ? 10 : 15));
    int detail_line = detail ? MAX(16, side / 22) : 0;
    int pad = line / 3;
    int spare = gtk_widget_get_allocated_height(widget) - (2 * pad + line + detail_line + SHADOW);
    int trophy = victory && side / 7 <= spare ? side / 7 : 0;
    int wanted = 2 * pad + MAX(line * (int)g_utf8_strlen(banner->headline, -1),
                               detail ? detail_line * (int)g_utf8_strlen(detail, -1) : 0) *
                               2 / 5;
    int widest = gtk_widget_get_allocated_width(widget) * 96 / 100;
    GdkRectangle card = {.width = CLAMP(wanted, side * (victory ? 80 : 62) / 100, widest),
                         .height = 2 * pad + trophy + line + detail_line};
    card.x = (side - card.width) / 2;
    card.y = (side - card.height) / 2;

    paint_rounded_rectangle(cr, card.x - 2, card.y, card.width + 4, card.height + SHADOW, pad + 2);
    paint_set_colour(cr, 0x000000, 0.2);
    cairo_fill(cr);
    paint_rounded_rectangle(cr, card.x, card.y, card.width, card.height, pad);
    art_use_paper(widget, cr);
    cairo_fill_preserve(cr);
    if (victory) {
        art_use_player_colour(cr, scene_winner(scene), 1);
    } else {
        art_use_ink(widget, cr, 0.35);
    }
    cairo_set_line_width(cr, victory ? 4 : 1);
    cairo_stroke(cr);
    if (trophy > 0) {
        art_badge(cr, SKIN_VICTORY, (side - trophy) / 2, card.y + pad, trophy);
    }

    GdkRectangle box = {card.x + pad, card.y + pad + trophy, card.width - 2 * pad, line};
    art_use_ink(widget, cr, 1);
    art_text(widget, cr, &(ArtText){banner->headline, line * 0.62, victory, PANGO_ALIGN_CENTER},
             &box);
    if (detail) {
        box.y += line;
        box.height = detail_line;
        art_use_ink(widget, cr, 0.75);
        art_text(widget, cr, &(ArtText){detail, detail_line * 0.66, FALSE, PANGO_ALIGN_CENTER},
                 &box);
    }
}

static gboolean draw(GtkWidget *widget, cairo_t *cr)
{
    DuelBanner *banner = DUEL_BANNER(widget);
    int width = gtk_widget_get_allocated_width(widget);
    int height = gtk_widget_get_allocated_height(widget);
    /* The card is less than two fifths as high as its square, so a low strip holds it too. */
    int side = MIN(width, height * 5 / 2);
    cairo_translate(cr, round((width - side) / 2.0), round((height - side) / 2.0));
    double entered = animation_ease_out(animation_progress(banner->entry));
    double time = animation_progress(banner->confetti);
    if (time > 0 && time < 1) {
        cairo_save(cr);
        cairo_scale(cr, side, side);
        draw_confetti(cr, scene_winner(banner->scene), time);
        cairo_restore(cr);
    }
    cairo_push_group(cr);
    if (is_victory(banner->scene)) {
        double size = 0.7 + 0.3 * entered;
        cairo_translate(cr, side * (1 - size) / 2, side * (1 - size) / 2);
        cairo_scale(cr, size, size);
    }
    draw_card(banner, cr, side);
    cairo_pop_group_to_source(cr);
    cairo_paint_with_alpha(cr, entered);
    return GDK_EVENT_PROPAGATE;
}

static gboolean button_press(GtkWidget *widget, GdkEventButton *event)
{
    if (g_get_monotonic_time() > DUEL_BANNER(widget)->shown_at + STEADY_TIME) {
        gtk_widget_hide(widget);
    }
    return GDK_EVENT_STOP;
}

void duel_banner_update(DuelBanner *banner)
{
    GtkWidget *widget = GTK_WIDGET(banner);
    const Scene *scene = banner->scene;
    g_autofree char *headline = scene->series_result   ? g_strdup(scene->series_result)
                                : scene_is_over(scene) ? word_game(scene)
                                                       : NULL;
    gtk_widget_queue_draw(widget);
    if (g_strcmp0(headline, banner->headline) == 0) {
        return;
    }
    g_free(banner->headline);
    banner->headline = g_steal_pointer(&headline);
    gtk_widget_set_visible(widget, banner->headline != NULL);
    if (!banner->headline) {
        animation_stop(widget);
        return;
    }
    gboolean victory = is_victory(scene);
    announce_set_name(widget, victory ? _("Victory") : _("Result"));
    atk_object_set_description(gtk_widget_get_accessible(widget), banner->headline);
    banner->shown_at = g_get_monotonic_time();
    banner->entry = animation_start(widget, DELAY_MS, ENTRY_MS);
    banner->confetti = victory && scene->me != PLAYER_NONE
                           ? animation_start(widget, DELAY_MS, CONFETTI_MS)
                           : (Animation){0};
}

static void finalize(GObject *object)
{
    g_free(DUEL_BANNER(object)->headline);
    G_OBJECT_CLASS(duel_banner_parent_class)->finalize(object);
}

static void duel_banner_class_init(DuelBannerClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->draw = draw;
    GTK_WIDGET_CLASS(class)->button_press_event = button_press;
}

static void duel_banner_init(DuelBanner *banner)
{
    atk_object_set_role(gtk_widget_get_accessible(GTK_WIDGET(banner)), ATK_ROLE_IMAGE);
    gtk_widget_add_events(GTK_WIDGET(banner), GDK_BUTTON_PRESS_MASK);
}

GtkWidget *duel_banner_new(const Scene *scene)
{
    DuelBanner *banner = g_object_new(DUEL_TYPE_BANNER, "no-show-all", TRUE, NULL);
    banner->scene = scene;
    return GTK_WIDGET(banner);
}
