/* Pidgin's encryption is in plugins, of which only OTR tells whether it is at work. */
#include "plugin/hosts/pidgin/adapter.h"

static gboolean has_opaque_encryption(void)
{
    static const char *const marks[] = {"lurch", "omemo", "pgp", "gpg", "crypt", "paranoia"};
    for (GList *each = purple_plugins_get_loaded(); each; each = each->next) {
        for (gsize i = 0; i < G_N_ELEMENTS(marks); i++) {
            const char *id = purple_plugin_get_id(each->data);
            if (id && purple_strcasestr(id, marks[i]))
                return TRUE;
        }
    }
    return FALSE;
}

static gboolean otr_is_required(PurpleAccount *account, const char *peer)
{
    PurpleBlistNode *buddy = (PurpleBlistNode *)purple_find_buddy(account, peer);
    if (buddy && purple_blist_node_get_bool(buddy, "OTR/overridedefault"))
        return purple_blist_node_get_bool(buddy, "OTR/onlyprivate");
    return purple_prefs_exists("/OTR/onlyprivate") && purple_prefs_get_bool("/OTR/onlyprivate");
}

/* A session outlasts its window, and only a window knows of it. */
static gboolean otr_may_apply(PurpleAccount *account, const char *peer)
{
    PurplePlugin *otr = purple_plugins_find_with_id("otr");
    if (!otr || !purple_plugin_is_loaded(otr))
        return FALSE;
    PurpleConversation *window =
        purple_find_conversation_with_account(PURPLE_CONV_TYPE_IM, peer, account);
    return !window || purple_conversation_get_data(window, "otr-private") ||
           purple_conversation_get_data(window, "otr-finished") || otr_is_required(account, peer);
}

ParlourPrivacy encryption_privacy(const char *account, ParlourPeerKind kind, const char *peer,
                                  void *data)
{
    PurpleAccount *owner = xmpp_find_account(account);
    if (!owner || has_opaque_encryption())
        return PARLOUR_TEXT_ONLY;
    return kind != PARLOUR_PEER_ROOM && otr_may_apply(owner, peer) ? PARLOUR_TEXT_ONLY
                                                                   : PARLOUR_IN_CLEAR;
}
