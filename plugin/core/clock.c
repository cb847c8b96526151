#include "plugin/core/clock.h"

gint64 clock_now(void)
{
    return g_get_real_time() / 1000;
}
