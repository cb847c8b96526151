#include "plugin/games/minefield/table/message-bar.h"

#include <glib/gi18n.h>

#include "plugin/games/minefield/table/art.h"
#include "plugin/shell/desktop/announce.h"

#define HEIGHT 44
#define SYMBOL_SIZE 40
#define SPACING 8
#define NARROW_BELOW 600
/* Any wider, and the message and its buttons would be far from the board and each other. */
#define WIDEST 880

struct _MineMessageBar {
    GtkFixed parent;
    GtkWidget *message;
    GtkWidget *answers;
    GtkWidget *symbol;
    GtkWidget *heading;
    GtkWidget *text;
    GtkWidget *buttons[MESSAGE_BAR_BUTTONS];
};

G_DEFINE_FINAL_TYPE(MineMessageBar, mine_message_bar, GTK_TYPE_FIXED)

static void show_line(GtkWidget *label, const char *text, int lines)
{
    art_label_set(label, text);
    gtk_label_set_lines(GTK_LABEL(label), lines);
}

static void show_button(GtkWidget *button, const BarButton *wanted)
{
    gtk_widget_set_visible(button, wanted->label != NULL);
    if (!wanted->label || g_strcmp0(wanted->label, gtk_button_get_label(GTK_BUTTON(button))) == 0) {
        return;
    }
    gtk_button_set_label(GTK_BUTTON(button), wanted->label);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), wanted->action);
    GtkStyleContext *style = gtk_widget_get_style_context(button);
    if (wanted->suggested) {
        gtk_style_context_add_class(style, GTK_STYLE_CLASS_SUGGESTED_ACTION);
    } else {
        gtk_style_context_remove_class(style, GTK_STYLE_CLASS_SUGGESTED_ACTION);
    }
}

void mine_message_bar_show(MineMessageBar *bar, const BarContent *content)
{
    int lines = content->heading && content->text ? 1 : 2;
    gtk_widget_set_visible(bar->symbol, content->victory);
    show_line(bar->heading, content->heading, lines);
    show_line(bar->text, content->text, lines);
    for (int index = 0; index < MESSAGE_BAR_BUTTONS; index++) {
        show_button(bar->buttons[index], &content->buttons[index]);
    }
}

static gboolean draw_symbol(GtkWidget *widget, cairo_t *cr, void *data)
{
    art_badge(cr, SKIN_VICTORY, 0, 0, SYMBOL_SIZE);
    return GDK_EVENT_PROPAGATE;
}

static GtkWidget *new_symbol(void)
{
    GtkWidget *symbol =
        g_object_new(GTK_TYPE_DRAWING_AREA, "width-request", SYMBOL_SIZE, "height-request",
                     SYMBOL_SIZE, "valign", GTK_ALIGN_CENTER, "no-show-all", TRUE, NULL);
    g_signal_connect(symbol, "draw", G_CALLBACK(draw_symbol), NULL);
    atk_object_set_role(gtk_widget_get_accessible(symbol), ATK_ROLE_IMAGE);
    announce_set_name(symbol, _("Victory"));
    skin_watch(symbol);
    return symbol;
}

static gboolean show_cut_text(GtkLabel *label, int x, int y, gboolean keyboard, GtkTooltip *tip)
{
    gtk_tooltip_set_text(tip, gtk_label_get_text(label));
    return pango_layout_is_ellipsized(gtk_label_get_layout(label));
}

static GtkWidget *add_line(GtkWidget *box, const char *style)
{
    GtkWidget *label = art_label_new(style);
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_END, "has-tooltip", TRUE, NULL);
    g_signal_connect(label, "query-tooltip", G_CALLBACK(show_cut_text), NULL);
    gtk_container_add(GTK_CONTAINER(box), label);
    return label;
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void get_preferred_width(GtkWidget *widget, int *minimum, int *natural)
{
    gtk_widget_get_preferred_width(MINE_MESSAGE_BAR(widget)->answers, minimum, natural);
}

/* Two lines of text and a little air, which large type makes more than HEIGHT. */
static int row_height(GtkWidget *widget)
{
    PangoFontMetrics *font =
        pango_context_get_metrics(gtk_widget_get_pango_context(widget), NULL, NULL);
    int line = PANGO_PIXELS_CEIL(pango_font_metrics_get_height(font));
    pango_font_metrics_unref(font);
    return MAX(HEIGHT, 2 * line + SPACING);
}

static void get_preferred_height_for_width(GtkWidget *widget, int width, int *minimum, int *natural)
{
    *minimum = *natural = row_height(widget) * (width < NARROW_BELOW ? 2 : 1);
}

static void get_preferred_height(GtkWidget *widget, int *minimum, int *natural)
{
    get_preferred_height_for_width(widget, 0, minimum, natural);
}

static void size_allocate(GtkWidget *widget, GtkAllocation *allocation)
{
    MineMessageBar *bar = MINE_MESSAGE_BAR(widget);
    gtk_widget_set_allocation(widget, allocation);
    GtkAllocation message = *allocation;
    message.width = MIN(allocation->width, WIDEST);
    message.x += (allocation->width - message.width) / 2;
    GtkAllocation answers = message;
    gtk_widget_get_preferred_width(bar->answers, NULL, &answers.width);
    answers.x += message.width - answers.width;
    if (allocation->width < NARROW_BELOW) {
        answers.height = message.height = allocation->height / 2;
        answers.y += message.height;
    } else {
        message.width -= answers.width + SPACING;
    }
    art_place(bar->message, message);
    art_place(bar->answers, answers);
}

static void mine_message_bar_class_init(MineMessageBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->get_request_mode = get_request_mode;
    widget_class->get_preferred_width = get_preferred_width;
    widget_class->get_preferred_height = get_preferred_height;
    widget_class->get_preferred_height_for_width = get_preferred_height_for_width;
    widget_class->size_allocate = size_allocate;
}

static void mine_message_bar_init(MineMessageBar *bar)
{
    bar->message = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING);
    bar->answers = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING);
    gtk_container_add(GTK_CONTAINER(bar), bar->message);
    gtk_container_add(GTK_CONTAINER(bar), bar->answers);
    bar->symbol = new_symbol();
    gtk_container_add(GTK_CONTAINER(bar->message), bar->symbol);

    GtkWidget *lines = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "valign",
                                    GTK_ALIGN_CENTER, "hexpand", TRUE, NULL);
    bar->heading = add_line(lines, "minefield-heading");
    bar->text = add_line(lines, NULL);
    gtk_container_add(GTK_CONTAINER(bar->message), lines);

    for (int index = 0; index < MESSAGE_BAR_BUTTONS; index++) {
        bar->buttons[index] =
            g_object_new(GTK_TYPE_BUTTON, "use-underline", TRUE, "focus-on-click", FALSE, "valign",
                         GTK_ALIGN_CENTER, "no-show-all", TRUE, NULL);
        gtk_container_add(GTK_CONTAINER(bar->answers), bar->buttons[index]);
    }
}

GtkWidget *mine_message_bar_new(void)
{
    return g_object_new(MINE_TYPE_MESSAGE_BAR, "margin-start", 12, "margin-end", 12,
                        "margin-bottom", 2, NULL);
}
