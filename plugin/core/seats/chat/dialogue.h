/* Our side of the conversation with one guest. Like a Duel, it touches no socket, file or clock.
 *
 * After each event, whoever drives it deals what the duel wants, and then:
 *   dialogue_act()          ->  while TRUE, deal and ask again
 *   dialogue_needs_storing  ->  store it together with the duel, before anything is said
 *   dialogue_next()         ->  deliver it, dialogue_delivered()
 * A remark is made from the state of the moment, so one that a crash cut short is made again.
 */
#pragma once

#include "plugin/core/seats/chat/input.h"
#include "protocol/duel/duel.h"
#include "protocol/game/board.h"

/* Words and mistakes past this many in a minute get no answer. Moves always do. */
#define DIALOGUE_ANSWERS_PER_MINUTE 12

/* How much of the duel the guest has been told. */
typedef struct {
    gboolean rules;
    gboolean how_to_move;
    int clicks;     /* -1 until the start is told */
    int draw_offer; /* the click count of the last one, or -1 */
    gboolean end;
} Told;

/* One message, or a picture and a line. */
typedef struct {
    Board *board; /* or NULL */
    char *line;   /* or NULL, with a board */
    gboolean wants_text;
    gboolean asks_for_picture; /* so say why, if there can be none */
    Told told;                 /* once it is delivered */
} Remark;

typedef struct Dialogue Dialogue;

/* It goes on from what the file holds in `group`. Two that are `in_public` share a room, and each
 * says only what the other does not. */
Dialogue *dialogue_load(GKeyFile *file, const char *group, Player guest, gboolean in_public);
/* For the next game with the same guest, who keeps their choice of text or picture. */
void dialogue_follow(Dialogue *dialogue, const Dialogue *last);
void dialogue_free(Dialogue *dialogue);

/* `id` tells a message from its copies, and may be NULL. */
void dialogue_hear(Dialogue *dialogue, const GuestInput *input, const char *id);
/* Whether a message with this id has been acted on. */
gboolean dialogue_has_heard(const Dialogue *dialogue, const char *id);
/* Takes one step on what was heard; FALSE if there is none to take now. */
gboolean dialogue_act(Dialogue *dialogue, Duel *duel, gint64 now);

/* NULL if there is nothing to say. */
Remark *dialogue_next(const Dialogue *dialogue, const Duel *duel);
void dialogue_delivered(Dialogue *dialogue, const Remark *remark);
void remark_free(Remark *remark);
/* Nothing is left to act on or to say. */
gboolean dialogue_is_quiet(const Dialogue *dialogue, const Duel *duel);
gboolean dialogue_owes_ending(const Dialogue *dialogue, const Duel *duel);

gboolean dialogue_needs_storing(const Dialogue *dialogue);
void dialogue_save(const Dialogue *dialogue, GKeyFile *file, const char *group);
void dialogue_stored(Dialogue *dialogue);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Dialogue, dialogue_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Remark, remark_free)
