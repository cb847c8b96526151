/* A player, a bot that lends seats, and guests who have only a browser. */
#include <glib/gstdio.h>
#include <utime.h>

#include "plugin/core/disk/history.h"
#include "plugin/core/pairing/lending.h"
#include "plugin/core/seats/page/page-visit.h"
#include "tests/core/world.h"

#define SITE "https://games.test/play/"
#define DAY (24 * 60 * DUEL_MINUTE)
#define GUESTS_KEY "0123456789abcdef0123456789abcdef"
#define OTHER_KEY "fedcba9876543210fedcba9876543210"

static User *alice;
static User *bot;
static User *bob;
static char token[64]; /* of the link that was sent last */

static void on_page_changed(const char *page_id, void *data)
{
}

static void start_bot(void)
{
    static const PageHost pages = {.url = SITE, .changed = on_page_changed};
    user_start_core(bot);
    core_set_pages(bot->core, &pages);
}

static void announce(const User *to, const char *from, const char *site)
{
    g_autofree char *presence = g_markup_printf_escaped(
        "<presence from='%s'><lender xmlns='" NS_DUEL "' site='%s'/></presence>", from, site);
    core_receive(to->core, to->bare, presence, TRUE);
    world_settle();
}

static void meet(void)
{
    alice = world_user("alice@test/desk");
    bob = world_user_without_parlour("robert@phones.test/phone");
    bot = world_user_without_parlour("bot@test/box");
    start_bot();
    announce(alice, bot->address, SITE);
}

/* What the bridge does when a contact with an unfinished game appears. */
static void meet_bot_again(void)
{
    core_resume(alice->core, alice->bare, bot->bare);
    world_wait(DUEL_SECOND);
}

static void send_link(User *player)
{
    g_autoptr(GPtrArray) lenders = match_list_lenders(user_match(player));
    g_assert_cmpuint(lenders->len, ==, 1);
    g_string_truncate(player->chats, 0);
    match_send_link(user_match(player), lenders->pdata[0]);
    world_settle();
    const char *link = strstr(player->chats->str, SITE "#");
    g_strlcpy(token, link ? link + strlen(SITE "#") : "", 33);
}

static void call(User *player, const char *guest)
{
    core_challenge(player->core, player->bare, jid_resource(guest) ? PEER_OCCUPANT : PEER_CONTACT,
                   guest, "Bob", FALSE, &world.terms);
    world_wait(7 * DUEL_SECOND);
}

static void invite(const char *guest)
{
    call(alice, guest);
    send_link(alice);
}

static PageVisit visit(const char *key)
{
    PageVisit seen;
    g_assert_true(page_visit_begin(&seen, core_matches(bot->core, bot->bare), token, key));
    world_settle();
    return seen;
}

static Match *on_page(void)
{
    return page_seat_base(visit(GUESTS_KEY).seat)->match;
}

static guint any_move(const Duel *duel)
{
    const Position *position = duel_position(duel);
    return position->standing.is_over ? 0 : position_random_move(position, 37 * position->moves);
}

static void choose_with(const char *key, PageVerb verb)
{
    PageVisit seen = visit(key);
    const Duel *duel = page_seat_base(seen.seat)->duel;
    PageChoice choice = {verb, duel_state(duel)->id, duel_state(duel)->count, any_move(duel)};
    page_visit_choose(&seen, &choice);
    world_wait(DUEL_SECOND / 4);
}

static void choose(PageVerb verb)
{
    choose_with(GUESTS_KEY, verb);
}

static void move(void)
{
    if (user_view(alice)->can_move)
        match_move(user_match(alice), any_move(match_duel(user_match(alice))));
    else
        choose(PAGE_MOVE);
    world_wait(DUEL_SECOND / 4);
}

static void give_guest_the_turn(void)
{
    while (user_view(alice)->can_move)
        move();
}

static void begin(void)
{
    meet();
    invite(bob->bare);
    choose(PAGE_PLAY);
    assert_phase(alice, MATCH_PLAYING);
}

static void assert_bot_knows_no_guest(void)
{
    for (guint i = 0; i < alice->sent->len; i++) {
        const char *stanza = alice->sent->pdata[i];
        if (strstr(stanza, "to='bot@") || strstr(stanza, "/Bot'"))
            g_assert_false(strstr(stanza, "robert") || strstr(stanza, "'Bob'"));
    }
}

static void test_whole_game(void)
{
    world.terms.variant = world.terms.rules->small_variant;
    meet();
    invite(bob->bare);
    assert_contains(alice->chats->str, "robert@phones.test: I would like to play MineField");
    assert_status(alice, "The link is sent. The game starts when Bob presses Play.");
    visit(NULL);
    guint sent = alice->sent->len + bot->sent->len;
    world_wait(10 * DUEL_MINUTE);
    assert_phase(alice, MATCH_CALLING);
    g_assert_cmpuint(alice->sent->len + bot->sent->len, ==, sent);

    choose(PAGE_PLAY);
    assert_phase(alice, MATCH_PLAYING);
    g_assert_cmpstr(user_view(alice)->peer, ==, bob->bare);
    while (user_view(alice)->phase == MATCH_PLAYING)
        move();
    assert_same_field(user_view(alice), match_view(on_page()));
    g_assert_cmpint(match_view(on_page())->outcome.winner, ==, user_view(alice)->outcome.winner);
    g_autoptr(Record) record = match_to_record(user_match(alice));
    g_assert_cmpstr(record->opponent, ==, bob->bare);
    g_assert_cmpstr(record->names[PLAYER_B], ==, "Bob");
    g_assert_false(record->by_chat);
    HeadToHead tally = history_against(bob->bare);
    g_assert_cmpuint(tally.won + tally.drawn + tally.lost, ==, 1);
    g_assert_null(strstr(alice->notes->str, bot->bare));
    assert_bot_knows_no_guest();
}

static void test_other_games(void)
{
    meet();
    for (guint i = 1; rules_nth(i); i++) {
        world.terms = (GameTerms){.rules = rules_nth(i), .best_of = 1};
        invite(bob->bare);
        choose(PAGE_PLAY);
        while (user_view(alice)->phase == MATCH_PLAYING)
            move();
        g_assert_true(match_view(on_page())->terms.rules == rules_nth(i));
        g_assert_cmpint(match_view(on_page())->outcome.ending, ==, ENDING_FIELD);
        g_test_message("played %s", rules_nth(i)->id);
    }
    g_assert_cmpuint(alice->matches->len, >=, 2);
}

static void test_players_copy_only_watches(void)
{
    begin();
    give_guest_the_turn();
    guint moves = user_view(alice)->position.moves;
    for (PageVerb verb = 0; verb < PAGE_VERBS; verb++)
        choose_with(OTHER_KEY, verb);
    g_assert_cmpint(visit(OTHER_KEY).access, ==, PAGE_WATCHING);
    assert_phase(alice, MATCH_PLAYING);
    g_assert_cmpuint(user_view(alice)->position.moves, ==, moves);

    choose(PAGE_RESIGN);
    choose(PAGE_REMATCH);
    g_assert_cmpint(visit(OTHER_KEY).access, ==, PAGE_WATCHING);
}

static void test_play_days_later(void)
{
    meet();
    invite(bob->bare);
    match_release(user_match(alice));
    world_wait(DUEL_MINUTE);
    user_disconnect(alice);
    user_stop_core(alice);
    user_stop_core(bot);
    world_sleep(5 * DAY);
    start_bot();
    choose(PAGE_PLAY);
    g_assert_cmpint(match_phase(on_page()), ==, MATCH_JOINING);
    world_wait(DUEL_MINUTE);
    user_stop_core(bot);
    world_sleep(5 * DAY);
    start_bot();

    user_start_core(alice);
    user_connect(alice);
    meet_bot_again();
    assert_phase(alice, MATCH_PLAYING);
    g_assert_cmpstr(user_view(alice)->names[PLAYER_B], ==, "Bob");
    give_guest_the_turn();
    guint moves = user_view(alice)->position.moves;
    choose(PAGE_MOVE);
    g_assert_cmpuint(user_view(alice)->position.moves, ==, moves + 1);
}

static void test_link_outlasts_absences(void)
{
    meet();
    invite(bob->bare);
    g_string_truncate(alice->chats, 0);
    user_disconnect(bot);
    world_wait(5 * DUEL_MINUTE);
    user_connect(bot);
    user_disconnect(alice);
    user_connect(alice);
    user_disconnect(bob);
    meet_bot_again();
    assert_phase(alice, MATCH_CALLING);
    g_assert_cmpstr(alice->chats->str, ==, "");
    choose(PAGE_PLAY);
    assert_phase(alice, MATCH_PLAYING);
}

static void test_unused_link_expires(void)
{
    meet();
    invite(bob->bare);
    world_sleep(DUEL_KEPT_TIME);
    world_wait(DUEL_MINUTE);
    assert_status(alice, "Bob did not press Play within 30 days.");
    g_assert_cmpint(match_phase(on_page()), ==, MATCH_CLOSED);
}

static void test_cancelled_while_bot_is_away(void)
{
    meet();
    invite(bob->bare);
    user_disconnect(bot);
    match_cancel(user_match(alice));
    world_wait(DUEL_MINUTE);
    user_connect(bot);
    choose(PAGE_PLAY);
    g_assert_cmpint(match_phase(on_page()), ==, MATCH_CLOSED);
}

static void test_nobody_claims_without_clock(void)
{
    begin();
    world_wait(DAY);
    g_assert_false(match_view(on_page())->can_claim);
    g_assert_cmpint(user_view(alice)->claimable_at, ==, 0);
    give_guest_the_turn();
    world_wait(DAY);
    match_claim(user_match(alice));
    assert_phase(alice, MATCH_PLAYING);

    /* The guest's move waits for its answer, through a restart of both. */
    guint moves = user_view(alice)->position.moves;
    match_release(user_match(alice));
    user_disconnect(alice);
    user_stop_core(alice);
    choose(PAGE_MOVE);
    world_wait(DAY);
    choose(PAGE_CLAIM);
    user_stop_core(bot);
    start_bot();
    user_start_core(alice);
    user_connect(alice);
    meet_bot_again();
    assert_phase(alice, MATCH_PLAYING);
    g_assert_cmpuint(user_view(alice)->position.moves, ==, moves + 1);
}

static void test_clock_waits_for_first_moves(void)
{
    world.terms.clock = 10;
    begin();
    world_wait(10 * DUEL_MINUTE);
    g_assert_cmpuint(user_view(alice)->position.moves, ==, 0);
    g_assert_false(match_view(on_page())->can_claim);
    give_guest_the_turn();
    guint moves = user_view(alice)->position.moves;
    world_wait(10 * DUEL_MINUTE);
    g_assert_cmpuint(user_view(alice)->position.moves, ==, moves);

    choose(PAGE_MOVE);
    give_guest_the_turn();
    world_wait(11 * DUEL_SECOND);
    g_assert_cmpuint(user_view(alice)->late_clicks[PLAYER_B], ==, 1);
}

static void assert_next_game(Player role)
{
    assert_phase(alice, MATCH_PLAYING);
    g_assert_cmpint(user_view(alice)->me, ==, role);
    g_assert_cmpstr(user_view(alice)->peer, ==, bob->bare);
    g_assert_cmpstr(user_view(alice)->names[player_other(role)], ==, "Bob");
    g_assert_cmpstr(match_view(on_page())->id, ==, user_view(alice)->id);
    g_assert_cmpstr(match_view(on_page())->names[player_other(role)], ==, "Guest");
    g_assert_false(user_view(alice)->has_claims);
}

static void test_rematches(void)
{
    begin();
    choose(PAGE_RESIGN);
    match_rematch(user_match(alice));
    world_settle();
    choose(PAGE_PLAY);
    assert_next_game(PLAYER_B);

    choose(PAGE_RESIGN);
    user_stop_core(alice);
    user_start_core(alice);
    choose(PAGE_REMATCH);
    world_wait(3 * DUEL_SECOND);
    assert_status(alice, "Bob (robert@phones.test) asks for a rematch at MineField.");
    match_accept(user_match(alice), FALSE);
    world_settle();
    assert_next_game(PLAYER_A);
    assert_bot_knows_no_guest();
}

/* The lower id wins, and ids are random, so this goes on until each side has won. */
static void test_crossing_rematches(void)
{
    begin();
    gboolean has_called[2] = {FALSE, FALSE};
    while (!has_called[0] || !has_called[1]) {
        Player role = player_other(user_view(alice)->me);
        choose(PAGE_RESIGN);
        alice->is_stalled = TRUE;
        match_rematch(user_match(alice));
        choose(PAGE_REMATCH);
        user_resume_link(alice);
        world_wait(10 * DUEL_SECOND);
        assert_next_game(role);
        has_called[duel_state(match_duel(user_match(alice)))->calling] = TRUE;
    }
}

static void test_series(void)
{
    world.terms.best_of = 3;
    begin();
    choose(PAGE_RESIGN);
    world_wait(12 * DUEL_SECOND);
    assert_next_game(PLAYER_B);
    g_assert_cmpuint(user_view(alice)->series.wins[PLAYER_B], ==, 1);
    choose(PAGE_RESIGN);
    world_wait(12 * DUEL_SECOND);
    assert_phase(alice, MATCH_OVER);
    g_assert_false(user_view(alice)->series_goes_on);
}

static void test_challenging_again_takes_it_up(void)
{
    begin();
    g_autofree char *id = g_strdup(user_view(alice)->id);
    match_release(user_match(alice));
    user_stop_core(alice);
    user_start_core(alice);
    world_challenge(alice, bob);
    world_settle();
    g_assert_cmpstr(user_view(alice)->id, ==, id);
}

static void invite_nth(guint n)
{
    g_autofree char *address = g_strdup_printf("guest%u@test/phone", n);
    invite(world_user_without_parlour(address)->bare);
}

static void test_many_guests_and_the_limit(void)
{
    meet();
    for (guint i = 0; i < LENT_SEATS_PER_PLAYER; i++) {
        invite_nth(i);
        if (i % 2 == 0)
            choose(PAGE_PLAY);
        assert_phase(alice, i % 2 ? MATCH_CALLING : MATCH_PLAYING);
    }
    Match *unused = user_match(alice);
    user_stop_core(bot);
    start_bot();
    invite(bob->bare);
    assert_status(alice, "bot@test has no seat left for you. Cancel a link that was not used, or "
                         "try again later.");
    g_assert_cmpstr(alice->chats->str, ==, "");

    User *carol = world_user("carol@test/desk");
    announce(carol, bot->address, SITE);
    call(carol, bob->bare);
    send_link(carol);
    g_assert_cmpstr(token, !=, "");

    match_cancel(unused);
    invite(bob->bare);
    g_assert_cmpstr(token, !=, "");
    world_wait(DUEL_MINUTE);
    g_autoptr(GArray) names = duel_folder_list(bot->bare, DUELS_OPEN);
    for (guint i = 0; i < names->len; i++) {
        g_autofree char *path =
            duel_file_path_of(bot->bare, DUELS_OPEN, &g_array_index(names, DuelName, i));
        g_assert_cmpint(g_utime(path, &(struct utimbuf){1, 1}), ==, 0);
    }
    invite_nth(LENT_SEATS_PER_PLAYER);
    g_assert_cmpstr(token, !=, "");
}

static void test_game_with_the_bot_itself(void)
{
    begin();
    world_start_duel(alice, bot);
    g_assert_false(user_view(alice)->by_link);
    g_assert_cmpstr(user_view(alice)->peer, ==, bot->bare);
}

static void meet_in_room(void)
{
    alice = world_user("alice@test/desk");
    bob = world_user_without_parlour("robert@phones.test/phone");
    bot = world_user_without_parlour("stranger@test/box");
    start_bot();
    bot->shows_address = TRUE;
    user_join(alice, "Alice");
    user_join(bob, "Bob");
    user_join(bot, "Bot");
    announce(alice, ROOM "/Bot", SITE);
}

static void test_in_a_room(void)
{
    meet_in_room();
    invite(ROOM "/Bob");
    assert_contains(alice->chats->str, ROOM "/Bob: I would like");

    /* Whoever takes the bot's nick gets no seat by it. */
    user_leave(bot);
    User *other = world_user("stranger2@test/x");
    user_join(other, "Bot");
    world_wait(DUEL_MINUTE);
    assert_phase(alice, MATCH_CALLING);
    user_join(bot, "Bot2");
    choose(PAGE_PLAY);
    assert_phase(alice, MATCH_PLAYING);
    choose(PAGE_RESIGN);
    g_autoptr(Record) record = match_to_record(user_match(alice));
    g_assert_cmpstr(record->opponent, ==, ROOM "/Bob");
    choose(PAGE_REMATCH);
    assert_phase(alice, MATCH_INVITED);
    g_assert_cmpuint(world.room_lines->len, ==, 0);
    g_assert_null(strstr(user_last_sent(bot, " link='https"), "groupchat"));
    assert_bot_knows_no_guest();
}

static void test_room_without_private_messages(void)
{
    meet_in_room();
    call(alice, bob->bare);
    world.forbids_private = TRUE;
    send_link(alice);
    assert_status(alice, "The bot’s room forbids private messages, so it cannot lend a seat.");
    g_assert_cmpuint(user_count_sent(alice, "groupchat"), ==, 0);
}

static void test_who_is_offered(void)
{
    static const char *const unfit[] = {"javascript:alert(1)/", "https://games.test",
                                        "https://bank.test@games.test/", "https://games.test/ x/",
                                        "https:///"};
    meet();
    world_challenge(alice, bob);
    g_assert_false(user_view(alice)->offers_link);
    world_wait(7 * DUEL_SECOND);
    g_assert_true(user_view(alice)->offers_link);
    world.terms.clock = 30;
    match_set_terms(user_match(alice), &world.terms);
    g_assert_true(user_view(alice)->offers_link);
    user_disconnect(bot);
    world_settle();
    g_assert_false(user_view(alice)->offers_link);
    for (gsize i = 0; i < G_N_ELEMENTS(unfit); i++) {
        announce(alice, "odd@test/x", unfit[i]);
        g_autoptr(GPtrArray) lenders = match_list_lenders(user_match(alice));
        g_assert_cmpuint(lenders->len, ==, 0);
    }
    announce(alice, bot->address, SITE);
    g_assert_true(user_view(alice)->offers_link);
}

static void test_link_to_another_site(void)
{
    meet();
    announce(alice, bot->address, "https://other.test/");
    invite(bob->bare);
    assert_status(alice, "bot@test did not lend a seat, so no link was sent.");
    g_assert_cmpstr(alice->chats->str, ==, "");
    world_wait(DUEL_SECOND);
    g_autoptr(GArray) seats = duel_folder_list(bot->bare, DUELS_OPEN);
    g_assert_cmpuint(seats->len, ==, 0);
}

static void test_bot_that_stopped_lending(void)
{
    meet();
    core_set_pages(bot->core, NULL);
    invite(bob->bare);
    assert_status(alice, "bot@test cannot lend a seat for this game.");
}

static void test_guest_who_left_is_told_of_the_turn_once(void)
{
    begin();
    g_autofree char *line =
        g_strdup_printf("%s: It is your turn at MineField: " SITE "#%s\n", bob->bare, token);
    for (int round = 0; round < 2; round++) {
        g_string_truncate(alice->chats, 0);
        while (!user_view(alice)->can_move)
            move();
        world_wait(round * DAY);
        give_guest_the_turn();
        gboolean page_is_open = round == 0;
        g_assert_true(!page_is_open || alice->chats->len == 0);
        world_wait(DUEL_MINUTE);
        g_assert_cmpstr(alice->chats->str, ==, line);
        user_stop_core(bot);
        start_bot();
        user_stop_core(alice);
        user_start_core(alice);
        meet_bot_again();
        world_wait(DUEL_MINUTE);
        g_assert_cmpstr(alice->chats->str, ==, line);
    }
    assert_bot_knows_no_guest();
}

static void add_tests(void)
{
    world_add_test("/lending/told-of-the-turn", test_guest_who_left_is_told_of_the_turn_once);
    world_add_test("/lending/whole-game", test_whole_game);
    world_add_test("/lending/other-games", test_other_games);
    world_add_test("/lending/players-copy-only-watches", test_players_copy_only_watches);
    world_add_test("/lending/play-days-later", test_play_days_later);
    world_add_test("/lending/link-outlasts-absences", test_link_outlasts_absences);
    world_add_test("/lending/unused-link-expires", test_unused_link_expires);
    world_add_test("/lending/cancelled-while-bot-is-away", test_cancelled_while_bot_is_away);
    world_add_test("/lending/nobody-claims-without-clock", test_nobody_claims_without_clock);
    world_add_test("/lending/clock-waits-for-first-moves", test_clock_waits_for_first_moves);
    world_add_test("/lending/rematches", test_rematches);
    world_add_test("/lending/crossing-rematches", test_crossing_rematches);
    world_add_test("/lending/series", test_series);
    world_add_test("/lending/challenging-again-takes-it-up", test_challenging_again_takes_it_up);
    world_add_test("/lending/many-guests-and-the-limit", test_many_guests_and_the_limit);
    world_add_test("/lending/game-with-the-bot-itself", test_game_with_the_bot_itself);
    world_add_test("/lending/in-a-room", test_in_a_room);
    world_add_test("/lending/room-without-private-messages", test_room_without_private_messages);
    world_add_test("/lending/who-is-offered", test_who_is_offered);
    world_add_test("/lending/link-to-another-site", test_link_to_another_site);
    world_add_test("/lending/bot-that-stopped-lending", test_bot_that_stopped_lending);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
