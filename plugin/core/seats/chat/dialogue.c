#include "plugin/core/seats/chat/dialogue.h"

#include <string.h>

#include "plugin/core/seats/chat/board-text.h"
#include "plugin/core/seats/chat/narration.h"

/* A server that delivers twice does so within a few messages. */
#define REMEMBERED_IDS 32
#define ID_DIGITS 16
#define INBOX_LIMIT 16

typedef struct {
    GuestInput input;
    char *id;
    gsize played; /* bytes of its moves */
} Heard;

struct Dialogue {
    Player guest;
    Player reader; /* the guest, unless the whole room reads */

    /* Stored. */
    Told told;
    gboolean wants_text;
    GQueue ids; /* digests, since a guest chooses the ids and their length */

    gboolean dirty;
    GQueue inbox; /* of Heard */
    char *answer;
    gboolean answers_with_board;
    gboolean asks_for_picture;
    guint answers;
    gint64 answers_since;
};

void dialogue_follow(Dialogue *dialogue, const Dialogue *last)
{
    dialogue->wants_text = last->wants_text;
    dialogue->dirty = TRUE;
    dialogue->told.how_to_move = last->told.how_to_move;
    for (const GList *id = last->ids.head; id; id = id->next)
        g_queue_push_tail(&dialogue->ids, g_strdup(id->data));
}

static void heard_free(void *data)
{
    Heard *heard = data;
    g_free(heard->id);
    g_free(heard);
}

void dialogue_free(Dialogue *dialogue)
{
    g_queue_clear_full(&dialogue->ids, g_free);
    g_queue_clear_full(&dialogue->inbox, heard_free);
    g_free(dialogue->answer);
    g_free(dialogue);
}

static char *digest(const char *id)
{
    char *digits = g_compute_checksum_for_string(G_CHECKSUM_SHA256, id, -1);
    digits[ID_DIGITS] = '\0';
    return digits;
}

gboolean dialogue_has_heard(const Dialogue *dialogue, const char *id)
{
    g_autofree char *wanted = id ? digest(id) : NULL;
    return id && g_list_find_custom(dialogue->ids.head, wanted, (GCompareFunc)g_strcmp0);
}

static void remember(Dialogue *dialogue, const char *id)
{
    if (!id)
        return;
    g_queue_push_tail(&dialogue->ids, digest(id));
    if (dialogue->ids.length > REMEMBERED_IDS)
        g_free(g_queue_pop_head(&dialogue->ids));
    dialogue->dirty = TRUE;
}

void dialogue_hear(Dialogue *dialogue, const GuestInput *input, const char *id)
{
    if (input->meaning == GUEST_CONVERSATION || dialogue->inbox.length >= INBOX_LIMIT)
        return;
    Heard *heard = g_new(Heard, 1);
    *heard = (Heard){.input = *input, .id = g_strdup(id)};
    g_queue_push_tail(&dialogue->inbox, heard);
}

static gboolean may_answer(Dialogue *dialogue, gint64 now)
{
    if (ABS(now - dialogue->answers_since) >= DUEL_MINUTE) {
        dialogue->answers_since = now;
        dialogue->answers = 0;
    }
    return dialogue->answers++ < DIALOGUE_ANSWERS_PER_MINUTE;
}

/* Takes `line` over. */
static void answer(Dialogue *dialogue, char *line, gint64 now)
{
    if (may_answer(dialogue, now))
        dialogue->answer = line;
    else
        g_free(line);
}

/* FALSE once the message is used up. Only its first move can be out of turn: the rest were a guess
 * at how the turn would go. */
static gboolean play_move(Dialogue *dialogue, Duel *duel, Heard *heard, gint64 now)
{
    const Position *position = duel_position(duel);
    if (heard->played == 0 && !guest_moves_fit(heard->input.moves, position))
        return FALSE;
    if (duel_turn(duel) != dialogue->guest) {
        if (heard->played == 0)
            answer(dialogue, guest_narration_out_of_turn(duel), now);
        return FALSE;
    }
    const char *rest = heard->input.moves + heard->played;
    Move move = 0;
    char *why = NULL;
    if (position->rules->read_move(position, &rest, &move, &why) != READ_MOVE) {
        answer(dialogue, why, now);
        return FALSE;
    }
    duel_move(duel, dialogue->guest, move, now);
    heard->played = (gsize)(rest - heard->input.moves) + (*rest == ' ');
    return *rest != '\0';
}

static void obey_in_play(Dialogue *dialogue, Duel *duel, const Heard *heard, gint64 now)
{
    GuestMeaning meaning = heard->input.meaning;
    if (meaning == GUEST_RESIGN) {
        duel_resign(duel, dialogue->guest, now);
    } else if (meaning == GUEST_DRAW) {
        duel_propose(duel, dialogue->guest, PROPOSAL_DRAW, now);
    } else if (meaning == GUEST_HELP) {
        answer(dialogue, guest_narration_help(duel), now);
    } else if (meaning >= GUEST_PLAY && meaning <= GUEST_PICTURE) {
        dialogue->answers_with_board = may_answer(dialogue, now);
        dialogue->asks_for_picture = meaning == GUEST_PICTURE;
    }
}

/* At a table, that of the guest who opened it. */
static gboolean is_own_side(const Dialogue *dialogue, const Duel *duel)
{
    return dialogue->guest == duel_state(duel)->me;
}

/* What concerns both players is said in a room only once. */
static gboolean speaks_for_both(const Dialogue *dialogue, const Duel *duel)
{
    return dialogue->reader != PLAYER_NONE || is_own_side(dialogue, duel);
}

static void obey_invited(Dialogue *dialogue, Duel *duel, const Heard *heard, gint64 now)
{
    GuestMeaning meaning = heard->input.meaning;
    if (meaning == GUEST_NO || meaning == GUEST_RESIGN)
        duel_close(duel, CLOSE_DECLINED);
    else if ((meaning == GUEST_YES || meaning == GUEST_PLAY) && !is_own_side(dialogue, duel))
        duel_peer_accepts(duel, NULL, now);
    else if (meaning == GUEST_HELP)
        answer(dialogue, guest_narration_invitation(duel, dialogue->reader), now);
}

static gboolean has_remark(const Dialogue *dialogue, const Duel *duel)
{
    g_autoptr(Remark) remark = dialogue_next(dialogue, duel);
    return remark != NULL;
}

static gboolean is_in_mid_move(const Dialogue *dialogue)
{
    return dialogue->inbox.head && ((const Heard *)dialogue->inbox.head->data)->played > 0;
}

/* FALSE once the message is used up. */
static gboolean obey(Dialogue *dialogue, Duel *duel, Heard *heard, gint64 now)
{
    GuestMeaning meaning = heard->input.meaning;
    Stage stage = duel_state(duel)->stage;
    gboolean is_in_play = stage == STAGE_STARTED && !duel_is_over(duel);
    if (meaning == GUEST_TEXT || meaning == GUEST_PICTURE) {
        dialogue->wants_text = meaning == GUEST_TEXT;
        dialogue->dirty = TRUE;
    }
    if (is_in_play && meaning == GUEST_MOVES)
        return play_move(dialogue, duel, heard, now);
    if (is_in_play)
        obey_in_play(dialogue, duel, heard, now);
    else if (stage == STAGE_CALLING)
        obey_invited(dialogue, duel, heard, now);
    return FALSE;
}

gboolean dialogue_act(Dialogue *dialogue, Duel *duel, gint64 now)
{
    Heard *heard = g_queue_peek_head(&dialogue->inbox);
    /* Each message is answered before the next is read, as if they had come slowly. */
    if (!heard || duel_is_behind(duel) || has_remark(dialogue, duel))
        return FALSE;
    gboolean is_copy = heard->played == 0 && dialogue_has_heard(dialogue, heard->id);
    if (heard->played == 0 && !is_copy)
        remember(dialogue, heard->id);
    if (is_copy || !obey(dialogue, duel, heard, now))
        heard_free(g_queue_pop_head(&dialogue->inbox));
    return TRUE;
}

static void remark_before_start(const Dialogue *dialogue, const Duel *duel, Remark *remark)
{
    const DuelState *state = duel_state(duel);
    if (state->stage == STAGE_CALLING && !remark->told.rules && speaks_for_both(dialogue, duel)) {
        remark->line = guest_narration_invitation(duel, dialogue->reader);
        remark->told.rules = TRUE;
    } else if (state->stage == STAGE_CLOSED && !state->calling && !remark->told.end) {
        remark->line = guest_narration_request_refused();
        remark->told.end = TRUE;
    }
}

static void remark_on_draw_offer(const Dialogue *dialogue, const Duel *duel, Remark *remark)
{
    int moves = (int)duel_position(duel)->moves;
    for (Player by = PLAYER_A; by <= PLAYER_B && remark->told.draw_offer != moves; by++) {
        if (duel_offer_stands(duel, by, PROPOSAL_DRAW) &&
            (dialogue->reader != PLAYER_NONE || by != dialogue->guest)) {
            remark->line = guest_narration_draw_offer(duel, dialogue->reader, by);
            remark->told.draw_offer = moves;
        }
    }
}

gboolean dialogue_owes_ending(const Dialogue *dialogue, const Duel *duel)
{
    return duel_is_over(duel) && !dialogue->told.end && speaks_for_both(dialogue, duel);
}

static void remark_in_play(const Dialogue *dialogue, const Duel *duel, Remark *remark)
{
    const Position *position = duel_position(duel);
    Player reader = dialogue->reader;
    Told *told = &remark->told;
    guint since = (guint)MAX(told->clicks, 0);
    gboolean has_news = told->clicks != (int)position->moves;
    gboolean is_guests_turn = duel_turn(duel) == dialogue->guest;
    if (duel_is_over(duel)) {
        if (!dialogue_owes_ending(dialogue, duel))
            return;
        /* A resignation or a draw leaves the board as the room has last seen it. */
        has_news &= reader != PLAYER_NONE || position->standing.is_over;
        if (has_news && position->moves > 0)
            remark->board = guest_narration_board(duel, reader, since);
        remark->line = guest_narration_result(duel, reader);
        told->end = TRUE;
    } else if (!told->rules && !duel_state(duel)->terms.is_rematch && reader != PLAYER_NONE) {
        remark->line = guest_narration_welcome(duel, reader);
        told->rules = TRUE;
        return;
    } else if ((has_news && is_guests_turn) || dialogue->answers_with_board) {
        remark->board = guest_narration_board(duel, reader, since);
        if (is_guests_turn && !told->how_to_move && speaks_for_both(dialogue, duel)) {
            remark->line = guest_narration_how_to_move(duel, reader);
            told->how_to_move = TRUE;
        }
    } else if (has_news && reader != PLAYER_NONE &&
               (position->moves == 0 || position->last_by == reader)) {
        remark->line = guest_narration_turn_over(duel, reader, since);
    } else {
        remark_on_draw_offer(dialogue, duel, remark);
        return;
    }
    told->clicks = (int)position->moves;
}

Remark *dialogue_next(const Dialogue *dialogue, const Duel *duel)
{
    if (duel_is_behind(duel) || is_in_mid_move(dialogue))
        return NULL;
    g_autoptr(Remark) remark = g_new0(Remark, 1);
    remark->told = dialogue->told;
    remark->wants_text = dialogue->wants_text;
    remark->asks_for_picture = dialogue->asks_for_picture;
    if (dialogue->answer)
        remark->line = g_strdup(dialogue->answer);
    else if (duel_state(duel)->stage == STAGE_STARTED)
        remark_in_play(dialogue, duel, remark);
    else
        remark_before_start(dialogue, duel, remark);
    guest_make_plain(remark->line);
    return remark->board || remark->line ? g_steal_pointer(&remark) : NULL;
}

void dialogue_delivered(Dialogue *dialogue, const Remark *remark)
{
    dialogue->dirty |= memcmp(&dialogue->told, &remark->told, sizeof(Told)) != 0;
    dialogue->told = remark->told;
    dialogue->answers_with_board = dialogue->asks_for_picture = FALSE;
    g_clear_pointer(&dialogue->answer, g_free);
}

void remark_free(Remark *remark)
{
    g_clear_pointer(&remark->board, board_free);
    g_free(remark->line);
    g_free(remark);
}

gboolean dialogue_is_quiet(const Dialogue *dialogue, const Duel *duel)
{
    return !dialogue->inbox.head && !duel_is_behind(duel) && !has_remark(dialogue, duel);
}

gboolean dialogue_needs_storing(const Dialogue *dialogue)
{
    return dialogue->dirty;
}

void dialogue_stored(Dialogue *dialogue)
{
    dialogue->dirty = FALSE;
}

/* Every one is an int. A key that is missing keeps its value from before. */
static const struct {
    const char *key;
    gsize offset;
} numbers[] = {
    {"wants-text", offsetof(Dialogue, wants_text)},
    {"told-rules", offsetof(Dialogue, told.rules)},
    {"told-how-to-move", offsetof(Dialogue, told.how_to_move)},
    {"told-clicks", offsetof(Dialogue, told.clicks)},
    {"told-draw-offer", offsetof(Dialogue, told.draw_offer)},
    {"told-end", offsetof(Dialogue, told.end)},
};

void dialogue_save(const Dialogue *dialogue, GKeyFile *file, const char *group)
{
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        g_key_file_set_integer(file, group, numbers[i].key,
                               G_STRUCT_MEMBER(int, dialogue, numbers[i].offset));
    const char *ids[REMEMBERED_IDS];
    gsize count = 0;
    for (const GList *id = dialogue->ids.head; id; id = id->next)
        ids[count++] = id->data;
    g_key_file_set_string_list(file, group, "heard", ids, count);
}

Dialogue *dialogue_load(GKeyFile *file, const char *group, Player guest, gboolean in_public)
{
    Dialogue *dialogue = g_new(Dialogue, 1);
    *dialogue = (Dialogue){.guest = guest,
                           .reader = in_public ? PLAYER_NONE : guest,
                           .told = {.clicks = -1, .draw_offer = -1}};
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (g_key_file_has_key(file, group, numbers[i].key, NULL))
            G_STRUCT_MEMBER(int, dialogue, numbers[i].offset) =
                g_key_file_get_integer(file, group, numbers[i].key, NULL);
    }
    g_auto(GStrv) ids = g_key_file_get_string_list(file, group, "heard", NULL, NULL);
    for (gsize i = 0; ids && ids[i] && i < REMEMBERED_IDS; i++)
        g_queue_push_tail(&dialogue->ids, g_strdup(ids[i]));
    return dialogue;
}
