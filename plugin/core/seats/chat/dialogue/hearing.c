/* The half of a dialogue that turns a guest's lines into moves, offers and answers. */
#include "plugin/core/seats/chat/dialogue/dialogue-internal.h"

#include <string.h>

/* More than an archive brings of one game. Past it the oldest line goes, which is the stalest. */
#define INBOX_LIMIT 64

static void queue_up(Dialogue *dialogue, const Heard *heard)
{
    if (dialogue->inbox.length >= INBOX_LIMIT)
        g_free(g_queue_pop_nth(&dialogue->inbox, 1));
    g_queue_push_tail(&dialogue->inbox, g_memdup2(heard, sizeof *heard));
}

void dialogue_hear(Dialogue *dialogue, const GuestInput *input, const LineMark *mark, Reply reply)
{
    queue_up(dialogue, &(Heard){.input = *input, .mark = *mark, .reply = reply});
}

void dialogue_interrupt(Dialogue *dialogue, const LineMark *mark)
{
    queue_up(dialogue, &(Heard){.mark = *mark, .is_owners = TRUE});
}

gboolean dialogue_is_new_line(const Dialogue *dialogue, const LineMark *mark)
{
    return heard_log_check(dialogue->log, mark, FALSE) == LINE_NEW;
}

gboolean dialogue_note_line(Dialogue *dialogue, const LineMark *mark)
{
    if (!dialogue_is_new_line(dialogue, mark))
        return FALSE;
    heard_log_add(dialogue->log, mark);
    dialogue->dirty = TRUE;
    return TRUE;
}

static gboolean may_answer(Dialogue *dialogue, gint64 now)
{
    if (ABS(now - dialogue->answers_since) >= DUEL_MINUTE) {
        dialogue->answers_since = now;
        dialogue->answers = 0;
    }
    return dialogue->answers++ < DIALOGUE_ANSWERS_PER_MINUTE;
}

/* Takes `line` over. Of lines that come together, only the last is answered. */
static void answer(Dialogue *dialogue, char *line, gint64 now)
{
    if (dialogue->answer || may_answer(dialogue, now)) {
        g_free(dialogue->answer);
        dialogue->answer = line;
        dialogue->dirty = TRUE;
    } else {
        g_free(line);
    }
}

/* Once for each position, since the other end may be a program that answers everything. */
static void hint(Dialogue *dialogue, const Duel *duel, char *line, gint64 now)
{
    int moves = (int)duel_position(duel)->moves;
    if (dialogue->hinted == moves) {
        g_free(line);
        return;
    }
    dialogue->hinted = moves;
    dialogue->dirty = TRUE;
    answer(dialogue, line, now);
}

static gboolean answers_us(const Dialogue *dialogue, const Heard *heard)
{
    return dialogue->asked_at != NOT_ASKED &&
           !line_mark_is_before(&heard->mark, dialogue->asked_at);
}

static void suggest(Dialogue *dialogue, const Heard *heard, gint64 now)
{
    g_free(dialogue->suggestion);
    dialogue->suggestion = g_strdup(heard->input.moves);
    dialogue->suggested_at = now;
    dialogue->is_interrupted = FALSE;
    answer(dialogue, guest_narration_suggestion(heard->input.moves), now);
}

/* The first move of a line that may not have been meant for this board, or as a move at all. */
static void query_move(Dialogue *dialogue, const Duel *duel, const Heard *heard, Novelty novelty,
                       gint64 now)
{
    const Position *position = duel_position(duel);
    const char *rest = heard->input.moves;
    Move move = 0;
    g_autofree char *why = NULL;
    if (position->rules->read_move(position, &rest, &move, &why) == READ_MOVE)
        suggest(dialogue, heard, now);
    else if (novelty == LINE_NEW && answers_us(dialogue, heard))
        answer(dialogue, g_steal_pointer(&why), now);
}

/* FALSE once the message is used up. */
static gboolean play_move(Dialogue *dialogue, Duel *duel, Heard *heard, gint64 now)
{
    const Position *position = duel_position(duel);
    const char *rest = heard->input.moves + heard->played;
    Move move = 0;
    char *why = NULL;
    if (position->rules->read_move(position, &rest, &move, &why) != READ_MOVE) {
        answer(dialogue, why ? why : guest_narration_how_to_move(duel, dialogue->guest), now);
        return FALSE;
    }
    duel_move(duel, dialogue->guest, move, now);
    heard_log_note_played(dialogue->log, &heard->mark);
    g_clear_pointer(&dialogue->suggestion, g_free);
    g_clear_pointer(&dialogue->answer, g_free);
    dialogue->dirty = TRUE;
    heard->played = (gsize)(rest - heard->input.moves) + (*rest == ' ');
    return *rest != '\0';
}

/* Nothing else can be meant where the guest is alone with a program, or names our message. */
static gboolean is_about_game(const Dialogue *dialogue, const Heard *heard)
{
    return heard->reply == REPLY_TO_GAME ||
           (dialogue->circumstances.faces_computer && !dialogue->in_public);
}

static void hint_at_moving(Dialogue *dialogue, const Duel *duel, const Heard *heard, gint64 now)
{
    if (duel_turn(duel) == dialogue->guest && answers_us(dialogue, heard))
        hint(dialogue, duel, guest_narration_how_to_move(duel, dialogue_reader(dialogue)), now);
}

static gboolean obey_moves(Dialogue *dialogue, Duel *duel, Heard *heard, Novelty novelty,
                           gint64 now)
{
    gboolean is_plain = heard->input.meaning == GUEST_MOVES && !heard->mark.is_unproven;
    gboolean may_be_talk = dialogue->in_public || dialogue->is_interrupted;
    if (!guest_moves_fit(heard->input.moves, duel_position(duel))) {
        if (is_about_game(dialogue, heard) || (is_plain && !may_be_talk))
            hint_at_moving(dialogue, duel, heard, now);
    } else if (duel_turn(duel) != dialogue->guest) {
        if (is_plain && novelty == LINE_NEW)
            answer(dialogue, guest_narration_out_of_turn(duel), now);
    } else if (is_plain && novelty == LINE_NEW && answers_us(dialogue, heard)) {
        return play_move(dialogue, duel, heard, now);
    } else {
        query_move(dialogue, duel, heard, novelty, now);
    }
    return FALSE;
}

static gboolean follows_our_question(const Dialogue *dialogue, const Heard *heard)
{
    return heard->reply == REPLY_NONE ? !dialogue->is_interrupted : heard->reply == REPLY_TO_GAME;
}

static gboolean answers_suggestion(const Dialogue *dialogue, const Duel *duel, const Heard *heard)
{
    return dialogue->suggestion && duel_turn(duel) == dialogue->guest &&
           dialogue->asked_at != NOT_ASKED && follows_our_question(dialogue, heard) &&
           !line_mark_is_before(&heard->mark, dialogue->suggested_at);
}

static gboolean obey_yes_or_no(Dialogue *dialogue, Duel *duel, Heard *heard, gint64 now)
{
    if (!answers_suggestion(dialogue, duel, heard))
        return FALSE;
    g_autofree char *moves = g_steal_pointer(&dialogue->suggestion);
    if (heard->input.meaning == GUEST_NO) {
        answer(dialogue, guest_narration_how_to_move(duel, dialogue_reader(dialogue)), now);
        return FALSE;
    }
    g_strlcpy(heard->input.moves, moves, sizeof heard->input.moves);
    return play_move(dialogue, duel, heard, now);
}

static gboolean obey_in_play(Dialogue *dialogue, Duel *duel, Heard *heard, Novelty novelty,
                             gint64 now)
{
    switch (heard->input.meaning) {
    case GUEST_MOVES:
    case GUEST_ATTEMPT:
        return obey_moves(dialogue, duel, heard, novelty, now);
    case GUEST_YES:
    case GUEST_NO:
        return obey_yes_or_no(dialogue, duel, heard, now);
    case GUEST_RESIGN:
        duel_resign(duel, dialogue->guest, now);
        break;
    case GUEST_DRAW:
        duel_propose(duel, dialogue->guest, PROPOSAL_DRAW, now);
        break;
    case GUEST_HELP:
        answer(dialogue, guest_narration_help(duel), now);
        break;
    case GUEST_PLAY:
    case GUEST_BOARD:
    case GUEST_TEXT:
    case GUEST_PICTURE:
        dialogue->answers_with_board |= may_answer(dialogue, now);
        dialogue->asks_for_picture = heard->input.meaning == GUEST_PICTURE;
        break;
    default:
        if (is_about_game(dialogue, heard))
            hint_at_moving(dialogue, duel, heard, now);
    }
    return FALSE;
}

static void obey_invited(Dialogue *dialogue, Duel *duel, const Heard *heard, gint64 now)
{
    GuestMeaning meaning = heard->input.meaning;
    gboolean is_invited = !dialogue_is_own_side(dialogue, duel);
    gboolean is_answer = answers_us(dialogue, heard) && follows_our_question(dialogue, heard);
    if (meaning == GUEST_RESIGN || (meaning == GUEST_NO && is_answer)) {
        duel_close(duel, CLOSE_DECLINED);
    } else if (is_invited && (meaning == GUEST_PLAY || (meaning == GUEST_YES && is_answer))) {
        duel_peer_accepts(duel, NULL, now);
        dialogue->asked_at = NOT_ASKED;
        dialogue->hinted = -1;
    } else if (!is_invited && (meaning == GUEST_HELP || meaning == GUEST_PLAY)) {
        answer(dialogue, guest_narration_invited(duel), now);
    } else if (meaning == GUEST_HELP) {
        answer(dialogue,
               guest_narration_invitation(duel, dialogue_reader(dialogue),
                                          dialogue->circumstances.only_deals),
               now);
    } else if (is_invited && dialogue->told.rules &&
               (meaning == GUEST_YES || meaning == GUEST_MOVES || meaning == GUEST_BOARD)) {
        hint(dialogue, duel, guest_narration_invitation_stands(duel), now);
    }
}

static void note_interruption(Dialogue *dialogue, const Heard *heard)
{
    if (dialogue->is_interrupted || !answers_us(dialogue, heard))
        return;
    dialogue->is_interrupted = dialogue->dirty = TRUE;
}

/* FALSE once the message is used up. */
static gboolean obey(Dialogue *dialogue, Duel *duel, Heard *heard, gint64 now)
{
    GuestMeaning meaning = heard->input.meaning;
    Stage stage = duel_state(duel)->stage;
    gboolean is_in_play = stage == STAGE_STARTED && !duel_is_over(duel);
    /* Only a line's first move can be out of turn: the rest were a guess at how the turn would go.
     */
    if (heard->played > 0)
        return is_in_play && duel_turn(duel) == dialogue->guest &&
               play_move(dialogue, duel, heard, now);
    gboolean is_move = meaning == GUEST_MOVES || meaning == GUEST_ATTEMPT;
    Novelty novelty = heard_log_check(dialogue->log, &heard->mark, is_move);
    if (novelty == LINE_COPY)
        return FALSE;
    if (meaning != GUEST_CONVERSATION) {
        heard_log_add(dialogue->log, &heard->mark);
        dialogue->dirty = TRUE;
    }
    if (heard->mark.is_unproven && !is_move) {
        if (meaning != GUEST_CONVERSATION && answers_us(dialogue, heard))
            answer(dialogue, guest_narration_send_again(), now);
        return FALSE;
    }
    if (meaning == GUEST_TEXT || meaning == GUEST_PICTURE)
        dialogue->wants_text = meaning == GUEST_TEXT;
    if (novelty == LINE_EDIT_OF_MOVE && is_move && is_in_play)
        answer(dialogue, guest_narration_edit_too_late(), now);
    else if (is_in_play && novelty != LINE_EDIT_OF_MOVE)
        return obey_in_play(dialogue, duel, heard, novelty, now);
    else if (stage == STAGE_CALLING)
        obey_invited(dialogue, duel, heard, now);
    return FALSE;
}

/* What the guest's last move did is put into words before the opponent's next one covers it. */
static gboolean note_turn_over(Dialogue *dialogue, const Duel *duel)
{
    const Position *position = duel_position(duel);
    if (duel_state(duel)->stage != STAGE_STARTED || duel_is_over(duel) ||
        duel_turn(duel) == dialogue->guest || dialogue->asked_at == NOT_ASKED)
        return FALSE;
    dialogue->asked_at = NOT_ASKED;
    g_clear_pointer(&dialogue->suggestion, g_free);
    dialogue->dirty = TRUE;
    if (dialogue->in_public || position->moves == 0 || position->last_by != dialogue->guest ||
        dialogue->told.clicks == (int)position->moves)
        return TRUE;
    g_autoptr(Board) board =
        guest_narration_board(duel, dialogue->guest, (guint)MAX(dialogue->told.clicks, 0));
    g_free(dialogue->report);
    dialogue->report = dialogue->circumstances.is_quiet ? NULL : g_steal_pointer(&board->news);
    dialogue->told.clicks = (int)position->moves;
    return TRUE;
}

/* Against another Parlour, a move waits until that has answered the last one. */
static gboolean must_wait(const Duel *duel, const Heard *heard)
{
    return heard->input.meaning == GUEST_MOVES && duel_pending_move(duel) != NO_MOVE &&
           !duel_is_over(duel) && heard->played > 0;
}

gboolean dialogue_act(Dialogue *dialogue, Duel *duel, gint64 now)
{
    if (duel_is_behind(duel))
        return FALSE;
    if (note_turn_over(dialogue, duel))
        return TRUE;
    /* Whoever follows the game elsewhere sees their turn come. */
    if (dialogue->circumstances.is_quiet && dialogue->asked_at == NOT_ASKED &&
        duel_can_move(duel, dialogue->guest)) {
        dialogue->asked_at = MAX(duel_state(duel)->progress_at, NOT_ASKED + 1);
        dialogue->dirty = TRUE;
    }
    Heard *heard = g_queue_peek_head(&dialogue->inbox);
    if (!heard || must_wait(duel, heard))
        return FALSE;
    if (heard->is_owners)
        note_interruption(dialogue, heard);
    if (heard->is_owners || !obey(dialogue, duel, heard, now))
        g_free(g_queue_pop_head(&dialogue->inbox));
    return TRUE;
}
