#include "client/chat/widgets.h"

#include "plugin/shell/desktop/theme.h"

#define PARAGRAPH_CHARS 44

static const char style[] =
    ".people { background: @theme_bg_color; }"
    ".people row { margin: 1px 6px; padding: 5px 6px; border-radius: 8px; }"
    ".people row:selected { background: alpha(@theme_fg_color, 0.12); color: @theme_fg_color; }"
    ".people row:selected label { color: inherit; outline-color: alpha(@theme_fg_color, 0.5); }"
    ".people row:selected { outline-color: alpha(@theme_fg_color, 0.5); }"
    ".section { margin: 12px 12px 4px; font-size: smaller; font-weight: bold; opacity: 0.7; }"
    ".detail { font-size: smaller; opacity: 0.75; }"
    ".people row label.avatar { min-width: 32px; min-height: 32px; border-radius: 99px;"
    "  color: white; font-weight: bold; }"
    ".people row label.unread { min-width: 10px; padding: 1px 5px; border-radius: 99px;"
    "  background: #1c71d8; color: white; font-size: smaller; font-weight: bold; }"
    ".tint0 { background: #1c71d8; } .tint1 { background: #1b7f53; }"
    ".tint2 { background: #c64600; } .tint3 { background: #9141ac; }"
    ".tint4 { background: #0f7b8a; } .tint5 { background: #c0346c; }"
    ".absent .avatar { background: #77767b; opacity: 0.55; }"
    ".heading { font-weight: bold; }"
    ".large { font-size: 150%; font-weight: bold; }"
    ".strip { padding: 8px 12px; }";

void widgets_load_style(void)
{
    theme_init();
    theme_add_css(style);
}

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

GtkWidget *widgets_new_paragraph(const char *text)
{
    return g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap", TRUE, "wrap-mode",
                        PANGO_WRAP_WORD_CHAR, "max-width-chars", PARAGRAPH_CHARS, NULL);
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
