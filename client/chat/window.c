#include "client/chat/window.h"

#include <glib/gi18n.h>

#include "client/chat/menus.h"

#define DEFAULT_WIDTH 820
#define DEFAULT_HEIGHT 520
#define MIN_HEIGHT 260
#define SIDEBAR_WIDTH 220
#define MIN_SIDEBAR_WIDTH 160
#define WELCOME_ICON_SIZE 96

void window_show_connection(Chat *chat)
{
    const GError *error = session_error(chat->session);
    gboolean stopped = session_state(chat->session) == SESSION_STOPPED;
    g_autofree char *retrying =
        /* Translators: %s is a whole sentence that says what went wrong. */
        error ? g_strdup_printf(_("%s Reconnecting…"), error->message) : NULL;
    widgets_set_banner(chat->connection, error && stopped ? error->message : retrying);
    g_object_set(chat->connection_button, "label", stopped ? _("_Log In") : _("_Try Now"),
                 "action-name", stopped ? "app.log-out" : "win.reconnect", NULL);
}

void window_show_request(Chat *chat)
{
    const Contact *asker = contacts_next_request(chat->roster);
    g_autofree char *text =
        asker ? g_strdup_printf(_("%s asks to see when you are online."), asker->address) : NULL;
    widgets_set_banner(chat->request, text);
}

static void on_request_answered(Chat *chat, int response)
{
    const Contact *asker = contacts_next_request(chat->roster);
    g_autofree char *address = asker ? g_strdup(asker->address) : NULL;
    if (address && response == GTK_RESPONSE_ACCEPT)
        contacts_approve(chat->roster, address);
    else if (address && response == GTK_RESPONSE_REJECT)
        contacts_refuse(chat->roster, address);
}

static void add_banners(Chat *chat, GtkContainer *column)
{
    chat->connection = widgets_new_banner(GTK_MESSAGE_WARNING);
    chat->connection_button =
        gtk_info_bar_add_button(GTK_INFO_BAR(chat->connection.widget), "", GTK_RESPONSE_OK);
    gtk_container_add(column, chat->connection.widget);

    chat->problem = widgets_new_banner(GTK_MESSAGE_WARNING);
    gtk_info_bar_add_button(GTK_INFO_BAR(chat->problem.widget), _("_Dismiss"), GTK_RESPONSE_CLOSE);
    g_signal_connect(chat->problem.widget, "response", G_CALLBACK(gtk_widget_hide), NULL);
    gtk_container_add(column, chat->problem.widget);

    chat->request = widgets_new_banner(GTK_MESSAGE_QUESTION);
    gtk_info_bar_add_buttons(GTK_INFO_BAR(chat->request.widget), _("_Refuse"), GTK_RESPONSE_REJECT,
                             _("_Approve"), GTK_RESPONSE_ACCEPT, NULL);
    g_signal_connect_swapped(chat->request.widget, "response", G_CALLBACK(on_request_answered),
                             chat);
    gtk_container_add(column, chat->request.widget);
}

static void on_selected(const char *address, void *data)
{
    Chat *chat = data;
    Conversation *known = chat_find(chat, address);
    chat_show(chat, known ? known : chat_open(chat, PARLOUR_PEER_CONTACT, address));
}

static void on_activated(const char *address, void *data)
{
    on_selected(address, data);
    gtk_widget_grab_focus(((Chat *)data)->current->entry);
}

static GMenuModel *new_menu(const char *address, void *chat)
{
    Conversation *known = chat_find(chat, address);
    return menus_new_for_peer(chat, known ? known->kind : PARLOUR_PEER_CONTACT, address);
}

static GtkWidget *new_sidebar(Chat *chat)
{
    static const PeopleHandlers handlers = {on_selected, on_activated, new_menu};
    chat->sidebar = people_new(_("Contacts and rooms"), &handlers, chat);
    GtkWidget *nobody = widgets_styled(gtk_label_new(_("No contacts yet")), "dim-label");
    gtk_widget_show(nobody);
    gtk_list_box_set_placeholder(GTK_LIST_BOX(chat->sidebar), nobody);
    GtkWidget *scroller = widgets_new_scroller(GTK_WIDGET(chat->sidebar));
    gtk_widget_set_size_request(scroller, MIN_SIDEBAR_WIDTH, MIN_HEIGHT);
    return scroller;
}

static GtkWidget *new_welcome(void)
{
    GtkContainer *column = g_object_new(
        GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", WIDGETS_MARGIN, "margin",
        WIDGETS_MARGIN, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_CENTER, NULL);
    gtk_container_add(column, g_object_new(GTK_TYPE_IMAGE, "icon-name", "input-gaming-symbolic",
                                           "pixel-size", WELCOME_ICON_SIZE, "opacity", 0.3, NULL));
    gtk_container_add(column, widgets_styled(gtk_label_new(_("Fancy a game?")), "large"));
    GtkWidget *hint = widgets_new_paragraph(
        _("Right-click a contact who is online to challenge them, or click to chat."));
    g_object_set(hint, "justify", GTK_JUSTIFY_CENTER, "xalign", 0.5, NULL);
    gtk_container_add(column, widgets_styled(hint, "dim-label"));

    GtkContainer *buttons = g_object_new(GTK_TYPE_BOX, "spacing", WIDGETS_GAP, "homogeneous", TRUE,
                                         "halign", GTK_ALIGN_CENTER, NULL);
    gtk_container_add(buttons, g_object_new(GTK_TYPE_BUTTON, "label", _("Add Contact"),
                                            "action-name", "win.add-contact", NULL));
    gtk_container_add(buttons, g_object_new(GTK_TYPE_BUTTON, "label", _("Join Room"), "action-name",
                                            "win.join-room", NULL));
    gtk_container_add(column, GTK_WIDGET(buttons));
    return GTK_WIDGET(column);
}

static GtkWidget *new_header(Chat *chat)
{
    GtkHeaderBar *header = g_object_new(GTK_TYPE_HEADER_BAR, "show-close-button", TRUE, "subtitle",
                                        chat_address(chat), NULL);
    gtk_header_bar_pack_start(
        header, widgets_new_menu_button("list-add-symbolic", _("Add or Join"), menus_new_add()));
    GtkWidget *main_menu =
        widgets_new_menu_button("open-menu-symbolic", _("Main Menu"), menus_new_main());
    gtk_header_bar_pack_end(header, main_menu);
    g_autoptr(GtkAccelGroup) keys = gtk_accel_group_new();
    gtk_window_add_accel_group(chat->window, keys);
    gtk_widget_add_accelerator(main_menu, "clicked", keys, GDK_KEY_F10, 0, 0);
    if (chat->bridge)
        gtk_header_bar_pack_end(header,
                                widgets_new_menu_button(NULL, _("_Games"), menus_new_games(chat)));
    gtk_widget_show_all(GTK_WIDGET(header));
    return GTK_WIDGET(header);
}

static void on_active_changed(Chat *chat)
{
    if (!gtk_window_is_active(chat->window))
        return;
    gtk_window_set_urgency_hint(chat->window, FALSE);
    if (chat->current)
        chat_show(chat, chat->current);
}

static gboolean on_delete(Chat *chat)
{
    g_action_group_activate_action(G_ACTION_GROUP(chat->window), "quit", NULL);
    return GDK_EVENT_STOP;
}

void window_build(Chat *chat, GtkApplication *application)
{
    chat->window =
        g_object_new(GTK_TYPE_APPLICATION_WINDOW, "application", application, "default-width",
                     DEFAULT_WIDTH, "default-height", DEFAULT_HEIGHT, NULL);
    gtk_window_set_titlebar(chat->window, new_header(chat));
    gtk_window_set_title(chat->window, _("Parlour Chat"));

    chat->welcome = new_welcome();
    chat->pages = g_object_new(GTK_TYPE_STACK, "homogeneous", FALSE, "child", chat->welcome, NULL);
    GtkPaned *panes = g_object_new(GTK_TYPE_PANED, "position", SIDEBAR_WIDTH, NULL);
    gtk_paned_pack1(panes, new_sidebar(chat), FALSE, FALSE);
    gtk_paned_pack2(panes, GTK_WIDGET(chat->pages), TRUE, FALSE);
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    add_banners(chat, GTK_CONTAINER(column));
    gtk_container_add(GTK_CONTAINER(column), GTK_WIDGET(panes));
    gtk_container_add(GTK_CONTAINER(chat->window), column);
    gtk_widget_show_all(column);

    g_object_connect(chat->window, "swapped-signal::notify::is-active", on_active_changed, chat,
                     "swapped-signal::delete-event", on_delete, chat, NULL);
}
