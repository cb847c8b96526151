/* What follows from a set of facts, whoever signed them and whatever they meant by it. */
#include <string.h>

#include "protocol/evening/overview.h"
#include "protocol/game/attributes.h"

#define ROOM "games@rooms.test"
#define DATE 1800000000
#define STRANGER TOURNAMENT_MOST

static Signer *signers[TOURNAMENT_MOST + 1];
static PublicKey keys[TOURNAMENT_MOST + 1];
static Ledger *ledger;
static Overview *overview;
static FactRef call;
static FactRef start;
static guint8 duels;

static FactRef sign_at(guint who, XmlNode *element, gint64 date)
{
    Fact *fact = fact_sign(element, signers[who], ROOM, date);
    FactRef ref = fact->ref;
    if (ledger_wants(ledger, fact, DATE))
        ledger_add(ledger, fact);
    else
        fact_free(fact);
    return ref;
}

static void enter(guint who, gint64 date)
{
    XmlNode *entry = fact_element_new(FACT_ENTRY);
    attribute_set_id(entry, "call", &call);
    sign_at(who, entry, date);
}

static FactRef sign_start(guint who, guint players, const GameTerms *terms)
{
    XmlNode *element = fact_element_new(FACT_START);
    attribute_set_id(element, "call", &call);
    game_terms_write(terms, element);
    attribute_set_bytes(element, "players", (const guint8 *)keys, players * sizeof *keys);
    return sign_at(who, element, DATE);
}

static void begin(guint players, guint best_of)
{
    g_clear_pointer(&ledger, ledger_free);
    ledger = ledger_new();
    GameTerms terms = GAME_TERMS_CLASSIC;
    terms.best_of = best_of;
    XmlNode *element = fact_element_new(FACT_CALL);
    game_terms_write(&terms, element);
    attribute_set_number(element, "places", players);
    call = sign_at(0, element, DATE);
    for (guint i = 0; i < players; i++)
        enter(i, DATE);
    start = sign_start(0, players, &terms);
}

/* About the latest duel. `winner` is "A", "B", "" for a draw, or NULL while it goes on. */
static void say(guint who, const char *side, guint against, const char *winner, guint a_score)
{
    XmlNode *game = fact_element_new(FACT_GAME);
    attribute_set_id(game, "duel", &(GameId){{duels}});
    attribute_set_id(game, "in", &start);
    attribute_set_key(game, "against", &keys[against]);
    xml_set(game, "side", side);
    xml_set(game, "how", winner ? "field" : NULL);
    xml_set(game, "winner", winner && *winner ? winner : NULL);
    attribute_set_number(game, "a", a_score);
    attribute_set_number(game, "b", 5);
    sign_at(who, game, DATE + duels);
}

static void play(guint a, guint b, const char *winner, guint a_score)
{
    duels++;
    say(a, "A", b, winner, a_score);
    say(b, "B", a, winner, a_score);
}

static void notice(guint who, guint absent)
{
    XmlNode *element = fact_element_new(FACT_ABSENT);
    attribute_set_id(element, "in", &start);
    attribute_set_key(element, "who", &keys[absent]);
    attribute_set_number(element, "entry", DATE);
    sign_at(who, element, DATE);
}

static const Tournament *tournament(void)
{
    g_clear_pointer(&overview, overview_free);
    overview = overview_new(ledger, &keys[0], DATE);
    g_assert_cmpuint(overview->tournaments->len, ==, 1);
    return &g_array_index(overview->tournaments, Tournament, 0);
}

/* Each row as the player's number and the points. */
static const char *table(void)
{
    static char text[128];
    const Tournament *now = tournament();
    *text = '\0';
    for (guint i = 0; i < now->count; i++) {
        g_autofree char *points = points_to_text(now->table[i].halves);
        g_autofree char *row = g_strdup_printf("%s%d:%s", i ? " " : "",
                                               tournament_find(now, &now->table[i].key), points);
        g_strlcat(text, row, sizeof text);
    }
    return text;
}

static void test_schedules_are_fair(void)
{
    for (guint players = TOURNAMENT_FEWEST; players <= TOURNAMENT_MOST; players++) {
        begin(players, 1);
        const Tournament *now = tournament();
        g_assert_cmpuint(now->pairing_count, ==, players * (players - 1) / 2);
        for (guint one = 0; one < players; one++) {
            guint starts = 0;
            guint rounds = 0;
            for (guint other = 0; other < players; other++) {
                if (other == one)
                    continue;
                const Pairing *pairing = tournament_pairing(now, one, other);
                g_assert_cmpuint(pairing->round, <=, players - 1 + players % 2);
                g_assert_false(rounds >> pairing->round & 1);
                rounds |= 1U << pairing->round;
                starts += pairing_starter(pairing) == one;
            }
            g_assert_cmpint(ABS(2 * (int)starts - (int)(players - 1)), <=, 1);
        }
    }
}

static void test_tie_breaks(void)
{
    begin(3, 1);
    play(0, 1, "", 5);
    play(1, 2, "", 5);
    play(2, 0, "", 5);
    g_assert_cmpstr(table(), ==, "0:1 1:1 2:1");
    g_assert_cmpint(tournament()->tie_break, ==, TIE_BREAK_ENTRY);

    begin(3, 1);
    play(0, 1, "A", 6);
    play(1, 2, "A", 10);
    play(2, 0, "A", 8);
    g_assert_cmpstr(table(), ==, "1:1 0:1 2:1");
    g_assert_cmpint(tournament()->tie_break, ==, TIE_BREAK_MARGIN);

    begin(4, 1);
    play(1, 0, "A", 6);
    play(0, 2, "A", 10);
    play(0, 3, "A", 10);
    play(1, 2, "A", 6);
    play(3, 1, "A", 10);
    play(2, 3, "A", 6);
    g_assert_cmpstr(table(), ==, "1:2 0:2 2:1 3:1");
    g_assert_cmpint(tournament()->tie_break, ==, TIE_BREAK_DIRECT);

    begin(4, 1);
    play(0, 1, "", 5);
    play(0, 2, "", 5);
    play(0, 3, "A", 10);
    play(1, 2, "A", 6);
    play(1, 3, "", 5);
    play(2, 3, "A", 6);
    g_assert_cmpstr(table(), ==, "1:2 0:2 2:1.5 3:0.5");
    g_assert_cmpint(tournament()->tie_break, ==, TIE_BREAK_STRENGTH);
    g_assert_cmpint(tournament()->stage, ==, TOURNAMENT_FINISHED);
}

static void test_a_series_is_one_point(void)
{
    begin(3, 3);
    play(0, 1, "A", 10);
    g_assert_cmpstr(table(), ==, "0:0 2:0 1:0");
    g_assert_cmpuint(pairing_starter(tournament_pairing(tournament(), 0, 1)), ==, 1);
    play(1, 0, "B", 0);
    play(0, 1, "B", 0);
    g_assert_cmpstr(table(), ==, "0:1 2:0 1:0");
    g_assert_cmpuint(tournament_pairing(tournament(), 0, 1)->games, ==, 2);
}

static void test_nobody_invents_a_result(void)
{
    begin(3, 1);
    duels++;
    say(1, "A", 2, "A", 10);
    say(STRANGER, "B", 1, "A", 10);
    g_assert_cmpstr(table(), ==, "0:0 1:0 2:0");
    g_assert_cmpuint(overview->results->len, ==, 0);

    say(2, "B", 1, NULL, 0);
    g_assert_cmpstr(table(), ==, "0:0 1:0 2:0");
    g_assert_cmpint(g_array_index(overview->results, Result, 0).state, ==, RESULT_UNCONFIRMED);
    g_assert_cmpuint(overview->table->len, ==, 0);

    play(1, STRANGER, "A", 10);
    notice(STRANGER, 2);
    sign_start(1, 3, &GAME_TERMS_CLASSIC);
    g_assert_cmpstr(table(), ==, "0:0 1:0 2:0");
    g_assert_false(tournament_is_out(tournament(), 2));
}

static void test_nobody_alters_a_result(void)
{
    begin(3, 1);
    play(1, 2, "A", 10);
    say(2, "B", 1, "B", 0);
    say(2, "B", 1, "A", 6);
    say(2, "B", 1, NULL, 0);
    say(1, "A", 2, "A", 19);
    g_assert_cmpstr(table(), ==, "1:1 0:0 2:0");
    g_assert_cmpint(tournament()->table[0].margin, ==, 5);
}

static void test_signatures_bind_all(void)
{
    begin(3, 1);
    const Fact *fact = ledger_find(ledger, &call);
    g_assert_true(fact_is_signed(fact, ROOM));
    g_assert_false(fact_is_signed(fact, "other@rooms.test"));
    g_autoptr(XmlNode) element = xml_copy(fact->element);
    xml_set(element, "places", "4");
    g_autoptr(Fact) altered = fact_read(element);
    g_assert_false(fact_is_signed(altered, ROOM));
}

static void test_a_dispute_gives_no_points(void)
{
    begin(3, 1);
    duels++;
    say(1, "A", 2, "A", 10);
    say(2, "B", 1, "B", 1);
    g_assert_cmpstr(table(), ==, "0:0 1:0 2:0");
    g_assert_cmpint(g_array_index(overview->results, Result, 0).state, ==, RESULT_DISPUTED);
    g_assert_cmpint(tournament_pairing(tournament(), 1, 2)->state, ==, PAIRING_PLAYED);
}

static void test_walkovers_last_while_one_is_away(void)
{
    begin(3, 1);
    play(0, 1, "B", 1);
    notice(1, 2);
    g_assert_cmpstr(table(), ==, "1:2 2:0 0:0");
    g_assert_cmpint(tournament()->stage, ==, TOURNAMENT_RUNNING);
    notice(0, 2);
    g_assert_cmpstr(table(), ==, "1:2 0:1 2:0");
    g_assert_cmpint(tournament()->stage, ==, TOURNAMENT_FINISHED);
    enter(2, DATE + 1);
    g_assert_cmpstr(table(), ==, "1:1 2:0 0:0");
}

static void test_one_nick_two_keys(void)
{
    begin(3, 1);
    for (guint i = 0; i < 3; i++) {
        XmlNode *name = fact_element_new(FACT_NAME);
        xml_set(name, "nick", i ? "bob" : "al\nice");
        sign_at(i, name, DATE);
    }
    tournament();
    g_assert_cmpstr(overview_name(overview, &keys[0]), ==, "al ice");
    g_assert_true(g_str_has_prefix(overview_name(overview, &keys[1]), "bob#"));
    g_assert_cmpstr(overview_name(overview, &keys[1]), !=, overview_name(overview, &keys[2]));
}

static void test_the_evening_passes(void)
{
    begin(3, 1);
    duels = 0;
    play(0, 1, "A", 10);
    g_autoptr(Overview) next_day = overview_new(ledger, &keys[0], DATE + LEDGER_SHOWING_TIME + 1);
    g_assert_cmpuint(next_day->results->len + next_day->tournaments->len, ==, 0);
    g_assert_false(ledger_lapse(ledger, DATE + LEDGER_SHOWING_TIME + 1));
    g_assert_true(ledger_lapse(ledger, DATE + LEDGER_KEEPING_TIME + 1));
    g_assert_cmpuint(ledger_size(ledger), ==, 0);
    g_assert_cmpuint(ledger_digest(ledger), ==, 0);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (guint i = 0; i < G_N_ELEMENTS(signers); i++) {
        signers[i] = signer_new(&(PrivateKey){{(guint8)i}});
        keys[i] = signer_public_key(signers[i]);
    }
    g_test_add_func("/tournament/schedules", test_schedules_are_fair);
    g_test_add_func("/tournament/tie-breaks", test_tie_breaks);
    g_test_add_func("/tournament/series", test_a_series_is_one_point);
    g_test_add_func("/tournament/inventing", test_nobody_invents_a_result);
    g_test_add_func("/tournament/altering", test_nobody_alters_a_result);
    g_test_add_func("/tournament/signatures", test_signatures_bind_all);
    g_test_add_func("/tournament/dispute", test_a_dispute_gives_no_points);
    g_test_add_func("/tournament/walkovers", test_walkovers_last_while_one_is_away);
    g_test_add_func("/tournament/names", test_one_nick_two_keys);
    g_test_add_func("/tournament/lapsing", test_the_evening_passes);
    return g_test_run();
}
