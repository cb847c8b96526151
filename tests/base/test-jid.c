#include "base/jid.h"

static void test_preparation(void)
{
    static const char *const cases[][2] = {
        {"ALICE@Example.ORG/Desk", "alice@example.org/Desk"},
        {"Straße@rooms.test/Straße", "strasse@rooms.test/Straße"},
        {"λόγος@test", "λόγοσ@test"},
        {"ΛΌΓΟΣ@test", "λόγοσ@test"},
        {"QUIZ@CAFE\xCC\x81.example", "quiz@café.example"},
        {"ｂｏｂ@test", "bob@test"},
        {"CAFÉ.example", "café.example"},
        {"🎲@test", "🎲@test"},
        /* Nothing turns into a separator. */
        {"a＠b@test", "a＠b@test"},
        {"a@test／b", "a@test／b"},
        {"A\xFF@test", "a\xEF\xBF\xBD@test"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *once = jid_normalise(cases[i][0]);
        g_autofree char *twice = jid_normalise(once);
        g_assert_cmpstr(once, ==, cases[i][1]);
        g_assert_cmpstr(twice, ==, once);
    }
}

static void test_too_long(void)
{
    g_autofree char *filler = g_strnfill(2000, 'a');
    g_autofree char *address = g_strconcat("ß", filler, "@test", NULL);
    g_autofree char *bare = jid_bare(address);
    g_assert_cmpstr(bare, ==, address);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/jid/preparation", test_preparation);
    g_test_add_func("/jid/too-long", test_too_long);
    return g_test_run();
}
