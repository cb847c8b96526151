#include "plugin/shell/people/people.h"

#include <gio/gio.h>

#include "plugin/shell/people/avatar-file.h"

/* An avatar that is drawn again after this long is asked for again, in case it has changed. */
#define FRESH_TIME G_TIME_SPAN_MINUTE

typedef struct {
    char *path;
    GdkPixbuf *picture;
    gint64 asked_at;
} Avatar;

#define PEOPLE_TYPE (people_get_type())
G_DECLARE_FINAL_TYPE(People, people, PARLOUR, PEOPLE, GObject)

struct _People {
    GObject parent;
    const PeopleSource *source;
    void *data;
    GPtrArray *contacts, *arriving;
    GHashTable *avatars; /* by account and peer; none is ever removed */
};

G_DEFINE_FINAL_TYPE(People, people, G_TYPE_OBJECT)

static void contact_free(void *data)
{
    HostContact *contact = data;
    g_free(contact->account);
    g_free(contact->address);
    g_free(contact->name);
    g_free(contact);
}

static void people_class_init(PeopleClass *class)
{
    g_signal_new("contacts-changed", PEOPLE_TYPE, 0, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    g_signal_new("avatar-changed", PEOPLE_TYPE, 0, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void people_init(People *self)
{
    self->contacts = g_ptr_array_new_with_free_func(contact_free);
    self->arriving = g_ptr_array_new_with_free_func(contact_free);
    self->avatars = g_hash_table_new(g_str_hash, g_str_equal);
}

static People *get(void)
{
    static People *people;
    if (!people)
        people = g_object_new(PEOPLE_TYPE, NULL);
    return people;
}

GObject *people_get(void)
{
    return G_OBJECT(get());
}

void people_set_source(const PeopleSource *source, void *data)
{
    get()->source = source;
    get()->data = data;
}

void people_ask_for_contacts(void)
{
    if (get()->source)
        get()->source->ask_for_contacts(get()->data);
}

const GPtrArray *people_contacts(void)
{
    return get()->contacts;
}

void people_add_contact(const char *account, const char *address, const char *name,
                        gboolean sees_presence)
{
    HostContact contact = {g_strdup(account), g_strdup(address), g_strdup(name), sees_presence};
    g_ptr_array_add(get()->arriving, g_memdup2(&contact, sizeof contact));
}

void people_end_contacts(void)
{
    People *self = get();
    g_ptr_array_set_size(self->contacts, 0);
    g_ptr_array_extend_and_steal(self->contacts, self->arriving);
    self->arriving = g_ptr_array_new_with_free_func(contact_free);
    g_signal_emit_by_name(self, "contacts-changed");
}

static Avatar *find_avatar(const char *account, const char *peer)
{
    g_autofree char *key = g_strjoin(" ", account, peer, NULL);
    Avatar *avatar = g_hash_table_lookup(get()->avatars, key);
    if (!avatar) {
        avatar = g_new0(Avatar, 1);
        g_hash_table_insert(get()->avatars, g_steal_pointer(&key), avatar);
    }
    return avatar;
}

GdkPixbuf *people_avatar(const char *account, const char *peer)
{
    if (!get()->source || !account || !peer)
        return NULL;
    Avatar *avatar = find_avatar(account, peer);
    gint64 now = g_get_monotonic_time();
    if (!avatar->asked_at || now - avatar->asked_at > FRESH_TIME) {
        avatar->asked_at = now;
        get()->source->ask_for_avatar(account, peer, get()->data);
    }
    return avatar->picture;
}

static void load(GTask *task, void *people, void *path, GCancellable *cancellable)
{
    g_task_return_pointer(task, avatar_file_load(path), g_object_unref);
}

static void on_loaded(GObject *people, GAsyncResult *result, void *data)
{
    Avatar *avatar = data;
    g_autoptr(GdkPixbuf) picture = g_task_propagate_pointer(G_TASK(result), NULL);
    gboolean is_current = g_str_equal(g_task_get_task_data(G_TASK(result)), avatar->path);
    if (is_current && g_set_object(&avatar->picture, picture))
        g_signal_emit_by_name(people, "avatar-changed");
}

void people_set_avatar_file(const char *account, const char *peer, const char *path)
{
    Avatar *avatar = find_avatar(account, peer);
    if (g_str_equal(path, avatar->path ? avatar->path : ""))
        return;
    g_free(avatar->path);
    avatar->path = g_strdup(path);
    g_autoptr(GTask) task = g_task_new(get(), NULL, on_loaded, avatar);
    g_task_set_task_data(task, g_strdup(path), g_free);
    g_task_run_in_thread(task, load);
}
