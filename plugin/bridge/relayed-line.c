#include "plugin/bridge/relayed-line.h"

#include "base/chat-message.h"
#include "base/jid.h"
#include "plugin/bridge/frame.h"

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

static gboolean is_encrypted(const XmlNode *message)
{
    static const char *const spaces[] = {"urn:xmpp:eme:0", "eu.siacs.conversations.axolotl",
                                         "urn:xmpp:omemo:2", "urn:xmpp:openpgp:0",
                                         "jabber:x:encrypted"};
    for (gsize i = 0; i < G_N_ELEMENTS(spaces); i++) {
        if (xml_child(message, NULL, spaces[i]))
            return TRUE;
    }
    const XmlNode *body = xml_child(message, "body", NULL);
    return body && (g_str_has_prefix(body->text->str, "?OTR:") ||
                    g_str_has_prefix(body->text->str, "?OTR|"));
}

/* Carbons and archive results come from somebody other than the one who wrote them. And a stanza
 * that has no text, such as a typing notice, cannot be the one that carried the line. */
static gboolean is_original(const RelayedLine *line, const XmlNode *message)
{
    const char *from = xml_get(message, "from");
    if (!from || xml_is(message, "type", "error") || chat_message_is_correction(message) ||
        !(xml_child(message, "body", NULL) || is_encrypted(message)))
        return FALSE;
    g_autofree char *sender =
        line->kind == PARLOUR_PEER_CONTACT ? jid_bare(from) : jid_normalise(from);
    return g_str_equal(sender, line->peer);
}

RelayedLine *relayed_line_received(ParlourPeerKind kind, const char *peer, const char *text,
                                   const char *stanza, const Presence *presence)
{
    RelayedLine *line = relayed_line_new(kind, peer, text, 0);
    g_autoptr(XmlNode) message = stanza ? xml_parse_large(stanza) : NULL;
    const Membership *room = kind == PARLOUR_PEER_ROOM ? presence_membership(presence, peer) : NULL;
    if (room && g_strcmp0(room->nick, jid_resource(peer)) == 0)
        line->flags |= FRAME_OWN;
    /* What a room has kept is history, which it tells to everyone who joins. */
    if (chat_message_is_delayed(message))
        line->flags |= kind == PARLOUR_PEER_ROOM ? FRAME_COPY : FRAME_WAITED;
    line->was_encrypted = is_encrypted(message);
    if (is_original(line, message))
        line->id = g_strdup(chat_message_id(message));
    else
        line->flags |= FRAME_COPY;
    return line;
}

RelayedLine *relayed_line_copy(const RelayedLine *line)
{
    RelayedLine *copy = g_memdup2(line, sizeof *line);
    copy->peer = g_strdup(line->peer);
    copy->text = g_strdup(line->text);
    copy->id = g_strdup(line->id);
    return copy;
}

void relayed_line_free(RelayedLine *line)
{
    g_free(line->peer);
    g_free(line->text);
    g_free(line->id);
    g_free(line);
}
