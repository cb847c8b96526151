#include "client/chat/profile.h"
#include "tests/scratch.h"

static char *scratch_file(const char *content)
{
    char *path = g_build_filename(g_get_user_config_dir(), "chat.ini", NULL);
    g_mkdir_with_parents(g_get_user_config_dir(), 0700);
    if (content)
        g_assert_true(g_file_set_contents(path, content, -1, NULL));
    return path;
}

static void assert_holds(const char *path, const char *content)
{
    g_autofree char *found = NULL;
    g_assert_true(g_file_get_contents(path, &found, NULL, NULL));
    g_assert_cmpstr(found, ==, content);
}

static void test_version_1(void)
{
    char *complaint = NULL;
    g_autoptr(Profile) profile =
        profile_load(g_test_get_filename(G_TEST_DIST, "data", "chat-v1.ini", NULL), &complaint);
    const char *rooms[] = {"club@rooms.example.org/ally", "games@rooms.example.org/semi;colon",
                           NULL};
    g_assert_null(complaint);
    g_assert_cmpstr(profile->account->address, ==, "alice@example.org");
    g_assert_cmpstr(profile->account->server, ==, "xmpp.example.org:5222");
    g_assert_cmpstr(profile->account->ca_file, ==, "/etc/ssl/example.pem");
    g_assert_cmpstrv(profile->rooms, rooms);
}

static void test_round_trip(void)
{
    char *complaint = NULL;
    g_autofree char *path = scratch_file(NULL);
    g_autoptr(Profile) profile = profile_load(path, &complaint);
    profile_set_account(profile, &(Credentials){.address = "a@x", .password = "secret"});
    g_assert_true(profile_set_room(profile, "one@x", "old"));
    g_assert_true(profile_set_room(profile, "two@x", "me"));
    g_assert_true(profile_set_room(profile, "one@x", "new"));
    g_assert_false(profile_set_room(profile, "one@x", "new"));
    g_assert_true(profile_set_room(profile, "two@x", NULL));
    g_assert_true(profile_save(profile, NULL));
    g_assert_null(complaint);
    assert_holds(path, "[chat]\naccount=a@x\nrooms=one@x/new;\n\n[parlour]\nversion=1\n");

    profile_set_account(profile, &(Credentials){.address = "b@x"});
    g_assert_null(profile->rooms[0]);
}

static void load_and_save(const char *path, const char *expected_complaint)
{
    g_autofree char *complaint = NULL;
    g_autoptr(Profile) profile = profile_load(path, &complaint);
    g_assert_nonnull(strstr(complaint, expected_complaint));
    g_assert_true(profile_save(profile, NULL));
}

static void test_damaged(void)
{
    g_autofree char *path = scratch_file("not a key file");
    g_autofree char *aside = g_strconcat(path, ".damaged", NULL);
    load_and_save(path, "damaged");
    assert_holds(aside, "not a key file");
}

static void test_newer(void)
{
    g_autofree char *path = scratch_file("[parlour]\nversion=2\n");
    load_and_save(path, "newer");
    assert_holds(path, "[parlour]\nversion=2\n");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/profile/version-1", test_version_1);
    g_test_add_func("/profile/round-trip", test_round_trip);
    g_test_add_func("/profile/damaged", test_damaged);
    g_test_add_func("/profile/newer", test_newer);
    return scratch_run_tests();
}
