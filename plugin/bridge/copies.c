#include "plugin/bridge/copies.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/jid.h"
#include "plugin/core/disk/archive-reader.h"
#include "plugin/core/seats/chat/guest-list.h"

#define MAX_MISSED 100

struct Copies {
    const HostAccount *account;
    ChatRelay *relay;
    ArchiveReader *reader; /* NULL if the host would not pass on what it asks for */
    GQueue missed;         /* of RelayedLine */
    GQueue requests;
    guint sender;
};

static gboolean host_does(const Copies *copies, ParlourAbility ability)
{
    return (copies->account->host->abilities & ability) != 0;
}

static gboolean send_waiting(void *data)
{
    Copies *copies = data;
    const HostAccount *account = copies->account;
    g_autofree char *iq = g_queue_pop_head(&copies->requests);
    copies->sender = copies->requests.length > 0 ? g_idle_add(send_waiting, copies) : 0;
    account->host->send(account->address, iq, account->host_data);
    return G_SOURCE_REMOVE;
}

/* From the main loop: a host that finds its connection lost takes the account offline at once. */
static void send_iq(const char *iq, void *data)
{
    Copies *copies = data;
    g_queue_push_tail(&copies->requests, g_strdup(iq));
    if (!copies->sender)
        copies->sender = g_idle_add(send_waiting, copies);
}

Copies *copies_new(const HostAccount *account, ChatRelay *relay)
{
    Copies *copies = g_new(Copies, 1);
    *copies = (Copies){.account = account, .relay = relay};
    if (account->host->passes_iq && host_does(copies, PARLOUR_PASSES_COPIES)) {
        copies->reader = archive_reader_new(account->address, send_iq, copies);
        archive_reader_start(copies->reader, guest_list_awaits_any(account->address));
    }
    return copies;
}

void copies_free(Copies *copies)
{
    g_clear_pointer(&copies->reader, archive_reader_free);
    g_queue_clear_full(&copies->missed, (GDestroyNotify)relayed_line_free);
    g_clear_handle_id(&copies->sender, g_source_remove);
    g_queue_clear_full(&copies->requests, g_free);
    g_free(copies);
}

void copies_follow(Copies *copies)
{
    if (copies->reader)
        archive_reader_follow(copies->reader);
}

void copies_note(Copies *copies, const ChatMessage *message)
{
    if (copies->reader)
        archive_reader_note(copies->reader, message);
}

/* Prosody leaves it to a client that has asked the archive to find there what a lost connection
 * swallowed. So we show what the host has not had, unless the player has answered it elsewhere. */
static void note_missed(Copies *copies, const RelayedLine *line)
{
    if (!(line->flags & (FRAME_OWN | FRAME_REACTION)))
        g_queue_push_tail(&copies->missed, relayed_line_copy(line));
    if (copies->missed.length > MAX_MISSED)
        relayed_line_free(g_queue_pop_head(&copies->missed));
    for (GList *at = copies->missed.head, *next; at && (line->flags & FRAME_OWN); at = next) {
        next = at->next;
        if (g_str_equal(((const RelayedLine *)at->data)->peer, line->peer)) {
            relayed_line_free(at->data);
            g_queue_delete_link(&copies->missed, at);
        }
    }
}

static void show_missed(Copies *copies)
{
    const HostAccount *account = copies->account;
    for (RelayedLine *line; (line = g_queue_pop_head(&copies->missed)); relayed_line_free(line)) {
        g_autofree char *note =
            line->flags & FRAME_UNREADABLE
                ? g_strdup_printf(_("While you were away, %s wrote an encrypted message."),
                                  line->peer)
                : g_strdup_printf(_("While you were away, %s wrote: %s"), line->peer, line->text);
        if (account->host->note)
            account->host->note(account->address, line->kind, line->peer, note, account->host_data);
    }
}

static gboolean may_hold_a_line(const char *stanza)
{
    return strstr(stanza, NS_CARBONS) || strstr(stanza, NS_ARCHIVE) ||
           strstr(stanza, NS_REACTIONS) || strstr(stanza, "<encrypted") ||
           strstr(stanza, PARLOUR_ID_PREFIX "a");
}

static gboolean is_left_to_host(const Copies *copies, const ChatMessage *message, gboolean is_ours)
{
    if (message->way == CHAT_ARCHIVE)
        return !is_ours || (message->is_encrypted && host_does(copies, PARLOUR_DECRYPTS_ARCHIVE));
    return (message->way == CHAT_DIRECT && message->has_body) ||
           (message->is_encrypted && host_does(copies, PARLOUR_DECRYPTS_CARBONS));
}

RelayedLine *copies_take(Copies *copies, const char *stanza, gboolean *is_ours)
{
    const HostAccount *account = copies->account;
    g_autoptr(XmlNode) root = may_hold_a_line(stanza) ? xml_parse_large(stanza) : NULL;
    if (!root)
        return NULL;
    if (copies->reader && archive_reader_take_answer(copies->reader, root))
        show_missed(copies);
    g_auto(ChatMessage) message = {0};
    chat_message_read(&message, root, account->address, NULL);
    *is_ours = copies->reader && archive_reader_asked_for(copies->reader, &message);
    if (*is_ours || message.way == CHAT_CARBON)
        copies_note(copies, &message);
    if (!message.text || message.is_groupchat || is_left_to_host(copies, &message, *is_ours))
        return NULL;
    const char *peer = message.is_own ? message.to : message.from;
    gboolean in_room = message.is_whisper || presence_membership(account->presence, peer);
    if ((in_room && message.way != CHAT_DIRECT) || host_account_ignores(account, peer))
        return NULL;
    g_autoptr(RelayedLine) line = relayed_line_received(
        in_room ? PARLOUR_PEER_OCCUPANT : PARLOUR_PEER_CONTACT, peer, message.text, &message, NULL);
    if (!line || chat_relay_is_repeat(copies->relay, account->address, line))
        return NULL;
    if (*is_ours && !host_does(copies, PARLOUR_FETCHES_MISSED_CHAT))
        note_missed(copies, line);
    return g_steal_pointer(&line);
}
