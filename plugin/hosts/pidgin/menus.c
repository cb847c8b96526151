#include "plugin/hosts/pidgin/adapter.h"

#include <string.h>

/* Whom a menu or a command is about. */
typedef struct {
    char *account; /* NULL unless it is an XMPP account that is online */
    ParlourPeerKind kind;
    char *peer;
} Target;

static PurpleCmdId command_id;

static void target_clear(Target *target)
{
    g_free(target->account);
    g_free(target->peer);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Target, target_clear)

/* `name` is a contact's address, a room's, or room/nick. */
static Target target_named(PurpleAccount *account, const char *name)
{
    Target target = {.account = xmpp_address_of(account)};
    if (!target.account || !name)
        return target;
    if (rooms_find(account, name)) {
        target.kind = strchr(name, '/') ? PARLOUR_PEER_OCCUPANT : PARLOUR_PEER_ROOM;
        target.peer = g_strdup(name);
    } else {
        target.kind = PARLOUR_PEER_CONTACT;
        target.peer = g_strndup(name, strcspn(name, "/"));
    }
    return target;
}

static Target target_of_conversation(PurpleConversation *conversation)
{
    PurpleAccount *account = purple_conversation_get_account(conversation);
    const char *name = purple_conversation_get_name(conversation);
    gboolean has_left = purple_conversation_get_type(conversation) == PURPLE_CONV_TYPE_CHAT &&
                        !rooms_find(account, name);
    return target_named(account, has_left ? NULL : name);
}

static Target target_of_room_node(PurpleChat *chat)
{
    GHashTable *parts = purple_chat_get_components(chat);
    PurpleAccount *account = purple_chat_get_account(chat);
    const char *name = g_hash_table_lookup(parts, "room");
    g_autofree char *room =
        name ? g_strjoin("@", name, g_hash_table_lookup(parts, "server"), NULL) : NULL;
    return target_named(account, room && rooms_find(account, room) ? room : NULL);
}

static Target target_of_node(PurpleBlistNode *node)
{
    if (PURPLE_BLIST_NODE_IS_CHAT(node))
        return target_of_room_node(PURPLE_CHAT(node));
    if (!PURPLE_BLIST_NODE_IS_BUDDY(node))
        return (Target){0};
    PurpleBuddy *buddy = PURPLE_BUDDY(node);
    return target_named(purple_buddy_get_account(buddy), buddy->name);
}

static void run(const Target *target, const char *action)
{
    if (bridge)
        parlour->run(bridge, action, target->account, target->kind, target->peer);
}

static void on_node_action(PurpleBlistNode *node, const char *action)
{
    g_auto(Target) target = target_of_node(node);
    run(&target, action);
}

static void on_conversation_action(PurpleConversation *conversation, const char *action)
{
    g_auto(Target) target = target_of_conversation(conversation);
    run(&target, action);
}

static void add_entries(const Target *target, PurpleCallback callback, GList **menu)
{
    const ParlourMenuEntry *entry;
    for (size_t i = 0; target->peer && (entry = parlour->menu_entry(bridge, target->kind, i));
         i++) {
        void *action = (void *)g_intern_string(entry->action);
        *menu = g_list_append(*menu, purple_menu_action_new(entry->label, callback, action, NULL));
    }
}

static void on_node_menu(PurpleBlistNode *node, GList **menu)
{
    g_auto(Target) target = target_of_node(node);
    add_entries(&target, PURPLE_CALLBACK(on_node_action), menu);
}

static void on_conversation_menu(PurpleConversation *conversation, GList **menu)
{
    g_auto(Target) target = target_of_conversation(conversation);
    add_entries(&target, PURPLE_CALLBACK(on_conversation_action), menu);
}

static void on_tool(PurplePluginAction *tool)
{
    run(&(Target){0}, tool->user_data);
}

GList *menus_list_tools(PurplePlugin *plugin, void *context)
{
    GList *tools = NULL;
    const ParlourMenuEntry *entry;
    for (size_t i = 0; bridge && (entry = parlour->menu_entry(bridge, PARLOUR_PEER_NONE, i)); i++) {
        PurplePluginAction *tool = purple_plugin_action_new(entry->label, on_tool);
        tool->user_data = (void *)g_intern_string(entry->action);
        tools = g_list_append(tools, tool);
    }
    return tools;
}

static PurpleCmdRet on_command(PurpleConversation *conversation, const char *command,
                               char **arguments, char **error, void *data)
{
    g_auto(Target) target = target_of_conversation(conversation);
    const char *complaint = parlour->command(bridge, arguments[0] ? arguments[0] : "",
                                             target.account, target.kind, target.peer);
    /* Pidgin shows it as markup. */
    *error = complaint ? g_markup_escape_text(complaint, -1) : NULL;
    return complaint ? PURPLE_CMD_RET_FAILED : PURPLE_CMD_RET_OK;
}

void menus_start(PurplePlugin *plugin)
{
    purple_signal_connect(purple_blist_get_handle(), "blist-node-extended-menu", plugin,
                          PURPLE_CALLBACK(on_node_menu), NULL);
    purple_signal_connect(purple_conversations_get_handle(), "conversation-extended-menu", plugin,
                          PURPLE_CALLBACK(on_conversation_menu), NULL);
    const char *usage = parlour->command(bridge, "", NULL, PARLOUR_PEER_NONE, NULL);
    command_id = purple_cmd_register("parlour", "s", PURPLE_CMD_P_PLUGIN,
                                     PURPLE_CMD_FLAG_IM | PURPLE_CMD_FLAG_CHAT |
                                         PURPLE_CMD_FLAG_ALLOW_WRONG_ARGS,
                                     NULL, on_command, usage, NULL);
}

void menus_stop(void)
{
    purple_cmd_unregister(command_id);
}
