#include <glib.h>

#include "plugin/games/minefield/table/cell-typing.h"

static void assert_all(const char *texts, int side, TypedKind kind)
{
    g_auto(GStrv) each = g_strsplit(texts, "|", -1);
    for (char **text = each; *text; text++) {
        g_test_message("%s", *text);
        g_assert_cmpint(cell_typing_read(*text, side), ==, kind);
    }
}

static void test_kinds(void)
{
    assert_all("a1|C7|p16|c7d8", 16, TYPED_MOVE);
    assert_all("k|A|1|16|c7d", 16, TYPED_PART);
    assert_all("a1 |a1,|a |1 |gg|u|u2|a0|a17|a111|0|17|1a|b4no|:|é|a99999999999999999999", 16,
               TYPED_WORDS);
    assert_all("j10", 10, TYPED_MOVE);
    assert_all("k|k1|a11", 10, TYPED_WORDS);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/minefield/cell-typing/kinds", test_kinds);
    return g_test_run();
}
