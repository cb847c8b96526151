/* Shared by dialogue.c, which stores it, hearing.c and telling.c. */
#pragma once

#include "plugin/core/seats/chat/dialogue/dialogue.h"

#define NOT_ASKED 0

typedef struct {
    GuestInput input;
    LineMark mark;
    Reply reply;
    gboolean is_owners;
    gsize played; /* bytes of its moves */
} Heard;

struct Dialogue {
    Player guest;
    gboolean in_public;
    Circumstances circumstances;

    /* Stored. */
    Told told;
    gboolean wants_text;
    HeardLog *log;
    /* When the invitation, or the first board of the guest's turn, was shown; or NOT_ASKED. What
     * was sent before that does not answer it. */
    gint64 asked_at;
    gint64 asking_since;     /* while that is on its way; after a crash it is taken to have come */
    gboolean is_interrupted; /* by the owner, since we last asked anything */
    int hinted;              /* the count of moves at which talk was last answered, or -1 */
    char *suggestion;        /* the moves that we asked "Did you mean" of, or NULL */
    gint64 suggested_at;
    char *report; /* what the move that ended the guest's turn did, until they are told */
    char *answer; /* to their last line, until they are told */

    gboolean dirty;
    GQueue inbox; /* of Heard */
    gboolean answers_with_board;
    gboolean asks_for_picture;
    guint answers;
    gint64 answers_since;
};

static inline gboolean dialogue_is_in_mid_move(const Dialogue *dialogue)
{
    return dialogue->inbox.head && ((const Heard *)dialogue->inbox.head->data)->played > 0;
}

/* At a table, that of the guest who opened it. */
static inline gboolean dialogue_is_own_side(const Dialogue *dialogue, const Duel *duel)
{
    return dialogue->guest == duel_state(duel)->me;
}

/* Who is addressed, or PLAYER_NONE for a whole room. */
static inline Player dialogue_reader(const Dialogue *dialogue)
{
    return dialogue->in_public ? PLAYER_NONE : dialogue->guest;
}
