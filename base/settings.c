#include "base/settings.h"

#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/state-file.h"

#define VERSION 1
#define MAIN_GROUP STATE_FILE_TYPED_GROUP

struct _Settings {
    GObject parent;
    char *folder;
    char *path;
    GKeyFile *values;
    GHashTable *unsaved; /* key -> value: chosen here, but not yet on disk */
    char *problem;
    GFileMonitor *monitor;
};

G_DEFINE_FINAL_TYPE(Settings, settings, G_TYPE_OBJECT)

const char *const settings_inviters_choices[] = {
    [INVITERS_KNOWN] = "known",
    [INVITERS_CONTACTS] = "contacts",
    [INVITERS_ANYONE] = "anyone",
    [INVITERS_NOBODY] = "nobody",
    NULL,
};

static guint changed_signal;
static guint problem_signal;

/* Returns the key's group, and leaves its name in `key`. */
static char *split_key(const char **key)
{
    const char *whole = *key;
    const char *slash = strchr(whole, '/');
    if (!slash)
        return g_strdup(MAIN_GROUP);
    *key = slash + 1;
    return g_strndup(whole, (gsize)(slash - whole));
}

static char *look_up(GKeyFile *values, const char *key)
{
    g_autofree char *group = split_key(&key);
    g_autoptr(GError) error = NULL;
    g_autofree char *value = g_key_file_get_string(values, group, key, &error);
    if (!error)
        return g_steal_pointer(&value);
    /* A backslash typed by hand stands for itself. */
    return g_key_file_get_value(values, group, key, NULL);
}

static void put(void *full_key, void *value, void *values)
{
    const char *key = full_key;
    g_autofree char *group = split_key(&key);
    g_key_file_set_string(values, group, key, value);
}

static void set_problem(Settings *self, const GError *error)
{
    const char *problem = error ? error->message : NULL;
    if (g_strcmp0(problem, self->problem) == 0)
        return;
    g_free(self->problem);
    self->problem = g_strdup(problem);
    g_signal_emit(self, problem_signal, 0);
}

/* Adds to the set `changed` each key of `values` that `other` does not hold alike. */
static void find_differences(GKeyFile *values, GKeyFile *other, GHashTable *changed)
{
    g_auto(GStrv) groups = g_key_file_get_groups(values, NULL);
    for (char **group = groups; *group; group++) {
        g_auto(GStrv) names = g_key_file_get_keys(values, *group, NULL, NULL);
        for (char **name = names; *name; name++) {
            g_autofree char *ours = g_key_file_get_value(values, *group, *name, NULL);
            g_autofree char *theirs = g_key_file_get_value(other, *group, *name, NULL);
            if (g_strcmp0(ours, theirs) == 0)
                continue;
            g_hash_table_add(changed, g_str_equal(*group, MAIN_GROUP)
                                          ? g_strdup(*name)
                                          : g_strjoin("/", *group, *name, NULL));
        }
    }
}

static void adopt(Settings *self, GKeyFile *values)
{
    g_autoptr(GHashTable) changed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    find_differences(values, self->values, changed);
    find_differences(self->values, values, changed);
    g_key_file_unref(self->values);
    self->values = g_key_file_ref(values);

    GHashTableIter iter;
    g_hash_table_iter_init(&iter, changed);
    for (void *key; g_hash_table_iter_next(&iter, &key, NULL);)
        g_signal_emit(self, changed_signal, g_quark_from_string(key), key);
}

static gboolean keep(GKeyFile *file, void *values)
{
    *(GKeyFile **)values = g_key_file_ref(file);
    return TRUE;
}

/* What is on disk, or failing that a copy of what we have, with the unsaved changes on top. */
static GKeyFile *read_latest(Settings *self, GError **error)
{
    static const StateFormat format = {.version = VERSION, .parse = keep, .typed = TRUE};
    GKeyFile *values = NULL;
    if (!state_file_read(self->path, &format, (void *)&values, error)) {
        g_autofree char *text = g_key_file_to_data(self->values, NULL, NULL);
        values = g_key_file_new();
        g_key_file_load_from_data(values, text, (gsize)-1, G_KEY_FILE_KEEP_COMMENTS, NULL);
    }
    g_hash_table_foreach(self->unsaved, put, values);
    return values;
}

static void reload(Settings *self)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GKeyFile) values = read_latest(self, &error);
    adopt(self, values);
    if (error)
        set_problem(self, error);
}

static void file_changed(Settings *self, GFile *file, GFile *other, GFileMonitorEvent event)
{
    /* Before this hint, an editor may have written only half of it. */
    if (event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT)
        reload(self);
}

static void start_watching(void *data)
{
    Settings *self = data;
    /* GLib would poll for a missing folder. */
    if (g_mkdir_with_parents(self->folder, 0700) != 0)
        return;
    /* The local file system by name, or GIO would load gvfs. */
    g_autoptr(GFile) file = g_vfs_get_file_for_path(g_vfs_get_local(), self->path);
    self->monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (self->monitor)
        g_signal_connect_swapped(self->monitor, "changed", G_CALLBACK(file_changed), self);
    reload(self);
}

static void settings_class_init(SettingsClass *class)
{
    changed_signal = g_signal_new("changed", SETTINGS_TYPE, G_SIGNAL_RUN_LAST | G_SIGNAL_DETAILED,
                                  0, NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
    problem_signal = g_signal_new("problem", SETTINGS_TYPE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 0);
}

static void settings_init(Settings *self)
{
    self->folder = g_build_filename(g_get_user_config_dir(), "parlour", NULL);
    self->path = g_build_filename(self->folder, "settings.ini", NULL);
    self->values = g_key_file_new();
    self->unsaved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    reload(self);
    g_idle_add_once(start_watching, self);
}

Settings *settings_get(void)
{
    static Settings *settings;
    if (!settings)
        settings = g_object_new(SETTINGS_TYPE, NULL);
    return settings;
}

const char *settings_get_problem(void)
{
    return settings_get()->problem;
}

char *settings_get_string(const char *key, const char *fallback)
{
    char *value = look_up(settings_get()->values, key);
    return value ? value : g_strdup(fallback);
}

static int find_choice(const char *key, const char *const *choices)
{
    g_autofree char *value = g_strstrip(settings_get_string(key, ""));
    for (int i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(value, choices[i]) == 0)
            return i;
    }
    return -1;
}

int settings_get_choice(const char *key, const char *const *choices)
{
    int choice = find_choice(key, choices);
    return MAX(choice, 0);
}

gboolean settings_get_boolean(const char *key, gboolean fallback)
{
    static const char *const words[] = {"false", "true", "no", "yes", "off", "on", "0", "1", NULL};
    int word = find_choice(key, words);
    return word < 0 ? fallback : word % 2;
}

int settings_get_int(const char *key, int fallback)
{
    g_autofree char *value = g_strstrip(settings_get_string(key, ""));
    gint64 number = 0;
    return g_ascii_string_to_signed(value, 10, G_MININT, G_MAXINT, &number, NULL) ? (int)number
                                                                                  : fallback;
}

/* Keeps two processes from undoing each other's change, but never waits long for a frozen one. */
static int lock_folder(const char *folder)
{
    g_mkdir_with_parents(folder, 0700);
    int lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    for (int tries = 0; lock >= 0 && tries < 200 && flock(lock, LOCK_EX | LOCK_NB) != 0; tries++)
        g_usleep(5 * G_TIME_SPAN_MILLISECOND);
    return lock;
}

void settings_set_string(const char *key, const char *value)
{
    Settings *self = settings_get();
    g_autofree char *present = look_up(self->values, key);
    if (g_strcmp0(present, value) == 0)
        return;
    gboolean was_unsaved = g_hash_table_size(self->unsaved) > 0;
    g_hash_table_insert(self->unsaved, g_strdup(key), g_strdup(value));

    int lock = lock_folder(self->folder);
    g_autoptr(GError) read_error = NULL;
    g_autoptr(GError) save_error = NULL;
    g_autoptr(GKeyFile) values = read_latest(self, &read_error);
    gboolean may_replace = !read_error || read_error->code == STATE_FILE_ERROR_DAMAGED;
    if (may_replace && state_file_save(self->path, VERSION, values, &save_error))
        g_hash_table_remove_all(self->unsaved);
    if (lock >= 0)
        close(lock);

    adopt(self, values);
    if (save_error || read_error || was_unsaved)
        set_problem(self, save_error ? save_error : read_error);
}

void settings_set_boolean(const char *key, gboolean value)
{
    settings_set_string(key, value ? "true" : "false");
}

void settings_set_int(const char *key, int value)
{
    g_autofree char *text = g_strdup_printf("%d", value);
    settings_set_string(key, text);
}

char *settings_get_player_name(void)
{
    return g_strstrip(settings_get_string(SETTING_PLAYER_NAME, ""));
}

Inviters settings_get_inviters(void)
{
    return (Inviters)settings_get_choice(SETTING_INVITERS, settings_inviters_choices);
}

gboolean settings_get_watchable(void)
{
    return settings_get_boolean(SETTING_WATCHABLE, TRUE);
}
