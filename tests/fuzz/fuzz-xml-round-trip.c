/* What we write of a stanza that we have read must read back the same. */
#include "base/xml.h"

#include <stdint.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(XmlNode) first = xml_parse((const char *)data, (gssize)size, NULL);
    if (!first)
        return 0;
    g_autofree char *written = xml_to_text(first);
    if (strlen(written) > XML_MAX_BYTES)
        return 0;

    g_autoptr(GError) error = NULL;
    g_autoptr(XmlNode) second = xml_parse(written, -1, &error);
    g_assert_no_error(error);
    g_autofree char *rewritten = xml_to_text(second);
    g_assert_cmpstr(written, ==, rewritten);
    return 0;
}
