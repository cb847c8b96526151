#include "plugin/games/minefield/review/score-graph.h"

#include <glib/gi18n.h>
#include <math.h>

#include "plugin/games/minefield/table/art.h"
#include "plugin/shell/board/paint.h"
#include "plugin/shell/desktop/announce.h"

/* As far in as a slider's knob stops, so that the two line up. */
#define INSET 12
#define PAD 9
#define MARK_SIZE 16

typedef struct {
    const Analysis *analysis;
    GtkAdjustment *step;
    GtkWidget *widget;
} Graph;

static double plot_width(const Graph *graph)
{
    return gtk_widget_get_allocated_width(graph->widget) - 2 * INSET;
}

static double x_of(const Graph *graph, guint step)
{
    return INSET + plot_width(graph) * step / MAX(graph->analysis->clicks, 1);
}

static double y_of(const Graph *graph, guint step, Player player)
{
    const Field *field = &graph->analysis->steps[step].field;
    int height = gtk_widget_get_allocated_height(graph->widget) - 2 * PAD;
    return PAD + height * (1 - (double)field->score[player] / field_points_to_win(field));
}

static void draw_line(const Graph *graph, cairo_t *cr, Player player)
{
    for (guint step = 0; step <= graph->analysis->clicks; step++) {
        cairo_line_to(cr, x_of(graph, step), y_of(graph, step, player));
    }
    art_use_player_colour(cr, player, 1);
    cairo_set_dash(cr, (double[]){5, 3}, player == PLAYER_A ? 0 : 2, 0);
    cairo_set_line_width(cr, 2);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke(cr);
}

static gboolean draw(GtkWidget *widget, cairo_t *cr, const Graph *graph)
{
    int height = gtk_widget_get_allocated_height(widget);
    art_use_ink(widget, cr, 0.055);
    paint_rounded_rectangle(cr, 0, 0, gtk_widget_get_allocated_width(widget), height, 8);
    cairo_fill(cr);

    guint step = (guint)gtk_adjustment_get_value(graph->step);
    int x = (int)lround(x_of(graph, step));
    art_use_ink(widget, cr, 0.4);
    cairo_rectangle(cr, x, 0, 1, height);
    cairo_fill(cr);

    draw_line(graph, cr, PLAYER_A);
    draw_line(graph, cr, PLAYER_B);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        int y = (int)lround(y_of(graph, step, player));
        art_badge(cr, SKIN_MARK_FIRST + player, x - MARK_SIZE / 2, y - MARK_SIZE / 2, MARK_SIZE);
    }
    return GDK_EVENT_PROPAGATE;
}

static gboolean follow_pointer(GtkWidget *widget, const GdkEvent *event, const Graph *graph)
{
    double x = 0;
    gdk_event_get_coords(event, &x, NULL);
    gtk_adjustment_set_value(graph->step,
                             round((x - INSET) / plot_width(graph) * graph->analysis->clicks));
    return GDK_EVENT_STOP;
}

GtkWidget *score_graph_new(const Analysis *analysis, GtkAdjustment *step)
{
    GtkWidget *widget = g_object_new(GTK_TYPE_DRAWING_AREA, "height-request", 72, "width-request",
                                     120, "hexpand", TRUE, NULL);
    Graph *graph = g_memdup2(&(Graph){analysis, step, widget}, sizeof(Graph));
    g_object_set_data_full(G_OBJECT(widget), "minefield-graph", graph, g_free);
    gtk_widget_add_events(widget, GDK_BUTTON_PRESS_MASK | GDK_BUTTON1_MOTION_MASK);
    g_signal_connect(widget, "draw", G_CALLBACK(draw), graph);
    g_signal_connect(widget, "button-press-event", G_CALLBACK(follow_pointer), graph);
    g_signal_connect(widget, "motion-notify-event", G_CALLBACK(follow_pointer), graph);
    g_signal_connect_object(step, "value-changed", G_CALLBACK(gtk_widget_queue_draw), widget,
                            G_CONNECT_SWAPPED);
    atk_object_set_role(gtk_widget_get_accessible(widget), ATK_ROLE_CHART);
    announce_set_name(widget, _("Graph of the score"));
    skin_watch(widget);
    return widget;
}
