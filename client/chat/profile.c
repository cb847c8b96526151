#include "client/chat/profile.h"

#include "base/jid.h"
#include "base/state-file.h"

#define GROUP "chat"

static gboolean read_keys(GKeyFile *file, void *result)
{
    Profile *profile = result;
    g_autofree char *address = g_key_file_get_string(file, GROUP, "account", NULL);
    profile->account->address = address ? jid_bare(address) : NULL;
    profile->account->server = g_key_file_get_string(file, GROUP, "server", NULL);
    profile->account->ca_file = g_key_file_get_string(file, GROUP, "ca-file", NULL);
    g_auto(GStrv) rooms = g_key_file_get_string_list(file, GROUP, "rooms", NULL, NULL);
    for (char **at = rooms; at && *at; at++) {
        g_autofree char *room = jid_bare(*at);
        profile_set_room(profile, room, jid_resource(*at));
    }
    g_auto(GStrv) guarded = g_key_file_get_string_list(file, GROUP, "password-rooms", NULL, NULL);
    for (char **at = guarded; at && *at; at++) {
        g_autofree char *room = jid_bare(*at);
        profile_set_has_password(profile, room);
    }
    return TRUE;
}

Profile *profile_load(const char *path, char **complaint)
{
    Profile *profile = g_new0(Profile, 1);
    profile->path = g_strdup(path);
    profile->account = credentials_new();
    profile->rooms = g_new0(char *, 1);
    profile->password_rooms = g_ptr_array_new_with_free_func(g_free);

    g_autoptr(GError) error = NULL;
    static const StateFormat format = {PROFILE_VERSION, read_keys, .typed = TRUE};
    state_file_read(path, &format, profile, &error);
    if (!error)
        return profile;
    *complaint = g_strdup(error->message);
    if (error->code != STATE_FILE_ERROR_DAMAGED)
        g_clear_pointer(&profile->path, g_free);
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
    set_text(file, "account", profile->account->address);
    set_text(file, "server", profile->account->server);
    set_text(file, "ca-file", profile->account->ca_file);
    g_key_file_set_string_list(file, GROUP, "rooms", (const char *const *)profile->rooms,
                               g_strv_length(profile->rooms));
    if (profile->password_rooms->len > 0)
        g_key_file_set_string_list(file, GROUP, "password-rooms",
                                   (const char *const *)profile->password_rooms->pdata,
                                   profile->password_rooms->len);
    return state_file_save(profile->path, PROFILE_VERSION, file, error);
}

void profile_set_account(Profile *profile, const Credentials *account)
{
    if (g_strcmp0(profile->account->address, account->address) != 0) {
        g_strfreev(profile->rooms);
        profile->rooms = g_new0(char *, 1);
        g_ptr_array_set_size(profile->password_rooms, 0);
    }
    credentials_free(profile->account);
    profile->account = credentials_copy(account);
    credentials_set_password(profile->account, NULL);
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
    guint index = 0;
    if (!nick &&
        g_ptr_array_find_with_equal_func(profile->password_rooms, room, g_str_equal, &index))
        g_ptr_array_remove_index(profile->password_rooms, index);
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

gboolean profile_set_has_password(Profile *profile, const char *room)
{
    if (profile_has_password(profile, room))
        return FALSE;
    g_ptr_array_add(profile->password_rooms, g_strdup(room));
    return TRUE;
}

gboolean profile_has_password(const Profile *profile, const char *room)
{
    return g_ptr_array_find_with_equal_func(profile->password_rooms, room, g_str_equal, NULL);
}

void profile_free(Profile *profile)
{
    g_free(profile->path);
    credentials_free(profile->account);
    g_strfreev(profile->rooms);
    g_ptr_array_unref(profile->password_rooms);
    g_free(profile);
}
