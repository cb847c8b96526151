/* A played game as a `.duel` key file. See docs/reference/dealing.md. */
#pragma once

#include "protocol/game/outcome.h"

#define RECORD_ERROR record_error_quark()
GQuark record_error_quark(void);

typedef enum {
    RECORD_ERROR_INVALID,
    RECORD_ERROR_NEWER, /* from a later version of Parlour */
} RecordError;

/* No real record comes near this many bytes. */
#define RECORD_MAX_SIZE 1048576

typedef struct {
    const Rules *rules; /* in a new record, the first game and its first variant */
    guint variant;
    GameId id;
    char *names[2];
    Move moves[MAX_MOVES];
    guint count;
    Link links[2]; /* for the last move */

    /* Optional. */
    Outcome outcome;
    gint64 date;      /* Unix seconds, or 0 */
    Player own;       /* the side that saved it, or PLAYER_NONE */
    char *opponent;   /* a bare address, room/nick, or NULL */
    char *occupant;   /* what tells room/nick from the nick's other holders, or NULL */
    gboolean by_chat; /* one machine tossed the coin for both players */
} Record;

Record *record_new(void);
/* With the moves that are in its position, and no names. */
Record *record_of_playthrough(const Playthrough *game);
Record *record_copy(const Record *record);
void record_free(Record *record);
Record *record_parse(const char *data, gsize length, GError **error);
char *record_to_text(const Record *record);
/* Plays the whole game again: an array of count + 1 Position values, from the first on. */
GArray *record_replay(const Record *record, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_free)
