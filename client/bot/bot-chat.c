#include "client/bot/bot-chat.h"

#include "client/bot/siblings.h"
#include "plugin/core/disk/archive-reader.h"
#include "plugin/core/seats/chat/guest-list.h"
#include "plugin/core/seats/chat/input.h"

typedef struct {
    LineFilter takes;
    void *data;
} Filter;

struct BotChat {
    const CoreLink *link;
    Session *session; /* the link's */
    const BotRooms *rooms;
    GArray *filters;
    Siblings *siblings;
    ArchiveReader *archive; /* NULL while offline */
};

static const char *account_of(const BotChat *chat)
{
    return session_account(chat->session)->address;
}

static void hear(BotChat *chat, ChatLine line)
{
    gboolean is_typed = !line.is_own && !line.is_copy && !line.is_reaction && !line.is_unreadable;
    for (guint i = 0; is_typed && i < chat->filters->len; i++) {
        const Filter *filter = &g_array_index(chat->filters, Filter, i);
        if (filter->takes(&line, filter->data))
            return;
    }
    core_hear(chat->link->core, account_of(chat), &line);
}

static gboolean asks_for_game(const char *text)
{
    GuestMeaning meaning = guest_input_read(text).meaning;
    return meaning == GUEST_PLAY || meaning == GUEST_PLAY_WITH;
}

static void hear_occupant(BotChat *chat, const ChatMessage *message, Room *room)
{
    const RoomView *view = room_view(room);
    const char *nick = jid_resource(message->from);
    gboolean is_kept_whisper = message->way == CHAT_ARCHIVE && !message->is_groupchat;
    if (!nick || (message->way != CHAT_DIRECT && !is_kept_whisper) ||
        g_strcmp0(nick, view->nick) == 0)
        return;
    if (!message->is_groupchat)
        hear(chat, chat_line_of(message, PEER_OCCUPANT, message->from, NULL));
    else if (bot_rooms_is_dealer(chat->rooms, view->address) || !asks_for_game(message->text))
        hear(chat, chat_line_of(message, PEER_ROOM, view->address, nick));
}

/* What strangers write to the account's other devices is none of the bot's business. */
static gboolean is_for_us(const BotChat *chat, const ChatMessage *message, const char *peer)
{
    gboolean is_junior = siblings_have_elder(chat->siblings);
    if (message->way == CHAT_DIRECT && !is_junior)
        return TRUE;
    DuelName duel;
    GuestStanding standing = guest_list_find(&(GuestKey){account_of(chat), peer, FALSE}, &duel);
    return standing != GUEST_UNKNOWN && !(is_junior && standing == GUEST_FORMER);
}

static void hear_contact(BotChat *chat, const ChatMessage *message)
{
    g_autofree char *peer = jid_bare(message->is_own ? message->to : message->from);
    if (!message->is_by_parlour && !g_str_equal(peer, account_of(chat)) &&
        is_for_us(chat, message, peer))
        hear(chat, chat_line_of(message, PEER_CONTACT, peer, NULL));
}

static void on_stanza(BotChat *chat, const XmlNode *stanza)
{
    g_auto(ChatMessage) message = {0};
    chat_message_read(&message, stanza, account_of(chat), NULL);
    gboolean was_asked_for = chat->archive && archive_reader_asked_for(chat->archive, &message);
    if (chat->archive)
        archive_reader_note(chat->archive, &message);
    if (!message.text || message.is_headline || (message.way == CHAT_ARCHIVE && !was_asked_for))
        return;
    Room *room = bot_rooms_find(chat->rooms, message.from);
    if (room)
        hear_occupant(chat, &message, room);
    else if (!message.is_groupchat && !message.is_whisper)
        hear_contact(chat, &message);
}

static void send_iq(const char *iq, void *session)
{
    session_send_text(session, iq);
}

static void on_state_changed(BotChat *chat)
{
    g_clear_pointer(&chat->archive, archive_reader_free);
    if (session_state(chat->session) != SESSION_ONLINE)
        return;
    chat->archive = archive_reader_new(account_of(chat), send_iq, chat->session);
    archive_reader_start(chat->archive, guest_list_awaits_any(account_of(chat)));
    archive_reader_follow(chat->archive);
}

static void on_reply(BotChat *chat, const XmlNode *iq)
{
    if (chat->archive)
        archive_reader_take_answer(chat->archive, iq);
}

BotChat *bot_chat_new(const CoreLink *link, const BotRooms *rooms)
{
    Session *session = link->session;
    BotChat *chat = g_new(BotChat, 1);
    *chat = (BotChat){.link = link, .session = session, .rooms = rooms};
    chat->filters = g_array_new(FALSE, FALSE, sizeof(Filter));
    chat->siblings = siblings_new(session);
    core_set_takes_guests(link->core, TRUE);
    g_object_connect(session, "swapped-signal::stanza", on_stanza, chat,
                     "swapped-signal::state-changed", on_state_changed, chat,
                     "swapped-signal::reply", on_reply, chat, NULL);
    return chat;
}

void bot_chat_add_filter(BotChat *chat, LineFilter filter, void *data)
{
    g_array_append_vals(chat->filters, &(Filter){filter, data}, 1);
}

void bot_chat_remove_filter(BotChat *chat, void *data)
{
    for (guint i = chat->filters->len; i-- > 0;) {
        if (g_array_index(chat->filters, Filter, i).data == data)
            g_array_remove_index(chat->filters, i);
    }
}

void bot_chat_free(BotChat *chat)
{
    g_signal_handlers_disconnect_by_data(chat->session, chat);
    g_clear_pointer(&chat->archive, archive_reader_free);
    siblings_free(chat->siblings);
    g_array_unref(chat->filters);
    g_free(chat);
}

void bot_chat_say(const BotChat *chat, PeerKind kind, const char *peer, const char *text,
                  const char *ticket)
{
    core_link_say(chat->link, kind, peer, text, ticket);
}
