/* Two honest Duels on a network that loses, repeats, reorders and delays, on machines that crash
 * between any two steps. PARLOUR_GAMES and PARLOUR_SEED choose how many games, and which. */
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "tests/protocol/duel/driver.h"

#define STEP_LIMIT 200000
/* After this many steps the faults stop, and the game has to come to an end. */
#define STORM_STEPS 1500

typedef struct {
    Player to;
    XmlNode *element;
    gint64 arrives_at;
} Packet;

typedef struct {
    Duel *duel;
    gboolean is_up;
    gint64 back_at;
    char *disk;
    gint64 acts_at;

    /* All that has ever left this machine. */
    guint8 released_cells[FIELD_MAX_CELLS];
    guint released;
    guint64 counter;
} Machine;

typedef struct {
    GRand *random;
    FieldShape shape;
    Machine machines[2];
    GPtrArray *packets;
    gint64 now;
    gboolean is_stormy;
    double loss;
    double crashes;
    double whims; /* how readily the players do anything but click */
    gboolean has_claim;
} Game;

static struct {
    guint endings[ENDING_DISPUTE + 1];
    guint crashes;
    guint losses;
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
    gint32 most = mishap(game, 0.02) ? 15 * DUEL_MINUTE : usual;
    return g_rand_int_range(game->random, 1, most);
}

static void packet_free(Packet *packet)
{
    xml_free(packet->element);
    g_free(packet);
}

static void audit(Machine *machine, const XmlNode *element)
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
    g_assert_true(progress_agrees(&message.progress, machine->released_cells, machine->released));
    memcpy(machine->released_cells, message.progress.cells, message.progress.count);
    machine->released = MAX(machine->released, message.progress.count);
}

static void transmit(Game *game, Player from, const XmlNode *element)
{
    audit(&game->machines[from], element);
    guint copies = mishap(game, game->loss) ? 0 : mishap(game, 0.1) ? 2 : 1;
    totals.losses += copies == 0;
    g_autofree char *text = xml_to_text(element);
    while (copies-- > 0) {
        Packet *packet = g_new(Packet, 1);
        *packet = (Packet){.to = player_other(from),
                           .element = xml_parse(text, -1, NULL),
                           .arrives_at = game->now + some_time(game, 1500)};
        g_ptr_array_add(game->packets, packet);
    }
}

static gboolean maybe_crash(Game *game, Machine *machine)
{
    if (!mishap(game, game->crashes))
        return FALSE;
    g_clear_pointer(&machine->duel, duel_free);
    machine->is_up = FALSE;
    machine->back_at = game->now + some_time(game, 10 * DUEL_SECOND);
    totals.crashes++;
    return TRUE;
}

static void restart(Game *game, Machine *machine)
{
    machine->is_up = TRUE;
    if (!machine->disk)
        return;
    machine->duel = driver_load(machine->disk);
    duel_note_absence(machine->duel, game->now);
    duel_set_online(machine->duel, TRUE, game->now);
}

/* Does one thing that the duel asks for; FALSE if there was none. */
static gboolean serve(Game *game, Player player)
{
    Machine *machine = &game->machines[player];
    Duel *duel = machine->duel;
    /* Deals run on another thread, so they come before or after the rest. */
    if (chance(game, 0.5) && driver_deal(duel, game->now))
        return TRUE;
    if (duel_needs_storing(duel)) {
        g_assert_null(duel_next_message(duel, NULL, NULL, game->now));
        g_autofree char *saved = driver_save(duel);
        if (mishap(game, 0.02))
            return TRUE; /* the disk was full */
        g_free(machine->disk);
        machine->disk = g_steal_pointer(&saved);
        duel_stored(duel);
        return TRUE;
    }
    g_autoptr(XmlNode) element = duel_next_message(duel, NULL, NULL, game->now);
    if (element)
        transmit(game, player, element);
    return element || driver_deal(duel, game->now);
}

static void receive(Game *game, Machine *machine, const XmlNode *element)
{
    Message message;
    CloseReason refusal;
    g_assert_true(message_read(element, &message));
    if (machine->duel) {
        duel_receive(machine->duel, &message, game->now);
    } else if (machine->is_up && message.kind == MESSAGE_CHALLENGE) {
        machine->duel = duel_new_invitation(&message, game->shape, game->now, &refusal);
        duel_set_online(machine->duel, TRUE, game->now);
    }
}

static void act(Game *game, Duel *duel)
{
    Player peer = player_other(duel_state(duel)->me);
    if (duel_state(duel)->stage == STAGE_INVITED) {
        Entrant entrant = driver_entrant(game->random, "B");
        duel_accept(duel, &entrant, FALSE, game->now);
    } else if (duel_state(duel)->stage == STAGE_CALLING && mishap(game, game->whims)) {
        duel_close(duel, CLOSE_CANCELLED);
    } else if (game->now >= duel_claim_time(duel) && mishap(game, 0.2)) {
        game->has_claim = TRUE;
        duel_claim(duel, game->now);
    } else if (mishap(game, game->whims / 4)) {
        duel_resign(duel, game->now);
    } else if (mishap(game, duel_offer_stands(duel, peer, PROPOSAL_DRAW) ? 0.3 : game->whims)) {
        duel_propose(duel, PROPOSAL_DRAW, game->now);
    } else if (mishap(game, duel_offer_stands(duel, peer, PROPOSAL_ADJOURN) ? 0.5 : game->whims)) {
        duel_propose(duel, PROPOSAL_ADJOURN, game->now);
    } else if (duel_can_click(duel)) {
        duel_click(duel, driver_random_cell(game->random, duel_field(duel)), game->now);
    }
}

static gboolean is_playing(const Duel *duel)
{
    return duel && duel_state(duel)->stage != STAGE_CLOSED && !duel_is_over(duel);
}

static gint64 next_event(const Game *game)
{
    gint64 next = DUEL_NEVER;
    for (guint i = 0; i < game->packets->len; i++)
        next = MIN(next, ((Packet *)game->packets->pdata[i])->arrives_at);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        const Machine *machine = &game->machines[player];
        if (!machine->is_up)
            next = MIN(next, machine->back_at);
        if (machine->duel)
            next = MIN(next, duel_deadline(machine->duel));
        if (is_playing(machine->duel))
            next = MIN(next, machine->acts_at);
    }
    return next;
}

static void run_events(Game *game)
{
    for (guint i = game->packets->len; i-- > 0;) {
        const Packet *packet = game->packets->pdata[i];
        if (packet->arrives_at > game->now)
            continue;
        receive(game, &game->machines[packet->to], packet->element);
        g_ptr_array_remove_index(game->packets, i);
    }
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        Machine *machine = &game->machines[player];
        if (!machine->is_up && game->now >= machine->back_at)
            restart(game, machine);
        if (machine->duel)
            duel_tick(machine->duel, game->now);
        if (is_playing(machine->duel) && game->now >= machine->acts_at) {
            act(game, machine->duel);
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
        if (machine->duel && !maybe_crash(game, machine) && serve(game, player))
            is_idle = FALSE;
    }
    gint64 next = next_event(game);
    /* Now and then an event comes while a machine is still in the middle of its work. */
    if (next != DUEL_NEVER && (is_idle || mishap(game, 0.15))) {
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
    g_assert_cmpuint(duel_field(a)->clicks, ==, duel_field(b)->clicks);
    g_assert_cmpmem(duel_field(a)->cells, FIELD_MAX_CELLS, duel_field(b)->cells, FIELD_MAX_CELLS);
    Outcome ours = duel_outcome(a);
    Outcome theirs = duel_outcome(b);
    g_assert_cmpint(ours.disputed, ==, theirs.disputed);
    if (ours.disputed) {
        g_assert_true(game->has_claim);
    } else {
        g_assert_cmpint(ours.ending, ==, theirs.ending);
        g_assert_cmpint(ours.winner, ==, theirs.winner);
    }
    totals.endings[ours.disputed ? ENDING_DISPUTE : ours.ending]++;
}

static FieldShape choose_shape(GRand *random)
{
    if (g_rand_int_range(random, 0, 200) == 0)
        return FIELD_STANDARD;
    FieldShape shape = {.columns = (guint8)g_rand_int_range(random, 2, 5),
                        .rows = (guint8)g_rand_int_range(random, 2, 5)};
    shape.mines = (guint8)g_rand_int_range(random, 1, shape.columns * shape.rows / 2 + 1);
    return shape;
}

static void play_game(guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    g_autoptr(GPtrArray) packets = g_ptr_array_new_with_free_func((GDestroyNotify)packet_free);
    Game game = {.random = random, .packets = packets, .now = START_TIME};
    game.shape = choose_shape(random);
    game.loss = g_rand_double_range(random, 0, 0.4);
    game.crashes = g_rand_double_range(random, 0, 0.03);
    game.whims = g_rand_double_range(random, 0, 0.08);
    game.machines[PLAYER_A].is_up = game.machines[PLAYER_B].is_up = TRUE;

    GameId id;
    driver_fill(random, id.bytes, sizeof id);
    Entrant entrant = driver_entrant(random, "A");
    Duel *first =
        duel_new_challenge(&id, PLAYER_A, &(Terms){.game.shape = game.shape}, &entrant, game.now);
    duel_set_online(first, TRUE, game.now);
    game.machines[PLAYER_A].duel = first;

    guint steps = 0;
    do {
        game.is_stormy = steps < STORM_STEPS;
        g_assert_cmpuint(steps, <, STEP_LIMIT);
        steps++;
    } while (step(&game));
    check_agreement(&game);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        g_clear_pointer(&game.machines[player].duel, duel_free);
        g_free(game.machines[player].disk);
    }
}

static guint32 number_from_environment(const char *name, guint32 fallback)
{
    const char *text = g_getenv(name);
    return text ? (guint32)g_ascii_strtoull(text, NULL, 10) : fallback;
}

static char way_to_repeat[64];

static void name_seed(int signal_number)
{
    if (write(STDERR_FILENO, way_to_repeat, strlen(way_to_repeat)) < 0)
        _exit(1);
}

static void test_faulty_games(void)
{
    guint32 games = number_from_environment("PARLOUR_GAMES", 1000);
    guint32 first = number_from_environment("PARLOUR_SEED", 1);
    signal(SIGABRT, name_seed);
    for (guint32 seed = first; seed < first + games; seed++) {
        g_snprintf(way_to_repeat, sizeof way_to_repeat,
                   "Repeat with PARLOUR_SEED=%u PARLOUR_GAMES=1\n", seed);
        play_game(seed);
    }
    g_test_message("%u games, %u crashes, %u lost messages, %u never started", games,
                   totals.crashes, totals.losses, totals.endings[ENDING_NONE]);
    const Ending expected[] = {ENDING_FIELD, ENDING_DRAW, ENDING_RESIGN, ENDING_CLAIM,
                               ENDING_DISPUTE};
    for (gsize i = 0; i < G_N_ELEMENTS(expected); i++) {
        g_test_message("%s: %u", ending_name(expected[i]), totals.endings[expected[i]]);
        g_assert_cmpuint(totals.endings[expected[i]], >=, games / 200);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/simulation/faulty-games", test_faulty_games);
    return g_test_run();
}
