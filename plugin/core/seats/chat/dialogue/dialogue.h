/* Our side of the conversation with one guest. Like a Duel, it touches no socket, file or clock.
 *
 * After each event, whoever drives it deals what the duel wants, and then:
 *   dialogue_act()          ->  while TRUE, deal and ask again
 *   dialogue_needs_storing  ->  store it together with the duel, before anything is said
 *   dialogue_next()         ->  deliver it, dialogue_delivered()
 * A remark is made from the state of the moment, so one that a crash cut short is made again.
 */
#pragma once

#include "plugin/core/seats/chat/dialogue/heard-log.h"
#include "plugin/core/seats/chat/dialogue/narration.h"
#include "plugin/core/seats/chat/input.h"

/* Words and mistakes past this many in a minute get no answer. Moves always do. */
#define DIALOGUE_ANSWERS_PER_MINUTE 12

/* How much of the duel the guest has been told. Each int is a count of moves, or -1. */
typedef struct {
    gboolean rules;
    gboolean how_to_move;
    int clicks;
    int draw_offer;
    gboolean end;
} Told;

/* One message, or a picture and a line. */
typedef struct {
    Board *board; /* or NULL */
    char *line;   /* or NULL, with a board */
    gboolean wants_text;
    gboolean asks_for_picture; /* so say why, if there can be none */
    gboolean asks_guest;       /* it is the invitation, or shows that it is their turn */
    Told told;                 /* once it is delivered */
    gint64 shown_at;           /* its sender notes when the guest could first have seen it */
} Remark;

/* What only the seat can know. None of it is stored. */
typedef struct {
    gboolean faces_computer; /* so the next board is about to come */
    gboolean only_deals;     /* the opponent is another guest */
    gboolean is_quiet;       /* the guest follows the game elsewhere, and gets only answers */
    GamesSoFar so_far;       /* once the game is over */
} Circumstances;

typedef struct Dialogue Dialogue;

/* It goes on from what the file holds in `group`. Two that are `in_public` share a room, and each
 * says only what the other does not. `moved_at` is when the game last changed, or was made. */
Dialogue *dialogue_load(GKeyFile *file, const char *group, Player guest, gboolean in_public,
                        gint64 moved_at);
/* For the next game with the same guest, who keeps their choice of text or picture. */
void dialogue_follow(Dialogue *dialogue, const Dialogue *last);
void dialogue_free(Dialogue *dialogue);
Circumstances *dialogue_circumstances(Dialogue *dialogue);

/* Hearing. */

/* Which message a line replies or reacts to. */
typedef enum {
    REPLY_NONE,
    REPLY_TO_GAME,
    REPLY_TO_OTHER,
} Reply;

void dialogue_hear(Dialogue *dialogue, const GuestInput *input, const LineMark *mark, Reply reply);
/* The account's owner has written to the guest, whose next "yes" may answer that. */
void dialogue_interrupt(Dialogue *dialogue, const LineMark *mark);
gboolean dialogue_is_new_line(const Dialogue *dialogue, const LineMark *mark);
/* For a line that somebody else acts on: FALSE if it has come before. */
gboolean dialogue_note_line(Dialogue *dialogue, const LineMark *mark);
/* Takes one step on what was heard; FALSE if there is none to take now. */
gboolean dialogue_act(Dialogue *dialogue, Duel *duel, gint64 now);

/* Telling. */

/* NULL if there is nothing to say. */
Remark *dialogue_next(const Dialogue *dialogue, const Duel *duel);
gboolean dialogue_has_remark(const Dialogue *dialogue, const Duel *duel);
/* Before a remark is stored and sent; and with NULL if it has not left after all. */
void dialogue_delivering(Dialogue *dialogue, const Remark *remark, gint64 now);
void dialogue_delivered(Dialogue *dialogue, const Remark *remark);
void remark_free(Remark *remark);
/* Something that was delivered has come back: where the game stands is to be told again. */
void dialogue_untell(Dialogue *dialogue, const Duel *duel);
/* It is their turn, and has been for long. */
void dialogue_remind(Dialogue *dialogue, const Duel *duel);
/* The guest will not be told how it ended. */
void dialogue_skip_ending(Dialogue *dialogue);
/* Nothing is left to act on or to say. */
gboolean dialogue_is_quiet(const Dialogue *dialogue, const Duel *duel);
gboolean dialogue_owes_ending(const Dialogue *dialogue, const Duel *duel);
gboolean dialogue_has_told_rules(const Dialogue *dialogue);

gboolean dialogue_needs_storing(const Dialogue *dialogue);
void dialogue_save(const Dialogue *dialogue, GKeyFile *file, const char *group);
void dialogue_stored(Dialogue *dialogue);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dialogue, dialogue_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Remark, remark_free)
