#include "client/chat/room-panel.h"

#include <glib/gi18n.h>

#include "client/chat/menus.h"

#define LIST_WIDTH 170
#define BELOW_HEADING 2

typedef struct {
    Conversation *conversation;
    People *occupants;
    Banner refusal;
    GtkEntry *answer; /* another nick, or the password */
} RoomPanel;

static void on_occupant_changed(RoomPanel *panel, const char *nick)
{
    Room *room = panel->conversation->room;
    g_autofree char *address = g_strconcat(room_address(room), "/", nick, NULL);
    const char *roles[] = {[ROLE_VISITOR] = _("Visitor"),
                           [ROLE_PARTICIPANT] = _("Participant"),
                           [ROLE_MODERATOR] = _("Moderator")};
    Role role = room_role(room, nick);
    Person person = {.address = address, .name = nick, .detail = roles[role], .rank = -(int)role};
    if (role == ROLE_ABSENT)
        people_remove(panel->occupants, address);
    else
        people_set(panel->occupants, &person);
    if (chat_find(panel->conversation->chat, address))
        chat_refresh(panel->conversation->chat, address);
}

static void show_refusal(RoomPanel *panel, Room *room)
{
    GtkWidget *answer = GTK_WIDGET(panel->answer);
    gboolean password = room_need(room) == ROOM_NEEDS_PASSWORD;
    gboolean asks = room_need(room) != ROOM_NEEDS_NOTHING;
    widgets_set_banner(panel->refusal, room_problem(room));
    gtk_entry_set_text(panel->answer, asks && !password ? room_nick(room) : "");
    gtk_entry_set_visibility(panel->answer, !password);
    widgets_named(answer, password ? _("Room password") : _("Another nickname"));
    gtk_widget_set_visible(answer, asks);
    if (asks && panel->conversation == panel->conversation->chat->current)
        gtk_widget_grab_focus(answer);
}

static void on_changed(RoomPanel *panel, Room *room)
{
    Chat *chat = panel->conversation->chat;
    show_refusal(panel, room);
    chat_refresh(chat, room_address(room));
    if (room_state(room) == ROOM_JOINED &&
        profile_set_room(chat->profile, room_address(room), room_nick(room)))
        chat_save_profile(chat);
}

static void on_join_again(RoomPanel *panel)
{
    Room *room = panel->conversation->room;
    g_autofree char *answer = g_strdup(gtk_entry_get_text(panel->answer));
    RoomNeed need = room_need(room);
    gtk_widget_grab_focus(panel->conversation->entry);
    chat_join(panel->conversation->chat, room_address(room),
              need == ROOM_NEEDS_OTHER_NICK ? g_strstrip(answer) : room_nick(room),
              need == ROOM_NEEDS_PASSWORD ? answer : room_password(room));
}

static void on_activated(const char *address, void *data)
{
    Chat *chat = data;
    chat_show(chat, chat_open(chat, PARLOUR_PEER_OCCUPANT, address));
    gtk_widget_grab_focus(chat->current->entry);
}

static GMenuModel *new_menu(const char *address, void *chat)
{
    return menus_new_for_occupant(chat, address);
}

static void add_refusal(RoomPanel *panel)
{
    panel->refusal = widgets_new_banner(GTK_MESSAGE_WARNING);
    GtkInfoBar *bar = GTK_INFO_BAR(panel->refusal.widget);
    panel->answer =
        g_object_new(GTK_TYPE_ENTRY, "valign", GTK_ALIGN_CENTER, "width-chars", 12, NULL);
    gtk_container_add(GTK_CONTAINER(gtk_info_bar_get_content_area(bar)), GTK_WIDGET(panel->answer));
    gtk_info_bar_add_button(bar, _("_Join"), GTK_RESPONSE_OK);
    g_signal_connect_swapped(bar, "response", G_CALLBACK(on_join_again), panel);
    g_signal_connect_swapped(panel->answer, "activate", G_CALLBACK(on_join_again), panel);
    gtk_container_add(GTK_CONTAINER(panel->conversation->page), GTK_WIDGET(bar));
    gtk_box_reorder_child(GTK_BOX(panel->conversation->page), GTK_WIDGET(bar), BELOW_HEADING);
}

void room_panel_attach(Conversation *conversation)
{
    static const PeopleHandlers handlers = {.activated = on_activated, .new_menu = new_menu};
    RoomPanel *panel = g_new0(RoomPanel, 1);
    g_object_set_data_full(G_OBJECT(conversation->page), "room-panel", panel, g_free);
    panel->conversation = conversation;
    panel->occupants = people_new(_("Occupants"), &handlers, conversation->chat);
    gtk_list_box_set_activate_on_single_click(GTK_LIST_BOX(panel->occupants), FALSE);
    GtkWidget *list = widgets_new_scroller(GTK_WIDGET(panel->occupants));
    g_object_set(list, "width-request", LIST_WIDTH, "hexpand", FALSE, NULL);
    gtk_container_add(GTK_CONTAINER(conversation->middle),
                      gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    gtk_container_add(GTK_CONTAINER(conversation->middle), list);
    add_refusal(panel);

    conversation->room = room_new(conversation->chat->session, conversation->address);
    g_object_connect(conversation->room, "swapped-signal::changed", on_changed, panel,
                     "swapped-signal::occupant-changed", on_occupant_changed, panel,
                     "swapped-signal::event", conversation_add_note, conversation, NULL);
}
