#include "plugin/core/seats/chat/input.h"
#include "tests/games/registered.h"

/* One that is off the field is named as its mistake names it. */
static char *cells_of(const char *text)
{
    GuestInput input = guest_input_read(text);
    Position start;
    position_start(&start, &minefield_rules, MINEFIELD_CLASSIC);
    if (input.meaning != GUEST_MOVES || !guest_moves_fit(input.moves, &start))
        return NULL;
    GString *cells = g_string_new(NULL);
    for (const char *at = input.moves; *at; at += *at == ' ') {
        Move move = 0;
        g_autofree char *why = NULL;
        minefield_rules.read_move(&start, &at, &move, &why);
        const char *named = why ? why + strlen("There is no ") : NULL;
        g_autofree char *name = named ? g_strndup(named, strcspn(named, ":"))
                                      : field_cell_name(position_field(&start), move);
        g_string_append_printf(cells, "%s%s", cells->len ? " " : "", name);
    }
    return g_string_free(cells, FALSE);
}

static void test_moves(void)
{
    static const char *const moves[][2] = {
        {"c7", "C7"},
        {"C7.", "C7"},
        {"c 7", "C7"},
        {"7c", "C7"},
        {"7 C", "C7"},
        {"c-7", "C7"},
        {"c07", "C7"},
        {"  c7!\n", "C7"},
        {"“C7”", "C7"},
        {"Ｃ７", "C7"},
        {"\u200ec\u00a07", "C7"},
        {"c7 \t  \t\t\t\t \t \t \t  ", "C7"},
        {"с7", "C7"},
        {"А1 в2 Е3 н4 К5 м6 О7 р8 і9 ј10", "A1 B2 E3 H4 K5 M6 O7 P8 I9 J10"},
        {"c7 d8, e9", "C7 D8 E9"},
        {"c7d8", "C7 D8"},
        {"c 7 d 8", "C7 D8"},
        {"7c;8d\ne9", "C7 D8 E9"},
        {"z99", "Z99"},
        {"a0", "A0"},
        {"j6 please", "J6"},
        {"ok, j6", "J6"},
        {"J8 😊", "J8"},
        {"f4 :)", "F4"},
        {"f4 :-D", "F4"},
        {"f4:-)", "F4"},
        {"*h6", "H6"},
        {"*e5*", "E5"},
        {"`e5` 👍🏽", "E5"},
        {"e٥", "E5"},
        {"e१०", "E10"},
        {"e5️⃣", "E5"},
        {"> Your turn.\ne5", "E5"},
        {"> c7\n> d8\n\ne5", "E5"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(moves); i++) {
        g_autofree char *cells = cells_of(moves[i][0]);
        g_assert_cmpstr(cells, ==, moves[i][1]);
    }
}

static void test_conversation(void)
{
    static const char *const lines[] = {
        "",        "meet me at b5", "c",
        "gg",      "g2g",           "c100",
        "1000",    "at 5",          "7cd8",
        "д7",      "> c7",          "5 pm",
        "resign?", "yes?",          "stop?",
        "no way",  "help me",       "help? x",
        "\xff",    "http://c7",     "😊",
        "thanks",  "ann: play",     "@ann e5",
        "ann: e5", "stop it",       "play it again some other day",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_test_message("%s", g_utf8_validate(lines[i], -1, NULL) ? lines[i] : "(not UTF-8)");
        g_assert_cmpint(guest_input_read(lines[i]).meaning, ==, GUEST_CONVERSATION);
    }
}

static void test_move_of_another_game(void)
{
    g_assert_cmpint(guest_input_read("7").meaning, ==, GUEST_MOVES);
    g_assert_null(cells_of("7"));
}

static void test_words(void)
{
    static const struct {
        const char *text;
        GuestMeaning meaning;
    } words[] = {
        {"yes", GUEST_YES},         {"Yes!", GUEST_YES},
        {"NO.", GUEST_NO},          {"“play”", GUEST_PLAY},
        {"Play?", GUEST_PLAY},      {"Play  Classic", GUEST_PLAY},
        {"Board ", GUEST_BOARD},    {"play quick", GUEST_PLAY},
        {"TEXT", GUEST_TEXT},       {"picture", GUEST_PICTURE},
        {"help ??", GUEST_HELP},    {"draw?", GUEST_DRAW},
        {"Resign", GUEST_RESIGN},   {"ok", GUEST_YES},
        {"sure", GUEST_YES},        {"y", GUEST_YES},
        {"yeah", GUEST_YES},        {"Ya", GUEST_YES},
        {"yess", GUEST_YES},        {"Okk", GUEST_YES},
        {"nooo", GUEST_NO},         {"whose turn is it?", GUEST_BOARD},
        {"yes please", GUEST_YES},  {"Yes 😊", GUEST_YES},
        {"👍", GUEST_YES},           {"no thanks", GUEST_NO},
        {"let’s play", GUEST_PLAY}, {"ok let's play!", GUEST_PLAY},
        {"rematch?", GUEST_PLAY},   {"again!", GUEST_PLAY},
        {"play again", GUEST_PLAY}, {"/start", GUEST_PLAY},
        {"/help", GUEST_HELP},      {"STOP", GUEST_STOP},
        {"quit", GUEST_RESIGN},     {"link pls", GUEST_LINK},
        {"top", GUEST_TOP},         {"stats", GUEST_STATS},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(words); i++)
        g_assert_cmpint(guest_input_read(words[i].text).meaning, ==, words[i].meaning);
    g_assert_cmpint(guest_input_read("Play  Classic").variant, ==, MINEFIELD_CLASSIC);
    g_assert_cmpint(guest_input_read("play quick").variant, ==, MINEFIELD_QUICK);
    g_assert_cmpstr(guest_input_read("play four").rules->id, ==, "four");
    g_assert_null(guest_input_read("play").rules);
}

static void test_attempts(void)
{
    static const char *const attempts[][2] = {
        {"c7?", "c7"},  {"b5 then", "b5"}, {"hmm, I'll take F6", "f6"}, {"ff6", "f6"},
        {"c7 d", "c7"}, {"column 4", "4"}, {"play c7", "c7"},           {"b5 for me", "b5"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(attempts); i++) {
        GuestInput input = guest_input_read(attempts[i][0]);
        g_assert_cmpstr(input.moves, ==, attempts[i][1]);
        g_assert_cmpint(input.meaning, ==, GUEST_ATTEMPT);
    }
}

static void test_own_nick(void)
{
    g_assert_cmpint(guest_input_read_as("bot: play", "bot").meaning, ==, GUEST_PLAY);
    g_assert_cmpint(guest_input_read_as("@B.t help", "b.t").meaning, ==, GUEST_HELP);
    g_assert_cmpint(guest_input_read_as("bat help", "b.t").meaning, ==, GUEST_CONVERSATION);
    g_assert_cmpstr(guest_input_read_as("> hm\nbot, e5", "bot").moves, ==, "e5");
    g_assert_cmpstr(guest_input_read_as("e5", "e5").moves, ==, "e5");
}

static void test_arguments(void)
{
    GuestInput input = guest_input_read("Play Ann.Lee@example.org");
    g_assert_cmpint(input.meaning, ==, GUEST_PLAY_WITH);
    g_assert_cmpstr(input.argument, ==, "Ann.Lee@example.org");
    g_assert_null(input.rules);
    input = guest_input_read("play four easy please");
    g_assert_cmpstr(input.argument, ==, "easy");
    g_assert_cmpstr(input.rules->id, ==, "four");
}

static void test_limit(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    while (text->len < GUEST_INPUT_MAX_BYTES)
        g_string_append(text, "a1");
    g_assert_cmpstr(guest_input_read(text->str).moves, ==, text->str);
    g_autofree char *quoting = g_strdup_printf("> %s\n%s", text->str, text->str);
    g_assert_cmpstr(guest_input_read(quoting).moves, ==, text->str);
    g_string_append_c(text, '.');
    g_assert_cmpint(guest_input_read(text->str).meaning, ==, GUEST_CONVERSATION);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/guest/input/moves", test_moves);
    g_test_add_func("/guest/input/conversation", test_conversation);
    g_test_add_func("/guest/input/other-game", test_move_of_another_game);
    g_test_add_func("/guest/input/words", test_words);
    g_test_add_func("/guest/input/attempts", test_attempts);
    g_test_add_func("/guest/input/nick", test_own_nick);
    g_test_add_func("/guest/input/arguments", test_arguments);
    g_test_add_func("/guest/input/limit", test_limit);
    return g_test_run();
}
