/* The solo games' own files: whatever one holds, loading it loses none of it. */
#include <glib/gstdio.h>
#include <stdint.h>
#include <stdlib.h>

#include "base/state-file.h"
#include "plugin/core/practice/practice-store.h"
#include "plugin/games/mastermind/files/files.h"
#include "plugin/games/minefield/rules/position.h"
#include "plugin/games/puzzle/files/bests.h"
#include "plugin/games/puzzle/files/store.h"

static void load_puzzle(const char *path, GError **error)
{
    g_autoptr(PuzzlePlay) play = puzzle_store_load_game(path, 1, error);
    g_assert_true(play || *error);
}

static void load_last_album(const char *path, GError **error)
{
    g_autoptr(PuzzleAlbum) album = puzzle_store_load_last(error);
    g_assert_true(album || *error);
}

static void load_bests(const char *path, GError **error)
{
    g_autoptr(GArray) bests = puzzle_bests_load(error);
    g_assert_true(bests || *error);
}

static void load_practice(const char *path, GError **error)
{
    OpponentLevel level = OPPONENT_EASY;
    g_autoptr(Duel) duel = practice_store_load(path, &minefield_rules, &level, error);
    g_assert_true(duel || *error);
}

static void load_tallies(const char *path, GError **error)
{
    PracticeTallies tallies;
    g_assert_true(practice_store_load_tallies(&minefield_rules, &tallies, error) || *error);
}

static void load_mastermind_statistics(const char *path, GError **error)
{
    g_autoptr(GKeyFile) statistics = files_load_statistics(error);
    g_assert_true(statistics || *error);
}

static const struct {
    const char *name;
    void (*load)(const char *path, GError **error);
} files[] = {
    {"puzzle-game.ini", load_puzzle},
    {"puzzle-last.ini", load_last_album},
    {"puzzle-bests.ini", load_bests},
    {"minefield-autosave.ini", load_practice},
    {"minefield-statistics.ini", load_tallies},
    {"mastermind-statistics.ini", load_mastermind_statistics},
};

static void remove_scratch(void)
{
    g_autofree char *folder = state_file_path("");
    g_rmdir(folder);
    g_rmdir(g_get_user_data_dir());
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    g_autofree char *scratch = g_dir_make_tmp("parlour-fuzz-XXXXXX", NULL);
    g_assert_nonnull(scratch);
    g_setenv("XDG_DATA_HOME", scratch, TRUE);
    g_autofree char *folder = state_file_path("");
    g_assert_no_errno(g_mkdir(folder, 0700));
    g_assert_no_errno(atexit(remove_scratch));
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autofree char *path = state_file_path(files[i].name);
        g_assert_true(g_file_set_contents_full(path, (const char *)data, (gssize)size,
                                               G_FILE_SET_CONTENTS_NONE, 0600, NULL));
        g_autoptr(GError) error = NULL;
        files[i].load(path, &error);

        gboolean damaged = g_error_matches(error, STATE_FILE_ERROR, STATE_FILE_ERROR_DAMAGED);
        g_autofree char *place = g_strconcat(path, damaged ? ".damaged" : "", NULL);
        g_autofree char *kept = NULL;
        gsize kept_size = 0;
        g_assert_true(g_file_get_contents(place, &kept, &kept_size, NULL));
        g_assert_cmpmem(kept, kept_size, data, size);
        g_assert_no_errno(g_unlink(place));
    }
    return 0;
}
