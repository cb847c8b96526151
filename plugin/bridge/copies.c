#include "plugin/bridge/copies.h"

#include <string.h>

#include "base/jid.h"
#include "plugin/bridge/missed-chat.h"
#include "plugin/core/disk/archive-reader.h"
#include "plugin/core/seats/chat/guest-list.h"

struct Copies {
    const HostAccount *account;
    ChatRelay *relay;
    ArchiveReader *reader; /* NULL if the host would not pass on what it asks for */
    MissedChat *missed;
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
    *copies = (Copies){.account = account, .relay = relay, .missed = missed_chat_new(account)};
    if (account->host->passes_iq && host_does(copies, PARLOUR_PASSES_COPIES)) {
        copies->reader = archive_reader_new(account->address, send_iq, copies);
        if (!host_does(copies, PARLOUR_FETCHES_MISSED_CHAT))
            archive_reader_fetch_chat(copies->reader, account->full_address);
        archive_reader_start(copies->reader, guest_list_awaits_any(account->address));
    }
    return copies;
}

void copies_free(Copies *copies)
{
    g_clear_pointer(&copies->reader, archive_reader_free);
    missed_chat_free(copies->missed);
    g_clear_handle_id(&copies->sender, g_source_remove);
    g_queue_clear_full(&copies->requests, g_free);
    g_free(copies);
}

void copies_follow(Copies *copies)
{
    if (copies->reader)
        archive_reader_follow(copies->reader);
    /* Ahead of the line, whose answer may be quicker than our main loop. */
    if (copies->sender) {
        g_source_remove(copies->sender);
        send_waiting(copies);
    }
}

void copies_note(Copies *copies, const ChatMessage *message)
{
    if (copies->reader)
        archive_reader_note(copies->reader, message);
}

/* The server may go on writing to a dead connection after the host has made a new one. A host that
 * decrypts carbon copies also shows them. */
static gboolean went_to_dead_connection(const Copies *copies, const ChatMessage *message)
{
    return message->way == CHAT_CARBON && !host_does(copies, PARLOUR_DECRYPTS_CARBONS) &&
           archive_reader_is_earlier_asker(copies->reader, message->to);
}

static void note_if_missed(Copies *copies, const RelayedLine *line, const ChatMessage *message)
{
    if (message->is_reaction)
        return;
    gboolean is_fetched = message->way == CHAT_ARCHIVE;
    if (message->is_own) {
        if (is_fetched && !archive_reader_is_earlier_asker(copies->reader, message->from))
            missed_chat_forget(copies->missed, line->peer);
    } else if (is_fetched) {
        missed_chat_add(copies->missed, line->kind, line->peer, message);
    } else if (went_to_dead_connection(copies, message)) {
        missed_chat_add(copies->missed, line->kind, line->peer, message);
        missed_chat_show(copies->missed);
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
        missed_chat_show(copies->missed);
    g_auto(ChatMessage) message = {0};
    chat_message_read(&message, root, account->address, NULL);
    *is_ours = copies->reader && archive_reader_asked_for(copies->reader, &message);
    if (*is_ours || message.way == CHAT_CARBON)
        copies_note(copies, &message);
    if (!message.text || message.is_groupchat || is_left_to_host(copies, &message, *is_ours))
        return NULL;
    const char *peer = message.is_own ? message.to : message.from;
    gboolean in_room = message.is_whisper || presence_membership(account->presence, peer);
    if (host_account_ignores(account, peer))
        return NULL;
    g_autoptr(RelayedLine) line = relayed_line_received(
        in_room ? PARLOUR_PEER_OCCUPANT : PARLOUR_PEER_CONTACT, peer, message.text, &message, NULL);
    if (!line || chat_relay_is_repeat(copies->relay, account->address, line))
        return NULL;
    if (copies->reader && !host_does(copies, PARLOUR_FETCHES_MISSED_CHAT))
        note_if_missed(copies, line, &message);
    return g_steal_pointer(&line);
}
