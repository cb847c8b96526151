#include "plugin/core/disk/duel-folders.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/jid.h"

#define HEX_DIGITS "0123456789abcdef"
#define OPEN_FOLDER "open"
#define SUFFIX ".state"
/* As long as an evening's results show. */
#define EVENING_SECONDS (12 * 3600)

/* A digest, because an address may hold anything and be longer than a file name. */
static char *address_key(const char *address)
{
    g_autofree char *bare = jid_bare(address);
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, bare, -1);
    digest[DUEL_NAME_KEY_DIGITS] = '\0';
    return digest;
}

static char *duel_folder_root(void)
{
    return g_build_filename(g_get_user_data_dir(), "parlour", "duels", NULL);
}

char *duel_folder_path(const char *account, DuelFolder which)
{
    g_autofree char *root = duel_folder_root();
    g_autofree char *key = address_key(account);
    return g_build_filename(root, key, which == DUELS_OPEN ? OPEN_FOLDER : "settled", NULL);
}

DuelName duel_name(const char *peer, const char *id)
{
    DuelName duel;
    g_autofree char *key = address_key(peer);
    g_strlcpy(duel.peer_key, key, sizeof duel.peer_key);
    g_strlcpy(duel.id, id, sizeof duel.id);
    return duel;
}

char *duel_file_path_of(const char *account, DuelFolder which, const DuelName *duel)
{
    g_autofree char *folder = duel_folder_path(account, which);
    return g_strdup_printf("%s/%s-%s" SUFFIX, folder, duel->peer_key, duel->id);
}

char *duel_file_path(const char *account, DuelFolder which, const char *peer, const char *id)
{
    DuelName duel = duel_name(peer, id);
    return duel_file_path_of(account, which, &duel);
}

static gboolean parse_name(const char *name, DuelName *duel)
{
    if (strspn(name, HEX_DIGITS) != DUEL_NAME_KEY_DIGITS || name[DUEL_NAME_KEY_DIGITS] != '-')
        return FALSE;
    const char *id = name + DUEL_NAME_KEY_DIGITS + 1;
    if (strspn(id, HEX_DIGITS) != DUEL_NAME_ID_DIGITS ||
        !g_str_equal(id + DUEL_NAME_ID_DIGITS, SUFFIX))
        return FALSE;
    g_strlcpy(duel->peer_key, name, sizeof duel->peer_key);
    g_strlcpy(duel->id, id, sizeof duel->id);
    return TRUE;
}

char *duel_index_path(const char *account)
{
    g_autofree char *root = duel_folder_root();
    g_autofree char *key = address_key(account);
    /* The version is in the name: an index is made anew rather than migrated. */
    return g_build_filename(root, key, "index-1", NULL);
}

gboolean duel_name_is_valid(const DuelName *duel)
{
    return !duel->id[DUEL_NAME_ID_DIGITS] && strspn(duel->id, HEX_DIGITS) == DUEL_NAME_ID_DIGITS &&
           !duel->peer_key[DUEL_NAME_KEY_DIGITS] &&
           strspn(duel->peer_key, HEX_DIGITS) == DUEL_NAME_KEY_DIGITS;
}

GPtrArray *duel_files_of_all_accounts(void)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *root = duel_folder_root();
    g_autoptr(GDir) accounts = g_dir_open(root, 0, NULL);
    for (const char *key; accounts && (key = g_dir_read_name(accounts));) {
        g_autofree char *folder = g_build_filename(root, key, OPEN_FOLDER, NULL);
        g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
        for (const char *name; dir && (name = g_dir_read_name(dir));) {
            DuelName duel;
            if (parse_name(name, &duel))
                g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
        }
    }
    return paths;
}

GArray *duel_folder_list(const char *account, DuelFolder which)
{
    GArray *duels = g_array_new(FALSE, FALSE, sizeof(DuelName));
    g_autofree char *folder = duel_folder_path(account, which);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        DuelName duel;
        if (parse_name(name, &duel))
            g_array_append_val(duels, duel);
    }
    return duels;
}

gboolean duel_name_is_with(const DuelName *duel, const char *peer)
{
    g_autofree char *key = address_key(peer);
    return g_str_equal(key, duel->peer_key);
}

gboolean duel_file_exists(const char *account, const char *peer, const char *id)
{
    if (!id || strspn(id, HEX_DIGITS) != DUEL_NAME_ID_DIGITS || id[DUEL_NAME_ID_DIGITS] != '\0')
        return FALSE;
    g_autofree char *open = duel_file_path(account, DUELS_OPEN, peer, id);
    g_autofree char *settled = duel_file_path(account, DUELS_SETTLED, peer, id);
    return g_file_test(open, G_FILE_TEST_EXISTS) || g_file_test(settled, G_FILE_TEST_EXISTS);
}

char *evening_file_path(const char *account, const char *room)
{
    g_autofree char *account_key = address_key(account);
    g_autofree char *room_key = address_key(room);
    return g_strdup_printf("%s/parlour/evenings/%s-%s.ini", g_get_user_data_dir(), account_key,
                           room_key);
}

gboolean evening_file_is_wanted(const char *account, const char *room, const char *own_nick,
                                const XmlNode *element)
{
    gboolean asks = g_str_equal(element->name, "evening") &&
                    (xml_is(element, "ask", "1") || xml_is(element, "missing", own_nick));
    if (!asks && !(g_str_equal(element->name, "recall") && xml_is(element, "to", own_nick)))
        return FALSE;
    g_autofree char *path = evening_file_path(account, room);
    GStatBuf file;
    return g_stat(path, &file) == 0 &&
           file.st_mtime > g_get_real_time() / G_USEC_PER_SEC - EVENING_SECONDS;
}
