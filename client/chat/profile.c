#include "client/chat/profile.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "protocol/jid.h"

#define GROUP "Chat"

static char *keep_aside(Profile *profile, const char *path)
{
    g_autofree char *aside = g_strconcat(path, ".damaged", NULL);
    for (guint number = 2; g_file_test(aside, G_FILE_TEST_EXISTS); number++) {
        g_free(aside);
        aside = g_strdup_printf("%s.damaged-%u", path, number);
    }
    if (g_rename(path, aside) != 0)
        g_clear_pointer(&profile->path, g_free);
    g_autofree char *name = g_filename_display_name(profile->path ? aside : path);
    return g_strdup_printf(_("The saved account details are damaged. They are kept in %s."), name);
}

static void read_keys(Profile *profile, GKeyFile *file)
{
    profile->account->address = g_key_file_get_string(file, GROUP, "account", NULL);
    profile->account->server = g_key_file_get_string(file, GROUP, "server", NULL);
    profile->account->ca_file = g_key_file_get_string(file, GROUP, "ca-file", NULL);
    g_auto(GStrv) rooms = g_key_file_get_string_list(file, GROUP, "rooms", NULL, NULL);
    for (char **at = rooms; at && *at; at++) {
        g_autofree char *room = jid_bare(*at);
        profile_set_room(profile, room, jid_resource(*at));
    }
}

Profile *profile_load(const char *path, char **complaint)
{
    Profile *profile = g_new0(Profile, 1);
    profile->path = g_strdup(path);
    profile->account = account_new();
    profile->rooms = g_new0(char *, 1);

    g_autoptr(GKeyFile) file = g_key_file_new();
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_filename_display_name(path);
    int version = g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, &error)
                      ? g_key_file_get_integer(file, GROUP, "version", NULL)
                      : 0;
    if (g_error_matches(error, G_FILE_ERROR, G_FILE_ERROR_NOENT))
        return profile;
    if (error && error->domain == G_FILE_ERROR) {
        *complaint = g_strdup_printf(_("Cannot read %s: %s"), name, error->message);
        g_clear_pointer(&profile->path, g_free);
    } else if (version > PROFILE_VERSION) {
        *complaint = g_strdup_printf(_("%s is from a newer Parlour, and is left alone."), name);
        g_clear_pointer(&profile->path, g_free);
    } else if (version < 1) {
        *complaint = keep_aside(profile, path);
    } else {
        read_keys(profile, file);
    }
    return profile;
}

static void set_text(GKeyFile *file, const char *key, const char *text)
{
    if (text && g_utf8_validate(text, -1, NULL))
        g_key_file_set_string(file, GROUP, key, text);
}

gboolean profile_save(const Profile *profile, GError **error)
{
    if (!profile->path)
        return TRUE;
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_integer(file, GROUP, "version", PROFILE_VERSION);
    set_text(file, "account", profile->account->address);
    set_text(file, "server", profile->account->server);
    set_text(file, "ca-file", profile->account->ca_file);
    g_key_file_set_string_list(file, GROUP, "rooms", (const char *const *)profile->rooms,
                               g_strv_length(profile->rooms));
    g_autofree char *text = g_key_file_to_data(file, NULL, NULL);
    g_autofree char *folder = g_path_get_dirname(profile->path);
    g_mkdir_with_parents(folder, 0700);
    return g_file_set_contents_full(profile->path, text, -1, G_FILE_SET_CONTENTS_CONSISTENT, 0600,
                                    error);
}

void profile_set_account(Profile *profile, const Account *account)
{
    if (g_strcmp0(profile->account->address, account->address) != 0) {
        g_strfreev(profile->rooms);
        profile->rooms = g_new0(char *, 1);
    }
    account_free(profile->account);
    profile->account = account_copy(account);
    account_set_password(profile->account, NULL);
    if (account->ca_file) {
        g_free(profile->account->ca_file);
        profile->account->ca_file = g_canonicalize_filename(account->ca_file, NULL);
    }
}

gboolean profile_set_room(Profile *profile, const char *room, const char *nick)
{
    g_autofree char *prefix = g_strconcat(room, "/", NULL);
    g_autofree char *entry = nick ? g_strconcat(prefix, nick, NULL) : NULL;
    if (entry && g_strv_contains((const char *const *)profile->rooms, entry))
        return FALSE;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    for (char **at = profile->rooms; *at; at++) {
        if (!g_str_has_prefix(*at, prefix))
            g_strv_builder_add(builder, *at);
    }
    if (entry)
        g_strv_builder_add(builder, entry);
    g_auto(GStrv) before = profile->rooms;
    profile->rooms = g_strv_builder_end(builder);
    return !g_strv_equal((const char *const *)before, (const char *const *)profile->rooms);
}

void profile_free(Profile *profile)
{
    g_free(profile->path);
    account_free(profile->account);
    g_strfreev(profile->rooms);
    g_free(profile);
}
