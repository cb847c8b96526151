#include <time.h>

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

static double seconds_to_join(int occupants)
{
    g_autoptr(Presence) presence = presence_new();
    clock_t began = clock();
    for (int i = 0; i < occupants; i++) {
        g_autofree char *nick = g_strdup_printf("%0200d", i);
        g_autoptr(XmlNode) stanza = presence_of_occupant(DEN, nick, "participant", FALSE);
        presence_update(presence, stanza);
    }
    g_assert_cmpint(update(presence, DEN "/Ali", NULL, SELF), ==, PRESENCE_JOINED);
    return (double)(clock() - began) / CLOCKS_PER_SEC;
}

/* Ten times the occupants: a search through them all would take up to a hundred times as long. */
static void test_joining_is_linear(void)
{
    double small = seconds_to_join(PRESENCE_MAX_OCCUPANTS / 10);
    double large = seconds_to_join(PRESENCE_MAX_OCCUPANTS);
    g_test_message("%.4f s and %.4f s", small, large);
    g_assert_cmpfloat(large, <, 30 * small);
}

static char *identity_after(Presence *presence, const char *nick, const char *children)
{
    g_autofree char *address = g_strconcat(DEN "/", nick, NULL);
    g_autofree char *text = g_strdup_printf("<presence from='%s'>%s</presence>", address, children);
    g_autoptr(XmlNode) whole = xml_parse(text, -1, NULL);
    g_autoptr(XmlNode) compact = presence_compact(whole);
    presence_update(presence, compact);
    return presence_identity(presence, address);
}

static void test_identity(void)
{
    static const char *const comers[][2] = {
        {"<x xmlns='" NS_MUC_USER "'><item jid='bob@example.org/a'/></x>",
         "<x xmlns='" NS_MUC_USER "'><item jid='eve@example.org/a'/></x>"},
        {"<x xmlns='" NS_MUC_USER "'/><occupant-id xmlns='urn:xmpp:occupant-id:0' id='1'/>",
         "<x xmlns='" NS_MUC_USER "'/><occupant-id xmlns='urn:xmpp:occupant-id:0' id='2'/>"},
        {"<x xmlns='" NS_MUC_USER "'/>", "<x xmlns='" NS_MUC_USER "'/>"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(comers); i++) {
        g_autoptr(Presence) presence = presence_new();
        update(presence, DEN "/Ali", NULL, SELF);
        g_autofree char *first = identity_after(presence, "Bob", comers[i][0]);
        update(presence, DEN "/Bob", "unavailable", "<item nick='Rob'/><status code='303'/>");
        g_autofree char *renamed = identity_after(presence, "Rob", comers[i][0]);
        g_autofree char *newcomer = identity_after(presence, "Bob", comers[i][1]);
        g_assert_true(identities_match(first, renamed));
        g_assert_false(identities_match(first, newcomer));

        g_autoptr(Presence) told = presence_new();
        g_autoptr(GPtrArray) stanzas = presence_replay(presence);
        for (guint each = 0; each < stanzas->len; each++) {
            g_autoptr(XmlNode) stanza = xml_parse(stanzas->pdata[each], -1, NULL);
            presence_update(told, stanza);
        }
        g_autofree char *replayed = presence_identity(told, DEN "/Rob");
        g_assert_cmpstr(replayed, ==, renamed);

        update(presence, DEN "/Rob", "unavailable", "");
        g_autofree char *back = identity_after(presence, "Rob", comers[i][0]);
        g_assert_cmpint(identities_match(first, back), ==, i < 2);
        g_assert_cmpint(identity_outlasts_stay(first), ==, i < 2);
    }
}

static void test_membership_is_replayed(void)
{
    static const char *const affiliations[] = {"none", "member", "owner"};
    for (gsize i = 0; i < G_N_ELEMENTS(affiliations); i++) {
        g_autoptr(Presence) presence = presence_new();
        g_autoptr(Presence) told = presence_new();
        g_autofree char *self =
            g_strdup_printf("<item affiliation='%s'/><status code='110'/>", affiliations[i]);
        update(presence, DEN "/Ali", NULL, self);
        g_autoptr(GPtrArray) stanzas = presence_replay(presence);
        g_autoptr(XmlNode) stanza = xml_parse(stanzas->pdata[0], -1, NULL);
        presence_update(told, stanza);
        g_assert_cmpint(presence_membership(told, DEN)->is_member, ==, i > 0);

        g_autoptr(Presence) briefed = presence_new();
        g_autoptr(XmlNode) compact = presence_compact(stanza);
        presence_update(briefed, compact);
        g_assert_cmpint(presence_is_member(briefed, DEN "/Ali"), ==, i > 0);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/presence/errors", test_errors);
    g_test_add_func("/presence/identity", test_identity);
    g_test_add_func("/presence/membership", test_membership_is_replayed);
    g_test_add_func("/presence/bounded", test_bounded);
    g_test_add_func("/presence/joining-is-linear", test_joining_is_linear);
    return g_test_run();
}
