/* Two honest Duels on a network that loses, repeats, reorders and delays, on machines that crash
 * between any two steps, sleep, lose their room, their link or each other's server, have their
 * clocks set, and tear and damage their files. PARLOUR_GAMES and PARLOUR_SEED choose how many
 * games, and which. */
#include <string.h>

#include "tests/protocol/duel/driver.h"
#include "tests/protocol/duel/faulty-clock.h"
#include "tests/protocol/duel/faulty-disk.h"
#include "tests/seeded-games.h"

#define STEP_LIMIT 200000
/* After this many steps the faults stop, and the game has to come to an end. */
#define STORM_STEPS 1500

/* The longest that the loss of a room, a link or a server goes unnoticed. */
#define PING_TIME (30 * DUEL_SECOND)
#define SHORT_LOSS (40 * DUEL_SECOND)
#define SLOW_DISK (3 * DUEL_SECOND)

typedef enum {
    WEATHER_ROUGH,   /* messages are lost or held up for any time, with nobody the wiser */
    WEATHER_ABSENT,  /* only in ways that a ping shows: no dispute may come of it */
    WEATHER_CLOCKED, /* players in time, and only short troubles: nobody may lose by the clock */
} Weather;

typedef enum {
    MACHINE_UP,
    MACHINE_CRASHED,
    MACHINE_ASLEEP,  /* its connection survives, and holds what comes */
    MACHINE_WRITING, /* likewise, but its clocks run */
    MACHINE_OUT,     /* of the room, which it does not know yet */
    MACHINE_OFFLINE,
    MACHINE_STALLED, /* it runs, but its link holds everything for a time */
} Condition;

typedef struct {
    Player to;
    XmlNode *element;
    gint64 arrives_at;
} Packet;

typedef struct {
    Duel *duel;
    Condition condition;
    gint64 back_at; /* when the condition changes */
    FaultyClock clock;
    gint64 troubled_until;
    gint64 notices_at; /* that its pings go unanswered, or 0 */
    FaultyDisk disk;
    gint64 acts_at;
    gboolean has_claimed;

    /* All that has ever left this machine. */
    Move released_moves[MAX_MOVES];
    guint released;
    guint64 counter;
} Machine;

typedef struct {
    GRand *random;
    Weather weather;
    const Rules *rules;
    Machine machines[2];
    GPtrArray *packets;
    gint64 now;
    gboolean is_stormy;
    double loss;
    double crashes;
    double whims;        /* how readily the players do anything but click */
    gint64 cut_until;    /* between the two, while both servers answer pings */
    gint64 parted_until; /* the servers do not reach each other, or 0 */
    gboolean has_claim;
    gboolean is_lost; /* a damaged file has been refused */
} Game;

static struct {
    guint endings[ENDING_DISPUTE + 1];
    guint crashes;
    guint losses;
    guint withdrawals;
    guint stalls;
    guint partings;
    guint tears;
    guint damages;
    guint refusals;
} totals;

static gboolean chance(Game *game, double probability)
{
    return g_rand_double(game->random) < probability;
}

static gboolean mishap(Game *game, double probability)
{
    return game->is_stormy && chance(game, probability);
}

/* Mostly short, and now and then long enough for a claim. */
static gint64 some_time(Game *game, gint32 usual)
{
    gint32 most = game->weather != WEATHER_CLOCKED &&
                          mishap(game, game->weather == WEATHER_ABSENT ? 0.3 : 0.02)
                      ? 15 * DUEL_MINUTE
                      : usual;
    return g_rand_int_range(game->random, 1, most);
}

static gint64 time_on(const Game *game, Machine *machine)
{
    return faulty_clock_read(&machine->clock, machine->duel, game->now);
}

static gboolean is_running(const Machine *machine)
{
    return machine->duel && machine->condition != MACHINE_ASLEEP &&
           machine->condition != MACHINE_WRITING;
}

static void packet_free(Packet *packet)
{
    xml_free(packet->element);
    g_free(packet);
}

static void audit(const Rules *rules, Machine *machine, const XmlNode *element)
{
    Message message;
    g_assert_true(message_read(element, &message));
    g_assert_false(xml_is(element, "how", "fault"));
    if (message.by == PLAYER_NONE)
        return;
    g_assert_cmpuint(message.counter, >, machine->counter);
    machine->counter = message.counter;
    if (!message.has_progress)
        return;
    /* A link gives away all earlier ones, so each must go with the cells that it first went with.
     */
    Progress progress = message_progress(&message, rules);
    g_assert_true(progress_agrees(&progress, machine->released_moves, machine->released));
    memcpy(machine->released_moves, progress.moves, progress.count * sizeof(Move));
    machine->released = MAX(machine->released, progress.count);
}

static void transmit(Game *game, Player from, const XmlNode *element)
{
    audit(game->rules, &game->machines[from], element);
    guint copies = mishap(game, game->loss) ? 0 : mishap(game, 0.1) ? 2 : 1;
    gboolean is_stalled = game->machines[from].condition == MACHINE_STALLED;
    if ((game->machines[from].condition != MACHINE_UP && !is_stalled) ||
        game->now < MAX(game->cut_until, game->parted_until))
        copies = 0;
    totals.losses += copies == 0;
    g_autofree char *text = xml_to_text(element);
    while (copies-- > 0) {
        Packet *packet = g_new(Packet, 1);
        *packet =
            (Packet){.to = player_other(from),
                     .element = xml_parse(text, -1, NULL),
                     .arrives_at = game->now + (game->weather == WEATHER_ROUGH
                                                    ? some_time(game, 1500)
                                                    : g_rand_int_range(game->random, 1, 1500))};
        if (is_stalled)
            packet->arrives_at = MAX(packet->arrives_at, game->machines[from].back_at);
        g_ptr_array_add(game->packets, packet);
    }
}

static void fall_into(Machine *machine, Condition condition, gint64 until)
{
    machine->condition = condition;
    machine->back_at = until;
}

static void crash(Game *game, Machine *machine)
{
    g_clear_pointer(&machine->duel, duel_free);
    if (machine->disk.loses_power || chance(game, 0.5))
        faulty_disk_cut_power(&machine->disk, game->random);
    fall_into(machine, MACHINE_CRASHED, game->now + some_time(game, 10 * DUEL_SECOND));
    totals.crashes++;
}

/* One at a time, with time to recover in between: they do not add up to a long one. */
static void have_short_trouble(Game *game, Machine *machine)
{
    if (game->now < MAX(game->machines[0].troubled_until, game->machines[1].troubled_until))
        return;
    machine->troubled_until = game->now + 3 * DUEL_MINUTE;
    if (chance(game, 0.3)) {
        crash(game, machine);
        return;
    }
    duel_set_online(machine->duel, FALSE, time_on(game, machine));
    fall_into(machine, MACHINE_OFFLINE, game->now + g_rand_int_range(game->random, 1, SHORT_LOSS));
}

static void have_trouble(Game *game, Machine *machine)
{
    gint64 length = some_time(game, 10 * DUEL_SECOND);
    int kind = g_rand_int_range(game->random, 0, 7);
    if (game->weather == WEATHER_CLOCKED) {
        have_short_trouble(game, machine);
    } else if (game->weather == WEATHER_ROUGH && chance(game, 0.02)) {
        game->cut_until = game->now + DUEL_MOVE_TIME;
    } else if (kind == 0) {
        machine->clock.slept += length;
        fall_into(machine, MACHINE_ASLEEP, game->now + length);
    } else if (kind == 1) {
        fall_into(machine, MACHINE_OUT, game->now + g_rand_int_range(game->random, 1, PING_TIME));
    } else if (kind == 2) {
        machine->clock.wall_error += chance(game, 0.5) ? length : -length;
        time_on(game, machine);
    } else if (kind == 3) {
        fall_into(machine, MACHINE_STALLED, game->now + length + 70 * DUEL_SECOND);
        machine->notices_at = game->now + g_rand_int_range(game->random, 1, PING_TIME);
        totals.stalls++;
    } else if (kind == 4) {
        game->parted_until = MAX(game->parted_until, game->now + length + 70 * DUEL_SECOND);
        totals.partings++;
    } else {
        crash(game, machine);
    }
}

static void restart(Game *game, Machine *machine)
{
    /* Set back by just the time that has passed, the clock shows nothing of it. A claimant's clock
     * orders crossing claims, which is one of the manual's open cases. */
    if (game->weather != WEATHER_CLOCKED && machine->clock.saved_at &&
        (game->weather == WEATHER_ROUGH || !machine->has_claimed) && mishap(game, 0.6))
        machine->clock.wall_error +=
            chance(game, 0.7) ? machine->clock.saved_at - game->now : some_time(game, DUEL_MINUTE);
    if (mishap(game, 0.3))
        faulty_clock_reboot(&machine->clock, game->now);
    gboolean is_damaged =
        game->weather == WEATHER_ROUGH && machine->disk.is_open && mishap(game, 0.1);
    if (is_damaged)
        faulty_disk_damage(&machine->disk, game->random);
    g_autofree char *saved = faulty_disk_read(&machine->disk);
    g_assert_true(saved || is_damaged || !machine->disk.size);
    machine->duel = faulty_clock_restart(&machine->clock, saved, game->now);
    game->is_lost |= is_damaged && !saved;
    totals.damages += is_damaged;
}

static void recover(Game *game, Machine *machine)
{
    Condition past = machine->condition;
    machine->condition = MACHINE_UP;
    if (past == MACHINE_CRASHED)
        restart(game, machine);
    gint64 now = time_on(game, machine);
    if (past == MACHINE_OUT) {
        duel_set_online(machine->duel, FALSE, now);
        fall_into(machine, MACHINE_OFFLINE, game->now + some_time(game, 10 * DUEL_SECOND));
    } else if (machine->duel && (past == MACHINE_CRASHED || past >= MACHINE_OFFLINE)) {
        duel_note_absence(machine->duel, now);
        duel_set_online(machine->duel, TRUE, now);
    }
}

/* Does one thing that the duel asks for; FALSE if there was none. */
static gboolean serve(Game *game, Player player)
{
    Machine *machine = &game->machines[player];
    Duel *duel = machine->duel;
    gint64 now = time_on(game, machine);
    /* Deals run on another thread, so they come before or after the rest. */
    if (chance(game, 0.5) && driver_deal(duel, now))
        return TRUE;
    if (duel_needs_storing(duel)) {
        g_assert_null(duel_next_message(duel, NULL, NULL, now));
        g_autofree char *saved = faulty_clock_save(&machine->clock, duel, game->now);
        if (mishap(game, 0.02))
            return TRUE; /* the disk was full */
        machine->disk.loses_power = game->weather != WEATHER_CLOCKED &&
                                    machine->condition == MACHINE_UP && mishap(game, 0.02);
        if (!faulty_disk_store(&machine->disk, saved)) {
            totals.tears++;
            crash(game, machine);
            return TRUE;
        }
        duel_stored(duel);
        if (game->weather == WEATHER_CLOCKED && machine->condition == MACHINE_UP &&
            mishap(game, 0.1))
            fall_into(machine, MACHINE_WRITING,
                      game->now + g_rand_int_range(game->random, 1, SLOW_DISK));
        return TRUE;
    }
    g_autoptr(XmlNode) element = duel_next_message(duel, NULL, NULL, now);
    if (element)
        transmit(game, player, element);
    return element || driver_deal(duel, now);
}

static void receive(Game *game, Machine *machine, const XmlNode *element)
{
    Message message;
    CloseReason refusal;
    g_assert_true(message_read(element, &message));
    if (machine->condition != MACHINE_UP)
        return;
    gint64 now = time_on(game, machine);
    if (machine->duel) {
        duel_receive(machine->duel, &message, now);
    } else if (message.kind == MESSAGE_CHALLENGE) {
        machine->duel = duel_new_invitation(&message, now, &refusal);
        duel_set_online(machine->duel, TRUE, now);
    }
}

static void act(Game *game, Machine *machine)
{
    Duel *duel = machine->duel;
    gint64 now = time_on(game, machine);
    Player peer = player_other(duel_state(duel)->me);
    /* A claim waits for the peer's server to answer a ping. */
    gboolean may_claim =
        now >= duel_claim_time(duel) && machine->condition == MACHINE_UP && !game->parted_until;
    if (duel_state(duel)->stage == STAGE_INVITED) {
        Entrant entrant = driver_entrant(game->random, "B");
        duel_accept(duel, &entrant, FALSE, now);
    } else if (duel_state(duel)->stage == STAGE_CALLING && mishap(game, game->whims)) {
        duel_close(duel, CLOSE_CANCELLED);
    } else if (may_claim && (game->weather == WEATHER_CLOCKED ||
                             mishap(game, game->weather == WEATHER_ABSENT ? 0.5 : 0.2))) {
        game->has_claim = machine->has_claimed = TRUE;
        duel_claim(duel, now);
    } else if (mishap(game, game->whims / 4)) {
        duel_resign(duel, OWN(duel), now);
    } else if (mishap(game, duel_offer_stands(duel, peer, PROPOSAL_DRAW) ? 0.3 : game->whims)) {
        duel_propose(duel, OWN(duel), PROPOSAL_DRAW, now);
    } else if (mishap(game, duel_offer_stands(duel, peer, PROPOSAL_ADJOURN) ? 0.5 : game->whims)) {
        duel_propose(duel, OWN(duel), PROPOSAL_ADJOURN, now);
    } else if (duel_can_move(duel, OWN(duel)) && duel_is_online(duel) &&
               !(game->weather == WEATHER_CLOCKED && chance(game, 0.8) &&
                 duel_state(duel)->sides[duel_state(duel)->me].late_clicks == 0)) {
        /* On the clock they dawdle, until it has run out once. */
        duel_move(duel, OWN(duel), driver_random_move(game->random, duel), now);
    }
}

static gboolean is_playing(const Duel *duel)
{
    return duel && duel_state(duel)->stage != STAGE_CLOSED && !duel_is_over(duel);
}

static gboolean is_held(const Game *game, const Packet *packet)
{
    Condition condition = game->machines[packet->to].condition;
    return condition == MACHINE_ASLEEP || condition == MACHINE_WRITING ||
           condition == MACHINE_STALLED;
}

static gint64 next_event(Game *game)
{
    gint64 next = game->parted_until ? game->parted_until : DUEL_NEVER;
    for (guint i = 0; i < game->packets->len; i++) {
        const Packet *packet = game->packets->pdata[i];
        next = MIN(next, is_held(game, packet) ? DUEL_NEVER : packet->arrives_at);
    }
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        Machine *machine = &game->machines[player];
        if (machine->condition != MACHINE_UP)
            next = MIN(next, machine->notices_at ? machine->notices_at : machine->back_at);
        if (!is_running(machine))
            continue;
        gint64 now = time_on(game, machine);
        gint64 deadline = duel_deadline(machine->duel);
        if (duel_can_move(machine->duel, OWN(machine->duel)))
            deadline = MIN(deadline, duel_clock_end(machine->duel));
        if (deadline != DUEL_NEVER)
            next = MIN(next, game->now + deadline - now);
        if (is_playing(machine->duel))
            next = MIN(next, machine->acts_at);
    }
    return next;
}

static void follow_pings(Game *game)
{
    gboolean servers_meet = game->parted_until && game->now >= game->parted_until;
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        Machine *machine = &game->machines[player];
        if (servers_meet && is_running(machine))
            duel_note_absence(machine->duel, time_on(game, machine));
        if (machine->notices_at && game->now >= machine->notices_at) {
            machine->notices_at = 0;
            duel_set_online(machine->duel, FALSE, time_on(game, machine));
        }
    }
    if (servers_meet)
        game->parted_until = 0;
}

static void run_events(Game *game)
{
    follow_pings(game);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        Machine *machine = &game->machines[player];
        if (machine->condition != MACHINE_UP && game->now >= machine->back_at)
            recover(game, machine);
    }
    for (guint i = game->packets->len; i-- > 0;) {
        const Packet *packet = game->packets->pdata[i];
        if (packet->arrives_at > game->now || is_held(game, packet))
            continue;
        receive(game, &game->machines[packet->to], packet->element);
        g_ptr_array_remove_index(game->packets, i);
    }
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        Machine *machine = &game->machines[player];
        if (!is_running(machine))
            continue;
        duel_tick(machine->duel, time_on(game, machine));
        duel_run_clock(machine->duel, time_on(game, machine));
        if (is_playing(machine->duel) && game->now >= machine->acts_at) {
            act(game, machine);
            machine->acts_at = game->now + some_time(game, 4 * DUEL_SECOND);
        }
    }
}

/* FALSE once nothing more will ever happen. */
static gboolean step(Game *game)
{
    gboolean is_idle = TRUE;
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        Machine *machine = &game->machines[player];
        if (machine->duel && machine->condition == MACHINE_UP && game->now >= game->cut_until &&
            mishap(game, game->crashes))
            have_trouble(game, machine);
        if (is_running(machine) && serve(game, player))
            is_idle = FALSE;
    }
    gint64 next = next_event(game);
    /* Now and then an event comes while a machine is still in the middle of its work. */
    gboolean is_soon = game->weather == WEATHER_ROUGH || next < game->now + 200;
    if (next != DUEL_NEVER && (is_idle || (is_soon && mishap(game, 0.15)))) {
        game->now = MAX(game->now, next);
        run_events(game);
        return TRUE;
    }
    return !is_idle;
}

static gboolean has_started(const Duel *duel)
{
    return duel && duel_state(duel)->stage == STAGE_STARTED;
}

static void check_agreement(const Game *game)
{
    const Duel *a = game->machines[PLAYER_A].duel;
    const Duel *b = game->machines[PLAYER_B].duel;
    g_assert_cmpint(has_started(a), ==, has_started(b));
    if (!has_started(a)) {
        totals.endings[ENDING_NONE]++;
        return;
    }
    g_assert_true(duel_is_settled(a) && duel_is_settled(b));
    g_assert_cmpmem(duel_position(a), sizeof(Position), duel_position(b), sizeof(Position));
    Outcome ours = duel_outcome(a);
    Outcome theirs = duel_outcome(b);
    g_assert_cmpint(ours.disputed, ==, theirs.disputed);
    if (ours.disputed) {
        g_assert_true(game->has_claim && game->weather == WEATHER_ROUGH);
    } else {
        g_assert_cmpint(ours.ending, ==, theirs.ending);
        g_assert_cmpint(ours.winner, ==, theirs.winner);
    }
    if (game->weather == WEATHER_CLOCKED)
        g_assert_cmpint(ours.ending, ==, ENDING_FIELD);
    totals.withdrawals +=
        duel_state(a)->sides[PLAYER_A].withdrew || duel_state(b)->sides[PLAYER_B].withdrew;
    totals.endings[ours.disputed ? ENDING_DISPUTE : ours.ending]++;
}

static FieldShape choose_shape(GRand *random)
{
    if (g_rand_int_range(random, 0, 200) == 0)
        return FIELD_CLASSIC;
    FieldShape shape = {.columns = (guint8)g_rand_int_range(random, 2, 5),
                        .rows = (guint8)g_rand_int_range(random, 2, 5)};
    shape.mines = (guint8)g_rand_int_range(random, 1, shape.columns * shape.rows / 2 + 1);
    return shape;
}

static void play_game(const char *id, guint32 seed, Weather weather)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) packets = g_ptr_array_new_with_free_func((GDestroyNotify)packet_free);
    Game game = {.random = random, .weather = weather, .packets = packets, .now = START_TIME};
    FieldShape shape = choose_shape(random);
    game.rules = g_str_equal(id, minefield_rules.id) ? minefield_on(shape) : rules_find(id);
    GameTerms terms = {.rules = game.rules, .best_of = 1};
    if (weather == WEATHER_CLOCKED || chance(&game, 0.3))
        game_terms_set(&terms, TERM_CLOCK, term_choice(game.rules, TERM_CLOCK, 1 + seed % 3), NULL);
    game.loss = weather == WEATHER_ROUGH ? g_rand_double_range(random, 0, 0.4) : 0;
    game.crashes = g_rand_double_range(random, 0, 0.06);
    game.whims = weather == WEATHER_CLOCKED ? 0 : g_rand_double_range(random, 0, 0.08);

    GameId game_id;
    driver_fill(random, game_id.bytes, sizeof game_id);
    Entrant entrant = driver_entrant(random, "A");
    Duel *first =
        duel_new_challenge(&game_id, PLAYER_A, &(Terms){.game = terms}, &entrant, game.now);
    duel_set_online(first, TRUE, game.now);
    game.machines[PLAYER_A].duel = first;

    guint steps = 0;
    do {
        game.is_stormy = steps < STORM_STEPS;
        g_assert_cmpuint(steps, <, STEP_LIMIT);
        steps++;
    } while (step(&game) && !game.is_lost);
    totals.refusals += game.is_lost;
    if (!game.is_lost)
        check_agreement(&game);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        g_clear_pointer(&game.machines[player].duel, duel_free);
        faulty_disk_clear(&game.machines[player].disk);
    }
}

static guint32 play_games(const char *id, Weather weather, guint32 usual)
{
    guint32 games = from_environment("PARLOUR_GAMES", usual);
    guint32 first = from_environment("PARLOUR_SEED", 1);
    memset(&totals, 0, sizeof totals);
    for (guint32 seed = first; seed < first + games; seed++) {
        name_seed_on_failure(seed);
        play_game(id, seed, weather);
    }
    g_test_message("%u games, %u crashes, %u lost messages, %u never started", games,
                   totals.crashes, totals.losses, totals.endings[ENDING_NONE]);
    return games;
}

static void test_absent_players(const void *id)
{
    guint32 games = play_games(id, WEATHER_ABSENT, 200);
    g_test_message("%u claims, %u of them crossed", totals.endings[ENDING_CLAIM],
                   totals.withdrawals);
    g_assert_cmpuint(totals.endings[ENDING_CLAIM], >=, games / 20);
    g_assert_cmpuint(MIN(totals.stalls, totals.partings), >=, games / 20);
    g_assert_cmpuint(totals.withdrawals, >=, games / 600);
}

static void test_clocked_games(const void *id)
{
    guint32 games = play_games(id, WEATHER_CLOCKED, 100);
    g_assert_cmpuint(totals.endings[ENDING_FIELD], >=, games * 9 / 10);
}

static void test_faulty_games(const void *id)
{
    guint32 games = play_games(id, WEATHER_ROUGH, 600);
    g_test_message("%u torn writes, %u damaged files, %u of them refused", totals.tears,
                   totals.damages, totals.refusals);
    g_assert_cmpuint(MIN(totals.tears, totals.damages - totals.refusals), >=, games / 20);
    const Ending expected[] = {ENDING_FIELD, ENDING_DRAW, ENDING_RESIGN, ENDING_CLAIM,
                               ENDING_DISPUTE};
    for (gsize i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_test_message("%s: %u", ending_name(expected[i]), totals.endings[expected[i]]);
        g_assert_cmpuint(totals.endings[expected[i]], >=, games / 200);
    }
}

static void add_test(const char *id, const char *name, GTestDataFunc test)
{
    g_autofree char *path = g_strdup_printf("/simulation/%s/%s", id, name);
    g_test_add_data_func(path, id, test);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; rules_nth(i); i++) {
        add_test(rules_nth(i)->id, "faulty-games", test_faulty_games);
        add_test(rules_nth(i)->id, "absent-players", test_absent_players);
        add_test(rules_nth(i)->id, "clocked-games", test_clocked_games);
    }
    return g_test_run();
}
