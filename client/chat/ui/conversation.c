#include "client/chat/ui/conversation.h"

#include <glib/gi18n.h>

#include "plugin/shell/window/screen.h"

/* Servers end the connection of a client that sends a stanza past their limit. */
#define MAX_MESSAGE_CHARS 10000
#define ACTION_PREFIX "/me "
#define DIM_ALPHA 0.65
#define MIN_TITLE_CHARS 10

static void append(GtkTextBuffer *buffer, const char *text, const char *tag)
{
    GtkTextIter end;
    gtk_text_buffer_get_end_iter(buffer, &end);
    gtk_text_buffer_insert_with_tags_by_name(buffer, &end, text, -1, tag, NULL);
}

static char *format_time(GDateTime *sent)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    g_autoptr(GDateTime) local = sent ? g_date_time_to_local(sent) : NULL;
    if (!local)
        return g_date_time_format(now, "%R");
    gboolean today = g_date_time_get_year(local) == g_date_time_get_year(now) &&
                     g_date_time_get_day_of_year(local) == g_date_time_get_day_of_year(now);
    return g_date_time_format(local, today ? "%R" : "%x %R");
}

static GtkAdjustment *scroll_of(Conversation *conversation)
{
    return gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(conversation->transcript));
}

static double end_of(GtkAdjustment *scroll)
{
    return gtk_adjustment_get_upper(scroll) - gtk_adjustment_get_page_size(scroll);
}

static void on_settled(void *data)
{
    Conversation *conversation = data;
    gtk_adjustment_set_value(scroll_of(conversation), end_of(scroll_of(conversation)));
    conversation->settling = 0;
}

/* A text view moves itself as it lays text out, which must not be taken for the reader's doing. */
static void follow(Conversation *conversation)
{
    if (conversation->follows && !conversation->settling)
        conversation->settling = g_idle_add_once(on_settled, conversation);
}

static void on_scrolled(GtkAdjustment *scroll, Conversation *conversation)
{
    if (!conversation->settling)
        conversation->follows = gtk_adjustment_get_value(scroll) >= end_of(scroll) - WIDGETS_MARGIN;
}

static void on_grown(GtkAdjustment *scroll, Conversation *conversation)
{
    follow(conversation);
    if (conversation->follows)
        gtk_adjustment_set_value(scroll, end_of(scroll));
}

static GtkTextBuffer *begin_line(Conversation *conversation, GDateTime *sent)
{
    follow(conversation);
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(conversation->transcript);
    int excess = gtk_text_buffer_get_line_count(buffer) - CONVERSATION_MAX_LINES;
    if (excess > 0) {
        GtkTextIter start;
        GtkTextIter end;
        gtk_text_buffer_get_start_iter(buffer, &start);
        gtk_text_buffer_get_iter_at_line(buffer, &end, excess);
        gtk_text_buffer_delete(buffer, &start, &end);
    }
    if (gtk_text_buffer_get_char_count(buffer) > 0)
        append(buffer, "\n", NULL);
    g_autofree char *time = format_time(sent);
    append(buffer, time ? time : "", "time");
    append(buffer, "  ", NULL);
    return buffer;
}

void conversation_add_message(Conversation *conversation, const char *speaker, gboolean own,
                              const char *text, GDateTime *sent)
{
    GtkTextBuffer *buffer = begin_line(conversation, sent);
    gboolean is_action = g_str_has_prefix(text, ACTION_PREFIX);
    append(buffer, speaker, own ? "own" : "speaker");
    append(buffer, is_action ? " " : ": ", NULL);
    append(buffer, is_action ? text + strlen(ACTION_PREFIX) : text, is_action ? "action" : NULL);
}

void conversation_add_note(Conversation *conversation, const char *text)
{
    append(begin_line(conversation, NULL), text, "note");
}

/* Tags cannot be styled by CSS, so they follow the theme by hand. */
static void on_style_updated(GtkWidget *view)
{
    GtkStyleContext *style = gtk_widget_get_style_context(view);
    GtkTextTagTable *tags =
        gtk_text_buffer_get_tag_table(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)));
    GdkRGBA colour;
    gtk_style_context_get_color(style, gtk_style_context_get_state(style), &colour);
    gboolean dark_theme = colour.red + colour.green + colour.blue > 1.5;
    colour.alpha = DIM_ALPHA;
    g_object_set(gtk_text_tag_table_lookup(tags, "time"), "foreground-rgba", &colour, NULL);
    g_object_set(gtk_text_tag_table_lookup(tags, "note"), "foreground-rgba", &colour, NULL);
    g_object_set(gtk_text_tag_table_lookup(tags, "speaker"), "foreground",
                 dark_theme ? "#78aeed" : "#1a5fb4", NULL);
}

static GtkWidget *new_transcript(Conversation *conversation)
{
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "cursor-visible", FALSE,
                                   "wrap-mode", GTK_WRAP_WORD_CHAR, "left-margin", WIDGETS_MARGIN,
                                   "right-margin", WIDGETS_MARGIN, "top-margin", WIDGETS_GAP,
                                   "pixels-below-lines", WIDGETS_GAP, NULL);
    conversation->transcript = GTK_TEXT_VIEW(widgets_named(view, _("Messages")));
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(conversation->transcript);
    gtk_text_buffer_create_tag(buffer, "time", "scale", PANGO_SCALE_SMALL, NULL);
    gtk_text_buffer_create_tag(buffer, "speaker", "weight", PANGO_WEIGHT_BOLD, NULL);
    gtk_text_buffer_create_tag(buffer, "own", "weight", PANGO_WEIGHT_BOLD, NULL);
    gtk_text_buffer_create_tag(buffer, "action", "style", PANGO_STYLE_ITALIC, NULL);
    gtk_text_buffer_create_tag(buffer, "note", "style", PANGO_STYLE_ITALIC, NULL);
    g_object_connect(view, "signal::style-updated", on_style_updated, NULL, "signal::map",
                     on_style_updated, NULL, NULL);

    /* With no horizontal scrolling at all, a text view never lets the window shrink again. */
    GtkWidget *scroller = widgets_new_scroller(view);
    g_object_set(scroller, "hscrollbar-policy", GTK_POLICY_EXTERNAL, "hexpand", TRUE, NULL);
    conversation->follows = TRUE;
    g_object_connect(scroll_of(conversation), "signal::value-changed", on_scrolled, conversation,
                     "signal::changed", on_grown, conversation, NULL);
    return scroller;
}

static void on_send(Conversation *conversation)
{
    GtkEntry *entry = GTK_ENTRY(conversation->entry);
    g_autofree char *text = g_strstrip(g_strdup(gtk_entry_get_text(entry)));
    conversation->follows = TRUE;
    if (g_utf8_strlen(text, -1) > MAX_MESSAGE_CHARS) {
        g_autofree char *note = g_strdup_printf(
            ngettext("Not sent: a message can have %d character.",
                     "Not sent: a message can have %d characters.", MAX_MESSAGE_CHARS),
            MAX_MESSAGE_CHARS);
        conversation_add_note(conversation, note);
    } else if (*text && conversation->send(conversation, text, conversation->data)) {
        gtk_entry_set_text(entry, "");
    }
}

static GtkWidget *new_strip(void)
{
    return widgets_styled(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, WIDGETS_GAP), "strip");
}

static GtkWidget *new_composer(Conversation *conversation)
{
    conversation->entry =
        g_object_new(GTK_TYPE_ENTRY, "placeholder-text", _("Write a message"), NULL);
    GtkWidget *send = gtk_button_new_with_mnemonic(_("_Send"));
    g_signal_connect_swapped(conversation->entry, "activate", G_CALLBACK(on_send), conversation);
    g_signal_connect_swapped(send, "clicked", G_CALLBACK(on_send), conversation);
    GtkWidget *strip = new_strip();
    gtk_box_pack_start(GTK_BOX(strip), widgets_named(conversation->entry, _("Message")), TRUE, TRUE,
                       0);
    gtk_container_add(GTK_CONTAINER(strip), send);
    return strip;
}

static GtkWidget *new_heading(Conversation *conversation, const ParlourMenuEntry *game)
{
    conversation->title = widgets_styled(widgets_new_line(NULL), "heading");
    conversation->subtitle = widgets_styled(widgets_new_line(NULL), "detail");
    gtk_label_set_width_chars(GTK_LABEL(conversation->title), MIN_TITLE_CHARS);
    GtkWidget *words = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    gtk_container_add(GTK_CONTAINER(words), conversation->title);
    gtk_container_add(GTK_CONTAINER(words), conversation->subtitle);
    GtkWidget *strip = new_strip();
    gtk_box_pack_start(GTK_BOX(strip), words, TRUE, TRUE, 0);

    if (game) {
        conversation->play_button =
            g_object_new(GTK_TYPE_BUTTON, "label", game->label, "valign", GTK_ALIGN_CENTER, NULL);
        gtk_label_set_line_wrap(GTK_LABEL(gtk_bin_get_child(GTK_BIN(conversation->play_button))),
                                screen_is_narrow());
        widgets_styled(conversation->play_button, GTK_STYLE_CLASS_SUGGESTED_ACTION);
        gtk_actionable_set_action_target(GTK_ACTIONABLE(conversation->play_button), "(sis)",
                                         game->action, conversation->kind, conversation->address);
        gtk_container_add(GTK_CONTAINER(strip), conversation->play_button);
    }
    conversation->menu_button = widgets_new_menu_button(
        "view-more-symbolic", _("Conversation Menu"), G_MENU_MODEL(g_menu_new()));
    gtk_container_add(GTK_CONTAINER(strip), conversation->menu_button);
    return strip;
}

Conversation *conversation_new(ParlourPeerKind kind, const char *address, Room *room,
                               const ParlourMenuEntry *game, ConversationSendFunc send, void *data)
{
    Conversation *conversation = g_new(Conversation, 1);
    *conversation = (Conversation){
        .kind = kind, .address = g_strdup(address), .room = room, .send = send, .data = data};
    conversation->middle = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_container_add(GTK_CONTAINER(conversation->middle), new_transcript(conversation));

    conversation->page = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    GtkContainer *page = GTK_CONTAINER(conversation->page);
    gtk_container_add(page, new_heading(conversation, game));
    gtk_container_add(page, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    gtk_container_add(page, conversation->middle);
    gtk_container_add(page, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    gtk_container_add(page, new_composer(conversation));
    return conversation;
}

void conversation_free(Conversation *conversation)
{
    g_signal_handlers_disconnect_by_data(scroll_of(conversation), conversation);
    g_clear_handle_id(&conversation->settling, g_source_remove);
    g_clear_object(&conversation->room);
    gtk_widget_destroy(conversation->page);
    g_free(conversation->address);
    g_free(conversation->last_heard);
    g_free(conversation);
}

void conversation_refresh(Conversation *conversation, const char *name, gboolean reachable,
                          GMenuModel *menu)
{
    const char *subject = conversation->room ? room_view(conversation->room)->subject : "";
    gtk_label_set_text(GTK_LABEL(conversation->title), name);
    gtk_label_set_text(GTK_LABEL(conversation->subtitle),
                       *subject ? subject : conversation->address);
    if (conversation->play_button)
        gtk_actionable_set_action_name(GTK_ACTIONABLE(conversation->play_button),
                                       reachable ? "win.play" : "win.cannot-play");
    if (!gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(conversation->menu_button)))
        gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(conversation->menu_button), menu);
}

const char *conversation_name(const Conversation *conversation)
{
    return gtk_label_get_text(GTK_LABEL(conversation->title));
}

void conversation_set_last_heard(Conversation *conversation, const char *address)
{
    g_free(conversation->last_heard);
    conversation->last_heard = g_strdup(address);
}

void conversation_add_unread(Conversation *conversation)
{
    conversation->unread++;
}

void conversation_mark_read(Conversation *conversation)
{
    conversation->unread = 0;
}
