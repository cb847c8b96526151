#include "protocol/guest/dialogue.h"

#include <string.h>

#include "protocol/guest/narration.h"

#define GROUP "Dialogue"
/* A server that delivers twice does so within a few messages. */
#define REMEMBERED_IDS 32
#define ID_DIGITS 16
#define INBOX_LIMIT 16

typedef struct {
    Player speaker;
    GuestInput input;
    char *id;
    guint played; /* of its cells */
} Heard;

struct Dialogue {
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

Dialogue *dialogue_new(void)
{
    Dialogue *dialogue = g_new0(Dialogue, 1);
    dialogue->told = (Told){.clicks = -1, .draw_offer = -1};
    return dialogue;
}

Dialogue *dialogue_new_after(const Dialogue *last)
{
    Dialogue *dialogue = dialogue_new();
    dialogue->wants_text = last->wants_text;
    dialogue->dirty = TRUE;
    dialogue->told.how_to_move = last->told.how_to_move;
    for (const GList *id = last->ids.head; id; id = id->next)
        g_queue_push_tail(&dialogue->ids, g_strdup(id->data));
    return dialogue;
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

void dialogue_hear(Dialogue *dialogue, Player speaker, const GuestInput *input, const char *id)
{
    if (input->meaning == GUEST_CONVERSATION || dialogue->inbox.length >= INBOX_LIMIT)
        return;
    Heard *heard = g_new(Heard, 1);
    *heard = (Heard){.speaker = speaker, .input = *input, .id = g_strdup(id)};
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

/* FALSE once the message is used up. Only its first cell can be a mistake worth a word: the rest
 * were a guess at how the turn would go. */
static gboolean play_cell(Dialogue *dialogue, Duel *duel, Heard *heard, gint64 now)
{
    const Field *field = duel_field(duel);
    gboolean is_first = heard->played == 0;
    TypedCell typed = heard->input.cells[heard->played++];
    guint column = (guint)(typed.letter - 'A');
    guint cell = (typed.number - 1U) * field->shape.columns + column;
    if (field->turn != heard->speaker) {
        if (is_first)
            answer(dialogue, guest_narration_out_of_turn(duel), now);
        return FALSE;
    }
    if (column >= field->shape.columns || typed.number < 1 || typed.number > field->shape.rows) {
        answer(dialogue, guest_narration_off_field(duel, typed), now);
        return FALSE;
    }
    if (!field_can_open(field, cell)) {
        answer(dialogue, guest_narration_already_open(typed), now);
        return FALSE;
    }
    duel_guest_click(duel, heard->speaker, cell, now);
    return heard->played < heard->input.count;
}

static void obey_in_play(Dialogue *dialogue, Duel *duel, const Heard *heard, gint64 now)
{
    GuestMeaning meaning = heard->input.meaning;
    if (meaning == GUEST_RESIGN) {
        duel_guest_resign(duel, heard->speaker, now);
    } else if (meaning == GUEST_DRAW) {
        duel_guest_offer_draw(duel, heard->speaker, now);
    } else if (meaning == GUEST_HELP) {
        answer(dialogue, guest_narration_help(duel), now);
    } else if (meaning != GUEST_YES && meaning != GUEST_NO) {
        dialogue->answers_with_board = may_answer(dialogue, now);
        dialogue->asks_for_picture = meaning == GUEST_PICTURE;
    }
}

static void obey_invited(Dialogue *dialogue, Duel *duel, const Heard *heard, gint64 now)
{
    GuestMeaning meaning = heard->input.meaning;
    if (meaning == GUEST_NO || meaning == GUEST_RESIGN)
        duel_close(duel, CLOSE_DECLINED);
    else if (meaning == GUEST_YES || guest_asks_to_play(meaning))
        duel_guest_accept(duel, NULL, now);
    else if (meaning == GUEST_HELP)
        answer(dialogue, guest_narration_invitation(duel), now);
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
    if (is_in_play && meaning == GUEST_CELLS)
        return play_cell(dialogue, duel, heard, now);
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
    if (!heard || duel_wants_deal(duel, NULL) || has_remark(dialogue, duel))
        return FALSE;
    gboolean is_copy = heard->played == 0 && dialogue_has_heard(dialogue, heard->id);
    if (heard->played == 0 && !is_copy)
        remember(dialogue, heard->id);
    if (is_copy || !obey(dialogue, duel, heard, now))
        heard_free(g_queue_pop_head(&dialogue->inbox));
    return TRUE;
}

static void remark_before_start(const Duel *duel, Remark *remark)
{
    const DuelState *state = duel_state(duel);
    if (state->stage == STAGE_CALLING && !remark->told.rules) {
        remark->line = guest_narration_invitation(duel);
        remark->told.rules = TRUE;
    } else if (state->stage == STAGE_CLOSED && !state->calling && !remark->told.end) {
        remark->line = guest_narration_request_refused();
        remark->told.end = TRUE;
    }
}

static void remark_on_draw_offer(const Duel *duel, Remark *remark)
{
    int clicks = (int)duel_field(duel)->clicks;
    for (Player by = PLAYER_A; by <= PLAYER_B && remark->told.draw_offer != clicks; by++) {
        if (duel_offer_stands(duel, by, PROPOSAL_DRAW)) {
            remark->line = guest_narration_draw_offer(duel, by);
            remark->told.draw_offer = clicks;
        }
    }
}

static void remark_in_play(const Dialogue *dialogue, const Duel *duel, Remark *remark)
{
    const Field *field = duel_field(duel);
    Told *told = &remark->told;
    guint since = (guint)MAX(told->clicks, 0);
    gboolean has_news = told->clicks != (int)field->clicks;
    gboolean is_guests_turn = duel_is_guest(duel, field->turn);
    if (duel_is_over(duel)) {
        if (told->end)
            return;
        remark->board = has_news && field->clicks > 0 ? guest_narration_board(duel, since) : NULL;
        remark->line = guest_narration_result(duel);
        told->end = TRUE;
    } else if (!told->rules && !duel_state(duel)->terms.is_rematch) {
        remark->line = guest_narration_welcome(duel);
        told->rules = TRUE;
        return;
    } else if ((has_news && is_guests_turn) || dialogue->answers_with_board) {
        remark->board = guest_narration_board(duel, since);
        if (is_guests_turn && !told->how_to_move && !remark->line) {
            remark->line = guest_narration_how_to_move(duel);
            told->how_to_move = TRUE;
        }
    } else if (has_news && (field->clicks == 0 || duel_is_guest(duel, field->last_by))) {
        remark->line = guest_narration_turn_over(duel, since);
    } else {
        remark_on_draw_offer(duel, remark);
        return;
    }
    told->clicks = (int)field->clicks;
}

Remark *dialogue_next(const Dialogue *dialogue, const Duel *duel)
{
    if (duel_wants_deal(duel, NULL) || is_in_mid_move(dialogue))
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
        remark_before_start(duel, remark);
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
    g_clear_pointer(&remark->board, guest_board_free);
    g_free(remark->line);
    g_free(remark);
}

gboolean dialogue_is_quiet(const Dialogue *dialogue, const Duel *duel)
{
    return !dialogue->inbox.head && !duel_wants_deal(duel, NULL) && !has_remark(dialogue, duel);
}

gboolean dialogue_needs_storing(const Dialogue *dialogue)
{
    return dialogue->dirty;
}

void dialogue_stored(Dialogue *dialogue)
{
    dialogue->dirty = FALSE;
}

/* Every one is an int. A key that is missing keeps its value from dialogue_new(). */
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

void dialogue_save(const Dialogue *dialogue, GKeyFile *file)
{
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        g_key_file_set_integer(file, GROUP, numbers[i].key,
                               G_STRUCT_MEMBER(int, dialogue, numbers[i].offset));
    const char *ids[REMEMBERED_IDS];
    gsize count = 0;
    for (const GList *id = dialogue->ids.head; id; id = id->next)
        ids[count++] = id->data;
    g_key_file_set_string_list(file, GROUP, "heard", ids, count);
}

Dialogue *dialogue_load(GKeyFile *file)
{
    Dialogue *dialogue = dialogue_new();
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++) {
        if (g_key_file_has_key(file, GROUP, numbers[i].key, NULL))
            G_STRUCT_MEMBER(int, dialogue, numbers[i].offset) =
                g_key_file_get_integer(file, GROUP, numbers[i].key, NULL);
    }
    g_auto(GStrv) ids = g_key_file_get_string_list(file, GROUP, "heard", NULL, NULL);
    for (gsize i = 0; ids && ids[i] && i < REMEMBERED_IDS; i++)
        g_queue_push_tail(&dialogue->ids, g_strdup(ids[i]));
    return dialogue;
}
