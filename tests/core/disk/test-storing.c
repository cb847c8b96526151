#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>

#include "base/state-file.h"
#include "plugin/core/disk/history.h"
#include "plugin/core/disk/sweeping.h"
#include "tests/core/world.h"

#define DAY (DUEL_MINUTE * 60 * 24)

static User *alice;
static User *bob;

static void begin(void)
{
    alice = world_user("alice@test/desk");
    bob = world_user("bob@test/desk");
    world_start_duel(alice, bob);
    world_play(user_match(alice), user_match(bob), 6);
    world_give_turn(alice, bob);
}

static void assert_goes_on(User *one, User *other)
{
    world_wait(DUEL_SECOND);
    assert_phase(one, MATCH_PLAYING);
    assert_same_field(user_view(one), user_view(other));
    world_play(user_match(one), user_match(other), 3);
}

static char *path_of(const User *user, const User *peer)
{
    return duel_file_path(user->bare, DUELS_OPEN, peer->bare, user_view(user)->id);
}

static void test_dropped_connection(void)
{
    begin();
    guint clicks = position_field(&user_view(alice)->position)->clicks;
    user_disconnect(bob);
    world_settle();
    assert_status(alice, "bob is offline; the game is kept.");
    assert_status(bob, "You are offline; the game is kept.");
    user_click(alice);
    guint before = world.delivered;
    world_wait(DUEL_MINUTE);
    g_assert_cmpuint(world.delivered, ==, before);
    user_connect(bob);
    world_settle();
    g_assert_cmpuint(position_field(&user_view(alice)->position)->clicks, ==, clicks + 1);
    assert_goes_on(alice, bob);
}

static void test_both_return_days_later_on_new_resources(void)
{
    begin();
    bob->is_deaf = TRUE;
    user_click(alice);
    world_settle();
    user_stop_core(alice);
    user_stop_core(bob);
    user_disconnect(alice);
    user_disconnect(bob);

    g_autoptr(GPtrArray) problems = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) unfinished = history_unfinished(problems);
    g_assert_cmpuint(unfinished->len, ==, 2);

    world_wait(3 * DAY);
    alice = world_user("alice@test/new");
    world_wait(DUEL_MINUTE);
    g_assert_cmpuint(alice->matches->len, ==, 0);
    g_assert_false(core_is_busy(alice->core));
    bob = world_user("bob@test/new");
    assert_goes_on(alice, bob);
}

static void test_new_resource_while_the_old_looks_online(void)
{
    begin();
    user_stop_core(bob);
    user_click(alice);
    world_wait(10 * DUEL_SECOND);
    assert_goes_on(alice, world_user("bob@test/new"));
}

static void test_asks_for_presence_that_it_missed(void)
{
    begin();
    user_stop_core(alice);
    bob->is_stranger = TRUE;
    user_start_core(alice);
    world_settle();
    assert_contains(user_last_sent(alice, "<presence"), "type='probe' to='bob@test'");
}

static void test_one_client_drives(void)
{
    begin();
    User *second = world_user("bob@test/second");
    user_stop_core(alice);
    user_start_core(alice);
    assert_goes_on(alice, bob);
    g_assert_cmpuint(second->matches->len + second->sent->len + second->problems->len, ==, 0);

    user_stop_core(bob);
    user_disconnect(bob);
    world_wait(5 * DUEL_SECOND);
    assert_goes_on(alice, second);
}

static void test_both_clients_accept(void)
{
    alice = world_user("alice@test/desk");
    bob = world_user("bob@test/desk");
    User *second = world_user("bob@test/second");
    world_challenge(alice, bob);
    world_settle();
    match_accept(user_match(bob), FALSE);
    match_accept(user_match(second), FALSE);
    assert_goes_on(alice, bob);
    assert_status(second, "The challenge from alice was accepted on another device.");
    g_assert_null(user_view(second)->trouble);

    user_stop_core(bob);
    world_wait(DUEL_MINUTE);
    user_stop_core(second);
    user_start_core(bob);
    assert_goes_on(alice, bob);
}

static void test_left_alone_without_a_display(void)
{
    begin();
    user_stop_core(bob);
    user_disconnect(bob);
    user_click(alice);
    user_start_core(bob);
    core_set_no_display(bob->core, TRUE);
    guint sent = bob->sent->len;
    user_connect(bob);
    world_wait(10 * DUEL_SECOND);
    g_assert_cmpuint(bob->sent->len, ==, sent);
    assert_goes_on(alice, world_user("bob@test/laptop"));
}

static void assert_click_is_stored(const char *path)
{
    user_disconnect(bob);
    world_wait(DUEL_SECOND);
    user_click(alice);
    g_autoptr(GKeyFile) file = store_peek(path, NULL);
    g_autoptr(Duel) stored = duel_load(file);
    g_assert_cmpuint(duel_state(stored)->count, ==,
                     position_field(&user_view(alice)->position)->clicks + 1);
}

static void test_choice_is_stored_while_peer_is_away(void)
{
    begin();
    g_autofree char *path = path_of(alice, bob);
    assert_click_is_stored(path);
}

static void test_kept_for_later(void)
{
    begin();
    match_release(user_match(alice));
    match_release(user_match(bob));
    world_wait(10 * DUEL_SECOND);
    user_stop_core(alice);
    user_stop_core(bob);
    user_start_core(alice);
    user_start_core(bob);
    world_wait(DAY);
    g_assert_cmpuint(alice->matches->len + bob->matches->len, ==, 0);

    world_challenge(alice, bob);
    world_settle();
    assert_status(alice, "Your turn.");
    user_click(alice);
    assert_goes_on(alice, bob);
    g_assert_true(user_view(alice)->asked_for);
    g_assert_false(user_view(bob)->asked_for);
}

static void test_secrets_are_private(void)
{
    begin();
    g_autofree char *path = path_of(alice, bob);
    g_autofree char *folder = g_path_get_dirname(path);
    GStatBuf status;
    g_assert_cmpint(g_stat(path, &status), ==, 0);
    g_assert_cmpint(status.st_mode & 0777, ==, 0600);
    g_assert_cmpint(g_stat(folder, &status), ==, 0);
    g_assert_cmpint(status.st_mode & 0777, ==, 0700);
}

static void test_full_disk(void)
{
    begin();
    world_wait(DUEL_SECOND);
    guint sent = alice->sent->len;
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){.rlim_cur = 100, .rlim_max = usual.rlim_max});
    user_click(alice);
    g_autofree char *first = g_strdup(user_view(alice)->trouble);
    world_wait(2 * DUEL_ANSWER_TIME);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_status(alice, "The game is paused until it can be saved.");
    g_assert_cmpstr(user_view(alice)->trouble, ==, first);
    g_assert_false(user_view(alice)->can_claim);
    g_assert_cmpuint(alice->sent->len, ==, sent);
    assert_contains(user_view(alice)->trouble, "Nothing is sent until the game can be saved.");

    world_wait(5 * DUEL_SECOND);
    g_assert_null(user_view(alice)->trouble);
    g_assert_cmpint(user_view(alice)->pending_move, ==, FIELD_NO_CELL);
    assert_goes_on(alice, bob);
}

static char *restart_with_change(const char *path, const char *old, const char *new)
{
    user_stop_core(alice);
    g_autofree char *contents = NULL;
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    GString *changed = g_string_new(contents);
    g_assert_cmpuint(g_string_replace(changed, old, new, 1), ==, 1);
    g_assert_true(g_file_set_contents(path, changed->str, -1, NULL));
    user_start_core(alice);
    user_stop_core(bob);
    user_start_core(bob);
    world_wait(DUEL_MINUTE);
    g_assert_cmpuint(alice->matches->len, ==, 0);
    return g_string_free(changed, FALSE);
}

static void assert_file_is(const char *path, const char *wanted)
{
    g_autofree char *contents = NULL;
    g_assert_true(g_file_get_contents(path, &contents, NULL, NULL));
    g_assert_cmpstr(contents, ==, wanted);
}

static void test_damaged_file(void)
{
    begin();
    g_autofree char *path = path_of(alice, bob);
    g_autofree char *damaged = restart_with_change(path, "\ncells=A", "\ncells=B");
    assert_contains(alice->problems->str, "is damaged");
    g_autofree char *aside = g_strconcat(path, ".damaged", NULL);
    assert_file_is(aside, damaged);
}

/* Ends alice's process as kill -9 would, and zeros that much of her file. */
static void kill_and_damage(const char *path, gsize start, gsize length)
{
    g_autofree char *left = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(path, &left, &size, NULL));
    g_assert_cmpuint(start + length, <=, size);
    user_stop_core(alice);
    memset(left + start, 0, length);
    g_assert_true(g_file_set_contents(path, left, (gssize)size, NULL));
    user_start_core(alice);
}

static void test_click_is_stored_in_place(void)
{
    begin();
    g_autofree char *path = path_of(alice, bob);
    GStatBuf before, after;
    g_assert_cmpint(g_stat(path, &before), ==, 0);
    g_autoptr(GMappedFile) held = g_mapped_file_new(path, FALSE, NULL); /* keeps its inode taken */
    assert_click_is_stored(path);
    g_assert_cmpint(g_stat(path, &after), ==, 0);
    g_assert_cmpuint(after.st_ino, ==, before.st_ino);
}

static void test_one_damaged_slot_costs_nothing(void)
{
    begin();
    g_autofree char *path = path_of(alice, bob);
    for (gsize slot = 0; slot < 4; slot++) {
        kill_and_damage(path, slot * 4096, 4096);
        assert_goes_on(alice, bob);
    }
    g_assert_cmpuint(alice->problems->len, ==, 0);
}

static void test_three_damaged_slots_are_refused(void)
{
    begin();
    g_autofree char *path = path_of(alice, bob);
    kill_and_damage(path, 0, (gsize)3 * 4096);
    world_wait(DUEL_MINUTE);
    g_assert_cmpuint(alice->matches->len, ==, 0);
    assert_contains(alice->problems->str, "is damaged");
}

static void test_file_that_was_removed_is_written_again(void)
{
    begin();
    g_autofree char *path = path_of(alice, bob);
    g_assert_cmpint(g_unlink(path), ==, 0);
    assert_click_is_stored(path);
}

static void test_newer_file(void)
{
    begin();
    g_autofree char *path = path_of(alice, bob);
    g_autofree char *newer =
        restart_with_change(path, "version=" G_STRINGIFY(STORE_VERSION), "version=99");
    assert_contains(alice->problems->str, "newer version");
    g_assert_true(strchr(alice->problems->str, '\n')[1] == '\0');
    assert_file_is(path, newer);
}

static void install_sample(const char *name, const char *account, const char *peer, const char *id)
{
    g_autofree char *text = NULL;
    gsize size = 0;
    g_assert_true(g_file_get_contents(g_test_get_filename(G_TEST_DIST, "data", name, NULL), &text,
                                      &size, NULL));
    g_autofree char *folder = duel_folder_path(account, DUELS_OPEN);
    g_autofree char *path = duel_file_path(account, DUELS_OPEN, peer, id);
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(g_file_set_contents(path, text, (gssize)size, NULL));
}

/* Both sides of one duel as the first release stored them, with a click still unanswered. */
static void test_version_1_files(void)
{
    static const char id[] = "b85f5fb27a44a1567e431bec474c8087";
    install_sample("duel-v1-a.state", "alice@test", "bob@test", id);
    install_sample("duel-v1-b.state", "bob@test", "alice@test", id);
    alice = world_user("alice@test/desk");
    bob = world_user("bob@test/desk");
    world_settle();
    g_assert_cmpuint(position_field(&user_view(bob)->position)->clicks, ==, 8);
    g_assert_cmpstr(user_view(bob)->names[PLAYER_A], ==, "alice");
    assert_goes_on(alice, bob);
}

static void test_version_1_is_migrated(void)
{
    g_autoptr(GKeyFile) file =
        store_peek(g_test_get_filename(G_TEST_DIST, "data", "duel-v1-a.state", NULL), NULL);
    g_assert_true(g_key_file_has_key(file, "Duel", "close-reason", NULL));
    g_assert_false(g_key_file_has_key(file, "Duel", "closure", NULL));
}

/* Two bots' game of Four in a Row, killed after five moves. One file is in slots. */
static void test_version_3_files(void)
{
    static const char id[] = "0c4a3dc130b23c6b3cb93f212538be8e";
    install_sample("duel-v3-a.state", "alice@localhost", "bob@localhost", id);
    install_sample("duel-slots-v1.state", "bob@localhost", "alice@localhost", id);
    alice = world_user("alice@localhost/desk");
    bob = world_user("bob@localhost/desk");
    world_wait(DUEL_SECOND);
    g_assert_cmpstr(user_view(bob)->position.rules->id, ==, "four");
    g_assert_cmpuint(user_view(bob)->position.moves, ==, 5);
    match_move(user_match(bob), 6);
    world_wait(DUEL_SECOND);
    g_assert_cmpuint(user_view(alice)->position.moves, ==, 6);
    g_assert_cmpint(user_view(alice)->position.last_move, ==, 6);
}

static void strip_keys(const User *user, const User *peer, const char *id)
{
    static const char *const keys[] = {"sees-presence", "address",     "field",       "watchable",
                                       "a-draw-offer",  "returned-at", "adjourned-at"};
    DuelName kept = duel_name(peer->bare, id);
    g_autoptr(Store) store = store_open(user->bare, &kept, NULL);
    g_autoptr(GKeyFile) file = store_read(store, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        g_assert_true(g_key_file_remove_key(file, MATCH_GROUP, keys[i], NULL) ||
                      g_key_file_remove_key(file, "Duel", keys[i], NULL));
    g_assert_true(store_write(store, file, DUELS_OPEN, NULL));
    g_key_file_remove_key(file, "Duel", "a-counter", NULL);
    g_assert_null(duel_load(file));
}

static void test_missing_keys_have_defaults(void)
{
    begin();
    g_autofree char *id = g_strdup(user_view(alice)->id);
    user_stop_core(alice);
    strip_keys(alice, bob, id);
    user_start_core(alice);
    assert_goes_on(alice, bob);
    g_assert_cmpuint(alice->problems->len, ==, 0);
}

static void test_other_client_takes_over(void)
{
    alice = world_user("alice@test/desk");
    bob = world_user("bob@test/desk");
    User *second = world_user("bob@test/second");
    world_challenge(alice, bob);
    world_settle();
    match_accept(user_match(bob), FALSE);
    match_accept(user_match(second), FALSE);
    assert_goes_on(alice, bob);
    user_stop_core(bob);
    user_disconnect(bob);
    world_wait(5 * DUEL_SECOND);
    assert_goes_on(alice, second);
}

static void test_board_stays_closed(void)
{
    begin();
    match_release(user_match(bob));
    Match *put_away = user_match(bob);
    while (user_view(alice)->can_move) {
        world_wait(10 * DUEL_SECOND);
        user_click(alice);
        world_wait(DUEL_SECOND);
    }
    core_resume(bob->core, bob->bare, "alice@test/phone");
    world_wait(DUEL_SECOND);
    g_assert_true(user_match(bob) == put_away);
    assert_contains(bob->notes->str, "alice has played on, and it is your turn");
    world_challenge(bob, alice);
    assert_goes_on(alice, bob);
}

static void test_sweeping(void)
{
    begin();
    g_autofree char *open = path_of(alice, bob);
    g_autofree char *left = g_strconcat(open, ".AB12CD", NULL);
    g_autofree char *damaged = g_strconcat(open, ".damaged", NULL);
    g_assert_true(g_file_set_contents(left, "", 0, NULL) &&
                  g_file_set_contents(damaged, "", 0, NULL));
    g_autofree char *pictures = state_file_path("pictures");
    g_autofree char *picture = g_build_filename(pictures, "a.png.AB12CD", NULL);
    g_assert_true(g_mkdir(pictures, 0700) == 0 && g_file_set_contents(picture, "", 0, NULL));
    User *carol = world_user("carol@test/desk");
    world_challenge(alice, carol);
    match_cancel(user_match(alice));
    const char *id = user_view(alice)->id;

    gint64 now = g_get_real_time() / G_USEC_PER_SEC;
    sweep_files(alice->bare, now + SWEEP_TEMPORARY_SECONDS / 2);
    g_assert_true(g_file_test(left, G_FILE_TEST_EXISTS));
    sweep_files(alice->bare, now + SWEEP_SETTLED_SECONDS / 2);
    g_assert_false(g_file_test(left, G_FILE_TEST_EXISTS) ||
                   g_file_test(picture, G_FILE_TEST_EXISTS));
    g_assert_true(duel_file_exists(alice->bare, carol->bare, id));
    sweep_files(alice->bare, now + 2 * (gint64)SWEEP_SETTLED_SECONDS);
    g_assert_false(duel_file_exists(alice->bare, carol->bare, id));
    g_assert_true(g_file_test(open, G_FILE_TEST_EXISTS) &&
                  g_file_test(damaged, G_FILE_TEST_EXISTS));
}

static void add_tests(void)
{
    world_add_test("/storing/dropped-connection", test_dropped_connection);
    world_add_test("/storing/days-later", test_both_return_days_later_on_new_resources);
    world_add_test("/storing/new-resource", test_new_resource_while_the_old_looks_online);
    world_add_test("/storing/missed-presence", test_asks_for_presence_that_it_missed);
    world_add_test("/storing/one-client-drives", test_one_client_drives);
    world_add_test("/storing/both-clients-accept", test_both_clients_accept);
    world_add_test("/storing/no-display", test_left_alone_without_a_display);
    world_add_test("/storing/choice-is-stored", test_choice_is_stored_while_peer_is_away);
    world_add_test("/storing/kept-for-later", test_kept_for_later);
    world_add_test("/storing/secrets-are-private", test_secrets_are_private);
    world_add_test("/storing/full-disk", test_full_disk);
    world_add_test("/storing/damaged-file", test_damaged_file);
    world_add_test("/storing/in-place", test_click_is_stored_in_place);
    world_add_test("/storing/one-damaged-slot", test_one_damaged_slot_costs_nothing);
    world_add_test("/storing/three-damaged-slots", test_three_damaged_slots_are_refused);
    world_add_test("/storing/removed-file", test_file_that_was_removed_is_written_again);
    world_add_test("/storing/newer-file", test_newer_file);
    world_add_test("/storing/version-1-files", test_version_1_files);
    world_add_test("/storing/version-3-files", test_version_3_files);
    world_add_test("/storing/version-1-is-migrated", test_version_1_is_migrated);
    world_add_test("/storing/missing-keys", test_missing_keys_have_defaults);
    world_add_test("/storing/other-client-takes-over", test_other_client_takes_over);
    world_add_test("/storing/board-stays-closed", test_board_stays_closed);
    world_add_test("/storing/sweeping", test_sweeping);
}

int main(int argc, char **argv)
{
    return world_main(argc, argv, add_tests);
}
