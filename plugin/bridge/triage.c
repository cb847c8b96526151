#include "plugin/bridge/triage.h"

#include <string.h>

#include "base/jid.h"
#include "plugin/bridge/frame.h"
#include "plugin/core/seats/chat/guest-list.h"
#include "protocol/stanza.h"

#define NS_FORWARD "urn:xmpp:forward:0"

gboolean triage_may_be_ours(const char *text)
{
    return strstr(text, NS_DUEL) || strstr(text, STANZA_ID_PREFIX);
}

Triage triage_unreadable(const char *text)
{
    gboolean would_show_empty = strstr(text, NS_DUEL) && !strstr(text, "<body");
    return would_show_empty ? TRIAGE_DISCARD : TRIAGE_FOREIGN;
}

gboolean triage_is_playing(const char *account, const char *guest)
{
    DuelName duel;
    GuestStanding standing = guest_list_find(&(GuestKey){account, guest, FALSE}, &duel);
    return standing == GUEST_INVITED || standing == GUEST_PLAYING;
}

gboolean triage_line_wakes(const RelayedLine *line, const char *account)
{
    GuestKey key = {account, line->peer, FALSE};
    DuelName duel;
    if (line->kind == PARLOUR_PEER_ROOM || (line->flags & FRAME_COPY))
        return FALSE;
    /* The player's own line matters to an invitation, whose "yes" it may take away. */
    if (line->flags & FRAME_OWN)
        return guest_list_find(&key, &duel) == GUEST_INVITED;
    return guest_list_wants(&key, line->text);
}

/* Carbons and archives wrap a message alike. A copy with words in it is the host's to show. */
static gboolean wraps_ours(const XmlNode *message)
{
    for (guint i = 0; i < message->children->len; i++) {
        const XmlNode *forwarded = xml_child(message->children->pdata[i], "forwarded", NS_FORWARD);
        const XmlNode *copy = xml_child(forwarded, "message", NULL);
        if (xml_child(copy, NULL, NS_DUEL) && !xml_child(copy, "body", NULL))
            return TRUE;
    }
    return FALSE;
}

static gboolean has_our_id(const XmlNode *stanza)
{
    const char *id = xml_get(stanza, "id");
    return id && g_str_has_prefix(id, STANZA_ID_PREFIX);
}

static gboolean is_bounce(const XmlNode *message)
{
    return xml_is(message, "type", "error") &&
           (xml_child(message, NULL, NS_DUEL) || has_our_id(message));
}

/* Another server may take long to refuse a board or a result. A duel's own stanzas have the prefix
 * alone as their id. */
static gboolean bounces_for_guest(const XmlNode *bounce, const char *account,
                                  const Presence *presence)
{
    const char *from = xml_get(bounce, "from");
    if (!from || !has_our_id(bounce) || xml_is(bounce, "id", STANZA_ID_PREFIX))
        return FALSE;
    g_autofree char *guest =
        presence_membership(presence, from) ? jid_normalise(from) : jid_bare(from);
    return guest_list_may_play(&(GuestKey){account, guest, FALSE});
}

static gboolean needs_answer(const XmlNode *payload, const char *account, const char *from)
{
    static const char *const passive[] = {"ack",   "list",     "listing",   "listing2",
                                          "watch", "snapshot", "snapshot2", NULL};
    return !g_strv_contains(passive, payload->name) &&
           duel_file_exists(account, from, xml_get(payload, "id"));
}

Triage triage_message(const XmlNode *message, const char *account, const Presence *presence)
{
    if (!g_str_equal(message->name, "message")) {
        gboolean is_answer = xml_is(message, "type", "result") || xml_is(message, "type", "error");
        return is_answer && has_our_id(message) ? TRIAGE_FORWARD : TRIAGE_FOREIGN;
    }
    if (is_bounce(message))
        return bounces_for_guest(message, account, presence) ? TRIAGE_WAKE : TRIAGE_FORWARD;
    const XmlNode *payload = xml_child(message, NULL, NS_DUEL);
    if (!payload)
        return wraps_ours(message) ? TRIAGE_DISCARD : TRIAGE_FOREIGN;

    const char *from = xml_get(message, "from");
    gboolean to_room = xml_is(message, "type", "groupchat");
    if (!from || (to_room && xml_child(message, "delay", NS_DELAY)))
        return TRIAGE_DISCARD;
    const Membership *room = to_room ? presence_membership(presence, from) : NULL;
    const char *own_nick = room ? room->nick : NULL;
    if (to_room && (!own_nick || g_strcmp0(own_nick, jid_resource(from)) == 0))
        return TRIAGE_FORWARD;

    if (to_room && evening_file_is_wanted(account, from, own_nick, payload))
        return TRIAGE_WAKE;
    if (!g_str_equal(payload->name, "challenge"))
        return needs_answer(payload, account, from) ? TRIAGE_WAKE : TRIAGE_FORWARD;
    gboolean for_us = !to_room || !xml_get(payload, "to") || xml_is(payload, "to", own_nick);
    return for_us ? TRIAGE_WAKE : TRIAGE_FORWARD;
}

Triage triage_from_ignored(const XmlNode *message, Triage verdict)
{
    if ((xml_child(message, "challenge", NS_DUEL) || xml_child(message, "waiting", NS_DUEL)) &&
        !is_bounce(message))
        return TRIAGE_DISCARD;
    return verdict == TRIAGE_WAKE ? TRIAGE_FORWARD : verdict;
}
