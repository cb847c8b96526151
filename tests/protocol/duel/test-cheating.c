/* An honest A against a B who holds its own secrets and signs whatever it likes. */
#include <string.h>

#include "protocol/onlooker.h"
#include "tests/protocol/duel/driver.h"

#define HONEST PLAYER_A
#define CHEAT PLAYER_B

typedef struct {
    GRand *random;
    Duel *duels[2]; /* the cheat's is used only for as long as it plays fair */
    Entrant cheat;
    guint64 counter;
    gint64 now;
    guint released; /* the highest link that the honest side has sent */
} Table;

typedef struct {
    const Rules *rules;
    Player on_turn;
} Opening;

static void pump(Table *table, Player player, gboolean delivers, gboolean *has_sent)
{
    Duel *duel = table->duels[player];
    while (driver_deal(duel, table->now))
        ;
    g_free(duel_needs_storing(duel) ? driver_save(duel) : NULL);
    duel_stored(duel);
    for (XmlNode *element; (element = duel_next_message(duel, NULL, NULL, table->now));) {
        Message message;
        CloseReason refusal;
        g_assert_true(message_read(element, &message));
        if (player == HONEST && message.has_progress)
            table->released =
                MAX(table->released, message_progress(&message, duel_position(duel)->rules).count);
        if (!table->duels[CHEAT])
            table->duels[CHEAT] = duel_new_invitation(&message, table->now, &refusal);
        else if (delivers)
            duel_receive(table->duels[player_other(player)], &message, table->now);
        xml_free(element);
        *has_sent = TRUE;
    }
}

static void exchange(Table *table)
{
    for (gboolean has_sent = TRUE; has_sent;) {
        has_sent = FALSE;
        pump(table, HONEST, TRUE, &has_sent);
        pump(table, CHEAT, TRUE, &has_sent);
    }
}

static void let_honest_side_work(Table *table)
{
    gboolean has_sent = FALSE;
    pump(table, HONEST, FALSE, &has_sent);
}

static const DuelState *honest(const Table *table)
{
    return duel_state(table->duels[HONEST]);
}

static const Position *position(const Table *table)
{
    return duel_position(table->duels[HONEST]);
}

static Move legal_move(Table *table)
{
    Move move = 0;
    do
        move = driver_random_move(table->random, table->duels[HONEST]);
    while (move == position(table)->last_move);
    return move;
}

static void play_until_turn_of(Table *table, Player player)
{
    while (position(table)->moves < 4 || position(table)->standing.turn != player) {
        duel_move(table->duels[position(table)->standing.turn],
                  OWN(table->duels[position(table)->standing.turn]), legal_move(table), table->now);
        exchange(table);
    }
}

static void set_up(Table *table, gconstpointer data)
{
    const Opening *opening = data;
    *table = (Table){.random = g_rand_new_with_seed(7), .now = START_TIME, .counter = 1000};
    Entrant entrant = driver_entrant(table->random, "Honest");
    table->cheat = driver_entrant(table->random, "Cheat");
    Terms terms = {.game.rules = opening->rules, .watchable = TRUE};
    table->duels[HONEST] = duel_new_challenge(&(GameId){{1}}, HONEST, &terms, &entrant, table->now);
    duel_set_online(table->duels[HONEST], TRUE, table->now);
    let_honest_side_work(table);
    duel_set_online(table->duels[CHEAT], TRUE, table->now);
    duel_accept(table->duels[CHEAT], &table->cheat, TRUE, table->now);
    exchange(table);
    play_until_turn_of(table, opening->on_turn);
}

static void tear_down(Table *table, gconstpointer unused)
{
    duel_free(table->duels[HONEST]);
    duel_free(table->duels[CHEAT]);
    g_rand_free(table->random);
}

static Link cheat_link(const Table *table, guint index)
{
    return chain_descend(&honest(table)->id, CHEAT, &table->cheat.secret, CHAIN_LENGTH - index);
}

/* The honest side's first `count` clicks, then `cell` unless it is NO_MOVE. */
static Progress true_list(const Table *table, guint count, int cell)
{
    Progress list = {.count = count};
    memcpy(list.moves, duel_game(table->duels[HONEST])->moves, count * sizeof(Move));
    if (cell != NO_MOVE)
        list.moves[list.count++] = (Move)cell;
    list.link = cheat_link(table, list.count);
    return list;
}

static Progress next_move(Table *table)
{
    return true_list(table, honest(table)->count, (int)legal_move(table));
}

static XmlNode *compose(Table *table, MessageKind kind, const Progress *list, const char *how)
{
    g_autoptr(Signer) signer = signer_new(&table->cheat.key);
    XmlNode *element = message_new(kind, &honest(table)->id);
    message_set_progress(element, position(table)->rules, list->moves, list->count, &list->link);
    xml_set(element, "how", how);
    message_seal(element, CHEAT, ++table->counter, signer);
    return element;
}

static Receipt deliver(Table *table, XmlNode *element)
{
    Message message;
    g_assert_true(message_read(element, &message));
    Receipt receipt = duel_receive(table->duels[HONEST], &message, table->now);
    xml_free(element);
    let_honest_side_work(table);
    return receipt;
}

static void play(Table *table, Progress list)
{
    deliver(table, compose(table, MESSAGE_PLAY, &list, NULL));
}

static void end(Table *table, const char *how, guint count)
{
    Progress list = true_list(table, count, NO_MOVE);
    deliver(table, compose(table, MESSAGE_END, &list, how));
}

static void honest_click(Table *table)
{
    duel_move(table->duels[HONEST], OWN(table->duels[HONEST]), legal_move(table), table->now);
    let_honest_side_work(table);
}

static void assert_honest_wins(const Table *table, Ending ending, Fault fault)
{
    g_assert_cmpint(duel_outcome(table->duels[HONEST]).ending, ==, ending);
    g_assert_cmpint(duel_outcome(table->duels[HONEST]).winner, ==, HONEST);
    g_assert_cmpint(honest(table)->fault, ==, fault);
}

/* The cheat loses, the field stays, no new link leaves, and a proper move comes too late. */
static void assert_caught(Table *table, Progress list, Fault fault)
{
    guint released = table->released;
    guint clicks = position(table)->moves;
    play(table, list);
    assert_honest_wins(table, ENDING_FAULT, fault);
    if (honest(table)->resolved == honest(table)->count)
        play(table, next_move(table));
    g_assert_cmpuint(table->released, ==, released);
    g_assert_cmpuint(position(table)->moves, ==, clicks);
}

static void test_fair_move_is_taken(Table *table, gconstpointer unused)
{
    guint clicks = position(table)->moves;
    play(table, next_move(table));
    g_assert_cmpuint(position(table)->moves, ==, clicks + 1);
    g_assert_cmpuint(table->released, ==, clicks + 1);
}

static void test_wrong_link(Table *table, gconstpointer unused)
{
    Progress list = next_move(table);
    list.link.bytes[0] ^= 1;
    assert_caught(table, list, FAULT_LINK);
}

static void test_wrong_link_in_answer(Table *table, gconstpointer unused)
{
    honest_click(table);
    Progress list = true_list(table, honest(table)->count, NO_MOVE);
    list.link = cheat_link(table, list.count + 1);
    assert_caught(table, list, FAULT_LINK);
}

static void test_changed_cell(Table *table, gconstpointer unused)
{
    play(table, next_move(table));
    assert_caught(table, true_list(table, honest(table)->count - 1, (int)legal_move(table)),
                  FAULT_HISTORY);
}

static void test_rewritten_history(Table *table, gconstpointer unused)
{
    Progress list = next_move(table);
    list.moves[1] ^= 1;
    assert_caught(table, list, FAULT_HISTORY);
}

static void test_two_clicks_at_once(Table *table, gconstpointer unused)
{
    Progress list = next_move(table);
    list.moves[list.count++] = (Move)legal_move(table);
    list.link = cheat_link(table, list.count);
    assert_caught(table, list, FAULT_HISTORY);
}

static void test_out_of_turn(Table *table, gconstpointer unused)
{
    assert_caught(table, next_move(table), FAULT_TURN);
}

static void test_illegal_move(Table *table, gconstpointer unused)
{
    int move = position(table)->rules->has_unique_moves
                   ? position(table)->last_move
                   : (int)position_variant(position(table))->move_limit;
    assert_caught(table, true_list(table, honest(table)->count, move), FAULT_CELL);
}

static void test_second_answer(Table *table, gconstpointer unused)
{
    honest_click(table);
    Progress answer = true_list(table, honest(table)->count, NO_MOVE);
    play(table, answer);
    answer.link.bytes[31] ^= 1;
    assert_caught(table, answer, FAULT_LINK);
}

static void test_withheld_answer(Table *table, gconstpointer unused)
{
    honest_click(table);
    table->now += DUEL_ANSWER_TIME - 1;
    /* Old news is no progress, and does not put the claim off. */
    play(table, true_list(table, honest(table)->resolved, NO_MOVE));
    duel_claim(table->duels[HONEST], ++table->now);
    assert_honest_wins(table, ENDING_CLAIM, FAULT_NONE);
    end(table, "dispute", honest(table)->resolved);
    assert_honest_wins(table, ENDING_CLAIM, FAULT_NONE);
}

static void test_draw_after_own_peek(Table *table, gconstpointer unused)
{
    guint offered_at = honest(table)->count;
    duel_propose(table->duels[HONEST], OWN(table->duels[HONEST]), PROPOSAL_DRAW, table->now);
    play(table, next_move(table));
    end(table, "draw", offered_at);
    assert_honest_wins(table, ENDING_FAULT, FAULT_DRAW);
}

static void test_draw_after_peek_at_our_click(Table *table, gconstpointer unused)
{
    duel_propose(table->duels[HONEST], OWN(table->duels[HONEST]), PROPOSAL_DRAW, table->now);
    honest_click(table);
    duel_propose(table->duels[CHEAT], OWN(table->duels[CHEAT]), PROPOSAL_DRAW, table->now);
    gboolean has_sent = FALSE;
    pump(table, CHEAT, TRUE, &has_sent);
    g_assert_true(has_sent);
    g_assert_false(duel_is_over(table->duels[HONEST]));
    end(table, "draw", honest(table)->resolved);
    assert_honest_wins(table, ENDING_FAULT, FAULT_DRAW);
}

static void test_unoffered_draw(Table *table, gconstpointer unused)
{
    end(table, "draw", honest(table)->count);
    assert_honest_wins(table, ENDING_FAULT, FAULT_DRAW);
}

static void test_early_claim(Table *table, gconstpointer unused)
{
    table->now += DUEL_MOVE_TIME - DUEL_MINUTE;
    end(table, "claim", honest(table)->count);
    assert_honest_wins(table, ENDING_DISPUTE, FAULT_NONE);
}

static void test_claim_on_own_turn(Table *table, gconstpointer unused)
{
    table->now += 2 * DUEL_MOVE_TIME;
    end(table, "claim", honest(table)->count);
    assert_honest_wins(table, ENDING_DISPUTE, FAULT_NONE);
}

static void test_claim_after_peek(Table *table, gconstpointer unused)
{
    table->now += DUEL_MOVE_TIME - DUEL_MINUTE;
    honest_click(table);
    table->now += 2 * DUEL_MOVE_TIME;
    end(table, "claim", honest(table)->resolved);
    assert_honest_wins(table, ENDING_DISPUTE, FAULT_NONE);
}

static void test_claim_crosses_late_click(Table *table, gconstpointer unused)
{
    table->now += DUEL_MOVE_TIME;
    honest_click(table);
    end(table, "claim", honest(table)->resolved);
    g_assert_cmpint(duel_outcome(table->duels[HONEST]).winner, ==, CHEAT);
}

static void test_counterclaim(Table *table, gconstpointer unused)
{
    table->now += DUEL_MOVE_TIME;
    duel_claim(table->duels[HONEST], table->now);
    duel_note_absence(table->duels[HONEST], table->now += DUEL_MOVE_TIME);
    end(table, "claim", honest(table)->count);
    assert_honest_wins(table, ENDING_CLAIM, FAULT_NONE);
}

static void test_old_ack_ends_no_greeting(Table *table, gconstpointer unused)
{
    Duel *duel = table->duels[HONEST];
    XmlNode *ack = message_new(MESSAGE_ACK, &honest(table)->id);
    g_autoptr(Signer) signer = signer_new(&table->cheat.key);
    xml_set(ack, "of", "here");
    message_seal(ack, CHEAT, ++table->counter, signer);
    deliver(table, xml_copy(ack));
    duel_set_online(duel, FALSE, table->now);
    duel_set_online(duel, TRUE, table->now);
    duel_set_peer_around(duel, TRUE);
    deliver(table, ack);
    g_assert_cmpint(duel_deadline(duel), !=, DUEL_NEVER);
}

static void test_terms_stay(Table *table, gconstpointer unused)
{
    g_autoptr(Signer) signer = signer_new(&table->cheat.key);
    Progress list = next_move(table);
    XmlNode *element = compose(table, MESSAGE_PLAY, &list, NULL);
    game_terms_write(
        &(GameTerms){
            .rules = &minefield_rules, .variant = MINEFIELD_QUICK, .clock = 10, .best_of = 5},
        element);
    signer_sign(signer, element);
    deliver(table, element);
    g_assert_cmpuint(position(table)->moves, ==, list.count);
    g_assert_true(game_terms_are_classic(&honest(table)->terms.game));
    table->now += DUEL_ANSWER_TIME - DUEL_MINUTE / 2;
    end(table, "claim", honest(table)->count);
    assert_honest_wins(table, ENDING_DISPUTE, FAULT_NONE);
}

static void test_claim_while_adjourned(Table *table, gconstpointer unused)
{
    duel_propose(table->duels[HONEST], OWN(table->duels[HONEST]), PROPOSAL_ADJOURN, table->now);
    duel_propose(table->duels[CHEAT], OWN(table->duels[CHEAT]), PROPOSAL_ADJOURN, table->now);
    exchange(table);
    table->now += 2 * DUEL_MOVE_TIME;
    end(table, "claim", honest(table)->count);
    assert_honest_wins(table, ENDING_DISPUTE, FAULT_NONE);
}

static void test_false_accusation(Table *table, gconstpointer unused)
{
    end(table, "fault", honest(table)->count);
    assert_honest_wins(table, ENDING_DISPUTE, FAULT_NONE);
}

static void test_false_finish(Table *table, gconstpointer unused)
{
    end(table, "field", honest(table)->count);
    assert_honest_wins(table, ENDING_FAULT, FAULT_ENDING);
}

static void test_resignation_stands(Table *table, gconstpointer unused)
{
    duel_propose(table->duels[HONEST], OWN(table->duels[HONEST]), PROPOSAL_DRAW, table->now);
    end(table, "resign", honest(table)->count);
    end(table, "draw", honest(table)->count);
    assert_honest_wins(table, ENDING_RESIGN, FAULT_NONE);
}

static void assert_ignored(Table *table, XmlNode *element)
{
    guint released = table->released;
    g_assert_cmpint(deliver(table, element), ==, RECEIPT_IGNORED);
    g_assert_cmpuint(table->released, ==, released);
    g_assert_false(duel_is_over(table->duels[HONEST]));
}

static void test_forged_signature(Table *table, gconstpointer unused)
{
    Progress list = true_list(table, honest(table)->count, NO_MOVE);
    XmlNode *in_our_name = compose(table, MESSAGE_END, &list, "resign");
    g_autoptr(Signer) signer = signer_new(&table->cheat.key);
    message_seal(in_our_name, HONEST, 5000, signer);
    assert_ignored(table, in_our_name);

    Progress move = next_move(table);
    const char *const attributes[] = {"n", "added", "sig"};
    for (gsize i = 0; i < G_N_ELEMENTS(attributes); i++) {
        XmlNode *altered = compose(table, MESSAGE_PLAY, &move, NULL);
        xml_set(altered, attributes[i], "9999");
        assert_ignored(table, altered);
    }
    XmlNode *renamed = compose(table, MESSAGE_PLAY, &list, "resign");
    g_strlcpy(renamed->name, "end", sizeof "end");
    assert_ignored(table, renamed);
}

/* The cheat uses one key and one secret in both games. */
static void test_replay_from_another_game(Table *table, gconstpointer unused)
{
    Progress move = next_move(table);
    g_autoptr(Signer) signer = signer_new(&table->cheat.key);
    const GameId other = {{2}};
    XmlNode *element = compose(table, MESSAGE_PLAY, &move, NULL);
    attribute_set_id(element, "id", &other);
    signer_sign(signer, element);
    assert_ignored(table, xml_copy(element));
    attribute_set_id(element, "id", &honest(table)->id);
    assert_ignored(table, element);

    move.link = chain_descend(&other, CHEAT, &table->cheat.secret, CHAIN_LENGTH - move.count);
    assert_caught(table, move, FAULT_LINK);
}

static void test_onlooker_needs_both_signatures(Table *table, gconstpointer unused)
{
    Message message;
    g_autoptr(XmlNode) snapshot = duel_snapshot(table->duels[HONEST], "Honest", table->now);
    g_assert_true(message_read(snapshot, &message));
    g_autoptr(Onlooker) onlooker = onlooker_new(&message);
    Progress move = next_move(table);
    g_autoptr(XmlNode) unanswered = compose(table, MESSAGE_PLAY, &move, NULL);
    g_assert_true(message_read(unanswered, &message));
    g_assert_true(onlooker_receive(onlooker, &message));

    const Playthrough *seen = onlooker_game(onlooker);
    const Rules *rules = seen->position.rules;
    while (playthrough_is_behind(seen)) {
        void *prepared = rules->prepare ? rules->prepare(&seen->position, 0) : NULL;
        onlooker_step(onlooker, prepared);
        if (prepared)
            rules->free_prepared(prepared);
    }
    g_assert_cmpmem(&seen->position, sizeof(Position), position(table), sizeof(Position));
}

static void add(const char *name, Player on_turn, void (*test)(Table *, gconstpointer))
{
    static Opening openings[16][2];
    for (guint i = 0; rules_nth(i); i++) {
        g_autofree char *path = g_strconcat("/cheating/", rules_nth(i)->id, "/", name, NULL);
        openings[i][on_turn] = (Opening){rules_nth(i), on_turn};
        g_test_add(path, Table, &openings[i][on_turn], set_up, test, tear_down);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add("fair-move-is-taken", CHEAT, test_fair_move_is_taken);
    add("wrong-link", CHEAT, test_wrong_link);
    add("wrong-link-in-answer", HONEST, test_wrong_link_in_answer);
    add("changed-cell", CHEAT, test_changed_cell);
    add("rewritten-history", CHEAT, test_rewritten_history);
    add("two-clicks-at-once", CHEAT, test_two_clicks_at_once);
    add("out-of-turn", HONEST, test_out_of_turn);
    add("illegal-move", CHEAT, test_illegal_move);
    add("second-answer", HONEST, test_second_answer);
    add("withheld-answer", HONEST, test_withheld_answer);
    add("draw-after-own-peek", CHEAT, test_draw_after_own_peek);
    add("draw-after-peek-at-our-click", HONEST, test_draw_after_peek_at_our_click);
    add("unoffered-draw", CHEAT, test_unoffered_draw);
    add("early-claim", HONEST, test_early_claim);
    add("claim-on-own-turn", CHEAT, test_claim_on_own_turn);
    add("claim-after-peek", HONEST, test_claim_after_peek);
    add("claim-crosses-late-click", HONEST, test_claim_crosses_late_click);
    add("counterclaim", CHEAT, test_counterclaim);
    add("old-ack", HONEST, test_old_ack_ends_no_greeting);
    add("terms-stay", CHEAT, test_terms_stay);
    add("claim-while-adjourned", HONEST, test_claim_while_adjourned);
    add("false-accusation", CHEAT, test_false_accusation);
    add("false-finish", CHEAT, test_false_finish);
    add("resignation-stands", CHEAT, test_resignation_stands);
    add("forged-signature", CHEAT, test_forged_signature);
    add("replay-from-another-game", CHEAT, test_replay_from_another_game);
    add("onlooker-needs-both-signatures", CHEAT, test_onlooker_needs_both_signatures);
    return g_test_run();
}
