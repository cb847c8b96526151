#include "plugin/games/minefield/review/review-window.h"

#include <glib/gi18n.h>

#include "plugin/games/minefield/review/chance-graph.h"
#include "plugin/games/minefield/review/lesson-card.h"
#include "plugin/games/minefield/review/lesson.h"
#include "plugin/games/minefield/review/retry-window.h"
#include "plugin/games/minefield/review/tally.h"
#include "plugin/games/minefield/table/board.h"
#include "plugin/games/minefield/table/narration.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/skin/skin.h"
#include "plugin/shell/table/replay/replay-file.h"
#include "plugin/shell/table/replay/replay.h"
#include "plugin/shell/table/replay/stepper.h"
#include "plugin/shell/window/layout.h"
#include "plugin/shell/window/widgets.h"

struct _ReviewWindow {
    TableWindow parent;
    Record *record;
    Analysis *analysis;
    Verdicts *verdicts; /* NULL until `judging` is done */
    GCancellable *judging;
    GtkAdjustment *step;
    GtkWidget *card;
    GtkWidget *tally;
    GtkWidget *graph;
    gboolean shows_odds;
};

G_DEFINE_FINAL_TYPE(ReviewWindow, review_window, TABLE_TYPE_WINDOW)

static const char *const *names_of(const ReviewWindow *self)
{
    return (const char *const *)self->record->names;
}

static guint index_of(const ReviewWindow *self)
{
    return (guint)gtk_adjustment_get_value(self->step);
}

/* As lesson_end() says, the end may lie one step after the last click. */
static guint click_of(const ReviewWindow *self)
{
    return MIN(index_of(self), self->analysis->clicks);
}

static Player own_side(const ReviewWindow *self)
{
    return self->record->own == PLAYER_NONE ? PLAYER_A : self->record->own;
}

static char *describe_step(const ReviewWindow *self, const AnalysisStep *step)
{
    gboolean is_own = step->field.clicks > 0 && step->field.last_by == self->record->own;
    g_autofree char *move = is_own ? narration_own_move(&step->field)
                                   : narration_last_move(&step->field, names_of(self));
    if (!move) {
        return g_strdup(_("The start of the game."));
    }
    g_autofree char *chance =
        g_strdup_printf(_("The chance of a mine was %d%%."), narration_percent(step->chance));
    return g_strjoin(" ", move, chance, NULL);
}

/* The base rate goes into the status line, so that only the cells that differ stand out. */
static void show_odds(ReviewWindow *self, FieldNotes *notes, gboolean over,
                      const AnalysisStep *step)
{
    notes->has_odds = self->shows_odds && !over;
    memcpy(notes->odds, step->odds, sizeof notes->odds);
    notes->base_rate = analysis_base_rate(step);
    g_autofree char *note =
        notes->has_odds && notes->base_rate >= 0
            ? g_strdup_printf(_("The chance of a mine under a plain closed cell is %d%%."),
                              narration_percent(notes->base_rate))
            : NULL;
    game_window_set_status(GAME_WINDOW(self), note ? note : "");
}

static void show_table(ReviewWindow *self, guint index, int better_cell)
{
    const AnalysisStep *step = &self->analysis->steps[index];
    gboolean is_last = index == self->analysis->clicks;
    Outcome outcome = is_last ? narration_outcome_of(self->record, &step->field) : (Outcome){0};
    gboolean over = outcome.ending != ENDING_NONE;
    Position position;
    position_start(&position, &minefield_rules, self->record->variant);
    minefield_set_field(&position, &step->field);
    ((MinefieldState *)position.state.bytes)->last_layout = self->analysis->last;
    Scene scene = scene_of(&position, names_of(self), &outcome);
    scene.me = self->record->own;
    FieldNotes notes = FIELD_NO_NOTES;
    notes.better_cell = better_cell;
    if (!is_last) {
        notes.next_cell = step[1].field.last_cell;
    }
    show_odds(self, &notes, over, step);
    mine_board_set_notes(duel_table_get_board(table_window_get_table(TABLE_WINDOW(self))), &notes);
    table_window_show_silently(TABLE_WINDOW(self), &scene);
}

static guint find_mistake(const ReviewWindow *self, int way)
{
    return self->verdicts ? lesson_find_mistake(self->record, self->verdicts, index_of(self), way)
                          : 0;
}

static void enable_actions(ReviewWindow *self)
{
    GameWindow *window = GAME_WINDOW(self);
    game_window_enable_action(window, "next-mistake", find_mistake(self, 1) > 0);
    game_window_enable_action(window, "previous-mistake", find_mistake(self, -1) > 0);
    game_window_enable_action(window, "retry", index_of(self) > 0);
}

static void refresh(ReviewWindow *self)
{
    guint index = index_of(self);
    const AnalysisStep *step = &self->analysis->steps[click_of(self)];
    g_auto(Lesson) lesson = lesson_at(self->record, self->analysis, self->verdicts, index);
    g_autofree char *place =
        g_strdup_printf(_("Click %u of %u"), click_of(self), self->analysis->clicks);
    g_autofree char *move = describe_step(self, step);
    g_autofree char *speech = g_strjoin(" ", move, lesson.heading, lesson.text, NULL);
    guint shown = lesson_field_index(&lesson, self->analysis, index);
    show_table(self, shown, lesson.better_cell);
    tally_show(self->tally, &self->analysis->steps[shown], self->verdicts);
    lesson_card_show(self->card, move, lesson.heading, lesson.text);
    game_window_set_subtitle(GAME_WINDOW(self), place);
    announce(GTK_WIDGET(self), speech);
    enable_actions(self);
}

static void next_mistake(GSimpleAction *action, GVariant *parameter, void *window)
{
    gtk_adjustment_set_value(REVIEW_WINDOW(window)->step, find_mistake(window, 1));
}

static void previous_mistake(GSimpleAction *action, GVariant *parameter, void *window)
{
    gtk_adjustment_set_value(REVIEW_WINDOW(window)->step, find_mistake(window, -1));
}

static void retry(GSimpleAction *action, GVariant *parameter, void *window)
{
    ReviewWindow *self = window;
    const Field *before = &self->analysis->steps[click_of(self) - 1].field;
    gtk_window_present(retry_window_new(before, names_of(self)[before->turn]));
}

static void switch_odds(GSimpleAction *action, GVariant *value, void *window)
{
    g_simple_action_set_state(action, value);
    REVIEW_WINDOW(window)->shows_odds = g_variant_get_boolean(value);
    refresh(window);
}

static void add_actions(ReviewWindow *self)
{
    static const GActionEntry ACTIONS[] = {
        {.name = "odds", .state = "true", .change_state = switch_odds},
        {.name = "next-mistake", .activate = next_mistake},
        {.name = "previous-mistake", .activate = previous_mistake},
        {.name = "retry", .activate = retry},
    };
    GActionMap *actions = game_window_get_actions(GAME_WINDOW(self));
    g_action_map_remove_action(actions, "review");
    g_action_map_add_action_entries(actions, ACTIONS, G_N_ELEMENTS(ACTIONS), self);
    stepper_add(GAME_WINDOW(self), self->step);
}

static GtkWidget *add_button(GtkWidget *row, const char *label, const char *action)
{
    GtkWidget *button = widgets_new_board_button(label, action);
    gtk_widget_set_hexpand(button, TRUE);
    return widgets_add(row, button);
}

static void add_lessons(ReviewWindow *self)
{
    GtkWidget *buttons = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    widgets_suggested(add_button(buttons, _("Next _Mistake"), "win.next-mistake"));
    add_button(buttons, _("_Try Again"), "win.retry");
    self->card = lesson_card_new();
    const char *names[2] = {names_of(self)[PLAYER_A], names_of(self)[PLAYER_B]};
    if (self->record->own != PLAYER_NONE) {
        names[self->record->own] = C_("player", "You");
    }
    self->tally = tally_new(names, own_side(self));

    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 10);
    gtk_container_add(GTK_CONTAINER(column), buttons);
    gtk_container_add(GTK_CONTAINER(column), self->card);
    gtk_container_add(GTK_CONTAINER(column), self->tally);
    if (self->record->by_chat) {
        GtkWidget *note = widgets_new_label(replay_by_chat_note(), "detail");
        gtk_label_set_max_width_chars(GTK_LABEL(note), 1);
        gtk_container_add(GTK_CONTAINER(column), note);
    }
    table_window_add_side(TABLE_WINDOW(self), column);
}

static void add_graph(ReviewWindow *self)
{
    GtkWidget *slider = g_object_new(GTK_TYPE_SCALE, "adjustment", self->step, "draw-value", FALSE,
                                     "round-digits", 0, NULL);
    announce_set_name(slider, _("Clicks shown"));
    self->graph = chance_graph_new(self->step, own_side(self));

    GtkWidget *column = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                     "margin-start", 14, "margin-end", 14, NULL);
    gtk_container_add(GTK_CONTAINER(column), self->graph);
    gtk_container_add(GTK_CONTAINER(column), slider);
    table_window_replace_strip(TABLE_WINDOW(self), column);
    gtk_widget_grab_focus(slider);
}

static Record *to_record(TableWindow *window)
{
    return record_copy(REVIEW_WINDOW(window)->record);
}

static void destroy(GtkWidget *widget)
{
    g_cancellable_cancel(REVIEW_WINDOW(widget)->judging);
    GTK_WIDGET_CLASS(review_window_parent_class)->destroy(widget);
}

static void finalize(GObject *object)
{
    ReviewWindow *self = REVIEW_WINDOW(object);
    g_clear_object(&self->step);
    g_clear_object(&self->judging);
    g_clear_pointer(&self->record, record_free);
    g_clear_pointer(&self->analysis, analysis_free);
    g_clear_pointer(&self->verdicts, verdicts_free);
    G_OBJECT_CLASS(review_window_parent_class)->finalize(object);
}

static void review_window_class_init(ReviewWindowClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->destroy = destroy;
    TABLE_WINDOW_CLASS(class)->to_record = to_record;
}

static void review_window_init(ReviewWindow *window)
{
    window->shows_odds = TRUE;
    window->judging = g_cancellable_new();
}

static void on_judged(GObject *source, GAsyncResult *result, void *window)
{
    Verdicts *verdicts = verdicts_new_finish(result);
    if (verdicts) {
        ReviewWindow *self = window;
        self->verdicts = verdicts;
        chance_graph_show(self->graph, verdicts);
        gboolean is_at_end = index_of(self) == self->analysis->clicks;
        gtk_adjustment_set_upper(self->step, lesson_end(self->analysis, verdicts));
        if (is_at_end) {
            gtk_adjustment_set_value(self->step, gtk_adjustment_get_upper(self->step));
        }
        refresh(self);
    }
}

static void present(Record *record, Analysis *analysis)
{
    ReviewWindow *self = table_window_new(REVIEW_TYPE_WINDOW, &minefield_rules);
    skin_swap_sides(GTK_WIDGET(self), record->own == PLAYER_B);
    game_window_remember_size(GAME_WINDOW(self), "minefield-lessons", 1040, 660);
    self->record = record;
    self->analysis = analysis;
    self->step =
        g_object_ref_sink(gtk_adjustment_new(analysis->clicks, 0, analysis->clicks, 1, 10, 0));
    verdicts_new_async(analysis->fields, self->judging, on_judged, self);
    g_autofree char *title = replay_title(record);
    gtk_window_set_title(GTK_WINDOW(self), title);
    add_actions(self);
    add_lessons(self);
    add_graph(self);
    g_signal_connect_swapped(self->step, "value-changed", G_CALLBACK(refresh), self);
    refresh(self);
    gtk_window_present(GTK_WINDOW(self));
}

static void on_analysed(GObject *source, GAsyncResult *result, void *record)
{
    g_autoptr(GError) error = NULL;
    Analysis *analysis = analysis_new_finish(result, &error);
    if (analysis) {
        present(record, analysis);
    } else {
        record_free(record);
        replay_refuse(error);
    }
    app_release();
}

void review_window_open(Record *record)
{
    app_hold();
    analysis_new_async(record, NULL, on_analysed, record);
}
