#include "plugin/shell/skin/bmp.h"

#define MAX_PIXELS 16384

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GdkPixbuf) picture = bmp_decode(data, size, MAX_PIXELS, &error);
    g_assert_true((picture == NULL) == (error != NULL));
    if (picture) {
        int width = 0;
        int height = 0;
        g_assert_true(bmp_measure(data, size, &width, &height, NULL));
        g_assert_cmpint(gdk_pixbuf_get_width(picture), ==, width);
        g_assert_cmpint(gdk_pixbuf_get_height(picture), ==, height);
    }
    return 0;
}
