/* In a room with a rate limit, games go on and nobody's line bounces. */
#include "plugin/core/room-pacer.h"
#include "tests/core/world.h"

#define PLAYERS 6
#define GAME_TIME DUEL_MINUTE
#define CHAT_INTERVAL (8 * DUEL_SECOND)

static User *users[PLAYERS];
static User *bystander;
static gint64 chats_at;

static void gather(guint count)
{
    static guint serial;
    world.terms.variant = MINEFIELD_QUICK;
    for (guint i = 0; i < count; i++) {
        g_autofree char *address = g_strdup_printf("stranger%u@test/x", serial++);
        g_autofree char *nick = g_strdup_printf("P%u", i);
        users[i] = world_user(address);
        user_join(users[i], nick);
    }
    bystander = world_user_without_parlour("bystander@test/x");
    user_join(bystander, "Bystander");
    chats_at = clock_now() + 2 * DUEL_SECOND;
}

static void chat_for(guint seconds)
{
    for (guint i = 0; i < seconds; i++) {
        if (clock_now() >= chats_at) {
            g_autofree char *line = stanza_room_line(ROOM, "Nice weather");
            user_send(bystander, line);
            chats_at = clock_now() + CHAT_INTERVAL;
        }
        world_wait(DUEL_SECOND);
    }
}

static Watch *watch_first_game(User *user)
{
    chat_for(30);
    core_open_lobby(user->core, user->bare, ROOM);
    chat_for(30);
    g_assert_cmpuint(room_duels_listings(user->room_duels)->len, >, 0);
    return room_duels_watch(user->room_duels, room_duels_listings(user->room_duels)->pdata[0]);
}

/* world_play() holds each click to a quarter of a second. */
static void play_and_chat(guint pairs, guint clicks)
{
    for (guint i = 0; i < clicks; i++) {
        for (guint first = 0; first < 2 * pairs; first += 2)
            world_play(user_match(users[first]), user_match(users[first + 1]), 1);
        chat_for(1);
    }
}

static void test_watched_duel(void)
{
    world.limits_rate = TRUE;
    gather(3);
    world_start_room_duel(users[0], users[1], TRUE);
    g_autoptr(Watch) watch = watch_first_game(users[2]);
    play_and_chat(1, 8);
    chat_for(8);
    assert_same_field(watch_view(watch), user_view(users[0]));
    play_and_chat(1, field_cell_count(position_field(&user_view(users[0])->position)));
    chat_for(40);
    assert_same_field(watch_view(watch), user_view(users[0]));
    g_assert_cmpint(watch_view(watch)->outcome.ending, ==, ENDING_FIELD);
    g_assert_cmpuint(room_duels_listings(users[2]->room_duels)->len, ==, 0);
    g_assert_cmpuint(user_count_sent(users[0], "<body"), ==, 1);
    g_assert_cmpuint(world.refused_messages, ==, 0);
}

static void test_player_leaves_at_the_end(void)
{
    world.limits_rate = TRUE;
    gather(3);
    world_start_room_duel(users[0], users[1], TRUE);
    g_autoptr(Watch) watch = watch_first_game(users[2]);
    world_play(user_match(users[0]), user_match(users[1]), FIELD_MAX_CELLS);
    g_assert_true(core_waits_for_room(users[0]->core));
    user_leave(users[0]);
    chat_for(20);
    g_assert_cmpint(watch_view(watch)->outcome.ending, ==, ENDING_FIELD);
    g_assert_false(core_waits_for_room(users[0]->core));
}

static void test_duels_share_the_pace(void)
{
    world.limits_rate = TRUE;
    gather(PLAYERS);
    for (guint first = 0; first < 4; first += 2)
        world_start_room_duel(users[first], users[first + 1], TRUE);
    core_open_lobby(users[5]->core, users[5]->bare, ROOM);
    chat_for(60);
    g_autoptr(Watch) watch = watch_first_game(users[4]);
    guint refused = world.refused_messages;
    play_and_chat(2, 8);
    chat_for(30);
    g_assert_cmpuint(position_field(&watch_view(watch)->position)->clicks, ==, 8);
    g_assert_cmpuint(world.refused_messages, ==, refused);
}

static void test_unwatched_duel_is_not_shown(void)
{
    world.limits_rate = TRUE;
    gather(2);
    world_start_room_duel(users[0], users[1], TRUE);
    play_and_chat(1, 8);
    chat_for(30);
    g_assert_cmpuint(
        user_count_sent(users[0], "<snapshot") + user_count_sent(users[1], "<snapshot"), ==, 0);
}

static void test_members_go_private_on_a_bounce(void)
{
    gather(3);
    world_start_room_duel(users[0], users[1], TRUE);
    g_autoptr(Watch) watch = watch_first_game(users[2]);
    world.limits_rate = TRUE;
    for (guint i = 0; i < 40 && position_field(&user_view(users[0])->position)->clicks < 5; i++) {
        user_click(users[i % 2]);
        world_wait(DUEL_SECOND / 2);
    }
    world_wait(10 * DUEL_SECOND);
    guint refused = world.refused_messages;
    g_assert_cmpuint(refused, >, 0);
    play_and_chat(1, 5);
    chat_for(40);
    assert_same_field(watch_view(watch), user_view(users[0]));
    g_assert_cmpuint(world.refused_messages, <=, refused + 1);
}

static void test_members_hold_nobody_up(void)
{
    gather(2);
    world_start_room_duel(users[0], users[1], TRUE);
    User *newcomer = world_user("newcomer@test/x");
    /* Only so that the room makes no member of them. */
    world.limits_rate = TRUE;
    user_join(newcomer, "Newcomer");
    world.limits_rate = FALSE;
    core_open_lobby(newcomer->core, newcomer->bare, ROOM);
    play_and_chat(1, 10);
    g_assert_cmpuint(room_duels_listings(newcomer->room_duels)->len, ==, 1);
}

static void test_refused_line_is_said_again(void)
{
    world.limits_rate = TRUE;
    gather(1);
    core_open_lobby(users[0]->core, users[0]->bare, ROOM);
    world_wait(DUEL_MINUTE);
    world.room_booked_until = clock_now() + 6 * DUEL_SECOND;
    lobby_call_tournament(users[0]->lobby, &world.terms, 3, TRUE);
    world_wait(DUEL_MINUTE);
    g_assert_cmpuint(world.refused_messages, ==, 1);
    g_assert_cmpuint(world.room_lines->len, ==, 1);
}

static void do_what_is_next(User *user)
{
    if (user->matches->len == 0) {
        lobby_choose(user->lobby, evening_take_offer);
    } else if (user_view(user)->phase == MATCH_OVER) {
        match_release(user_match(user));
        g_ptr_array_set_size(user->matches, 0);
    } else if (user_view(user)->can_move &&
               clock_now() > duel_state(match_duel(user_match(user)))->progress_at + GAME_TIME) {
        match_resign(user_match(user));
    }
}

static void test_tournament(void)
{
    world.limits_rate = TRUE;
    gather(4);
    for (guint i = 0; i < 4; i++) {
        core_open_lobby(users[i]->core, users[i]->bare, ROOM);
        chat_for(10);
    }
    lobby_call_tournament(users[0]->lobby, &world.terms, 4, TRUE);
    chat_for(40);
    for (guint i = 1; i < 4; i++) {
        lobby_choose(users[i]->lobby, evening_enter);
        chat_for(3);
    }
    guint seconds = 0;
    for (guint finished = 0; finished < 4; seconds++) {
        g_assert_cmpuint(seconds, <, 240);
        finished = 0;
        for (guint i = 0; i < 4; i++) {
            do_what_is_next(users[i]);
            finished +=
                evening_tournament(lobby_evening(users[i]->lobby))->stage == TOURNAMENT_FINISHED;
        }
        chat_for(1);
    }
    chat_for(60);
    g_assert_cmpuint(evening_overview(lobby_evening(users[0]->lobby))->table->len, ==, 4);
    for (guint i = 0; i < 4; i++)
        g_assert_cmpuint(
            g_array_index(evening_overview(lobby_evening(users[0]->lobby))->table, Standing, i)
                .played,
            ==, 3);
    g_assert_cmpuint(world.refused_messages, ==, 0);
}

static RoomPacer *pacers[PLAYERS];
static guint lines_said;

static void on_post(const char *room, const Post *post, void *sender)
{
    lines_said += !post->topic;
    for (guint i = 0; i < PLAYERS && post->topic; i++) {
        if (&pacers[i] != sender)
            room_pacer_count(pacers[i], FALSE);
    }
}

static void on_ready(void *sender)
{
}

static void post(RoomPacer *pacer, const char *topic, PostRank rank)
{
    room_pacer_post(pacer, (Post){.text = g_strdup("."), .topic = g_strdup(topic), .rank = rank});
}

/* Everybody always has something for onlookers. */
static void keep_room_busy(gint64 time)
{
    for (gint64 until = clock_now() + time; clock_now() < until; world_wait(WORLD_LATENCY)) {
        for (guint i = 0; i < PLAYERS; i++) {
            post(pacers[i], "listing", POST_ORDINARY);
            post(pacers[i], "snapshot", POST_SPARE);
        }
    }
}

static void test_lines_go_first(void)
{
    static const RoomOutlet outlet = {.send = on_post, .ready = on_ready};
    for (guint i = 0; i < PLAYERS; i++)
        pacers[i] = room_pacer_new(ROOM, &outlet, &pacers[i]);
    keep_room_busy(10 * DUEL_SECOND);
    /* A result, and then the same player tells of the tournament's winner. */
    for (guint i = 0; i < 4; i++) {
        post(pacers[i / 2], "end", POST_ORDINARY);
        post(pacers[i / 2], NULL, POST_ORDINARY);
        keep_room_busy(10 * DUEL_SECOND);
        g_assert_cmpuint(lines_said, ==, i + 1);
    }
    for (guint i = 0; i < PLAYERS; i++)
        room_pacer_free(pacers[i]);
}

static void add_tests(void)
{
    world_add_test("/room-pace/watched-duel", test_watched_duel);
    world_add_test("/room-pace/player-leaves", test_player_leaves_at_the_end);
    world_add_test("/room-pace/duels-share-it", test_duels_share_the_pace);
    world_add_test("/room-pace/nobody-watches", test_unwatched_duel_is_not_shown);
    world_add_test("/room-pace/private-on-a-bounce", test_members_go_private_on_a_bounce);
    world_add_test("/room-pace/members-hold-nobody-up", test_members_hold_nobody_up);
    world_add_test("/room-pace/refused-line", test_refused_line_is_said_again);
    world_add_test("/room-pace/lines-go-first", test_lines_go_first);
    world_add_test("/room-pace/tournament", test_tournament);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
