#include "plugin/bridge/frame.h"

#include <string.h>

#define NUMBER_BYTES 4
#define HEAD_BYTES (NUMBER_BYTES + 1 + NUMBER_BYTES)

static void put_number(guint8 *at, guint32 number)
{
    memcpy(at, &(guint32){g_htonl(number)}, NUMBER_BYTES);
}

static guint32 get_number(const guint8 *at)
{
    guint32 number;
    memcpy(&number, at, NUMBER_BYTES);
    return g_ntohl(number);
}

gboolean frame_write(const Frame *frame, GByteArray *out)
{
    guint start = out->len;
    g_byte_array_set_size(out, start + HEAD_BYTES);
    const char *strings[] = {frame->account, frame->peer, frame->text, frame->label};
    for (gsize i = 0; i < G_N_ELEMENTS(strings); i++) {
        g_autofree char *valid = g_utf8_make_valid(strings[i] ? strings[i] : "", -1);
        g_byte_array_append(out, (const guint8 *)valid, (guint)strlen(valid) + 1);
    }
    guint length = out->len - start - NUMBER_BYTES;
    if (length > FRAME_MAX_BYTES) {
        g_byte_array_set_size(out, start);
        return FALSE;
    }
    put_number(out->data + start, length);
    out->data[start + NUMBER_BYTES] = (guint8)frame->type;
    put_number(out->data + start + NUMBER_BYTES + 1, frame->number);
    return TRUE;
}

static gboolean read_strings(const char *at, const char *end, Frame *frame)
{
    const char **strings[] = {&frame->account, &frame->peer, &frame->text, &frame->label};
    for (gsize i = 0; i < G_N_ELEMENTS(strings); i++) {
        const char *nul = memchr(at, '\0', (gsize)(end - at));
        if (!nul || !g_utf8_validate(at, nul - at, NULL))
            return FALSE;
        *strings[i] = at;
        at = nul + 1;
    }
    return at == end;
}

FrameStatus frame_read(const guint8 *bytes, gsize size, Frame *frame, gsize *used)
{
    if (size < NUMBER_BYTES)
        return FRAME_PARTIAL;
    gsize total = (gsize)get_number(bytes) + NUMBER_BYTES;
    if (total < HEAD_BYTES || total > FRAME_MAX_BYTES + NUMBER_BYTES)
        return FRAME_MALFORMED;
    if (size < total)
        return FRAME_PARTIAL;
    if (bytes[NUMBER_BYTES] >= FRAME_TYPE_COUNT ||
        !read_strings((const char *)bytes + HEAD_BYTES, (const char *)bytes + total, frame))
        return FRAME_MALFORMED;
    frame->type = bytes[NUMBER_BYTES];
    frame->number = get_number(bytes + NUMBER_BYTES + 1);
    *used = total;
    return FRAME_COMPLETE;
}
