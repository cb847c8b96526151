#include "client/xmpp/credentials.h"

#include <unistd.h>

static void test_addresses(void)
{
    static const char *const cases[][2] = {
        {"alice@example.org", "alice@example.org"},
        {"  Alice@Example.ORG\r\n", "alice@example.org"},
        {"xmpp:club@rooms.example.org?join", "club@rooms.example.org"},
        {"XMPP:%D1%8E@example.org", "ю@example.org"},
        {"Club@rooms.example.org/Old Bob", "club@rooms.example.org/Old Bob"},
        {"", NULL},
        {"alice", NULL},
        {"@example.org", NULL},
        {"alice@", NULL},
        {"al ice@example.org", NULL},
        {"a@b@example.org", NULL},
        {"<a>@example.org", NULL},
        {"alice@example.org/", NULL},
        {"xmpp:%FF@example.org", NULL},
        {"xmpp:a@example.org%0A", NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_autofree char *address = credentials_parse_address(cases[i][0], &error);
        g_assert_cmpstr(address, ==, cases[i][1]);
        g_assert_true((error == NULL) == (address != NULL));
    }
}

static char *password_from(const char *content)
{
    int ends[2];
    g_assert_no_errno(pipe(ends));
    g_assert_cmpint(write(ends[1], content, strlen(content)), ==, strlen(content));
    close(ends[1]);
    g_autoptr(Credentials) account = credentials_new();
    g_autoptr(GError) error = NULL;
    gboolean found = credentials_read_password(account, ends[0], &error);
    close(ends[0]);
    g_assert_true(found == (error == NULL));
    return g_strdup(account->password);
}

static void test_password_files(void)
{
    g_autofree char *longest = g_strnfill(CREDENTIALS_MAX_PASSWORD, 'x');
    g_autofree char *too_long = g_strnfill(CREDENTIALS_MAX_PASSWORD + 1, 'x');
    const char *const cases[][2] = {
        {"secret", "secret"},
        {"secret\nsecond line\n", "secret"},
        {"\xEF\xBB\xBFsecret\r\n", "secret"},
        {" spaces count \n", " spaces count "},
        {longest, longest},
        {too_long, NULL},
        {"", NULL},
        {"\nsecret", NULL},
        {"\xFF\xFEs", NULL},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *password = password_from(cases[i][0]);
        g_assert_cmpstr(password, ==, cases[i][1]);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/credentials/addresses", test_addresses);
    g_test_add_func("/credentials/password-files", test_password_files);
    return g_test_run();
}
