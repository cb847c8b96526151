#include "plugin/core/seats/chat/invitee-list.h"

#include "base/state-file.h"
#include "plugin/core/clock.h"
#include "plugin/core/disk/duel-folders.h"

#define GROUP "Invitee"

static char *digest_of(const char *address)
{
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, address, -1);
    digest[DUEL_NAME_KEY_DIGITS] = '\0';
    return digest;
}

static char *path_of(const char *account, const char *invitee)
{
    g_autofree char *open = duel_folder_path(account, DUELS_OPEN);
    g_autofree char *parent = g_path_get_dirname(open);
    g_autofree char *digest = digest_of(invitee);
    return g_strdup_printf("%s/invited/%s.ini", parent, digest);
}

static gboolean parse(GKeyFile *file, void *result)
{
    *(GKeyFile **)result = g_key_file_ref(file);
    return TRUE;
}

static const StateFormat format = {.version = 1, .parse = parse};

/* One that cannot be read counts as unanswered. */
static GKeyFile *load(const char *path)
{
    GKeyFile *file = NULL;
    if (!g_file_test(path, G_FILE_TEST_EXISTS))
        return NULL;
    return state_file_peek(path, &format, (void *)&file) ? file : g_key_file_new();
}

InviteeStanding invitee_list_find(const char *account, const char *invitee, const char *inviter)
{
    g_autofree char *path = path_of(account, invitee);
    g_autoptr(GKeyFile) file = load(path);
    if (!file)
        return INVITEE_FREE;
    gint64 answered_at = g_key_file_get_int64(file, GROUP, "answered", NULL);
    if (!answered_at)
        return INVITEE_SILENT;
    g_autofree char *last = g_key_file_get_string(file, GROUP, "by", NULL);
    g_autofree char *asker = digest_of(inviter);
    return g_strcmp0(last, asker) == 0 && clock_now() - answered_at < INVITEE_REST_TIME
               ? INVITEE_RESTING
               : INVITEE_FREE;
}

gboolean invitee_list_add(const char *account, const char *invitee, const char *inviter)
{
    g_autofree char *path = path_of(account, invitee);
    g_autofree char *asker = digest_of(inviter);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_string(file, GROUP, "by", asker);
    return state_file_save(path, format.version, file, NULL);
}

void invitee_list_note_line(const char *account, const char *invitee)
{
    g_autofree char *path = path_of(account, invitee);
    g_autoptr(GKeyFile) file = load(path);
    if (!file || g_key_file_has_key(file, GROUP, "answered", NULL))
        return;
    g_key_file_set_int64(file, GROUP, "answered", clock_now());
    state_file_save(path, format.version, file, NULL);
}

void invitee_list_forget(const char *account, const char *invitee)
{
    g_autofree char *path = path_of(account, invitee);
    state_file_remove(path, format.version, NULL);
}
