/* An address as people type or paste it is refused in valid text, or has both of its parts. */
#include <stdint.h>
#include <string.h>

#include "base/jid.h"
#include "client/xmpp/credentials.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *typed = g_strndup(size ? (const char *)data : "", size);
    g_autoptr(GError) error = NULL;
    g_autofree char *address = credentials_parse_address(typed, &error);
    g_assert_true(g_utf8_validate(address ? address : error->message, -1, NULL));
    if (address) {
        g_autofree char *bare = jid_bare(address);
        const char *at = strchr(bare, '@');
        g_assert_true(at && at != bare && at[1] && !strchr(at + 1, '@'));
    }
    return 0;
}
