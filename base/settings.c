#include "base/settings.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#include "base/settings/privacy.h"
#include "base/settings/settings-text.h"
#include "base/state-file.h"

#define MAX_NAMED 5
#define MAX_NAME_LENGTH 60
/* An unknown key that begins like a privacy setting counts as an attempt at it. */
#define TELLING_LETTERS 3

struct _Settings {
    GObject parent;
    char *folder;
    char *path;
    char *text;            /* as last read, with the unsaved changes */
    GHashTable *values;    /* of that text: key -> value as typed */
    int stray_line;        /* of that text, or 0 */
    GStrv unknown;         /* its keys and headings that mean nothing */
    GHashTable *stand_ins; /* key -> value, for each privacy setting that is in doubt */
    GHashTable *unsaved;   /* key -> value: chosen here, but not yet on disk */
    GHashTable *choices;   /* key -> the words that it takes, for each key that was asked for */
    char *file_problem;
    gboolean set_aside; /* is what that says */
    char *problem;      /* that, or else what is wrong in the text */
    guint telling;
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

/* Each "no" is followed by its "yes". */
static const char *const switch_words[] = {"false", "true", "no", "yes", "off", "on", "0",
                                           "1",     "n",    "y",  "f",   "t",   NULL};
/* Stands for the words of a key that takes a whole number. */
static const char *const any_number[] = {NULL};

static char *look_up_typed(Settings *self, const char *key, gboolean is_name)
{
    const char *typed = g_hash_table_lookup(self->values, key);
    return typed ? settings_text_value(typed, is_name) : NULL;
}

static char *look_up(Settings *self, const char *key, gboolean is_name)
{
    const char *stand_in = g_hash_table_lookup(self->stand_ins, key);
    return stand_in ? g_strdup(stand_in) : look_up_typed(self, key, is_name);
}

/* The number that the value stands for: itself, or its index in `choices`. */
static gboolean understand(const char *value, const char *const *choices, int *number)
{
    gint64 parsed = 0;
    if (choices == any_number &&
        g_ascii_string_to_signed(value, 10, G_MININT, G_MAXINT, &parsed, NULL)) {
        *number = (int)parsed;
        return TRUE;
    }
    for (int i = 0; choices[i]; i++) {
        if (g_ascii_strcasecmp(value, choices[i]) == 0) {
            *number = i;
            return TRUE;
        }
    }
    return FALSE;
}

/* The value in its usual spelling, or NULL if it is missing or not understood. */
static const char *stated_value(Settings *self, const char *key)
{
    const char *const *choices = g_hash_table_lookup(self->choices, key);
    g_autofree char *value = look_up_typed(self, key, FALSE);
    int number = 0;
    if (!value || !understand(value, choices, &number))
        return NULL;
    return choices[choices == switch_words ? number % 2 : number];
}

static void complain_of_value(Settings *self, const char *key, GString *complaints)
{
    const char *const *choices = g_hash_table_lookup(self->choices, key);
    g_autofree char *value = look_up_typed(self, key, FALSE);
    gboolean has_stand_in = g_hash_table_contains(self->stand_ins, key);
    int number = 0;
    if (!value || (!*value && !has_stand_in) || understand(value, choices, &number))
        return;
    g_autofree char *words =
        choices == switch_words ? g_strdup("true, false") : g_strjoinv(", ", (char **)choices);
    g_string_append_c(complaints, ' ');
    g_string_append_printf(
        complaints,
        /* Translators: a key in the settings, what was typed, and what may be: "light, dark". */
        has_stand_in ? _("%s cannot be “%s”. It takes: %s.")
                     /* Translators: a key in the settings, what was typed, and what may be: "light,
                        dark". */
                     : _("%s cannot be “%s”, so its default applies. It takes: %s."),
        key, value, *words ? words : "0, 1, 2…");
}

static void complain_of_unknown(Settings *self, GString *complaints)
{
    g_autoptr(GString) names = g_string_new(NULL);
    for (int i = 0; i <= MAX_NAMED && self->unknown[i]; i++) {
        g_autofree char *start = g_utf8_substring(
            self->unknown[i], 0, MIN(g_utf8_strlen(self->unknown[i], -1), MAX_NAME_LENGTH));
        g_string_append_printf(names, "%s%s", i ? ", " : "", i < MAX_NAMED ? start : "…");
    }
    if (names->len) {
        g_string_append_c(complaints, ' ');
        /* Translators: a list of keys and headings in the settings, such as "[setings], sond". */
        g_string_append_printf(complaints, _("Parlour does not know these names: %s."), names->str);
    }
}

static char *find_complaints(Settings *self)
{
    g_autoptr(GString) complaints = g_string_new(NULL);
    if (self->stray_line) {
        g_string_append_c(complaints, ' ');
        g_string_append_printf(
            complaints, _("Line %d is neither a setting, such as sounds = off, nor a [section]."),
            self->stray_line);
    }
    complain_of_unknown(self, complaints);
    g_autoptr(GList) keys =
        g_list_sort(g_hash_table_get_keys(self->choices), (GCompareFunc)g_strcmp0);
    for (GList *key = keys; key; key = key->next)
        complain_of_value(self, key->data, complaints);
    g_autofree char *name = g_filename_display_name(self->path);
    return complaints->len ? g_strconcat(name, ":", complaints->str, NULL) : NULL;
}

static void tell_of_problem(void *data)
{
    Settings *self = data;
    self->telling = 0;
    g_signal_emit(self, problem_signal, 0);
}

static void add_stand_ins_to_problem(Settings *self)
{
    g_autoptr(GString) list = g_string_new(NULL);
    for (int i = 0; i < PRIVACY_SETTINGS; i++) {
        const char *key = privacy_settings[i].key;
        const char *value = g_hash_table_lookup(self->stand_ins, key);
        if (!value && self->set_aside)
            value = stated_value(self, key);
        if (value)
            g_string_append_printf(list, "%s%s=%s", list->len ? ", " : "", key, value);
    }
    if (!self->problem || !list->len)
        return;
    g_autofree char *cause = self->problem;
    /* Translators: %s is a list of settings, such as "inviters=nobody, watchable=false". */
    g_autofree char *effect =
        g_strdup_printf(_("To keep your privacy, Parlour now goes by %s."), list->str);
    self->problem = g_strjoin(" ", cause, effect, NULL);
}

/* The signal comes later, since a setting may be asked for in the middle of drawing. */
static void update_problem(Settings *self)
{
    g_autofree char *before = self->problem;
    self->problem = find_complaints(self);
    if (self->file_problem && !(self->set_aside && self->problem)) {
        g_free(self->problem);
        self->problem = g_strdup(self->file_problem);
    }
    add_stand_ins_to_problem(self);
    if (g_strcmp0(before, self->problem) != 0 && !self->telling)
        self->telling = g_idle_add_once(tell_of_problem, self);
}

static void set_file_problem(Settings *self, const GError *error)
{
    g_free(self->file_problem);
    self->file_problem = error ? g_strdup(error->message) : NULL;
    self->set_aside = g_error_matches(error, STATE_FILE_ERROR, STATE_FILE_ERROR_DAMAGED);
}

/* Adds to the set `changed` each key of `values` that `other` does not hold alike. */
static void find_differences(GHashTable *values, GHashTable *other, GHashTable *changed)
{
    GHashTableIter iter;
    g_hash_table_iter_init(&iter, values);
    for (void *key, *value; g_hash_table_iter_next(&iter, &key, &value);) {
        if (g_strcmp0(value, g_hash_table_lookup(other, key)) != 0)
            g_hash_table_add(changed, g_strdup(key));
    }
}

static gboolean has_lookalike(Settings *self, const char *key)
{
    for (char **unknown = self->unknown; *unknown; unknown++) {
        const char *slash = strrchr(*unknown, '/');
        if (strncmp(slash ? slash + 1 : *unknown, key, TELLING_LETTERS) == 0)
            return TRUE;
    }
    return FALSE;
}

/* With the key missing, any line that was not understood may have been meant for it. */
static gboolean has_slip(Settings *self, const char *key)
{
    if (!g_hash_table_contains(self->values, key))
        return self->stray_line || *self->unknown;
    return !stated_value(self, key) || has_lookalike(self, key);
}

static GHashTable *find_stand_ins(Settings *self, gboolean was_read)
{
    GHashTable *stand_ins = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    for (int i = 0; i < PRIVACY_SETTINGS; i++) {
        const PrivacySetting *setting = &privacy_settings[i];
        gboolean is_chosen_here = g_hash_table_contains(self->unsaved, setting->key);
        gboolean slipped = has_slip(self, setting->key);
        if (is_chosen_here || (was_read && !slipped))
            privacy_note_good(setting, stated_value(self, setting->key));
        else
            g_hash_table_insert(stand_ins, (char *)setting->key,
                                privacy_stand_in(setting, slipped));
    }
    return stand_ins;
}

/* `was_read` is FALSE if the text is only what we had, since the file could not be read. */
static void adopt(Settings *self, const char *text, gboolean was_read)
{
    g_autoptr(GHashTable) changed = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) before = self->values;
    g_free(self->text);
    self->text = g_strdup(text);
    self->values = settings_text_parse(text, &self->stray_line);
    g_strfreev(self->unknown);
    self->unknown = settings_text_find_unknown(text);
    g_autoptr(GHashTable) stand_ins_before = self->stand_ins;
    self->stand_ins = find_stand_ins(self, was_read);
    find_differences(stand_ins_before, self->stand_ins, changed);
    find_differences(self->stand_ins, stand_ins_before, changed);
    find_differences(before, self->values, changed);
    find_differences(self->values, before, changed);
    g_hash_table_remove(changed, SETTINGS_VERSION_KEY);
    update_problem(self);

    GHashTableIter iter;
    g_hash_table_iter_init(&iter, changed);
    for (void *key; g_hash_table_iter_next(&iter, &key, NULL);)
        g_signal_emit(self, changed_signal, g_quark_from_string(key), key);
}

/* NULL on error. Only a file with no setting at all among its lines counts as damaged. */
static char *read_file(const char *path, GError **error)
{
    g_autofree char *text = state_file_read_text(path, error);
    if (!text)
        return NULL;
    int stray = 0;
    g_autoptr(GHashTable) values = settings_text_parse(text, &stray);
    if (stray && g_hash_table_size(values) == 0) {
        state_file_set_aside(path, error);
        return NULL;
    }
    const char *typed = g_hash_table_lookup(values, SETTINGS_VERSION_KEY);
    g_autofree char *version = settings_text_value(typed ? typed : "", FALSE);
    int found = (int)MIN(g_ascii_strtoull(version, NULL, 10), G_MAXINT);
    return state_file_check_version(path, found, SETTINGS_VERSION, error) ? g_steal_pointer(&text)
                                                                          : NULL;
}

static void put(void *key, void *value, void *text)
{
    g_autofree char *before = *(char **)text;
    *(char **)text = settings_text_set(before, key, value);
}

static void put_last_good_privacy(char **text)
{
    for (int i = 0; i < PRIVACY_SETTINGS; i++) {
        g_autofree char *value = privacy_last_good(&privacy_settings[i]);
        if (value)
            put((char *)privacy_settings[i].key, value, (void *)text);
    }
}

/* What is on disk, or failing that what we have, with the unsaved changes on top. */
static char *read_latest(Settings *self, gboolean *was_read, GError **error)
{
    g_autofree char *found = read_file(self->path, error);
    *was_read = found != NULL;
    char *text = g_strdup(found && *found ? found : self->text);
    /* A crash or a full disk empties a file; a player who wants the defaults removes it. */
    if (found && !*found && g_file_test(self->path, G_FILE_TEST_EXISTS))
        put_last_good_privacy(&text);
    put(SETTINGS_VERSION_KEY, G_STRINGIFY(SETTINGS_VERSION), (void *)&text);
    g_hash_table_foreach(self->unsaved, put, (void *)&text);
    return text;
}

/* A file that was set aside leaves none, and to the next process that would mean the defaults. */
static gboolean rescue_privacy(Settings *self, const GError *error)
{
    if (!g_error_matches(error, STATE_FILE_ERROR, STATE_FILE_ERROR_DAMAGED))
        return FALSE;
    for (int i = 0; i < PRIVACY_SETTINGS; i++) {
        const PrivacySetting *setting = &privacy_settings[i];
        if (!g_hash_table_contains(self->unsaved, setting->key))
            g_hash_table_insert(self->unsaved, g_strdup(setting->key),
                                privacy_stand_in(setting, FALSE));
    }
    return TRUE;
}

static void save(Settings *self)
{
    StateLock lock = state_file_lock(self->path);
    g_autoptr(GError) read_error = NULL;
    g_autoptr(GError) save_error = NULL;
    gboolean was_read = FALSE;
    g_autofree char *text = read_latest(self, &was_read, &read_error);
    if (rescue_privacy(self, read_error)) {
        g_hash_table_foreach(self->unsaved, put, (void *)&text);
        was_read = TRUE;
    }
    if (was_read && state_file_write_text(self->path, text, &save_error))
        g_hash_table_remove_all(self->unsaved);
    if (lock >= 0)
        state_file_unlock(lock);
    if (save_error || read_error || !self->set_aside)
        set_file_problem(self, save_error ? save_error : read_error);
    adopt(self, text, was_read);
}

static void reload(Settings *self)
{
    g_autoptr(GError) error = NULL;
    gboolean was_read = FALSE;
    g_autofree char *text = read_latest(self, &was_read, &error);
    /* That the file was set aside, or that a change is not saved, stays true. */
    if (error || (!self->set_aside && g_hash_table_size(self->unsaved) == 0))
        set_file_problem(self, error);
    if (rescue_privacy(self, error))
        save(self);
    else
        adopt(self, text, was_read);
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
    self->text = g_strdup("");
    self->values = settings_text_parse("", &self->stray_line);
    self->choices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    /* These are asked for only when it is too late to point out a slip. */
    g_hash_table_insert(self->choices, g_strdup(SETTING_INVITERS),
                        (void *)settings_inviters_choices);
    static const char *const switches[] = {SETTING_WATCHABLE, SETTING_NOTIFICATIONS,
                                           SETTING_SOUNDS};
    for (size_t i = 0; i < G_N_ELEMENTS(switches); i++)
        g_hash_table_insert(self->choices, g_strdup(switches[i]), (void *)switch_words);
    self->unsaved = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    self->stand_ins = g_hash_table_new(g_str_hash, g_str_equal);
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

const char *settings_claim_privacy_warning(void)
{
    Settings *self = settings_get();
    gboolean is_due = self->problem && (g_hash_table_size(self->stand_ins) > 0 || self->set_aside);
    return is_due && privacy_claim_warning(self->problem) ? self->problem : NULL;
}

char *settings_get_string(const char *key, const char *fallback)
{
    char *value = look_up(settings_get(), key, TRUE);
    return value ? value : g_strdup(fallback);
}

static int get_number(const char *key, const char *const *choices, int fallback)
{
    Settings *self = settings_get();
    if (!g_hash_table_contains(self->choices, key)) {
        g_hash_table_insert(self->choices, g_strdup(key), (void *)choices);
        update_problem(self);
    }
    g_autofree char *value = look_up(self, key, FALSE);
    int number = 0;
    return value && understand(value, choices, &number) ? number : fallback;
}

int settings_get_choice(const char *key, const char *const *choices)
{
    return get_number(key, choices, 0);
}

gboolean settings_get_boolean(const char *key, gboolean fallback)
{
    return get_number(key, switch_words, fallback != FALSE) % 2;
}

int settings_get_int(const char *key, int fallback)
{
    return get_number(key, any_number, fallback);
}

void settings_set_string(const char *key, const char *value)
{
    g_return_if_fail(settings_text_knows(key));
    Settings *self = settings_get();
    g_autofree char *present = look_up(self, key, TRUE);
    if (g_strcmp0(present, value) == 0)
        return;
    g_hash_table_insert(self->unsaved, g_strdup(key), g_strdup(value));
    save(self);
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
