#include "plugin/core/seats/wire/lenders.h"

#include "base/jid.h"

#define LINK_MAX_BYTES 400

typedef struct {
    const Account *account;
    const char *guest;
    GPtrArray *lenders;
} Search;

static gboolean is_one_word(const char *text)
{
    for (const char *each = text; *each; each++) {
        if (!g_ascii_isgraph(*each) || strchr("\\\"<>", *each))
            return FALSE;
    }
    return TRUE;
}

/* The slash keeps a link from going on with the name of another host. */
static gboolean is_site(const char *site)
{
    g_autoptr(GUri) uri = is_one_word(site) ? g_uri_parse(site, G_URI_FLAGS_NONE, NULL) : NULL;
    return uri && (g_str_has_prefix(site, "https://") || g_str_has_prefix(site, "http://")) &&
           *g_uri_get_host(uri) && !g_uri_get_userinfo(uri) && g_str_has_suffix(site, "/");
}

gboolean lender_link_is_at(const char *link, const char *site)
{
    return link && site && strlen(link) <= LINK_MAX_BYTES && is_one_word(link) &&
           g_str_has_prefix(link, site);
}

static void lender_free(void *data)
{
    Lender *lender = data;
    g_free(lender->address);
    g_free(lender->site);
    g_free(lender);
}

static void add_lender(const char *address, const char *site, void *data)
{
    const Search *search = data;
    const Membership *room = account_room(search->account, address);
    if (!is_site(site) || g_str_equal(address, search->guest) || (room && room->forbids_private))
        return;
    Lender *lender = g_new(Lender, 1);
    *lender = (Lender){g_strdup(address), g_strdup(site)};
    g_ptr_array_add(search->lenders, lender);
}

static int compare_lenders(const void *first, const void *second)
{
    const char *one = (*(Lender *const *)first)->address;
    const char *other = (*(Lender *const *)second)->address;
    int by_kind = (jid_resource(one) != NULL) - (jid_resource(other) != NULL);
    return by_kind ? by_kind : strcmp(one, other);
}

GPtrArray *lenders_list(const Account *account, const char *guest)
{
    Search search = {account, guest, g_ptr_array_new_with_free_func(lender_free)};
    presence_foreach_lender(account_presence(account), add_lender, &search);
    g_ptr_array_sort(search.lenders, compare_lenders);
    return search.lenders;
}

gboolean lenders_are_in(const Account *account, const char *room)
{
    g_autoptr(GPtrArray) lenders = lenders_list(account, "");
    gboolean is_there = FALSE;
    for (guint i = 0; i < lenders->len; i++) {
        g_autofree char *bare = jid_bare(((const Lender *)lenders->pdata[i])->address);
        is_there |= g_str_equal(bare, room);
    }
    return is_there;
}
