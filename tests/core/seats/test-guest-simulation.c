/* Seeded games of every kind between a guest's phone and a player or a bot, while lines are
 * delayed, repeated, archived, held and bounced, either side sleeps or restarts, and nicks change.
 * Every move counts once, and the two never wait for each other: the guest here heeds no reminder.
 */
#include "plugin/core/seats/chat/input.h"
#include "tests/core/seats/talking.h"
#include "tests/seeded-games.h"

#define SEEDS 12
#define MOST_STEPS 4000
#define HOUR (60 * DUEL_MINUTE)
#define SUGGESTION "Did you mean "

typedef struct {
    char text[64];
    char id[32];
    char origin_id[48];
    gint64 sent_at;
} Sent;

static struct {
    GRand *rand;
    const Rules *rules;
    gboolean is_bot;
    gboolean in_room;
    gboolean has_server_ids;
    gboolean counts_ids;
    User *host;
    User *phone;
    Match *match; /* as last woken */
    gboolean is_host_up;

    GArray *archive; /* of Sent */
    guint fetched;   /* how much of it has reached the host */
    guint counter;
    GPtrArray *bounces; /* of stanza text */

    /* What the guest has on their screen. */
    gboolean is_invited;
    gboolean has_result;
    Position board;
    gboolean has_board;
    char *suggestion;
    int meant[MAX_MOVES]; /* their move at each count of moves, or NO_MOVE */
    char last_move[64];
} sim;

static gboolean chance(int percent)
{
    return g_rand_int_range(sim.rand, 0, 100) < percent;
}

static const Duel *duel(void)
{
    return match_duel(sim.match);
}

static Player guest(void)
{
    return player_other(duel_state(duel())->me);
}

static char *guest_address(void)
{
    return sim.in_room ? g_strconcat(ROOM "/", sim.phone->nick, NULL) : g_strdup(GUEST);
}

static void show_on_phone(const char *text)
{
    const char *question = strstr(text, SUGGESTION);
    if (g_str_has_prefix(text, "```")) {
        sim.board = *duel_position(duel());
        sim.has_board = TRUE;
        g_clear_pointer(&sim.suggestion, g_free);
    }
    if (question) {
        question += strlen(SUGGESTION);
        g_free(sim.suggestion);
        sim.suggestion = g_ascii_strdown(question, (gssize)strcspn(question, "?"));
    }
    sim.is_invited |= strstr(text, "invites you") != NULL;
    sim.has_result |= strstr(text, "for another game") != NULL;
}

static FateKind carry(const char *text, const char *ticket)
{
    g_test_message("%s", text);
    /* The result cannot be sent again once the game is cleared away. */
    gboolean may_bounce = !duel_is_over(duel());
    if (chance(4))
        return FATE_HELD;
    if (may_bounce && chance(8)) {
        g_autofree char *from = guest_address();
        gboolean is_final =
            duel_state(duel())->stage == STAGE_STARTED && !sim.in_room && chance(50);
        g_ptr_array_add(sim.bounces, talking_bounce_of(from, ticket, is_final));
    } else {
        show_on_phone(text);
    }
    return FATE_LEFT;
}

static void deliver_bounces(void)
{
    while (sim.bounces->len > 0) {
        g_autofree char *bounce = g_ptr_array_steal_index(sim.bounces, 0);
        core_receive(sim.host->core, sim.host->bare, bounce, TRUE);
        world_settle();
    }
}

static void deliver(const Sent *sent, gboolean has_waited)
{
    g_autofree char *from = guest_address();
    g_test_message("< %s (%s, %s)%s", sent->text, sent->id, sent->origin_id,
                   has_waited ? " late" : "");
    core_hear(sim.host->core, sim.host->bare,
              &(ChatLine){.kind = sim.in_room ? PEER_OCCUPANT : PEER_CONTACT,
                          .peer = from,
                          .text = sent->text,
                          .id = sim.has_server_ids ? sent->id : NULL,
                          .origin_id = sent->origin_id,
                          .sent_at = has_waited ? sent->sent_at / 1000 * 1000 : 0,
                          .waited = has_waited});
    world_settle();
    deliver_bounces();
}

static Sent *archived(guint index)
{
    return &g_array_index(sim.archive, Sent, index);
}

static void catch_up(guint from)
{
    for (guint i = from; i < sim.archive->len; i++)
        deliver(archived(i), TRUE);
    sim.fetched = sim.archive->len;
}

static void post(Sent sent)
{
    g_snprintf(sent.id, sizeof sent.id, "server-%u", sim.archive->len);
    sent.sent_at = clock_now();
    g_array_append_val(sim.archive, sent);
    /* Otherwise it has gone only to another device, or waits on the server. */
    if (!sim.is_host_up || sim.fetched + 1 < sim.archive->len || (!sim.in_room && chance(15)))
        return;
    sim.fetched++;
    deliver(&sent, FALSE);
    if (chance(15))
        deliver(&sent, FALSE);
}

static void type(const char *text)
{
    Sent sent = {0};
    g_strlcpy(sent.text, text, sizeof sent.text);
    sim.counter = sim.counts_ids && chance(50) ? 1 : sim.counter + 1;
    g_snprintf(sent.origin_id, sizeof sent.origin_id, sim.counts_ids ? "%u" : "%032u", sim.counter);
    post(sent);
}

/* By trying how the games spell their moves, until this one takes one. */
static Move invent_move(const Position *position, char *text, gsize size)
{
    for (int tries = 0; tries < 100000; tries++) {
        int number = g_rand_int_range(sim.rand, 1, 17);
        if (tries % 3 == 0)
            g_snprintf(text, size, "%c%d", g_rand_int_range(sim.rand, 'a', 'q'), number);
        else
            g_snprintf(text, size, "%d",
                       tries % 3 == 1 ? number : g_rand_int_range(sim.rand, 11111, 88889));
        const char *rest = text;
        Move move = 0;
        g_autofree char *why = NULL;
        if (position->rules->read_move(position, &rest, &move, &why) == READ_MOVE && !*rest)
            return move;
    }
    g_assert_not_reached();
}

static void make_move(void)
{
    static const char *const manners[][2] = {
        {"", ""}, {"", " please"}, {"> Your turn.\n", ""}, {"*", "* 😊"}, {"maybe ", "?"}};
    sim.meant[sim.board.moves] = invent_move(&sim.board, sim.last_move, sizeof sim.last_move);
    const char *const *manner = manners[g_rand_int_range(sim.rand, 0, G_N_ELEMENTS(manners))];
    g_autofree char *text = g_strconcat(manner[0], sim.last_move, manner[1], NULL);
    type(text);
}

static void guest_acts(void)
{
    g_autofree char *suggestion = g_steal_pointer(&sim.suggestion);
    gboolean is_on_turn =
        sim.has_board && !sim.board.standing.is_over && sim.board.standing.turn == guest();
    if (sim.is_invited) {
        sim.is_invited = FALSE;
        type("ok");
    } else if (is_on_turn && sim.meant[sim.board.moves] == NO_MOVE) {
        make_move();
    } else if (is_on_turn && suggestion) {
        type(g_str_equal(suggestion, sim.last_move) ? "yes" : sim.last_move);
    } else if (chance(10)) {
        type("how was your day?");
    }
}

/* As a client does whose connection broke before the server had acknowledged it. */
static void repeat_last_move(void)
{
    Sent last = sim.archive->len > 0 ? *archived(sim.archive->len - 1) : (Sent){0};
    if (guest_input_read(last.text).meaning == GUEST_MOVES)
        post(last);
}

static void on_added(Core *core, Match *match)
{
    g_set_object(&sim.match, match);
}

static void start_host(void)
{
    static const ComputerManner manner = {.level = OPPONENT_EASY, .pace_ms = 1000};
    talking_start_core(sim.host);
    g_signal_connect(sim.host->core, "match-added", G_CALLBACK(on_added), NULL);
    core_set_takes_guests(sim.host->core, sim.is_bot);
    core_set_computer(sim.host->core, sim.is_bot ? &manner : NULL);
    user_connect(sim.host);
    if (sim.in_room)
        user_join(sim.host, "host");
    core_resume(sim.host->core, sim.host->bare, NULL);
    sim.is_host_up = TRUE;
    world_settle();
}

static void stop_host(void)
{
    if (sim.in_room)
        user_leave(sim.host);
    user_disconnect(sim.host);
    user_stop_core(sim.host);
    sim.is_host_up = FALSE;
}

static void player_acts(void)
{
    if (!sim.is_bot && match_view(sim.match)->can_move)
        match_move(sim.match, position_random_move(duel_position(duel()), g_rand_int(sim.rand)));
}

static void rename_guest(void)
{
    g_autofree char *nick = g_strdup_printf("bo%u", sim.archive->len + g_rand_int(sim.rand) % 1000);
    user_rename(sim.phone, nick);
}

static void step(void)
{
    int dice = g_rand_int_range(sim.rand, 0, 100);
    /* A room keeps nothing for someone who is not in it. */
    gboolean can_write = sim.is_host_up || !sim.in_room;
    if (dice < 40 && can_write) {
        guest_acts();
    } else if (dice < 45 && can_write) {
        repeat_last_move();
    } else if (dice < 50) {
        world_sleep(g_rand_int_range(sim.rand, 1, 9) * HOUR);
    } else if (!sim.is_host_up) {
        start_host();
        deliver_bounces();
        catch_up(sim.in_room ? sim.fetched
                             : (guint)g_rand_int_range(sim.rand, 0, (int)sim.fetched + 1));
    } else if (dice < 54) {
        stop_host();
    } else if (dice < 64) {
        catch_up(sim.fetched);
    } else if (dice < 70 && sim.in_room) {
        rename_guest();
    } else {
        player_acts();
    }
    world_wait(3 * DUEL_SECOND);
    if (sim.is_host_up)
        deliver_bounces();
}

static void begin(void)
{
    start_host();
    if (sim.in_room)
        user_join(sim.phone, "bo");
    if (sim.is_bot) {
        type(sim.rules->play_word ? sim.rules->play_word : "play");
        catch_up(sim.fetched);
        match_accept(sim.match, FALSE);
        return;
    }
    g_autofree char *address = guest_address();
    core_challenge(sim.host->core, sim.host->bare, sim.in_room ? PEER_OCCUPANT : PEER_CONTACT,
                   address, NULL, FALSE, &(GameTerms){.rules = sim.rules, .best_of = 1});
    world_wait(7 * DUEL_SECOND);
    match_play_by_chat(sim.match, sim.rules->small_variant);
}

/* It deals the game again, to see whose each move was. */
static void check_moves(void)
{
    g_assert_cmpint(duel_outcome(duel()).ending, ==, ENDING_FIELD);
    const Playthrough *game = duel_game(duel());
    g_assert_true(game->position.rules == sim.rules);
    g_autoptr(Record) record = match_to_record(sim.match);
    g_autoptr(GArray) positions = record_replay(record, NULL);
    for (guint at = 0; at < game->position.moves; at++) {
        gboolean is_guests = g_array_index(positions, Position, at).standing.turn == guest();
        g_assert_cmpint(sim.meant[at], ==, is_guests ? game->moves[at] : NO_MOVE);
    }
}

static void play_seed(void)
{
    g_auto(GStrv) path = g_strsplit(g_test_get_path(), "/", -1);
    guint seed = (guint)g_ascii_strtoull(path[3], NULL, 10);
    memset(&sim, 0, sizeof sim);
    memset(sim.meant, NO_MOVE, sizeof sim.meant);
    sim.rand = g_rand_new_with_seed(seed);
    g_random_set_seed(seed);
    sim.rules = rules_find(path[2]);
    sim.is_bot = seed % 2;
    sim.in_room = seed % 3 == 0;
    sim.has_server_ids = chance(60);
    sim.counts_ids = chance(60);
    sim.archive = g_array_new(FALSE, FALSE, sizeof(Sent));
    sim.bounces = g_ptr_array_new_with_free_func(g_free);
    sim.host = world_user_without_parlour("alice@test/desk");
    sim.phone = world_user_without_parlour(GUEST "/phone");
    sim.phone->shows_address = TRUE;
    talk.carry = carry;
    begin();
    for (guint steps = 0; !sim.has_result; steps++) {
        g_assert_cmpuint(steps, <, MOST_STEPS);
        step();
    }
    check_moves();
    g_clear_object(&sim.match);
    g_free(sim.suggestion);
    g_ptr_array_unref(sim.bounces);
    g_array_unref(sim.archive);
    g_rand_free(sim.rand);
}

static void add_tests(void)
{
    guint first = from_environment("PARLOUR_SEED", 1);
    for (guint game = 0; rules_nth(game); game++) {
        for (guint seed = first; seed < first + from_environment("PARLOUR_GAMES", SEEDS); seed++) {
            g_autofree char *path =
                g_strdup_printf("/guest-simulation/%s/%u", rules_nth(game)->id, seed);
            talking_add_test(g_intern_string(path), play_seed);
        }
    }
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
