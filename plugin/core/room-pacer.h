/* Keeps what goes to everyone in one room at a pace that leaves space for people's own lines.
 *
 * A room's rate limit is for all its occupants together, and is not announced. Prosody's
 * mod_muc_limits allows a message every 2 seconds, 3 at once. Every Parlour in the room counts
 * what the others send too, so that between them they take half of that. */
#pragma once

#include <glib.h>

#define ROOM_PACE 4000

typedef struct RoomPacer RoomPacer;

/* Posts leave in this order, but that a line waits for one element at most. */
typedef enum {
    POST_PRESSING, /* a game depends on it and it has no private way: it waits only after a refusal
                    */
    POST_ORDINARY,
    POST_SPARE, /* only when the room is quiet */
} PostRank;

typedef struct {
    char *text;
    char *ticket; /* of a line for the host to say; NULL for a stanza */
    char *topic;  /* of an element, which replaces a waiting one with the same; else NULL */
    PostRank rank;
} Post;

typedef struct {
    void (*send)(const char *room, const Post *post, void *data);
    /* Posts that had waited have left. */
    void (*ready)(void *data);
} RoomOutlet;

RoomPacer *room_pacer_new(const char *room, const RoomOutlet *outlet, void *data);
void room_pacer_free(RoomPacer *pacer);

/* The limit does not count a room's members, so they are not paced until it refuses them. */
void room_pacer_set_member(RoomPacer *pacer, gboolean is_member);
gboolean room_pacer_is_slow(const RoomPacer *pacer);
/* Takes the post's strings over. */
void room_pacer_post(RoomPacer *pacer, Post post);
/* Whether a post with this topic waits, or any at all for NULL. */
gboolean room_pacer_holds(const RoomPacer *pacer, const char *topic);
/* Another occupant's Parlour has sent something to everyone. */
void room_pacer_count(RoomPacer *pacer, gboolean is_by_member);
/* The room was too busy for the stanza with this id, which is posted again. FALSE if it is no
 * longer known. */
gboolean room_pacer_note_refusal(RoomPacer *pacer, const char *id);
