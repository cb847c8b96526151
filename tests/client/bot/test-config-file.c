#include <string.h>

#include "client/bot/service/config-file.h"

static const GOptionEntry entries[] = {
    {.long_name = "name", .arg = G_OPTION_ARG_STRING},
    {.long_name = "room", .arg = G_OPTION_ARG_STRING_ARRAY},
    {.long_name = "max-games", .arg = G_OPTION_ARG_INT},
    {.long_name = "ca-file", .arg = G_OPTION_ARG_FILENAME},
    {.long_name = "unwatched", .arg = G_OPTION_ARG_NONE},
    G_OPTION_ENTRY_NULL,
};

/* The words between bars, or the error. */
static char *parse(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) words =
        config_file_parse(text, "/etc/club", (const GOptionEntry *[]){entries, NULL}, &error);
    return words ? g_strjoinv("|", words) : g_strdup(error->message);
}

static void test_lines_become_options(void)
{
    static const char *const cases[][2] = {
        {"# note\n\n[bot]\nversion = 1\nname = Club #1 # ours\n", "--name=Club #1"},
        {"  Max_Games: 010", "--max-games=10"},
        {"--name=\" a = b \"", "--name= a = b "},
        {"room = a@rooms\nroom = b@rooms", "--room=a@rooms|--room=b@rooms"},
        {"ca-file = ca.pem", "--ca-file=/etc/club/ca.pem"},
        {"unwatched = Yes", "--unwatched"},
        {"unwatched = no\nname =", ""},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *words = parse(cases[i][0]);
        g_assert_cmpstr(words, ==, cases[i][1]);
    }
}

static void test_mistakes_name_their_line_and_no_secret(void)
{
    static const char *const cases[][2] = {
        {"\nnmae = x", "Line 2: There is no option “nmae”."},
        {"name = a\nname = b", "Line 2: “name” is set a second time."},
        {"max-games = 1,000", "Line 1: “max-games” takes a whole number"},
        {"unwatched = perhaps", "Line 1: “unwatched” takes yes or no."},
        {"version = 2", "Line 1: This parlour-bot reads version 1"},
        {"password = hunter2", "Line 1: A password goes in a file of its own"},
        {"hunter2", "Line 1: Write it as “option = value”"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *message = parse(cases[i][0]);
        g_assert_true(g_str_has_prefix(message, cases[i][1]));
        g_assert_null(strstr(message, "hunter2"));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/config-file/options", test_lines_become_options);
    g_test_add_func("/config-file/mistakes", test_mistakes_name_their_line_and_no_secret);
    return g_test_run();
}
