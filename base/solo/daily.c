#include "base/solo/daily.h"

char *daily_today(void)
{
    g_autoptr(GDateTime) now = g_date_time_new_now_local();
    return g_date_time_format(now, "%F");
}

guint32 daily_seed(const char *game, const char *date)
{
    g_autofree char *text = g_strjoin(" ", "parlour", game, date, NULL);
    g_autofree char *sum = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    sum[8] = '\0';
    return (guint32)g_ascii_strtoull(sum, NULL, 16);
}
