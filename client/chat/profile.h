/* What parlour-chat remembers between runs: the last account and its rooms, and no password. */
#pragma once

#include "client/xmpp/credentials.h"

#define PROFILE_VERSION 1

typedef struct {
    char *path; /* NULL when the file must be left alone */
    Credentials *account;
    GStrv rooms;               /* each as room/nick */
    GPtrArray *password_rooms; /* the addresses of those that have a password */
} Profile;

/* Always gives a profile. If the file could not be used, `complaint` is set to a sentence. */
Profile *profile_load(const char *path, char **complaint);
gboolean profile_save(const Profile *profile, GError **error);
/* Another account starts with no rooms. */
void profile_set_account(Profile *profile, const Credentials *account);
/* A NULL `nick` forgets the room. Gives whether anything changed. */
gboolean profile_set_room(Profile *profile, const char *room, const char *nick);
/* Notes that one of the rooms has a password. Gives whether that is news. */
gboolean profile_set_has_password(Profile *profile, const char *room);
gboolean profile_has_password(const Profile *profile, const char *room);
void profile_free(Profile *profile);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profile, profile_free)
