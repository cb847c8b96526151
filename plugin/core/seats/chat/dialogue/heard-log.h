/* The last lines that a guest sent, to know each again by whatever way it returns. */
#pragma once

#include "plugin/core/host.h"

/* How far a server's clock and ours are taken to differ at most. */
#define HEARD_CLOCK_SLACK ((gint64)10 * 60 * 1000)

/* What tells one line from another. Digests, since a guest chooses the ids and their length; 0
 * where there is none. */
typedef struct {
    guint64 id;
    guint64 origin_id;
    guint64 replaces;
    guint64 text;
    gint64 sent_at;      /* or when it came, if that was live */
    gboolean has_waited; /* so `sent_at` is the server's */
    gboolean has_unique_id;
    gboolean is_unproven;
} LineMark;

typedef enum {
    LINE_NEW,
    LINE_COPY,
    /* The same words under the same short id. It is a repeated stanza, or else a client that counts
     * from 1 after each log-in; nothing in the line says which. */
    LINE_TWIN,
    LINE_EDIT_OF_MOVE, /* of one that was played */
} Novelty;

typedef struct HeardLog HeardLog;

/* A whisper that was kept or copied: the room cannot say who had the nick then. */
gboolean line_is_unproven(const ChatLine *line);
LineMark line_mark_of(const ChatLine *line, gint64 now);
/* Whether it was sent before that time, as far as a server's stamp in whole seconds can tell. */
gboolean line_mark_is_before(const LineMark *mark, gint64 time);

/* Where the file has none yet, lines from before `begun_at` count as copies. */
HeardLog *heard_log_load(GKeyFile *file, const char *group, gint64 begun_at);
void heard_log_save(const HeardLog *log, GKeyFile *file, const char *group);
void heard_log_free(HeardLog *log);
/* Takes on what `last` knows. */
void heard_log_follow(HeardLog *log, const HeardLog *last);

/* Words do little harm if they are obeyed twice, so only `is_move` can make a LINE_TWIN. */
Novelty heard_log_check(const HeardLog *log, const LineMark *mark, gboolean is_move);
void heard_log_add(HeardLog *log, const LineMark *mark);
void heard_log_note_played(HeardLog *log, const LineMark *mark);
