#include "plugin/games/puzzle/files/check.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <stdlib.h>

#include "base/file.h"
#include "plugin/games/puzzle/files/album-file.h"
#include "plugin/games/puzzle/files/picture.h"

/* Sets the puzzle up, and settles its `fit` in `written`. */
static gboolean check_level(const PuzzleLevel *level, PuzzleLevel *written, GError **error)
{
    g_autoptr(GdkPixbuf) picture =
        puzzle_picture_load(level->picture, PUZZLE_PICTURE_KEPT_SIDE, NULL, error);
    if (!picture)
        return FALSE;
    PuzzleBoard board = {.rules = puzzle_rules_for(level, gdk_pixbuf_get_width(picture),
                                                   gdk_pixbuf_get_height(picture))};
    if (level->fit) {
        written->cols = board.rules.cols;
        written->rows = board.rules.rows;
    }
    written->fit = FALSE;
    g_autoptr(PuzzleLikeness) likeness = puzzle_picture_looks(picture, &board.rules);
    g_autoptr(GRand) random = g_rand_new_with_seed(0);
    return puzzle_likeness_shuffle(likeness, random, &board, error);
}

/* In the order of play, as far as the chain brings anything new. */
static gboolean check_pictures(PuzzleAlbum *album, GError **error)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(PuzzleAlbum) played = puzzle_album_copy(album);
    PuzzleStop stop = PUZZLE_FIRST_STOP;
    guint step = 0;
    do {
        const PuzzleLevel *level = played->pdata[stop.index];
        PuzzleLevel *written = album->pdata[stop.index];
        g_autofree char *setting =
            g_strdup_printf("%d %d %d %d %d %d %s", level->cols, level->rows, level->fit,
                            level->swap, level->angles, level->fifteen, level->picture);
        const PuzzleLevel *twin = g_hash_table_lookup(seen, setting);
        if (!twin && !check_level(level, written, error)) {
            if (album->len > 1 || !g_str_equal(level->name, PUZZLE_DEFAULT_NAME))
                g_prefix_error(error, "[%s] ", level->name);
            return FALSE;
        }
        if (twin && level->fit) {
            written->cols = twin->cols;
            written->rows = twin->rows;
        }
        written->fit = FALSE;
        g_hash_table_insert(seen, g_steal_pointer(&setting), written);
    } while (++step < 2 * album->len && puzzle_album_walk(played, &stop));
    return TRUE;
}

static void warn_of_unreached(const PuzzleAlbum *album)
{
    g_autoptr(GArray) route = puzzle_album_route(album, 0, NULL);
    g_autofree gboolean *reached = g_new0(gboolean, album->len);
    for (guint i = 0; i < route->len; i++)
        reached[g_array_index(route, PuzzleStop, i).index] = TRUE;
    for (guint i = 0; i < album->len; i++)
        if (!reached[i])
            g_printerr(_("[%s] is never played, because no obj leads to it.\n"),
                       ((const PuzzleLevel *)album->pdata[i])->name);
}

/* An album under any name is checked as one. */
static gboolean may_be_album(const char *path)
{
    g_autoptr(GBytes) start =
        file_check(path, PUZZLE_ALBUM_MAX_BYTES, NULL) ? file_read_start(path, BUFSIZ, NULL) : NULL;
    if (!start || puzzle_picture_is_named_so(path))
        return FALSE;
    g_autofree char *type =
        g_content_type_guess(NULL, g_bytes_get_data(start, NULL), g_bytes_get_size(start), NULL);
    return !g_str_has_prefix(type, "image/");
}

int puzzle_check(const char *const *paths)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(PuzzleLevel) model = puzzle_level_new(PUZZLE_DEFAULT_NAME);
    g_autoptr(PuzzleAlbum) album = !paths[1] && may_be_album(paths[0])
                                       ? puzzle_album_file_load(paths[0], &error)
                                       : puzzle_album_file_open(paths, model, &error);
    if (!album || !check_pictures(album, &error)) {
        g_printerr("%s\n", error->message);
        return EXIT_FAILURE;
    }
    warn_of_unreached(album);
    g_autofree char *text = puzzle_album_write(album);
    /* As UTF-8 in any locale, since the output is itself a .puzzle file. */
    fputs(text, stdout);
    return EXIT_SUCCESS;
}
