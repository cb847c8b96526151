#include "plugin/games/minefield/review/review-window.h"

#include <glib/gi18n.h>
#include <math.h>

#include "plugin/games/minefield/review/replay-text.h"
#include "plugin/games/minefield/review/score-graph.h"
#include "plugin/games/minefield/table/art.h"
#include "plugin/games/minefield/table/figures.h"
#include "plugin/games/minefield/table/narration.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/glyph.h"

struct _ReviewWindow {
    TableWindow parent;
    Record *record;
    Analysis *analysis;
    GtkAdjustment *step;
    GtkGrid *figures;
    gboolean shows_odds;
};

G_DEFINE_FINAL_TYPE(ReviewWindow, review_window, TABLE_TYPE_WINDOW)

static const struct {
    const char *action;
    const char *name;
    Glyph glyph;
    int distance;
} STEPS[] = {
    {"first", N_("Start of the game"), GLYPH_FIRST, -FIELD_MAX_CELLS},
    {"previous", N_("Previous click"), GLYPH_PREVIOUS, -1},
    {"next", N_("Next click"), GLYPH_NEXT, 1},
    {"last", N_("End of the game"), GLYPH_LAST, FIELD_MAX_CELLS},
};

static const char *const *names_of(const ReviewWindow *self)
{
    return (const char *const *)self->record->names;
}

static char *describe_step(const ReviewWindow *self, const AnalysisStep *step)
{
    g_autofree char *move = narration_last_move(&step->field, names_of(self));
    if (!move) {
        return g_strdup(_("The start of the game."));
    }
    g_autofree char *chance =
        g_strdup_printf(_("The chance of a mine was %d%%."), narration_percent(step->chance));
    g_autofree char *missed = g_strdup_printf(
        ngettext("%u sure mine was missed.", "%u sure mines were missed.", step->passed_over),
        step->passed_over);
    return g_strjoin(" ", move, chance, step->passed_over > 0 ? missed : NULL, NULL);
}

static void show_figures(ReviewWindow *self, const AnalysisStep *step)
{
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        const AnalysisTotals *totals = &step->totals[player];
        /* Adding zero turns a negative zero into a plain one. */
        double rounded_luck = round(analysis_luck(totals) * 10) / 10 + 0.0;
        g_autofree char *found = g_strdup_printf("%u", totals->found);
        g_autofree char *expected = g_strdup_printf("%.1f", totals->expected);
        g_autofree char *luck = g_strdup_printf("%+.1f", rounded_luck);
        g_autofree char *missed = g_strdup_printf("%u", totals->missed);
        figures_set_row(self->figures, (int)player, names_of(self)[player],
                        (const char *[]){found, expected, luck, missed});
    }
}

static void show_table(ReviewWindow *self, guint index)
{
    const AnalysisStep *step = &self->analysis->steps[index];
    gboolean is_last = index == self->analysis->clicks;
    Outcome outcome = is_last ? narration_outcome_of(self->record, &step->field) : (Outcome){0};
    gboolean over = outcome.ending != ENDING_NONE;
    Scene scene = scene_of(&step->field, names_of(self), over ? &self->analysis->last : NULL);
    scene.outcome = outcome;
    scene.has_odds = self->shows_odds && !over;
    memcpy(scene.odds, step->odds, sizeof scene.odds);
    scene.next_cell = is_last ? FIELD_NO_CELL : step[1].field.last_cell;
    table_window_show_silently(TABLE_WINDOW(self), &scene);
}

static void refresh(ReviewWindow *self)
{
    guint index = (guint)gtk_adjustment_get_value(self->step);
    const AnalysisStep *step = &self->analysis->steps[index];
    show_table(self, index);
    show_figures(self, step);

    g_autofree char *place = g_strdup_printf(_("Click %u of %u"), index, self->analysis->clicks);
    g_autofree char *description = describe_step(self, step);
    game_window_set_subtitle(GAME_WINDOW(self), place);
    game_window_set_status(GAME_WINDOW(self), description);
    announce(GTK_WIDGET(self), description);
    for (gsize each = 0; each < G_N_ELEMENTS(STEPS); each++) {
        game_window_enable_action(GAME_WINDOW(self), STEPS[each].action,
                                  index != (STEPS[each].distance < 0 ? 0 : self->analysis->clicks));
    }
}

static void take_step(GSimpleAction *action, GVariant *parameter, void *window)
{
    GtkAdjustment *step = REVIEW_WINDOW(window)->step;
    for (gsize each = 0; each < G_N_ELEMENTS(STEPS); each++) {
        if (g_str_equal(STEPS[each].action, g_action_get_name(G_ACTION(action)))) {
            gtk_adjustment_set_value(step, gtk_adjustment_get_value(step) + STEPS[each].distance);
        }
    }
}

static void switch_odds(GSimpleAction *action, GVariant *value, void *window)
{
    g_simple_action_set_state(action, value);
    REVIEW_WINDOW(window)->shows_odds = g_variant_get_boolean(value);
    refresh(window);
}

static void add_actions(ReviewWindow *self)
{
    static const GActionEntry ODDS = {.name = "odds", .state = "true", .change_state = switch_odds};
    GActionMap *actions = game_window_get_actions(GAME_WINDOW(self));
    g_action_map_remove_action(actions, "review");
    g_action_map_add_action_entries(actions, &ODDS, 1, self);

    GtkWidget *buttons = g_object_new(GTK_TYPE_BOX, "visible", TRUE, NULL);
    art_add_class(buttons, GTK_STYLE_CLASS_LINKED);
    for (gsize each = 0; each < G_N_ELEMENTS(STEPS); each++) {
        GActionEntry entry = {.name = STEPS[each].action, .activate = take_step};
        g_action_map_add_action_entries(actions, &entry, 1, self);
        g_autofree char *action = g_strconcat("win.", entry.name, NULL);
        GtkWidget *button = glyph_button_new(STEPS[each].glyph, _(STEPS[each].name), action);
        gtk_widget_set_focus_on_click(button, FALSE);
        gtk_container_add(GTK_CONTAINER(buttons), button);
    }
    gtk_header_bar_pack_start(game_window_get_header_bar(GAME_WINDOW(self)), buttons);
}

static void add_figures_and_graph(ReviewWindow *self)
{
    self->figures = figures_new((const char *[]){C_("mines", "Found"), C_("mines", "Expected"),
                                                 _("Luck"), _("Sure mines missed"), NULL});
    gtk_widget_set_valign(GTK_WIDGET(self->figures), GTK_ALIGN_START);
    GtkWidget *slider = g_object_new(GTK_TYPE_SCALE, "adjustment", self->step, "draw-value", FALSE,
                                     "round-digits", 0, NULL);
    announce_set_name(slider, _("Clicks shown"));

    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 18, "width-request", 600,
                                 "margin-start", 14, "margin-end", 14, NULL);
    gtk_grid_attach(grid, GTK_WIDGET(self->figures), 0, 0, 1, 2);
    gtk_grid_attach(grid, score_graph_new(self->analysis, self->step), 1, 0, 1, 1);
    gtk_grid_attach(grid, slider, 1, 1, 1, 1);
    table_window_replace_strip(TABLE_WINDOW(self), GTK_WIDGET(grid));
    gtk_widget_grab_focus(slider);
}

static Record *to_record(TableWindow *window)
{
    Record *copy = g_memdup2(REVIEW_WINDOW(window)->record, sizeof *copy);
    copy->names[PLAYER_A] = g_strdup(copy->names[PLAYER_A]);
    copy->names[PLAYER_B] = g_strdup(copy->names[PLAYER_B]);
    copy->opponent = g_strdup(copy->opponent);
    return copy;
}

static void finalize(GObject *object)
{
    ReviewWindow *self = REVIEW_WINDOW(object);
    g_clear_object(&self->step);
    g_clear_pointer(&self->record, record_free);
    g_clear_pointer(&self->analysis, analysis_free);
    G_OBJECT_CLASS(review_window_parent_class)->finalize(object);
}

static void review_window_class_init(ReviewWindowClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    TABLE_WINDOW_CLASS(class)->to_record = to_record;
}

static void review_window_init(ReviewWindow *window)
{
    window->shows_odds = TRUE;
}

static void present(Record *record, Analysis *analysis)
{
    ReviewWindow *self = table_window_new(REVIEW_TYPE_WINDOW, "minefield-review");
    self->record = record;
    self->analysis = analysis;
    self->step =
        g_object_ref_sink(gtk_adjustment_new(analysis->clicks, 0, analysis->clicks, 1, 10, 0));
    g_autofree char *title = g_strdup_printf(_("Review: %s against %s"), record->names[PLAYER_A],
                                             record->names[PLAYER_B]);
    gtk_window_set_title(GTK_WINDOW(self), title);
    add_actions(self);
    add_figures_and_graph(self);
    g_signal_connect_swapped(self->step, "value-changed", G_CALLBACK(refresh), self);
    refresh(self);
    gtk_window_present(GTK_WINDOW(self));
}

static void refuse(const GError *error)
{
    g_printerr("%s\n", error->message);
    dialog_tell(NULL, _("This game cannot be reviewed"), error->message);
}

static void on_analysed(GObject *source, GAsyncResult *result, void *record)
{
    g_autoptr(GError) error = NULL;
    Analysis *analysis = analysis_new_finish(result, &error);
    if (analysis) {
        present(record, analysis);
    } else {
        record_free(record);
        refuse(error);
    }
    app_release();
}

void review_window_open(Record *record)
{
    app_hold();
    analysis_new_async(record, NULL, on_analysed, record);
}

void review_window_open_file(const char *path)
{
    g_autoptr(GError) error = NULL;
    Record *record = replay_load(path, &error);
    if (record) {
        review_window_open(record);
    } else {
        refuse(error);
    }
}
