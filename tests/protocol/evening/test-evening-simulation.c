/* Whole tournaments between real state machines, in a room that delays what they say, while
 * programs crash, leave, return, change their nicks and come late. The duels are imagined. */
#include <string.h>

#include "protocol/evening/evening.h"
#include "protocol/game/attributes.h"
#include "tests/seeded-games.h"

#define ROOM "games@rooms.test"
#define SECOND ((gint64)1000)
#define FIRST_DATE 1800000000
#define MOST_PROGRAMS (TOURNAMENT_MOST + 1)
#define LONGEST_EVENING (4 * 3600 * SECOND)

typedef struct Program Program;

typedef struct {
    GameId id;
    Program *players[2];
    gint64 ends_at;
    Player winner;
    gboolean is_disputed;
} Game;

struct Program {
    Evening *evening;
    GKeyFile *disk;
    char nick[16];
    gboolean is_in_room;
    gint64 returns_at;
    gint64 clock_error; /* seconds */
    gboolean plays;
    Game *game; /* until it has seen the end */
    Player side;
};

/* With no text, it tells that `from` left, or is now `to`. */
typedef struct {
    gint64 due;
    char from[16];
    char to[16];
    char *text;
} Letter;

static struct {
    GRand *random;
    gint64 now;
    Program programs[MOST_PROGRAMS];
    guint count;
    GQueue letters;
    GPtrArray *games;
    GameTerms terms;
    guint renames;
} world;

static guint finished_with_walkovers;

static gboolean one_in(int chances)
{
    return g_rand_int_range(world.random, 0, chances) == 0;
}

static gint64 seconds_between(int least, int most)
{
    return g_rand_int_range(world.random, least * (int)SECOND, most * (int)SECOND);
}

static void fill(guint8 *bytes, gsize size)
{
    for (gsize i = 0; i < size; i++)
        bytes[i] = (guint8)g_rand_int(world.random);
}

static gint64 date_of(const Program *program)
{
    return FIRST_DATE + world.now / SECOND + program->clock_error;
}

static Evening *wake(Program *program)
{
    evening_set_time(program->evening, world.now, date_of(program));
    return program->evening;
}

static void post(const Program *from, const char *to, char *text)
{
    Letter *letter = g_new0(Letter, 1);
    letter->due = world.now + g_rand_int_range(world.random, 0, 1500);
    letter->text = text;
    g_strlcpy(letter->from, from->nick, sizeof letter->from);
    g_strlcpy(letter->to, to ? to : "", sizeof letter->to);
    g_queue_push_tail(&world.letters, letter);
}

static void letter_free(void *letter)
{
    g_free(((Letter *)letter)->text);
    g_free(letter);
}

static void deliver(const Letter *letter)
{
    g_autoptr(XmlNode) element = letter->text ? xml_parse(letter->text, -1, NULL) : NULL;
    for (Program *each = world.programs; each < world.programs + world.count; each++) {
        if (!each->is_in_room)
            continue;
        if (!element)
            evening_note_departure(wake(each), letter->from, *letter->to ? letter->to : NULL);
        else if (!*letter->to || g_str_equal(letter->to, each->nick))
            evening_receive(wake(each), element, letter->from);
    }
}

static void boot(Program *program)
{
    g_clear_pointer(&program->evening, evening_free);
    PrivateKey key;
    fill(key.bytes, sizeof key);
    program->evening = program->disk ? evening_load(ROOM, program->disk, date_of(program))
                                     : evening_new(ROOM, &key);
    g_assert_nonnull(program->evening);
    if (program->is_in_room)
        evening_arrive(wake(program), program->nick, TRUE);
}

static void leave(Program *program, gint64 returns_at)
{
    program->is_in_room = FALSE;
    program->returns_at = returns_at;
    evening_depart(wake(program));
    post(program, NULL, NULL);
}

static void rename_program(Program *program)
{
    g_autofree char *nick = g_strdup_printf("renamed%u", ++world.renames);
    post(program, nick, NULL);
    g_strlcpy(program->nick, nick, sizeof program->nick);
    evening_arrive(wake(program), nick, FALSE);
}

static void suffer(Program *program)
{
    if (one_in(3))
        boot(program);
    else if (one_in(2))
        rename_program(program);
    else
        leave(program, world.now + seconds_between(3, one_in(4) ? 400 : 40));
}

static void begin_game(Program *caller, const char *nick)
{
    Program *called = world.programs;
    while (called < world.programs + world.count && !g_str_equal(called->nick, nick))
        called++;
    if (called == world.programs + world.count || !called->is_in_room || called->game ||
        !evening_expects(wake(called), caller->nick, &world.terms))
        return;
    Game *game = g_new0(Game, 1);
    *game = (Game){.players = {caller, called},
                   .ends_at = world.now + seconds_between(5, 20),
                   .winner = (Player)g_rand_int_range(world.random, 0, 3),
                   .is_disputed = one_in(20)};
    fill(game->id.bytes, sizeof game->id);
    g_ptr_array_add(world.games, game);
    for (Player side = PLAYER_A; side <= PLAYER_B; side++) {
        game->players[side]->game = game;
        game->players[side]->side = side;
    }
}

static void play(Program *program)
{
    Game *game = program->game;
    const Program *opponent = game->players[player_other(program->side)];
    OwnDuel duel = {.id = game->id,
                    .me = program->side,
                    .opponent = opponent->is_in_room ? opponent->nick : NULL,
                    .terms = world.terms,
                    .score = {3, 4}};
    if (world.now >= game->ends_at)
        duel.outcome =
            (Outcome){ENDING_RESIGN, game->is_disputed ? duel.me : game->winner, game->is_disputed};
    evening_note_duel(program->evening, &duel);
    /* A duel that is put away no longer keeps its player busy. */
    if (world.now >= game->ends_at)
        program->game = NULL;
}

static void send_all(Program *program)
{
    Evening *evening = program->evening;
    Unstored unstored = evening_unstored(evening);
    if (unstored == UNSTORED_OWN || (unstored == UNSTORED_OTHERS && one_in(20))) {
        g_clear_pointer(&program->disk, g_key_file_unref);
        program->disk = g_key_file_new();
        if (!evening_save(evening, program->disk))
            g_clear_pointer(&program->disk, g_key_file_unref);
    }
    XmlNode *element;
    while ((element = evening_next_message(evening)) || (element = evening_next_answer(evening))) {
        post(program, xml_get(element, "to"), xml_to_text(element));
        xml_free(element);
    }
    g_assert_cmpint(evening_deadline(evening), >, world.now);
}

static void step(Program *program)
{
    Evening *evening = wake(program);
    if (!program->is_in_room && world.now >= program->returns_at) {
        program->is_in_room = TRUE;
        evening_arrive(evening, program->nick, TRUE);
    }
    if (!program->is_in_room)
        return;
    if (program->game)
        play(program);
    evening_set_busy(evening, program->game != NULL);
    if (program->plays)
        evening_enter(evening);
    if (one_in(2))
        evening_take_offer(evening);
    evening_act(evening);
    GameOffer offer;
    if (evening_take_call(evening) && evening_offer(evening, &offer))
        begin_game(program, offer.opponent);
    send_all(program);
}

static void run_for_a_second(gboolean with_faults)
{
    world.now += SECOND;
    for (Letter *next; (next = g_queue_peek_head(&world.letters)) && next->due <= world.now;) {
        deliver(next);
        letter_free(g_queue_pop_head(&world.letters));
    }
    for (Program *each = world.programs; each < world.programs + world.count; each++) {
        if (with_faults && each->is_in_room && one_in(40 * (int)world.count))
            suffer(each);
        step(each);
    }
}

static gboolean has_reached(TournamentStage stage)
{
    for (Program *each = world.programs; each < world.programs + world.count; each++) {
        const Tournament *tournament = evening_tournament(wake(each));
        if (each->is_in_room && (each->game || !tournament || tournament->stage < stage))
            return FALSE;
    }
    return TRUE;
}

static char *describe(Program *program)
{
    const Overview *overview = evening_overview(wake(program));
    const Tournament *tournament = evening_tournament(program->evening);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < tournament->count + overview->table->len; i++) {
        const Standing *row = i < tournament->count ? &tournament->table[i]
                                                    : &g_array_index(overview->table, Standing,
                                                                     i - tournament->count);
        g_string_append_printf(text, "%u %u %u %s\n", row->rank, row->halves, row->played,
                               overview_name(overview, &row->key));
    }
    return g_string_free(text, FALSE);
}

static void check_results_are_true(const Overview *overview)
{
    for (guint i = 0; i < overview->results->len; i++) {
        const Result *result = &g_array_index(overview->results, Result, i);
        const Game *game = NULL;
        for (guint j = 0; !game || !SAME_BYTES(&game->id, &result->duel); j++) {
            g_assert_cmpuint(j, <, world.games->len);
            game = world.games->pdata[j];
        }
        if (!result_counts(result))
            continue;
        g_assert_cmpint(result->state, ==, game->is_disputed ? RESULT_DISPUTED : RESULT_AGREED);
        g_assert_cmpint(result->outcome.winner, ==, game->is_disputed ? PLAYER_NONE : game->winner);
    }
}

static void check_the_end(Program *latecomer, gboolean with_faults)
{
    g_autofree char *table = describe(latecomer);
    for (Program *each = world.programs; each < latecomer; each++) {
        g_autofree char *own = each->is_in_room ? describe(each) : g_strdup(table);
        g_assert_cmpstr(own, ==, table);
    }
    check_results_are_true(evening_overview(latecomer->evening));
    const Tournament *tournament = evening_tournament(latecomer->evening);
    g_assert_cmpuint(tournament->count, ==, world.count - 1);
    guint unplayed = 0;
    for (guint i = 0; i < tournament->pairing_count; i++)
        unplayed += tournament->pairings[i].state != PAIRING_PLAYED;
    finished_with_walkovers += unplayed > 0;
    if (!with_faults) {
        g_assert_cmpuint(unplayed, ==, 0);
        g_assert_cmpuint(world.games->len, <=, tournament->pairing_count * world.terms.best_of);
    }
}

static void gather(guint players)
{
    world.count = players + 1;
    for (guint i = 0; i < world.count; i++) {
        Program *program = &world.programs[i];
        *program = (Program){.plays = i < players,
                             .returns_at = i < players ? seconds_between(0, 9) * i : EVENING_NEVER,
                             .clock_error = g_rand_int_range(world.random, -3600, 3600)};
        g_snprintf(program->nick, sizeof program->nick, "player%u", i);
        boot(program);
    }
    run_for_a_second(FALSE);
    evening_call(wake(&world.programs[0]), &world.terms, players, TRUE);
}

static void hold_evening(guint seed, guint players, gboolean with_faults)
{
    g_test_message("seed %u", seed);
    memset(&world, 0, sizeof world);
    world.random = g_rand_new_with_seed(seed);
    world.games = g_ptr_array_new_with_free_func(g_free);
    world.terms = GAME_TERMS_CLASSIC;
    world.terms.best_of = players <= 4 && one_in(2) ? 3 : 1;
    gather(players);
    gboolean loses_one = with_faults && one_in(3);
    for (gint64 calm = 0; calm < 30 * SECOND;) {
        g_assert_cmpint(world.now, <, LONGEST_EVENING);
        gboolean is_over = has_reached(TOURNAMENT_FINISHED);
        calm = is_over ? calm + SECOND : 0;
        /* Whoever leaves for good may be the organiser. */
        Program *leaver = &world.programs[seed % players];
        if (loses_one && world.games->len > 1 && leaver->is_in_room) {
            leave(leaver, EVENING_NEVER);
            loses_one = FALSE;
        }
        if (is_over)
            world.programs[players].returns_at = 0;
        for (guint i = 0; is_over && i < players; i++) {
            if (world.programs[i].returns_at != EVENING_NEVER)
                world.programs[i].returns_at = 0;
        }
        run_for_a_second(with_faults && !world.programs[players].is_in_room && !is_over);
    }
    check_the_end(&world.programs[players], with_faults);

    for (guint i = 0; i < world.count; i++) {
        evening_free(world.programs[i].evening);
        g_clear_pointer(&world.programs[i].disk, g_key_file_unref);
    }
    g_queue_clear_full(&world.letters, letter_free);
    g_ptr_array_unref(world.games);
    g_rand_free(world.random);
}

static void test_faulty_evenings(void)
{
    guint first = from_environment("PARLOUR_SEED", 1);
    guint count = from_environment("PARLOUR_GAMES", 12);
    for (guint seed = first; seed < first + count; seed++)
        hold_evening(seed, TOURNAMENT_FEWEST + seed % 4, TRUE);
    g_assert_cmpuint(finished_with_walkovers, >, 0);
}

static void test_calm_evenings(void)
{
    hold_evening(1, TOURNAMENT_FEWEST, FALSE);
    hold_evening(2, g_test_thorough() ? TOURNAMENT_MOST : 7, FALSE);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/evening/calm", test_calm_evenings);
    g_test_add_func("/evening/faulty", test_faulty_evenings);
    return g_test_run();
}
