#include "base/settings/privacy.h"

#include "base/settings.h"
#include "base/solo/daily.h"
#include "base/state-file.h"

#define FILE_NAME "privacy.ini"
#define GROUP "privacy"
#define WARNED "warned"

const PrivacySetting privacy_settings[PRIVACY_SETTINGS] = {
    {SETTING_INVITERS, "nobody", (const char *const[]){"contacts", "nobody", NULL}},
    {SETTING_WATCHABLE, "false", (const char *const[]){"false", NULL}},
};

typedef struct {
    const char *key;
    char *value;
} Entry;

static gboolean get_entry(GKeyFile *file, void *data)
{
    Entry *entry = data;
    entry->value = g_key_file_get_string(file, GROUP, entry->key, NULL);
    return TRUE;
}

static gboolean put_entry(GKeyFile *file, void *data)
{
    const Entry *entry = data;
    if (entry->value)
        g_key_file_set_string(file, GROUP, entry->key, entry->value);
    else
        g_key_file_remove_key(file, GROUP, entry->key, NULL);
    return TRUE;
}

static const StateFormat format = {.version = 1, .parse = get_entry};

static char *recall(const char *key)
{
    g_autofree char *path = state_file_path(FILE_NAME);
    Entry entry = {key, NULL};
    state_file_peek(path, &format, &entry);
    return entry.value;
}

/* Returns whether the value is a new one. */
static gboolean store(const char *key, const char *value)
{
    g_autofree char *path = state_file_path(FILE_NAME), *before = recall(key);
    if (g_strcmp0(before, value) == 0)
        return FALSE;
    state_file_update(path, &format, put_entry, &(Entry){key, (char *)value}, NULL);
    return TRUE;
}

void privacy_note_good(const PrivacySetting *setting, const char *value)
{
    store(setting->key, value);
}

char *privacy_last_good(const PrivacySetting *setting)
{
    return recall(setting->key);
}

char *privacy_stand_in(const PrivacySetting *setting, gboolean after_slip)
{
    g_autofree char *last = recall(setting->key);
    gboolean holds = last && (!after_slip || g_strv_contains(setting->guarded, last));
    return g_strdup(holds ? last : setting->closed);
}

gboolean privacy_claim_warning(const char *warning)
{
    g_autofree char *today = daily_today();
    g_autofree char *dated = g_strdup_printf("%s %08x", today, g_str_hash(warning));
    return store(WARNED, dated);
}
