#include "plugin/games/minefield/review/retry-window.h"

#include <glib/gi18n.h>

#include "plugin/games/minefield/review/lesson-card.h"
#include "plugin/games/minefield/review/verdict-words.h"
#include "plugin/games/minefield/rules/position.h"
#include "plugin/games/minefield/table/board.h"
#include "plugin/games/minefield/table/narration.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/practice/practice-scene.h"

struct _RetryWindow {
    TableWindow parent;
    Position start;
    char *name;
    Practice *practice;
    GtkWidget *card;

    GArray *fields; /* before the player's last click, and after it once it has been dealt */
    GCancellable *judging;
    int better_cell;
};

G_DEFINE_FINAL_TYPE(RetryWindow, retry_window, TABLE_TYPE_WINDOW)

static void refresh(void *window);

static void on_judged(GObject *source, GAsyncResult *result, void *window)
{
    g_autoptr(Verdicts) verdicts = verdicts_new_finish(result);
    if (!verdicts) {
        return;
    }
    RetryWindow *self = window;
    const Verdict *verdict = &verdicts->verdicts[0];
    const Field *after = &g_array_index(self->fields, Field, 1);
    g_autofree char *move = narration_own_move(after);
    g_autofree char *heading = verdict_words_heading(verdict);
    g_autofree char *reason = verdict_words_reason(verdict, after);
    g_autofree char *speech = g_strjoin(" ", heading, reason, NULL);
    lesson_card_show(self->card, move, heading, reason);
    announce(window, speech);
    self->better_cell = verdict->better != verdict->cell ? (int)verdict->better : FIELD_NO_CELL;
    refresh(self);
}

static void refresh(void *window)
{
    RetryWindow *self = window;
    const Field *field = position_field(&practice_view(self->practice)->position);
    if (self->fields && self->fields->len == 1 &&
        field->clicks > g_array_index(self->fields, Field, 0).clicks) {
        g_array_append_vals(self->fields, field, 1);
        verdicts_new_async(self->fields, self->judging, on_judged, self);
    }
    Scene scene = practice_scene(self->practice, self->name);
    FieldNotes notes = FIELD_NO_NOTES;
    notes.better_cell = self->better_cell;
    mine_board_set_notes(duel_table_get_board(table_window_get_table(TABLE_WINDOW(self))), &notes);
    table_window_show(window, &scene, practice_status(self->practice));
    table_window_show_strip(window,
                            &(BarContent){
                                .buttons[0] = {_("_Try Again"), "win.new", scene_is_over(&scene)},
                                .buttons[1] = {_("_Close"), "win.close", FALSE},
                            });
}

static void forget_click(RetryWindow *self)
{
    g_cancellable_cancel(self->judging);
    g_clear_object(&self->judging);
    g_clear_pointer(&self->fields, g_array_unref);
    self->better_cell = FIELD_NO_CELL;
}

static void choose_move(TableWindow *window, guint cell)
{
    RetryWindow *self = RETRY_WINDOW(window);
    forget_click(self);
    self->judging = g_cancellable_new();
    self->fields = g_array_new(FALSE, FALSE, sizeof(Field));
    g_array_append_vals(self->fields, position_field(&practice_view(self->practice)->position), 1);
    practice_move(self->practice, cell);
}

static void start_again(GSimpleAction *action, GVariant *parameter, void *window)
{
    RetryWindow *self = window;
    forget_click(self);
    lesson_card_show(self->card, NULL, _("Find a better click."),
                     _("Each of your clicks is judged here. The mines are dealt afresh, and this "
                       "game is neither saved nor counted."));
    table_window_start_over(window);
    practice_play_on(self->practice, &self->start, practice_chosen_terms(&minefield_rules).level);
}

static void destroy(GtkWidget *widget)
{
    RetryWindow *self = RETRY_WINDOW(widget);
    forget_click(self);
    g_clear_pointer(&self->practice, practice_free);
    g_clear_pointer(&self->name, g_free);
    GTK_WIDGET_CLASS(retry_window_parent_class)->destroy(widget);
}

static void retry_window_class_init(RetryWindowClass *class)
{
    GTK_WIDGET_CLASS(class)->destroy = destroy;
    TABLE_WINDOW_CLASS(class)->choose_move = choose_move;
}

static void retry_window_init(RetryWindow *window)
{
}

GtkWindow *retry_window_new(const Field *start, const char *name)
{
    static const GActionEntry AGAIN = {.name = "new", .activate = start_again};
    RetryWindow *self = table_window_new(RETRY_TYPE_WINDOW, &minefield_rules);
    GameWindow *window = GAME_WINDOW(self);
    game_window_remember_size(window, "minefield-retry", 1040, 620);
    g_action_map_add_action_entries(game_window_get_actions(window), &AGAIN, 1, self);
    g_autofree char *title = g_strdup_printf(_("Trying click %u again"), start->clicks + 1);
    gtk_window_set_title(GTK_WINDOW(self), title);

    position_start(&self->start, &minefield_rules, field_shape_variant(start->shape));
    minefield_set_field(&self->start, start);
    self->name = g_strdup(name);
    self->card = lesson_card_new();
    gtk_widget_set_valign(self->card, GTK_ALIGN_START);
    table_window_add_side(TABLE_WINDOW(self), self->card);
    self->practice = practice_new(
        &(PracticeHooks){.changed = refresh, .data = self, .pause_ms = PRACTICE_PAUSE_MS});
    start_again(NULL, NULL, self);
    return GTK_WINDOW(self);
}
