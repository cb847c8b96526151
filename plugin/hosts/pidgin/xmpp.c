#include "plugin/hosts/pidgin/adapter.h"

#include "base/jid.h"

#define XMPP_PROTOCOL "prpl-jabber"

/* The last <message/>, from which Pidgin reads a line before it returns to the main loop. */
static char *last_message;
static const char *next_id;        /* for the line that is being sent just now */
static GSList *signed_on_directly; /* of PurpleAccount */

/* Only the display name has the address that the server bound. */
static const char *full_address_of(PurpleAccount *account)
{
    PurpleConnection *connection = purple_account_get_connection(account);
    if (!connection || !purple_strequal(purple_account_get_protocol_id(account), XMPP_PROTOCOL))
        return NULL;
    return purple_connection_get_display_name(connection);
}

static char *bare_address_of(PurpleAccount *account)
{
    const char *full = full_address_of(account);
    return full ? jid_bare(full) : NULL;
}

char *xmpp_address_of(PurpleAccount *account)
{
    return purple_account_is_connected(account) ? bare_address_of(account) : NULL;
}

PurpleAccount *xmpp_find_account(const char *address)
{
    for (GList *each = purple_connections_get_all(); each; each = each->next) {
        PurpleAccount *account = purple_connection_get_account(each->data);
        g_autofree char *own = xmpp_address_of(account);
        if (purple_strequal(own, address))
            return account;
    }
    return NULL;
}

/* Through the signal, because raw text would upset the count of stream management. */
void xmpp_send(const char *account, const char *stanza, void *data)
{
    PurpleAccount *sender = xmpp_find_account(account);
    xmlnode *node = sender ? xmlnode_from_str(stanza, -1) : NULL;
    if (!node)
        return;
    PurpleConnection *connection = purple_account_get_connection(sender);
    purple_signal_emit(purple_connection_get_prpl(connection), "jabber-sending-xmlnode", connection,
                       &node);
    if (node)
        xmlnode_free(node);
}

static PurpleBuddy *find_buddy(const char *account, const char *address)
{
    PurpleAccount *owner = xmpp_find_account(account);
    return owner ? purple_find_buddy(owner, address) : NULL;
}

bool xmpp_is_contact(const char *account, const char *address, void *data)
{
    return find_buddy(account, address) != NULL;
}

const char *xmpp_contact_name(const char *account, const char *address, void *data)
{
    PurpleBuddy *buddy = find_buddy(account, address);
    return buddy ? purple_buddy_get_alias_only(buddy) : NULL;
}

/* Only the emblem tells of a buddy's subscription. */
bool xmpp_sees_presence(const char *account, const char *address, void *data)
{
    PurpleBuddy *buddy = find_buddy(account, address);
    PurplePluginProtocolInfo *xmpp = PURPLE_PLUGIN_PROTOCOL_INFO(purple_find_prpl(XMPP_PROTOCOL));
    return buddy && !purple_strequal(xmpp->list_emblem(buddy), "not-authorized");
}

bool xmpp_is_ignored(const char *account, ParlourPeerKind kind, const char *peer, void *data)
{
    PurpleAccount *owner = xmpp_find_account(account);
    if (kind == PARLOUR_PEER_CONTACT)
        return owner && !purple_privacy_check(owner, peer);
    PurpleConvChat *room = owner ? rooms_find(owner, peer) : NULL;
    return room && purple_conv_chat_is_user_ignored(room, jid_resource(peer));
}

/* Pidgin works this out from the account's, the global, the desktop's and the environment's. */
static gboolean has_proxy(PurpleAccount *account)
{
    const PurpleProxyInfo *proxy = purple_proxy_get_setup(account);
    return !proxy || purple_proxy_info_get_type(proxy) != PURPLE_PROXY_NONE;
}

/* A connection stays on its proxy when the setting is changed. */
bool xmpp_connects_directly(const char *account, void *data)
{
    PurpleAccount *owner = xmpp_find_account(account);
    return owner && g_slist_find(signed_on_directly, owner) && !has_proxy(owner);
}

void xmpp_hear(PurpleAccount *account, ParlourPeerKind kind, const char *peer, const char *markup)
{
    g_autofree char *address = xmpp_address_of(account);
    g_autofree char *text = address ? purple_markup_strip_html(markup) : NULL;
    if (text)
        parlour->hear(bridge, address, kind, peer, text, last_message);
}

static void on_sending(PurpleConnection *connection, xmlnode **stanza)
{
    if (!next_id || !*stanza || !xmlnode_get_child(*stanza, "body"))
        return;
    xmlnode_set_attrib(*stanza, "id", next_id);
    next_id = NULL;
}

void xmpp_give_id(const char *id)
{
    next_id = id;
}

gboolean xmpp_take_id_back(void)
{
    return g_steal_pointer(&next_id) != NULL;
}

static gboolean receive(PurpleConnection *connection, const xmlnode *stanza)
{
    g_autofree char *address = xmpp_address_of(purple_connection_get_account(connection));
    g_autofree char *text = xmlnode_to_str(stanza, NULL);
    return address && parlour->receive(bridge, address, text);
}

static gboolean on_message(PurpleConnection *connection, const char *type, const char *id,
                           const char *from, const char *to, xmlnode *stanza)
{
    g_free(last_message);
    last_message = xmlnode_to_str(stanza, NULL);
    return receive(connection, stanza);
}

static gboolean on_iq(PurpleConnection *connection, const char *type, const char *id,
                      const char *from, xmlnode *stanza)
{
    return id && g_str_has_prefix(id, PARLOUR_ID_PREFIX) && receive(connection, stanza);
}

static gboolean on_presence(PurpleConnection *connection, const char *type, const char *from,
                            xmlnode *stanza)
{
    return receive(connection, stanza);
}

static void on_signed_on(PurpleConnection *connection)
{
    PurpleAccount *account = purple_connection_get_account(connection);
    const char *full = full_address_of(account);
    if (full && !has_proxy(account))
        signed_on_directly = g_slist_prepend(signed_on_directly, account);
    if (full)
        parlour->account_online(bridge, full, purple_account_get_alias(account));
}

static void on_signing_off(PurpleConnection *connection)
{
    PurpleAccount *account = purple_connection_get_account(connection);
    signed_on_directly = g_slist_remove_all(signed_on_directly, account);
    g_autofree char *address = bare_address_of(account);
    if (address)
        parlour->account_offline(bridge, address);
}

static void state_occupants(const char *address, PurpleConversation *conversation, gboolean self)
{
    PurpleConvChat *room = PURPLE_CONV_CHAT(conversation);
    for (GList *each = purple_conv_chat_get_users(room); each; each = each->next) {
        const PurpleConvChatBuddy *occupant = each->data;
        if (rooms_is_own_nick(room, occupant->name) == self)
            parlour->occupant_present(bridge, address, purple_conversation_get_name(conversation),
                                      occupant->name, self,
                                      occupant->flags & (PURPLE_CBFLAGS_VOICE | PURPLE_CBFLAGS_OP));
    }
}

static void catch_up(PurpleConnection *connection)
{
    PurpleAccount *account = purple_connection_get_account(connection);
    g_autofree char *address = xmpp_address_of(account);
    if (!address)
        return;
    on_signed_on(connection);
    for (GSList *each = connection->buddy_chats; each; each = each->next) {
        state_occupants(address, each->data, TRUE);
        state_occupants(address, each->data, FALSE);
    }
    g_autoptr(GSList) buddies = purple_find_buddies(account, NULL);
    for (GSList *each = buddies; each; each = each->next) {
        PurpleBuddy *buddy = each->data;
        if (PURPLE_BUDDY_IS_ONLINE(buddy))
            parlour->contact_present(bridge, address, purple_buddy_get_name(buddy));
    }
}

void xmpp_start(PurplePlugin *plugin)
{
    PurplePlugin *protocol = purple_find_prpl(XMPP_PROTOCOL);
    if (!protocol)
        return;
    purple_signal_connect(protocol, "jabber-receiving-message", plugin, PURPLE_CALLBACK(on_message),
                          NULL);
    purple_signal_connect(protocol, "jabber-receiving-presence", plugin,
                          PURPLE_CALLBACK(on_presence), NULL);
    purple_signal_connect(protocol, "jabber-receiving-iq", plugin, PURPLE_CALLBACK(on_iq), NULL);
    /* Before an encryption plugin takes the stanza away. */
    purple_signal_connect_priority(protocol, "jabber-sending-xmlnode", plugin,
                                   PURPLE_CALLBACK(on_sending), NULL,
                                   PURPLE_SIGNAL_PRIORITY_LOWEST);
    void *connections = purple_connections_get_handle();
    purple_signal_connect(connections, "signed-on", plugin, PURPLE_CALLBACK(on_signed_on), NULL);
    purple_signal_connect(connections, "signing-off", plugin, PURPLE_CALLBACK(on_signing_off),
                          NULL);
    purple_plugin_ipc_call(protocol, "add_feature", NULL, PARLOUR_FEATURE);
    for (GList *each = purple_connections_get_all(); each; each = each->next)
        catch_up(each->data);
}

void xmpp_stop(void)
{
    g_clear_pointer(&last_message, g_free);
    g_clear_pointer(&signed_on_directly, g_slist_free);
}
