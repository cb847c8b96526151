#include "base/jid.h"
#include "base/self-ping.h"

static void test_answers(void)
{
    static const struct {
        const char *condition;
        PingResult result;
    } cases[] = {
        {"service-unavailable", PING_THROUGH},
        {"feature-not-implemented", PING_THROUGH},
        {"not-allowed", PING_THROUGH},
        {"forbidden", PING_THROUGH},
        {"not-acceptable", PING_NOT_IN_ROOM},
        {"item-not-found", PING_NOT_IN_ROOM},
        {"gone", PING_NOT_IN_ROOM},
        {"bad-request", PING_NOT_IN_ROOM},
        {"remote-server-not-found", PING_LOST},
        {"remote-server-timeout", PING_LOST},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(XmlNode) iq = xml_new("iq", NULL);
        xml_add(xml_add(iq, xml_new("error", NULL)), xml_new(cases[i].condition, NS_STANZA_ERRORS));
        g_assert_cmpint(self_ping_result(iq), ==, cases[i].result);
    }
    g_autoptr(XmlNode) result = xml_parse("<iq type='result'/>", -1, NULL);
    g_assert_cmpint(self_ping_result(result), ==, PING_THROUGH);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/self-ping/answers", test_answers);
    return g_test_run();
}
