#include "plugin/hosts/profanity/new-line.h"

#include <string.h>

#include "base/jid.h"
#include "base/xml.h"
#include "plugin/hosts/profanity/internals.h"

static struct {
    char *contact;    /* NULL while no line is expected */
    char *clear_text; /* NULL if only Profanity can read it */
    char *candidate;  /* the line that was last announced */
    gboolean has_window;
    guint expiry;
} expected;

void new_line_forget(void)
{
    g_clear_pointer(&expected.contact, g_free);
    g_clear_pointer(&expected.clear_text, g_free);
    g_clear_pointer(&expected.candidate, g_free);
    g_clear_handle_id(&expected.expiry, g_source_remove);
}

static gboolean expire(void *data)
{
    expected.expiry = 0;
    new_line_forget();
    return G_SOURCE_REMOVE;
}

/* The library sees from the whole stanza that a carbon's line is only a copy. */
static const XmlNode *unwrap_carbon(const XmlNode *message)
{
    const XmlNode *carbon = xml_child(message, "received", "urn:xmpp:carbons:2");
    return carbon ? xml_child(xml_child(carbon, "forwarded", NULL), "message", NULL) : message;
}

static gboolean is_encrypted(const XmlNode *message, const XmlNode *body)
{
    return xml_child(message, "encrypted", NULL) || xml_child(message, "openpgp", NULL) ||
           xml_child(message, "x", "jabber:x:encrypted") ||
           (body && strstr(body->text->str, "?OTR"));
}

void new_line_expect(const char *stanza)
{
    new_line_forget();
    g_autoptr(XmlNode) whole = xml_parse_large(stanza);
    const XmlNode *message = unwrap_carbon(whole);
    const XmlNode *body = xml_child(message, "body", NULL);
    const char *from = xml_get(message, "from");
    gboolean encrypted = is_encrypted(message, body);
    if (!from || !(body || encrypted))
        return;
    expected.contact = jid_bare(from);
    expected.clear_text = encrypted ? NULL : g_strdup(body->text->str);
    expected.has_window = wins_get_chat(expected.contact) != NULL;
    /* An encrypted stanza may turn out to hold no line. */
    expected.expiry = g_idle_add_full(G_PRIORITY_HIGH, expire, NULL, NULL);
}

/* In a window that was there, the new line is the first to be announced. A new window is filled
 * with history first, so there it is the last before something counts as unread. */
static const char *find_decrypted(DisplayHook hook, const char *shown)
{
    if (expected.has_window)
        return hook == BEFORE_DISPLAY ? shown : NULL;
    ProfWin *window = wins_get_chat(expected.contact);
    if (window && win_unread(window) > 0)
        return expected.candidate;
    g_free(expected.candidate);
    expected.candidate = g_strdup(shown);
    return NULL;
}

char *new_line_take(DisplayHook hook, const char *contact, const char *shown)
{
    g_autofree char *bare = jid_bare(contact);
    /* Not every Profanity runs GLib's context between a stanza and the key that scrolls back. */
    if (g_strcmp0(bare, expected.contact) != 0 || (rl_readline_state & READLINE_RUNS_A_KEY))
        return NULL;
    char *text = g_strdup(expected.clear_text ? expected.clear_text : find_decrypted(hook, shown));
    if (text)
        new_line_forget();
    return text;
}
