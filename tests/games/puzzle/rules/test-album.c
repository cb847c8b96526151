#include "plugin/games/puzzle/rules/album.h"

static char *understand(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PuzzleAlbum) album = puzzle_album_read(text, NULL, NULL, &error);
    g_assert_no_error(error);
    return puzzle_album_write(album);
}

static void test_every_key(void)
{
    g_autoptr(PuzzleAlbum) album = puzzle_album_read(
        "[a]\nres=/x.png\ncols=5\nrows=6\ng=0\nalChk=0.1\nalBkg=0.2\nal=0.3\nalSwp=1\nalRot=0\n"
        "rot=2\nswp=0\nfif=1\ntmBeg=1\ntmOpn=2\ntmStt=3\ntmMix=4\ntmFin=5\ntmCls=6\ntmHnt1=7\n"
        "tmHnt2=8\ntmHnt3=9\ntmSwp=10\ntmRot=11\ntmShw=12\nobj=b\nst=mix\nparObj=a\npar=g\nval=1\n"
        "[b]",
        NULL, NULL, NULL);
    const PuzzleLevel *a = album->pdata[0];
    g_autofree char *read = g_strdup_printf(
        "%s %dx%d %d %g %g %g %d%d %d%d%d %d %d %d %d %d %d %d %d %d %d %d %d %s %s %s %s %s",
        a->picture, a->cols, a->rows, a->grid, a->marked_opacity, a->backdrop_opacity, a->opacity,
        a->fade_swap, a->fade_turn, a->angles, a->swap, a->fifteen, a->beg_ms, a->open_ms,
        a->start_ms, a->mix_ms, a->final_ms, a->close_ms, a->hint_in_ms, a->hint_stay_ms,
        a->hint_out_ms, a->swap_ms, a->turn_ms, a->pause_ms, a->next,
        puzzle_state_name(a->next_state), a->changed, a->property, a->value);
    g_assert_cmpstr(read, ==,
                    "/x.png 5x6 0 0.1 0.2 0.3 10 201 1 2 3 4 5 6 7 8 9 10 11 12 b mix a g 1");
}

static void test_as_typed(void)
{
    static const char *const typed[] = {
        "[One]\nALCHK=0,5\nFIF=YES\nG=False\nTMMIX=250\nOBJ=TWO\nST=Mix\nPAR=ALBKG\nVAL=,25\n[Two]",
        "  [ One ]  \n\talChk  =  .50 \n fif\u00a0=\u00a0true\ng = off\ntmMix = 250 ms\nobj = two\n"
        "st = mix\nval = 25 %\npar = alBkg\nparObj = TWO\n\n\n[Two]\n",
        "# a note\n; another\nversion = 1\n[One] # first\nalChk: 50% # half\nfif = \"1\"\ng=0;\n"
        "tmMix=+250.0\nobj = “Two” ; next\nst='mix'\npar=alBkg\nval=0.25#x\n[Two]\nobj=\n",
    };
    g_autofree char *clean = understand("[One]\nalChk=0.5\nfif=1\ng=0\ntmMix=250\nobj=Two\nst=mix\n"
                                        "parObj=Two\npar=alBkg\nval=0.25\n[Two]\n");
    for (size_t i = 0; i < G_N_ELEMENTS(typed); i++) {
        g_autofree char *understood = understand(typed[i]);
        g_assert_cmpstr(understood, ==, clean);
    }
}

static void test_awkward_names(void)
{
    static const char *const pictures[] = {"\"a#1",           "/photo #2.jpg", "/a # b; c.png",
                                           "/it's \"x\".png", "/caf\xe9.png",  "/two\nlines",
                                           "/Сад.png "};
    for (size_t i = 0; i < G_N_ELEMENTS(pictures); i++) {
        g_autoptr(PuzzleAlbum) album = puzzle_album_read("[№ 1 # é]\nobj=\"№ 1 # É\"", 0, 0, NULL);
        puzzle_level_set(album->pdata[0], puzzle_key_find("res"), pictures[i], NULL);
        g_autoptr(PuzzleAlbum) again = puzzle_album_reread(album, NULL, NULL, NULL);
        const PuzzleLevel *level = again->pdata[0];
        g_assert_cmpstr(level->picture, ==, pictures[i]);
        g_assert_cmpstr(level->next, ==, "№ 1 # é");
    }
    g_autofree char *text = understand("res = photo #2.jpg # the garden");
    g_assert_nonnull(strstr(text, "res=\"photo #2.jpg\"\n"));
}

static void test_refusals(void)
{
    static const char *const cases[][2] = {
        {"[a]\n\ncolumns=4", "Line 3: There is no key “columns”."},
        {"[a]\ncols=21", "Line 2: cols must be a whole number from 2 to 20, not “21”."},
        {"rows=1", "Line 1: rows must be*"},
        {"rows=2.5", "Line 1: rows must be*"},
        {"rows=", "Line 1: rows must be*"},
        {"rows=0x4", "Line 1: rows must be*"},
        {"al=1,5", "Line 1: al must be a number from 0 to 1, not “1,5”."},
        {"al=nan", "Line 1: al must be*"},
        {"rot=361", "Line 1: rot must be a number of angles up to 360*"},
        {"rot=yes", "Line 1: rot must be a number of angles*"},
        {"g=maybe", "Line 1: g must be 1 or 0*"},
        {"tmMix=1,000", "Line 1: tmMix must be whole milliseconds from 0 to 60000*"},
        {"tmMix=2 s", "Line 1: tmMix must be*"},
        {"tmMix=-1", "Line 1: tmMix must be*"},
        {"res=", "Line 1: res must name a picture."},
        {"[a]\nobj=b", "Line 2: There is no section [b] in this file."},
        {"[a]\npar=g\nval=1\nparObj=c", "Line 4: There is no section [c]*"},
        {"[a]\nobj=a\npar=obj\nval=c", "Line 4: There is no section [c]*"},
        {"[a]\nobj=a\nst=go", "Line 3: st must be one of init, beg,*"},
        {"[a]\nst=mix", "Line 2: st needs obj*"},
        {"[a]\nobj=a\npar=size", "Line 3: par must name a key*"},
        {"[a]\nobj=a\npar=cols", "Line 3: par needs val*"},
        {"[a]\npar=cols\nval=5", "Line 2: par needs parObj*"},
        {"[a]\nval=5", "Line 2: val and parObj need par*"},
        {"[a]\nval=50\nobj=a\npar=cols", "Line 2: cols must be*"},
        {"[a]\nrot=1\nswp=no", "Line 3: The rules of “a” allow no move.*"},
        {"[a]\nobj=b\npar=swp\nval=0\n[b]", "Line 4: The rules of “b” allow no move.*"},
        {"[a]\ng=1\nG=0", "Line 3: g is already set on line 2."},
        {"[a]\n[A]", "Line 2: There is already a section “A”.*"},
        {"[a", "Line 1: A section starts with*"},
        {"[a]\ncols 4", "Line 2: “cols 4” is neither*"},
        {"cols=4\n[a]", "Line 2: The settings above*"},
        {"version=2\n[a]", "Line 1: *needs a newer Parlour."},
        {"# nothing\n", "Line 1: The file has no puzzle in it.*"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(puzzle_album_read(cases[i][0], NULL, NULL, &error));
        if (!g_pattern_match_simple(cases[i][1], error->message))
            g_assert_cmpstr(error->message, ==, cases[i][1]);
    }
}

static void test_most_puzzles(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < PUZZLE_ALBUM_MAX_LEVELS; i++)
        g_string_append_printf(text, "[%d]\nobj=%d\n", i, (i + 1) % PUZZLE_ALBUM_MAX_LEVELS);
    g_autofree char *written = understand(text->str);
    g_assert_cmpuint(strlen(written), <, PUZZLE_ALBUM_MAX_BYTES);
    g_autoptr(GError) error = NULL;
    g_assert_null(puzzle_album_read(g_string_append(text, "[more]")->str, NULL, NULL, &error));
    g_assert_nonnull(strstr(error->message, "limited to 500"));
}

static void test_manual_lists_every_default(void)
{
    g_autofree char *manual = NULL;
    g_assert_true(
        g_file_get_contents(g_test_get_filename(G_TEST_DIST, "../docs/reference/puzzle.md", NULL),
                            &manual, NULL, NULL));
    for (const PuzzleKey *key = puzzle_keys; key < puzzle_keys + PUZZLE_N_KEYS; key++) {
        g_autoptr(GString) row = g_string_new(NULL);
        g_string_printf(row, "| `%s` | %s | ", key->name, *key->fallback ? key->fallback : "none");
        if (key->max > 1 && key->kind != PUZZLE_KIND_ANGLES)
            g_string_append_printf(row, "%d to %d |", key->min, key->max);
        if (!strstr(manual, row->str))
            g_test_fail_printf("The manual lacks %s", row->str);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/puzzle/album/every-key", test_every_key);
    g_test_add_func("/puzzle/album/as-typed", test_as_typed);
    g_test_add_func("/puzzle/album/awkward-names", test_awkward_names);
    g_test_add_func("/puzzle/album/refusals", test_refusals);
    g_test_add_func("/puzzle/album/most-puzzles", test_most_puzzles);
    g_test_add_func("/puzzle/album/manual", test_manual_lists_every_default);
    return g_test_run();
}
