#include "base/jid.h"

#include <string.h>

char *jid_bare(const char *jid)
{
    g_autofree char *valid = g_utf8_make_valid(jid, (gssize)strcspn(jid, "/"));
    return g_utf8_strdown(valid, -1);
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
