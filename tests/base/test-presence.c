#include "base/jid.h"
#include "base/presence.h"

#define DEN "den@rooms.example.org"
#define SELF "<status code='110'/>"

static PresenceChange update(Presence *presence, const char *from, const char *type,
                             const char *muc)
{
    g_autofree char *text = g_strdup_printf("<presence><x xmlns='%s'>%s</x></presence>",
                                            muc ? NS_MUC_USER : "other", muc ? muc : "");
    g_autoptr(XmlNode) stanza = xml_parse(text, -1, NULL);
    xml_set(stanza, "from", from);
    xml_set(stanza, "type", type);
    return presence_update(presence, stanza).change;
}

static void test_errors(void)
{
    g_autoptr(Presence) presence = presence_new();
    g_assert_cmpint(update(presence, "Bob@example.org/pc", NULL, NULL), ==, PRESENCE_CONTACT_CAME);
    g_assert_cmpint(update(presence, DEN "/Ali", NULL, SELF), ==, PRESENCE_JOINED);
    g_assert_cmpint(update(presence, DEN "/Bob", NULL, ""), ==, PRESENCE_OCCUPANT_CAME);
    g_assert_cmpint(update(presence, DEN "/Bob", "error", NULL), ==, PRESENCE_SAME);
    g_assert_true(presence_has(presence, DEN "/Bob"));
    g_assert_cmpint(update(presence, "bob@example.org", "error", NULL), ==, PRESENCE_LEFT);
    g_assert_false(presence_has_any(presence, "bob@example.org"));
}

static void test_bounded(void)
{
    g_autoptr(Presence) presence = presence_new();
    for (int i = 0; i < PRESENCE_MAX_ENTRIES; i++) {
        g_autofree char *from = g_strdup_printf("stranger%d@example.org/pc", i);
        g_assert_cmpint(update(presence, from, NULL, NULL), ==, PRESENCE_CONTACT_CAME);
    }
    g_assert_cmpint(update(presence, "last@example.org/pc", NULL, NULL), ==, PRESENCE_SAME);
    update(presence, "stranger0@example.org/pc", "unavailable", NULL);
    g_assert_cmpint(update(presence, "last@example.org/pc", NULL, NULL), ==, PRESENCE_CONTACT_CAME);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/presence/errors", test_errors);
    g_test_add_func("/presence/bounded", test_bounded);
    return g_test_run();
}
