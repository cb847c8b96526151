/* Saved games and game codes: whatever is taken must be written so that it is taken again. */
#include <stdint.h>

#include "plugin/games/mastermind/files/save.h"
#include "plugin/games/mastermind/rules/share.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Mastermind game;
    if (save_parse((const char *)data, size, &game, NULL)) {
        g_autoptr(GKeyFile) file = save_to_key_file(&game);
        g_assert_true(save_from_key_file(file, &game, NULL));
    }
    g_autofree char *text = g_strndup((const char *)data, size);
    MastermindSetup setup;
    if (text && share_decode(text, &setup, NULL)) {
        g_autofree char *code = share_encode(setup);
        g_assert_true(share_decode(code, &setup, NULL));
    }
    return 0;
}
