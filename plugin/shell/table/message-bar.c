#include "plugin/shell/table/message-bar.h"

#include "plugin/shell/table/art.h"
#include "plugin/shell/window/widgets.h"

#define HEIGHT 44
#define SPACING 8
#define NARROW_BELOW 640
#define WIDE_LINES 2
#define NARROW_LINES 4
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

static gboolean is_narrow(int width)
{
    return width < NARROW_BELOW;
}

/* In a bar of that width; 0 for an empty slot. */
static int answer_width(const Slot *slot, int bar_width)
{
    int width = natural_width(slot->holder);
    return width == 0 || is_narrow(bar_width) ? width : MAX(width, ANSWER_WIDTH);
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
static gboolean fill_slot(Slot *slot, const BarButton *wanted, int bar_width)
{
    GtkWidget *button = slot->button;
    gboolean was_shown = gtk_widget_get_visible(slot->holder);
    gtk_widget_set_visible(slot->holder, wanted->label != NULL);
    if (!wanted->label ||
        (was_shown && g_str_equal(wanted->label, gtk_button_get_label(GTK_BUTTON(button))))) {
        return was_shown && !wanted->label;
    }
    /* Measuring before the window opens would wait for the fonts. */
    int width = gtk_widget_get_mapped(button) ? answer_width(slot, bar_width) : 0;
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
    return !was_shown || (width > 0 && width != answer_width(slot, bar_width));
}

void duel_message_bar_show(DuelMessageBar *bar, const char *status, const BarContent *content)
{
    widgets_set_label(bar->parts[STATUS], status);
    widgets_set_label(bar->parts[HEADING], content->heading);
    widgets_set_label(bar->parts[TEXT], content->text);
    int width = gtk_widget_get_allocated_width(GTK_WIDGET(bar));
    for (int index = 0; index < MESSAGE_BAR_STANDING; index++) {
        fill_slot(&bar->standing[index], &content->standing[index], width);
    }
    gboolean moved = FALSE;
    for (int index = MESSAGE_BAR_BUTTONS - 1; index >= 0; index--) {
        if (moved) {
            hold(&bar->answers[index]);
        }
        moved |= fill_slot(&bar->answers[index], &content->buttons[index], width);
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

/* Where the buttons go in a bar of some width. Each `y` is a row's number. */
typedef struct {
    GdkRectangle standing[MESSAGE_BAR_STANDING];
    GdkRectangle answers[MESSAGE_BAR_BUTTONS];
    int rows;
    int left_end;    /* of the standing buttons, with a gap */
    int right_start; /* of the last row's answers */
} Buttons;

/* The answers from the right, and the standing buttons from the left, in as many rows as it takes.
 */
static Buttons arrange_buttons(DuelMessageBar *bar, int width)
{
    Buttons places = {.right_start = width + SPACING};
    int row = 0;
    for (int index = MESSAGE_BAR_BUTTONS - 1; index >= 0; index--) {
        int taken = answer_width(&bar->answers[index], width);
        if (taken == 0) {
            continue;
        }
        if (taken + SPACING > places.right_start && places.right_start < width) {
            row++;
            places.right_start = width + SPACING;
        }
        places.right_start -= taken + SPACING;
        places.answers[index] = (GdkRectangle){places.right_start, row, taken, 0};
    }
    for (int index = 0; index < MESSAGE_BAR_STANDING; index++) {
        int taken = natural_width(bar->standing[index].holder);
        places.standing[index] = (GdkRectangle){places.left_end, 0, taken, 0};
        places.left_end += taken > 0 ? taken + SPACING : 0;
    }
    row += places.left_end > places.right_start;
    for (int index = 0; index < MESSAGE_BAR_STANDING; index++) {
        places.standing[index].y = row;
    }
    places.rows = row + 1;
    return places;
}

static int row_height(GtkWidget *widget)
{
    return MAX(HEIGHT, WIDE_LINES * line_height(widget) + SPACING);
}

/* In a narrow bar the buttons go beneath the message. */
static int height_above_buttons(GtkWidget *widget, int width)
{
    return is_narrow(width) ? NARROW_LINES * line_height(widget) : 0;
}

static void get_preferred_height_for_width(GtkWidget *widget, int width, int *minimum, int *natural)
{
    int rows =
        width > 0 && is_narrow(width) ? arrange_buttons(DUEL_MESSAGE_BAR(widget), width).rows : 1;
    *minimum = *natural = height_above_buttons(widget, width) + rows * row_height(widget);
}

static void get_preferred_height(GtkWidget *widget, int *minimum, int *natural)
{
    *minimum = *natural = row_height(widget);
}

static int count_lines(GtkWidget *label, int width)
{
    g_autoptr(PangoLayout) layout = pango_layout_copy(gtk_label_get_layout(GTK_LABEL(label)));
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_NONE);
    pango_layout_set_width(layout, MAX(width, 1) * PANGO_SCALE);
    return pango_layout_get_line_count(layout);
}

static gboolean has_part_after(DuelMessageBar *bar, int part)
{
    while (++part < PARTS && !gtk_widget_get_visible(bar->parts[part])) {
    }
    return part < PARTS;
}

/* A part follows the one before if it fits there, and otherwise begins a line. */
static void place_message(DuelMessageBar *bar, GdkRectangle area, int most_lines)
{
    GdkRectangle places[PARTS] = {0}; /* down, in lines */
    int x = 0, line = 0;
    for (int part = 0; part < PARTS; part++) {
        int width = natural_width(bar->parts[part]);
        if (!gtk_widget_get_visible(bar->parts[part])) {
            continue;
        }
        if (x > 0 && x + width > area.width && line + 1 < most_lines) {
            line++;
            x = 0;
        }
        int spare = MAX(1, most_lines - line - has_part_after(bar, part));
        int lines = x == 0 && width > area.width ? count_lines(bar->parts[part], area.width) : 1;
        places[part] =
            (GdkRectangle){x, line, MAX(0, MIN(width, area.width - x)), MIN(lines, spare)};
        gtk_label_set_lines(GTK_LABEL(bar->parts[part]), places[part].height);
        line += places[part].height - 1;
        x += width + SPACING;
    }
    int height = line_height(GTK_WIDGET(bar));
    int top = area.y + (area.height - (line + 1) * height) / 2;
    for (int part = 0; part < PARTS; part++) {
        GdkRectangle place = places[part];
        art_place(bar->parts[part], (GdkRectangle){area.x + place.x, top + place.y * height,
                                                   place.width, place.height * height});
    }
}

static void place_slots(const Slot *slots, const GdkRectangle *places, int count, GdkRectangle row)
{
    for (int index = 0; index < count; index++) {
        GdkRectangle place = places[index];
        art_place(slots[index].holder, (GdkRectangle){row.x + place.x, row.y + place.y * row.height,
                                                      place.width, row.height});
    }
}

static void size_allocate(GtkWidget *widget, GtkAllocation *allocation)
{
    DuelMessageBar *bar = DUEL_MESSAGE_BAR(widget);
    gtk_widget_set_allocation(widget, allocation);
    GtkAllocation message = *allocation;
    message.width = MIN(allocation->width, WIDEST);
    message.x += (allocation->width - message.width) / 2;
    Buttons buttons = arrange_buttons(bar, message.width);
    int above = height_above_buttons(widget, message.width);
    GdkRectangle row = {message.x, message.y + above, message.width, row_height(widget)};
    if (above > 0) {
        message.height = above;
    } else {
        int indent = buttons.left_end > 0 ? buttons.left_end + SPACING : 0;
        message.x += indent;
        message.width = MIN(message.width, buttons.right_start) - indent;
    }
    /* The menu has the standing buttons too. */
    for (int index = 0; index < MESSAGE_BAR_STANDING; index++) {
        gtk_widget_set_child_visible(bar->standing[index].holder, above > 0 || buttons.rows == 1);
    }
    place_message(bar, message, above > 0 ? NARROW_LINES : WIDE_LINES);
    place_slots(bar->standing, buttons.standing, MESSAGE_BAR_STANDING, row);
    place_slots(bar->answers, buttons.answers, MESSAGE_BAR_BUTTONS, row);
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

static void add_slots(DuelMessageBar *bar, Slot *slots, int count)
{
    for (Slot *slot = slots; slot < slots + count; slot++) {
        slot->button = g_object_new(GTK_TYPE_BUTTON, "use-underline", TRUE, "focus-on-click", FALSE,
                                    "visible", TRUE, NULL);
        slot->holder = g_object_new(GTK_TYPE_BOX, "child", slot->button, "homogeneous", TRUE,
                                    "valign", GTK_ALIGN_CENTER, "no-show-all", TRUE, NULL);
        g_signal_connect_swapped(slot->holder, "destroy", G_CALLBACK(drop_hold), slot);
        gtk_container_add(GTK_CONTAINER(bar), slot->holder);
    }
}

static void duel_message_bar_init(DuelMessageBar *bar)
{
    add_slots(bar, bar->standing, MESSAGE_BAR_STANDING);
    bar->parts[STATUS] = add_part(bar, "strong");
    bar->parts[HEADING] = add_part(bar, "strong");
    bar->parts[TEXT] = add_part(bar, "quiet");
    atk_object_set_role(gtk_widget_get_accessible(bar->parts[STATUS]), ATK_ROLE_STATUSBAR);
    add_slots(bar, bar->answers, MESSAGE_BAR_BUTTONS);
}

GtkWidget *duel_message_bar_new(void)
{
    GtkWidget *bar = g_object_new(DUEL_TYPE_MESSAGE_BAR, "margin-start", 12, "margin-end", 12,
                                  "margin-bottom", 4, NULL);
    widgets_styled(bar, "message-bar");
    return bar;
}
