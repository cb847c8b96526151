#include "client/chat/room-keyring.h"

#include <glib/gi18n.h>
#include <libsecret/secret.h>

/* On a Room: the password that the keyring is known to have. */
#define KEPT_KEY "parlour-kept-password"

typedef struct {
    GWeakRef room;
    char *nick;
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

static void on_looked_up(GObject *source, GAsyncResult *result, void *data)
{
    g_autofree Lookup *lookup = data;
    g_autofree char *nick = lookup->nick;
    g_autoptr(Room) room = g_weak_ref_get(&lookup->room);
    g_weak_ref_clear(&lookup->room);
    char *password = secret_password_lookup_finish(result, NULL);
    if (room) {
        note_kept(room, password);
        room_join(room, nick, password);
    }
    secret_password_free(password);
}

/* Asked first, since a room that has emptied would be made anew without its password. */
void room_keyring_join(Room *room, const char *account, const char *nick)
{
    Lookup *lookup = g_new0(Lookup, 1);
    g_weak_ref_init(&lookup->room, room);
    lookup->nick = g_strdup(nick);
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
