/* Catching up with a long evening, at an account's real sending rate. */
#include "tests/core/world.h"

#include "base/state-file.h"
#include "plugin/core/disk/duel-folders.h"
#include "protocol/game/attributes.h"

#define QUICK ((GameTerms){.rules = &minefield_rules, .variant = MINEFIELD_QUICK, .best_of = 1})
#define LONGEST_EVENING 980

static void add_game(GPtrArray *facts, Signer *const signers[2], guint serial)
{
    GameId id = {.bytes = {(guint8)serial, (guint8)(serial >> 8), 1}};
    for (Player side = PLAYER_A; side <= PLAYER_B; side++) {
        XmlNode *game = fact_element_new(FACT_GAME);
        PublicKey opponent = signer_public_key(signers[player_other(side)]);
        attribute_set_id(game, "duel", &id);
        attribute_set_key(game, "against", &opponent);
        xml_set(game, "side", side == PLAYER_A ? "A" : "B");
        xml_set(game, "how", ending_name(ENDING_RESIGN));
        xml_set(game, "winner", "A");
        xml_set(game, "a", "3");
        xml_set(game, "b", "2");
        g_autoptr(Fact) fact = fact_sign(game, signers[side], ROOM, clock_now() / 1000);
        g_ptr_array_add(facts, xml_to_text(fact->element));
    }
}

static void store_evening(const User *user, guint games)
{
    static const PrivateKey keys[2] = {{{1}}, {{2}}};
    Signer *signers[2] = {signer_new(&keys[0]), signer_new(&keys[1])};
    g_autoptr(GPtrArray) facts = g_ptr_array_new_null_terminated(0, g_free, TRUE);
    for (guint i = 0; i < games; i++)
        add_game(facts, signers, i);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autofree char *key = g_base64_encode(keys[0].bytes, sizeof keys[0]);
    g_autofree char *path = evening_file_path(user->bare, ROOM);
    g_key_file_set_string(file, "Evening", "key", key);
    g_key_file_set_string_list(file, "Evening", "facts", (const char *const *)facts->pdata,
                               facts->len);
    g_assert_true(state_file_save(path, 1, file, NULL));
    signer_free(signers[0]);
    signer_free(signers[1]);
}

static User *come(const char *nick, guint stored_games)
{
    g_autofree char *address = g_strdup_printf("%s@test/x", nick);
    User *user = world_user(address);
    if (stored_games)
        store_evening(user, stored_games);
    user_join(user, nick);
    core_open_lobby(user->core, user->bare, ROOM);
    return user;
}

static guint results_of(const User *user)
{
    return evening_overview(lobby_evening(user->lobby))->results->len;
}

static void test_the_longest_evening_holds_up_no_game(void)
{
    User *alice = come("alice", LONGEST_EVENING);
    world_wait(4 * DUEL_SECOND);
    lobby_call_tournament(alice->lobby, &QUICK, 3, TRUE);
    world_wait(DUEL_SECOND);
    gint64 came_at = clock_now();
    User *bob = come("bob", 0);
    world_wait(4 * DUEL_SECOND);
    g_assert_false(evening_is_catching_up(lobby_evening(bob->lobby)));
    g_assert_true(evening_can_enter(lobby_evening(bob->lobby)));

    world_start_room_duel(alice, bob, FALSE);
    for (guint click = 0; click < 10; click++) {
        guint moves = user_view(bob)->position.moves;
        user_click(user_view(alice)->can_move ? alice : bob);
        world_settle();
        g_assert_cmpuint(user_view(bob)->position.moves, ==, moves + 1);
        world_wait(DUEL_SECOND);
    }
    while (results_of(bob) < LONGEST_EVENING && clock_now() < came_at + 5 * DUEL_MINUTE)
        world_wait(5 * DUEL_SECOND);
    g_test_message("caught up in %d s", (int)((clock_now() - came_at) / DUEL_SECOND));
    g_assert_cmpuint(results_of(bob), ==, LONGEST_EVENING);
    g_assert_cmpuint(user_count_sent(bob, "<fetch"), ==, 1);
    g_assert_cmpuint(user_count_sent(bob, "<facts"), ==, 0);
}

static void test_an_answer_that_was_cut_short_goes_on(void)
{
    User *alice = come("alice", 200);
    User *bob = come("bob", 0);
    world_wait(30 * DUEL_SECOND);
    guint first_part = user_count_sent(alice, "<facts");
    user_leave(bob);
    world_settle();
    user_join(bob, "bob");
    world_wait(DUEL_MINUTE);
    g_assert_cmpuint(results_of(bob), ==, 200);
    g_assert_cmpuint(user_count_sent(alice, "<facts") - first_part, <, first_part);
}

static void add_tests(void)
{
    world_add_test("/latecomer/longest", test_the_longest_evening_holds_up_no_game);
    world_add_test("/latecomer/resuming", test_an_answer_that_was_cut_short_goes_on);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
