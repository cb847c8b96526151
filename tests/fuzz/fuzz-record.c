/* Whatever parses must replay or be refused, and must be written so that it reads back the same. */
#include "protocol/game/record.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)
{
    g_autoptr(Record) record = record_parse((const char *)data, size, NULL);
    if (!record)
        return 0;

    g_autofree char *text = record_to_text(record);
    g_autoptr(GError) error = NULL;
    g_autoptr(Record) again = record_parse(text, strlen(text), &error);
    g_assert_no_error(error);
    g_autofree char *text_again = record_to_text(again);
    g_assert_cmpstr(text_again, ==, text);

    g_autoptr(GArray) fields = record_replay(record, &error);
    g_assert_true(fields ? fields->len == record->count + 1 : error != NULL);
    return 0;
}
