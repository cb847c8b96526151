#include "plugin/games/mastermind/ui/review.h"

#include <glib/gi18n-lib.h>

#include "plugin/games/mastermind/rules/hint.h"
#include "plugin/games/mastermind/ui/narration.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"

#define PEG_SIZE 24
#define LEAST_PEG_SIZE 11
#define DIALOG_WIDTH 480

enum {
    COLUMN_NUMBER,
    COLUMN_GUESS,
    COLUMN_LEFT,
    COLUMN_HINT,
    COLUMN_HINT_LEFT,
};

typedef struct {
    Mastermind game;
    int column; /* the one being worked out */
} Question;

typedef struct {
    Question question;
    PegsStyle style;
    GtkGrid *grid;
    GCancellable *thinking;
    int peg_size;
} Review;

typedef struct {
    Code code;
    PegsStyle style;
    int size;
} Pegs;

static gboolean draw_code(GtkWidget *widget, cairo_t *cr, const Pegs *pegs)
{
    double size = MIN(pegs->size, gtk_widget_get_allocated_width(widget) / (double)CODE_PEGS);
    for (int place = 0; place < CODE_PEGS; place++)
        pegs_draw(cr, (place + 0.5) * size, pegs->size / 2.0, size * 0.44,
                  code_peg(pegs->code, place), pegs->style);
    return GDK_EVENT_STOP;
}

static int margin_before(const Review *review, int column)
{
    return column == COLUMN_HINT ? 2 * review->peg_size / 3 : 0;
}

static void put_code(const Review *review, int column, int row, Code code)
{
    GtkWidget *area = g_object_new(GTK_TYPE_DRAWING_AREA, "visible", TRUE, "width-request",
                                   CODE_PEGS * LEAST_PEG_SIZE, "hexpand", TRUE, "height-request",
                                   review->peg_size, "valign", GTK_ALIGN_CENTER, "margin-start",
                                   margin_before(review, column), NULL);
    Pegs *pegs = g_memdup2(&(Pegs){code, review->style, review->peg_size}, sizeof *pegs);
    g_object_set_data_full(G_OBJECT(area), "pegs", pegs, g_free);
    g_signal_connect(area, "draw", G_CALLBACK(draw_code), pegs);
    g_autofree char *name = mastermind_narration_code(code, review->style);
    announce_set_name(area, name);
    atk_object_set_role(gtk_widget_get_accessible(area), ATK_ROLE_IMAGE);
    gtk_grid_attach(review->grid, area, column, row, 1, 1);
}

static GtkWidget *put_text(const Review *review, int column, int row, const char *text,
                           gboolean dim)
{
    gboolean over_pegs = column == COLUMN_GUESS || column == COLUMN_HINT;
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "visible", TRUE, "label", text, "wrap", row == 0, "xalign",
                     over_pegs ? 0.0 : 1.0, "margin-start", margin_before(review, column), NULL);
    if (dim)
        widgets_styled(label, "dim-label");
    gtk_grid_attach(review->grid, label, column, row, 1, 1);
    return label;
}

static void put_count(const Review *review, int column, int row, guint count, guint other)
{
    g_autofree char *number = g_strdup_printf("%u", count);
    GtkWidget *label =
        put_text(review, column, row, count ? number : C_("codes left", "solved"), FALSE);
    g_autoptr(PangoAttrList) bold = pango_attr_list_new();
    pango_attr_list_insert(bold, pango_attr_weight_new(PANGO_WEIGHT_BOLD));
    gtk_label_set_attributes(GTK_LABEL(label), count < other ? bold : NULL);
}

static void think(GTask *task, gpointer source, gpointer data, GCancellable *cancellable)
{
    const Question *question = data;
    HintComparison comparison = hint_compare(&question->game, question->column);
    g_task_return_pointer(task, g_memdup2(&comparison, sizeof comparison), g_free);
}

static void ask(Review *review);

static void answered(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autofree HintComparison *comparison = g_task_propagate_pointer(G_TASK(result), NULL);
    if (!comparison)
        return;
    Review *review = data;
    int row = ++review->question.column;
    put_count(review, COLUMN_LEFT, row, comparison->left, comparison->hint_left);
    put_code(review, COLUMN_HINT, row, comparison->hint);
    put_count(review, COLUMN_HINT_LEFT, row, comparison->hint_left, comparison->left);
    ask(review);
}

static void ask(Review *review)
{
    if (review->question.column == review->question.game.guess_count)
        return;
    g_autoptr(GTask) task = g_task_new(NULL, review->thinking, answered, review);
    g_task_set_task_data(task, g_memdup2(&review->question, sizeof review->question), g_free);
    g_task_run_in_thread(task, think);
}

static void review_free(Review *review)
{
    g_cancellable_cancel(review->thinking);
    g_object_unref(review->thinking);
    g_free(review);
}

GtkWidget *mastermind_review_table_new(const Mastermind *game, PegsStyle style, const char *heading,
                                       int peg_size)
{
    Review *review = g_new(Review, 1);
    *review = (Review){
        {*game, 0},
        style,
        g_object_new(GTK_TYPE_GRID, "row-spacing", 3, "column-spacing", peg_size / 3, NULL),
        g_cancellable_new(),
        peg_size};
    put_text(review, COLUMN_GUESS, 0, heading, TRUE);
    put_text(review, COLUMN_LEFT, 0, _("Codes left"), TRUE);
    g_object_set(put_text(review, COLUMN_HINT, 0, _("The hint"), TRUE), "width-request",
                 CODE_PEGS * LEAST_PEG_SIZE, "hexpand", TRUE, NULL);
    put_text(review, COLUMN_HINT_LEFT, 0, _("Codes left"), TRUE);
    for (int column = 0; column < game->guess_count; column++) {
        g_autofree char *number = g_strdup_printf("%d", column + 1);
        put_text(review, COLUMN_NUMBER, column + 1, number, TRUE);
        put_code(review, COLUMN_GUESS, column + 1, game->guesses[column]);
    }
    g_signal_connect_swapped(review->grid, "destroy", G_CALLBACK(review_free), review);
    ask(review);
    return GTK_WIDGET(review->grid);
}

GtkWindow *mastermind_review_new(const Mastermind *game, PegsStyle style)
{
    GtkContainer *page =
        g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12, "margin",
                     16, "width-request", screen_usual_width(DIALOG_WIDTH), NULL);
    GtkWidget *note = widgets_new_label(
        _("There were 32768 codes at first. Each hint follows from your own guesses before it. It does best on average, so a lucky guess can beat it."),
        "dim-label");
    int chars = screen_is_narrow() ? 30 : 50;
    g_object_set(note, "width-chars", chars, "max-width-chars", chars, NULL);
    gtk_container_add(page,
                      mastermind_review_table_new(game, style, _("Your guess"),
                                                  screen_is_narrow() ? PEG_SIZE / 2 : PEG_SIZE));
    gtk_container_add(page, note);
    GtkWindow *dialog = dialog_new(_("Review"), screen_scroller_new(GTK_WIDGET(page)));
    gtk_window_set_resizable(dialog, FALSE);
    return dialog;
}
