/* The web site over real HTTP on loopback, for a bot of the mock world. */
#include <json-glib/json-glib.h>

#include "client/bot/web/catalogues.h"
#include "client/bot/web/live-pages.h"
#include "client/bot/web/parsing.h"
#include "client/bot/web/web-site.h"
#include "tests/core/seats/talking.h"

#define URL "https://games.test/play/"

static const ComputerManner computer = {.level = OPPONENT_EASY};
static User *bot;
static WebSite *site;

/* The last answer. */
static struct {
    char *text;
    char *tag;
    JsonObject *state;
} last;

static void accept_invitation(Match *match)
{
    match_accept(match, FALSE);
}

static void on_match(Core *core, Match *match)
{
    g_signal_connect(match, "changed", G_CALLBACK(accept_invitation), NULL);
    g_ptr_array_add(bot->matches, g_object_ref(match));
}

static GSocketAddress *loopback(guint16 port)
{
    return g_inet_socket_address_new_from_string("127.0.0.1", port);
}

static void start_bot(void)
{
    g_clear_pointer(&site, web_site_free);
    talking_start_core(bot);
    core_set_takes_guests(bot->core, TRUE);
    core_set_computer(bot->core, &computer);
    core_set_painter(bot->core, NULL);
    g_signal_connect(bot->core, "match-added", G_CALLBACK(on_match), NULL);
    g_autoptr(GSocketAddress) address = loopback(0);
    site = web_site_new(bot->core, bot->bare, address, URL, NULL);
    user_connect(bot);
}

static GSocket *send_text(const char *request)
{
    g_autoptr(GSocketAddress) address = loopback(web_site_port(site));
    GSocket *socket = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
    g_assert_true(g_socket_connect(socket, address, NULL, NULL));
    g_assert_cmpint(g_socket_send(socket, request, strlen(request), NULL, NULL), >, 0);
    world_settle();
    return socket;
}

static GSocket *send_request(const char *line, const char *pass, const char *body)
{
    g_autofree char *request =
        g_strdup_printf("%s HTTP/1.0\r\nParlour-Pass: %s\r\nContent-Length: %zu\r\n\r\n%s", line,
                        pass, strlen(body), body);
    return send_text(request);
}

static gboolean is_answered(GSocket *socket)
{
    world_settle();
    return g_socket_condition_check(socket, G_IO_IN) != 0;
}

/* Takes the socket over, and gives the status. */
static guint read_answer(GSocket *taken)
{
    g_autoptr(GSocket) socket = taken;
    GString *text = g_string_new(NULL);
    char piece[4096];
    for (gssize size = 1; size > 0; g_string_append_len(text, piece, MAX(size, 0))) {
        while (!is_answered(socket))
            g_usleep(1000);
        size = g_socket_receive(socket, piece, sizeof piece, NULL, NULL);
    }
    g_free(last.text);
    last.text = g_string_free(text, FALSE);
    const char *stamp = strstr(last.text, "Parlour-State: ");
    if (stamp) {
        g_autoptr(JsonNode) root = json_from_string(strstr(last.text, "\r\n\r\n"), NULL);
        g_clear_pointer(&last.state, json_object_unref);
        last.state = json_node_dup_object(root);
        g_free(last.tag);
        last.tag = g_strndup(strchr(stamp, ' ') + 1, TOKEN_DIGITS);
    }
    return (guint)g_ascii_strtoull(strchr(last.text, ' '), NULL, 10);
}

static guint ask(const char *pass)
{
    return read_answer(send_request("GET /state", pass, ""));
}

static GSocket *wait_for_news(const char *pass)
{
    g_autofree char *line = g_strconcat("GET /state?seen=", last.tag, NULL);
    return send_request(line, pass, "");
}

static const char *state_text(const char *name)
{
    return json_object_get_string_member(last.state, name);
}

static gint64 moves_made(void)
{
    return json_object_get_int_member(last.state, "moves");
}

static char *choice_of(const char *verb, guint move)
{
    return g_strdup_printf("%s %s %d %u", verb, state_text("game"), (int)moves_made(), move);
}

static void send_choice(const char *pass, const char *choice)
{
    g_assert_cmpuint(read_answer(send_request("POST /choice", pass, choice)), ==, 200);
}

static void choose(const char *pass, const char *verb, guint move)
{
    g_autofree char *choice = choice_of(verb, move);
    send_choice(pass, choice);
}

static void wait_for_turn(const char *pass)
{
    for (ask(pass); !g_str_equal(state_text("status"), "Your turn.");)
        g_assert_cmpuint(read_answer(wait_for_news(pass)), ==, 200);
}

static char *take_token(void)
{
    const char *said = talking_take();
    assert_contains(said, "\n" URL "#");
    g_assert_cmpstr(strstr(said, "\n--\n") ? said : NULL, ==, NULL);
    char *token = g_strdup(strchr(said, '#') + 1);
    g_assert_true(token_is_valid(token));
    return token;
}

static char *start_game(const char *line)
{
    bot = world_user_without_parlour("bot@test/service");
    world_user_without_parlour(GUEST "/phone");
    start_bot();
    guest_says(bot, line);
    return take_token();
}

static void finish(void)
{
    g_clear_pointer(&site, web_site_free);
    g_clear_pointer(&last.text, g_free);
    g_clear_pointer(&last.tag, g_free);
    g_clear_pointer(&last.state, json_object_unref);
}

static void test_a_tap_counts_once(void)
{
    g_autofree char *token = start_game("play four");
    wait_for_turn(token);
    g_autofree char *first = choice_of("move", 3);
    g_autofree char *stale = choice_of("move", 4);
    send_choice(token, first);
    wait_for_turn(token);
    g_assert_cmpint(moves_made(), ==, 2);

    send_choice(token, first);
    send_choice(token, stale);
    send_choice(token, "move 0123456789abcdef0123456789abcdef 2 3");
    choose(token, "move", 7);
    choose(token, "claim", 0);
    g_assert_cmpint(moves_made(), ==, 2);
    g_assert_cmpstr(state_text("status"), ==, "Your turn.");
    finish();
}

static void test_the_chat_is_quiet(void)
{
    g_autofree char *token = start_game("play four");
    world_wait(10 * DUEL_MINUTE);
    g_assert_cmpstr(talking_take(), ==, "");
    wait_for_turn(token);
    choose(token, "move", 3);
    wait_for_turn(token);
    guest_says_as(bot, GUEST, "1", "typed");
    wait_for_turn(token);
    g_assert_cmpint(moves_made(), ==, 4);
    g_assert_cmpstr(talking_take(), ==, "");

    world_wait(10 * DUEL_MINUTE);
    assert_contains(g_ptr_array_index(talk.said, 0), "Your turn at Four in a Row");
    g_autofree char *again = take_token();
    g_assert_cmpstr(again, ==, token);

    /* As the archive brings it after a restart. */
    start_bot();
    guest_says_as(bot, GUEST, "1", "typed");
    g_assert_cmpstr(talking_take(), ==, "");

    guest_says(bot, "board");
    assert_contains(talking_take(), "```");
    guest_says(bot, "link");
    g_autofree char *asked = take_token();
    g_assert_cmpstr(asked, ==, token);
    finish();
}

/* A phone hides the page when its owner goes back to the chat. */
static void test_typing_just_after_leaving_the_page(void)
{
    g_autofree char *token = start_game("play four");
    wait_for_turn(token);
    guest_says(bot, "4");
    world_wait(PAGE_FOLLOW_TIME + DUEL_SECOND);
    assert_contains(talking_take(), "```");
    wait_for_turn(token);
    guest_says(bot, "resign");
    world_wait(PAGE_FOLLOW_TIME + DUEL_SECOND);
    assert_contains(talking_take(), "resigned");
    finish();
}

static void test_an_unseen_result_is_told(void)
{
    g_autofree char *token = start_game("play");
    wait_for_turn(token);
    choose(token, "resign", 0);
    g_assert_cmpstr(talking_take(), ==, "");
    world_wait(DUEL_MINUTE);
    assert_contains(talking_take(), "resigned");
    finish();
}

static void test_the_link_follows_a_rematch(void)
{
    g_autofree char *token = start_game("play classic");
    wait_for_turn(token);
    g_autofree char *first = g_strdup(state_text("game"));
    g_autofree char *resignation = choice_of("resign", 0);
    send_choice(token, resignation);
    GSocket *other_tab = wait_for_news(token);
    g_autofree char *rematch = choice_of("rematch", 0);
    send_choice(token, rematch);
    g_assert_cmpuint(read_answer(other_tab), ==, 200);
    wait_for_turn(token);
    g_autofree char *second = g_strdup(state_text("game"));
    g_assert_cmpstr(second, !=, first);
    assert_contains(last.text, "P16, ");
    g_assert_cmpstr(talking_take(), ==, "");

    start_bot();
    wait_for_turn(token);
    send_choice(token, resignation);
    send_choice(token, rematch);
    g_assert_cmpstr(state_text("game"), ==, second);
    g_assert_cmpstr(state_text("status"), ==, "Your turn.");
    finish();
}

static gboolean may_invite(const char *inviter, const char *invitee, void *data)
{
    return TRUE;
}

static void test_two_guests_have_a_rematch(void)
{
    g_autofree char *old = start_game("play");
    wait_for_turn(old);
    choose(old, "resign", 0);
    ask(old);
    core_set_inviting(bot->core, may_invite, NULL);
    guest_says(bot, "play four ann@test");
    talking_take();
    guest_says_as(bot, "ann@test", "yes", NULL);
    g_assert_cmpuint(talk.said->len, ==, 2);
    g_autofree char *one = g_strdup(strchr(talk.said->pdata[0], '#') + 1);
    g_autofree char *other = g_strdup(strchr(talk.said->pdata[1], '#') + 1);
    g_assert_cmpstr(one, !=, other);

    /* A link that has been replaced starts nothing. */
    choose(old, "rematch", 0);
    assert_contains(state_text("notice"), "no game just now");

    ask(one);
    choose(one, "draw", 0);
    ask(other);
    assert_contains(state_text("notice"), "offers a draw");
    choose(other, "draw", 0);
    choose(other, "rematch", 0);
    assert_contains(state_text("status"), "Waiting for");
    ask(one);
    assert_contains(state_text("status"), "asks for a rematch");
    g_autofree char *pass = g_strjoin(".", one, old, NULL);
    choose(pass, "play", 0);
    assert_contains(state_text("status"), "turn.");
    ask(other);
    assert_contains(state_text("status"), "turn.");
    finish();
}

static guint count_files_without(const char *folder, const char *text)
{
    guint count = 0;
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        g_autofree char *contents = NULL;
        g_assert_null(strstr(name, text));
        if (g_file_get_contents(path, &contents, NULL, NULL))
            g_assert_null(strstr(contents, text));
        count += 1 + count_files_without(path, text);
    }
    return count;
}

static void test_a_link_outlasts_sleep(void)
{
    g_autofree char *token = start_game("play four");
    g_autofree char *watching = token_digest(token);
    wait_for_turn(token);
    choose(token, "move", 3);
    wait_for_turn(token);
    world_wait(10 * DUEL_MINUTE);
    g_assert_cmpuint(match_list_all(core_matches(bot->core, bot->bare))->len, ==, 0);
    wait_for_turn(token);
    start_bot();
    wait_for_turn(token);
    g_assert_cmpint(moves_made(), ==, 2);
    g_assert_cmpuint(count_files_without(g_get_user_data_dir(), token), >, 5);
    count_files_without(g_get_user_data_dir(), watching);

    /* The page needs no XMPP server. */
    user_disconnect(bot);
    choose(token, "move", 3);
    wait_for_turn(token);
    g_assert_cmpint(moves_made(), ==, 4);
    finish();
}

static void test_watchers_only_watch(void)
{
    g_autofree char *token = start_game("play four");
    g_autoptr(GError) error = NULL;
    g_autofree char *link =
        page_seat_link(page_seat_find(user_match(bot), SEAT_PEER), LINK_WATCHES, &error);
    const char *watching = strchr(link, '#') + 1;
    g_assert_cmpuint(ask(watching), ==, 200);
    for (PageVerb verb = 0; verb < PAGE_VERBS; verb++)
        choose(watching, page_verb_names[verb], 3);
    g_assert_cmpstr(state_text("status"), ==, "It is bob’s turn.");
    g_assert_cmpint(moves_made(), ==, 0);

    GSocket *watcher = wait_for_news(watching);
    choose(token, "move", 3);
    g_assert_cmpuint(read_answer(watcher), ==, 200);
    g_assert_cmpint(moves_made(), >, 0);
    g_autofree char *id = token_digest(watching);
    g_assert_cmpuint(ask(id), ==, 404);
    finish();
}

static void count_change(void *count)
{
    ++*(guint *)count;
}

static WatchLinks *enter_room(guint *changes)
{
    WatchLinks *links =
        watch_links_new(core_matches(bot->core, bot->bare), ROOM, count_change, changes);
    world_wait(10 * DUEL_SECOND);
    return links;
}

static void test_a_rooms_duel_is_watched(void)
{
    User *ann = world_user("ann@test/x");
    User *ben = world_user("ben@test/x");
    bot = world_user_without_parlour("bot@test/service");
    start_bot();
    user_join(bot, "Bot");
    user_join(ann, "Ann");
    user_join(ben, "Ben");
    guint changes = 0;
    WatchLinks *links = enter_room(&changes);
    g_assert_null(watch_links_describe(links));
    changes = 0;
    world_start_room_duel(ann, ben, TRUE);
    world_play(user_match(ann), user_match(ben), 3);
    g_assert_cmpuint(changes, >, 0);
    g_autofree char *line = watch_links_describe(links);
    assert_contains(line, "Watch Ann against Ben:\n" URL "#");
    const char *token = strchr(line, '#') + 1;
    g_assert_cmpuint(user_count_sent(bot, "<watch"), ==, 0);

    g_assert_cmpuint(ask(token), ==, 200);
    while (moves_made() < 3)
        g_assert_cmpuint(read_answer(wait_for_news(token)), ==, 200);
    g_assert_cmpuint(user_view(ann)->onlookers, ==, 1);
    choose(token, "resign", 0);
    assert_phase(ann, MATCH_PLAYING);
    g_assert_cmpuint(ask("0123456789abcdef0123456789abcdef"), ==, 404);
    world_wait(2 * DUEL_MINUTE);
    g_assert_cmpuint(user_view(ann)->onlookers, ==, 0);

    watch_links_free(links);
    start_bot();
    user_leave(bot);
    user_join(bot, "Bot");
    links = enter_room(&changes);
    for (ask(token); moves_made() < 3;)
        g_assert_cmpuint(read_answer(wait_for_news(token)), ==, 200);
    match_resign(user_match(ann));
    world_wait(60 * DUEL_MINUTE);
    g_assert_null(watch_links_describe(links));
    g_assert_cmpuint(ask(token), ==, 200);
    assert_contains(state_text("status"), "Ann resigned");

    world_start_room_duel(ann, ben, FALSE);
    g_assert_null(watch_links_describe(links));
    watch_links_free(links);
    finish();
}

static void test_limits(void)
{
    g_autofree char *token = start_game("play four");
    g_autofree char *watching = token_digest(token);
    g_autofree char *too_long = g_strnfill(HTTP_MOST_BODY_BYTES + 1, 'x');
    g_assert_cmpuint(read_answer(send_request("POST /choice", token, too_long)), ==, 413);
    g_assert_cmpuint(read_answer(send_request("POST /choice", token, "move")), ==, 400);
    g_assert_cmpuint(read_answer(send_request("PUT /choice", token, "")), ==, 405);
    g_assert_cmpuint(read_answer(send_request("GET /choice", token, "")), ==, 404);
    g_assert_cmpuint(read_answer(send_request("GET /board.html", token, "")), ==, 404);
    g_assert_cmpuint(ask("../key"), ==, 404);
    g_autofree char *huge = g_strnfill(17000, 'x');
    g_assert_cmpuint(ask(huge), ==, 431);

    wait_for_turn(token);
    GSocket *tabs[LIVE_MOST_PLAYERS_TABS];
    for (guint i = 0; i < G_N_ELEMENTS(tabs); i++)
        tabs[i] = wait_for_news(token);
    g_assert_cmpuint(read_answer(wait_for_news(token)), ==, 429);
    world_wait(20 * DUEL_SECOND);
    g_assert_false(is_answered(tabs[0]));
    world_wait(5 * DUEL_SECOND);
    for (guint i = 0; i < G_N_ELEMENTS(tabs); i++)
        g_assert_cmpuint(read_answer(tabs[i]), ==, 204);

    /* Those who watch cannot use up the player's share. */
    for (guint i = 0; i < LIVE_REQUESTS_PER_TEN_SECONDS; i++)
        g_assert_cmpuint(ask(watching), ==, 200);
    g_assert_cmpuint(ask(watching), ==, 429);
    g_assert_cmpuint(ask(token), ==, 200);
    world_wait(11 * DUEL_SECOND);
    g_assert_cmpuint(ask(watching), ==, 200);
    finish();
}

static char *write_page(GString *body, const char *id, void *text)
{
    g_string_append(body, text);
    return g_strdup("<Ladder>");
}

static void test_documents(void)
{
    g_autofree char *token = start_game("play");
    web_site_add_page(site, "ladder", write_page, "<p>Nobody</p>");
    g_assert_cmpuint(read_answer(send_text("GET /ladder HTTP/1.0\r\n\r\n")), ==, 200);
    assert_contains(last.text, "<title>&lt;Ladder&gt;</title>");
    assert_contains(last.text, "<p>Nobody</p>");

    g_assert_cmpuint(read_answer(send_text("GET /play/ HTTP/1.0\r\n\r\n")), ==, 200);
    assert_contains(last.text, "Content-Security-Policy: default-src 'none'");
    assert_contains(last.text, "Referrer-Policy: no-referrer");
    g_assert_null(strstr(last.text, "{{"));

    read_answer(send_text("GET /play/ HTTP/1.0\r\nAccept-Language: ru\r\n\r\n"));
    assert_contains(last.text, ">Реванш</button>");
    g_autofree char *russian = g_strdup_printf(
        "GET /state HTTP/1.0\r\nAccept-Language: uk, ru;q=0.8\r\nParlour-Pass: %s\r\n\r\n", token);
    g_assert_cmpuint(read_answer(send_text(russian)), ==, 200);
    g_assert_cmpstr(state_text("status"), ==, "Ваш ход.");
    g_assert_cmpstr(user_view(bot)->status, ==, "It is bob’s turn.");
    finish();
}

static void test_plurals(void)
{
    static const char one[] = "You found %u mine.";
    static const char many[] = "You found %u mines.";
    catalogue_enter(parse_language("ru", catalogue_languages));
    assert_contains(g_dngettext(GETTEXT_PACKAGE, one, many, 21), "мину.");
    assert_contains(g_dngettext(GETTEXT_PACKAGE, one, many, 3), "мины.");
    assert_contains(g_dngettext(GETTEXT_PACKAGE, one, many, 11), "мин.");
    catalogue_enter(0);
    g_assert_cmpstr(g_dngettext(GETTEXT_PACKAGE, one, many, 21), ==, many);
    catalogue_leave();
}

static void test_parsing(void)
{
    static const char *const languages[] = {"en", "de", "ru", NULL};
    g_assert_cmpuint(parse_language("de-AT,de;q=0.9,en;q=0.8", languages), ==, 1);
    g_assert_cmpuint(parse_language("fr, de;q=0.5, RU ;q=0.7", languages), ==, 2);
    g_assert_cmpuint(parse_language("de;q=0, *", languages), ==, 0);

    g_autofree char *url = parse_site_url("https://example.org/our games", NULL);
    g_assert_cmpstr(url, ==, "https://example.org/our%20games/");
    g_assert_null(parse_site_url("example.org", NULL));
    g_assert_null(parse_site_url("https://example.org/#a", NULL));
    g_autoptr(GSocketAddress) address = parse_listen_address("[::1]:8080", NULL);
    g_assert_nonnull(address);
    g_assert_null(parse_listen_address("8080", NULL));
    g_assert_null(parse_listen_address("127.0.0.1", NULL));
}

static void add_tests(void)
{
    talking_add_test("/web/a-tap-counts-once", test_a_tap_counts_once);
    talking_add_test("/web/the-chat-is-quiet", test_the_chat_is_quiet);
    talking_add_test("/web/typing-after-leaving", test_typing_just_after_leaving_the_page);
    talking_add_test("/web/an-unseen-result-is-told", test_an_unseen_result_is_told);
    talking_add_test("/web/the-link-follows-a-rematch", test_the_link_follows_a_rematch);
    talking_add_test("/web/two-guests-have-a-rematch", test_two_guests_have_a_rematch);
    talking_add_test("/web/a-link-outlasts-sleep", test_a_link_outlasts_sleep);
    talking_add_test("/web/watchers-only-watch", test_watchers_only_watch);
    talking_add_test("/web/a-rooms-duel-is-watched", test_a_rooms_duel_is_watched);
    talking_add_test("/web/limits", test_limits);
    talking_add_test("/web/documents", test_documents);
    g_test_add_func("/web/plurals", test_plurals);
    g_test_add_func("/web/parsing", test_parsing);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
