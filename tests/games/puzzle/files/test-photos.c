/* A player's own photos, and the games that are saved with them. */
#include <lcms2.h>
#include <stdio.h>

/* This needs stdio.h. */
#include <jpeglib.h>

#include "base/solo/daily.h"
#include "base/state-file.h"
#include "plugin/games/puzzle/files/album-file.h"
#include "plugin/games/puzzle/files/container.h"
#include "plugin/games/puzzle/files/picture.h"
#include "plugin/games/puzzle/files/recent.h"
#include "plugin/games/puzzle/files/store.h"
#include "plugin/games/puzzle/rules/presets.h"
#include "tests/games/puzzle/player.h"
#include "tests/peak-memory.h"
#include "tests/scratch.h"
#include "tests/shell/skin/wordy-png.h"

#define THREE "[a]\ncols=3\nobj=b\n[b]\ncols=4\nobj=c\n[c]\ncols=6\n"
#define PNG_HEADER_END 33
#define DAY_SECONDS ((gint64)24 * 60 * 60)

static const char *put(const char *name, const char *data, gssize length)
{
    g_autofree char *path = state_file_path(name), *folder = g_path_get_dirname(path);
    g_mkdir_with_parents(folder, 0700);
    g_assert_true(g_file_set_contents(path, data, length, NULL));
    return g_intern_string(path);
}

static const PuzzleLevel *level_at(const PuzzleAlbum *album, int index)
{
    return album->pdata[index];
}

/* Mid-grey with a red first pixel, 50 wide and 30 high. */
static GString *encode(const char *type, const char *option, const char *value)
{
    g_autoptr(GdkPixbuf) drawn = gdk_pixbuf_new(GDK_COLORSPACE_RGB, FALSE, 8, 50, 30);
    gdk_pixbuf_fill(drawn, 0x808080ff);
    gdk_pixbuf_get_pixels(drawn)[0] = 0xff;
    g_autofree char *data = NULL;
    gsize size = 0;
    g_autoptr(GError) error = NULL;
    gdk_pixbuf_save_to_buffer(drawn, &data, &size, type, &error, option, value, NULL);
    g_assert_no_error(error);
    return g_string_new_len(data, (gssize)size);
}

static GdkPixbuf *decode(const GString *file, GError **error)
{
    return puzzle_picture_load(put("photo", file->str, (gssize)file->len), 100, NULL, error);
}

static void test_cut_short(void)
{
    for (const char *const *type = (const char *const[]){"jpeg", "png", NULL}; *type; type++) {
        g_autoptr(GString) file = encode(*type, NULL, NULL);
        gsize whole = file->len;
        g_autoptr(GdkPixbuf) with_trailer = decode(g_string_append(file, "a film"), NULL);
        g_assert_nonnull(with_trailer);
        for (gsize length = whole - 5; length > 8; length -= 7) {
            g_autoptr(GError) error = NULL;
            g_assert_null(decode(g_string_truncate(file, length), &error));
            g_assert_error(error, PUZZLE_ERROR, PUZZLE_ERROR_CUT_SHORT);
            g_assert_true(g_str_has_prefix(error->message, "photo: "));
        }
    }
}

/* Every sample is `value`. */
static GString *encode_jpeg(int width, int height, J_COLOR_SPACE space, int value, GBytes *profile)
{
    struct jpeg_error_mgr errors;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&errors)};
    guchar *data = NULL;
    unsigned long size = 0;
    jpeg_create_compress(&jpeg);
    jpeg_mem_dest(&jpeg, &data, &size);
    jpeg.image_width = width;
    jpeg.image_height = height;
    jpeg.in_color_space = space;
    jpeg.input_components = space == JCS_CMYK ? 4 : 1;
    jpeg_set_defaults(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    if (profile)
        jpeg_write_icc_profile(&jpeg, g_bytes_get_data(profile, NULL), g_bytes_get_size(profile));
    g_autofree guchar *row = (guchar *)g_strnfill((gsize)width * 4, (char)value);
    for (int y = 0; y < height; y++)
        jpeg_write_scanlines(&jpeg, &row, 1);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    GString *file = g_string_new_len((char *)data, (gssize)size);
    free(data);
    return file;
}

static void test_panorama_without_an_end(void)
{
    g_autoptr(GString) file = encode_jpeg(3000, 800, JCS_GRAYSCALE, 90, NULL);
    g_autoptr(GdkPixbuf) bare = decode(g_string_truncate(file, file->len - 2), NULL);
    g_assert_nonnull(bare);
    g_autoptr(GdkPixbuf) whole = decode(g_string_append(file, "Panorama_Shot_Info SEFT"), NULL);
    g_assert_nonnull(whole);
    g_autoptr(GError) error = NULL;
    g_assert_null(decode(g_string_erase(file, (gssize)file->len - 2000, 1900), &error));
    g_assert_error(error, PUZZLE_ERROR, PUZZLE_ERROR_CUT_SHORT);
}

static void test_200_megapixels(void)
{
    g_autoptr(GString) file = encode_jpeg(16320, 12240, JCS_GRAYSCALE, 90, NULL);
    long before = peak_memory();
    g_autoptr(GdkPixbuf) picture = decode(file, NULL);
    g_assert_cmpint(gdk_pixbuf_get_height(picture), ==, 75);
    g_assert_cmpint(peak_memory() - before, <, 50);
}

/* A press on which all but the heaviest ink comes out as the grey of lightness 50. */
static GBytes *grey_press(void)
{
    cmsHPROFILE profile = cmsCreateProfilePlaceholder(NULL);
    cmsSetProfileVersion(profile, 2.1);
    cmsSetDeviceClass(profile, cmsSigOutputClass);
    cmsSetColorSpace(profile, cmsSigCmykData);
    cmsSetPCS(profile, cmsSigLabData);
    cmsUInt16Number table[16 * 3];
    for (gsize i = 0; i < G_N_ELEMENTS(table); i++)
        table[i] = i == G_N_ELEMENTS(table) - 3 ? 0 : 0x8000;
    cmsPipeline *pipeline = cmsPipelineAlloc(NULL, 4, 3);
    cmsPipelineInsertStage(pipeline, cmsAT_END, cmsStageAllocCLut16bit(NULL, 2, 4, 3, table));
    g_assert_true(cmsWriteTag(profile, cmsSigAToB0Tag, pipeline));
    guchar bytes[4096];
    cmsUInt32Number size = sizeof bytes;
    g_assert_true(cmsSaveProfileToMem(profile, bytes, &size));
    cmsPipelineFree(pipeline);
    cmsCloseProfile(profile);
    return g_bytes_new(bytes, size);
}

static void test_inks(void)
{
    g_autoptr(GBytes) profile = grey_press();
    g_autoptr(GString) with = encode_jpeg(50, 30, JCS_CMYK, 230, profile);
    g_autoptr(GString) without = encode_jpeg(50, 30, JCS_CMYK, 230, NULL);
    g_autoptr(GdkPixbuf) printed = decode(with, NULL), guessed = decode(without, NULL);
    g_assert_cmpfloat_with_epsilon(gdk_pixbuf_read_pixels(printed)[0], 119, 4);
    g_assert_cmpfloat_with_epsilon(gdk_pixbuf_read_pixels(guessed)[0], 207, 2);
}

static void test_discs_resume(void)
{
    g_autoptr(PuzzlePlay) play = player_start("rot=6\nswp=0");
    player_settle(play);
    int before = play->board.tiles[0].turns;
    for (int click = 1; click <= 7; click++) {
        puzzle_play_click(play, 0);
        g_assert_cmpint(play->board.tiles[0].turns, ==, (before + click) % 6);
    }
    const char *path = put("puzzle-game-a.ini", "[parlour]\nversion=1", -1);
    g_assert_true(puzzle_store_save_game(path, play, NULL));
    g_autoptr(PuzzlePlay) resumed = puzzle_store_load_game(path, 1, NULL);
    g_assert_cmpmem(resumed->board.tiles, sizeof play->board.tiles, play->board.tiles,
                    sizeof play->board.tiles);
    for (int cell = 0; cell < 12; cell++)
        while (play->board.tiles[cell].turns && puzzle_play_click(play, cell))
            continue;
    g_assert_true(play->complete);
}

static void test_png_orientation(void)
{
    static const char chunk[] = "\0\0\0\x1a"
                                "eXIf"
                                "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x08\0\0\0\0\0\0"
                                "CRC.";
    g_autoptr(GString) file = encode("png", NULL, NULL);
    g_autoptr(GdkPixbuf) picture =
        decode(g_string_insert_len(file, PNG_HEADER_END, chunk, sizeof chunk - 1), NULL);
    g_assert_cmpint(gdk_pixbuf_get_width(picture), ==, 30);
    g_assert_cmpint(gdk_pixbuf_read_pixels(picture)[49 * (gsize)gdk_pixbuf_get_rowstride(picture)],
                    ==, 0xff);
}

static void test_png_texts_are_not_unpacked(void)
{
    g_autoptr(GString) file = encode("png", NULL, NULL);
    png_add_texts(file);
    long before = peak_memory();
    g_autoptr(GdkPixbuf) picture = decode(file, NULL);
    g_assert_cmpint(peak_memory() - before, <, 50);
    g_assert_cmpint(gdk_pixbuf_read_pixels(picture)[0], ==, 0xff);
}

static void test_colour_profile(void)
{
    const cmsCIExyYTRIPLE primaries = {{0.64, 0.33, 1}, {0.3, 0.6, 1}, {0.15, 0.06, 1}};
    cmsToneCurve *linear = cmsBuildGamma(NULL, 1);
    cmsHPROFILE profile = cmsCreateRGBProfile(&(cmsCIExyY){0.3127, 0.329, 1}, &primaries,
                                              (cmsToneCurve *[]){linear, linear, linear});
    guchar bytes[4096];
    cmsUInt32Number size = 0;
    g_assert_true(cmsSaveProfileToMem(profile, NULL, &size) && size <= sizeof bytes);
    g_assert_true(cmsSaveProfileToMem(profile, bytes, &size));
    cmsCloseProfile(profile);
    cmsFreeToneCurve(linear);
    g_autofree char *encoded = g_base64_encode(bytes, size);
    for (const char *const *type = (const char *const[]){"jpeg", "tiff", NULL}; *type; type++) {
        g_autoptr(GString) file = encode(*type, "icc-profile", encoded);
        g_autoptr(GdkPixbuf) picture = decode(file, NULL);
        /* Half the light is 188 in sRGB. */
        g_assert_cmpfloat_with_epsilon(gdk_pixbuf_read_pixels(picture)[(gsize)3 * 40], 188, 2);
    }
}

static void test_profile_within_phone_photos(void)
{
    static const char webp[] = "RIFF\x10\0\0\0WEBPICCP\x03\0\0\0abc\0";
    static const char heic[] = "\0\0\0\x0c"
                               "ftypheic\0\0\0\x17meta\0\0\0\x0f"
                               "colrprofabc";
    const GString files[] = {{(char *)webp, sizeof webp - 1, 0},
                             {(char *)heic, sizeof heic - 1, 0}};
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        PuzzleContainer whole = puzzle_container_read((const guint8 *)files[i].str, files[i].len);
        g_assert_cmpmem(whole.profile, whole.profile_size, "abc", 3);
    }
}

static void test_comment_after_a_name(void)
{
    const char *cat = put("cat.png", "", 0), *second = put("cat #2; b # c.png", "", 0);
    const char *path =
        put("a.puzzle",
            "[x]\nres=builtin:pond;calm\nobj=y#2;next\nparObj=y#next\npar=res\nval=cat.png#mine\n"
            "[y]\nres=cat #2; b # c.png#mine\nobj=#none\n[y#2]\nres=cat.png;\n",
            -1);
    g_autoptr(GError) error = NULL;
    g_autoptr(PuzzleAlbum) album = puzzle_album_file_load(path, &error);
    g_assert_no_error(error);
    g_assert_cmpstr(level_at(album, 0)->picture, ==, "builtin:pond");
    g_assert_cmpstr(level_at(album, 0)->next, ==, "y#2");
    g_assert_cmpstr(level_at(album, 0)->changed, ==, "y");
    g_assert_cmpstr(level_at(album, 0)->value, ==, cat);
    g_assert_cmpstr(level_at(album, 1)->picture, ==, second);
    g_assert_cmpstr(level_at(album, 1)->next, ==, "");
    g_assert_null(puzzle_album_file_load(put("a.puzzle", "res=\"cat.png#mine\"", -1), NULL));
}

static void test_folder_and_moving(void)
{
    const char *tenth = put("trip/img10.JPG", "", 0), *second = put("trip/IMG2.heic", "", 0);
    put("trip/._img10.JPG", "", 0);
    put("trip/notes.txt", "", 0);
    g_autofree char *folder = g_path_get_dirname(tenth);
    g_autoptr(PuzzleLevel) model = puzzle_level_new("model");
    g_autoptr(PuzzleAlbum) album =
        puzzle_album_file_open((const char *[]){folder, NULL}, model, NULL);
    g_assert_cmpuint(album->len, ==, 2);
    g_assert_cmpstr(level_at(album, 0)->picture, ==, second);
    g_assert_null(puzzle_album_file_list((const char *[]){folder, NULL}, 1, NULL));

    g_assert_no_errno(g_unlink(tenth));
    const char *moved = put("moved/img10.JPG", "", 0), *renamed = put("moved/two.heic", "", 0);
    puzzle_album_file_follow(album, second, renamed);
    g_assert_cmpstr(level_at(album, 0)->picture, ==, renamed);
    g_assert_cmpstr(level_at(album, 1)->picture, ==, moved);
}

static PuzzlePlay *find(const char *text, const char *origin, gboolean has_slot)
{
    g_autoptr(PuzzleAlbum) album = puzzle_album_read(text, NULL, NULL, NULL);
    g_autoptr(SaveSlot) slot = NULL;
    PuzzlePlay *play = puzzle_store_find_game(album, origin, &slot, NULL);
    g_assert_cmpint(slot != NULL, ==, has_slot);
    return play;
}

/* With no origin it is saved as version 0.1 knew it. */
static void check_album_that_grew(const char *origin)
{
    g_autoptr(PuzzlePlay) play = player_start(THREE);
    play->origin = g_strdup(origin);
    for (int step = 1; step <= 2; step++) {
        puzzle_play_go(play, step);
        player_set_up(play);
        player_settle(play);
        puzzle_play_drag(play, 0, step);
    }
    puzzle_play_hint(play);
    SaveSlot *slot = puzzle_store_claim_empty(play->written);
    g_assert_true(puzzle_store_save_game(save_slot_path(slot), play, NULL));
    g_assert_null(find(THREE, "/a.puzzle", FALSE));
    save_slot_release(slot);

    g_autoptr(PuzzlePlay) grown = find(THREE "obj=d\n[d]\nres=builtin:pond", "/a.puzzle", TRUE);
    g_assert_cmpint(grown->step, ==, 2);
    g_assert_cmpint(grown->count, ==, 4);
    g_assert_true(grown->helped);
    g_assert_cmpint(grown->board.tiles[2].home, ==, play->board.tiles[2].home);
    puzzle_play_go(grown, 1);
    g_assert_cmpuint(grown->moves->len, ==, 1);
    g_autoptr(PuzzlePlay) changed = find(THREE "rows=5", "/a.puzzle", FALSE);
    g_assert_cmpint(changed->step, ==, 2);
    g_assert_null(find("[other]\n[c]\ncols=6", "/b.puzzle", FALSE));
}

static void test_album_that_grew(void)
{
    check_album_that_grew("/a.puzzle");
    scratch_empty();
    check_album_that_grew(NULL);
}

static void test_row_that_slid_resumes(void)
{
    g_autoptr(PuzzlePlay) play = player_start("fif=1");
    player_settle(play);
    g_assert_false(puzzle_play_click(play, 11));
    g_assert_false(puzzle_play_drag(play, 10, 11));
    g_assert_true(puzzle_play_drag(play, 11, 10));
    g_assert_true(puzzle_play_drag(play, 3, 11));
    const char *path = put("puzzle-game-a.ini", "[parlour]\nversion=1", -1);
    g_assert_true(puzzle_store_save_game(path, play, NULL));
    g_autoptr(PuzzlePlay) resumed = puzzle_store_load_game(path, 1, NULL);
    g_assert_cmpint(puzzle_play_score(resumed).moves, ==, 5);
    for (int cell = 0; cell < 12; cell++)
        g_assert_cmpint(resumed->board.tiles[cell].home, ==, play->board.tiles[cell].home);
}

static void test_pasted_pictures(void)
{
    const char *forgotten = put("pasted-pictures/pasted-1.png", "", 0);
    const char *exported = put("pasted-pictures/pasted-2.png", "2", 1);
    const char *kept[] = {put("pasted-pictures/pasted-3.png", "", 0),
                          put("pasted-pictures/pasted-4.png", "", 0),
                          put("puzzle-pictures/pasted-5.png", "", 0), NULL};
    g_assert_true(puzzle_recent_add(kept[0], NULL));
    put("puzzle-game-a.ini.damaged", kept[1], -1);
    g_autoptr(PuzzleLevel) model = puzzle_level_new("model");
    g_autoptr(PuzzleAlbum) album = puzzle_presets_album(model, (const char *[]){exported, NULL});
    const char *file = put("mine/a.puzzle", "", 0);
    g_assert_true(puzzle_album_file_save(album, file, NULL));

    gint64 now = g_get_real_time() / G_USEC_PER_SEC;
    puzzle_recent_clear_pasted(now + 29 * DAY_SECONDS);
    g_assert_true(g_file_test(forgotten, G_FILE_TEST_EXISTS));
    puzzle_recent_clear_pasted(now + 31 * DAY_SECONDS);
    g_assert_false(g_file_test(forgotten, G_FILE_TEST_EXISTS) ||
                   g_file_test(exported, G_FILE_TEST_EXISTS));
    for (const char **path = kept; *path; path++)
        g_assert_true(g_file_test(*path, G_FILE_TEST_EXISTS));
    g_autoptr(PuzzleAlbum) reopened = puzzle_album_file_load(file, NULL);
    g_assert_nonnull(reopened);
}

/* Other versions and machines must deal just this. */
static void test_puzzle_of_the_day(void)
{
    const char *day = "2027-01-31";
    g_autoptr(PuzzleAlbum) album =
        puzzle_album_new(puzzle_presets_daily(daily_seed("puzzle", day)));
    g_autoptr(PuzzlePlay) play = puzzle_play_new(album, 0, daily_seed("puzzle shuffle", day));
    const PuzzleLevel *level = play->cycle.level;
    g_autoptr(GdkPixbuf) picture = puzzle_picture_load(level->picture, 2048, NULL, NULL);
    g_assert_true(
        puzzle_play_set_up(play, puzzle_picture_looks(picture, &play->board.rules), 0, NULL));
    g_autoptr(GString) dealt = g_string_new(level->picture);
    g_string_append_printf(dealt, " %dx%d", level->cols, level->rows);
    for (int cell = 0; cell < 10; cell++)
        g_string_append_printf(dealt, " %d/%d", play->board.tiles[cell].home,
                               play->board.tiles[cell].turns);
    g_assert_cmpstr(dealt->str, ==,
                    "builtin:town-3982585771 4x3 4/0 2/0 11/0 10/0 3/0 1/0 7/0 0/0 8/0 6/0");
}

static void run_in_empty_home(gconstpointer test)
{
    scratch_empty();
    ((GTestFunc)test)();
}

int main(int argc, char **argv)
{
    static const struct {
        const char *path;
        GTestFunc run;
    } tests[] = {
        {"/puzzle/photos/cut-short", test_cut_short},
        {"/puzzle/photos/panorama", test_panorama_without_an_end},
        {"/puzzle/photos/200-megapixels", test_200_megapixels},
        {"/puzzle/photos/inks", test_inks},
        {"/puzzle/photos/discs", test_discs_resume},
        {"/puzzle/photos/png-orientation", test_png_orientation},
        {"/puzzle/photos/png-texts", test_png_texts_are_not_unpacked},
        {"/puzzle/photos/colour-profile", test_colour_profile},
        {"/puzzle/photos/profile-within", test_profile_within_phone_photos},
        {"/puzzle/photos/comment-after-a-name", test_comment_after_a_name},
        {"/puzzle/photos/folder-and-moving", test_folder_and_moving},
        {"/puzzle/photos/album-that-grew", test_album_that_grew},
        {"/puzzle/photos/row-that-slid", test_row_that_slid_resumes},
        {"/puzzle/photos/pasted", test_pasted_pictures},
        {"/puzzle/photos/of-the-day", test_puzzle_of_the_day},
    };
    g_test_init(&argc, &argv, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(tests); i++)
        g_test_add_data_func(tests[i].path, tests[i].run, run_in_empty_home);
    return scratch_run_tests();
}
