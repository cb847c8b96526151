#include "plugin/hosts/pidgin/adapter.h"

static char *answer; /* until the next */

static const char *keep(char *text)
{
    g_free(answer);
    return answer = text;
}

const char *people_contacts(const char *account, void *data)
{
    PurpleAccount *owner = xmpp_find_account(account);
    g_autoptr(GSList) buddies = owner ? purple_find_buddies(owner, NULL) : NULL;
    GString *lines = g_string_new(NULL);
    for (const GSList *each = buddies; each; each = each->next)
        g_string_append_printf(lines, "%s\n", purple_buddy_get_name(each->data));
    return keep(g_string_free(lines, FALSE));
}

const char *people_avatar_file(const char *account, ParlourPeerKind kind, const char *peer,
                               void *data)
{
    PurpleAccount *owner = xmpp_find_account(account);
    PurpleBuddy *buddy =
        owner && kind == PARLOUR_PEER_CONTACT ? purple_find_buddy(owner, peer) : NULL;
    const char *file = NULL;
    if (owner && g_str_equal(peer, account))
        file = purple_account_get_string(owner, "buddy_icon", NULL);
    else if (buddy)
        file = purple_blist_node_get_string(PURPLE_BLIST_NODE(buddy), "buddy_icon");
    return file ? keep(g_build_filename(purple_buddy_icons_get_cache_dir(), file, NULL)) : NULL;
}

void people_stop(void)
{
    keep(NULL);
}
