#include "base/chat-message.h"

#define QUOTING(start, end)                                                                        \
    "<reply xmlns='urn:xmpp:reply:0' id='r'/><fallback xmlns='urn:xmpp:fallback:0' "               \
    "for='urn:xmpp:reply:0'><body start='" start "' end='" end "'/></fallback>"
#define OMEMO(inside) "<encrypted xmlns='urn:xmpp:omemo:2'>" inside "</encrypted>"

static void test_text(void)
{
    static const struct {
        const char *inside, *shown, *text;
    } cases[] = {
        {"<body>e5</body>", NULL, "e5"},
        {"<body>&gt; Ход 😊\ne5</body>" QUOTING("0", "8"), NULL, "e5"},
        {"<body>?OTR:AAMD</body>" QUOTING("0", "4"), "> a\ne5", "e5"},
        {"<body>e5</body>" QUOTING("0", "3"), NULL, "e5"},
        {"<body>e5</body>" QUOTING("2", "1"), NULL, "e5"},
        {"<body>e5</body>" QUOTING("-1", "1"), NULL, "e5"},
        {"<body>Get OMEMO</body>" OMEMO("<payload/>"), NULL, ""},
        {"<body>Get OMEMO</body>" OMEMO("<payload/>"), "Get OMEMO", ""},
        {"<body>Get OMEMO</body>" OMEMO("<payload/>"), "e5", "e5"},
        {OMEMO("<header/>"), NULL, NULL},
        {"<reactions xmlns='" NS_REACTIONS "' id='r'/>", NULL, NULL},
        {"<composing/>", "An earlier line", NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *text =
            g_strdup_printf("<message from='b@x'>%s</message>", cases[i].inside);
        g_autoptr(XmlNode) stanza = xml_parse(text, -1, NULL);
        g_auto(ChatMessage) message = {0};
        chat_message_read(&message, stanza, "a@x", cases[i].shown);
        g_assert_cmpstr(message.text, ==, cases[i].text);
        g_assert_cmpint(message.is_unreadable, ==, g_strcmp0(cases[i].text, "") == 0);
    }
}

static void test_sender_sets_no_id_or_time(void)
{
    g_autoptr(XmlNode) stanza =
        xml_parse("<message from='b@x/pc' id='1'><body>e5</body>"
                  "<delay xmlns='urn:xmpp:delay' from='b@x/pc' stamp='2001-01-01T00:00:00Z'/>"
                  "<stanza-id xmlns='urn:xmpp:sid:0' by='b@x' id='theirs'/>"
                  "<stanza-id xmlns='urn:xmpp:sid:0' by='A@x' id='ours'/></message>",
                  -1, NULL);
    g_auto(ChatMessage) message = {0};
    chat_message_read(&message, stanza, "a@x", NULL);
    g_assert_cmpstr(message.id, ==, "ours");
    g_assert_cmpstr(message.origin_id, ==, "1");
    g_assert_cmpint(message.sent_at, ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/chat-message/text", test_text);
    g_test_add_func("/chat-message/sender-sets-no-id-or-time", test_sender_sets_no_id_or_time);
    return g_test_run();
}
