#include "plugin/games/minefield/review/chance-graph.h"

#include <glib/gi18n.h>
#include <math.h>

#include "plugin/shell/board/paint.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/table/art.h"

#define GRAPH_KEY "minefield-graph"
#define HEIGHT 96
/* As far in as a slider's knob stops, so that the two line up. */
#define INSET 12
/* The rows of marks, above and below the line. */
#define LANE 15
#define BADGE 16

typedef struct {
    const Verdicts *verdicts;
    GtkAdjustment *step;
    Player upper;
    GtkWidget *widget;
} Graph;

static double plot_width(const Graph *graph)
{
    return gtk_widget_get_allocated_width(graph->widget) - 2 * INSET;
}

static double x_of(const Graph *graph, guint step)
{
    return INSET + plot_width(graph) * step / MAX(gtk_adjustment_get_upper(graph->step), 1);
}

static double y_of(const Graph *graph, guint step)
{
    double of_a = graph->verdicts->winning[MIN(step, graph->verdicts->clicks)];
    int height = gtk_widget_get_allocated_height(graph->widget) - 2 * LANE;
    return LANE + height * (graph->upper == PLAYER_A ? 1 - of_a : of_a);
}

/* A dot, a triangle and a diamond, so that colour is not all that tells them apart. */
static void draw_mark(cairo_t *cr, Grade grade, double x, double y)
{
    gboolean dark = theme_is_dark();
    if (grade == GRADE_INACCURACY) {
        paint_set_colour(cr, dark ? 0xb9bec7 : 0x5f6670, 1);
        paint_circle(cr, x, y, 3);
    } else if (grade == GRADE_MISTAKE) {
        paint_set_colour(cr, dark ? 0xf5b041 : 0xa86400, 1);
        cairo_move_to(cr, x, y - 5);
        cairo_rel_line_to(cr, 5, 9);
        cairo_rel_line_to(cr, -10, 0);
    } else {
        paint_set_colour(cr, dark ? 0xf79af0 : 0x8a0f80, 1);
        cairo_move_to(cr, x, y - 6.5);
        cairo_rel_line_to(cr, 6, 6.5);
        cairo_rel_line_to(cr, -6, 6.5);
        cairo_rel_line_to(cr, -6, -6.5);
    }
    cairo_fill(cr);
}

static void trace(const Graph *graph, cairo_t *cr)
{
    for (guint step = 0; step <= graph->verdicts->clicks; step++) {
        cairo_line_to(cr, x_of(graph, step), y_of(graph, step));
    }
}

/* The area between the line and an even chance, where this player is ahead. */
static void draw_lead(const Graph *graph, cairo_t *cr, Player player, int width, int height)
{
    double middle = height / 2.0;
    cairo_save(cr);
    cairo_rectangle(cr, 0, player == graph->upper ? 0 : middle, width, middle);
    cairo_clip(cr);
    trace(graph, cr);
    cairo_line_to(cr, x_of(graph, graph->verdicts->clicks), middle);
    cairo_line_to(cr, INSET, middle);
    art_use_player_colour(cr, player, 0.4);
    cairo_fill(cr);
    cairo_restore(cr);
}

static void draw_verdicts(const Graph *graph, cairo_t *cr, int width, int height)
{
    draw_lead(graph, cr, PLAYER_A, width, height);
    draw_lead(graph, cr, PLAYER_B, width, height);
    trace(graph, cr);
    art_use_ink(graph->widget, cr, 0.85);
    cairo_set_line_width(cr, 1.5);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);

    for (guint n = 0; n < graph->verdicts->clicks; n++) {
        const Verdict *verdict = &graph->verdicts->verdicts[n];
        if (verdict->grade >= GRADE_INACCURACY) {
            draw_mark(cr, verdict->grade, x_of(graph, n + 1),
                      verdict->player == graph->upper ? LANE / 2.0 + 1 : height - LANE / 2.0 - 1);
        }
    }
    guint step = (guint)gtk_adjustment_get_value(graph->step);
    art_use_ink(graph->widget, cr, 1);
    paint_circle(cr, round(x_of(graph, step)) + 0.5, y_of(graph, step), 3.5);
    cairo_fill(cr);
}

static gboolean draw(GtkWidget *widget, cairo_t *cr, const Graph *graph)
{
    int width = gtk_widget_get_allocated_width(widget);
    int height = gtk_widget_get_allocated_height(widget);
    art_use_ink(widget, cr, 0.055);
    paint_rounded_rectangle(cr, 0, 0, width, height, 8);
    cairo_fill(cr);

    art_use_ink(widget, cr, 0.35);
    cairo_rectangle(cr, INSET, floor(height / 2.0), plot_width(graph), 1);
    cairo_rectangle(cr, round(x_of(graph, (guint)gtk_adjustment_get_value(graph->step))), 0, 1,
                    height);
    cairo_fill(cr);

    art_badge(cr, SKIN_MARK_FIRST + graph->upper, INSET / 2, LANE, BADGE);
    art_badge(cr, SKIN_MARK_FIRST + player_other(graph->upper), INSET / 2, height - LANE - BADGE,
              BADGE);
    if (graph->verdicts) {
        draw_verdicts(graph, cr, width, height);
    }
    return GDK_EVENT_PROPAGATE;
}

static gboolean follow_pointer(GtkWidget *widget, const GdkEvent *event, const Graph *graph)
{
    double x = 0;
    gdk_event_get_coords(event, &x, NULL);
    double share = (x - INSET) / plot_width(graph);
    gtk_adjustment_set_value(graph->step, round(share * gtk_adjustment_get_upper(graph->step)));
    return GDK_EVENT_STOP;
}

GtkWidget *chance_graph_new(GtkAdjustment *step, Player upper)
{
    GtkWidget *widget = g_object_new(GTK_TYPE_DRAWING_AREA, "height-request", HEIGHT,
                                     "width-request", 120, "hexpand", TRUE, NULL);
    Graph *graph = g_memdup2(&(Graph){NULL, step, upper, widget}, sizeof(Graph));
    g_object_set_data_full(G_OBJECT(widget), GRAPH_KEY, graph, g_free);
    gtk_widget_add_events(widget, GDK_BUTTON_PRESS_MASK | GDK_BUTTON1_MOTION_MASK);
    g_signal_connect(widget, "draw", G_CALLBACK(draw), graph);
    g_signal_connect(widget, "button-press-event", G_CALLBACK(follow_pointer), graph);
    g_signal_connect(widget, "motion-notify-event", G_CALLBACK(follow_pointer), graph);
    g_signal_connect_object(step, "value-changed", G_CALLBACK(gtk_widget_queue_draw), widget,
                            G_CONNECT_SWAPPED);
    atk_object_set_role(gtk_widget_get_accessible(widget), ATK_ROLE_CHART);
    announce_set_name(widget, _("Graph of the chance of winning"));
    skin_watch(widget);
    return widget;
}

void chance_graph_show(GtkWidget *widget, const Verdicts *verdicts)
{
    Graph *graph = g_object_get_data(G_OBJECT(widget), GRAPH_KEY);
    graph->verdicts = verdicts;
    gtk_widget_queue_draw(widget);
}

static gboolean draw_legend(GtkWidget *widget, cairo_t *cr, void *grade)
{
    draw_mark(cr, GPOINTER_TO_UINT(grade), gtk_widget_get_allocated_width(widget) / 2.0,
              gtk_widget_get_allocated_height(widget) / 2.0);
    return GDK_EVENT_PROPAGATE;
}

GtkWidget *chance_graph_mark_new(Grade grade)
{
    GtkWidget *mark = g_object_new(GTK_TYPE_BOX, "width-request", LANE, NULL);
    g_signal_connect(mark, "draw", G_CALLBACK(draw_legend), GUINT_TO_POINTER(grade));
    return mark;
}
