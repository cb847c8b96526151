/* What is asked of a folder of records again and again: the newest games, and the results against
 * each person. It is cached, so that its cost does not grow with the records. */
#pragma once

#include "protocol/game/record.h"

typedef struct {
    char *person;   /* a Record's `occupant`, or else its `opponent` */
    char *opponent; /* as in the latest Record, but in the standard spelling */
    char *name;     /* the latest that they played under */
    gint64 date;    /* of that game */
    guint won;
    guint drawn;
    guint lost;
    guint disputed; /* of those won */
} HeadToHead;

#define SUMMARY_NO_SCORE G_MAXUINT8

typedef struct {
    char *file; /* its name in the folder */
    gint64 date;
    guint8 score[2]; /* SUMMARY_NO_SCORE until the game has been dealt again */
} SummaryGame;

typedef struct {
    guint64 key; /* the sum of summary_key_of() over the files that it covers */
    guint games;
    GPtrArray *newest;        /* of SummaryGame; some or all of the games */
    GHashTable *head_to_head; /* HeadToHead by person */
} Summary;

Summary *summary_new(void);
void summary_free(Summary *summary);
/* Records are replaced, not rewritten, so the name and the inode tell one from any other. */
guint64 summary_key_of(const char *file, guint64 inode);
/* Counts a game that it does not cover yet. The key is the caller's to keep. */
void summary_add(Summary *summary, const char *file, const Record *record);
/* Puts the newest game first, and forgets all but `count`. */
void summary_keep_newest(Summary *summary, guint count);

/* NULL if there is none to be had. `name` is that of the folder. */
Summary *summary_load(const char *name);
/* A failure only makes the next look slower. */
void summary_save(const Summary *summary, const char *name);
void summary_forget(const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Summary, summary_free)
