#include "client/bot/report.h"

#include "client/bot/behaviour.h"

void report(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_auto(GStrv) parts = g_regex_split_simple("\\p{Cc}", valid, 0, 0);
    g_autofree char *line = g_strjoinv(" ", parts);
    g_printerr("%s\n", line);
}

void report_result(const Position *position, Outcome outcome)
{
    g_autofree char *line = behaviour_result_line(position, outcome);
    g_print("%s\n", line);
}
