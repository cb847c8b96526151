#include "plugin/core/disk/shelf.h"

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
    digest[SHELF_KEY_DIGITS] = '\0';
    return digest;
}

static char *shelf_root(void)
{
    return g_build_filename(g_get_user_data_dir(), "parlour", "duels", NULL);
}

char *shelf_folder(const char *account, Shelf shelf)
{
    g_autofree char *root = shelf_root();
    g_autofree char *key = address_key(account);
    return g_build_filename(root, key, shelf == SHELF_OPEN ? OPEN_FOLDER : "settled", NULL);
}

ShelvedDuel shelf_duel(const char *peer, const char *id)
{
    ShelvedDuel duel;
    g_autofree char *key = address_key(peer);
    g_strlcpy(duel.peer_key, key, sizeof duel.peer_key);
    g_strlcpy(duel.id, id, sizeof duel.id);
    return duel;
}

char *shelf_path_of(const char *account, Shelf shelf, const ShelvedDuel *duel)
{
    g_autofree char *folder = shelf_folder(account, shelf);
    return g_strdup_printf("%s/%s-%s" SUFFIX, folder, duel->peer_key, duel->id);
}

char *shelf_path(const char *account, Shelf shelf, const char *peer, const char *id)
{
    ShelvedDuel duel = shelf_duel(peer, id);
    return shelf_path_of(account, shelf, &duel);
}

static gboolean parse_name(const char *name, ShelvedDuel *duel)
{
    if (strspn(name, HEX_DIGITS) != SHELF_KEY_DIGITS || name[SHELF_KEY_DIGITS] != '-')
        return FALSE;
    const char *id = name + SHELF_KEY_DIGITS + 1;
    if (strspn(id, HEX_DIGITS) != SHELF_ID_DIGITS || !g_str_equal(id + SHELF_ID_DIGITS, SUFFIX))
        return FALSE;
    g_strlcpy(duel->peer_key, name, sizeof duel->peer_key);
    g_strlcpy(duel->id, id, sizeof duel->id);
    return TRUE;
}

GPtrArray *shelf_all_open_paths(void)
{
    GPtrArray *paths = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *root = shelf_root();
    g_autoptr(GDir) accounts = g_dir_open(root, 0, NULL);
    for (const char *key; accounts && (key = g_dir_read_name(accounts));) {
        g_autofree char *folder = g_build_filename(root, key, OPEN_FOLDER, NULL);
        g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
        for (const char *name; dir && (name = g_dir_read_name(dir));) {
            ShelvedDuel duel;
            if (parse_name(name, &duel))
                g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
        }
    }
    return paths;
}

GArray *shelf_list(const char *account, Shelf shelf)
{
    GArray *duels = g_array_new(FALSE, FALSE, sizeof(ShelvedDuel));
    g_autofree char *folder = shelf_folder(account, shelf);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        ShelvedDuel duel;
        if (parse_name(name, &duel))
            g_array_append_val(duels, duel);
    }
    return duels;
}

gboolean shelf_is_with(const ShelvedDuel *duel, const char *peer)
{
    g_autofree char *key = address_key(peer);
    return g_str_equal(key, duel->peer_key);
}

gboolean shelf_exists(const char *account, const char *peer, const char *id)
{
    if (!id || strspn(id, HEX_DIGITS) != SHELF_ID_DIGITS || id[SHELF_ID_DIGITS] != '\0')
        return FALSE;
    g_autofree char *open = shelf_path(account, SHELF_OPEN, peer, id);
    g_autofree char *settled = shelf_path(account, SHELF_SETTLED, peer, id);
    return g_file_test(open, G_FILE_TEST_EXISTS) || g_file_test(settled, G_FILE_TEST_EXISTS);
}

char *shelf_evening_path(const char *account, const char *room)
{
    g_autofree char *account_key = address_key(account);
    g_autofree char *room_key = address_key(room);
    return g_strdup_printf("%s/parlour/evenings/%s-%s.ini", g_get_user_data_dir(), account_key,
                           room_key);
}

gboolean shelf_evening_is_wanted(const char *account, const char *room, const char *own_nick,
                                 const XmlNode *element)
{
    if (!g_str_equal(element->name, "evening") ||
        !(xml_is(element, "ask", "1") || xml_is(element, "missing", own_nick)))
        return FALSE;
    g_autofree char *path = shelf_evening_path(account, room);
    GStatBuf file;
    return g_stat(path, &file) == 0 &&
           file.st_mtime > g_get_real_time() / G_USEC_PER_SEC - EVENING_SECONDS;
}
