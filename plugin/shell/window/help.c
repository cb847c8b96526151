#include "plugin/shell/window/help.h"

#include <glib/gi18n.h>

#include "config.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/layout.h"
#include "plugin/shell/window/screen.h"

#define WIDTH 460
#define HEIGHT 480
#define ABOUT_WIDTH 280
#define SHORTCUTS_WIDTH 540
#define SHORTCUTS_HEIGHT 660

const GameShortcut help_common_shortcuts[] = {
    {.title = N_("Rules"), .keys = "F1", .action = "win.rules"},
    {.title = N_("Menu"), .keys = "F10", .action = "win.menu"},
    {.title = N_("Keyboard shortcuts"), .keys = "<Control>question", .action = "win.shortcuts"},
    {.title = N_("Settings"), .keys = "<Control>comma", .action = "win.settings"},
    {.title = N_("Full screen"), .keys = "F11", .action = "win.fullscreen"},
    {.title = N_("Close the window"), .keys = "<Control>w", .action = "win.close"},
    {.title = N_("Close all windows"), .keys = "<Control>q", .action = "win.quit"},
    {0},
};

static void append_paragraph(GtkTextBuffer *buffer, const char *text, const char *tag)
{
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(buffer, &end);
    if (!gtk_text_iter_is_start(&end))
        gtk_text_buffer_insert(buffer, &end, "\n", -1);
    gtk_text_buffer_insert_with_tags_by_name(buffer, &end, text, -1, tag, NULL);
}

static void append_rules(GtkTextBuffer *buffer, const Game *game)
{
    append_paragraph(buffer, _(game->title), "title");
    for (const GameRule *rule = game->rules; rule && (rule->heading || rule->text); rule++) {
        if (rule->heading)
            append_paragraph(buffer, _(rule->heading), "heading");
        if (rule->text)
            append_paragraph(buffer, _(rule->text), NULL);
    }
}

GtkWindow *help_rules_new(const Game *game)
{
    /* A text view, so that a screen reader can go through it by line and by word. */
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "wrap-mode",
                                   GTK_WRAP_WORD, "left-margin", 20, "right-margin", 20,
                                   "bottom-margin", 16, "pixels-below-lines", 4, NULL);
    announce_set_name(view, _("Rules"));
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    gtk_text_buffer_create_tag(buffer, "title", "weight", PANGO_WEIGHT_BOLD, "scale", 1.5,
                               "pixels-above-lines", 16, NULL);
    gtk_text_buffer_create_tag(buffer, "heading", "weight", PANGO_WEIGHT_BOLD, "pixels-above-lines",
                               10, NULL);
    for (const Game *const *each = app_get_games(); !game && *each; each++)
        append_rules(buffer, *each);
    if (game)
        append_rules(buffer, game);

    GtkTextIter start;
    gtk_text_buffer_get_start_iter(buffer, &start);
    gtk_text_buffer_place_cursor(buffer, &start);

    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, NULL);
    GtkWindow *dialog = dialog_new(_("Rules"), scroller);
    gtk_window_set_default_size(dialog, WIDTH, HEIGHT);
    gtk_widget_set_size_request(scroller, 260, 160);
    return dialog;
}

static char *spell_keys(const char *keys)
{
    g_auto(GStrv) names = g_strsplit_set(keys, " .", -1);
    GString *text = g_string_new(NULL);
    for (char **name = names; *name; name++) {
        guint key = 0;
        GdkModifierType modifiers = 0;
        if (!**name)
            continue;
        gtk_accelerator_parse(*name, &key, &modifiers);
        g_autofree char *label = gtk_accelerator_get_label(key, modifiers);
        if (name != names)
            g_string_append(text, *name[-1] ? ", " : " – ");
        g_string_append(text, label);
    }
    return g_string_free(text, FALSE);
}

static void add_shortcuts(GtkWidget *page, const char *title, const GameShortcut *shortcuts)
{
    GtkWidget *list = layout_add_list(page, title);
    gboolean narrow = screen_is_narrow();
    for (const GameShortcut *shortcut = shortcuts; shortcut->title; shortcut++) {
        g_autofree char *keys = spell_keys(shortcut->keys);
        GtkWidget *row = layout_add_row(list, _(shortcut->title), narrow ? keys : NULL,
                                        narrow ? NULL : gtk_shortcut_label_new(shortcut->keys));
        atk_object_set_description(gtk_widget_get_accessible(row), keys);
    }
}

/* Not GTK's own window for this, which neither narrows nor scrolls. */
GtkWindow *help_shortcuts_new(const Game *game)
{
    GtkWidget *page = layout_page_new();
    if (game && game->shortcuts)
        add_shortcuts(page, _(game->title), game->shortcuts);
    add_shortcuts(page, _("Every window"), help_common_shortcuts);
    GtkWindow *dialog = dialog_new(_("Keyboard Shortcuts"), layout_scroller_new(page));
    gtk_window_set_default_size(dialog, SHORTCUTS_WIDTH, SHORTCUTS_HEIGHT);
    return dialog;
}

GtkWindow *help_about_new(const Game *game)
{
    GtkWidget *page = widgets_new_column();
    gtk_widget_set_size_request(page, ABOUT_WIDTH, -1);
    widgets_add(page, layout_icon_new(game, 96));
    widgets_add(page, widgets_new_centred_label(game ? _(game->title) : "Parlour", "heading"));
    widgets_add(page, widgets_new_centred_label("Parlour " PARLOUR_VERSION, NULL));
    const char *tagline =
        game && game->tagline ? _(game->tagline) : _("Games for your chat client");
    widgets_add(page, widgets_new_centred_label(tagline, NULL));
    GtkWindow *about = dialog_new(_("About"), page);
    gtk_window_set_resizable(about, FALSE);
    return about;
}
