#include "base/jid.h"

#include <string.h>
#include <stringprep.h>

#define MAX_PART_BYTES 1023

/* Takes `part` over. One that the profile refuses, or maps to a separator, is no server's address,
 * and stays as it is. */
static char *prepare(char *part, const Stringprep_profile *profile)
{
    char prepared[MAX_PART_BYTES + 1];
    if (g_strlcpy(prepared, part, sizeof prepared) > MAX_PART_BYTES ||
        stringprep(prepared, sizeof prepared, 0, profile) != STRINGPREP_OK ||
        strpbrk(prepared, "/@"))
        return part;
    g_free(part);
    return g_strdup(prepared);
}

char *jid_bare(const char *jid)
{
    g_autofree char *lower = g_ascii_strdown(jid, (gssize)strcspn(jid, "/"));
    /* The profiles do no more to ASCII, and a large room brings thousands of addresses. */
    if (g_str_is_ascii(lower))
        return g_steal_pointer(&lower);
    const char *at = strchr(lower, '@');
    g_autofree char *domain =
        prepare(g_utf8_make_valid(at ? at + 1 : lower, -1), stringprep_nameprep);
    if (!at)
        return g_steal_pointer(&domain);
    g_autofree char *local =
        prepare(g_utf8_make_valid(lower, at - lower), stringprep_xmpp_nodeprep);
    return g_strconcat(local, "@", domain, NULL);
}

const char *jid_resource(const char *jid)
{
    const char *slash = strchr(jid, '/');
    return slash && slash[1] ? slash + 1 : NULL;
}

char *jid_normalise(const char *jid)
{
    g_autofree char *bare = jid_bare(jid);
    return g_strjoin("/", bare, jid_resource(jid), NULL);
}

char *jid_local(const char *jid)
{
    return g_strndup(jid, strcspn(jid, "@/"));
}
