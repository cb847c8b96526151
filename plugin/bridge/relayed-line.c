#include "plugin/bridge/relayed-line.h"

#include "base/jid.h"
#include "plugin/bridge/frame.h"
#include "plugin/bridge/line-label.h"

RelayedLine *relayed_line_new(ParlourPeerKind kind, const char *peer, const char *text,
                              guint32 flags)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    RelayedLine *line = g_new(RelayedLine, 1);
    *line = (RelayedLine){
        .kind = kind,
        .peer = kind == PARLOUR_PEER_CONTACT ? jid_bare(peer) : jid_normalise(peer),
        .text =
            g_utf8_substring(valid, 0, MIN(g_utf8_strlen(valid, -1), RELAYED_LINE_MAX_CHARACTERS)),
        .flags = flags,
    };
    return line;
}

/* A host may pass the last stanza that it saw, which need not be the one that carried the line. */
static gboolean carries(const ChatMessage *message, ParlourPeerKind kind, const char *peer)
{
    if (!message->text || (message->way != CHAT_DIRECT && kind == PARLOUR_PEER_ROOM))
        return FALSE;
    char *(*canonical)(const char *) = kind == PARLOUR_PEER_CONTACT ? jid_bare : jid_normalise;
    g_autofree char *other = canonical(message->is_own ? message->to : message->from);
    g_autofree char *wanted = canonical(peer);
    return g_str_equal(other, wanted);
}

static guint32 flags_of(const ChatMessage *message)
{
    return (message->is_own ? FRAME_OWN : 0) | (message->is_history ? FRAME_COPY : 0) |
           (message->sent_at && !message->is_history ? FRAME_WAITED : 0) |
           (message->is_reaction ? FRAME_REACTION : 0) |
           (message->is_unreadable ? FRAME_UNREADABLE : 0);
}

RelayedLine *relayed_line_received(ParlourPeerKind kind, const char *peer, const char *text,
                                   const ChatMessage *message, const Membership *room)
{
    guint32 own = room && g_strcmp0(room->nick, jid_resource(peer)) == 0 ? FRAME_OWN : 0;
    if (!carries(message, kind, peer))
        return relayed_line_new(kind, peer, text, own | FRAME_COPY);
    if (message->is_by_parlour)
        return NULL;
    RelayedLine *line = relayed_line_new(kind, peer, message->text, own | flags_of(message));
    /* The core knows by its time that a whisper did not come through the room to us. */
    gboolean is_copied_whisper = kind == PARLOUR_PEER_OCCUPANT && message->way == CHAT_CARBON;
    gint64 sent_at =
        is_copied_whisper && !message->sent_at ? g_get_real_time() / 1000 : message->sent_at;
    line->label = line_label_write(&(ChatLine){.id = message->id,
                                               .origin_id = message->origin_id,
                                               .replaces = message->replaces,
                                               .reply_to = message->reply_to,
                                               .sent_at = sent_at});
    line->id = g_strdup(message->id);
    line->has_origin_id = message->origin_id != NULL;
    line->way = message->way;
    line->was_encrypted = message->is_encrypted;
    return line;
}

RelayedLine *relayed_line_copy(const RelayedLine *line)
{
    RelayedLine *copy = g_memdup2(line, sizeof *line);
    copy->peer = g_strdup(line->peer);
    copy->text = g_strdup(line->text);
    copy->label = g_strdup(line->label);
    copy->id = g_strdup(line->id);
    return copy;
}

void relayed_line_free(RelayedLine *line)
{
    g_free(line->peer);
    g_free(line->text);
    g_free(line->label);
    g_free(line->id);
    g_free(line);
}
