#include "plugin/core/seats/page/link-list.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/state-file.h"
#include "plugin/core/disk/sweeping.h"
#include "protocol/game/attributes.h"

#define VERSION 1
#define KEY_NAME "key"

gboolean token_is_valid(const char *text)
{
    return text && strspn(text, "0123456789abcdef") == TOKEN_DIGITS && !text[TOKEN_DIGITS];
}

char *token_new(void)
{
    G_STATIC_ASSERT(sizeof(GameId) * 2 == TOKEN_DIGITS);
    GameId random = chain_new_id();
    return game_id_to_text(&random);
}

char *token_digest(const char *token)
{
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, token, -1);
    digest[TOKEN_DIGITS] = '\0';
    return digest;
}

static char *folder_of(const char *account)
{
    g_autofree char *open = duel_folder_path(account, DUELS_OPEN);
    g_autofree char *parent = g_path_get_dirname(open);
    return g_build_filename(parent, "links", NULL);
}

static char *path_of(const char *account, const char *name)
{
    g_autofree char *folder = folder_of(account);
    return g_strdup_printf("%s/%s.ini", folder, name);
}

static gboolean parse_key(GKeyFile *file, void *result)
{
    g_autofree char *key = g_key_file_get_string(file, "Links", "key", NULL);
    if (token_is_valid(key))
        *(char **)result = g_steal_pointer(&key);
    return *(char **)result != NULL;
}

static char *account_key(const char *account, GError **error)
{
    static const StateFormat format = {.version = VERSION, .parse = parse_key};
    g_autofree char *path = path_of(account, KEY_NAME);
    g_autofree char *key = NULL;
    g_autoptr(GError) unread = NULL;
    if (state_file_read(path, &format, (void *)&key, &unread))
        return g_steal_pointer(&key);
    if (unread && !g_error_matches(unread, STATE_FILE_ERROR, STATE_FILE_ERROR_DAMAGED)) {
        g_propagate_error(error, g_steal_pointer(&unread));
        return NULL;
    }
    key = token_new();
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_string(file, "Links", "key", key);
    return state_file_save(path, VERSION, file, error) ? g_steal_pointer(&key) : NULL;
}

char *link_list_token(const char *account, const char *salt, GError **error)
{
    g_autofree char *key = account_key(account, error);
    if (!key)
        return NULL;
    char *token =
        g_compute_hmac_for_string(G_CHECKSUM_SHA256, (const guchar *)key, TOKEN_DIGITS, salt, -1);
    token[TOKEN_DIGITS] = '\0';
    return token;
}

static void write_name(GKeyFile *file, const char *group, const DuelName *name)
{
    g_key_file_set_string(file, group, "id", name->id);
    g_key_file_set_string(file, group, "peer", name->peer_key);
}

gboolean link_list_note(const char *account, const char *page_id, const LinkTarget *target,
                        GError **error)
{
    g_autofree char *path = path_of(account, page_id);
    g_autoptr(GKeyFile) file = g_key_file_new();
    write_name(file, "Duel", &target->duel);
    if (*target->earlier.id)
        write_name(file, "Earlier", &target->earlier);
    return state_file_save(path, VERSION, file, error);
}

static gboolean read_name(GKeyFile *file, const char *group, DuelName *name)
{
    g_autofree char *id = g_key_file_get_string(file, group, "id", NULL);
    g_autofree char *peer = g_key_file_get_string(file, group, "peer", NULL);
    DuelName read = {0};
    g_strlcpy(read.id, id ? id : "", sizeof read.id);
    g_strlcpy(read.peer_key, peer ? peer : "", sizeof read.peer_key);
    *name = duel_name_is_valid(&read) ? read : (DuelName){0};
    return *name->id != '\0';
}

static gboolean parse_target(GKeyFile *file, void *result)
{
    LinkTarget *target = result;
    read_name(file, "Earlier", &target->earlier);
    return read_name(file, "Duel", &target->duel);
}

static const StateFormat target_format = {.version = VERSION, .parse = parse_target};

gboolean link_list_find(const char *account, const char *page_id, LinkTarget *target)
{
    g_autofree char *path = path_of(account, page_id);
    return state_file_peek(path, &target_format, target);
}

static gboolean is_kept(const char *account, const DuelName *duel)
{
    for (DuelFolder which = DUELS_OPEN; *duel->id && which <= DUELS_SETTLED; which++) {
        g_autofree char *path = duel_file_path_of(account, which, duel);
        if (g_file_test(path, G_FILE_TEST_EXISTS))
            return TRUE;
    }
    return FALSE;
}

void link_list_sweep(const char *account, gint64 now)
{
    g_autofree char *folder = folder_of(account);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        GStatBuf status;
        LinkTarget target;
        if (g_lstat(path, &status) == 0 && now - status.st_mtime > SWEEP_SETTLED_SECONDS &&
            state_file_peek(path, &target_format, &target) && !is_kept(account, &target.duel) &&
            !is_kept(account, &target.earlier))
            g_unlink(path);
    }
}
