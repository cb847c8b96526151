#include "base/text.h"

#include <string.h>

static void assert_decodes(const char *data, gsize length, const char *expected)
{
    g_autoptr(GError) error = NULL;
    g_autofree char *text = text_decode(data, length, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(text, ==, expected);
}

static void test_encodings(void)
{
    static const char *const marked[] = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"};
    for (gsize i = 0; i < G_N_ELEMENTS(marked); i++) {
        gsize length = 0;
        g_autofree char *data =
            g_convert("\xef\xbb\xbfЖ=🎲\r\n", -1, marked[i], "UTF-8", NULL, &length, NULL);
        assert_decodes(data, length, "Ж=🎲\n");
    }
    assert_decodes("a=Ж", 4, "a=Ж");
    assert_decodes(NULL, 0, "");
}

static void test_line_ends(void)
{
    const char *text = "a\r\nb\rc\n\r\nd\r\x1a";
    assert_decodes(text, strlen(text), "a\nb\nc\n\nd\n");
}

static void test_not_text(void)
{
    static const struct {
        const char *data;
        gsize length;
    } files[] = {
        {"abc\0def", 7},          {"a\0=\0\x16\x04", 6}, {"\0a\0=\x04\x16", 6},
        {"J\xfcrgen \x80", 8},    {"\xff\xfex\0y", 5},   {"\xff\xfe\0\xd8x\0", 6},
        {"\xef\xbb\xbfx\xff", 5},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(files); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(text_decode(files[i].data, files[i].length, &error));
        g_assert_error(error, G_CONVERT_ERROR, G_CONVERT_ERROR_ILLEGAL_SEQUENCE);
        g_assert_nonnull(strstr(error->message, "save it as UTF-8"));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/text/encodings", test_encodings);
    g_test_add_func("/text/line-ends", test_line_ends);
    g_test_add_func("/text/not-text", test_not_text);
    return g_test_run();
}
