/* Opens every window of the game process in each of its states, on the mock world, and prints what
 * does not fit the screen. A new window needs a line here. */
#include <glib/gi18n.h>
#include <locale.h>

#include "plugin/games/puzzle/ui/window.h"
#include "plugin/shell/app/app.h"
#include "plugin/shell/app/settings-dialog.h"
#include "plugin/shell/duel/core-windows.h"
#include "plugin/shell/duel/watch-window.h"
#include "plugin/shell/home/home.h"
#include "plugin/shell/people/challenge-dialog.h"
#include "plugin/shell/practice/practice-window.h"
#include "plugin/shell/table/games.h"
#include "plugin/shell/table/replay/replay.h"
#include "plugin/shell/window/dialog.h"
#include "tests/core/world.h"
#include "tests/shell/fit/tour.h"

#define STEP_MS 250

extern const Game minefield_game, four_game, mastermind_game, mastermind_duel_game, puzzle_game;
extern const Rules mastermind_rules;

static User *alice; /* who has the windows */
static User *bob;

static void on_say(const char *account, PeerKind kind, const char *peer, const char *text,
                   const char *ticket, void *user)
{
    core_tell_fate(((User *)user)->core, account, ticket, FATE_LEFT);
}

static User *occupant(const char *nick)
{
    g_autofree char *local = g_ascii_strdown(nick, -1);
    g_autofree char *address = g_strconcat(local, "@example.org/desk", NULL);
    User *user = world_user(address);
    core_set_player_name(user->core, nick);
    user_join(user, nick);
    return user;
}

static void meet(void)
{
    static const Game *const games[] = {&minefield_game,       &four_game,   &mastermind_game,
                                        &mastermind_duel_game, &puzzle_game, NULL};
    app_init(games, NULL);
    /* Not before: GTK would fix the XDG folders ahead of the scratch ones. */
    g_assert_true(app_need_display());
    g_object_set(gtk_settings_get_default(), "gtk-enable-animations", FALSE, NULL);
    alice = occupant("Alexandra");
    bob = occupant("Konstantin");
    alice->host.say = on_say;
    core_windows_attach(alice->core);
    app_attach(alice->core);
}

static void part(void)
{
    tour_close_all();
    user_stop_core(alice);
}

static void look_at(GtkWidget *window, const char *game, const char *state)
{
    g_autofree char *scene = g_strjoin(", ", game, state, NULL);
    tour_look(window, scene);
}

static void play(User *one, User *other, guint moves)
{
    for (guint i = 0; i < moves && user_view(one)->phase == MATCH_PLAYING; i++) {
        User *mover = user_view(one)->can_move ? one : other;
        const Position *position = &user_view(mover)->position;
        match_move(user_match(mover), position_random_move(position, 37 * position->moves + 3));
        world_wait(STEP_MS);
    }
}

static void visit_review(GtkWidget *board, const Rules *rules)
{
    tour_activate(board, "review");
    GtkWidget *review = tour_next_window();
    look_at(review, rules->id, "review");
    if (rules != &mastermind_rules) {
        tour_activate(review, "previous");
        look_at(review, rules->id, "review, a step back");
    }
    if (rules == &minefield_rules)
        tour_visit_dialogs(review, "review", "retry");
    gtk_widget_destroy(review);
}

static void tour_practice(void)
{
    meet();
    const Rules *rules = NULL;
    for (guint i = 0; (rules = rules_nth(i)); i++) {
        practice_window_present(rules);
        GtkWidget *window = tour_next_window();
        look_at(window, rules->id, "practice");
        tour_visit_dialogs(window, rules->id, "menu statistics shortcuts");
        DuelTable *table = table_window_get_table(TABLE_WINDOW(window));
        const Scene *scene = duel_table_get_scene(table);
        while (!scene->can_move)
            g_main_context_iteration(NULL, TRUE);
        g_signal_emit_by_name(duel_table_get_board(table), "move-chosen",
                              position_random_move(&scene->position, 3));
        look_at(window, rules->id, "practice under way");
        if (i == 0)
            tour_visit_dialogs(window, rules->id, "rules about level::expert");
        tour_activate(window, "resign");
        GtkWidget *question = tour_next_window();
        look_at(question, rules->id, "resigning practice");
        gtk_dialog_response(GTK_DIALOG(question), DIALOG_ACCEPT);
        look_at(window, rules->id, "practice over");
        gtk_widget_destroy(window);
    }
    home_present();
    tour_visit("home after practice");
    part();
}

static void tour_series(const Rules *rules)
{
    GameTerms terms = {.rules = rules, .variant = rules->small_variant, .clock = 30, .best_of = 3};
    world.terms = terms;
    world_challenge(bob, alice);
    look_at(tour_next_window(), rules->id, "invitation");
    match_accept(user_match(alice), TRUE);
    GtkWidget *board = tour_next_window();
    look_at(board, rules->id, "duel");
    play(alice, bob, 12);
    look_at(board, rules->id, "duel under way");
    match_resign(user_match(bob));
    world_wait(STEP_MS);
    look_at(board, rules->id, "between games");
    world_wait(DUEL_MINUTE / 2);
    assert_phase(alice, MATCH_PLAYING);
    match_resign(user_match(alice));
    world_wait(DUEL_MINUTE / 2);
    play(alice, bob, MAX_MOVES);
    look_at(board, rules->id, "series over");
    visit_review(board, rules);
    match_release(user_match(bob));
    tour_close_all();
}

static void tour_duels(void)
{
    meet();
    for (guint i = 0; rules_nth(i); i++)
        tour_series(rules_nth(i));
    home_present();
    GtkWidget *home = tour_next_window();
    tour_look(home, "home after duels");
    tour_visit_dialogs(home, "home", "menu");
    part();
}

static void tour_offers(void)
{
    meet();
    world_start_room_duel(alice, bob, TRUE);
    GtkWidget *board = tour_next_window();
    world_play(user_match(alice), user_match(bob), 6);
    world_give_turn(alice, bob);
    tour_visit_dialogs(board, "duel", "menu resign new");
    gtk_window_close(GTK_WINDOW(board));
    tour_visit("leaving a duel");
    match_offer_draw(user_match(bob));
    tour_look(board, "a draw is offered");
    world_give_turn(bob, alice);
    match_offer_adjournment(user_match(bob));
    tour_look(board, "an adjournment is asked for");
    world_give_turn(alice, bob);
    world_wait(19 * DUEL_MINUTE / 2);
    /* The window counts down by the real clock. */
    g_signal_emit_by_name(user_match(alice), "changed");
    tour_look(board, "a claim is near");
    world_give_turn(bob, alice);
    world_wait(11 * DUEL_MINUTE);
    tour_look(board, "a claim is possible");
    user_disconnect(bob);
    tour_look(board, "the opponent has gone");
    user_connect(bob);
    user_join(bob, "Konstantin");
    world_wait(DUEL_MINUTE);
    match_resign(user_match(bob));
    tour_look(board, "duel over");
    visit_review(board, &minefield_rules);
    match_rematch(user_match(bob));
    tour_look(board, "a rematch is asked for");
    part();
}

static GtkWidget *call(const char *address, const char *scene)
{
    core_challenge(alice->core, alice->bare, PEER_CONTACT, address, NULL, FALSE, &world.terms);
    GtkWidget *window = tour_next_window();
    world_wait(7 * DUEL_SECOND);
    tour_look(window, scene);
    return window;
}

static void announce_lender(const char *address)
{
    g_autofree char *presence = g_strdup_printf("<presence from='%s'><lender xmlns='" NS_DUEL
                                                "' site='https://games.example.org/'/>"
                                                "</presence>",
                                                address);
    core_receive(alice->core, alice->bare, presence, TRUE);
}

static void tour_challenges(void)
{
    meet();
    challenge_dialog_present();
    tour_visit("new challenge");
    challenge_dialog_present_for(alice->bare, bob->bare, "Konstantin");
    tour_visit("new challenge to one");
    settings_dialog_present();
    tour_visit("settings");
    replay_open("/nonexistent/a game.duel");
    tour_visit("a refusal");
    call(bob->bare, "waiting");
    match_decline(user_match(bob));
    tour_close_all();
    core_set_sees_presence(alice->core, alice->bare, "absent@example.org", TRUE);
    GtkWidget *offline = call("absent@example.org", "waiting for someone offline");
    tour_press(offline, C_("field", "Classic"));
    tour_press(offline, _("Play by C_hat"));
    tour_look(offline, "waiting in the chat");
    g_assert_true(user_view(alice)->by_chat);
    g_assert_cmpuint(user_view(alice)->terms.variant, ==, MINEFIELD_CLASSIC);
    tour_close_all();
    call(world_user_without_parlour("guest@example.org/phone")->bare, "waiting for a guest");
    tour_close_all();

    announce_lender("bot@example.org/box");
    announce_lender("club@example.org/box");
    world_challenge(alice, world_user_without_parlour("visitor@example.org/phone"));
    GtkWidget *waiting = tour_next_window();
    world_wait(7 * DUEL_SECOND);
    tour_look(waiting, "waiting with a link");
    tour_press(waiting, _("Send a L_ink"));
    tour_visit("choosing a lender");
    settings_set_string(SETTING_LENDER, "https://games.example.org/ bot@example.org");
    g_signal_emit_by_name(user_match(alice), "changed");
    tour_look(waiting, "waiting with a chosen lender");
    tour_close_all();

    const char *nicks[] = {"Margarethe", "Wolfgang", "Yekaterina"};
    for (gsize i = 0; i < G_N_ELEMENTS(nicks); i++) {
        User *caller = occupant(nicks[i]);
        core_challenge(caller->core, caller->bare, PEER_OCCUPANT, ROOM "/Alexandra", NULL, TRUE,
                       &world.terms);
    }
    tour_visit("three invitations");
    part();
}

static void play_round(User **players, guint count, GtkWidget *room)
{
    for (guint i = 0; i < count; i++)
        lobby_choose(players[i]->lobby, evening_take_offer);
    world_wait(4 * DUEL_SECOND);
    GtkWidget *board = tour_next_window();
    tour_look(board, "a tournament's game");
    tour_look(room, "room in a round");
    const GPtrArray *listings = room_duels_listings(alice->room_duels);
    g_assert_cmpuint(listings->len, >, 0);
    watch_window_open(alice->room_duels, listings->pdata[listings->len - 1]);
    GtkWidget *watch = tour_next_window();
    world_wait(4 * DUEL_SECOND);
    tour_look(watch, "onlooker");
    for (guint i = 0; i < count; i++) {
        match_resign(user_match(players[i]));
        world_wait(4 * DUEL_SECOND);
    }
    tour_look(watch, "onlooker at the end");
    tour_look(board, "after a tournament's game");
    tour_look(room, "room after a round");
}

static void tour_room(void)
{
    meet();
    User *players[] = {alice, bob, occupant("Margarethe"), occupant("Wolfgang")};
    for (gsize i = 0; i < G_N_ELEMENTS(players); i++)
        core_open_lobby(players[i]->core, players[i]->bare, ROOM);
    GtkWidget *room = tour_next_window();
    world_wait(4 * DUEL_SECOND);
    GameTerms terms = {&minefield_rules, MINEFIELD_QUICK, .clock = 30, .best_of = 1};
    lobby_seek(bob->lobby, &terms, TRUE);
    world_wait(4 * DUEL_SECOND);
    tour_look(room, "room");
    lobby_call_tournament(bob->lobby, &terms, G_N_ELEMENTS(players), FALSE);
    world_wait(4 * DUEL_SECOND);
    tour_look(room, "room while a tournament gathers");
    for (gsize i = 0; i < G_N_ELEMENTS(players); i++) {
        lobby_choose(players[i]->lobby, evening_enter);
        world_wait(DUEL_SECOND);
    }
    tour_look(room, "room before a round");
    play_round(players, G_N_ELEMENTS(players), room);
    part();
}

static void tour_mastermind(void)
{
    meet();
    mastermind_game.open_daily();
    GtkWidget *window = tour_next_window();
    tour_look(window, "solo Mastermind");
    tour_visit_dialogs(window, "solo Mastermind", "menu shortcuts statistics share friend");
    tour_activate(window, "hint");
    tour_look(window, "solo Mastermind with a hint");
    tour_activate(window, "evaluate");
    tour_look(window, "solo Mastermind under way");
    tour_activate(window, "give-up");
    GtkWidget *question = tour_next_window();
    tour_look(question, "giving up");
    gtk_dialog_response(GTK_DIALOG(question), DIALOG_ACCEPT);
    tour_look(window, "solo Mastermind over");
    tour_visit_dialogs(window, "solo Mastermind", "review share-result");
    part();
}

static void await_play(PuzzleWindow *window)
{
    while (!window->play || !puzzle_play_takes_moves(window->play))
        g_main_context_iteration(NULL, TRUE);
}

static void tour_puzzle(void)
{
    meet();
    g_autofree char *path = g_build_filename(g_get_user_data_dir(), "Harbour.puzzle", NULL);
    g_assert_true(g_file_set_contents(path, "[Harbour]\ncols=2\nrows=2\n", -1, NULL));
    puzzle_game.open(path);
    GtkWidget *window = tour_next_window();
    PuzzleWindow *puzzle = PUZZLE_WINDOW(window);
    await_play(puzzle);
    tour_look(window, "puzzle");
    tour_visit_dialogs(window, "puzzle", "menu shortcuts new edit album bests");
    const PuzzleTile *tiles = puzzle->play->board.tiles;
    for (int cell = 0; !puzzle->play->complete; cell = (cell + 1) % 4) {
        if (tiles[cell].home != cell)
            g_signal_emit_by_name(puzzle->view, "cell-dragged", cell, (int)tiles[cell].home);
    }
    while (!puzzle->result)
        g_main_context_iteration(NULL, TRUE);
    tour_look(window, "puzzle solved");
    tour_visit_dialogs(window, "puzzle solved", "share bests");
    tour_activate(window, "daily");
    while (!puzzle_play_day(puzzle->play))
        g_main_context_iteration(NULL, TRUE);
    await_play(puzzle);
    tour_look(window, "puzzle of the day");
    tour_visit_dialogs(window, "puzzle of the day", "new");
    part();
}

static void add_tests(void)
{
    world_add_test("/windows/practice", tour_practice);
    world_add_test("/windows/duels", tour_duels);
    world_add_test("/windows/offers", tour_offers);
    world_add_test("/windows/challenges", tour_challenges);
    world_add_test("/windows/room", tour_room);
    world_add_test("/windows/mastermind", tour_mastermind);
    world_add_test("/windows/puzzle", tour_puzzle);
}

int main(int argc, char **argv)
{
    g_assert_nonnull(setlocale(LC_ALL, ""));
    bindtextdomain(GETTEXT_PACKAGE, g_getenv("PARLOUR_CATALOGUES"));
    bind_textdomain_codeset(GETTEXT_PACKAGE, "UTF-8");
    textdomain(GETTEXT_PACKAGE);
    return world_main(argc, argv, add_tests);
}
