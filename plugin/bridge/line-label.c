#include "plugin/bridge/line-label.h"

/* Of an id, so that no sender can make the frame too large. */
#define MAX_CHARACTERS 256

char *line_label_write(const ChatLine *line)
{
    const char *ids[] = {line->id, line->origin_id, line->replaces, line->reply_to};
    GString *label = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++) {
        const char *whole = ids[i] ? ids[i] : "";
        g_autofree char *id =
            g_utf8_substring(whole, 0, MIN(g_utf8_strlen(whole, -1), MAX_CHARACTERS));
        g_string_append_printf(label, "%s\t", g_strdelimit(id, "\t", ' '));
    }
    g_string_append_printf(label, "%" G_GINT64_FORMAT, line->sent_at);
    return g_string_free(label, FALSE);
}

GStrv line_label_read(const char *label, ChatLine *line)
{
    const char **ids[] = {&line->id, &line->origin_id, &line->replaces, &line->reply_to};
    GStrv parts = g_strsplit(label, "\t", -1);
    if (g_strv_length(parts) != G_N_ELEMENTS(ids) + 1)
        return parts;
    for (gsize i = 0; i < G_N_ELEMENTS(ids); i++)
        *ids[i] = *parts[i] ? parts[i] : NULL;
    line->sent_at = g_ascii_strtoll(parts[G_N_ELEMENTS(ids)], NULL, 10);
    return parts;
}
