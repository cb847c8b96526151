#include "client/chat/ui/room-panel.h"

#include <glib/gi18n.h>

#include "client/chat/menus.h"
#include "client/chat/ui/people.h"
#include "plugin/shell/window/screen.h"

#define LIST_WIDTH 170
#define NARROW_LIST_WIDTH 140
#define BELOW_HEADING 2

typedef struct {
    Conversation *conversation;
    Plugin *plugin;
    People *occupants;
    Banner refusal;
    GtkEntry *answer; /* another nick, or the password */
} RoomPanel;

static void on_occupant_changed(RoomPanel *panel, const char *nick)
{
    Room *room = panel->conversation->room;
    g_autofree char *address = g_strconcat(room_view(room)->address, "/", nick, NULL);
    const char *roles[] = {[ROLE_VISITOR] = _("Visitor"),
                           [ROLE_PARTICIPANT] = _("Participant"),
                           [ROLE_MODERATOR] = _("Moderator")};
    Role role = room_role(room, nick);
    Person person = {.address = address, .name = nick, .detail = roles[role], .rank = -(int)role};
    if (role == ROLE_ABSENT)
        people_remove(panel->occupants, address);
    else
        people_set(panel->occupants, &person);
}

static void on_changed(RoomPanel *panel, Room *room)
{
    GtkWidget *answer = GTK_WIDGET(panel->answer);
    gboolean password = room_view(room)->need == ROOM_NEEDS_PASSWORD;
    gboolean asks = room_view(room)->need != ROOM_NEEDS_NOTHING;
    widgets_set_banner(panel->refusal, room_view(room)->problem);
    gtk_entry_set_text(panel->answer, asks && !password ? room_view(room)->nick : "");
    gtk_entry_set_visibility(panel->answer, !password);
    widgets_named(answer, password ? _("Room password") : _("Another nickname"));
    gtk_widget_set_visible(answer, asks);
    if (asks && gtk_widget_get_child_visible(panel->conversation->page))
        gtk_widget_grab_focus(answer);
}

static void on_join_again(RoomPanel *panel)
{
    Room *room = panel->conversation->room;
    g_autofree char *answer = g_strdup(gtk_entry_get_text(panel->answer));
    RoomNeed need = room_view(room)->need;
    /* Without its password, a room that has emptied would be made anew and open to all. */
    if (need == ROOM_NEEDS_PASSWORD && !*answer) {
        gtk_widget_grab_focus(GTK_WIDGET(panel->answer));
        return;
    }
    gtk_widget_grab_focus(panel->conversation->entry);
    room_join(room, need == ROOM_NEEDS_OTHER_NICK ? g_strstrip(answer) : room_view(room)->nick,
              need == ROOM_NEEDS_PASSWORD ? answer : room_view(room)->password);
}

static void on_activated(const char *address, void *data)
{
    GActionGroup *actions =
        gtk_widget_get_action_group(((RoomPanel *)data)->conversation->page, "win");
    g_action_group_activate_action(actions, "whisper", g_variant_new_string(address));
}

static GMenuModel *new_menu(const char *address, void *data)
{
    RoomPanel *panel = data;
    return menus_new_for_occupant(panel->plugin, panel->conversation->room, address);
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

void room_panel_attach(Conversation *conversation, Plugin *plugin)
{
    static const PeopleHandlers handlers = {.activated = on_activated, .new_menu = new_menu};
    RoomPanel *panel = g_new0(RoomPanel, 1);
    g_object_set_data_full(G_OBJECT(conversation->page), "room-panel", panel, g_free);
    panel->conversation = conversation;
    panel->plugin = plugin;
    panel->occupants = people_new(_("Occupants"), &handlers, panel);
    gtk_list_box_set_activate_on_single_click(GTK_LIST_BOX(panel->occupants), FALSE);
    GtkWidget *list = widgets_new_scroller(GTK_WIDGET(panel->occupants));
    g_object_set(list, "width-request", screen_is_narrow() ? NARROW_LIST_WIDTH : LIST_WIDTH,
                 "hexpand", FALSE, NULL);
    gtk_container_add(GTK_CONTAINER(conversation->middle),
                      gtk_separator_new(GTK_ORIENTATION_VERTICAL));
    gtk_container_add(GTK_CONTAINER(conversation->middle), list);
    add_refusal(panel);
    g_object_connect(conversation->room, "swapped-signal::changed", on_changed, panel,
                     "swapped-signal::occupant-changed", on_occupant_changed, panel,
                     "swapped-signal::event", conversation_add_note, conversation, NULL);
}
