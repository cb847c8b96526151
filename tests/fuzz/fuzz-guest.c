/* Whatever a guest types, line by line, the game goes on and no answer reads as a move. */
#include <stdint.h>

#include "protocol/dealing/deal.h"
#include "protocol/guest/dialogue.h"

static void deal(Duel *duel)
{
    for (Seed seed; duel_wants_deal(duel, &seed);) {
        g_autoptr(DealTable) table = deal_table_new(duel_field(duel), DEAL_STATE_LIMIT, NULL);
        Layout layout;
        deal_table_draw(table, &seed, &layout);
        duel_dealt(duel, &layout, 0);
    }
}

static gboolean speak(Dialogue *dialogue, const Duel *duel)
{
    g_autoptr(Remark) remark = dialogue_next(dialogue, duel);
    if (!remark)
        return FALSE;
    g_autofree char *board = remark->board ? guest_board_to_text(remark->board) : NULL;
    g_assert_true(!board || g_utf8_validate(board, -1, NULL));
    g_assert_true(!remark->line || guest_input_read(remark->line).meaning == GUEST_CONVERSATION);
    dialogue_delivered(dialogue, remark);
    return TRUE;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = g_strndup(size ? (const char *)data : "", size);
    g_auto(GStrv) lines = g_strsplit(text, "\n", 40);
    g_autofree char *name = g_utf8_make_valid(lines[0] ? lines[0] : "", -1);
    Terms terms = {.game = {.shape = {.columns = 5, .rows = 4, .mines = 5}}};
    g_autoptr(Duel) duel = duel_new_guest_invitation(&(GameId){{0}}, PLAYER_A, &terms, GUESTS_BOTH,
                                                     &(Entrant){.name = name}, &(Entrant){0}, 0);
    g_autoptr(Dialogue) dialogue = dialogue_new();
    for (guint i = 0; lines[i]; i++) {
        GuestInput input = guest_input_read(lines[i]);
        dialogue_hear(dialogue, i % 2 ? PLAYER_B : PLAYER_A, &input, lines[i]);
        while (dialogue_act(dialogue, duel, 0) || speak(dialogue, duel))
            deal(duel);
        g_assert_true(dialogue_is_quiet(dialogue, duel));
    }
    return 0;
}
