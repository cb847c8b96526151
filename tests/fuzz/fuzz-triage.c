/* What runs inside the host, with a stanza on each line: ordinary chat is never taken from the
 * host, and what is remembered of presence can be told to a new game process. */
#include <stdint.h>
#include <string.h>

#include "base/jid.h"
#include "plugin/bridge/frame.h"
#include "plugin/bridge/relayed-line.h"
#include "plugin/bridge/triage.h"

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    /* Triage looks for kept duels, and must not find anyone's. */
    g_setenv("XDG_DATA_HOME", "/dev/null", TRUE);
    return 0;
}

static void take(Presence *presence, const char *text)
{
    g_autoptr(XmlNode) stanza = xml_parse(text, -1, NULL);
    g_auto(ChatMessage) message = {0};
    chat_message_read(&message, stanza, "alice@test", NULL);
    g_autoptr(RelayedLine) line =
        relayed_line_received(PARLOUR_PEER_ROOM, "den@test/Bob", text, &message,
                              presence_membership(presence, "den@test"));
    g_assert_true(g_utf8_validate(line->text, -1, NULL));
    g_assert_true((line->flags & FRAME_COPY) || strstr(text, "from"));
    if (!stanza) {
        g_assert_true(triage_unreadable(text) == TRIAGE_FOREIGN || triage_may_be_ours(text));
    } else if (g_str_equal(stanza->name, "presence")) {
        g_autoptr(XmlNode) compact = presence_compact(stanza);
        if (compact)
            presence_update(presence, compact);
    } else {
        Triage verdict = triage_message(stanza, "alice@test", presence);
        g_autofree char *plain = xml_to_text(stanza);
        g_assert_true(verdict == TRIAGE_FOREIGN || triage_may_be_ours(plain));
        g_assert_true(verdict != TRIAGE_WAKE || xml_child(stanza, NULL, NS_DUEL));
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    Presence *presence = presence_new();
    for (char **line = lines; *line; line++)
        take(presence, *line);

    g_autoptr(GPtrArray) replayed = presence_replay(presence);
    for (guint i = 0; i < replayed->len; i++) {
        g_autoptr(XmlNode) stanza = xml_parse(replayed->pdata[i], -1, NULL);
        g_assert_true(stanza || strlen(replayed->pdata[i]) > XML_MAX_BYTES);
    }
    presence_free(presence);
    return 0;
}
