/* Whatever a guest types, line by line, the game goes on and no answer reads as a move. */
#include <stdint.h>

#include "plugin/core/seats/chat/dialogue/board-text.h"
#include "plugin/core/seats/chat/dialogue/dialogue.h"
#include "tests/protocol/duel/driver.h"

static gboolean speak(Dialogue *dialogue, const Duel *duel)
{
    g_autoptr(Remark) remark = dialogue_next(dialogue, duel);
    if (!remark)
        return FALSE;
    g_autofree char *board = remark->board ? board_to_text(remark->board) : NULL;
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
    minefield_on((FieldShape){.columns = 5, .rows = 4, .mines = 5});
    guint games = 1;
    while (rules_nth(games))
        games++;
    Terms terms = {.game.rules = rules_nth(size % games)};
    g_autoptr(Duel) duel = duel_new_local_challenge(
        &(GameId){{0}}, PLAYER_A, &terms, &(Entrant){.name = name}, &(Entrant){0}, DUEL_NEVER);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(Dialogue) first = dialogue_load(file, "A", PLAYER_A, TRUE, 0);
    g_autoptr(Dialogue) second = dialogue_load(file, "B", PLAYER_B, FALSE, 0);
    for (guint i = 0; lines[i]; i++) {
        Dialogue *dialogue = i % 2 ? second : first;
        GuestInput input = guest_input_read(lines[i]);
        LineMark mark = line_mark_of(&(ChatLine){.text = lines[i], .origin_id = lines[i]}, 1);
        dialogue_hear(dialogue, &input, &mark, REPLY_NONE);
        while (driver_deal(duel, 0) || dialogue_act(dialogue, duel, 0) || speak(dialogue, duel))
            continue;
        g_assert_true(dialogue_is_quiet(dialogue, duel));
    }
    return 0;
}
