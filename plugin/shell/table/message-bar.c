#include "plugin/shell/table/message-bar.h"

#include "plugin/shell/table/art.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"

#define HEIGHT 44
#define SPACING 8
#define NARROW_BELOW 640
#define ANSWER_WIDTH 96
#define HOLD_MS 500
/* Any wider, and the message and its buttons would be far from the board and each other. */
#define WIDEST 1180

enum {
    STATUS,
    HEADING,
    TEXT,
    PARTS,
};

typedef struct {
    GtkWidget *holder; /* can be insensitive whatever the button's action says */
    GtkWidget *button;
    guint hold;
} Slot;

struct _DuelMessageBar {
    GtkFixed parent;
    GtkWidget *parts[PARTS];
    GtkWidget *left;
    GtkWidget *right;
    Slot standing[MESSAGE_BAR_STANDING];
    Slot answers[MESSAGE_BAR_BUTTONS];
};

G_DEFINE_FINAL_TYPE(DuelMessageBar, duel_message_bar, GTK_TYPE_FIXED)

static int natural_width(GtkWidget *widget)
{
    int width = 0;
    gtk_widget_get_preferred_width(widget, NULL, &width);
    return width;
}

static void release(void *data)
{
    Slot *slot = data;
    slot->hold = 0;
    gtk_widget_set_sensitive(slot->holder, TRUE);
}

static void hold(Slot *slot)
{
    if (gtk_widget_get_mapped(slot->holder)) {
        g_clear_handle_id(&slot->hold, g_source_remove);
        slot->hold = g_timeout_add_once(HOLD_MS, release, slot);
        gtk_widget_set_sensitive(slot->holder, FALSE);
    }
}

/* Returns whether its width changed, which moves its neighbours. */
static gboolean fill_slot(Slot *slot, const BarButton *wanted)
{
    GtkWidget *button = slot->button;
    gboolean was_shown = gtk_widget_get_visible(slot->holder);
    gtk_widget_set_visible(slot->holder, wanted->label != NULL);
    if (!wanted->label ||
        (was_shown && g_str_equal(wanted->label, gtk_button_get_label(GTK_BUTTON(button))))) {
        return was_shown && !wanted->label;
    }
    /* Measuring before the window opens would wait for the fonts. */
    int width = gtk_widget_get_mapped(button) ? natural_width(button) : 0;
    gtk_button_set_label(GTK_BUTTON(button), wanted->label);
    /* In this order, no action ever meets another's target, which GTK would complain of. */
    g_autofree char *action = NULL;
    g_autoptr(GVariant) target = NULL;
    g_action_parse_detailed_name(wanted->action, &action, &target, NULL);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), NULL);
    gtk_actionable_set_action_target_value(GTK_ACTIONABLE(button), target);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    GtkStyleContext *style = gtk_widget_get_style_context(button);
    if (wanted->suggested) {
        gtk_style_context_add_class(style, GTK_STYLE_CLASS_SUGGESTED_ACTION);
    } else {
        gtk_style_context_remove_class(style, GTK_STYLE_CLASS_SUGGESTED_ACTION);
    }
    hold(slot);
    return !was_shown || (width > 0 && width != natural_width(button));
}

void duel_message_bar_show(DuelMessageBar *bar, const char *status, const BarContent *content)
{
    widgets_set_label(bar->parts[STATUS], status);
    widgets_set_label(bar->parts[HEADING], content->heading);
    widgets_set_label(bar->parts[TEXT], content->text);
    gtk_label_set_lines(GTK_LABEL(bar->parts[STATUS]), content->heading || content->text ? 1 : 2);
    for (int index = 0; index < MESSAGE_BAR_STANDING; index++) {
        fill_slot(&bar->standing[index], &content->standing[index]);
    }
    gboolean moved = FALSE;
    for (int index = MESSAGE_BAR_BUTTONS - 1; index >= 0; index--) {
        if (moved) {
            hold(&bar->answers[index]);
        }
        moved |= fill_slot(&bar->answers[index], &content->buttons[index]);
    }
}

static GtkSizeRequestMode get_request_mode(GtkWidget *widget)
{
    return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* None of its own, or a new button could widen the window. */
static void get_preferred_width(GtkWidget *widget, int *minimum, int *natural)
{
    *minimum = *natural = 0;
}

static int line_height(GtkWidget *widget)
{
    PangoFontMetrics *font =
        pango_context_get_metrics(gtk_widget_get_pango_context(widget), NULL, NULL);
    int line = PANGO_PIXELS_CEIL(pango_font_metrics_get_height(font));
    pango_font_metrics_unref(font);
    return line;
}

/* In a narrow bar the buttons go beneath the message, in two rows if they need them. */
static int count_rows(DuelMessageBar *bar, int width)
{
    if (width >= NARROW_BELOW) {
        return 1;
    }
    int left = width > 0 ? natural_width(bar->left) : 0;
    return left > 0 && left + natural_width(bar->right) > width ? 3 : 2;
}

static void get_preferred_height_for_width(GtkWidget *widget, int width, int *minimum, int *natural)
{
    int row = MAX(HEIGHT, 2 * line_height(widget) + SPACING);
    *minimum = *natural = row * count_rows(DUEL_MESSAGE_BAR(widget), width);
}

static void get_preferred_height(GtkWidget *widget, int *minimum, int *natural)
{
    get_preferred_height_for_width(widget, 0, minimum, natural);
}

static int width_of_parts(DuelMessageBar *bar, int first, int end)
{
    int width = 0;
    for (int part = first; part < end; part++) {
        width += gtk_widget_get_visible(bar->parts[part])
                     ? natural_width(bar->parts[part]) + SPACING
                     : 0;
    }
    return width;
}

static void place_parts(DuelMessageBar *bar, int first, int end, GdkRectangle row)
{
    for (int part = first; part < end; part++) {
        int width = CLAMP(row.width, 0, width_of_parts(bar, part, part + 1));
        art_place(bar->parts[part], (GdkRectangle){row.x, row.y, width, row.height});
        row.x += width;
        row.width -= width;
    }
}

/* On one line if they fit, and otherwise broken between two parts. */
static void place_message(DuelMessageBar *bar, GdkRectangle area)
{
    if (width_of_parts(bar, STATUS, PARTS) <= area.width ||
        width_of_parts(bar, HEADING, PARTS) == 0) {
        place_parts(bar, STATUS, PARTS, area);
        return;
    }
    int second = width_of_parts(bar, STATUS, TEXT) <= area.width ? TEXT : HEADING;
    int line = line_height(GTK_WIDGET(bar));
    GdkRectangle row = {area.x, area.y + area.height / 2 - line, area.width, line};
    place_parts(bar, STATUS, second, row);
    row.y += line;
    place_parts(bar, second, PARTS, row);
}

static void size_allocate(GtkWidget *widget, GtkAllocation *allocation)
{
    DuelMessageBar *bar = DUEL_MESSAGE_BAR(widget);
    gtk_widget_set_allocation(widget, allocation);
    GtkAllocation message = *allocation;
    message.width = MIN(allocation->width, WIDEST);
    message.x += (allocation->width - message.width) / 2;
    GtkAllocation left = message;
    GtkAllocation right = message;
    left.width = natural_width(bar->left);
    right.width = natural_width(bar->right);
    right.x += message.width - right.width;
    int rows = count_rows(bar, allocation->width);
    if (rows > 1) {
        left.height = right.height = message.height = allocation->height / rows;
        right.y = message.y + message.height;
        left.y = message.y + (rows - 1) * message.height;
    } else {
        int indent = left.width > 0 ? left.width + 2 * SPACING : 0;
        message.x += indent;
        message.width -= indent + right.width;
    }
    /* The menu has the standing buttons too. */
    gtk_widget_set_child_visible(bar->left,
                                 left.x + left.width <=
                                     (rows == 3 ? allocation->x + allocation->width : right.x));
    place_message(bar, message);
    art_place(bar->left, left);
    art_place(bar->right, right);
}

static void duel_message_bar_class_init(DuelMessageBarClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);
    widget_class->get_request_mode = get_request_mode;
    widget_class->get_preferred_width = get_preferred_width;
    widget_class->get_preferred_height = get_preferred_height;
    widget_class->get_preferred_height_for_width = get_preferred_height_for_width;
    widget_class->size_allocate = size_allocate;
}

static gboolean show_cut_text(GtkLabel *label, int x, int y, gboolean keyboard, GtkTooltip *tip)
{
    gtk_tooltip_set_text(tip, gtk_label_get_text(label));
    return pango_layout_is_ellipsized(gtk_label_get_layout(label));
}

static GtkWidget *add_part(DuelMessageBar *bar, const char *style)
{
    GtkWidget *label = widgets_new_optional_label(style);
    g_object_set(label, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", -1, "lines", 1,
                 "has-tooltip", TRUE, NULL);
    g_signal_connect(label, "query-tooltip", G_CALLBACK(show_cut_text), NULL);
    gtk_container_add(GTK_CONTAINER(bar), label);
    return label;
}

static void drop_hold(Slot *slot)
{
    g_clear_handle_id(&slot->hold, g_source_remove);
}

static GtkWidget *add_slots(DuelMessageBar *bar, Slot *slots, int count, int least_width)
{
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, SPACING);
    for (Slot *slot = slots; slot < slots + count; slot++) {
        slot->button = g_object_new(GTK_TYPE_BUTTON, "use-underline", TRUE, "focus-on-click", FALSE,
                                    "width-request", least_width, "visible", TRUE, NULL);
        slot->holder = g_object_new(GTK_TYPE_BOX, "child", slot->button, "valign", GTK_ALIGN_CENTER,
                                    "no-show-all", TRUE, NULL);
        g_signal_connect_swapped(slot->holder, "destroy", G_CALLBACK(drop_hold), slot);
        gtk_container_add(GTK_CONTAINER(row), slot->holder);
    }
    gtk_container_add(GTK_CONTAINER(bar), row);
    return row;
}

static void duel_message_bar_init(DuelMessageBar *bar)
{
    bar->left = add_slots(bar, bar->standing, MESSAGE_BAR_STANDING, -1);
    bar->parts[STATUS] = add_part(bar, "strong");
    bar->parts[HEADING] = add_part(bar, "strong");
    bar->parts[TEXT] = add_part(bar, "quiet");
    atk_object_set_role(gtk_widget_get_accessible(bar->parts[STATUS]), ATK_ROLE_STATUSBAR);
    bar->right =
        add_slots(bar, bar->answers, MESSAGE_BAR_BUTTONS, screen_usual_width(ANSWER_WIDTH));
}

GtkWidget *duel_message_bar_new(void)
{
    GtkWidget *bar = g_object_new(DUEL_TYPE_MESSAGE_BAR, "margin-start", 12, "margin-end", 12,
                                  "margin-bottom", 4, NULL);
    widgets_styled(bar, "message-bar");
    return bar;
}
