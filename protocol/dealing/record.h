/* A played game as a `.duel` key file. See docs/dealing.md. */
#pragma once

#include "protocol/dealing/chain.h"

#define RECORD_ERROR record_error_quark()
GQuark record_error_quark(void);

typedef enum {
    RECORD_ERROR_INVALID,
    RECORD_ERROR_NEWER, /* from a later version of Parlour */
} RecordError;

/* No real record comes near this many bytes. */
#define RECORD_MAX_SIZE 1048576

typedef enum {
    ENDING_NONE,
    ENDING_FIELD, /* played to the end */
    ENDING_LIMIT, /* a deal was past the work limit; the score stands */
    ENDING_DRAW,  /* agreed */
    ENDING_RESIGN,
    ENDING_CLAIM,   /* the winner was kept waiting */
    ENDING_FAULT,   /* the loser broke the rules */
    ENDING_DISPUTE, /* the other side ended it on grounds that our records do not bear out */
} Ending;

typedef struct {
    Ending ending;
    Player winner; /* PLAYER_NONE for a draw */
    gboolean disputed;
} Outcome;

typedef struct {
    FieldShape shape; /* classic in a new record */
    GameId id;
    char *names[2];
    guint8 cells[FIELD_MAX_CELLS];
    guint clicks;
    Link links[2]; /* for the last cell */

    /* Optional. */
    Outcome outcome;
    gint64 date;      /* Unix seconds, or 0 */
    Player own;       /* the side that saved it, or PLAYER_NONE */
    char *opponent;   /* a bare address, room/nick, or NULL */
    gboolean by_chat; /* one machine tossed the coin for both players */
} Record;

/* "field", "limit", "draw", "resign", "claim", "fault", "dispute": in files and on the wire. */
const char *ending_name(Ending ending);
/* ENDING_NONE for NULL or an unknown name. */
Ending ending_from_name(const char *name);

Record *record_new(void);
Record *record_copy(const Record *record);
void record_free(Record *record);
Record *record_parse(const char *data, gsize length, GError **error);
char *record_to_text(const Record *record);
/* Deals the whole game: an array of clicks + 1 Field values, from the empty one on.
 * `last` may be NULL; it gets the last layout drawn. */
GArray *record_replay(const Record *record, Layout *last, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_free)
