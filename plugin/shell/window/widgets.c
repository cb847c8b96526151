#include "plugin/shell/window/widgets.h"

#define PARAGRAPH_CHARS 44
#define OPTIONAL_CHARS 40
#define CHECK_CHARS 30

GtkWidget *widgets_named(GtkWidget *widget, const char *accessible_name)
{
    atk_object_set_name(gtk_widget_get_accessible(widget), accessible_name);
    return widget;
}

GtkWidget *widgets_styled(GtkWidget *widget, const char *style_class)
{
    gtk_style_context_add_class(gtk_widget_get_style_context(widget), style_class);
    return widget;
}

GtkWidget *widgets_new_line(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "single-line-mode", TRUE,
                        "ellipsize", PANGO_ELLIPSIZE_END, NULL);
}

GtkWidget *widgets_new_label(const char *text, const char *style)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE,
                                    "wrap-mode", PANGO_WRAP_WORD_CHAR, "max-width-chars", 48, NULL);
    /* A hyphen where a long address or file name breaks would look like part of it. */
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    gtk_label_set_attributes(GTK_LABEL(label), attributes);
    if (style)
        widgets_styled(label, style);
    return label;
}

GtkWidget *widgets_new_centred_label(const char *text, const char *style)
{
    GtkWidget *label = widgets_new_label(text, style);
    g_object_set(label, "xalign", 0.5, "justify", GTK_JUSTIFY_CENTER, NULL);
    return label;
}

GtkWidget *widgets_new_paragraph(const char *text)
{
    GtkWidget *label = widgets_new_label(text, NULL);
    gtk_label_set_max_width_chars(GTK_LABEL(label), PARAGRAPH_CHARS);
    return label;
}

GtkWidget *widgets_new_optional_label(const char *style)
{
    GtkWidget *label = widgets_new_label(NULL, style);
    g_object_set(label, "max-width-chars", OPTIONAL_CHARS, "no-show-all", TRUE, NULL);
    return label;
}

void widgets_set_label(GtkWidget *label, const char *text)
{
    if (text && !g_str_equal(text, gtk_label_get_text(GTK_LABEL(label))))
        gtk_label_set_text(GTK_LABEL(label), text);
    gtk_widget_set_visible(label, text != NULL);
}

GtkWidget *widgets_add(GtkWidget *container, GtkWidget *widget)
{
    gtk_container_add(GTK_CONTAINER(container), widget);
    return widget;
}

GtkWidget *widgets_new_button(const char *label, GCallback clicked, gpointer data)
{
    GtkWidget *button = gtk_button_new_with_mnemonic(label);
    g_signal_connect_swapped(button, "clicked", clicked, data);
    return button;
}

GtkWidget *widgets_new_check_button(const char *label)
{
    GtkWidget *button = gtk_check_button_new_with_mnemonic(label);
    g_object_set(gtk_bin_get_child(GTK_BIN(button)), "wrap", TRUE, "xalign", 0.0, "max-width-chars",
                 CHECK_CHARS, NULL);
    return button;
}

GtkWidget *widgets_new_action_button(const char *label, const char *action)
{
    GtkWidget *button = gtk_button_new_with_mnemonic(label);
    gtk_actionable_set_detailed_action_name(GTK_ACTIONABLE(button), action);
    return button;
}

GtkWidget *widgets_new_board_button(const char *label, const char *action)
{
    GtkWidget *button = widgets_new_action_button(label, action);
    g_object_set(button, "focus-on-click", FALSE, "valign", GTK_ALIGN_CENTER, "visible", TRUE,
                 NULL);
    return button;
}

GtkWidget *widgets_suggested(GtkWidget *button)
{
    return widgets_styled(button, GTK_STYLE_CLASS_SUGGESTED_ACTION);
}

void widgets_make_default(GtkWidget *button)
{
    widgets_suggested(button);
    gtk_widget_set_can_default(button, TRUE);
    gtk_widget_grab_default(button);
}

GtkWidget *widgets_new_column(void)
{
    return g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 12,
                        "margin", 16, NULL);
}

GtkWidget *widgets_new_scroller(GtkWidget *child)
{
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand",
                        TRUE, "child", child, NULL);
}

GtkWidget *widgets_new_menu_button(const char *icon, const char *name, GMenuModel *menu)
{
    GtkWidget *button = g_object_new(GTK_TYPE_MENU_BUTTON, "use-popover", FALSE, "menu-model", menu,
                                     "valign", GTK_ALIGN_CENTER, NULL);
    g_object_unref(menu);
    if (!icon) {
        gtk_button_set_label(GTK_BUTTON(button), name);
        gtk_button_set_use_underline(GTK_BUTTON(button), TRUE);
        return button;
    }
    gtk_button_set_image(GTK_BUTTON(button),
                         gtk_image_new_from_icon_name(icon, GTK_ICON_SIZE_BUTTON));
    gtk_widget_set_tooltip_text(button, name);
    return widgets_named(button, name);
}

GtkEntry *widgets_add_field(GtkGrid *grid, int row, const char *label, const char *hint)
{
    GtkWidget *entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", hint, "hexpand", TRUE,
                                    "activates-default", TRUE, "width-chars", 26, NULL);
    GtkWidget *caption = g_object_new(GTK_TYPE_LABEL, "label", label, "use-underline", TRUE,
                                      "mnemonic-widget", entry, "xalign", 1.0, NULL);
    gtk_grid_set_row_spacing(grid, WIDGETS_GAP);
    gtk_grid_set_column_spacing(grid, WIDGETS_MARGIN);
    gtk_grid_attach(grid, caption, 0, row, 1, 1);
    gtk_grid_attach(grid, entry, 1, row, 1, 1);
    return GTK_ENTRY(widgets_named(entry, gtk_label_get_text(GTK_LABEL(caption))));
}

void widgets_hide_typing(GtkEntry *entry)
{
    gtk_entry_set_visibility(entry, FALSE);
    gtk_entry_set_input_purpose(entry, GTK_INPUT_PURPOSE_PASSWORD);
}

Banner widgets_new_banner(GtkMessageType type)
{
    Banner banner = {
        .widget = g_object_new(GTK_TYPE_INFO_BAR, "message-type", type, "no-show-all", TRUE, NULL),
        .label = widgets_new_paragraph(""),
    };
    /* The words may be a stranger's, of any length. */
    g_object_set(banner.label, "hexpand", TRUE, "visible", TRUE, "lines", 5, "ellipsize",
                 PANGO_ELLIPSIZE_END, NULL);
    gtk_container_add(GTK_CONTAINER(gtk_info_bar_get_content_area(GTK_INFO_BAR(banner.widget))),
                      banner.label);
    return banner;
}

void widgets_set_banner(Banner banner, const char *text)
{
    g_autofree char *line = g_strdelimit(g_strdup(text ? text : ""), "\r\n", ' ');
    gtk_label_set_text(GTK_LABEL(banner.label), line);
    gtk_widget_set_visible(banner.widget, text != NULL);
}
