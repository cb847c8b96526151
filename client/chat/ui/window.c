#include "client/chat/ui/window.h"

#include <glib/gi18n.h>

#include "client/chat/menus.h"
#include "plugin/shell/window/screen.h"
#include "plugin/shell/window/widgets.h"

#define DEFAULT_WIDTH 820
#define DEFAULT_HEIGHT 520
#define PHONE_HEIGHT 800
#define MIN_HEIGHT 260
#define SIDEBAR_WIDTH 220
#define MIN_SIDEBAR_WIDTH 160
#define WELCOME_ICON_SIZE 96

struct _ChatWindow {
    GtkApplicationWindow parent;
    Contacts *contacts;
    GtkStack *pages;
    GtkWidget *welcome;
    Banner connection;
    GtkWidget *connection_button;
    Banner request;
    Banner problem;
};

G_DEFINE_FINAL_TYPE(ChatWindow, window, GTK_TYPE_APPLICATION_WINDOW)

static void show_connection(ChatWindow *window, Session *session)
{
    const GError *error = session_error(session);
    gboolean stopped = session_state(session) == SESSION_STOPPED;
    g_autofree char *retrying =
        /* Translators: %s is a whole sentence that says what went wrong. */
        error ? g_strdup_printf(_("%s Reconnecting…"), error->message) : NULL;
    widgets_set_banner(window->connection, error && stopped ? error->message : retrying);
    g_object_set(window->connection_button, "label", stopped ? _("_Log In") : _("_Try Now"),
                 "action-name", stopped ? "app.log-out" : "win.reconnect", NULL);
}

static void show_request(ChatWindow *window)
{
    const Contact *asker = contacts_next_request(window->contacts);
    g_autofree char *text =
        asker ? g_strdup_printf(_("%s asks to see when you are online."), asker->address) : NULL;
    widgets_set_banner(window->request, text);
}

static void on_request_answered(ChatWindow *window, int response)
{
    const Contact *asker = contacts_next_request(window->contacts);
    if (asker && response != GTK_RESPONSE_CANCEL)
        contacts_answer(window->contacts, asker->address, response == GTK_RESPONSE_ACCEPT);
}

static void add_banners(ChatWindow *window, GtkContainer *column)
{
    window->connection = widgets_new_banner(GTK_MESSAGE_WARNING);
    window->connection_button =
        gtk_info_bar_add_button(GTK_INFO_BAR(window->connection.widget), "", GTK_RESPONSE_OK);
    gtk_container_add(column, window->connection.widget);

    window->problem = widgets_new_banner(GTK_MESSAGE_WARNING);
    gtk_info_bar_add_button(GTK_INFO_BAR(window->problem.widget), _("_Dismiss"),
                            GTK_RESPONSE_CLOSE);
    g_signal_connect(window->problem.widget, "response", G_CALLBACK(gtk_widget_hide), NULL);
    gtk_container_add(column, window->problem.widget);

    window->request = widgets_new_banner(GTK_MESSAGE_QUESTION);
    gtk_info_bar_add_buttons(GTK_INFO_BAR(window->request.widget), _("_Refuse"),
                             GTK_RESPONSE_REJECT, _("_Approve"), GTK_RESPONSE_ACCEPT, NULL);
    g_signal_connect_swapped(window->request.widget, "response", G_CALLBACK(on_request_answered),
                             window);
    gtk_container_add(column, window->request.widget);
}

static GtkWidget *new_sidebar(People *sidebar)
{
    GtkWidget *nobody = widgets_styled(gtk_label_new(_("No contacts yet")), "dim-label");
    gtk_widget_show(nobody);
    gtk_list_box_set_placeholder(GTK_LIST_BOX(sidebar), nobody);
    GtkWidget *scroller = widgets_new_scroller(GTK_WIDGET(sidebar));
    gtk_widget_set_size_request(scroller, MIN_SIDEBAR_WIDTH, screen_is_narrow() ? -1 : MIN_HEIGHT);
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
    GtkWidget *hint =
        widgets_new_paragraph(_("Right-click a contact to challenge them, or click to chat."));
    g_object_set(hint, "justify", GTK_JUSTIFY_CENTER, "xalign", 0.5, NULL);
    gtk_container_add(column, widgets_styled(hint, "dim-label"));

    GtkContainer *buttons =
        g_object_new(GTK_TYPE_BOX, "orientation", screen_row_orientation(), "spacing", WIDGETS_GAP,
                     "homogeneous", TRUE, "halign", GTK_ALIGN_CENTER, NULL);
    gtk_container_add(buttons, g_object_new(GTK_TYPE_BUTTON, "label", _("Add Contact"),
                                            "action-name", "win.add-contact", NULL));
    gtk_container_add(buttons, g_object_new(GTK_TYPE_BUTTON, "label", _("Join Room"), "action-name",
                                            "win.join-room", NULL));
    gtk_container_add(column, GTK_WIDGET(buttons));
    return GTK_WIDGET(column);
}

static GtkWidget *new_header(GtkWindow *window, const char *account, GMenuModel *games)
{
    GtkHeaderBar *header =
        g_object_new(GTK_TYPE_HEADER_BAR, "show-close-button", TRUE, "subtitle", account, NULL);
    if (screen_is_narrow())
        gtk_header_bar_set_decoration_layout(header, ":close");
    gtk_header_bar_pack_start(
        header, widgets_new_menu_button("list-add-symbolic", _("Add or Join"), menus_new_add()));
    GtkWidget *main_menu =
        widgets_new_menu_button("open-menu-symbolic", _("Main Menu"), menus_new_main());
    gtk_header_bar_pack_end(header, main_menu);
    g_autoptr(GtkAccelGroup) keys = gtk_accel_group_new();
    gtk_window_add_accel_group(window, keys);
    gtk_widget_add_accelerator(main_menu, "clicked", keys, GDK_KEY_F10, 0, 0);
    if (g_menu_model_get_n_items(games) > 0)
        gtk_header_bar_pack_end(header, widgets_new_menu_button(NULL, _("_Games"), games));
    else
        g_object_unref(games);
    gtk_widget_show_all(GTK_WIDGET(header));
    return GTK_WIDGET(header);
}

static gboolean on_delete(ChatWindow *window)
{
    g_action_group_activate_action(G_ACTION_GROUP(window), "quit", NULL);
    return GDK_EVENT_STOP;
}

static void window_class_init(ChatWindowClass *class)
{
}

static void window_init(ChatWindow *window)
{
    window->welcome = new_welcome();
    window->pages =
        g_object_new(GTK_TYPE_STACK, "homogeneous", FALSE, "child", window->welcome, NULL);
    g_signal_connect(window, "delete-event", G_CALLBACK(on_delete), NULL);
}

ChatWindow *window_new(GtkApplication *application, Session *session, Contacts *contacts,
                       People *sidebar, GMenuModel *games)
{
    ChatWindow *window =
        g_object_new(WINDOW_TYPE, "application", application, "default-width", DEFAULT_WIDTH,
                     "default-height", screen_is_narrow() ? PHONE_HEIGHT : DEFAULT_HEIGHT, NULL);
    window->contacts = contacts;
    GtkWindow *frame = GTK_WINDOW(window);
    gtk_window_set_titlebar(frame, new_header(frame, session_account(session)->address, games));
    screen_fit_window(frame);
    gtk_window_set_title(frame, _("Parlour Chat"));

    GtkPaned *panes = g_object_new(GTK_TYPE_PANED, "orientation", screen_row_orientation(),
                                   "position", SIDEBAR_WIDTH, NULL);
    gtk_paned_pack1(panes, new_sidebar(sidebar), FALSE, FALSE);
    gtk_paned_pack2(panes, GTK_WIDGET(window->pages), TRUE, FALSE);
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    add_banners(window, GTK_CONTAINER(column));
    gtk_container_add(GTK_CONTAINER(column), GTK_WIDGET(panes));
    gtk_container_add(GTK_CONTAINER(window), column);
    gtk_widget_show_all(column);
    g_object_connect(session, "swapped-object-signal::state-changed", show_connection, window,
                     NULL);
    g_object_connect(contacts, "swapped-object-signal::changed", show_request, window, NULL);
    return window;
}

void window_add_page(ChatWindow *window, GtkWidget *page)
{
    gtk_widget_show_all(page);
    gtk_container_add(GTK_CONTAINER(window->pages), page);
}

void window_show_page(ChatWindow *window, GtkWidget *page)
{
    gtk_stack_set_visible_child(window->pages, page ? page : window->welcome);
}

void window_report(ChatWindow *window, const char *problem)
{
    widgets_set_banner(window->problem, problem);
}
