#include "plugin/shell/window/help.h"

#include <glib/gi18n.h>

#include "config.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/window/dialog.h"
#include "plugin/shell/window/layout.h"
#include "plugin/shell/window/window-menu.h"

#define WIDTH 460
#define HEIGHT 480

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

/* As the keyboard is marked, where GTK would say "Return" or "Left". */
static char *keycap_text(guint key, GdkModifierType modifiers)
{
    static const char *const arrows[] = {"←", "↑", "→", "↓"};
    g_autofree char *name = gtk_accelerator_get_label(key, 0);
    g_autofree char *whole = gtk_accelerator_get_label(key, modifiers);
    GString *text = g_string_new(whole);
    if (key >= GDK_KEY_Left && key <= GDK_KEY_Down)
        g_string_replace(text, name, arrows[key - GDK_KEY_Left], 1);
    else if (key == GDK_KEY_Return)
        /* Translators: the key, as it is marked on the keyboard. */
        g_string_replace(text, name, C_("key", "Enter"), 1);
    return g_string_free(text, FALSE);
}

static void add_keycap(GtkWidget *caps, GString *spoken, const char *accelerator)
{
    guint key = 0;
    GdkModifierType modifiers = 0;
    gtk_accelerator_parse(accelerator, &key, &modifiers);
    g_autofree char *name = gtk_accelerator_get_label(key, modifiers);
    g_string_append(spoken, name);

    g_autofree char *text = keycap_text(key, modifiers);
    GtkWidget *cap = gtk_label_new(text);
    gtk_style_context_add_class(gtk_widget_get_style_context(cap), "keycap");
    gtk_container_add(GTK_CONTAINER(caps), cap);
}

static void add_shortcut(GtkWidget *list, const GameShortcut *shortcut)
{
    GtkWidget *caps = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4);
    g_autoptr(GString) spoken = g_string_new(NULL);
    g_auto(GStrv) alternatives = g_strsplit(shortcut->keys, " ", -1);
    for (char **alternative = alternatives; *alternative; alternative++) {
        g_string_append(spoken, spoken->len ? ", " : "");
        g_auto(GStrv) range = g_strsplit(*alternative, "...", 2);
        add_keycap(caps, spoken, range[0]);
        if (range[1]) {
            gtk_container_add(GTK_CONTAINER(caps), gtk_label_new("–"));
            add_keycap(caps, g_string_append(spoken, " – "), range[1]);
        }
    }
    GtkWidget *row = layout_add_row(list, _(shortcut->title), NULL, caps);
    atk_object_set_description(gtk_widget_get_accessible(row), spoken->str);
}

static void add_shortcuts(GtkWidget *page, const char *heading, const GameShortcut *shortcuts)
{
    GtkWidget *list = layout_add_list(page, heading);
    for (const GameShortcut *shortcut = shortcuts; shortcut->title; shortcut++)
        add_shortcut(list, shortcut);
}

GtkWindow *help_shortcuts_new(const Game *game)
{
    GtkWidget *page = layout_page_new();
    if (game && game->shortcuts)
        add_shortcuts(page, _(game->title), game->shortcuts);
    add_shortcuts(page, _("Every window"), window_menu_shortcuts);

    GtkWindow *dialog = dialog_new(_("Keyboard Shortcuts"), layout_scroller_new(page));
    gtk_window_set_default_size(dialog, WIDTH, HEIGHT);
    return dialog;
}

static void add_centred(GtkWidget *page, const char *text, const char *style)
{
    GtkWidget *label = layout_centred_label_new(text, style);
    gtk_label_set_width_chars(GTK_LABEL(label), 32);
    gtk_container_add(GTK_CONTAINER(page), label);
}

GtkWindow *help_about_new(const Game *game)
{
    GtkWidget *page = layout_page_new();
    gtk_box_set_spacing(GTK_BOX(page), 10);
    gtk_container_add(GTK_CONTAINER(page), layout_icon_new(game, 96));
    add_centred(page, game ? _(game->title) : "Parlour", "large-heading");
    add_centred(page, game && game->tagline ? _(game->tagline) : _("Games for your chat client"),
                NULL);
    add_centred(page, "Parlour " PARLOUR_VERSION, "detail");

    GtkWindow *dialog = dialog_new(_("About"), page);
    gtk_window_set_resizable(dialog, FALSE);
    return dialog;
}
