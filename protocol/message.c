#include "protocol/message.h"

#include <string.h>

#include "base/jid.h"

static const struct {
    const char *name;
    /* For a duel on another field, which the first onlookers would take for the classic one. */
    const char *second_name;
    gboolean is_signed;
    gboolean needs_progress;
} kinds[MESSAGE_KINDS] = {
    [MESSAGE_CHALLENGE] = {.name = "challenge", .is_signed = TRUE},
    [MESSAGE_RINGING] = {.name = "ringing"},
    [MESSAGE_DECLINE] = {.name = "decline"},
    [MESSAGE_CANCEL] = {.name = "cancel", .is_signed = TRUE},
    [MESSAGE_ACCEPT] = {.name = "accept", .is_signed = TRUE},
    [MESSAGE_CONFIRM] = {.name = "confirm", .is_signed = TRUE},
    [MESSAGE_HERE] = {.name = "here", .is_signed = TRUE},
    [MESSAGE_PLAY] = {.name = "play", .is_signed = TRUE, .needs_progress = TRUE},
    [MESSAGE_OFFER] = {.name = "offer", .is_signed = TRUE},
    [MESSAGE_END] = {.name = "end", .is_signed = TRUE, .needs_progress = TRUE},
    [MESSAGE_ACK] = {.name = "ack", .is_signed = TRUE},
    [MESSAGE_LIST] = {.name = "list"},
    [MESSAGE_LISTING] = {.name = "listing", .second_name = "listing2"},
    [MESSAGE_WATCH] = {.name = "watch"},
    [MESSAGE_SNAPSHOT] = {.name = "snapshot",
                          .second_name = "snapshot2",
                          .is_signed = TRUE,
                          .needs_progress = TRUE},
    [MESSAGE_AWAY] = {.name = "away"},
};

MessageKind message_kind(const XmlNode *element)
{
    MessageKind kind = 0;
    while (kind < MESSAGE_KINDS && !g_str_equal(kinds[kind].name, element->name) &&
           g_strcmp0(kinds[kind].second_name, element->name) != 0)
        kind++;
    return kind;
}

static gsize attribute_bytes(const XmlNode *element)
{
    gsize total = 0;
    for (guint i = 0; i < element->attributes->len; i++)
        total += strlen(element->attributes->pdata[i]);
    return total;
}

static gboolean read_author(const XmlNode *element, Message *message)
{
    if (xml_is(element, "by", "A"))
        message->by = PLAYER_A;
    else if (xml_is(element, "by", "B"))
        message->by = PLAYER_B;
    return message->by != PLAYER_NONE &&
           attribute_get_number(element, "n", MESSAGE_MAX_COUNTER, &message->counter);
}

gboolean message_read(const XmlNode *element, Message *message)
{
    *message = (Message){.kind = message_kind(element), .element = element, .by = PLAYER_NONE};
    if (message->kind == MESSAGE_KINDS || attribute_bytes(element) > MESSAGE_MAX_BYTES)
        return FALSE;
    if (message->kind != MESSAGE_LIST && !attribute_get_id(element, "id", &message->id))
        return FALSE;
    if (kinds[message->kind].is_signed && !read_author(element, message))
        return FALSE;
    guint64 late = 0;
    attribute_get_number(element, "late", MESSAGE_MAX_LATE, &late);
    message->late_clicks = (guint)late;
    message->has_progress =
        attribute_get_list(element, "cells", message->cells, MAX_MOVES, &message->cells_size) &&
        attribute_get_bytes(element, "link", message->link.bytes, sizeof(Link));
    return message->has_progress || !kinds[message->kind].needs_progress;
}

XmlNode *message_new(MessageKind kind, const GameId *id)
{
    XmlNode *element = xml_new(kinds[kind].name, NS_DUEL);
    if (id)
        attribute_set_id(element, "id", id);
    return element;
}

Progress message_progress(const Message *message, const Rules *rules)
{
    Progress progress = {.count = message->cells_size / rules->move_size, .link = message->link};
    moves_unpack(rules, message->cells, progress.count, progress.moves);
    return progress;
}

void message_set_progress(XmlNode *element, const Rules *rules, const Move *moves, guint count,
                          const Link *link)
{
    guint8 cells[MAX_MOVES * sizeof(Move)];
    moves_pack(rules, moves, count, cells);
    attribute_set_bytes(element, "cells", cells, (gsize)count * rules->move_size);
    attribute_set_bytes(element, "link", link->bytes, sizeof *link);
}

void message_show_terms(XmlNode *element, const GameTerms *terms, Series series)
{
    game_terms_write(terms, element);
    series_write(series, element);
    if (!xml_get(element, term_name(TERM_FIELD)))
        return;
    char *name = g_strdup(kinds[message_kind(element)].second_name);
    g_free(element->name);
    element->name = name;
}

void message_seal(XmlNode *element, Player by, guint64 counter, const Signer *signer)
{
    xml_set(element, "by", (char[]){player_letter(by), '\0'});
    attribute_set_number(element, "n", counter);
    signer_sign(signer, element);
}

gboolean progress_is_proven(const Progress *progress, const GameId *id, Player owner,
                            const Link *commitment)
{
    Link first = chain_descend(id, owner, &progress->link, progress->count);
    return SAME_BYTES(&first, commitment);
}

gboolean progress_agrees(const Progress *progress, const Move *moves, guint count)
{
    return memcmp(progress->moves, moves, MIN(progress->count, count) * sizeof(Move)) == 0;
}
