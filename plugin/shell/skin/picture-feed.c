#include "plugin/shell/skin/picture-feed.h"

#include <string.h>

#define PNG_SIGNATURE "\x89PNG\r\n\x1a\n"
#define MAX_PIECE 65536
/* A chunk is a length, a name, its data and a checksum. */
#define WORD sizeof(guint32)
#define CHUNK_FRAME (3 * WORD)

static gboolean wants_chunk(PictureFeed *feed, const guint8 *name)
{
    gboolean is_first_profile = !feed->has_profile && memcmp(name, "iCCP", WORD) == 0;
    feed->has_profile |= is_first_profile;
    gboolean is_critical = !g_ascii_islower(name[0]);
    return is_critical || is_first_profile || memcmp(name, "tRNS", WORD) == 0;
}

/* What is no whole chunk goes to the loader, which says what is wrong with it. */
static void find_wanted_chunk(PictureFeed *feed)
{
    while (feed->size - feed->at >= CHUNK_FRAME) {
        guint32 stated = 0;
        memcpy(&stated, feed->data + feed->at, WORD);
        gsize length = GUINT32_FROM_BE(stated);
        if (length > feed->size - feed->at - CHUNK_FRAME)
            break;
        feed->wanted_until = feed->at + CHUNK_FRAME + length;
        if (wants_chunk(feed, feed->data + feed->at + WORD))
            return;
        feed->at = feed->wanted_until;
    }
    feed->wanted_until = feed->size;
}

gsize picture_feed_next(PictureFeed *feed, const guint8 **piece)
{
    const gsize signature = strlen(PNG_SIGNATURE);
    if (feed->at == 0) {
        gboolean is_png =
            feed->size >= signature && memcmp(feed->data, PNG_SIGNATURE, signature) == 0;
        feed->wanted_until = is_png ? signature : feed->size;
    } else if (feed->at == feed->wanted_until) {
        find_wanted_chunk(feed);
    }
    gsize length = MIN(feed->wanted_until - feed->at, MAX_PIECE);
    *piece = length ? feed->data + feed->at : NULL;
    feed->at += length;
    return length;
}
