#include "client/chat/room-keyring.h"

#include <glib/gi18n.h>
#include <libsecret/secret.h>

/* On a Room: the password that the keyring is known to have. */
#define KEPT_KEY "parlour-kept-password"

typedef struct {
    GWeakRef room;
    char *account;
    char *nick;
    gboolean has_password;
} Lookup;

static const SecretSchema schema = {
    .name = "parlour.chat.RoomPassword",
    .attributes = {{"occupant", SECRET_SCHEMA_ATTRIBUTE_STRING},
                   {"room", SECRET_SCHEMA_ATTRIBUTE_STRING}},
};

static void note_kept(Room *room, const char *password)
{
    g_object_set_data_full(G_OBJECT(room), KEPT_KEY, g_strdup(password), g_free);
}

static void lookup_free(Lookup *lookup)
{
    g_weak_ref_clear(&lookup->room);
    g_free(lookup->account);
    g_free(lookup->nick);
    g_free(lookup);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Lookup, lookup_free)

static void on_searched(GObject *source, GAsyncResult *result, void *data)
{
    g_autoptr(Lookup) lookup = data;
    g_autoptr(Room) room = g_weak_ref_get(&lookup->room);
    GList *locked = secret_password_search_finish(result, NULL);
    if (room && (locked || lookup->has_password))
        room_ask_password(room, lookup->nick);
    else if (room)
        room_join(room, lookup->nick, NULL);
    g_list_free_full(locked, g_object_unref);
}

static void on_looked_up(GObject *source, GAsyncResult *result, void *data)
{
    g_autoptr(Lookup) lookup = data;
    g_autoptr(Room) room = g_weak_ref_get(&lookup->room);
    char *password = secret_password_lookup_finish(result, NULL);
    if (room && password) {
        note_kept(room, password);
        room_join(room, lookup->nick, password);
    } else if (room) {
        /* A keyring that stays locked gives no password, but still tells that it has one. */
        const char *account = lookup->account;
        secret_password_search(&schema, SECRET_SEARCH_ALL, NULL, on_searched,
                               g_steal_pointer(&lookup), "occupant", account, "room",
                               room_view(room)->address, NULL);
    }
    secret_password_free(password);
}

/* Asked first, since a room that has emptied would be made anew without its password. */
void room_keyring_join(Room *room, const char *account, const char *nick, gboolean has_password)
{
    Lookup *lookup = g_new0(Lookup, 1);
    g_weak_ref_init(&lookup->room, room);
    lookup->account = g_strdup(account);
    lookup->nick = g_strdup(nick);
    lookup->has_password = has_password;
    secret_password_lookup(&schema, NULL, on_looked_up, lookup, "occupant", account, "room",
                           room_view(room)->address, NULL);
}

void room_keyring_keep(Room *room, const char *account)
{
    const RoomView *view = room_view(room);
    if (!view->password ||
        g_strcmp0(view->password, g_object_get_data(G_OBJECT(room), KEPT_KEY)) == 0)
        return;
    g_autofree char *label = g_strdup_printf(_("Parlour Chat password for %s"), view->address);
    secret_password_store(&schema, NULL, label, view->password, NULL, NULL, NULL, "occupant",
                          account, "room", view->address, NULL);
    note_kept(room, view->password);
}

void room_keyring_forget(Room *room, const char *account)
{
    if (g_object_get_data(G_OBJECT(room), KEPT_KEY))
        secret_password_clear(&schema, NULL, NULL, NULL, "occupant", account, "room",
                              room_view(room)->address, NULL);
}
