#include <string.h>

#include "plugin/shell/people/avatar-file.h"
#include "tests/scratch.h"

static GdkPixbuf *load_bytes(const char *bytes, gsize size)
{
    g_autofree char *path = g_build_filename(g_get_user_data_dir(), "avatar", NULL);
    g_mkdir_with_parents(g_get_user_data_dir(), 0700);
    g_assert_true(g_file_set_contents(path, bytes, (gssize)size, NULL));
    return avatar_file_load(path);
}

static gboolean loads(const char *format, int width, int height, gsize padding)
{
    g_autoptr(GdkPixbuf) picture = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, width, height);
    gdk_pixbuf_fill(picture, 0xff0000ff);
    g_autofree char *bytes = NULL;
    gsize size = 0;
    g_assert_true(gdk_pixbuf_save_to_buffer(picture, &bytes, &size, format, NULL, NULL));
    bytes = g_realloc(bytes, size + padding);
    memset(bytes + size, 0, padding);
    g_autoptr(GdkPixbuf) avatar = load_bytes(bytes, size + padding);
    if (avatar) {
        g_assert_cmpint(gdk_pixbuf_get_width(avatar), ==, AVATAR_KEPT_SIDE);
        g_assert_cmpint(gdk_pixbuf_get_height(avatar), ==, AVATAR_KEPT_SIDE);
        g_assert_cmpint(gdk_pixbuf_read_pixels(avatar)[0], >, 250);
    }
    return avatar != NULL;
}

static void test_limits(void)
{
    for (const char *const *format = (const char *[]){"png", "jpeg", NULL}; *format; format++) {
        g_assert_true(loads(*format, 1, 1, 0));
        g_assert_true(loads(*format, AVATAR_MAX_SIDE, 8, 100));
        g_assert_false(loads(*format, AVATAR_MAX_SIDE + 1, 8, 0));
        g_assert_false(loads(*format, 8, AVATAR_MAX_SIDE + 1, 0));
        g_assert_false(loads(*format, 8, 8, AVATAR_MAX_BYTES));
    }
}

static void test_other_files(void)
{
    static const char *const files[] = {
        "", "\x89PNG and no more", "\xff\xd8\xff and no more",
        "<svg xmlns='http://www.w3.org/2000/svg' width='8' height='8'/>"};
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++)
        g_assert_null(load_bytes(files[i], strlen(files[i])));
    g_assert_null(avatar_file_load(""));
    g_assert_null(avatar_file_load("/"));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/avatar-file/limits", test_limits);
    g_test_add_func("/avatar-file/other-files", test_other_files);
    return scratch_run_tests();
}
