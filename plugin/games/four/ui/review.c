#include "plugin/games/four/ui/review.h"

#include <glib/gi18n.h>

#include "plugin/games/four/engine/judgement.h"
#include "plugin/games/four/rules/words.h"
#include "plugin/games/four/ui/board.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/table/replay/replay.h"
#include "plugin/shell/table/replay/stepper.h"
#include "plugin/shell/window/widgets.h"

/* Room for both texts, so that stepping does not move the board. */
#define WORDS_HEIGHT 84

struct _FourReview {
    TableWindow parent;
    Record *record;
    GArray *positions;
    Judgement *judgement; /* NULL until `judging` is done */
    GCancellable *judging;
    GtkAdjustment *step;
    GtkWidget *summary;
    GtkWidget *verdict;
};

G_DEFINE_FINAL_TYPE(FourReview, four_review, TABLE_TYPE_WINDOW)

static const char *const *names_of(const FourReview *self)
{
    return (const char *const *)self->record->names;
}

static guint move_shown(const FourReview *self)
{
    return (guint)gtk_adjustment_get_value(self->step);
}

static void show_board(FourReview *self, const Position *position)
{
    Outcome outcome = position->moves == self->record->count ? self->record->outcome : (Outcome){0};
    if (position->standing.is_over)
        outcome = (Outcome){.ending = ENDING_FIELD, .winner = position->standing.leader};
    Scene scene = scene_of(position, names_of(self), &outcome);
    scene.me = self->record->own;
    four_board_set_better(duel_table_get_board(table_window_get_table(TABLE_WINDOW(self))),
                          self->judgement ? self->judgement->better[position->moves] : NO_MOVE);
    table_window_show_silently(TABLE_WINDOW(self), &scene);
}

static void refresh(FourReview *self)
{
    guint move = move_shown(self);
    const Position *position = &g_array_index(self->positions, Position, move);
    show_board(self, position);
    g_autofree char *played = move ? four_describe_move(position, names_of(self), self->record->own)
                                   : g_strdup(_("The start of the game."));
    gboolean is_summed_up = self->judgement && move > 0 && move == self->judgement->losing_move;
    g_autofree char *worth =
        self->judgement && !position->standing.is_over && !is_summed_up
            ? judgement_describe_move(self->judgement, move, names_of(self), self->record->own)
            : NULL;
    g_autofree char *verdict = g_strjoin(" ", played, worth, NULL);
    g_autofree char *place = g_strdup_printf(_("Move %u of %u"), move, self->record->count);
    widgets_set_label(self->verdict, verdict);
    announce(GTK_WIDGET(self), verdict);
    game_window_set_subtitle(GAME_WINDOW(self), place);
    guint losing = self->judgement ? self->judgement->losing_move : 0;
    game_window_enable_action(GAME_WINDOW(self), "losing-move", losing && losing != move);
}

static void show_losing_move(GSimpleAction *action, GVariant *parameter, void *window)
{
    FourReview *self = window;
    gtk_adjustment_set_value(self->step, self->judgement->losing_move);
}

static void judge(GTask *task, void *source, void *data, GCancellable *cancellable)
{
    const Record *record = data;
    g_autoptr(GArray) positions = record_replay(record, NULL);
    Judgement judgement = judge_game(positions, &record->outcome, cancellable);
    g_task_return_pointer(task, g_memdup2(&judgement, sizeof judgement), g_free);
}

static void on_judged(GObject *source, GAsyncResult *result, void *window)
{
    Judgement *judgement = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!judgement)
        return;
    FourReview *self = window;
    self->judgement = judgement;
    /* Not if the player has begun to step through the game. */
    if (judgement->losing_move && move_shown(self) == judgement->moves)
        show_losing_move(NULL, NULL, self);
    refresh(self);
    g_autofree char *summary =
        judgement_describe(judgement, self->positions, names_of(self), self->record->own);
    widgets_set_label(self->summary, summary);
    announce(GTK_WIDGET(self), summary);
}

static void start_judging(FourReview *self)
{
    g_autoptr(GTask) task = g_task_new(NULL, self->judging, on_judged, self);
    g_task_set_task_data(task, record_copy(self->record), (GDestroyNotify)record_free);
    g_task_run_in_thread(task, judge);
}

static void add_controls(FourReview *self)
{
    static const GActionEntry ACTION = {.name = "losing-move", .activate = show_losing_move};
    GActionMap *actions = game_window_get_actions(GAME_WINDOW(self));
    g_action_map_remove_action(actions, "review");
    g_action_map_add_action_entries(actions, &ACTION, 1, self);
    stepper_add(GAME_WINDOW(self), self->step);

    GtkWidget *strip = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin",
                                    WIDGETS_MARGIN, "margin-top", 0, NULL);
    GtkWidget *words =
        widgets_add(strip, g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL,
                                        "spacing", 4, "height-request", WORDS_HEIGHT, NULL));
    self->summary = widgets_add(words, widgets_new_label(_("Judging the moves…"), "strong"));
    self->verdict = widgets_add(words, widgets_new_label("", NULL));
    GtkWidget *row = widgets_add(strip, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, WIDGETS_GAP));
    GtkWidget *slider =
        widgets_add(row, g_object_new(GTK_TYPE_SCALE, "adjustment", self->step, "draw-value", FALSE,
                                      "round-digits", 0, "hexpand", TRUE, NULL));
    announce_set_name(slider, _("Moves shown"));
    widgets_add(row, widgets_new_board_button(_("_Losing Move"), "win.losing-move"));
    table_window_replace_strip(TABLE_WINDOW(self), strip);
    gtk_widget_grab_focus(slider);
}

static Record *to_record(TableWindow *window)
{
    return record_copy(FOUR_REVIEW(window)->record);
}

static void destroy(GtkWidget *widget)
{
    g_cancellable_cancel(FOUR_REVIEW(widget)->judging);
    GTK_WIDGET_CLASS(four_review_parent_class)->destroy(widget);
}

static void finalize(GObject *object)
{
    FourReview *self = FOUR_REVIEW(object);
    g_clear_object(&self->step);
    g_clear_object(&self->judging);
    g_clear_pointer(&self->record, record_free);
    g_clear_pointer(&self->positions, g_array_unref);
    g_free(self->judgement);
    G_OBJECT_CLASS(four_review_parent_class)->finalize(object);
}

static void four_review_class_init(FourReviewClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    GTK_WIDGET_CLASS(class)->destroy = destroy;
    TABLE_WINDOW_CLASS(class)->to_record = to_record;
}

static void four_review_init(FourReview *self)
{
    self->judging = g_cancellable_new();
}

void four_review_open(Record *record)
{
    g_autoptr(GError) error = NULL;
    GArray *positions = record_replay(record, &error);
    if (!positions) {
        record_free(record);
        replay_refuse(error);
        return;
    }
    FourReview *self = table_window_new(FOUR_TYPE_REVIEW, &four_rules);
    game_window_remember_size(GAME_WINDOW(self), "four-review", 760, 700);
    self->record = record;
    self->positions = positions;
    self->step = g_object_ref_sink(gtk_adjustment_new(record->count, 0, record->count, 1, 10, 0));
    g_autofree char *title = replay_title(record);
    gtk_window_set_title(GTK_WINDOW(self), title);
    add_controls(self);
    g_signal_connect_swapped(self->step, "value-changed", G_CALLBACK(refresh), self);
    refresh(self);
    start_judging(self);
    gtk_window_present(GTK_WINDOW(self));
}
