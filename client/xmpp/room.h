/* One conference room that we are in, or want to be in. It rejoins after a reconnection, and
 * when it finds that the room has lost us (XEP-0410).
 *
 * Signals:
 *   "changed" (): the state, our nick, the subject or the problem.
 *   "occupant-changed" (const char *nick): they came, went, or have another role.
 *   "event" (const char *): a sentence about who came, went or was renamed.
 */
#pragma once

#include "client/xmpp/session.h"

typedef enum {
    ROOM_JOINING, /* or waiting for the connection */
    ROOM_JOINED,
    ROOM_OUTSIDE, /* left, refused or thrown out */
} RoomState;

typedef enum {
    ROOM_NEEDS_NOTHING,
    ROOM_NEEDS_PASSWORD,
    ROOM_NEEDS_OTHER_NICK,
} RoomNeed;

typedef enum {
    ROLE_ABSENT,
    ROLE_VISITOR,
    ROLE_PARTICIPANT,
    ROLE_MODERATOR,
} Role;

typedef struct {
    char *address;
    char *nick; /* the one that the room gave us, once joined */
    char *password;
    char *subject;
    RoomState state;
    char *problem; /* why we are outside, or NULL */
    RoomNeed need;
} RoomView;

#define ROOM_TYPE (room_get_type())
G_DECLARE_FINAL_TYPE(Room, room, PARLOUR, ROOM, GObject)

Room *room_new(Session *session, const char *address);
/* A room that does not exist is created, with `password` unless that is NULL or empty. With no
 * `nick` we take the account's name. */
void room_join(Room *room, const char *nick, const char *password);
/* Stays outside, as if the room had asked for its password. */
void room_ask_password(Room *room, const char *nick);
void room_leave(Room *room);
void room_change_nick(Room *room, const char *nick);

const RoomView *room_view(Room *room);
Role room_role(Room *room, const char *nick);
/* Who has the nick: their occupant id (XEP-0421) or real address. NULL if the room does not say. */
const char *room_occupant_id(Room *room, const char *nick);
/* Notes a groupchat message, and says whether it is history that was seen before. */
gboolean room_is_repeat(Room *room, const XmlNode *message);
