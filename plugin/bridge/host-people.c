#include "plugin/bridge/host-people.h"

#include "base/jid.h"

static void send_contact(Child *child, const HostAccount *account, const char *address)
{
    const ParlourHost *host = account->host;
    g_autofree char *bare = jid_bare(address);
    if (!*bare || presence_membership(account->presence, bare))
        return;
    Frame frame = {.type = FRAME_CONTACTS, .account = account->address, .peer = bare};
    if (host_account_knows_presence(account, bare))
        frame.number = FRAME_SEES_PRESENCE;
    if (host->contact_name)
        frame.label = host->contact_name(account->address, bare, account->host_data);
    child_brief(child, &frame);
}

static void send_contacts_of(void *key, void *value, void *child)
{
    const HostAccount *account = value;
    const ParlourHost *host = account->host;
    const char *lines =
        host->contacts ? host->contacts(account->address, account->host_data) : NULL;
    g_auto(GStrv) listed = lines ? g_strsplit(lines, "\n", -1) : NULL;
    for (char **address = listed; listed && *address; address++)
        send_contact(child, account, *address);
    g_autoptr(GPtrArray) online = listed ? NULL : presence_list_peers(account->presence);
    for (guint i = 0; online && i < online->len; i++)
        send_contact(child, account, online->pdata[i]);
}

void host_people_send_contacts(Child *child, GHashTable *accounts)
{
    g_hash_table_foreach(accounts, send_contacts_of, child);
    child_brief(child, &(Frame){.type = FRAME_CONTACTS});
}

void host_people_send_avatar(Child *child, const HostAccount *account, const char *peer)
{
    const ParlourHost *host = account->host;
    gboolean is_occupant = jid_resource(peer) != NULL;
    /* An occupant is known only while in the room, and a room has no face. */
    gboolean is_known = is_occupant ? presence_has(account->presence, peer)
                                    : !presence_membership(account->presence, peer);
    if (!host->avatar_file || !is_known)
        return;
    ParlourPeerKind kind = is_occupant ? PARLOUR_PEER_OCCUPANT : PARLOUR_PEER_CONTACT;
    const char *path = host->avatar_file(account->address, kind, peer, account->host_data);
    child_send(child, &(Frame){FRAME_AVATAR, 0, account->address, peer, .text = path});
}
