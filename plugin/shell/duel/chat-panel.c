#include "plugin/shell/duel/chat-panel.h"

#include <glib/gi18n.h>

#include "plugin/core/practice/practice-store.h"
#include "plugin/shell/desktop/announce.h"
#include "plugin/shell/desktop/theme.h"
#include "plugin/shell/window/widgets.h"

#define WIDTH_WITH_CHAT 1050
#define HEIGHT_WITH_CHAT 660
#define LONGEST_LINE 1000 /* characters; the chat client has the rest */
#define IN_USE_TIME (30 * G_TIME_SPAN_SECOND)

static const char STYLE[] =
    ".duel-chat scrolledwindow { background: alpha(@theme_fg_color, 0.055);"
    "  border-radius: 14px; padding: 8px 2px; }"
    ".duel-chat textview, .duel-chat text { background: none; color: @theme_fg_color; }"
    ".duel-chat entry { transition: none; }";

struct _ChatPanel {
    GtkBox parent;
    Transcript *transcript;
    char *peer_name;
    GtkWidget *board;
    GtkTextBuffer *lines;
    GtkEntry *entry;
    gint64 said_at;
};

G_DEFINE_FINAL_TYPE(ChatPanel, chat_panel, GTK_TYPE_BOX)

static const char *speaker_of(const ChatPanel *panel, const ChatLine *line)
{
    if (line->is_own) {
        return C_("player", "You");
    }
    return line->nick ? line->nick : panel->peer_name;
}

static void show_lines(ChatPanel *panel)
{
    const GPtrArray *lines = transcript_lines(panel->transcript);
    GtkTextIter end;
    gtk_text_buffer_set_text(panel->lines, "", 0);
    gtk_text_buffer_get_end_iter(panel->lines, &end);
    for (guint index = 0; index < lines->len; index++) {
        const ChatLine *line = lines->pdata[index];
        /* The isolate keeps a name that reads from the right in its place. */
        g_autofree char *name =
            g_strdup_printf("%s\u2068%s\u2069: ", index > 0 ? "\n" : "", speaker_of(panel, line));
        gboolean is_long = g_utf8_strlen(line->text, -1) > LONGEST_LINE;
        g_autofree char *text = g_utf8_substring(line->text, 0, is_long ? LONGEST_LINE : -1);
        gtk_text_buffer_insert_with_tags_by_name(panel->lines, &end, name, -1, "name", NULL);
        gtk_text_buffer_insert(panel->lines, &end, text, -1);
        gtk_text_buffer_insert(panel->lines, &end, is_long ? "…" : "", -1);
    }
}

static void mark_read_if_seen(ChatPanel *panel)
{
    GtkWidget *window = gtk_widget_get_toplevel(GTK_WIDGET(panel));
    if (panel->transcript && gtk_widget_get_mapped(GTK_WIDGET(panel)) &&
        gtk_window_is_active(GTK_WINDOW(window))) {
        transcript_mark_read(panel->transcript);
    }
}

static void on_hierarchy_changed(ChatPanel *panel)
{
    GtkWidget *window = gtk_widget_get_toplevel(GTK_WIDGET(panel));
    if (GTK_IS_WINDOW(window)) {
        g_signal_connect_object(window, "notify::is-active", G_CALLBACK(mark_read_if_seen), panel,
                                G_CONNECT_SWAPPED);
    }
}

static void on_line(ChatPanel *panel, const ChatLine *line)
{
    GtkWidget *window = gtk_widget_get_toplevel(GTK_WIDGET(panel));
    panel->said_at = g_get_monotonic_time();
    show_lines(panel);
    mark_read_if_seen(panel);
    if (!line->is_own && GTK_IS_WINDOW(window) && gtk_window_is_active(GTK_WINDOW(window))) {
        g_autofree char *speech = g_strdup_printf("%s: %s", speaker_of(panel, line), line->text);
        announce(window, speech);
    }
}

static void send_line(ChatPanel *panel)
{
    g_autofree char *text = g_strstrip(g_strdup(gtk_entry_get_text(panel->entry)));
    if (!*text || transcript_send(panel->transcript, text)) {
        gtk_entry_set_text(panel->entry, "");
    } else {
        gtk_widget_error_bell(GTK_WIDGET(panel));
        announce(GTK_WIDGET(panel), _("You are offline, so the line was not sent."));
    }
}

GtkEntry *chat_panel_focus(ChatPanel *panel)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(panel))) {
        return NULL;
    }
    gtk_entry_grab_focus_without_selecting(panel->entry);
    return panel->entry;
}

gboolean chat_panel_is_in_use(ChatPanel *panel)
{
    return gtk_entry_get_text_length(panel->entry) > 0 ||
           (panel->said_at && g_get_monotonic_time() < panel->said_at + IN_USE_TIME);
}

static gboolean on_entry_key(ChatPanel *panel, GdkEventKey *event)
{
    if (event->keyval != GDK_KEY_Escape || !panel->board) {
        return GDK_EVENT_PROPAGATE;
    }
    gtk_widget_grab_focus(panel->board);
    return GDK_EVENT_STOP;
}

static void on_focus_moved(ChatPanel *panel)
{
    if (panel->board) {
        gtk_widget_set_focus_on_click(panel->board, !gtk_widget_is_focus(GTK_WIDGET(panel->entry)));
    }
}

static void scroll_to_end(GtkAdjustment *adjustment)
{
    gtk_adjustment_set_value(adjustment, gtk_adjustment_get_upper(adjustment));
}

static void destroy(GtkWidget *widget)
{
    ChatPanel *panel = CHAT_PANEL(widget);
    if (panel->transcript) {
        g_signal_handlers_disconnect_by_data(panel->transcript, panel);
        g_signal_handlers_disconnect_by_data(panel->entry, panel);
    }
    g_clear_object(&panel->transcript);
    g_clear_object(&panel->board);
    g_clear_pointer(&panel->peer_name, g_free);
    GTK_WIDGET_CLASS(chat_panel_parent_class)->destroy(widget);
}

static void chat_panel_class_init(ChatPanelClass *class)
{
    GTK_WIDGET_CLASS(class)->destroy = destroy;
}

static void chat_panel_init(ChatPanel *panel)
{
    theme_add_css(STYLE);
    widgets_styled(GTK_WIDGET(panel), "duel-chat");
    g_object_connect(panel, "signal::hierarchy-changed", on_hierarchy_changed, NULL,
                     "signal-after::map", mark_read_if_seen, NULL, NULL);
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "cursor-visible", FALSE,
                                   "wrap-mode", GTK_WRAP_WORD_CHAR, "left-margin", 10,
                                   "right-margin", 10, "pixels-below-lines", 5, NULL);
    announce_set_name(view, _("Conversation"));
    panel->lines = gtk_text_view_get_buffer(GTK_TEXT_VIEW(view));
    gtk_text_buffer_create_tag(panel->lines, "name", "weight", PANGO_WEIGHT_BOLD, NULL);
    GtkScrolledWindow *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy",
                                               GTK_POLICY_EXTERNAL, "child", view, NULL);
    g_signal_connect(gtk_scrolled_window_get_vadjustment(scroller), "changed",
                     G_CALLBACK(scroll_to_end), NULL);
    gtk_box_pack_start(GTK_BOX(panel), GTK_WIDGET(scroller), TRUE, TRUE, 0);

    panel->entry = g_object_new(GTK_TYPE_ENTRY, "width-chars", 8, NULL);
    announce_set_name(GTK_WIDGET(panel->entry), _("Message"));
    gtk_container_add(GTK_CONTAINER(panel), GTK_WIDGET(panel->entry));
    g_object_connect(panel->entry, "swapped-signal::activate", send_line, panel,
                     "swapped-signal::key-press-event", on_entry_key, panel,
                     "swapped-signal::notify::is-focus", on_focus_moved, panel, NULL);
}

ChatPanel *chat_panel_beside_board(TableWindow *window, const Rules *rules)
{
    DuelTable *table = table_window_get_table(window);
    ChatPanel *panel = chat_panel_new(GTK_WIDGET(duel_table_get_board(table)));
    duel_table_set_aside(table, GTK_WIDGET(panel));
    game_window_remember_size(GAME_WINDOW(window), practice_name(rules, "-chat"), WIDTH_WITH_CHAT,
                              HEIGHT_WITH_CHAT);
    return panel;
}

ChatPanel *chat_panel_new(GtkWidget *board)
{
    ChatPanel *panel =
        g_object_new(CHAT_TYPE_PANEL, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 8, NULL);
    g_set_object(&panel->board, board);
    return panel;
}

void chat_panel_follow(ChatPanel *panel, Transcript *transcript, const char *peer_name)
{
    if (panel->transcript) {
        g_signal_handlers_disconnect_by_data(panel->transcript, panel);
    }
    g_set_object(&panel->transcript, transcript);
    g_signal_connect_swapped(transcript, "line", G_CALLBACK(on_line), panel);
    g_free(panel->peer_name);
    panel->peer_name = g_strdup(peer_name ? peer_name : _("The room"));
    gtk_entry_set_placeholder_text(panel->entry,
                                   peer_name ? _("Say something") : _("Say it to the room"));
    show_lines(panel);
}
