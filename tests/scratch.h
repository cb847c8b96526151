/* Scratch XDG folders for a whole test program. G_TEST_OPTION_ISOLATE_DIRS would do, but it
 * leaks on purpose, which LeakSanitizer reports, and hides the MIME database from gdk-pixbuf. */
#pragma once

#include <ftw.h>
#include <glib/gstdio.h>
#include <string.h>

static inline int scratch_remove(const char *path, const struct stat *status, int kind,
                                 struct FTW *place)
{
    return g_remove(path);
}

/* Between two tests that each want empty folders. */
static inline void scratch_empty(void)
{
    const char *folder = g_get_user_data_dir();
    g_assert_nonnull(strstr(folder, "parlour-test-"));
    g_assert_cmpint(nftw(folder, scratch_remove, 8, FTW_DEPTH | FTW_PHYS), ==, 0);
    g_assert_cmpint(g_mkdir(folder, 0700), ==, 0);
}

/* In place of g_test_run(). */
static inline int scratch_run_tests(void)
{
    g_autofree char *folder = g_dir_make_tmp("parlour-test-XXXXXX", NULL);
    g_assert_nonnull(folder);
    g_setenv("XDG_CONFIG_HOME", folder, TRUE);
    g_setenv("XDG_CACHE_HOME", folder, TRUE);
    g_setenv("XDG_DATA_HOME", folder, TRUE);
    g_assert_cmpstr(g_get_user_config_dir(), ==, folder);
    g_assert_cmpstr(g_get_user_data_dir(), ==, folder);
    int status = g_test_run();
    g_assert_cmpint(nftw(folder, scratch_remove, 8, FTW_DEPTH | FTW_PHYS), ==, 0);
    return status;
}
