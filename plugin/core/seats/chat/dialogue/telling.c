/* The half of a dialogue that says what the guest does not know yet. */
#include "plugin/core/seats/chat/dialogue/dialogue-internal.h"

#include "plugin/core/seats/chat/dialogue/board-text.h"

/* What concerns both players is said in a room only once. */
static gboolean speaks_for_both(const Dialogue *dialogue, const Duel *duel)
{
    return !dialogue->in_public || dialogue_is_own_side(dialogue, duel);
}

static void remark_before_start(const Dialogue *dialogue, const Duel *duel, Remark *remark)
{
    const DuelState *state = duel_state(duel);
    gboolean is_inviter = !dialogue->in_public && dialogue_is_own_side(dialogue, duel);
    if (is_inviter && state->stage == STAGE_CALLING && !remark->told.rules) {
        remark->line = guest_narration_invited(duel);
        remark->told.rules = remark->asks_guest = TRUE;
    } else if (is_inviter && state->stage == STAGE_CLOSED && !remark->told.end) {
        remark->line = guest_narration_not_taken_up(duel);
        remark->told.end = TRUE;
    } else if (state->stage == STAGE_CALLING && !remark->told.rules &&
               speaks_for_both(dialogue, duel)) {
        remark->line = guest_narration_invitation(duel, dialogue_reader(dialogue),
                                                  dialogue->circumstances.only_deals);
        remark->told.rules = remark->asks_guest = TRUE;
    } else if (state->stage == STAGE_CLOSED && !state->calling && !remark->told.end) {
        remark->line = guest_narration_request_refused();
        remark->told.end = TRUE;
    } else {
        remark->line = g_strdup(dialogue->answer);
    }
}

static void remark_on_draw_offer(const Dialogue *dialogue, const Duel *duel, Remark *remark)
{
    int moves = (int)duel_position(duel)->moves;
    for (Player by = PLAYER_A; by <= PLAYER_B && remark->told.draw_offer != moves; by++) {
        if (duel_offer_stands(duel, by, PROPOSAL_DRAW) &&
            (!dialogue->in_public || by != dialogue->guest)) {
            remark->line = guest_narration_draw_offer(duel, dialogue_reader(dialogue), by);
            remark->told.draw_offer = moves;
        }
    }
}

static void add_board(const Dialogue *dialogue, const Duel *duel, Remark *remark)
{
    remark->board =
        guest_narration_board(duel, dialogue_reader(dialogue), (guint)MAX(remark->told.clicks, 0));
    if (dialogue->report && remark->told.clicks != (int)duel_position(duel)->moves) {
        g_autofree char *news = remark->board->news;
        remark->board->news = g_strjoin(" ", dialogue->report, news, NULL);
    }
    remark->told.clicks = (int)duel_position(duel)->moves;
}

gboolean dialogue_owes_ending(const Dialogue *dialogue, const Duel *duel)
{
    return duel_is_over(duel) && !dialogue->told.end && speaks_for_both(dialogue, duel);
}

static void remark_on_ending(const Dialogue *dialogue, const Duel *duel, Remark *remark)
{
    const Position *position = duel_position(duel);
    if (!dialogue_owes_ending(dialogue, duel))
        return;
    /* A resignation or a draw leaves the board as the room has last seen it. */
    gboolean has_news = remark->told.clicks != (int)position->moves && position->moves > 0 &&
                        (!dialogue->in_public || position->standing.is_over);
    if (has_news && !dialogue->circumstances.is_quiet)
        add_board(dialogue, duel, remark);
    remark->line = guest_narration_result(duel, &dialogue->circumstances.so_far);
    remark->told.clicks = (int)position->moves;
    remark->told.end = TRUE;
}

static void remark_with_board(const Dialogue *dialogue, const Duel *duel, Remark *remark)
{
    add_board(dialogue, duel, remark);
    remark->asks_guest = duel_turn(duel) == dialogue->guest;
    remark->line = g_strdup(dialogue->answer);
    if (!remark->line && remark->asks_guest && !remark->told.how_to_move &&
        speaks_for_both(dialogue, duel)) {
        remark->line = guest_narration_how_to_move(duel, dialogue_reader(dialogue));
        remark->told.how_to_move = TRUE;
    }
}

/* The opponent's turn is told of only where the next board may be long in coming. */
static gboolean owes_turn_over(const Dialogue *dialogue, const Duel *duel)
{
    return !dialogue->in_public && !dialogue->circumstances.faces_computer &&
           duel_turn(duel) != dialogue->guest && (dialogue->report || dialogue->told.clicks < 0);
}

static void remark_in_play(const Dialogue *dialogue, const Duel *duel, Remark *remark)
{
    Told *told = &remark->told;
    int moves = (int)duel_position(duel)->moves;
    gboolean is_heard_here = !dialogue->circumstances.is_quiet;
    gboolean owes_board = duel_turn(duel) == dialogue->guest &&
                          (told->clicks != moves || dialogue->asked_at == NOT_ASKED);
    if (is_heard_here && !told->rules && !duel_state(duel)->terms.is_rematch &&
        !dialogue->in_public) {
        remark->line = guest_narration_welcome(duel, dialogue->circumstances.only_deals);
        told->rules = told->how_to_move = TRUE;
    } else if ((is_heard_here && owes_board) || dialogue->answers_with_board) {
        remark_with_board(dialogue, duel, remark);
    } else if (is_heard_here && owes_turn_over(dialogue, duel)) {
        remark->line = guest_narration_turn_over(duel, dialogue->report);
        told->clicks = MAX(told->clicks, 0);
    } else if (dialogue->answer) {
        remark->line = g_strdup(dialogue->answer);
    } else if (is_heard_here) {
        remark_on_draw_offer(dialogue, duel, remark);
    }
}

Remark *dialogue_next(const Dialogue *dialogue, const Duel *duel)
{
    if (duel_is_behind(duel) || dialogue_is_in_mid_move(dialogue))
        return NULL;
    g_autoptr(Remark) remark = g_new0(Remark, 1);
    remark->told = dialogue->told;
    remark->wants_text = dialogue->wants_text;
    remark->asks_for_picture = dialogue->asks_for_picture;
    /* A challenge between two Parlours is not settled in this chat. */
    if (duel_state(duel)->stage != STAGE_STARTED && !duel_is_local(duel))
        return NULL;
    if (duel_state(duel)->stage != STAGE_STARTED)
        remark_before_start(dialogue, duel, remark);
    else if (duel_is_over(duel))
        remark_on_ending(dialogue, duel, remark);
    else
        remark_in_play(dialogue, duel, remark);
    guest_make_plain(remark->line);
    return remark->board || remark->line ? g_steal_pointer(&remark) : NULL;
}

void dialogue_delivering(Dialogue *dialogue, const Remark *remark, gint64 now)
{
    gint64 since =
        remark && remark->asks_guest && dialogue->asked_at == NOT_ASKED ? now : NOT_ASKED;
    dialogue->dirty |= since != dialogue->asking_since;
    dialogue->asking_since = since;
}

void dialogue_delivered(Dialogue *dialogue, const Remark *remark)
{
    dialogue->asking_since = NOT_ASKED;
    dialogue->told = remark->told;
    if (remark->asks_guest && dialogue->asked_at == NOT_ASKED) {
        dialogue->asked_at = MAX(remark->shown_at, NOT_ASKED + 1);
        dialogue->is_interrupted = FALSE;
    }
    if (remark->board || !dialogue->circumstances.faces_computer)
        g_clear_pointer(&dialogue->report, g_free);
    dialogue->answers_with_board = dialogue->asks_for_picture = FALSE;
    g_clear_pointer(&dialogue->answer, g_free);
    dialogue->dirty = TRUE;
}

void remark_free(Remark *remark)
{
    g_clear_pointer(&remark->board, board_free);
    g_free(remark->line);
    g_free(remark);
}

void dialogue_untell(Dialogue *dialogue, const Duel *duel)
{
    Told *told = &dialogue->told;
    told->rules &= duel_state(duel)->stage != STAGE_CALLING;
    told->clicks = told->draw_offer = -1;
    told->end = FALSE;
    if (dialogue->suggestion && !dialogue->answer)
        dialogue->answer = guest_narration_suggestion(dialogue->suggestion);
    dialogue->asked_at = NOT_ASKED;
    dialogue->dirty = TRUE;
}

void dialogue_remind(Dialogue *dialogue, const Duel *duel)
{
    if (dialogue->answer)
        return;
    dialogue->answer = guest_narration_reminder(duel);
    dialogue->dirty = TRUE;
}

void dialogue_skip_ending(Dialogue *dialogue)
{
    dialogue->told.end = dialogue->dirty = TRUE;
}

gboolean dialogue_has_told_rules(const Dialogue *dialogue)
{
    return dialogue->told.rules;
}

gboolean dialogue_has_remark(const Dialogue *dialogue, const Duel *duel)
{
    g_autoptr(Remark) remark = dialogue_next(dialogue, duel);
    return remark != NULL;
}

gboolean dialogue_is_quiet(const Dialogue *dialogue, const Duel *duel)
{
    return !dialogue->inbox.head && !duel_is_behind(duel) && !dialogue_has_remark(dialogue, duel);
}
