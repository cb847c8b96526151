#include <json-glib/json-glib.h>
#include <math.h>

#include "plugin/core/seats/chat/dialogue/board-text.h"
#include "plugin/games/mastermind/race/race.h"
#include "protocol/game/record.h"

static Code code_of(const char *digits)
{
    Code code = 0;
    g_assert_true(code_from_digits(digits, &code));
    return code;
}

static Seed random_seed(GRand *rand)
{
    Seed seed;
    for (gsize i = 0; i < sizeof seed.bytes; i++)
        seed.bytes[i] = (guint8)g_rand_int(rand);
    return seed;
}

static void read_hex(JsonObject *object, const char *name, guint8 *bytes)
{
    for (const char *hex = json_object_get_string_member(object, name); *hex; hex += 2)
        *bytes++ = (guint8)(16 * g_ascii_xdigit_value(hex[0]) + g_ascii_xdigit_value(hex[1]));
}

static JsonNode *load_vectors(void)
{
    g_autofree char *text = NULL;
    g_assert_true(g_file_get_contents(
        g_test_get_filename(G_TEST_DIST, "data", "mastermind", "race-vectors.json", NULL), &text,
        NULL, NULL));
    return json_from_string(text, NULL);
}

/* Plays at most `moves` of a game, and checks each. */
static Playthrough *play_vector(JsonObject *vector, guint moves)
{
    JsonArray *guesses = json_object_get_array_member(vector, "guesses");
    guint count = json_array_get_length(guesses);
    GameId id;
    read_hex(vector, "id", id.bytes);
    Playthrough *game = g_new(Playthrough, 1);
    playthrough_init(game, &id, &mastermind_rules, 0);
    for (Player player = PLAYER_A; player <= PLAYER_B; player++) {
        Link link;
        read_hex(json_object_get_object_member(vector, "last_link"), player ? "B" : "A",
                 link.bytes);
        playthrough_set_link(game, player, count, &link);
    }
    for (guint i = 0; i < MIN(count, moves); i++) {
        JsonObject *guess = json_array_get_object_element(guesses, i);
        Code code = code_of(json_object_get_string_member(guess, "guess"));
        g_assert_cmpint(code, ==, json_object_get_int_member(guess, "move"));
        g_assert_false(game->position.standing.is_over);
        playthrough_add(game, code);
        playthrough_step_slowly(game);
        Player mover = game->position.last_by;
        g_assert_cmpstr(mover ? "B" : "A", ==, json_object_get_string_member(guess, "by"));
        const Lane *lane = race_lane(&game->position, mover);
        g_assert_cmpint(lane->drawn, ==, code_of(json_object_get_string_member(guess, "drawn")));
        /* No later draw may have changed an earlier answer. */
        for (guint round = 0; round < lane->count; round++) {
            JsonObject *earlier = json_array_get_object_element(guesses, 2 * round + mover);
            CodeScore answer = lane_answer(lane, round);
            g_assert_cmpint(answer.black, ==, json_object_get_int_member(earlier, "black"));
            g_assert_cmpint(answer.grey, ==, json_object_get_int_member(earlier, "grey"));
        }
    }
    return game;
}

static void test_vectors(void)
{
    const Player winners[] = {PLAYER_A, PLAYER_B, PLAYER_NONE, PLAYER_NONE};
    g_autoptr(JsonNode) vectors = load_vectors();
    for (guint i = 0; i < G_N_ELEMENTS(winners); i++) {
        g_autofree Playthrough *game =
            play_vector(json_array_get_object_element(json_node_get_array(vectors), i), MAX_MOVES);
        GameStanding standing = game->position.standing;
        g_assert_true(standing.is_over);
        g_assert_cmpint(standing.leader, ==, winners[i]);
        g_assert_cmpint(standing.score[PLAYER_A], ==, winners[i] == PLAYER_A);
        g_assert_cmpint(standing.score[PLAYER_B], ==, winners[i] == PLAYER_B);
    }
}

static GArray *fitting_codes(const Position *position)
{
    Mastermind game = lane_as_solo(race_lane(position, position->standing.turn), FALSE);
    return mastermind_fitting_codes(&game);
}

/* Consecutive seeds give each fitting code once, and random ones pass a chi-squared test. */
static void test_uniform(void)
{
    const guint draws_each = 20;
    g_autoptr(JsonNode) vectors = load_vectors();
    g_autofree Playthrough *game =
        play_vector(json_array_get_object_element(json_node_get_array(vectors), 0), 6);
    g_autoptr(GArray) codes = fitting_codes(&game->position);
    g_assert_cmpuint(codes->len, >, 10);
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    g_autofree guint *counted = g_new0(guint, CODE_COUNT);
    g_autofree guint *sampled = g_new0(guint, CODE_COUNT);
    for (guint i = 0; i < codes->len * (1 + draws_each); i++) {
        Seed seed = {.bytes = {0xff, [30] = (guint8)(i >> 8), (guint8)i}};
        if (i >= codes->len)
            seed = random_seed(rand);
        Position next = game->position;
        position_apply(&next, (Move)i, NULL, &seed);
        (i < codes->len ? counted : sampled)[race_lane(&next, PLAYER_A)->drawn]++;
    }
    double chi_squared = 0;
    for (guint i = 0; i < codes->len; i++) {
        Code code = g_array_index(codes, Code, i);
        g_assert_cmpuint(counted[code], ==, 1);
        chi_squared += pow((double)sampled[code] - draws_each, 2) / draws_each;
    }
    double freedom = codes->len - 1;
    g_assert_cmpfloat(fabs(chi_squared - freedom), <, 3.5 * sqrt(2 * freedom));
}

static void test_reading(void)
{
    const struct {
        const char *line;
        MoveReading reading;
    } lines[] = {
        {"11228", READ_MOVE},          {"1 1 2 2 8", READ_MOVE}, {"11229", READ_MISTAKE},
        {"01234", READ_MISTAKE},       {"1122", READ_MISTAKE},   {"1 1 2 2 3 3", READ_MISTAKE},
        {"42", READ_NOTHING},          {"2030", READ_NOTHING},   {"", READ_NOTHING},
        {"11228 or so", READ_NOTHING},
    };
    Position start;
    position_start(&start, &mastermind_rules, 0);
    for (gsize i = 0; i < G_N_ELEMENTS(lines); i++) {
        const char *text = lines[i].line;
        Move move = 0;
        g_autofree char *why = NULL;
        g_assert_cmpint(mastermind_rules.read_move(&start, &text, &move, &why), ==,
                        lines[i].reading);
        g_assert_cmpint(why != NULL, ==, lines[i].reading == READ_MISTAKE);
        if (lines[i].reading == READ_MOVE)
            g_assert_cmpuint(move, ==, 000117);
    }
}

static void test_text(void)
{
    g_autoptr(JsonNode) vectors = load_vectors();
    g_autofree Playthrough *game =
        play_vector(json_array_get_object_element(json_node_get_array(vectors), 0), 3);
    g_autoptr(Board) board = board_describe(
        game, &(BoardRequest){
                  .names = {"Alice`s very long name", "Bob"}, .reader = PLAYER_B, .since = 1});
    g_autofree char *text = board_to_text(board);
    g_assert_cmpstr(text, ==,
                    "```\n"
                    "   You          Alice_s very\n"
                    " 1 32758 #----  44864 #----\n"
                    " 2 .....        43133 ##---\n"
                    "\n"
                    "# black: right place\n"
                    "+ grey: wrong place\n"
                    "You: 1 black, 0 grey. Alice_s\n"
                    "very long name: 2 black, 0 grey.\n"
                    "```");
}

/* An unsolved code counts as one guess more than there are rounds. */
static double average_guesses(OpponentLevel level, guint games)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(level);
    guint total = 0;
    for (guint i = 0; i < games; i++) {
        Position position;
        position_start(&position, &mastermind_rules, 0);
        const Lane *lane = race_lane(&position, PLAYER_A);
        while (!position.standing.is_over && !lane_is_solved(lane)) {
            Seed seed = random_seed(rand);
            gboolean is_mine = position.standing.turn == PLAYER_A;
            position_apply(&position, is_mine ? mastermind_rules.choose(&position, level, rand) : 0,
                           NULL, &seed);
        }
        total += lane->count + !lane_is_solved(lane);
    }
    return (double)total / games;
}

static void test_levels(void)
{
    double weaker = RACE_ROUNDS;
    for (OpponentLevel level = OPPONENT_EASY; level < OPPONENT_LEVELS; level++) {
        double average = average_guesses(level, g_test_thorough()          ? 400
                                                : level == OPPONENT_EXPERT ? 25
                                                                           : 100);
        g_test_message("%s: %.2f guesses", opponent_level_name(level), average);
        g_assert_cmpfloat(average, <, weaker);
        weaker = average;
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/race/vectors", test_vectors);
    g_test_add_func("/race/uniform", test_uniform);
    g_test_add_func("/race/reading", test_reading);
    g_test_add_func("/race/levels", test_levels);
    g_test_add_func("/race/text", test_text);
    return g_test_run();
}
