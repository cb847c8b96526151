/* Pidgin has no signal for an occupant's menu. So when one is asked for, this notes for whom, and
 * adds to the next menu that GTK shows before the main loop is idle again. */
#include "plugin/hosts/pidgin/adapter.h"

#include <gtkconv.h>

#define RIGHT_BUTTON 3

static struct {
    char *account;
    char *occupant;
    gulong show_hook;
    guint expiry;
} awaited;

static gulong keyboard_hook;

static guint widget_signal(const char *name)
{
    return g_signal_lookup(name, GTK_TYPE_WIDGET);
}

static gboolean stop_waiting(void *data)
{
    if (awaited.show_hook)
        g_signal_remove_emission_hook(widget_signal("show"), awaited.show_hook);
    awaited.show_hook = 0;
    g_clear_handle_id(&awaited.expiry, g_source_remove);
    g_clear_pointer(&awaited.account, g_free);
    g_clear_pointer(&awaited.occupant, g_free);
    return G_SOURCE_REMOVE;
}

static void on_activate(GObject *item, void *action)
{
    if (bridge)
        parlour->run(bridge, action, g_object_get_data(item, "account"), PARLOUR_PEER_OCCUPANT,
                     g_object_get_data(item, "occupant"));
}

static gboolean on_show(GSignalInvocationHint *hint, guint count, const GValue *values, void *data)
{
    void *menu = g_value_get_object(values);
    if (!GTK_IS_MENU(menu))
        return TRUE;
    const ParlourMenuEntry *entry;
    for (size_t i = 0; (entry = parlour->menu_entry(bridge, PARLOUR_PEER_OCCUPANT, i)); i++) {
        GtkWidget *item = gtk_menu_item_new_with_label(entry->label);
        g_object_set_data_full(G_OBJECT(item), "account", g_strdup(awaited.account), g_free);
        g_object_set_data_full(G_OBJECT(item), "occupant", g_strdup(awaited.occupant), g_free);
        g_signal_connect(item, "activate", G_CALLBACK(on_activate),
                         (void *)g_intern_string(entry->action));
        gtk_menu_shell_append(menu, item);
        gtk_widget_show(item);
    }
    awaited.show_hook = 0;
    return FALSE;
}

static void await_menu(PurpleConversation *conversation, const char *nick)
{
    stop_waiting(NULL);
    PurpleConvChat *room = PURPLE_CONV_CHAT(conversation);
    if (!room || !purple_conv_chat_find_user(room, nick) || rooms_is_own_nick(room, nick))
        return;
    awaited.account = xmpp_address_of(purple_conversation_get_account(conversation));
    if (!awaited.account)
        return;
    awaited.occupant = g_strjoin("/", purple_conversation_get_name(conversation), nick, NULL);
    awaited.show_hook = g_signal_add_emission_hook(widget_signal("show"), 0, on_show, NULL, NULL);
    awaited.expiry = g_idle_add_full(G_PRIORITY_HIGH, stop_waiting, NULL, NULL);
}

static gboolean on_nick_clicked(PurpleConversation *conversation, const char *nick, guint button)
{
    if (button == RIGHT_BUTTON)
        await_menu(conversation, nick);
    return FALSE;
}

static void await_menu_for_selection(PurpleConversation *conversation, GtkTreeView *list)
{
    GtkTreeModel *model;
    GtkTreeIter row;
    if (!gtk_tree_selection_get_selected(gtk_tree_view_get_selection(list), &model, &row))
        return;
    g_autofree char *nick = NULL;
    gtk_tree_model_get(model, &row, CHAT_USERS_NAME_COLUMN, &nick, -1);
    await_menu(conversation, nick);
}

static gboolean on_menu_key(GSignalInvocationHint *hint, guint count, const GValue *values,
                            void *data)
{
    void *widget = g_value_get_object(values);
    for (GList *each = purple_get_chats(); each; each = each->next) {
        PurpleConversation *conversation = each->data;
        if (PIDGIN_IS_PIDGIN_CONVERSATION(conversation) && PIDGIN_CONVERSATION(conversation) &&
            PIDGIN_CONVERSATION(conversation)->u.chat->list == widget)
            await_menu_for_selection(conversation, widget);
    }
    return TRUE;
}

void occupant_menu_start(PurplePlugin *plugin)
{
    purple_signal_connect(pidgin_conversations_get_handle(), "chat-nick-clicked", plugin,
                          PURPLE_CALLBACK(on_nick_clicked), NULL);
    /* At start-up no widget may exist yet, and without the class there are no signals. */
    g_type_class_unref(g_type_class_ref(GTK_TYPE_WIDGET));
    keyboard_hook =
        g_signal_add_emission_hook(widget_signal("popup-menu"), 0, on_menu_key, NULL, NULL);
}

void occupant_menu_stop(void)
{
    stop_waiting(NULL);
    g_signal_remove_emission_hook(widget_signal("popup-menu"), keyboard_hook);
}
