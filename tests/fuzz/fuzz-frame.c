/* Whatever reads as a frame must be written back to the same bytes, and no part of it may read
 * as a whole. */
#include "plugin/bridge/frame.h"

int LLVMFuzzerTestOneInput(const guint8 *bytes, size_t size)
{
    Frame frame;
    gsize used = 0;
    while (frame_read(bytes, size, &frame, &used) == FRAME_COMPLETE) {
        g_autoptr(GByteArray) written = g_byte_array_new();
        g_assert_true(frame_write(&frame, written));
        g_assert_cmpmem(written->data, written->len, bytes, used);
        gsize ignored = 0;
        g_assert_cmpint(frame_read(bytes, used - 1, &frame, &ignored), ==, FRAME_PARTIAL);
        bytes += used;
        size -= used;
    }
    return 0;
}
