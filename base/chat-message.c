#include "base/chat-message.h"

#include <string.h>

#include "base/jid.h"

#define NS_CORRECTION "urn:xmpp:message-correct:0"
#define NS_ENCRYPTION_NOTICE "urn:xmpp:eme:0"
#define NS_FALLBACK "urn:xmpp:fallback:0"
#define NS_FORWARD "urn:xmpp:forward:0"
#define NS_OMEMO "urn:xmpp:omemo:2"
#define NS_OMEMO_LEGACY "eu.siacs.conversations.axolotl"
#define NS_OUT_OF_BAND "jabber:x:oob"
#define NS_REPLY "urn:xmpp:reply:0"
#define NS_STABLE_ID "urn:xmpp:sid:0"

/* The child whose attribute has that value, in any case. */
static const XmlNode *find_child(const XmlNode *message, const char *name, const char *space,
                                 const char *attribute, const char *value)
{
    for (guint i = 0; i < message->children->len; i++) {
        const XmlNode *child = message->children->pdata[i];
        const char *found = xml_get(child, attribute);
        if (!found || !g_str_equal(child->name, name) || g_strcmp0(child->space, space) != 0)
            continue;
        g_autofree char *normalised = jid_normalise(found);
        if (g_str_equal(normalised, value))
            return child;
    }
    return NULL;
}

static gint64 time_of(const XmlNode *delay)
{
    const char *stamp = xml_get(delay, "stamp");
    g_autoptr(GDateTime) time = stamp ? g_date_time_new_from_iso8601(stamp, NULL) : NULL;
    return time ? g_date_time_to_unix(time) * 1000 + g_date_time_get_microsecond(time) / 1000 : 0;
}

/* Gives the message inside a carbon copy or an archive result, or else the stanza itself. */
static const XmlNode *unwrap(ChatMessage *read, const XmlNode *stanza, const char *account)
{
    const XmlNode *result = xml_child(stanza, "result", NS_ARCHIVE);
    const XmlNode *wrapper = result ? result : xml_child(stanza, NULL, NS_CARBONS);
    const XmlNode *forwarded = xml_child(wrapper, "forwarded", NS_FORWARD);
    const XmlNode *message = xml_child(forwarded, "message", NULL);
    const char *from = xml_get(stanza, "from");
    g_autofree char *sender = message ? jid_normalise(from ? from : account) : NULL;
    if (g_strcmp0(sender, account) != 0)
        return stanza;
    read->way = result ? CHAT_ARCHIVE : CHAT_CARBON;
    read->query_id = xml_get(result, "queryid");
    read->id = xml_get(result, "id");
    read->sent_at = time_of(xml_child(forwarded, "delay", NS_DELAY));
    return message;
}

/* A sender whose line had to wait for a connection adds a <delay/> too. */
static void read_delay(ChatMessage *read, const XmlNode *message, const char *keeper)
{
    const char *at = strchr(keeper, '@');
    const XmlNode *delay = find_child(message, "delay", NS_DELAY, "from", keeper);
    if (read->is_groupchat) {
        read->is_history = delay || read->way != CHAT_DIRECT;
    } else if (!delay) {
        const XmlNode *any = xml_child(message, "delay", NS_DELAY);
        delay = find_child(message, "delay", NS_DELAY, "from", at ? at + 1 : keeper);
        if (!delay && !xml_get(any, "from"))
            delay = any;
    }
    if (!read->sent_at)
        read->sent_at = time_of(delay);
}

static void read_ids(ChatMessage *read, const XmlNode *message, const char *keeper)
{
    const XmlNode *origin = xml_child(message, "origin-id", NS_STABLE_ID);
    if (!read->id)
        read->id = xml_get(find_child(message, "stanza-id", NS_STABLE_ID, "by", keeper), "id");
    read->origin_id = xml_get(origin ? origin : message, "id");
    read->replaces = xml_get(xml_child(message, "replace", NS_CORRECTION), "id");
    const XmlNode *reactions = xml_child(message, "reactions", NS_REACTIONS);
    read->reply_to = xml_get(reactions ? reactions : xml_child(message, "reply", NS_REPLY), "id");
}

static char *emoji_of(const XmlNode *reactions)
{
    GString *emoji = g_string_new(NULL);
    for (guint i = 0; i < reactions->children->len; i++)
        g_string_append(emoji, ((const XmlNode *)reactions->children->pdata[i])->text->str);
    return g_string_free(emoji, emoji->len == 0);
}

/* The range counts characters (XEP-0428). One that does not fit the text marks nothing. */
static char *without_quotation(const XmlNode *message, const char *text)
{
    const XmlNode *range =
        xml_child(find_child(message, "fallback", NS_FALLBACK, "for", NS_REPLY), "body", NULL);
    const char *first = xml_get(range, "start"), *last = xml_get(range, "end");
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    guint64 start, end;
    if (!first || !last ||
        !g_ascii_string_to_unsigned(last, 10, 0, (guint64)g_utf8_strlen(valid, -1), &end, NULL) ||
        !g_ascii_string_to_unsigned(first, 10, 0, end, &start, NULL))
        return g_steal_pointer(&valid);
    g_autofree char *before = g_utf8_substring(valid, 0, (glong)start);
    return g_strconcat(before, g_utf8_offset_to_pointer(valid, (glong)end), NULL);
}

static void read_text(ChatMessage *read, const XmlNode *message, const char *shown)
{
    const XmlNode *element = xml_child(message, "body", NULL);
    const char *body = element ? element->text->str : "";
    const XmlNode *omemo = xml_child(message, "encrypted", NS_OMEMO_LEGACY);
    if (!omemo)
        omemo = xml_child(message, "encrypted", NS_OMEMO);
    /* OMEMO without a payload only carries keys. */
    gboolean has_cipher = xml_child(omemo, "payload", NULL) ||
                          xml_child(message, NULL, "urn:xmpp:openpgp:0") ||
                          xml_child(message, NULL, "jabber:x:encrypted") ||
                          g_str_has_prefix(body, "?OTR:") || g_str_has_prefix(body, "?OTR|");
    const char *text = shown ? shown : body;
    const XmlNode *reactions = xml_child(message, "reactions", NS_REACTIONS);
    read->has_body = element != NULL;
    read->is_encrypted = has_cipher || omemo || xml_child(message, NULL, NS_ENCRYPTION_NOTICE);
    read->is_reaction = reactions != NULL;
    read->is_unreadable = !reactions && ((has_cipher && g_str_equal(text, body)) ||
                                         (read->is_encrypted && shown && !*shown));
    if (reactions)
        read->text = emoji_of(reactions);
    else if (read->is_unreadable)
        read->text = g_strdup("");
    else if (*text && (element || read->is_encrypted))
        read->text = without_quotation(message, text);
}

/* A picture that the host uploads for a game has an id of the host's. */
static gboolean is_by_parlour(const ChatMessage *read, const XmlNode *message)
{
    return xml_child(message, "x", NS_OUT_OF_BAND) || g_str_has_prefix(read->text, "aesgcm://") ||
           chat_id_is_parlours(read->origin_id);
}

gboolean chat_id_is_parlours(const char *id)
{
    return id && g_str_has_prefix(id, "parlour-");
}

void chat_message_read(ChatMessage *read, const XmlNode *stanza, const char *account,
                       const char *shown)
{
    *read = (ChatMessage){0};
    if (!stanza || !g_str_equal(stanza->name, "message"))
        return;
    const XmlNode *message = unwrap(read, stanza, account);
    const char *from = xml_get(message, "from"), *to = xml_get(message, "to");
    read->from = jid_normalise(from ? from : account);
    read->to = jid_normalise(to ? to : account);
    g_autofree char *author = jid_bare(read->from);
    read->is_own = g_str_equal(author, account);
    read->is_groupchat = xml_is(message, "type", "groupchat");
    read->is_whisper = !read->is_groupchat && xml_child(message, "x", NS_MUC_USER);
    read->is_headline = xml_is(message, "type", "headline");
    const char *keeper = read->is_groupchat ? author : account;
    read_ids(read, message, keeper);
    read_delay(read, message, keeper);
    if (!xml_is(message, "type", "error"))
        read_text(read, message, shown);
    read->is_by_parlour = read->is_own && read->text && is_by_parlour(read, message);
}

void chat_message_clear(ChatMessage *read)
{
    g_clear_pointer(&read->from, g_free);
    g_clear_pointer(&read->to, g_free);
    g_clear_pointer(&read->text, g_free);
}
