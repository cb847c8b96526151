/* The host's ordinary conversations, as far as the games take part in them. It outlasts both the
 * accounts' connections and the game process. */
#pragma once

#include "plugin/bridge/child.h"
#include "plugin/bridge/line.h"

/* Kept in memory only, for a board that opens later. */
#define TALK_MAX_CONVERSATIONS 32
#define TALK_MAX_LINES 8

typedef struct Talk Talk;

/* `host` and `child` must outlive it. */
Talk *talk_new(const ParlourHost *host, void *host_data, Child *child);
void talk_free(Talk *talk);

/* Does what a frame about a conversation asks. */
void talk_take_frame(Talk *talk, const Frame *frame);
/* The game process has ended, and the next one listens to nothing. */
void talk_stop_listening(Talk *talk);
/* After a crash: a move that was hidden from the player must not be lost with the process. The
 * new one tells by the id whether it has been played. */
void talk_repeat_unanswered(Talk *talk, const char *account);

/* Whether the server delivers this for the second time, as it may after a lost connection. */
gboolean talk_is_repeat(Talk *talk, const char *account, const Line *line);
/* Takes `line` over. The game process gets it if it listens there, or if the line is play. */
void talk_add(Talk *talk, const char *account, Line *line);
